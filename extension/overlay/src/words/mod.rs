//! Every sentence that the overlay says to the user.

mod answers;
mod explanations;
mod notices;

pub(crate) use answers::*;
pub(crate) use explanations::*;
pub(crate) use notices::*;
