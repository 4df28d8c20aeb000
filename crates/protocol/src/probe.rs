//! Between the overlay and the probe in a page. The two always ship together.

use serde::{Deserialize, Serialize};

use guide_page::raw::{DocumentId, ElementId, Region};
use guide_tasks::gesture::Gesture;
use guide_tasks::library::ItemId;
use guide_tasks::notes::{Colour, Layout, Shape};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ProbeRequest {
    /// Shows that the page can be reached.
    Greet,
    /// Reads every element. The probe then reports the next change, and only that one.
    Read,
    /// As `Read`, from an overlay that holds this reading. The probe reads again only what may have changed.
    Reread { document: DocumentId, serial: u32 },
    /// Where these elements are on screen, for a screenshot to leave out.
    Inspect { elements: Vec<ElementId> },
    /// The box and layout styles of an element and its parent.
    Examine { element: ElementId },
    /// Replaces whatever is drawn. An empty scene removes our hosts from the page.
    Paint { scene: Box<Scene> },
    /// Scrolls to a beacon. Sent only for the user's own press in the panel.
    Reveal { rank: u8 },
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum ProbeReply {
    Done,
    /// The JSON of a [`guide_page::raw::Patch`].
    Tree {
        json: String,
    },
    /// Only to `Reread`: the tree would be the same as last time.
    Unchanged,
    Inspected {
        screen: Screen,
    },
    Examined {
        layout: Option<Box<Layout>>,
    },
    /// `pressable` is false on a sandboxed page, where the card cannot have buttons.
    Painted {
        pressable: bool,
        spots: Vec<Tracked>,
    },
    /// The scene was made for a document that has gone.
    Stale,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Screen {
    pub document: DocumentId,
    /// Whether the page has changed or scrolled since its last reading began.
    pub changed: bool,
    /// The width and height that a screenshot covers, in CSS pixels.
    pub size: [f32; 2],
    /// Only for the elements that are on screen.
    pub regions: Vec<Region>,
}

/// What the probe says unasked.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum ProbeNotice {
    Changed,
    /// A beacon's element has left the page or is no longer shown.
    TargetLost,
    /// The user pressed the card's close button, or Esc.
    Dismissed,
    /// The user pressed the card's main button.
    Proceeded,
    /// The user pressed a cue button.
    Cued(ItemId),
    Gestured(Box<Gesture>),
    /// The user pressed take-me-there for the beacon of this rank, which is in a frame of another origin.
    Sought(u8),
    Moved(Vec<Tracked>),
}

/// How a frame of another origin is matched with the element that shows it.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FrameAddress {
    pub path: String,
    /// That of its URL. It is "null" for one such as `about:srcdoc`, whose page is its parent's.
    pub origin: String,
    pub size: [f32; 2],
}

/// A frame's probe says where its elements are, and the top one draws. A ring would not fit in a frame that is no
/// larger than its one field.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tracked {
    pub element: ElementId,
    /// Absent when it is no longer drawn.
    pub spot: Option<Spot>,
}

/// An element in a frame of another origin, with its place in that frame's viewport.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Inset {
    pub element: ElementId,
    pub frame: ElementId,
    pub spot: Option<Spot>,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Spot {
    pub whole: Edges,
    /// The part that is in view, if any is.
    pub shown: Option<Edges>,
    /// Which way to scroll, when it is out of view or under a bar that stays on screen.
    pub direction: Option<Direction>,
}

/// In a viewport, in CSS pixels.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edges {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

/// All that is drawn on a page.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scene {
    /// The document that the element ids belong to.
    pub document: Option<DocumentId>,
    pub beacons: Vec<Beacon>,
    pub card: Option<Card>,
    pub marks: Vec<Mark>,
    /// Covers the page, and takes every press.
    pub shield: Option<Shield>,
    /// For a frame's probe, which draws nothing: the elements whose places it reports.
    pub tracked: Vec<ElementId>,
    pub insets: Vec<Inset>,
    /// Whether the person's gestures are reported.
    pub listens: bool,
    /// Absent for the usual size in English.
    pub lettering: Option<Lettering>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Lettering {
    pub language: String,
    pub percent: u16,
}

/// A note, or one stroke of it.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Mark {
    /// With none, it is fixed in the window.
    pub element: Option<ElementId>,
    pub text: String,
    pub figure: Figure,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Figure {
    Pin,
    Outline,
    Notice,
    Cue {
        note: ItemId,
    },
    /// `points` are in fractions of the element's box.
    Stroke {
        shape: Shape,
        colour: Colour,
        points: Vec<[f32; 2]>,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Shield {
    Pick,
    Draw { shape: Shape, colour: Colour },
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Beacon {
    pub element: ElementId,
    /// From 1, best first.
    pub rank: u8,
    pub numbered: bool,
}

/// Plain text throughout. A button with no label is left out.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub title: String,
    pub body: String,
    /// One line for each numbered beacon.
    pub choices: Vec<String>,
    /// A recording has nothing to reveal. There the button moves the card to the other corner.
    pub reveal_label: String,
    pub dismiss_label: String,
    pub manner: Manner,
    /// A field may open its suggestions there.
    pub keeps_clear_below: bool,
    /// "Step 2 of 5", and how far along that is from 0 to 100.
    pub progress: Option<(String, u8)>,
    pub proceed_label: String,
    pub copy: Option<CopyButton>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CopyButton {
    pub label: String,
    pub text: String,
    /// Takes the label's place when the page does not allow the copy.
    pub refusal: String,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Manner {
    /// Esc in the page closes it. For the others, Esc may be part of the task.
    #[default]
    Answer,
    /// With the compass.
    Walkthrough,
    Recording,
}

impl Scene {
    /// That of its card.
    pub fn manner(&self) -> Option<Manner> {
        self.card.as_ref().map(|card| card.manner)
    }

    /// Every scene that shows and hears nothing is the same scene, whatever its document.
    pub fn unless_blank(self) -> Self {
        let is_bare = self.card.is_none() && self.shield.is_none() && self.marks.is_empty();
        if is_bare && self.tracked.is_empty() && !self.listens { Self::default() } else { self }
    }
}
