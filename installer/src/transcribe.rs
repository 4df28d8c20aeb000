//! `transcribe`: a WAV file through the same steps as a spoken question.

use std::path::Path;
use std::time::{Duration, Instant};

use guide_speech::wav::{self, WavError};
use guide_speech::{TranscribeError, Transcriber};

use crate::failure::{Failure, print};
use crate::models;

const JSON_VERSION: u32 = 1;
const LONGEST: Duration = Duration::from_secs(600);
const PULL: &str = "run `browser-guide models pull`";

pub fn run(file: &Path, json: bool) -> Result<(), Failure> {
    let clip = wav::read(file, LONGEST).map_err(|error| {
        let hint = match error {
            WavError::Unreadable(_) => "check the path and its permissions",
            WavError::NotWav | WavError::Unsupported(_) => "convert it, for example with `ffmpeg -i FILE out.wav`",
            WavError::TooLong(_) => "cut it into shorter files",
        };
        Failure::new(format!("could not read {}: {error}", file.display()), hint)
    })?;
    let model = models::locate(&models::chosen()?)?;
    let no_speech =
        || Failure::new(format!("no speech was heard in {}", file.display()), "check that it holds a voice");
    let speech = clip.speech().ok_or_else(no_speech)?;
    let mut transcriber = Transcriber::load(&model).map_err(failure)?;

    let started = Instant::now();
    let transcript = transcriber.transcribe(&speech).map_err(failure)?.ok_or_else(no_speech)?;
    if json {
        let ms = started.elapsed().as_millis();
        print(
            serde_json::json!({ "version": JSON_VERSION, "text": transcript.text, "language": transcript.language, "ms": ms }),
        )
    } else {
        print(transcript.text)
    }
}

fn failure(error: TranscribeError) -> Failure {
    let hint = match error {
        TranscribeError::UnsupportedProcessor => "typed questions work on any processor",
        TranscribeError::DamagedModel | TranscribeError::Failed(_) => PULL,
    };
    Failure::new(error, hint)
}
