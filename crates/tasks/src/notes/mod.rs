//! Notes, drawings and cue buttons: the user's own marks on a page.

mod drawing;
mod placement;

use serde::{Deserialize, Serialize};

pub use drawing::bind;
pub use placement::Placement;

use guide_page::anchor::Anchor;
use guide_page::sanitize::{PageId, Query, Record};

/// In characters.
pub const NOTE_LIMIT: usize = 2000;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Note {
    /// The user's words. For a cue button, its label.
    pub text: String,
    #[serde(flatten)]
    pub look: Look,
    /// A notice or a cue button may have none. For a drawing, it is that of the first stroke.
    pub target: Option<Anchor>,
    /// The sanitized address that it was made at.
    pub page: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<Record>,
    /// Absent in what version 0.1 stored, which fits any query.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<Query>,
    pub scope: Scope,
    pub conditions: Conditions,
    /// As it was when the note was made.
    pub layout: Option<Layout>,
    /// Milliseconds since 1970.
    pub made_at: u64,
    /// It came from a file and has not been saved since, so a model must not take it for the user's words.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_imported: bool,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(tag = "look", rename_all = "camelCase")]
pub enum Look {
    #[default]
    Pin,
    Outline,
    /// Fixed to the top of the window.
    Notice,
    Cue {
        cue: Cue,
    },
    Drawing {
        strokes: Vec<Stroke>,
    },
}

/// What a press of a cue button does.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "does", rename_all = "camelCase")]
pub enum Cue {
    Ask {
        question: String,
    },
    /// Replays the recording with this title. With no such recording it is a goal, or if empty a tour of the page.
    #[serde(rename = "tour")]
    Walkthrough {
        subject: String,
    },
    Signal,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Stroke {
    pub shape: Shape,
    pub colour: Colour,
    /// In fractions of the element's box. Two corners, an arrow's tail and tip, or a pen's whole way.
    pub points: Vec<[f32; 2]>,
    /// Absent when it is the note's own.
    pub target: Option<Anchor>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    #[default]
    Circle,
    Box,
    Arrow,
    Pen,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Colour {
    #[default]
    Red,
    Orange,
    Green,
    Blue,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(tag = "on", rename_all = "camelCase")]
pub enum Scope {
    #[default]
    Page,
    /// `*` stands for any characters of the sanitized address.
    Pattern {
        pattern: String,
    },
    Site,
    KeptSites,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Conditions {
    pub url_contains: String,
    pub present: Option<Anchor>,
    pub absent: Option<Anchor>,
    /// How long after arriving its elements may still appear. Absent, there is no end to it.
    pub wait_seconds: Option<u32>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, rename_all = "camelCase")]
pub struct Layout {
    /// Width and height in CSS pixels.
    pub viewport: [f32; 2],
    pub pixel_ratio: f32,
    pub element: Styled,
    pub parent: Option<Styled>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct Styled {
    pub tag: String,
    /// Left, top, width and height in its document's viewport.
    pub bounds: [f32; 4],
    /// Computed layout properties, by name.
    pub styles: Vec<(String, String)>,
}

impl Note {
    pub fn page_id(&self) -> PageId {
        PageId { page: self.page.clone(), record: self.record, query: self.query.clone() }
    }

    pub fn move_to(&mut self, here: &PageId) {
        self.page.clone_from(&here.page);
        self.record = here.record;
        self.query.clone_from(&here.query);
    }

    pub fn was_made_at(&self, here: &PageId) -> bool {
        self.page_id().is(here)
    }

    /// What kind of mark it is, in English, for a model or an agent: "pinned", "circled in red".
    pub fn manner(&self) -> String {
        let stroke = |stroke: &Stroke| {
            let verb = match stroke.shape {
                Shape::Circle => "circled",
                Shape::Box => "boxed",
                Shape::Arrow => "pointed at with an arrow",
                Shape::Pen => "marked with a pen",
            };
            format!("{verb} in {}", format!("{:?}", stroke.colour).to_lowercase())
        };
        match &self.look {
            Look::Pin => "pinned".to_owned(),
            Look::Outline => "outlined".to_owned(),
            Look::Notice => "a notice".to_owned(),
            Look::Cue { .. } => "a cue button".to_owned(),
            Look::Drawing { strokes } => {
                let mut ways: Vec<String> = strokes.iter().map(stroke).collect();
                ways.dedup();
                ways.join(", ")
            }
        }
    }
}
