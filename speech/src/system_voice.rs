//! The system's own voice, which is always local. Text goes to it on standard input.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use whatlang::Lang;

use crate::{Clip, wav};

const LONGEST: Duration = Duration::from_secs(3600);

pub(crate) enum Spoken {
    /// For our speaker to play.
    Sound(Clip),
    /// macOS gives its voice only to its own speaker or to a file, and audio is never written to one.
    Speaking(Child),
}

/// Gives nothing when the system has no voice.
pub(crate) fn speak(text: &str) -> Option<Spoken> {
    // Both programs take what is between double brackets as commands.
    let text = text.replace(['[', ']'], " ");
    if cfg!(target_os = "macos") {
        return start(&mut Command::new("say"), text).map(Spoken::Speaking);
    }
    let arguments = ["--stdin", "--stdout", "-b", "1", "-v", voice_for(&text)];
    let child =
        ["espeak-ng", "espeak"].into_iter().find_map(|name| start(Command::new(name).args(arguments), text.clone()))?;
    wav::decode(child.wait_with_output().ok()?.stdout, LONGEST).ok().map(Spoken::Sound)
}

fn start(command: &mut Command, text: String) -> Option<Child> {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let mut input = child.stdin.take()?;
    // From another thread, since it may not read on until its output has been taken.
    std::thread::spawn(move || input.write_all(text.as_bytes()));
    Some(child)
}

fn voice_for(text: &str) -> &'static str {
    const VOICES: [(Lang, &str); 14] = [
        (Lang::Ara, "ar"),
        (Lang::Cmn, "cmn"),
        (Lang::Deu, "de"),
        (Lang::Eng, "en-us"),
        (Lang::Fra, "fr"),
        (Lang::Hin, "hi"),
        (Lang::Ita, "it"),
        (Lang::Jpn, "ja"),
        (Lang::Kor, "ko"),
        (Lang::Nld, "nl"),
        (Lang::Pol, "pl"),
        (Lang::Por, "pt"),
        (Lang::Rus, "ru"),
        (Lang::Spa, "es"),
    ];
    let detected = whatlang::Detector::with_allowlist(VOICES.map(|(language, _)| language).into()).detect(text);
    // A few words in Latin letters fit many languages.
    let language = detected.filter(|info| info.confidence() > 0.3).map_or(Lang::Eng, |info| info.lang());
    VOICES.into_iter().find(|(known, _)| *known == language).map_or("en-us", |(_, voice)| voice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_voice_follows_the_language_of_the_text() {
        let texts = [
            "Not on this page.",
            "Puedes cambiar la contraseña en la sección de seguridad de tu cuenta.",
            "ここで変更できます",
        ];
        assert_eq!(texts.map(voice_for), ["en-us", "es", "ja"]);
    }
}
