//! The thread of one spoken question. It carries sound from the microphone to the machines in
//! `guide_speech`, and what they decide to the transcriber and the session.

use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use guide_engines::Progress;
use guide_protocol::TurnId;
use guide_protocol::helper::{FromHelper, LONGEST_QUESTION_SECONDS, Reminder, VoiceProblem};
use guide_protocol::notice::HelperNotice;
use guide_protocol::settings;
use guide_speech::microphone::{self, Capture, Microphone, MicrophoneError, STALL};
use guide_speech::{
    Clip, Dictation, Ending, Lull, MonoStream, NoSpeech, Pass, Recording, Step, TranscribeError, Vocabulary,
};
use tokio::sync::mpsc::UnboundedSender;

use super::transcriber::{Heard, Transcription};
use crate::events::{Event, EventSender};

const LEVEL_INTERVAL: Duration = Duration::from_millis(50);
/// A question may open its first device, and then the default in its place.
const MOST_OPENINGS: u32 = 2;

pub enum CaptureEvent {
    /// The number says which opening of a device it came from, so that a closed one is ignored.
    Captured(u32, Capture),
    Prime(Vocabulary),
    Send(Instant),
    Passed(Option<u32>, Heard),
    Abandon,
}

/// Where the sound goes: to the model on this machine, to Realtime, or to both.
pub struct Sinks {
    pub transcription: Option<Transcription>,
    pub live: Option<(UnboundedSender<Vec<f32>>, MonoStream)>,
}

pub struct CaptureThread {
    id: TurnId,
    /// The microphone that the user chose. Absent once the default has taken its place.
    chosen: Option<settings::Microphone>,
    sinks: Sinks,
    is_live: bool,
    /// Realtime can do without the words.
    has_failed_here: bool,
    sender: Sender<CaptureEvent>,
    events: EventSender,
    microphone: Option<Microphone>,
    /// The id of the last device that was opened. It is kept after the device closes.
    source: Option<String>,
    openings: u32,
    recording: Recording,
    dictation: Dictation,
    lull: Option<Lull>,
    /// When sound last came. Once the microphone is closed, that is when it closed.
    last_sound: Instant,
    level_due: Instant,
}

