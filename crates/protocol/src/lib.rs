//! Every message that crosses from one part of Browser Guide to another.

pub mod conversation;
pub mod eyes;
pub mod helper;
pub mod notes;
pub mod notice;
pub mod panel;
pub mod preferences;
pub mod probe;
pub mod registration;
pub mod settings;
pub mod similarity;
pub mod walkthroughs;

use serde::{Deserialize, Serialize};

/// Names one question. Every reply echoes it, so that a late one is never taken for a new one.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct TurnId(pub u32);
