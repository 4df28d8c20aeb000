//! The connection to the helper, and what it has said about itself.

use guide_i18n::say;
use guide_protocol::conversation::Fault;
use guide_protocol::helper::{PROTOCOL_VERSION, ToHelper};
use guide_protocol::panel::Notice;
use guide_protocol::settings::{Download, Engine, Status, VoiceSettings};

use crate::outbox::Outbox;
use crate::{Effect, Millis};

/// A helper that dies sooner than this after a restart is left alone until it is asked for.
const STEADY_AFTER: Millis = 10_000;
/// Goals and questions wait to hear whether there is a model, so a helper that never greets is given up.
const GREETING_TIMEOUT: Millis = 15_000;
/// How often the wizard looks for a helper that is missing.
const RETRY_AFTER: Millis = 2000;
/// The helper is kept for this long after it was sent something to write.
const LINGER: Millis = 2000;
const INIT: &str = "browser-guide init";

#[derive(Default)]
pub(crate) struct HelperLink {
    state: State,
    reported: Reported,
    restarted: Option<Millis>,
    greeting_due: Option<Millis>,
    retry_due: Option<Millis>,
    lingers_until: Option<Millis>,
}

/// It ends with the helper that reported it.
#[derive(Default)]
struct Reported {
    status: Option<Status>,
    voice_settings: Option<VoiceSettings>,
    is_speaking: bool,
    download: Option<Download>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Off,
    Starting,
    Running,
    /// It is missing, keeps dying or is of another version. Only the user's own press tries again.
    Failed,
}

/// The helper has gone, and all that waits for it must end.
pub(crate) struct Loss {
    /// For a question that a model was answering.
    pub fault: Fault,
    pub notice: Notice,
    pub kind: LossKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LossKind {
    /// Another one is on its way.
    Passing,
    Lasting,
    /// Having no helper is a normal way to use the guide, and no news until something needs it.
    NeverStarted,
}

impl HelperLink {
    /// It has greeted, and is of this version.
    pub fn is_ready(&self) -> bool {
        self.state == State::Running
    }

    pub fn has_failed(&self) -> bool {
        self.state == State::Failed
    }

    fn is_up(&self) -> bool {
        matches!(self.state, State::Starting | State::Running)
    }

    /// It has not said yet whether it has a model.
    pub fn is_unknown(&self) -> bool {
        self.is_up() && self.status().is_none()
    }

    pub fn status(&self) -> Option<&Status> {
        self.reported.status.as_ref()
    }

    /// The engine in use, and how many bytes of a page it takes.
    pub fn model(&self) -> Option<(Engine, usize)> {
        self.status().and_then(|status| Some((status.active()?.engine, status.page_bytes)))
    }

    pub fn has_model(&self) -> bool {
        self.model().is_some()
    }

    pub fn has_embeddings(&self) -> bool {
        self.status().is_some_and(|status| status.has_embeddings)
    }

    pub fn has_memory(&self) -> bool {
        self.status().is_some_and(|status| status.memory)
    }

    pub fn reads_aloud(&self) -> bool {
        self.status().is_some_and(|status| status.speak)
    }

    pub fn is_speaking(&self) -> bool {
        self.reported.is_speaking
    }

    pub fn voice_settings(&self) -> Option<&VoiceSettings> {
        self.reported.voice_settings.as_ref()
    }

    pub fn download(&self) -> Option<Download> {
        self.reported.download
    }

    pub fn deadline(&self) -> Option<Millis> {
        [self.greeting_due, self.retry_due, self.lingers_until].into_iter().flatten().min()
    }

    pub fn on_status(&mut self, status: Status) {
        self.reported.status = Some(status);
    }

    pub fn on_voice_settings(&mut self, settings: VoiceSettings) {
        self.reported.voice_settings = Some(settings);
    }

    pub fn on_speaking(&mut self, is_speaking: bool) {
        self.reported.is_speaking = is_speaking;
    }

    pub fn on_download(&mut self, download: Download) {
        self.reported.download = Some(download);
    }

    /// Says whether this is a helper that has just started.
    pub fn on_hello(&mut self, protocol: u32, out: &mut Outbox) -> Result<bool, Loss> {
        if protocol != PROTOCOL_VERSION {
            return Err(self.on_mismatch(out));
        }
        self.greeting_due = None;
        Ok(std::mem::replace(&mut self.state, State::Running) != State::Running)
    }

    pub fn on_mismatch(&mut self, out: &mut Outbox) -> Loss {
        self.fail(out);
        let notice = Notice::with_command(say!("helper-mismatch"), INIT);
        Loss { fault: Fault::NoEngine, notice, kind: LossKind::Lasting }
    }

