//! One question from asked to answered, whoever asked it.

use guide_protocol::TurnId;
use guide_protocol::conversation::Mode;
use guide_protocol::panel::{Answer, Screenshot, Turn};
use serde::{Deserialize, Serialize, Serializer};

use super::lookup::Lookup;
use super::model_request::ModelRequest;

#[derive(Deserialize, Serialize)]
pub(super) struct Question {
    pub id: TurnId,
    pub asker: Asker,
    pub text: String,
    pub is_spoken: bool,
    pub mode: Mode,
    pub screenshot: Screenshot,
    pub stage: Stage,
    /// That of the page that it was answered on.
    pub origin: String,
    /// It went to a model, and was not answered on this machine.
    pub is_for_model: bool,
    /// A model's words, as far as they have come.
    pub reply: String,
    /// A model's own count of the steps to a goal: which this is, and of how many.
    #[serde(skip)]
    pub progress: Option<(u8, u8)>,
}

#[derive(Clone, Copy, Deserialize, PartialEq, Serialize)]
pub(super) enum Asker {
    /// Only these are in a transcript.
    User,
    /// It wants its next step, or a stand-in for a target that is lost.
    Walkthrough,
    /// A walkthrough's goal with its first answer. It becomes the user's own once the page shows that.
    Goal,
    /// A replay wants its steps changed. No page is read for that.
    Revision,
}

/// Only the answer is saved, so a worker that restarts takes an open question up from the start.
#[derive(Deserialize)]
#[serde(from = "Option<Answer>")]
pub(super) enum Stage {
    /// For a reading of the page, or for the page to show the answer that was found in one.
    Waiting,
    LookingUp(Box<Lookup>),
    WithModel(Box<ModelRequest>),
    Answered(Answer),
}

impl From<Option<Answer>> for Stage {
    fn from(answer: Option<Answer>) -> Self {
        answer.map_or(Self::Waiting, Self::Answered)
    }
}

impl Serialize for Stage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Self::Answered(answer) = self { serializer.serialize_some(answer) } else { serializer.serialize_none() }
    }
}

impl Question {
    pub fn new(id: TurnId, asker: Asker, text: &str, mode: Mode) -> Self {
        Self {
            id,
            asker,
            text: text.trim().to_owned(),
            is_spoken: false,
            mode,
            screenshot: Screenshot::NotWanted,
            stage: Stage::Waiting,
            origin: String::new(),
            is_for_model: false,
            reply: String::new(),
            progress: None,
        }
    }

    pub fn answer(&self) -> Option<&Answer> {
        if let Stage::Answered(answer) = &self.stage { Some(answer) } else { None }
    }

    pub fn is_open(&self) -> bool {
        self.answer().is_none()
    }

    /// A model is answering it.
    pub fn is_sent(&self) -> bool {
        matches!(&self.stage, Stage::WithModel(request) if request.is_sent())
    }

    /// As a transcript shows it.
    pub fn turn(&self) -> Turn {
        Turn {
            id: self.id,
            question: self.text.clone(),
            spoken: self.is_spoken,
            answer: self.answer().cloned(),
            reply: self.reply.clone(),
            screenshot: self.screenshot.clone(),
        }
    }
}
