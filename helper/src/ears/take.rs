//! The thread of one spoken question. It carries sound from the microphone to the machines in
//! `guide_speech`, and what they decide to the scribe and the session.

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use guide_engines::{AUDIO_RATE, Progress};
use guide_protocol::TurnId;
use guide_protocol::helper::{FromHelper, LONGEST_QUESTION_SECONDS, Reminder, VoiceProblem};
use guide_protocol::settings;
use guide_speech::microphone::{self, Capture, Microphone, MicrophoneError, STALL};
use guide_speech::{
    Clip, Dictation, Ending, Lull, MonoStream, NoSpeech, Pass, Recording, Step, TranscribeError, Vocabulary,
};
use tokio::sync::mpsc::UnboundedSender;

use super::scribe::{Engagement, Heard};
use crate::reporter::Reporter;
use crate::session::Event;

const LEVEL_INTERVAL: Duration = Duration::from_millis(50);
/// The first device, and the default in its place.
const MOST_OPENINGS: u32 = 2;
const WENT_ON: &str = "The microphone stopped, so the guide went on with the default one. A word may be missing.";

pub enum Signal {
    /// With which opening of a device it came from.
    Captured(u32, Capture),
    Prime(Vocabulary),
    Send(Instant),
    Passed(Option<u32>, Heard),
    Abandon,
}

pub enum Destination {
    Local(Engagement),
    Live(UnboundedSender<Vec<f32>>, Box<MonoStream>),
}

impl Destination {
    pub fn live(audio: UnboundedSender<Vec<f32>>) -> Self {
        Self::Live(audio, Box::new(MonoStream::new(AUDIO_RATE)))
    }
}

pub struct Take {
    id: TurnId,
    /// Absent once the default has taken its place.
    chosen: Option<settings::Microphone>,
    destination: Destination,
    signals: Sender<Signal>,
    events: Reporter,
    microphone: Option<Microphone>,
    /// That of the last microphone, even once it is closed.
    source: Option<String>,
    openings: u32,
    recording: Recording,
    dictation: Dictation,
    lull: Option<Lull>,
    /// When sound last came. Once the microphone is closed, that is when it closed.
    last_sound: Instant,
    level_due: Instant,
}

impl Take {
    pub fn new(
        id: TurnId,
        chosen: Option<settings::Microphone>,
        destination: Destination,
        signals: Sender<Signal>,
        events: Reporter,
    ) -> Self {
        Self {
            id,
            chosen,
            destination,
            signals,
            events,
            microphone: None,
            source: None,
            openings: 0,
            recording: Recording::new(Duration::from_secs(LONGEST_QUESTION_SECONDS.into())),
            dictation: Dictation::default(),
            lull: None,
            last_sound: Instant::now(),
            level_due: Instant::now(),
        }
    }

    pub fn run(mut self, inbox: &Receiver<Signal>) {
        if let Err(problem) = self.listen(inbox) {
            self.events.send(Event::Failed(self.id, problem));
        }
        self.microphone = None;
        if self.source.as_ref().is_some_and(|source| microphone::devices().iter().all(|found| found.id != *source)) {
            match self.chosen {
                Some(_) => self.fall_back("was disconnected"),
                None => self.events.notice(WENT_ON),
            }
        }
    }

    fn listen(&mut self, inbox: &Receiver<Signal>) -> Result<(), VoiceProblem> {
        // The model loads while the person speaks.
        self.transcribe(None);
        self.open().map_err(microphone_problem)?;
        loop {
            match inbox.recv_timeout(STALL) {
                Ok(Signal::Captured(opening, _)) if opening != self.openings || self.microphone.is_none() => {}
                Ok(Signal::Captured(_, Capture::Sound(at, piece))) => self.hear(at, &piece),
                Ok(Signal::Captured(_, Capture::Broken(error))) => self.recover(&error)?,
                Ok(Signal::Prime(vocabulary)) => self.dictation.prime(vocabulary),
                Ok(Signal::Send(at)) => self.recording.send(at),
                Ok(Signal::Passed(_, Err(TranscribeError::Unwanted)) | Signal::Passed(None, Ok(_))) => {}
                Ok(Signal::Passed(Some(number), Ok(heard))) => self.dictation.passed(number, heard),
                Ok(Signal::Passed(_, Err(error))) => return Err(model_problem(&error)),
                Ok(Signal::Abandon) => return Ok(()),
                Err(_) if self.microphone.is_none() => {}
                Err(_) => self.recover(&MicrophoneError::Failed("it delivers no samples".to_owned()))?,
            }
            self.watch();
            if let Some(end) = self.advance()? {
                self.events.send(end);
                return Ok(());
            }
        }
    }

    fn open(&mut self) -> Result<(), MicrophoneError> {
        self.openings += 1;
        let open = |id: Option<&str>| {
            let (signals, opening) = (self.signals.clone(), self.openings);
            Microphone::open(id, move |capture| _ = signals.send(Signal::Captured(opening, capture)))
        };
        let microphone = match self.chosen.as_ref().map(|chosen| open(Some(&chosen.id))) {
            Some(Ok(chosen)) => chosen,
            Some(Err(error)) => {
                tracing::warn!(%error, "the chosen microphone did not open");
                let default = open(None);
                self.chosen.take_if(|_| default.is_err());
                self.fall_back("isn’t available");
                default?
            }
            None => open(None)?,
        };
        (self.source, self.microphone) = (microphone.source.clone(), Some(microphone));
        Ok(())
    }

