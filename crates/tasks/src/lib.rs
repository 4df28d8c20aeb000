//! What people make and follow: notes, recordings and walkthroughs, and their files.
//!
//! This crate does no I/O, reads no clock and knows nothing of Chrome.

pub mod digest;
pub mod files;
pub mod gesture;
pub mod library;
pub mod notes;
pub mod recording;
pub mod walkthrough;
