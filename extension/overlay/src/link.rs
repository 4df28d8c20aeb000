//! The link to the helper, and what it has said about itself.

use guide_protocol::helper::{PROTOCOL_VERSION, ToHelper};
use guide_protocol::settings::{Download, Status, VoiceSettings};

use crate::boundary::Outbox;
use crate::{Effect, Millis};

/// A helper that dies sooner than this after a restart is left alone until it is asked for.
const STEADY_AFTER: Millis = 10_000;
/// Goals and questions wait to hear whether there is a model, so a helper that never greets is given up.
const GREETING_TIMEOUT: Millis = 15_000;

#[derive(Default)]
pub(crate) struct HelperLink {
    pub status: Option<Status>,
    pub voice_settings: Option<VoiceSettings>,
    pub is_speaking: bool,
    pub download: Option<Download>,
    protocol: u32,
    state: State,
    restarted: Option<Millis>,
    pub greeting_due: Option<Millis>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Off,
    Starting,
    Running,
    /// It is missing or keeps dying. Only the user's own press tries again.
    Failed,
}

pub(crate) enum Ending {
    NeverStarted,
    Died { is_restarted: bool },
}

impl HelperLink {
    pub fn is_up(&self) -> bool {
        matches!(self.state, State::Starting | State::Running)
    }

    /// It has not said yet whether it has a model.
    pub fn is_unknown(&self) -> bool {
        self.is_up() && self.status.is_none()
    }

    pub fn connect(&mut self, out: &mut Outbox) {
        if !self.is_up() {
            self.state = State::Starting;
            out.push(Effect::StartHelper);
            out.tell_helper(&ToHelper::Hello { protocol: PROTOCOL_VERSION });
        }
    }

    /// A terminal or another profile may have changed the settings. A greeting brings them anew.
    pub fn refresh(&mut self, out: &mut Outbox) {
        if self.state == State::Running {
            out.tell_helper(&ToHelper::Hello { protocol: PROTOCOL_VERSION });
        }
        self.try_again();
    }

    pub fn has_failed(&self) -> bool {
        self.state == State::Failed
    }

    /// It may have been installed since it failed.
    pub fn try_again(&mut self) {
        if self.has_failed() {
            self.state = State::Off;
        }
    }

    /// Says whether this is a helper that has just started.
    pub fn greeted(&mut self, protocol: u32) -> bool {
        (self.protocol, self.greeting_due) = (protocol, None);
        std::mem::replace(&mut self.state, State::Running) != State::Running
    }

    pub fn has_agent_protocol(&self) -> bool {
        self.protocol == PROTOCOL_VERSION
    }

    pub fn has_backup_protocol(&self) -> bool {
        self.protocol == PROTOCOL_VERSION
    }

    /// An older helper would refuse the messages that came with it.
    pub fn has_voice_protocol(&self) -> bool {
        self.protocol == PROTOCOL_VERSION
    }

    pub fn stop(&mut self, out: &mut Outbox) {
        if self.is_up() {
            out.push(Effect::StopHelper);
        }
        *self = Self { restarted: self.restarted, ..Self::default() };
    }

    pub fn closed(&mut self, now: Millis) -> Ending {
        let was_running = self.state == State::Running;
        let is_restarted = was_running && self.restarted.is_none_or(|restarted| now >= restarted + STEADY_AFTER);
        *self = if is_restarted {
            Self { restarted: Some(now), ..Self::default() }
        } else {
            Self { state: State::Failed, restarted: self.restarted, ..Self::default() }
        };
        if was_running { Ending::Died { is_restarted } } else { Ending::NeverStarted }
    }

    /// Ends a helper whose greeting is overdue, and says whether it did.
    pub fn end_if_silent(&mut self, now: Millis, out: &mut Outbox) -> bool {
        let is_silent = self.greeting_due.is_some_and(|due| now >= due);
        if is_silent {
            self.stop(out);
            self.state = State::Failed;
        }
        is_silent
    }

    /// Keeps the helper running only while it can be of use.
    pub fn advance(&mut self, now: Millis, is_wanted: bool, out: &mut Outbox) {
        if !is_wanted {
            self.stop(out);
        } else if self.state == State::Off {
            self.connect(out);
        }
        if self.state == State::Starting {
            self.greeting_due.get_or_insert(now + GREETING_TIMEOUT);
        }
    }
}
