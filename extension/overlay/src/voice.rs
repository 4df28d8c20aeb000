//! The spoken question that is under way. There is one microphone, so there is at most one.

use guide_i18n::say;
use guide_page::snapshot::Snapshot;
use guide_page::unusual::unusual_words;
use guide_protocol::TurnId;
use guide_protocol::helper::{LONGEST_QUESTION_SECONDS, Reminder, ToHelper, VoiceProblem};
use guide_protocol::panel::{Notice, Shortcuts, Voice};
use guide_protocol::probe::Card;

use crate::outbox::{Outbox, Want};
use crate::{Millis, TabId};

/// The first time, macOS holds the microphone back until the user has answered its prompt.
const START_TIMEOUT: Millis = 60_000;
const LISTEN_TIMEOUT: Millis = (LONGEST_QUESTION_SECONDS as Millis + 10) * 1000;
/// Enough for the longest question on a slow processor.
const TRANSCRIBE_TIMEOUT: Millis = 180_000;

#[derive(Default)]
pub(crate) struct VoiceInput {
    current: Option<Utterance>,
}

struct Utterance {
    id: TurnId,
    tab: TabId,
    phase: Voice,
    words: String,
    reminder: Option<Reminder>,
    purpose: Purpose,
    /// The helper has been given the page's unusual words, which help it to hear them.
    is_primed: bool,
    /// After this, the helper is taken to hang.
    deadline: Millis,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// The audio may go to a model that listens.
    Conversation,
    /// Its words must be known before anything is done with them, as those of a goal or of "next" must.
    Dictation,
    /// The words are only shown.
    MicrophoneTest,
}

impl VoiceInput {
    pub fn is_on(&self) -> bool {
        self.current.is_some()
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.current.as_ref().map(|current| current.deadline)
    }

    pub fn start(&mut self, now: Millis, id: TurnId, tab: TabId, purpose: Purpose, out: &mut Outbox) {
        self.current = Some(Utterance {
            id,
            tab,
            phase: Voice::Starting,
            words: String::new(),
            reminder: None,
            purpose,
            is_primed: false,
            deadline: now + START_TIMEOUT,
        });
        out.want(Want::ClearNotice(tab));
        out.tell_helper(&ToHelper::Listen { id, on_device: purpose != Purpose::Conversation });
    }

    /// The question is about the tab that the user is looking at when they send it.
    pub fn send(&mut self, now: Millis, tab: TabId, out: &mut Outbox) {
        let Some(current) = self.current.as_mut().filter(|current| current.phase != Voice::Transcribing) else {
            return;
        };
        current.tab = tab;
        let id = current.id;
        self.on_transcribing(now, id);
        out.tell_helper(&ToHelper::Send { id });
    }

    /// Says whether there was anything to cancel.
    pub fn cancel(&mut self, out: &mut Outbox) -> bool {
        self.current.take().inspect(|current| out.tell_helper(&ToHelper::Cancel { id: current.id })).is_some()
    }

    pub fn on_tab_closed(&mut self, tab: TabId, out: &mut Outbox) {
        if self.current.as_ref().is_some_and(|current| current.tab == tab) {
            self.cancel(out);
        }
    }

    /// Gives the tab that was being spoken about.
    pub fn on_helper_lost(&mut self) -> Option<TabId> {
        self.current.take().map(|current| current.tab)
    }

    /// A reply to a question that was cancelled finds nothing here, and is dropped.
    fn find(&mut self, id: TurnId) -> Option<&mut Utterance> {
        self.current.as_mut().filter(|current| current.id == id)
    }

    pub fn on_listening(&mut self, now: Millis, id: TurnId) {
        if let Some(current) = self.find(id).filter(|current| current.phase == Voice::Starting) {
            current.phase = Voice::Listening;
            current.deadline = now + LISTEN_TIMEOUT;
        }
    }

    pub fn on_transcribing(&mut self, now: Millis, id: TurnId) {
        if let Some(current) = self.find(id) {
            current.phase = Voice::Transcribing;
            current.reminder = None;
            current.deadline = now + TRANSCRIBE_TIMEOUT;
        }
    }

    pub fn on_reminder(&mut self, id: TurnId, reminder: Option<Reminder>) {
        if let Some(current) = self.find(id).filter(|current| current.phase == Voice::Listening) {
            current.reminder = reminder;
        }
    }

