//! What Browser Guide knows of a page. It arrives as a [`raw::RawPage`] and becomes a [`snapshot::Snapshot`], whose
//! text has been through the [`sanitize`] module. An [`anchor::Anchor`] finds one of its elements again later.
//!
//! This crate does no I/O, reads no clock and knows nothing of Chrome.

pub mod anchor;
pub mod excerpt;
pub mod leads;
pub mod phrase;
pub mod raw;
pub mod risk;
pub mod sanitize;
pub mod snapshot;
pub mod trace;
pub mod unicode;
pub mod unusual;
