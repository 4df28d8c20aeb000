//! The spoken question: which microphone and model it uses, and the threads that do the work.

mod capture;
mod transcriber;

use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use guide_engines::{AUDIO_RATE, REALTIME_VOICES};
use guide_models::{SPEECH_MODELS, SpeechModel, Unusable};
use guide_page::sanitize::Clean;
use guide_protocol::TurnId;
use guide_protocol::helper::{FromHelper, VoiceProblem};
use guide_protocol::settings::{Microphone, SpeechModelStatus, VoiceSettings};
use guide_speech::{MonoStream, Vocabulary, microphone};
use guide_store::{Settings, Store};
use tokio::sync::mpsc::UnboundedSender;

use crate::events::{Event, EventSender};
use capture::{CaptureEvent, CaptureThread, Sinks};
use transcriber::TranscriberThread;

pub struct VoiceInput {
    store: Store,
    events: EventSender,
    transcriber: TranscriberThread,
    capture: Option<Sender<CaptureEvent>>,
}

impl VoiceInput {
    pub fn new(store: Store, events: EventSender) -> Self {
        Self { store, events, transcriber: TranscriberThread::start(), capture: None }
    }

    pub fn has_model(&self) -> bool {
        model_path(&self.settings()).is_ok()
    }

    /// With `live`, the audio goes there as it is spoken, and needs no model here.
    pub fn record(&mut self, id: TurnId, live: Option<UnboundedSender<Vec<f32>>>) {
        self.abandon();
        let settings = self.settings();
        let unload = Duration::from_secs(settings.unload_seconds.into());
        let transcription = match model_path(&settings) {
            Ok(model) => Some(self.transcriber.begin(model, unload)),
            Err(_) if live.is_some() => None,
            // Nobody should speak a question only to learn that it could never be understood.
            Err(problem) => return self.events.send(Event::Failed(id, problem)),
        };
        let sinks = Sinks { transcription, live: live.map(|audio| (audio, MonoStream::new(AUDIO_RATE))) };
        let (sender, inbox) = mpsc::channel();
        self.capture = Some(sender.clone());
        let events = self.events.clone();
        thread::spawn(move || CaptureThread::new(id, settings.microphone, sinks, sender, events).run(&inbox));
    }

    pub fn prime(&self, words: &[Clean]) {
        self.tell_capture(CaptureEvent::Prime(Vocabulary::new(words.iter().map(|word| &**word))));
    }

    pub fn finish(&self) {
        self.tell_capture(CaptureEvent::Send(Instant::now()));
    }

    pub fn abandon(&mut self) {
        self.tell_capture(CaptureEvent::Abandon);
        self.capture = None;
    }

    /// Says which microphones, models and voices there are. A sound server may be slow to answer.
    pub fn describe(&self) {
        let (settings, events) = (self.settings(), self.events.clone());
        thread::spawn(move || events.send(Event::News(FromHelper::VoiceSettings(describe(settings)))));
    }

    fn tell_capture(&self, event: CaptureEvent) {
        if let Some(capture) = &self.capture {
            // The question may have ended by itself.
            let _ = capture.send(event);
        }
    }

    /// A file that cannot be read is reported with the status, and at each press.
    fn settings(&self) -> Settings {
        self.store.settings().unwrap_or_default()
    }
}

fn model_path(settings: &Settings) -> Result<PathBuf, VoiceProblem> {
    if !guide_speech::processor_is_supported() {
        return Err(VoiceProblem::UnsupportedProcessor);
    }
    let model = SpeechModel::chosen(settings.speech_model.as_deref());
    let folder = guide_paths::models_folder().map_err(|_| VoiceProblem::NoModel)?;
    let is_usable = |file: &PathBuf| matches!(model, SpeechModel::Listed(_)) || guide_speech::is_model(file);
    let located = model.locate(&folder).and_then(|file| Some(file).filter(is_usable).ok_or(Unusable::Damaged));
    located.map_err(|unusable| match (&model, unusable) {
        (SpeechModel::Own(_), _) => VoiceProblem::OwnModel,
        (SpeechModel::Listed(_), Unusable::Missing) => VoiceProblem::NoModel,
        (SpeechModel::Listed(_), Unusable::Damaged) => VoiceProblem::DamagedModel,
    })
}

fn describe(settings: Settings) -> VoiceSettings {
    let chosen = SpeechModel::chosen(settings.speech_model.as_deref());
    let model = chosen.to_string();
    let folder = guide_paths::models_folder().unwrap_or_default();
    let own = matches!(chosen, SpeechModel::Own(_)).then_some(chosen);
    let status =
        |model: SpeechModel| SpeechModelStatus { name: model.to_string(), is_here: model.locate(&folder).is_ok() };
    VoiceSettings {
        microphones: microphone::devices()
            .into_iter()
            .map(|found| Microphone { id: found.id, name: found.name })
            .collect(),
        microphone: settings.microphone,
        models: SPEECH_MODELS.into_iter().map(SpeechModel::Listed).chain(own).map(status).collect(),
        model,
        lacks_processor: !guide_speech::processor_is_supported(),
        voices: guide_speech::voices(),
        voice: settings.voice,
        rate: settings.rate,
        realtime_voices: REALTIME_VOICES.map(str::to_owned).into(),
        realtime_voice: settings.realtime_voice,
    }
}
