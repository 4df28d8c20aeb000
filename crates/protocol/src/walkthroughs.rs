//! Walkthroughs and recordings, between the overlay and a panel. Steps count from 0.

use serde::{Deserialize, Serialize};

use guide_tasks::library::ItemId;
use guide_tasks::recording::{Edit, Parameter};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum WalkthroughIntent {
    Replay {
        id: ItemId,
    },
    /// Leads to what a question did not find on this page.
    Pursue {
        goal: String,
    },
    /// On the last step, it ends the walkthrough.
    Next,
    /// A journey is to try something else.
    NotThis,
    Back,
    GoTo {
        step: usize,
    },
    End,
    /// Asks the model to change a replay, in plain words.
    Revise {
        wish: String,
    },
    /// The user's word on the model's change.
    Approve {
        accept: bool,
    },
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct WalkthroughView {
    pub title: String,
    /// With a goal, only those so far.
    pub steps: Vec<String>,
    pub at: usize,
    /// "Step 2 of 5".
    pub progress: String,
    /// What to do now, and anything more to know.
    pub instruction: String,
    pub detail: String,
    pub state: StepState,
    /// A value or an address that the person needs.
    pub copy: Option<String>,
    /// Words to type into the search box under the beacon.
    pub to_search: Option<String>,
    /// What Next is called. Absent when there is no step to go on from.
    pub next: Option<String>,
    pub can_refuse: bool,
    /// A recording whose title is like the goal.
    pub recording: Option<(ItemId, String)>,
    pub revision: Revision,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StepState {
    /// It is planning, or looking for the target.
    #[default]
    Waiting,
    /// A beacon is on the target, so take-me-there (`Intent::Reveal`) works.
    Pointed,
    /// Numbered beacons are on what may be the target.
    Unsure,
    Lost,
    /// The step has no target.
    Told,
    /// The tab is not shared.
    Paused,
    Finished,
    /// A journey's beacon is on the goal itself.
    Arrived,
    /// The person should press the browser's Back.
    Back,
    /// A journey has given up.
    NotFound,
}

impl StepState {
    /// As the panel's `data-standing` gives it.
    pub fn name(self) -> String {
        if self == Self::NotFound { "not-found".to_owned() } else { format!("{self:?}").to_lowercase() }
    }
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub enum Revision {
    /// It is no replay, or there is no model.
    #[default]
    Unavailable,
    Offered,
    Asked,
    /// The steps as they would be.
    Proposed(Vec<String>),
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum RecordingIntent {
    /// A new recording, of the shared tab.
    Start,
    /// Records steps into a recording: before `step`, or with `replace` in its place.
    Splice {
        id: ItemId,
        step: usize,
        replace: bool,
    },
    /// Saves it, and the panel is taken to it.
    Stop,
    Discard,
    Edit {
        id: ItemId,
        edit: Edit,
    },
    /// During a review, and only for the export: takes one string out, or makes it a parameter.
    Redact {
        text: String,
        as_parameter: bool,
    },
    /// During a review. `format` is `guide`, `plan`, `recorder`, `playwright` or `markdown`. A `ToPanel::File` follows.
    Export {
        format: String,
        /// A script may perform the steps that delete, pay or send.
        allows_risks: bool,
    },
}

/// While something is being recorded.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct RecorderView {
    pub steps: usize,
    pub last_step: String,
    /// Why it is paused, and what to do.
    pub paused: Option<String>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct RecordingLine {
    pub id: ItemId,
    pub title: String,
    pub site: String,
    pub steps: usize,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct RecordingDetail {
    pub id: ItemId,
    pub title: String,
    pub description: String,
    pub parameters: Vec<Parameter>,
    pub steps: Vec<StepLine>,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct StepLine {
    /// "Press “Save”".
    pub words: String,
    pub note: String,
    pub page: String,
    /// What its target is called. Absent for a step with none.
    pub label: Option<String>,
    pub after_gap: bool,
}

/// What an export would hold.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Review {
    pub id: ItemId,
    pub title: String,
    pub strings: Vec<String>,
    /// The steps that delete, pay or send, in words.
    pub risks: Vec<String>,
}
