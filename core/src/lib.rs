//! What Browser Guide knows about pages, as pure functions and plain data.
//!
//! This crate does no I/O, reads no clock and knows nothing of Chrome. A page arrives as a
//! [`raw::RawPage`], becomes a [`snapshot::Snapshot`], and is searched by [`find::Search`].

pub mod anchor;
pub mod digest;
pub mod excerpt;
pub mod explain;
pub mod files;
pub mod find;
pub mod library;
pub mod messages;
pub mod notes;
mod phrase;
pub mod raw;
pub mod recording;
pub mod registration;
pub mod sanitize;
pub mod snapshot;
pub mod tour;
pub mod trace;
pub mod unusual;