    fn fall_back(&mut self, what_happened: &str) {
        if let Some(settings::Microphone { name, .. }) = self.chosen.take() {
            self.events.notice(format_args!("“{name}” {what_happened}, so the guide is using the default microphone."));
        }
    }

    /// What has been said is never thrown away.
    fn recover(&mut self, error: &MicrophoneError) -> Result<(), VoiceProblem> {
        tracing::warn!(%error);
        (self.microphone, self.source, self.chosen) = (None, None, None);
        let has_speech = self.dictation.gate().no_speech().is_none();
        if self.recording.is_sent() && has_speech {
            self.close();
        } else if !self.recording.is_sent() && self.openings < MOST_OPENINGS && self.open().is_ok() {
            self.recording.resume(Instant::now());
            self.events.notice(WENT_ON);
        } else if has_speech {
            self.events.notice("The microphone stopped, so the question ends where it did. Check that it’s connected.");
            self.close();
        } else {
            return Err(VoiceProblem::MicrophoneFailed);
        }
        Ok(())
    }

    fn hear(&mut self, at: Instant, piece: &Clip) {
        let id = self.id;
        if piece.samples.is_empty() {
            return;
        }
        if !self.recording.is_flowing() {
            self.tell(FromHelper::Listening { id });
        }
        self.last_sound = at;
        self.recording.delivered(at, piece.duration());
        self.dictation.hear(piece);
        if let Destination::Live(audio, stream) = &mut self.destination {
            // Sending fails only for a question that has been cancelled.
            let _ = audio.send(stream.push(piece));
        }
        if at >= self.level_due {
            self.level_due = at + LEVEL_INTERVAL;
            self.tell(FromHelper::Level { id, level: piece.level() });
            let lull = Lull::of(self.dictation.gate());
            if std::mem::replace(&mut self.lull, lull) != lull {
                self.tell(FromHelper::Remind { id, reminder: lull.map(reminder) });
            }
        }
    }

    fn watch(&mut self) {
        let Some(ending) = self.microphone.as_ref().and_then(|_| self.recording.ending(self.dictation.gate())) else {
            return;
        };
        if ending == Ending::Capped && self.dictation.gate().no_speech().is_none() {
            self.events.notice(format_args!(
                "The microphone closes after {LONGEST_QUESTION_SECONDS} seconds, so what you had said was sent."
            ));
        }
        self.close();
    }

    fn close(&mut self) {
        self.microphone = None;
        self.dictation.close();
        if let Destination::Local(_) = self.destination {
            self.events.send(Event::MicrophoneClosed(self.id));
        }
    }

    /// Gives the event that ends the question, once there is one.
    fn advance(&mut self) -> Result<Option<Event>, VoiceProblem> {
        if let Destination::Live(audio, stream) = &mut self.destination {
            if self.microphone.is_some() {
                return Ok(None);
            }
            self.dictation.gate().no_speech().map_or(Ok(()), |instead| Err(no_speech(instead)))?;
            let _ = audio.send(stream.finish());
            return Ok(Some(Event::MicrophoneClosed(self.id)));
        }
        while let Some(step) = self.dictation.next_step() {
            match step {
                Step::Transcribe(pass) => self.transcribe(Some(pass)),
                Step::Words(words) => self.events.send(Event::Progress(self.id, Progress::Heard(words))),
                Step::Done(heard) => {
                    let transcript = heard.map_err(no_speech)?;
                    let audio_ms = self.dictation.gate().duration().as_millis();
                    tracing::info!(audio_ms, waited_ms = self.last_sound.elapsed().as_millis(), "transcribed");
                    return Ok(Some(Event::Transcribed(self.id, transcript)));
                }
            }
        }
        Ok(None)
    }

    fn transcribe(&self, pass: Option<Pass>) {
        if let Destination::Local(scribe) = &self.destination {
            let (signals, number) = (self.signals.clone(), pass.as_ref().map(|pass| pass.number));
            scribe.run(pass, move |heard| _ = signals.send(Signal::Passed(number, heard)));
        }
    }

    fn tell(&self, message: FromHelper) {
        self.events.send(Event::Microphone(self.id, message));
    }
}

fn reminder(lull: Lull) -> Reminder {
    match lull {
        Lull::AfterSpeech => Reminder::Send,
        Lull::Before(NoSpeech::Muted) => Reminder::Muted,
        Lull::Before(NoSpeech::Silence | NoSpeech::Noise) => Reminder::NothingHeard,
    }
}

fn no_speech(instead: NoSpeech) -> VoiceProblem {
    match instead {
        NoSpeech::Muted => VoiceProblem::Muted,
        NoSpeech::Silence => VoiceProblem::Silence,
        NoSpeech::Noise => VoiceProblem::Noise,
    }
}

fn microphone_problem(error: MicrophoneError) -> VoiceProblem {
    tracing::warn!(%error);
    match error {
        MicrophoneError::Missing => VoiceProblem::NoMicrophone,
        MicrophoneError::Failed(_) => VoiceProblem::MicrophoneFailed,
    }
}

fn model_problem(error: &TranscribeError) -> VoiceProblem {
    tracing::warn!(%error);
    match error {
        TranscribeError::UnsupportedProcessor => VoiceProblem::UnsupportedProcessor,
        TranscribeError::DamagedModel => VoiceProblem::DamagedModel,
        TranscribeError::Unwanted | TranscribeError::Failed(_) => VoiceProblem::Unknown,
    }
}