    /// `error` is Chrome's own sentence, which is the only form in which it gives the cause.
    pub fn on_closed(&mut self, now: Millis, error: &str, is_listening: bool) -> Loss {
        let was_running = self.is_ready();
        let is_restarted = was_running && self.restarted.is_none_or(|restarted| now >= restarted + STEADY_AFTER);
        self.reset(if is_restarted { State::Off } else { State::Failed });
        if is_restarted {
            self.restarted = Some(now);
            let text = if is_listening { say!("helper-restarted-question-lost") } else { say!("helper-restarted") };
            return Loss { fault: Fault::CutShort, notice: text.into(), kind: LossKind::Passing };
        }
        if was_running {
            return Loss {
                fault: Fault::CutShort,
                notice: say!("helper-stopped-again").into(),
                kind: LossKind::Lasting,
            };
        }
        let notice = match error {
            _ if error.contains("not found") => Notice::with_command(say!("helper-missing"), INIT),
            _ if error.contains("administrator") => say!("helper-not-allowed").into(),
            _ if error.contains("forbidden") => Notice::with_command(say!("helper-for-other-copy"), INIT),
            _ => Notice::with_command(say!("helper-did-not-start"), INIT),
        };
        Loss { fault: Fault::NoEngine, notice, kind: LossKind::NeverStarted }
    }

    /// Ends a helper that hangs. `is_overdue` says that a spoken question has waited too long for it.
    pub fn on_time(&mut self, now: Millis, is_overdue: bool, out: &mut Outbox) -> Option<Loss> {
        let (notice, kind) = if is_overdue {
            self.stop(out);
            (say!("helper-not-answering").into(), LossKind::Passing)
        } else if self.greeting_due.is_some_and(|due| now >= due) {
            self.fail(out);
            (Notice::with_command(say!("helper-never-greeted"), "browser-guide doctor"), LossKind::Lasting)
        } else {
            return None;
        };
        Some(Loss { fault: Fault::Stalled, notice, kind })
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
        if self.is_ready() {
            out.tell_helper(&ToHelper::Hello { protocol: PROTOCOL_VERSION });
        }
        self.try_again();
    }

    /// It may have been installed since it failed.
    pub fn try_again(&mut self) {
        if self.has_failed() {
            self.state = State::Off;
        }
    }

    /// Gives it time to write what it has just been sent.
    pub fn linger(&mut self, now: Millis) {
        self.lingers_until = Some(now + LINGER);
    }

    pub fn describe_voice(&self, out: &mut Outbox) {
        if self.is_ready() {
            out.tell_helper(&ToHelper::DescribeVoice);
        }
    }

    pub fn pull_models(&mut self, out: &mut Outbox) {
        if self.is_ready() {
            self.reported.download = Some(Download::default());
            out.tell_helper(&ToHelper::PullModels);
        }
    }

    pub fn speak(&self, text: String, out: &mut Outbox) {
        if self.status().is_some() {
            out.tell_helper(&ToHelper::Speak { text });
        }
    }

    /// Says whether it was speaking.
    pub fn hush(&mut self, out: &mut Outbox) -> bool {
        let was_speaking = std::mem::take(&mut self.reported.is_speaking);
        if was_speaking {
            out.tell_helper(&ToHelper::Hush);
        }
        was_speaking
    }

    /// Keeps the helper running only while it can be of use. `is_awaited` says that the wizard is in front, which
    /// notices a helper as soon as it is installed.
    pub fn advance(&mut self, now: Millis, is_wanted: bool, is_awaited: bool, out: &mut Outbox) {
        self.lingers_until.take_if(|until| now >= *until);
        self.retry_due = (is_awaited && self.has_failed()).then(|| self.retry_due.unwrap_or(now + RETRY_AFTER));
        if self.retry_due.take_if(|due| now >= *due).is_some() {
            self.try_again();
        }
        let is_busy = self.lingers_until.is_some() || self.download().is_some_and(|download| !download.is_over);
        if !is_wanted && !is_busy {
            self.stop(out);
        } else if self.state == State::Off {
            self.connect(out);
        }
        if self.state == State::Starting {
            self.greeting_due.get_or_insert(now + GREETING_TIMEOUT);
        }
    }

    fn stop(&mut self, out: &mut Outbox) {
        if self.is_up() {
            out.push(Effect::StopHelper);
        }
        self.reset(State::Off);
    }

    fn fail(&mut self, out: &mut Outbox) {
        self.stop(out);
        self.state = State::Failed;
    }

    fn reset(&mut self, state: State) {
        self.state = state;
        self.reported = Reported::default();
        self.greeting_due = None;
    }
}
