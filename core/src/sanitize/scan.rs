//! Small steps over text that the detectors share. Each range begins and ends on a character.

use std::ops::Range;

pub(super) fn is_key_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

/// Where the run of ASCII bytes that `belongs` accepts from `start` ends.
pub(super) fn run_end(text: &str, start: usize, belongs: impl Fn(u8) -> bool) -> usize {
    start + text.as_bytes()[start..].iter().take_while(|&&byte| belongs(byte)).count()
}

/// Every longest run of the ASCII bytes that `belongs` accepts.
pub(super) fn runs(text: &str, belongs: impl Fn(u8) -> bool + Copy) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text.as_bytes()[end..].iter().position(|&byte| belongs(byte))?;
        end = run_end(text, start, belongs);
        Some(start..end)
    })
}

/// These end at any other script too, since Chinese or Thai puts no space around a key.
pub(super) fn ascii_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    runs(text, |byte| byte.is_ascii_graphic())
}

/// What is printed between the groups of a long number.
pub(super) fn is_group_gap(c: char) -> bool {
    matches!(c, ' ' | '-' | '\u{A0}' | '\u{2009}' | '\u{2011}' | '\u{2013}' | '\u{202F}')
}
