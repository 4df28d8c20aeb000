//! The link to the helper, and what it has said about itself.

use guide_core::messages::helper::{PROTOCOL_VERSION, ToHelper, VOICE_PROTOCOL};
use guide_core::messages::settings::{Status, VoiceSettings};

use crate::boundary::Outbox;
use crate::{Effect, Millis};

/// A helper that dies sooner than this after a restart is left alone until it is asked for.
const STEADY_AFTER: Millis = 10_000;

#[derive(Default)]
pub(crate) struct HelperLink {
    pub status: Option<Status>,
    pub voice_settings: Option<VoiceSettings>,
    pub is_speaking: bool,
    protocol: u32,
    state: State,
    restarted: Option<Millis>,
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

    pub fn connect(&mut self, out: &mut Outbox) {
        if !self.is_up() {
            self.state = State::Starting;
            out.push(Effect::StartHelper);
            out.tell_helper(&ToHelper::Hello { protocol: PROTOCOL_VERSION });
        }
    }

    /// A terminal or another profile may have changed the settings. A greeting brings them anew.
    pub fn refresh(&self, out: &mut Outbox) {
        if self.state == State::Running {
            out.tell_helper(&ToHelper::Hello { protocol: PROTOCOL_VERSION });
        }
    }

    pub fn greeted(&mut self, protocol: u32) {
        (self.state, self.protocol) = (State::Running, protocol);
    }

    /// An older helper would refuse the messages that came with it.
    pub fn has_voice_protocol(&self) -> bool {
        self.protocol >= VOICE_PROTOCOL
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

    /// Keeps the helper running only while it can be of use.
    pub fn advance(&mut self, is_wanted: bool, out: &mut Outbox) {
        if !is_wanted {
            self.stop(out);
        } else if self.state == State::Off {
            self.connect(out);
        }
    }
}
