//! Notes, drawings and what is copied from a page, between the overlay and a panel.

use serde::{Deserialize, Serialize};

use guide_page::raw::ElementId;
use guide_tasks::library::ItemId;
use guide_tasks::notes::{Colour, Look, Scope, Shape};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum NoteIntent {
    /// Lets the user pick an element, for the draft or else a new one.
    Pick {
        purpose: Purpose,
    },
    /// Picks the control that these words find.
    PickByFind {
        words: String,
    },
    /// Stops picking, and leaves that purpose with no element. A notice or a cue button needs none.
    Clear {
        purpose: Purpose,
    },
    /// Starts a drawing, or changes the tool of the one under way.
    Draw {
        shape: Shape,
        colour: Colour,
    },
    UndoStroke,
    /// Starts a draft from the guidance that is shown, on the beacon of this rank.
    Keep {
        rank: u8,
    },
    Edit {
        id: ItemId,
    },
    /// The form as it stands, so that closing the panel loses none of it.
    Amend {
        serial: u32,
        form: NoteForm,
    },
    Save {
        form: NoteForm,
    },
    /// Drops the draft.
    Cancel,
    /// Puts a beacon on a note's element.
    Show {
        id: ItemId,
    },
    /// A press of a cue button, for the keyboard and for sandboxed pages.
    Press {
        id: ItemId,
    },
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Purpose {
    Target,
    /// The note shows only while the element is there, or only while it is not.
    Present,
    Absent,
}

/// What is typed and chosen in the panel.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct NoteForm {
    pub text: String,
    /// Absent for a drawing.
    pub look: Option<Look>,
    pub scope: Scope,
    pub url_contains: String,
    pub wait_seconds: Option<u32>,
}

/// The note that is being made or changed.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct DraftView {
    /// Differs for each draft. The panel fills its fields from `form` only when this changes.
    pub serial: u32,
    pub form: NoteForm,
    pub picking: Option<Purpose>,
    /// While strokes can be drawn.
    pub tool: Option<(Shape, Colour)>,
    pub strokes: usize,
    /// What each element is called.
    pub target: Option<String>,
    pub present: Option<String>,
    pub absent: Option<String>,
    /// The sanitized address, to start a pattern from.
    pub page: String,
    /// For a cue button that starts one.
    pub recordings: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct NoteLine {
    pub id: ItemId,
    pub text: String,
    /// "Pin on “Save”".
    pub about: String,
    pub page: String,
    pub is_cue: bool,
    pub has_target: bool,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Shown,
    /// Its element is not on the page, or cannot be told from another.
    Lost,
    /// Its conditions do not hold.
    Withheld,
    /// It is for another page.
    Elsewhere,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct ElementLine {
    pub element: ElementId,
    /// "button".
    pub kind: String,
    pub words: String,
}

/// A screenshot with the cues on it. When it is `Ready`, `ToPanel::Screenshot` holds it.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub enum ImageCopy {
    #[default]
    None,
    Taking,
    Ready,
}
