//! The system's own voice, which is always local.

#[cfg(not(any(windows, target_os = "macos")))]
#[path = "espeak.rs"]
mod system;
#[cfg(target_os = "macos")]
#[path = "say.rs"]
mod system;
#[cfg(windows)]
#[path = "winrt.rs"]
mod system;

#[cfg(not(windows))]
mod program;

use std::process::Child;

use whatlang::Lang;

use crate::Clip;

#[cfg(not(target_os = "macos"))]
const LONGEST: std::time::Duration = std::time::Duration::from_secs(3600);

/// How the user wants text read.
pub struct Manner {
    /// One of [`voices`]. Absent for the usual one.
    pub voice: Option<String>,
    /// In percent.
    pub rate: u16,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Voice {
    name: String,
    /// What the system calls it.
    id: String,
}

#[expect(dead_code, reason = "each system gives one of the two")]
pub(crate) enum Spoken {
    /// For our speaker to play.
    Sound(Clip),
    /// macOS gives its voice only to its own speaker or to a file, and audio is never written to one.
    Speaking(Child),
}

/// In order of name.
pub fn voices() -> Vec<String> {
    let mut names: Vec<String> = system::installed().into_iter().map(|voice| voice.name).collect();
    names.sort_by_key(|name| name.to_lowercase());
    names.dedup();
    names
}

pub(crate) fn named(name: &str) -> Option<Voice> {
    system::installed().into_iter().find(|voice| voice.name == name)
}

/// `rate` is in percent. Gives nothing when the system has no voice that can read the text.
pub(crate) fn speak(text: &str, voice: Option<&Voice>, rate: u16) -> Option<Spoken> {
    system::speak(text, language_of(text), voice, rate)
}

/// As a code of two letters.
fn language_of(text: &str) -> &'static str {
    const CODES: [(Lang, &str); 14] = [
        (Lang::Ara, "ar"),
        (Lang::Cmn, "zh"),
        (Lang::Deu, "de"),
        (Lang::Eng, "en"),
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
    let detected = whatlang::Detector::with_allowlist(CODES.map(|(language, _)| language).into()).detect(text);
    // A few words in Latin letters fit many languages.
    let language = detected.filter(|info| info.confidence() > 0.3).map_or(Lang::Eng, |info| info.lang());
    CODES.into_iter().find(|(known, _)| *known == language).map_or("en", |(_, code)| code)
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
        assert_eq!(texts.map(language_of), ["en", "es", "ja"]);
    }
}
