//! Text as a run of words, in any script.

use std::ops::Range;

use unicode_script::{Script, UnicodeScript};

use crate::unicode::{folded, is_combining_mark};

/// In a script that joins its words, or its particles to them, each character counts as a word.
pub fn words(text: &str) -> Vec<Range<usize>> {
    use Script::*;
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut can_grow = false;
    for (at, c) in text.char_indices().filter(|(_, c)| c.is_alphanumeric()) {
        let is_alone = matches!(c.script(), Han | Hiragana | Katakana | Hangul | Thai | Lao | Khmer | Myanmar);
        match words.last_mut() {
            Some(word) if can_grow && !is_alone && word.end == at => word.end += c.len_utf8(),
            _ => words.push(at..at + c.len_utf8()),
        }
        can_grow = !is_alone;
    }
    words
}

/// Its words in lower case and with no accents, each between two spaces. So one such text contains another only as
/// whole words. It is empty if there are none.
pub fn spaced(text: &str) -> String {
    let plain = folded(&text.to_lowercase(), is_combining_mark);
    let spaced: String = words(&plain).into_iter().flat_map(|word| [" ", &plain[word]]).collect();
    if spaced.is_empty() { spaced } else { spaced + " " }
}
