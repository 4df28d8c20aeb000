//! Every sentence that the overlay says to the user.

mod answers;
mod explanations;
mod files;
mod library;
mod notes;
mod notices;
mod recovery;
mod tours;

pub(crate) use answers::*;
pub(crate) use explanations::*;
pub(crate) use files::*;
pub(crate) use library::*;
pub(crate) use notes::*;
pub(crate) use notices::*;
pub(crate) use recovery::*;
pub(crate) use tours::*;
