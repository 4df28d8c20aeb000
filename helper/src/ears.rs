//! The threads that record and transcribe. Each reports to the session through one channel.

use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use guide_core::messages::helper::{LONGEST_QUESTION_SECONDS, VoiceId, VoiceProblem};
use guide_models::{SPEECH_MODEL, Unusable};
use guide_speech::microphone::{MicrophoneError, Recorder, Switch};
use guide_speech::{Clip, TranscribeError, Transcriber, Transcript};
use tokio::sync::mpsc::UnboundedSender;

use crate::session::Event;

/// With no clip, it only loads the model.
type Job = (VoiceId, Option<Clip>);

pub struct Ears {
    events: Reporter,
    jobs: mpsc::Sender<Job>,
    switch: Option<Switch>,
}

#[derive(Clone)]
struct Reporter(UnboundedSender<Event>);

impl Reporter {
    fn send(&self, event: Event) {
        if let Event::Failed(_, problem) = &event {
            tracing::warn!(?problem, "a spoken question failed");
        }
        // The channel closes only when the helper is exiting.
        let _ = self.0.send(event);
    }
}

impl Ears {
    pub fn new(events: UnboundedSender<Event>) -> Self {
        let events = Reporter(events);
        let (jobs, queue) = mpsc::channel();
        let reporter = events.clone();
        thread::spawn(move || work(&queue, &reporter));
        Self { events, jobs, switch: None }
    }

    pub fn record(&mut self, id: VoiceId) {
        self.abandon();
        // Nobody should speak a question only to learn that it could never be understood.
        if let Err(problem) = model_path() {
            return self.events.send(Event::Failed(id, problem));
        }
        let (recorder, switch) = Recorder::new(Duration::from_secs(LONGEST_QUESTION_SECONDS.into()));
        self.switch = Some(switch);
        let events = self.events.clone();
        thread::spawn(move || match recorder.run(|update| events.send(Event::Microphone(id, update))) {
            Ok(Some(clip)) => events.send(Event::Recorded(id, clip)),
            Ok(None) => {}
            Err(MicrophoneError::Missing) => events.send(Event::Failed(id, VoiceProblem::NoMicrophone)),
            Err(error) => {
                tracing::warn!(%error);
                events.send(Event::Failed(id, VoiceProblem::MicrophoneFailed));
            }
        });
        // The model loads while the person speaks.
        self.queue((id, None));
    }

    pub fn finish(&self) {
        self.switch.iter().for_each(Switch::finish);
    }

    pub fn abandon(&mut self) {
        self.switch = None;
    }

    pub fn transcribe(&self, id: VoiceId, clip: Clip) {
        self.queue((id, Some(clip)));
    }

    fn queue(&self, job: Job) {
        self.jobs.send(job).expect("the worker ends only with the process");
    }
}

fn model_path() -> Result<PathBuf, VoiceProblem> {
    if !guide_speech::processor_is_supported() {
        return Err(VoiceProblem::UnsupportedProcessor);
    }
    let folder = guide_home::models_folder().map_err(|_| VoiceProblem::NoModel)?;
    SPEECH_MODEL.locate(&folder).map_err(|unusable| match unusable {
        Unusable::Missing => VoiceProblem::NoModel,
        Unusable::Damaged => VoiceProblem::DamagedModel,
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
