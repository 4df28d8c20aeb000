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
    #[serde(other)]
    Find,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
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
#[serde(default)]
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
#[serde(default)]
pub struct Pointing {
    pub references: Vec<ElementId>,
    pub title: String,
    pub body: String,
    /// Which step this is, and of how many.
    pub progress: Option<(u8, u8)>,
}

/// Why a model gave no answer. A service's own words are never passed on: they may quote a key.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize, thiserror::Error)]
#[serde(rename_all = "camelCase")]
pub enum Fault {
    #[error("No model is connected. Connect one in the settings, or use Find.")]
    NoEngine,
    #[error("The engine was changed outside this panel, so the page wasn’t sent. Ask again to use the one now shown.")]
    EngineChanged,
    #[error("The service rejected the key. Enter a new one in the settings.")]
    KeyRejected,
    #[error("This key isn’t allowed to use that model. Check its permissions, or choose another model.")]
    Forbidden,
    #[error("The account is out of credit or over its spending limit. Check its billing page.")]
    Billing,
    #[error("The service is limiting requests. Wait a moment and ask again.")]
    RateLimited,
    #[error("The service is having trouble. Ask again in a moment.")]
    Unavailable,
    #[error("The service couldn’t be reached. Check your connection, or that the server is running.")]
    Offline,
    #[error("The answer was cut short. Ask again.")]
    CutShort,
    #[error("The model stopped responding. Ask again.")]
    Stalled,
    #[error("The model gave no answer. Ask again in other words.")]
    Empty,
    #[error("The page and question don’t fit the model’s context. Give the model a larger one, or ask more briefly.")]
    TooLong,
    #[error("The model declined to answer that. Ask in other words.")]
    Declined,
    #[error("The service doesn’t know that model. Check its name in the settings.")]
    UnknownModel,
    #[error("The service refused the request. Check that the model supports tools, and images if you sent one.")]
    BadRequest,
    #[error("The model kept making requests that the guide refuses. Ask again, or choose another model.")]
    Misbehaved,
    #[error("A key is sent over plain HTTP only to this computer. Use an https:// address.")]
    Insecure,
    #[error("The service’s address isn’t a web address. Check it in the settings or the environment.")]
    BadAddress,
    #[error("Claude Code couldn’t answer. Run `claude` in a terminal to check that it’s signed in and up to date.")]
    ClaudeFailed,
    #[error("Claude Code started with tools or MCP servers, so the page wasn’t sent. Choose another engine.")]
    ClaudeHasTools,
    #[error("Stopped.")]
    Interrupted,
    #[error("The model couldn’t answer. Ask again.")]
    #[serde(other)]
    Unknown,
}
