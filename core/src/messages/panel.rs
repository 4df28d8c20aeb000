//! Between the overlay and a side panel. The panel draws a [`View`] and sends [`Intent`]s.

use serde::{Deserialize, Serialize};

use super::TurnId;
use super::conversation::{Exchange, Mode};
use super::settings::{Change, Status, VoiceSettings};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Intent {
    Ask {
        question: String,
    },
    /// Starts listening, or sends what was said.
    Talk,
    /// The settings have opened, and need the microphones that there are now.
    DescribeVoice,
    /// Esc: drops a question that is under way, or else clears the beacons.
    Cancel,
    Reveal {
        rank: u8,
    },
    Dismiss,
    Preview {
        open: bool,
    },
    StopSharing,
    /// Gives up a "Keep on this site" grant.
    Forget {
        pattern: String,
    },
    DismissNotice,
    Choose {
        mode: Mode,
    },
    /// Whether questions to a model take a screenshot along.
    Screenshots {
        on: bool,
    },
    /// Asks a question again, with what kept its screenshot out painted black.
    BlackOut {
        turn: TurnId,
    },
    /// The user's word on a blacked-out screenshot.
    Approve {
        send: bool,
    },
    /// Passed on to the helper.
    Change {
        change: Change,
    },
    /// Whether the guide is never to run on a site.
    Block {
        site: String,
        on: bool,
    },
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", content = "body", rename_all = "camelCase")]
pub enum ToPanel {
    View(Box<View>),
    /// Apart from the view, since it changes many times a second.
    Level(f32),
    /// Apart from the view, since it is large. `None` while there is no current one.
    Preview(Option<String>),
    /// A blacked-out screenshot that waits for approval, as a `data:` URL.
    Picture(Option<String>),
}

/// All that the panel of one window shows.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct View {
    pub sharing: Sharing,
    /// The titles of the other shared tabs.
    pub also_shared: Vec<String>,
    pub turns: Vec<Turn>,
    /// The turn whose beacons are on the page.
    pub showing: Option<TurnId>,
    pub voice: Voice,
    /// The words of the spoken question so far.
    pub hearing: String,
    /// What to do about a long quiet. Empty when there is none.
    pub reminder: String,
    /// Absent until they are asked for, and from a helper that has none.
    pub voice_settings: Option<VoiceSettings>,
    pub is_speaking: bool,
    pub mode: Mode,
    pub takes_screenshots: bool,
    /// Absent with no helper.
    pub status: Option<Status>,
    /// What was asked on this site before this tab's transcript began.
    pub remembered: Vec<Exchange>,
    /// The origin of the shared page.
    pub origin: Option<String>,
    pub blocked: Vec<String>,
    pub notice: Option<Notice>,
    pub shortcuts: Shortcuts,
}

/// How things stand with the window's active tab.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum Sharing {
    Shared {
        title: String,
        site: String,
        keep: Keep,
    },
    /// `advice` is one sentence on what to do.
    NotShared {
        headline: String,
        advice: String,
    },
}

impl Default for Sharing {
    fn default() -> Self {
        Sharing::NotShared { headline: String::new(), advice: String::new() }
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum Keep {
    /// The grants that can be asked for: the site, then the site with its sub-domains.
    Offered(Vec<Grant>),
    Kept(Grant),
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Grant {
    /// A match pattern.
    pub pattern: String,
    pub label: String,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Turn {
    pub id: TurnId,
    pub question: String,
    pub spoken: bool,
    /// Absent until the answer is final and painted.
    pub answer: Option<Answer>,
    pub mode: Mode,
    /// Of the page that it was answered on.
    pub origin: String,
    /// A model's words, as far as they have come.
    pub reply: String,
    pub screenshot: Screenshot,
}

impl Turn {
    /// The answer as plain text: to read aloud, copy or remember.
    pub fn answer_text(&self) -> String {
        match &self.answer {
            Some(answer) if self.reply.is_empty() || answer.outcome == Outcome::Error => {
                let lines = [&answer.title, &answer.body].into_iter().chain(&answer.choices);
                lines.filter(|line| !line.is_empty()).cloned().collect::<Vec<_>>().join("\n")
            }
            _ => self.reply.clone(),
        }
    }
}

/// What became of a question's screenshot.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub enum Screenshot {
    #[default]
    NotWanted,
    Wanted,
    WantedBlackedOut,
    Sent,
    LeftOut {
        reason: String,
        can_black_out: bool,
    },
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Answer {
    pub outcome: Outcome,
    pub title: String,
    pub body: String,
    /// One line for each numbered beacon.
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum Outcome {
    Pointed,
    Unsure,
    NotFound,
    Answered,
    Error,
}

impl Outcome {
    /// As the panel's `data-outcome` gives it.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Pointed => "pointed",
            Outcome::Unsure => "unsure",
            Outcome::NotFound => "not-found",
            Outcome::Answered => "answered",
            Outcome::Error => "error",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub enum Voice {
    #[default]
    Idle,
    /// Asked for, but no audio flows yet.
    Starting,
    Listening,
    Transcribing,
}

/// Something that happened outside a turn.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Notice {
    pub text: String,
    /// A command for the terminal that puts it right.
    pub command: Option<String>,
    pub is_good_news: bool,
}

/// As Chrome really bound them. Absent when another extension holds the keys.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Shortcuts {
    pub share: Option<String>,
    pub talk: Option<String>,
}
