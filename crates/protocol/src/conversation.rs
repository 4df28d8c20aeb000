//! A question for a model, and what can come of it. Part of the helper protocol.

use serde::{Deserialize, Serialize};

use crate::TurnId;
use crate::settings::Engine;
use guide_page::excerpt::Excerpt;
use guide_page::raw::ElementId;

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// Explain, and point where that helps.
    Ask,
    /// Give the next step towards a goal.
    Walkthrough,
    /// Change a list of steps as the user wishes. It has no page.
    Revise,
    /// Point, and say little.
    #[default]
    Find,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    /// With the id of a question that Realtime has just heard, that audio is the question.
    pub id: TurnId,
    pub text: String,
    pub mode: Mode,
    /// The engine that the user was shown. The question goes to no other.
    pub engine: Option<Engine>,
    pub page: Excerpt,
    /// The tab's earlier turns, oldest first. Their pages are not kept.
    pub history: Vec<Exchange>,
    /// The user's notes on this page, one line each.
    pub notes: Vec<String>,
    /// The origin to remember it under. Absent in incognito.
    pub site: Option<String>,
    /// A JPEG of at most [`LARGEST_SCREENSHOT`] bytes, in base64.
    pub screenshot: Option<String>,
}

/// In base64 this fits one WebRTC message, which is the tightest limit of any engine.
pub const LARGEST_SCREENSHOT: usize = 170_000;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Exchange {
    pub question: String,
    pub answer: String,
}

impl Exchange {
    /// Whether this is that question, which memory may have shortened.
    pub fn is_about(&self, question: &str) -> bool {
        self.question.strip_suffix('…').map_or(self.question == question, |start| question.starts_with(start))
    }
}

/// A `show_guidance` call that has been checked.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Pointing {
    pub references: Vec<ElementId>,
    pub title: String,
    pub body: String,
    /// Which step this is, and of how many.
    pub progress: Option<(u8, u8)>,
}

/// Why a model gave no answer. A service's own words are never passed on: they may quote a key.
/// `guide_i18n::fault` words it.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Fault {
    NoEngine,
    EngineChanged,
    KeyRejected,
    Forbidden,
    Billing,
    RateLimited,
    Unavailable,
    Offline,
    CutShort,
    Stalled,
    Empty,
    TooLong,
    Declined,
    UnknownModel,
    BadRequest,
    Misbehaved,
    Insecure,
    BadAddress,
    /// Something answers at the address, in another protocol.
    WrongServer,
    NoWorkspace,
    /// The server takes no audio, and the device made out no words.
    CannotHear,
    ClaudeFailed,
    ClaudeHasTools,
    Interrupted,
    Unknown,
}
