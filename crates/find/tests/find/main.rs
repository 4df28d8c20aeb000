//! The tests share one binary, since each costs a link.

mod excerpt;
mod explain;
mod find;
mod fuzz;
mod journey;
