//! The voices of Linux. They are espeak's variants, each of which speaks every language.

use std::process::Command;

use super::{LONGEST, Spoken, Voice, program};
use crate::wav;

const PROGRAMS: [&str; 2] = ["espeak-ng", "espeak"];

pub(super) fn installed() -> Vec<Voice> {
    PROGRAMS.into_iter().find_map(|name| program::list(name, &["--voices=variant"], listed)).unwrap_or_default()
}

/// A line ends with the name, `!v/` and the file, and any languages in brackets.
fn listed(line: &str) -> Option<Voice> {
    let (before, after) = line.split_once("!v/")?;
    let name = before.split_whitespace().last()?.replace('_', " ");
    Some(Voice { name, id: after.split('(').next()?.trim().to_owned() })
}

fn language_name<'a>(text: &str, language: &'a str) -> Option<&'a str> {
    match language {
        "en" => Some("en-us"),
        // Plain `cmn` reads the pinyin that it makes of the characters as English.
        "zh" => Some("cmn-latn-pinyin"),
        // For each kanji it would say "Chinese letter".
        "ja" if text.contains(|c| matches!(c, '\u{4E00}'..='\u{9FFF}')) => None,
        other => Some(other),
    }
}

pub(super) fn speak(text: &str, language: &str, voice: Option<&Voice>, rate: u16) -> Option<Spoken> {
    let language = language_name(text, language)?;
    let voice = voice.map_or(language.to_owned(), |voice| format!("{language}+{}", voice.id));
    let arguments = ["--stdin", "--stdout", "-b", "1", "-v", &voice, "-s", &program::pace(rate)];
    let child = PROGRAMS.into_iter().find_map(|name| program::start(Command::new(name).args(arguments), text))?;
    wav::decode(child.wait_with_output().ok()?.stdout, LONGEST).ok().map(Spoken::Sound)
}

#[cfg(test)]
mod tests {
    use super::super::language_of;
    use super::*;

    #[test]
    fn its_list_is_read() {
        let voice = |name: &str, id: &str| Some(Voice { name: name.to_owned(), id: id.to_owned() });
        assert_eq!(listed(" 5  variant  --/M  Mr_Serious  !v/Mr serious  "), voice("Mr Serious", "Mr serious"));
        assert_eq!(listed(" 5  variant  --/M  Storm  !v/Storm   (en-us 5)"), voice("Storm", "Storm"));
        assert_eq!(listed("Pty Language  Age/Gender VoiceName  File  Other Languages"), None);
    }

    /// It marks in brackets each stretch that it reads as another language.
    #[test]
    fn chinese_and_japanese_are_never_read_as_english() {
        let phonemes = |text: &str| {
            let arguments = ["-q", "-x", "-v", language_name(text, language_of(text))?, text];
            Some(String::from_utf8(Command::new(PROGRAMS[0]).args(arguments).output().unwrap().stdout).unwrap())
        };
        for text in ["请按这里修改密码", "ここをおしてください"] {
            assert!(phonemes(text).is_some_and(|it| it.len() > 10 && !it.contains("(en)")), "{text}");
        }
        assert_eq!(phonemes("ここで変更できます"), None);
    }
}