    pub fn on_words(&mut self, id: TurnId, words: &str) {
        if let Some(current) = self.find(id) {
            words.clone_into(&mut current.words);
        }
    }

    /// Gives the tab that the words are about, if they ask something. `is_live` says that Realtime holds the audio.
    pub fn on_heard(&mut self, id: TurnId, words: &str, is_live: bool, out: &mut Outbox) -> Option<TabId> {
        let Utterance { tab, purpose, .. } = self.current.take_if(|current| current.id == id)?;
        if purpose != Purpose::MicrophoneTest {
            return Some(tab);
        }
        if is_live {
            out.tell_helper(&ToHelper::Cancel { id });
        }
        let text = if words.is_empty() { say!("microphone-works") } else { say!("microphone-heard", words = words) };
        out.notify(tab, Notice::good_news(text));
        None
    }

    pub fn on_failed(&mut self, id: TurnId, notice: Notice, out: &mut Outbox) {
        if let Some(current) = self.current.take_if(|current| current.id == id) {
            out.notify(current.tab, notice);
        }
    }

    pub fn needs_reading(&self, tab: TabId) -> bool {
        self.current.as_ref().is_some_and(|it| it.tab == tab && it.phase == Voice::Listening && !it.is_primed)
    }

    pub fn on_reading(&mut self, tab: TabId, snapshot: &Snapshot, out: &mut Outbox) {
        if self.needs_reading(tab)
            && let Some(current) = &mut self.current
        {
            current.is_primed = true;
            out.tell_helper(&ToHelper::Prime { id: current.id, words: unusual_words(snapshot) });
        }
    }

    pub fn phase(&self) -> Voice {
        self.current.as_ref().map_or(Voice::Idle, |current| current.phase)
    }

    pub fn words(&self) -> &str {
        self.current.as_ref().map_or("", |current| &current.words)
    }

    pub fn reminder(&self, shortcuts: &Shortcuts) -> Option<String> {
        Some(match (self.current.as_ref()?.reminder?, &shortcuts.talk) {
            (Reminder::Send, Some(keys)) => say!("reminder-send-keys", keys = keys),
            (Reminder::Send, None) => say!("reminder-send"),
            (Reminder::Muted, _) => say!("reminder-muted"),
            (Reminder::NothingHeard, _) => say!("reminder-nothing-heard"),
        })
    }

    pub fn card(&self, tab: TabId, shortcuts: &Shortcuts) -> Option<Card> {
        let current = self.current.as_ref().filter(|current| current.tab == tab && current.phase != Voice::Starting)?;
        let (title, body) = match (current.phase, self.reminder(shortcuts), &shortcuts.talk) {
            (Voice::Transcribing, ..) => (say!("voice-transcribing"), say!("voice-escape")),
            (_, Some(reminder), _) => (say!("voice-still-listening"), reminder),
            (.., Some(keys)) => (say!("voice-listening"), say!("voice-send-keys", keys = keys)),
            (.., None) => (say!("voice-listening"), say!("voice-send")),
        };
        Some(Card { title, body, dismiss_label: say!("voice-cancel"), ..Card::default() })
    }
}

pub(crate) fn problem_notice(problem: VoiceProblem) -> Notice {
    const PULL: &str = "browser-guide models pull";
    const MICROPHONE_PRIVACY: &str =
        "open 'x-apple.systempreferences:com.apple.preference.security?Privacy_Microphone'";
    match problem {
        VoiceProblem::NoMicrophone => say!("voice-no-microphone").into(),
        VoiceProblem::MicrophoneFailed => say!("voice-microphone-failed").into(),
        VoiceProblem::NoModel => Notice::with_command(say!("voice-no-model"), PULL),
        VoiceProblem::DamagedModel => Notice::with_command(say!("voice-damaged-model"), PULL),
        VoiceProblem::OwnModel => Notice::with_command(say!("voice-own-model"), "browser-guide models use FILE"),
        VoiceProblem::UnsupportedProcessor => say!("voice-unsupported-processor").into(),
        VoiceProblem::Silence => say!("voice-silence").into(),
        VoiceProblem::Muted => say!("voice-muted").into(),
        VoiceProblem::MutedOrRefused => Notice::with_command(say!("voice-muted-or-refused"), MICROPHONE_PRIVACY),
        VoiceProblem::Noise => say!("voice-noise").into(),
        VoiceProblem::Unknown => say!("voice-unknown").into(),
    }
}
