//! The spoken question that is under way. There is one microphone, so there is at most one.

use guide_protocol::TurnId;
use guide_protocol::helper::{LONGEST_QUESTION_SECONDS, Reminder};
use guide_protocol::panel::Voice;

use crate::{Millis, TabId};

const START_TIMEOUT: Millis = 10_000;
const LISTEN_TIMEOUT: Millis = (LONGEST_QUESTION_SECONDS as Millis + 10) * 1000;
/// Enough for the longest question on a slow processor.
const TRANSCRIBE_TIMEOUT: Millis = 180_000;

pub(crate) struct VoiceTurn {
    pub id: TurnId,
    pub tab: TabId,
    pub phase: Voice,
    pub words: String,
    pub reminder: Option<Reminder>,
    /// The words are only shown, and ask nothing.
    pub is_test: bool,
    /// By when the helper must have moved on, or be taken to hang.
    pub deadline: Millis,
}

impl VoiceTurn {
    pub fn start(now: Millis, id: TurnId, tab: TabId, is_test: bool) -> Self {
        let deadline = now + START_TIMEOUT;
        Self { id, tab, phase: Voice::Starting, words: String::new(), reminder: None, is_test, deadline }
    }

    pub fn audio_flows(&mut self, now: Millis) {
        if self.phase == Voice::Starting {
            (self.phase, self.deadline) = (Voice::Listening, now + LISTEN_TIMEOUT);
        }
    }

    pub fn microphone_closes(&mut self, now: Millis) {
        (self.phase, self.reminder, self.deadline) = (Voice::Transcribing, None, now + TRANSCRIBE_TIMEOUT);
    }
}
