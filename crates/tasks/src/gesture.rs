//! What the person did on a page, as the probe reports it. It has no place for what they typed.

use serde::{Deserialize, Serialize};

use crate::recording::Key;
use guide_page::raw::Region;
use guide_page::raw::{DocumentId, ElementId};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Gesture {
    pub kind: GestureKind,
    pub document: DocumentId,
    /// The innermost element under the gesture that the probe has reported.
    pub element: Option<ElementId>,
    /// The JSON of the raw tree, from before the page could react. Absent with no element.
    pub tree: Option<String>,
    /// Any scrolling since the gesture before.
    pub scrolled: Option<Scrolled>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum GestureKind {
    /// With a pointer, the space bar or a screen reader.
    Press {
        twice: bool,
        dragged: bool,
    },
    /// The first change of a field's value. `checked` is for a checkbox.
    Entry {
        checked: bool,
    },
    /// The focus left a field that had an entry.
    Leave,
    Key {
        key: Key,
    },
    /// The focus has gone into the element, which is a frame of another origin.
    EnterFrame,
    /// The page itself is going to another document.
    Depart,
    /// The page is changing its address and staying, as a search box does at each key.
    Reroute,
    /// A press on the extension's input shield, which the page does not receive.
    Pick,
    /// A line drawn on the input shield. `regions` are the elements under it. All is in the viewport's pixels.
    Stroke {
        points: Vec<[f32; 2]>,
        regions: Vec<Region>,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scrolled {
    /// Absent for the page itself.
    pub pane: Option<ElementId>,
    pub x: i32,
    pub y: i32,
    /// Any element with a higher number came after the scrolling began.
    pub newest: ElementId,
}
