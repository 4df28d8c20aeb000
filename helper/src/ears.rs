//! The threads that record and transcribe. Each reports to the session through one channel.

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use guide_core::messages::TurnId;
use guide_core::messages::helper::{LONGEST_QUESTION_SECONDS, VoiceProblem};
use guide_engines::AUDIO_RATE;
use guide_models::{SpeechModel, Unusable};
use guide_speech::microphone::{MicrophoneError, Recorder, Switch};
use guide_speech::{Clip, MonoStream, TranscribeError, Transcriber, Transcript};
use tokio::sync::mpsc::UnboundedSender;

use crate::reporter::Reporter;
use crate::session::Event;

/// With no clip, it only loads the model.
type Job = (TurnId, Option<Clip>);

pub struct Ears {
    events: Reporter,
    jobs: mpsc::Sender<Job>,
    switch: Option<Switch>,
}

impl Ears {
    pub fn new(events: Reporter) -> Self {
        let (jobs, queue) = mpsc::channel();
        let reporter = events.clone();
        thread::spawn(move || work(&queue, &reporter));
        Self { events, jobs, switch: None }
    }

    /// With `live`, the audio goes there as it is spoken, and is not transcribed here.
    pub fn record(&mut self, id: TurnId, live: Option<UnboundedSender<Vec<f32>>>) {
        self.abandon();
        if live.is_none() {
            // Nobody should speak a question only to learn that it could never be understood.
            if let Err(problem) = model_path() {
                return self.events.send(Event::Failed(id, problem));
            }
            // The model loads while the person speaks.
            self.queue((id, None));
        }
        let (recorder, switch) = Recorder::new(Duration::from_secs(LONGEST_QUESTION_SECONDS.into()));
        self.switch = Some(switch);
        let events = self.events.clone();
        thread::spawn(move || record(id, recorder, live, &events));
    }

    pub fn finish(&self) {
        self.switch.iter().for_each(Switch::finish);
    }

    pub fn abandon(&mut self) {
        self.switch = None;
    }

    pub fn transcribe(&self, id: TurnId, clip: Clip) {
        self.queue((id, Some(clip)));
    }

    fn queue(&self, job: Job) {
        self.jobs.send(job).expect("the worker ends only with the process");
    }
}

fn record(id: TurnId, recorder: Recorder, live: Option<UnboundedSender<Vec<f32>>>, events: &Reporter) {
    let mut stream = MonoStream::new(AUDIO_RATE);
    // Sending fails only for a question that has been cancelled.
    let recorded = recorder.run(
        |update| events.send(Event::Microphone(id, update)),
        |piece| live.iter().for_each(|live| _ = live.send(stream.push(piece))),
    );
    events.send(match (recorded, live) {
        (Ok(Some(clip)), None) => Event::Recorded(id, clip),
        (Ok(Some(clip)), Some(live)) if clip.speech().is_some() => {
            let _ = live.send(stream.finish());
            Event::MicrophoneClosed(id)
        }
        (Ok(Some(_)), Some(_)) => Event::Failed(id, VoiceProblem::Silence),
        (Ok(None), _) => return,
        (Err(MicrophoneError::Missing), _) => Event::Failed(id, VoiceProblem::NoMicrophone),
        (Err(error), _) => {
            tracing::warn!(%error);
            Event::Failed(id, VoiceProblem::MicrophoneFailed)
        }
    });
}

pub fn model_path() -> Result<PathBuf, VoiceProblem> {
    if !guide_speech::processor_is_supported() {
        return Err(VoiceProblem::UnsupportedProcessor);
    }
    let folder = guide_home::models_folder().map_err(|_| VoiceProblem::NoModel)?;
    let settings = guide_home::data_folder().ok().and_then(|folder| guide_store::Store::new(folder).settings().ok());
    SpeechModel::chosen(settings.unwrap_or_default().speech_model.as_deref()).locate(&folder).map_err(|unusable| {
        match unusable {
            Unusable::Missing => VoiceProblem::NoModel,
            Unusable::Damaged => VoiceProblem::DamagedModel,
        }
    })
}

fn work(queue: &mpsc::Receiver<Job>, events: &Reporter) {
    let mut loaded = None;
    for (id, clip) in queue {
        match run(&mut loaded, clip) {
            Ok(Some(transcript)) => events.send(Event::Transcribed(id, transcript)),
            Ok(None) => {}
            Err(problem) => events.send(Event::Failed(id, problem)),
        }
    }
}

fn run(loaded: &mut Option<Transcriber>, clip: Option<Clip>) -> Result<Option<Transcript>, VoiceProblem> {
    let transcriber = match loaded {
        Some(transcriber) => transcriber,
        None => loaded.insert(Transcriber::load(&model_path()?).map_err(problem)?),
    };
    let Some(clip) = clip else { return Ok(None) };
    let started = Instant::now();
    let transcript = transcriber.transcribe(&clip.speech().ok_or(VoiceProblem::Silence)?).map_err(problem)?;
    tracing::info!(audio_ms = clip.duration().as_millis(), took_ms = started.elapsed().as_millis(), "transcribed");
    transcript.map(Some).ok_or(VoiceProblem::Silence)
}

fn problem(error: TranscribeError) -> VoiceProblem {
    tracing::warn!(%error);
    match error {
        TranscribeError::UnsupportedProcessor => VoiceProblem::UnsupportedProcessor,
        TranscribeError::DamagedModel => VoiceProblem::DamagedModel,
        TranscribeError::Failed(_) => VoiceProblem::Unknown,
    }
}
