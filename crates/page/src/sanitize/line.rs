//! Text as one visible line.

/// Collapses white space and drops characters that draw nothing.
pub fn one_line(text: &str) -> String {
    let trimmed = text.trim_ascii();
    if is_plain_line(trimmed) {
        return trimmed.replace('\n', " ");
    }
    let mut line = String::new();
    for word in text.split_whitespace() {
        let before = line.len();
        if before > 0 {
            line.push(' ');
        } else {
            line.reserve(text.len());
        }
        let start = line.len();
        if word.bytes().all(|byte| byte.is_ascii_graphic()) {
            line.push_str(word);
        } else {
            line.extend(word.chars().filter(|&c| !draws_nothing(c)));
        }
        if line.len() == start {
            line.truncate(before);
        }
    }
    line
}

/// ASCII words with one space or line break between them, as most text is. It has no early exit, so that it vectorises.
fn is_plain_line(text: &str) -> bool {
    let bytes = text.as_bytes();
    let is_printable = bytes.iter().fold(true, |all, &byte| all & (matches!(byte, b' '..=b'~') | (byte == b'\n')));
    is_printable && bytes.iter().zip(bytes.iter().skip(1)).fold(true, |all, (&one, &next)| all & (one.max(next) > b' '))
}

/// Controls, direction overrides, tag characters (which can smuggle a hidden sentence) and the
/// private-use glyphs of icon fonts. Joiners stay: Persian, Indic scripts and emoji need them.
fn draws_nothing(c: char) -> bool {
    c.is_control()
        || matches!(c,
            '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}'
            | '\u{2060}'..='\u{2069}' | '\u{FEFF}' | '\u{E000}'..='\u{F8FF}'
            | '\u{E0000}'..='\u{E01EF}' | '\u{F0000}'..)
}
