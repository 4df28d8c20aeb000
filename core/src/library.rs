//! All that the user has made in one browser profile.

use serde::{Deserialize, Serialize};

use crate::notes::Note;
use crate::recording::Recording;
use crate::sanitize::Record;

/// Names a note or a recording within one library. None is used twice.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ItemId(pub u32);

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Item<T> {
    pub id: ItemId,
    #[serde(flatten)]
    pub body: T,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Library {
    pub notes: Vec<Item<Note>>,
    pub recordings: Vec<Item<Recording>>,
    /// The latest presses of cue buttons that signal, oldest first.
    pub signals: Vec<Signal>,
    /// At most one for each page.
    pub images: Vec<Image>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Signal {
    pub label: String,
    pub page: String,
    /// Milliseconds since 1970.
    pub at: u64,
}

/// A screenshot with the cues on it, which the user has approved for agents.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Image {
    pub page: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
    /// In base64.
    pub jpeg: String,
    /// Milliseconds since 1970.
    pub at: u64,
}
