//! The tests share one binary, since each costs a link.

mod anchor;
mod limits;
mod masking;
mod privacy;
mod secret_pages;
mod snapshot;
mod trace;
