//! Every sentence that the overlay says to the user.

mod answers;
mod notices;

pub(crate) use answers::*;
pub(crate) use notices::*;
