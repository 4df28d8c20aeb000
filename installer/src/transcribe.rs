//! `transcribe`: a WAV file through the same steps as a spoken question.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use guide_models::SpeechModel;
use guide_speech::wav::{self, WavError};
use guide_speech::{Dictation, NoSpeech, TranscribeError, Transcriber, Vocabulary};

use crate::failure::{Failure, print};
use crate::models;

const JSON_VERSION: u32 = 1;
const LONGEST: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Transcribe {
    /// A recording of up to 10 minutes
    #[arg(value_name = "FILE.wav")]
    file: PathBuf,
    /// Print an object with `version`, `text`, `language` and `ms`
    #[arg(long)]
    json: bool,
    /// Use this speech model in place of the chosen one
    #[arg(long, value_name = "NAME|FILE")]
    model: Option<String>,
    /// Unusual words that may be spoken, as a page would supply them
    #[arg(long, value_name = "WORD,...", value_delimiter = ',')]
    words: Vec<String>,
}

impl Transcribe {
    pub fn run(self) -> Result<(), Failure> {
        let clip = wav::read(&self.file, LONGEST).map_err(|error| {
            let hint = match error {
                WavError::Unreadable(_) => "check the path and its permissions",
                WavError::NotWav | WavError::Unsupported(_) => "convert it, for example with `ffmpeg -i FILE out.wav`",
                WavError::TooLong(_) => "cut it into shorter files",
            };
            Failure::new(format!("could not read {}: {error}", self.file.display()), hint)
        })?;
        let model = self.model.as_deref().map_or_else(models::chosen, |name| Ok(SpeechModel::chosen(Some(name))))?;
        let failure = |error: TranscribeError| match error {
            TranscribeError::UnsupportedProcessor => Failure::new(error, "typed questions work on any processor"),
            _ => Failure::new(error, models::remedy(&model)),
        };
        let mut transcriber = Transcriber::load(&models::locate(&model)?).map_err(failure)?;

        let started = Instant::now();
        let heard = transcriber.transcribe_all(Dictation::of(&clip, Vocabulary::new(&self.words))).map_err(failure)?;
        let transcript = heard.map_err(|instead| self.no_speech(instead))?;
        if !self.json {
            return print(transcript.text);
        }
        let (text, language, ms) = (transcript.text, transcript.language, started.elapsed().as_millis());
        print(serde_json::json!({ "version": JSON_VERSION, "text": text, "language": language, "ms": ms }))
    }

    fn no_speech(&self, instead: NoSpeech) -> Failure {
        let (found, hint) = match instead {
            NoSpeech::Muted => ("it has no sound at all", "check that the microphone was not muted"),
            NoSpeech::Silence => ("it is silent", "record again, nearer to the microphone"),
            NoSpeech::Noise => ("it holds only noise", "record again, nearer to the microphone or somewhere quieter"),
        };
        Failure::new(format!("no speech was heard in {}: {found}", self.file.display()), hint)
    }
}
