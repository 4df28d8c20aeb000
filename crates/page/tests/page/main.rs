//! The tests share one binary, since each costs a link.

mod anchor;
mod drawn;
mod hidden;
mod limits;
mod masking;
mod patch;
mod privacy;
mod secret_pages;
mod snapshot;
mod trace;
