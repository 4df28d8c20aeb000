//! The voices of macOS.

use std::process::Command;

use super::{Spoken, Voice, program};

pub(super) fn installed() -> Vec<Voice> {
    program::list("say", &["-v", "?"], listed).unwrap_or_default()
}

/// A line is the name, the locale, `#` and a sample.
fn listed(line: &str) -> Option<Voice> {
    let name = line.split_once('#')?.0.trim_end().rsplit_once(' ')?.0.trim();
    Some(Voice { name: name.to_owned(), id: name.to_owned() })
}

/// It chooses the language by itself.
pub(super) fn speak(text: &str, _language: &str, voice: Option<&Voice>, rate: u16) -> Option<Spoken> {
    let mut say = Command::new("say");
    say.args(voice.iter().flat_map(|voice| ["-v", &voice.id]));
    // Left alone, it follows the rate in the system's settings.
    if rate != 100 {
        say.args(["-r", &program::pace(rate)]);
    }
    program::start(&mut say, text).map(Spoken::Speaking)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_name_may_have_spaces() {
        let voice = super::listed("Bad News            en_US    # Hello!");
        assert_eq!(voice.map(|voice| voice.name).as_deref(), Some("Bad News"));
    }
}
