//! What runs on the device: the models, the processor, the microphone and the speaker.

use std::path::Path;
use std::sync::mpsc;

use guide_models::{Model, OTHER_MODELS, SpeechModel, Unusable};
use guide_speech::Clip;
use guide_speech::microphone::{self, Capture, Microphone, MicrophoneError, STALL};
use guide_speech::speaker::{Speaker, SpeakerNews};
use guide_store::Settings;

use super::check::{Check, Link, Status};
use super::exchange::{PATIENCE, patiently};
use crate::models;

const SILENT_SYSTEM: &str = "the sound system did not answer";
const RESTART_SOUND: &str = "restart the sound server, and run this again";

/// With no `settings`, the defaults are checked.
pub fn check(settings: Option<&Settings>, folder: &Path) -> Vec<Check> {
    let settings = settings.cloned().unwrap_or_default();
    let mut checks = vec![speech_model(&SpeechModel::chosen(settings.speech_model.as_deref()), folder)];
    checks.extend(OTHER_MODELS.iter().map(|model| listed_model(model, folder)));
    if !guide_speech::processor_is_supported() {
        let finding = "This processor lacks the instructions that the speech model needs";
        checks.push(Link::Processor.is(Status::Warning, finding, "type your questions, or connect OpenAI Realtime"));
    }
    let chosen = settings.microphone.map(|microphone| microphone.id);
    let heard = patiently(move || microphone(chosen.as_deref()));
    checks.push(heard.unwrap_or_else(|| Link::Microphone.unchecked(SILENT_SYSTEM, RESTART_SOUND)));
    checks.push(speaker(settings.speak));
    checks
}

fn speech_model(chosen: &SpeechModel, folder: &Path) -> Check {
    match chosen {
        SpeechModel::Listed(model) => listed_model(model, folder),
        SpeechModel::Own(_) if models::locate(chosen).is_ok() => Link::Models.ok("Your own speech model is whole"),
        SpeechModel::Own(_) => {
            Link::Models.broken("Your own speech model is missing or damaged", models::remedy(chosen))
        }
    }
}

fn listed_model(model: &Model, folder: &Path) -> Check {
    let name = model.name;
    let remedy = format!("run `browser-guide models pull {name}`");
    if model.locate(folder) == Err(Unusable::Missing) {
        let finding = format!("{name} is not downloaded ({})", model.summary);
        return Link::Models.is(
            Status::Off,
            finding,
            format!("{remedy}: {} MB", model.download_size().div_ceil(1_000_000)),
        );
    }
    match std::fs::File::open(folder.join(model.converted.name)) {
        Err(error) => Link::Models.unchecked(format!("{name} cannot be read: {error}"), "check that the file is yours"),
        Ok(_) if model.is_intact(folder) => Link::Models.ok(format!("{name} matches its checksum")),
        Ok(_) => Link::Models.broken(format!("{name} is damaged"), remedy),
    }
}

/// Devices are not named, since they are often named after their owner.
fn microphone(chosen: Option<&str>) -> Check {
    let devices = microphone::devices();
    let none = || Link::Microphone.is(Status::Off, "There is no microphone", "connect one to ask by voice");
    if devices.is_empty() {
        return none();
    }
    if chosen.is_some_and(|id| devices.iter().all(|device| device.id != id)) {
        let finding = "The chosen microphone is not connected, so the default one is used";
        return Link::Microphone.is(
            Status::Warning,
            finding,
            "connect it, or run `browser-guide microphones use default`",
        );
    }
    if cfg!(target_os = "macos") {
        // Opening it here would test the terminal's permission.
        return Link::Microphone.unchecked(
            "there is a microphone, but macOS tells only the helper whether it may listen",
            "ask a spoken question, and see System Settings > Privacy & Security > Microphone",
        );
    }
    let (sender, captures) = mpsc::channel();
    let opened = Microphone::open(chosen, move |capture| _ = sender.send(capture));
    let remedy = "close programs that use it, or choose another with `browser-guide microphones use`";
    let error = match opened.map(|_open| captures.recv_timeout(STALL)) {
        Ok(Ok(Capture::Sound(..))) => return Link::Microphone.ok("The microphone delivers sound"),
        Ok(Err(_)) => return Link::Microphone.broken("The microphone opens, but delivers nothing", remedy),
        Ok(Ok(Capture::Broken(error))) | Err(error) => error,
    };
    match error {
        MicrophoneError::Missing => none(),
        MicrophoneError::Failed(cause) => Link::Microphone.broken(format!("The microphone failed: {cause}"), remedy),
    }
}

fn speaker(is_wanted: bool) -> Check {
    let (sender, news) = mpsc::channel();
    let speaker = Speaker::start(move |news| _ = sender.send(news));
    // Loud enough to make it open the device, and too short to be played before it is hushed.
    speaker.play(Clip { rate: 16_000, channels: 1, samples: [0.005, -0.005].repeat(160) });
    speaker.hush();
    match news.recv_timeout(PATIENCE) {
        Ok(SpeakerNews::Speaking(_)) => Link::Speaker.ok("The speaker opens"),
        Ok(_) if is_wanted => Link::Speaker.broken(
            "Answers are to be read aloud, and no speaker opens",
            "connect one, or turn off reading aloud in the panel's settings",
        ),
        Ok(_) => Link::Speaker.is(Status::Off, "There is no speaker", "connect one to hear answers"),
        Err(_) => Link::Speaker.unchecked(SILENT_SYSTEM, RESTART_SOUND),
    }
}
