//! Every message that crosses from one part of Browser Guide to another.

pub mod helper;
pub mod panel;
pub mod probe;
