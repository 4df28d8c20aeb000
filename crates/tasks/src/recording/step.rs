//! One step of a recording, and the kinds of step that there are.

use serde::{Deserialize, Serialize};

use guide_page::anchor::Anchor;
use guide_page::risk::Risk;
use guide_page::sanitize::{PageId, Query};
use guide_page::snapshot::Role;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Step {
    #[serde(flatten)]
    pub action: Action,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Anchor>,
    /// The sanitized address that it happens at. For `Open` and `Switch`, where it leads.
    pub page: String,
    /// Absent in what version 0.1 stored, which fits any query.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub query: Option<Query>,
    /// The recording's own number for the tab, from 0.
    pub tab: u32,
    /// The author's words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The page went to another address because of it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub navigates: bool,
    /// The page opened this tab because of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opens_tab: Option<u32>,
    /// Just before it, the person was on a tab or site that was not shared, or in a frame that was not heard.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub after_gap: bool,
    /// Set only where its words do not show it. [`Recording::risk`](super::Recording::risk) has the whole answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk: Option<Risk>,
}

/// The kind of a step. Its name in files is the value of `"do"`.
///
/// To add a kind, add a variant, then touch these in order. The compiler finds all but 2, 7 and 8.
///
/// 1. The methods below: whether it needs a target, and whether it has a parameter.
/// 2. `recording/recorder.rs`: which gesture records it, in `on_gesture` and `take_step`. A new gesture starts in
///    `gesture.rs` and `extension/probe/gestures.ts`, and `forbidden-api-guard/policy.toml` must allow what that reads.
/// 3. `walkthrough/completion.rs`: which gesture completes it. If a navigation does, see `Player::arrive`.
///    If it has a target that gets no beacon, see `needs_target` in `player.rs`.
/// 4. `recording/risk_detection.rs`: whether it can delete, pay or send.
/// 5. `files/plan.rs`, `files/playwright.rs` and `files/to_recorder.rs`: how it is exported.
/// 6. `crates/i18n/src/steps.rs`: its sentence, which each language's `walkthroughs.ftl` holds.
/// 7. `files/from_recorder.rs`, if Chrome's Recorder has such a step.
/// 8. `docs/formats.md` and `docs/walkthroughs.md`. A guide file with a new kind of step needs a new `VERSION` in
///    `files/own.rs`, so that an older release says that it is newer, and not that it is damaged.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Action {
    /// Go to the step's page. A recording starts with one.
    Open,
    Click,
    DoubleClick,
    /// In a field or an editor. On a slider, it is setting it.
    Type {
        parameter: String,
    },
    /// From a `<select>`.
    Choose {
        parameter: String,
    },
    /// An option of a list that the page draws itself. The target is the list.
    Pick {
        parameter: String,
    },
    Upload {
        parameter: String,
    },
    /// A checkbox, a switch or a radio button.
    Check {
        on: bool,
    },
    #[serde(rename = "press")]
    PressKey {
        key: Key,
    },
    /// To this offset, in the target or else the page. It brought in what the next step needs.
    Scroll {
        x: i32,
        y: i32,
    },
    /// To the step's tab, which may be new.
    Switch,
    /// The step's tab.
    Close,
    /// Only the step's note, and any target to look at.
    #[default]
    Read,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Key {
    Enter,
    Tab,
    Escape,
}

impl Action {
    /// Whether a step of this kind is invalid without a target.
    pub(crate) fn requires_target(&self) -> bool {
        use Action::*;
        match self {
            Click | DoubleClick | Type { .. } | Choose { .. } | Pick { .. } | Upload { .. } | Check { .. } => true,
            Open | PressKey { .. } | Scroll { .. } | Switch | Close | Read => false,
        }
    }

    pub fn parameter(&self) -> Option<&String> {
        use Action::*;
        match self {
            Type { parameter } | Choose { parameter } | Pick { parameter } | Upload { parameter } => Some(parameter),
            Open | Click | DoubleClick | Check { .. } | PressKey { .. } | Scroll { .. } | Switch | Close | Read => None,
        }
    }

    pub fn parameter_mut(&mut self) -> Option<&mut String> {
        use Action::*;
        match self {
            Type { parameter } | Choose { parameter } | Pick { parameter } | Upload { parameter } => Some(parameter),
            Open | Click | DoubleClick | Check { .. } | PressKey { .. } | Scroll { .. } | Switch | Close | Read => None,
        }
    }
}

impl Step {
    /// It stands for whatever was done in a frame that the guide was not allowed into.
    pub fn is_unheard(&self) -> bool {
        self.action == Action::Read
            && self.after_gap
            && self.target.as_ref().is_some_and(|it| it.role == Some(Role::Frame))
    }

    pub fn page_id(&self) -> PageId {
        PageId { page: self.page.clone(), record: None, query: self.query.clone() }
    }

    pub fn move_to(&mut self, here: &PageId) {
        self.page.clone_from(&here.page);
        self.query.clone_from(&here.query);
    }

    /// Its page with the query, for a person or a file. A model gets only `page`.
    pub fn address(&self) -> String {
        self.page_id().to_string()
    }
}
