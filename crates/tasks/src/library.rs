//! All that the user has made in one browser profile.

use serde::{Deserialize, Serialize};

use crate::notes::Note;
use crate::recording::Recording;
use guide_page::sanitize::{PageId, Query, Record};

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
    pub signals: Vec<CuePress>,
    /// At most one for each page.
    pub images: Vec<Image>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct CuePress {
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
    /// Absent in what version 0.1 stored, which fits any query.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<Query>,
    /// In base64.
    pub jpeg: String,
    /// Milliseconds since 1970.
    pub at: u64,
}

impl Library {
    /// Adds an image, and returns whether it replaced an earlier one of the same page. No other image is ever evicted.
    pub fn put_image(&mut self, image: Image) -> bool {
        let here = image.page_id();
        // One that was kept with no query or record may be of another page.
        let is_earlier =
            |other: &mut Image| other.record == here.record && other.query.is_some() && other.page_id().is(&here);
        let has_replaced = self.images.extract_if(.., is_earlier).count() > 0;
        self.images.push(image);
        has_replaced
    }
}

impl Image {
    pub fn page_id(&self) -> PageId {
        PageId { page: self.page.clone(), record: self.record, query: self.query.clone() }
    }
}
