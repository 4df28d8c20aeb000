//! The system's own voice, which is always local. Text goes to it on standard input.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use whatlang::Lang;

use crate::{Clip, wav};

const LONGEST: Duration = Duration::from_secs(3600);
const ESPEAKS: [&str; 2] = ["espeak-ng", "espeak"];
/// The default rate of both `espeak` and `say`.
const WORDS_A_MINUTE: u32 = 175;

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
    /// What the program calls it.
    id: String,
}

pub(crate) enum Spoken {
    /// For our speaker to play.
    Sound(Clip),
    /// macOS gives its voice only to its own speaker or to a file, and audio is never written to one.
    Speaking(Child),
}

/// In order of name. espeak's are its variants, each of which speaks every language.
pub fn voices() -> Vec<String> {
    let mut names: Vec<String> = installed().into_iter().map(|voice| voice.name).collect();
    names.sort_by_key(|name| name.to_lowercase());
    names.dedup();
    names
}

pub(crate) fn named(name: &str) -> Option<Voice> {
    installed().into_iter().find(|voice| voice.name == name)
}

fn installed() -> Vec<Voice> {
    let list = |program: &str, arguments: &[&str], read: fn(&str) -> Option<Voice>| {
        let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
        Some(String::from_utf8_lossy(&output.stdout).lines().filter_map(read).collect())
    };
    if cfg!(target_os = "macos") {
        return list("say", &["-v", "?"], listed_by_say).unwrap_or_default();
    }
    ESPEAKS.into_iter().find_map(|name| list(name, &["--voices=variant"], listed_by_espeak)).unwrap_or_default()
}

/// A line is the name, the locale, `#` and a sample.
fn listed_by_say(line: &str) -> Option<Voice> {
    let name = line.split_once('#')?.0.trim_end().rsplit_once(' ')?.0.trim();
    Some(Voice { name: name.to_owned(), id: name.to_owned() })
}

/// A line ends with the name, `!v/` and the file, and any languages in brackets.
fn listed_by_espeak(line: &str) -> Option<Voice> {
    let (before, after) = line.split_once("!v/")?;
    let name = before.split_whitespace().last()?.replace('_', " ");
    Some(Voice { name, id: after.split('(').next()?.trim().to_owned() })
}

/// `rate` is in percent. Gives nothing when the system has no voice.
pub(crate) fn speak(text: &str, voice: Option<&Voice>, rate: u16) -> Option<Spoken> {
    // Both programs take what is between double brackets as commands.
    let text = text.replace(['[', ']'], " ");
    let pace = (WORDS_A_MINUTE * u32::from(rate) / 100).to_string();
    if cfg!(target_os = "macos") {
        let mut say = Command::new("say");
        say.args(voice.iter().flat_map(|voice| ["-v", &voice.id]));
        // Left alone, it follows the rate in the system's settings.
        say.args((rate != 100).then_some(["-r", &pace]).into_iter().flatten());
        return start(&mut say, text).map(Spoken::Speaking);
    }
    let language = voice_for(&text);
    let voice = voice.map_or(language.to_owned(), |voice| format!("{language}+{}", voice.id));
    let arguments = ["--stdin", "--stdout", "-b", "1", "-v", &voice, "-s", &pace];
    let child = ESPEAKS.into_iter().find_map(|name| start(Command::new(name).args(arguments), text.clone()))?;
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
    fn both_programs_lists_are_read() {
        let voice = |name: &str, id: &str| Some(Voice { name: name.to_owned(), id: id.to_owned() });
        assert_eq!(listed_by_say("Bad News            en_US    # Hello!"), voice("Bad News", "Bad News"));
        assert_eq!(
            listed_by_espeak(" 5  variant  --/M  Mr_Serious  !v/Mr serious  "),
            voice("Mr Serious", "Mr serious")
        );
        assert_eq!(listed_by_espeak(" 5  variant  --/M  Storm  !v/Storm   (en-us 5)"), voice("Storm", "Storm"));
        assert_eq!(listed_by_espeak("Pty Language  Age/Gender VoiceName  File  Other Languages"), None);
    }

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
