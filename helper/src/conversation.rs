//! The one task that talks to a model, and the speaker that it shares with the system's voice.
//!
//! Starting anything aborts the task before it, which drops its request, call or child process.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use guide_engines::{AUDIO_RATE, EngineRegistry, Progress, Prompt, Realtime, Setup, Sound, Utterance, Voice, converse};
use guide_protocol::TurnId;
use guide_protocol::conversation::{Exchange, Fault, Mode, Question};
use guide_protocol::helper::FromHelper;
use guide_protocol::notice::HelperNotice;
use guide_speech::speaker::{Speaker, SpeakerNews};
use guide_speech::{Clip, Manner};
use guide_store::Store;
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::task::JoinHandle;

use crate::events::{Event, EventSender};
use crate::settings;

pub struct Conversation {
    store: Store,
    events: EventSender,
    speaker: Speaker,
    sound: Sound,
    realtime: Arc<Mutex<Realtime>>,
    task: Option<JoinHandle<()>>,
    /// The question that Realtime is hearing, which waits here for its page.
    spoken: Option<(TurnId, oneshot::Sender<Question>)>,
}

impl Conversation {
    pub fn new(store: Store, events: EventSender) -> Self {
        let listener = events.clone();
        let speaker = Speaker::start(move |news| match news {
            SpeakerNews::Speaking(on) => listener.send(Event::News(FromHelper::Speaking { on })),
            SpeakerNews::NoVoice => listener.notice(HelperNotice::NoVoice),
            SpeakerNews::OtherVoice => listener.notice(HelperNotice::VoiceGone),
            SpeakerNews::NoSpeaker => listener.notice(HelperNotice::NoSpeaker),
        });
        let player = speaker.clone();
        let sound = Sound::new(move |samples| player.play(Clip { rate: AUDIO_RATE, channels: 1, samples }));
        let realtime = Arc::new(Mutex::new(Realtime::new(sound.clone())));
        Self { store, events, speaker, sound, realtime, task: None, spoken: None }
    }

    /// Gives where the microphone's audio should go, if Realtime is to hear this question.
    pub fn listen(
        &mut self,
        id: TurnId,
        wants_device: bool,
        has_model: bool,
    ) -> Option<mpsc::UnboundedSender<Vec<f32>>> {
        let registry = self.events.or_notice(EngineRegistry::load(&self.store));
        let is_live =
            |registry: &EngineRegistry| registry.setup(registry.active()).is_realtime && !(wants_device && has_model);
        let Some(registry) = registry.filter(is_live) else {
            self.interrupt();
            return None;
        };
        let (audio, source) = mpsc::unbounded_channel();
        self.spoken = Some((id, self.begin(id, registry, Some(Utterance::new(source, has_model)))));
        Some(audio)
    }

    pub fn ask(&mut self, question: Question) {
        let waiting = match self.spoken.take() {
            Some((id, waiting)) if id == question.id => waiting,
            _ => match self.events.or_notice(EngineRegistry::load(&self.store)) {
                Some(registry) => self.begin(question.id, registry, None),
                None => return self.events.send(Event::Ended(question.id, Err(Fault::NoEngine))),
            },
        };
        // It fails only if the request has failed, which it has then reported itself.
        let _ = waiting.send(question);
    }

    pub fn speak(&mut self, text: String) {
        self.interrupt();
        let settings = self.store.settings().unwrap_or_default();
        self.speaker.say(text, Manner { voice: settings.voice, rate: settings.rate });
    }

    pub fn interrupt(&mut self) {
        self.replace_task(None);
    }

    /// Hangs up, since a call that is left open is billed.
    pub async fn close(mut self) {
        self.abort_task();
        self.realtime.lock().await.hang_up().await;
    }

    fn begin(
        &mut self,
        id: TurnId,
        registry: EngineRegistry,
        utterance: Option<Utterance>,
    ) -> oneshot::Sender<Question> {
        let (sender, question) = oneshot::channel();
        let (store, events) = (self.store.clone(), self.events.clone());
        self.replace_task(Some(Request { id, store, events, registry, utterance, question, asked: None }));
        sender
    }

    fn abort_task(&mut self) {
        if let Some(task) = self.task.take() {
            task.abort();
        }
    }

