//! The link to the helper, and the spoken question that is under way. There is one microphone,
//! so there is one of these for all tabs.

use guide_core::messages::helper::{FromHelper, LONGEST_QUESTION_SECONDS, PROTOCOL_VERSION, ToHelper, VoiceId};
use guide_core::messages::panel::{Notice, Voice};

use crate::boundary::{Outbox, to_json};
use crate::{Effect, Millis, TabId, words};

const START_TIMEOUT: Millis = 10_000;
const LISTEN_TIMEOUT: Millis = (LONGEST_QUESTION_SECONDS as Millis + 10) * 1000;
/// Enough for the longest question on a slow processor.
const TRANSCRIBE_TIMEOUT: Millis = 180_000;
/// A helper that dies sooner than this after a restart is left alone until the next press.
const STEADY_AFTER: Millis = 10_000;

#[derive(Default)]
pub(crate) struct VoiceLink {
    link: Link,
    restarted: Option<Millis>,
    turn: Option<VoiceTurn>,
    last_id: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Link {
    #[default]
    Off,
    Starting,
    Running,
    /// It is missing or keeps dying. Only a press of Talk tries again.
    Failed,
}

struct VoiceTurn {
    id: VoiceId,
    tab: TabId,
    phase: Voice,
    deadline: Millis,
}

/// What the rest of the overlay needs to hear about.
pub(crate) enum VoiceNews {
    Level(f32),
    Heard(TabId, String),
    /// For this tab, or for every open panel.
    Trouble(Option<TabId>, Notice),
}

impl VoiceLink {
    pub fn phase(&self) -> Voice {
        self.turn.as_ref().map_or(Voice::Idle, |turn| turn.phase)
    }

    pub fn tab(&self) -> Option<TabId> {
        self.turn.as_ref().map(|turn| turn.tab)
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.turn.as_ref().map(|turn| turn.deadline)
    }

    /// Press to start, press to send.
    pub fn press(&mut self, now: Millis, tab: TabId, out: &mut Outbox) {
        match &mut self.turn {
            None => {
                self.connect(out);
                self.last_id += 1;
                let id = VoiceId(self.last_id);
                self.turn = Some(VoiceTurn { id, tab, phase: Voice::Starting, deadline: now + START_TIMEOUT });
                tell(&ToHelper::Listen { id }, out);
            }
            Some(turn) if turn.phase == Voice::Transcribing => {}
            Some(turn) => {
                // The question is about the tab that the user is looking at when they send it.
                *turn = VoiceTurn { id: turn.id, tab, phase: Voice::Transcribing, deadline: now + TRANSCRIBE_TIMEOUT };
                tell(&ToHelper::Send { id: turn.id }, out);
            }
        }
    }

    /// Says whether there was anything to cancel.
    pub fn cancel(&mut self, out: &mut Outbox) -> bool {
        self.turn.take().inspect(|turn| tell(&ToHelper::Cancel { id: turn.id }, out)).is_some()
    }

    pub fn received(&mut self, now: Millis, json: &str) -> Option<VoiceNews> {
        let current = self.turn.as_ref().map(|turn| turn.id);
        let mut enter = |from: Voice, phase: Voice, timeout: Millis| {
            if let Some(turn) = self.turn.as_mut().filter(|turn| turn.phase == from) {
                (turn.phase, turn.deadline) = (phase, now + timeout);
            }
        };
        match serde_json::from_str(json).unwrap_or(FromHelper::Unknown) {
            FromHelper::Hello { .. } => self.link = Link::Running,
            FromHelper::Listening { id } if Some(id) == current => {
                enter(Voice::Starting, Voice::Listening, LISTEN_TIMEOUT)
            }
            FromHelper::Transcribing { id } if Some(id) == current => {
                enter(Voice::Listening, Voice::Transcribing, TRANSCRIBE_TIMEOUT)
            }
            FromHelper::Level { id, level } if Some(id) == current => return Some(VoiceNews::Level(level)),
            FromHelper::Heard { id, text, .. } if Some(id) == current => {
                return self.turn.take().map(|turn| VoiceNews::Heard(turn.tab, text));
            }
            FromHelper::Failed { id, problem } if Some(id) == current => {
                return self.end_with(words::voice_problem(problem));
            }
            FromHelper::Refused { .. } => return self.end_with(words::helper_is_other_version()),
            // A late reply to a question that was cancelled, or news from a newer helper.
            _ => {}
        }
        None
    }

    pub fn closed(&mut self, now: Millis, error: &str) -> Option<VoiceNews> {
        if std::mem::replace(&mut self.link, Link::Failed) != Link::Running {
            // Having no helper is a normal way to use the guide, and no news until Talk is pressed.
            return self.end_with(words::helper_did_not_start(error));
        }
        let will_restart = self.restarted.is_none_or(|restarted| now >= restarted + STEADY_AFTER);
        if will_restart {
            (self.link, self.restarted) = (Link::Off, Some(now));
        }
        let lost_question = self.turn.take().is_some();
        Some(VoiceNews::Trouble(None, words::helper_died(will_restart, lost_question)))
    }

    /// Keeps the helper running only while it can be of use.
    pub fn advance(&mut self, now: Millis, panel_is_open: bool, out: &mut Outbox) -> Option<VoiceNews> {
        let is_stuck = self.deadline().is_some_and(|deadline| now >= deadline);
        if is_stuck || (!panel_is_open && self.turn.is_none()) {
            if matches!(std::mem::take(&mut self.link), Link::Starting | Link::Running) {
                out.push(Effect::StopHelper);
            }
        } else if self.link == Link::Off {
            self.connect(out);
        }
        if is_stuck { self.end_with(words::helper_not_answering()) } else { None }
    }

    fn connect(&mut self, out: &mut Outbox) {
        if matches!(self.link, Link::Off | Link::Failed) {
            self.link = Link::Starting;
            out.push(Effect::StartHelper);
            tell(&ToHelper::Hello { protocol: PROTOCOL_VERSION }, out);
        }
    }

    fn end_with(&mut self, notice: Notice) -> Option<VoiceNews> {
        self.turn.take().map(|turn| VoiceNews::Trouble(Some(turn.tab), notice))
    }
}

fn tell(message: &ToHelper, out: &mut Outbox) {
    out.push(Effect::TellHelper { json: to_json(message) });
}