impl CaptureThread {
    pub fn new(
        id: TurnId,
        chosen: Option<settings::Microphone>,
        sinks: Sinks,
        sender: Sender<CaptureEvent>,
        events: EventSender,
    ) -> Self {
        Self {
            id,
            chosen,
            is_live: sinks.live.is_some(),
            sinks,
            has_failed_here: false,
            sender,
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

    pub fn run(mut self, inbox: &Receiver<CaptureEvent>) {
        if let Err(problem) = self.listen(inbox) {
            self.events.send(Event::Failed(self.id, problem));
        }
        self.microphone = None;
        if self.source.as_ref().is_some_and(|source| microphone::devices().iter().all(|found| found.id != *source)) {
            match self.chosen {
                Some(_) => self.fall_back(|name| HelperNotice::MicrophoneDisconnected { name }),
                None => self.events.notice(HelperNotice::MicrophoneReplaced),
            }
        }
    }

    fn listen(&mut self, inbox: &Receiver<CaptureEvent>) -> Result<(), VoiceProblem> {
        // The model loads while the person speaks.
        self.transcribe(None);
        self.open().map_err(microphone_problem)?;
        loop {
            match inbox.recv_timeout(STALL) {
                Ok(CaptureEvent::Captured(opening, _)) if opening != self.openings || self.microphone.is_none() => {}
                Ok(CaptureEvent::Captured(_, Capture::Sound(at, clip))) => self.hear(at, &clip),
                Ok(CaptureEvent::Captured(_, Capture::Broken(error))) => self.recover(&error)?,
                Ok(CaptureEvent::Prime(vocabulary)) => self.dictation.prime(vocabulary),
                Ok(CaptureEvent::Send(at)) => self.recording.send(at),
                Ok(CaptureEvent::Passed(_, Err(TranscribeError::Unwanted)) | CaptureEvent::Passed(None, Ok(_))) => {}
                Ok(CaptureEvent::Passed(Some(number), Ok(heard))) => self.dictation.passed(number, heard),
                Ok(CaptureEvent::Passed(_, Err(error))) if self.is_live => {
                    tracing::warn!(%error);
                    self.has_failed_here = true;
                }
                Ok(CaptureEvent::Passed(_, Err(error))) => return Err(model_problem(&error)),
                Ok(CaptureEvent::Abandon) => return Ok(()),
                Err(_) if self.microphone.is_none() => {}
                Err(_) => self.recover(&MicrophoneError::Failed("it delivers no samples".to_owned()))?,
            }
            self.close_if_due();
            if self.advance()? {
                return Ok(());
            }
        }
    }

    fn open(&mut self) -> Result<(), MicrophoneError> {
        self.openings += 1;
        let open = |id: Option<&str>| {
            let (sender, opening) = (self.sender.clone(), self.openings);
            Microphone::open(id, move |capture| _ = sender.send(CaptureEvent::Captured(opening, capture)))
        };
        let microphone = match self.chosen.as_ref().map(|chosen| open(Some(&chosen.id))) {
            Some(Ok(chosen)) => chosen,
            Some(Err(error)) => {
                tracing::warn!(%error, "the chosen microphone did not open");
                let default = open(None);
                self.chosen.take_if(|_| default.is_err());
                self.fall_back(|name| HelperNotice::MicrophoneUnavailable { name });
                default?
            }
            None => open(None)?,
        };
        self.source = microphone.source.clone();
        self.microphone = Some(microphone);
        Ok(())
    }

    fn fall_back(&mut self, notice: fn(String) -> HelperNotice) {
        if let Some(settings::Microphone { name, .. }) = self.chosen.take() {
            self.events.notice(notice(name));
        }
    }

    /// Goes on with the default microphone, or else ends the question with what has been said.
    fn recover(&mut self, error: &MicrophoneError) -> Result<(), VoiceProblem> {
        tracing::warn!(%error);
        self.microphone = None;
        self.source = None;
        self.chosen = None;
        let has_speech = self.dictation.vad().no_speech().is_none();
        if self.recording.is_sent() && has_speech {
            self.close();
        } else if !self.recording.is_sent() && self.openings < MOST_OPENINGS && self.open().is_ok() {
            self.recording.resume(Instant::now());
            self.events.notice(HelperNotice::MicrophoneReplaced);
        } else if has_speech {
            self.events.notice(HelperNotice::MicrophoneStopped);
            self.close();
        } else {
            return Err(VoiceProblem::MicrophoneFailed);
        }
        Ok(())
    }

    fn hear(&mut self, at: Instant, clip: &Clip) {
        let id = self.id;
        if clip.samples.is_empty() {
            return;
        }
        if !self.recording.is_flowing() {
            self.report(FromHelper::Listening { id });
        }
        self.last_sound = at;
        self.recording.delivered(at, clip.duration());
        self.dictation.hear(clip);
        if let Some((audio, stream)) = &mut self.sinks.live {
            // Sending fails only for a question that has been cancelled.
            let _ = audio.send(stream.push(clip));
        }
        if at >= self.level_due {
            self.level_due = at + LEVEL_INTERVAL;
            self.report(FromHelper::Level { id, level: clip.level() });
            let lull = Lull::of(self.dictation.vad());
            if std::mem::replace(&mut self.lull, lull) != lull {
                self.report(FromHelper::Remind { id, reminder: lull.map(reminder) });
            }
        }
    }

    fn close_if_due(&mut self) {
        let Some(ending) = self.microphone.as_ref().and_then(|_| self.recording.ending(self.dictation.vad())) else {
            return;
        };
        if ending == Ending::Capped && self.dictation.vad().no_speech().is_none() {
            self.events.notice(HelperNotice::MicrophoneTimedOut { seconds: LONGEST_QUESTION_SECONDS });
        }
        self.close();
    }

    fn close(&mut self) {
        self.microphone = None;
        self.dictation.close();
        self.events.send(Event::MicrophoneClosed(self.id));
    }

    /// Says whether its work is done.
    fn advance(&mut self) -> Result<bool, VoiceProblem> {
        let is_closed = self.microphone.is_none();
        if is_closed && self.sinks.live.is_some() {
            self.dictation.vad().no_speech().map_or(Ok(()), |instead| Err(no_speech(instead)))?;
            self.sinks.live.take().map(|(audio, mut stream)| audio.send(stream.finish()));
        }
        if self.sinks.transcription.is_none() || self.has_failed_here {
            if is_closed && self.has_failed_here {
                self.events.send(Event::HeardLive(self.id));
            }
            return Ok(is_closed);
        }
        while let Some(step) = self.dictation.next_step() {
            match step {
                Step::Transcribe(pass) => self.transcribe(Some(pass)),
                Step::Words(words) => self.events.send(Event::Progress(self.id, Progress::Heard(words))),
                Step::Done(heard) if self.is_live => {
                    let words = heard.map(|transcript| transcript.text).unwrap_or_default();
                    self.events.send(Event::Progress(self.id, Progress::Heard(words)));
                    self.events.send(Event::HeardLive(self.id));
                    return Ok(true);
                }
                Step::Done(heard) => {
                    let transcript = heard.map_err(no_speech)?;
                    let audio_ms = self.dictation.vad().duration().as_millis();
                    tracing::info!(audio_ms, waited_ms = self.last_sound.elapsed().as_millis(), "transcribed");
                    self.events.send(Event::Transcribed(self.id, transcript));
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn transcribe(&self, pass: Option<Pass>) {
        if let Some(transcriber) = &self.sinks.transcription {
            let (sender, number) = (self.sender.clone(), pass.as_ref().map(|pass| pass.number));
            transcriber.run(pass, move |heard| _ = sender.send(CaptureEvent::Passed(number, heard)));
        }
    }

    fn report(&self, message: FromHelper) {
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
        NoSpeech::Muted if cfg!(target_os = "macos") => VoiceProblem::MutedOrRefused,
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