    fn replace_task(&mut self, request: Option<Request>) {
        self.abort_task();
        self.spoken = None;
        self.sound.shut();
        self.speaker.hush();
        let idle = Duration::from_secs(self.store.settings().unwrap_or_default().idle_seconds.into());
        let realtime = self.realtime.clone();
        self.task = Some(tokio::spawn(async move {
            let mut realtime = realtime.lock().await;
            realtime.interrupt().await;
            if let Some(request) = request {
                request.run(&mut realtime, idle).await;
            }
            tokio::time::sleep(idle).await;
            realtime.hang_up().await;
        }));
    }
}

/// One question on its way to an engine.
struct Request {
    id: TurnId,
    store: Store,
    events: EventSender,
    registry: EngineRegistry,
    utterance: Option<Utterance>,
    question: oneshot::Receiver<Question>,
    asked: Option<Question>,
}

impl Request {
    async fn run(mut self, realtime: &mut Realtime, idle: Duration) {
        let mut setup = self.registry.setup(self.registry.active());
        let mut result = self.attempt(&setup, realtime, idle).await;
        if result == Err(Fault::KeyRejected)
            && let Some(renewed) = setup.renewed_from_codex(&self.store)
        {
            setup = renewed;
            result = self.attempt(&setup, realtime, idle).await;
        }
        if result.is_err() {
            realtime.hang_up().await;
        }
        self.events.or_notice(setup.learn(&self.store, result.err()));
        settings::describe(&self.store, &self.events);
        self.events.send(Event::Ended(self.id, result));
    }

    /// Says whether the answer was spoken.
    async fn attempt(&mut self, setup: &Setup, realtime: &mut Realtime, idle: Duration) -> Result<bool, Fault> {
        let (id, events) = (self.id, self.events.clone());
        let mut heard = None;
        let mut report = |progress: Progress| {
            if let Progress::Heard(text) = &progress {
                heard = Some(text.clone());
            }
            events.send(Event::Progress(id, progress));
        };
        if let Some(utterance) = &mut self.utterance {
            realtime.hear(setup, utterance, &mut report).await?;
            if !utterance.is_transcribed_here {
                self.events.send(Event::HeardLive(id));
            }
        }
        let question = self.question(realtime, idle).await?;
        if question.engine.is_some_and(|shown| shown != setup.engine) {
            return Err(Fault::EngineChanged);
        }
        if self.events.or_notice(setup.has_moved_to_cloud(&self.store).await).unwrap_or(true) {
            return Err(Fault::EngineChanged);
        }
        // Steps, unlike a page, cannot be cut to fit.
        if question.mode == Mode::Revise && self.registry.context_bytes().is_some_and(|room| question.text.len() > room)
        {
            return Err(Fault::TooLong);
        }
        // A step or a revision is for the extension to use, so it is neither spoken nor remembered.
        let is_answer = matches!(question.mode, Mode::Ask | Mode::Find);
        let wants_speech = self.utterance.is_some() || self.registry.settings.speak;
        let aloud = is_answer && wants_speech && setup.is_realtime;
        let site = question.site.clone().filter(|_| is_answer && self.registry.settings.memory);
        let text = question.text.clone();
        let memory = site.as_ref().and_then(|site| self.events.or_notice(self.store.recall(site)));
        let prompt = Prompt::new(question, memory.unwrap_or_default(), self.registry.page_bytes());
        let answer =
            converse(setup, &prompt, Voice { realtime, utterance: self.utterance.as_mut(), aloud }, &mut report)
                .await?;

        // Memory may have been turned off while the model was answering.
        if let Some(site) = site.filter(|_| self.store.settings().is_ok_and(|settings| settings.memory)) {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            self.events.or_notice(self.store.remember(
                &site,
                &Exchange { question: heard.unwrap_or(text), answer },
                now,
            ));
        }
        Ok(aloud)
    }

    /// A spoken question may wait long for its tab to be shared, and needs no call meanwhile.
    async fn question(&mut self, realtime: &mut Realtime, idle: Duration) -> Result<Question, Fault> {
        while self.asked.is_none() {
            match tokio::time::timeout(idle.max(Duration::from_secs(1)), &mut self.question).await {
                Ok(question) => self.asked = Some(question.map_err(|_| Fault::Interrupted)?),
                Err(_) => realtime.hang_up().await,
            }
        }
        self.asked.clone().ok_or(Fault::Interrupted)
    }
}
