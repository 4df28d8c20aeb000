//! The only way for text from a page to get into a snapshot.

mod address;
mod banking;
mod blocks;
mod formats;
mod labelled;
mod labels;
mod lists;
mod page_id;
mod passage;
mod query;
mod random;
mod scan;
mod secrets;
mod shapes;
mod vocabulary;

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

pub use address::{Address, Record, Site};
pub(crate) use labelled::Tie;
pub(crate) use labels::Label;
pub use labels::{asks_for_password, is_label};
pub use page_id::{Kinship, PageId};
pub(crate) use passage::{Kind, Part, Passage};
pub use query::Query;
pub(crate) use scan::{BESIDE, FIELD, Twin, narrowed};
pub use secrets::mask_secrets;
pub(crate) use secrets::merged;

/// Stands where something was taken out.
pub const MASK: &str = "•••";

/// One line of page text that has been through the sanitizer.
#[derive(Clone, Debug, Default, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Clean(String);

impl Clean {
    /// Keeps at most `limit` characters as a person counts them. An ellipsis marks a cut.
    /// Secrets are masked first, so a cut never leaves half of one.
    pub fn new(text: &str, limit: usize) -> Self {
        Self::masked_by(mask_secrets, text, limit)
    }

    /// For a run of a page's text nodes, in which labels have had their effect already.
    pub(crate) fn of_searched(text: &str, limit: usize) -> Self {
        Self::masked_by(secrets::mask_unlabelled, text, limit)
    }

    fn masked_by(mask: fn(&str) -> String, text: &str, limit: usize) -> Self {
        let mut line = one_line(text);
        if line.is_empty() {
            return Self(line);
        }
        line = address::strip_urls(mask(&line));
        if line.len() > limit
            && let Some((end, _)) = line.grapheme_indices(true).nth(limit)
        {
            line.truncate(line[..end].trim_end().len());
            line.push('…');
        }
        Self(line)
    }
}

impl Deref for Clean {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Clean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_becomes_one_visible_line() {
        let text = " Save\n\t\u{F0C7} \u{202E}dra\u{AD}ft\0\u{E0041} ";
        assert_eq!(&*Clean::new(text, 80), "Save draft");
    }

    #[test]
    fn a_cut_never_splits_an_emoji() {
        assert_eq!(&*Clean::new("Hi 👩‍👩‍👧 all", 4), "Hi 👩‍👩‍👧…");
        assert_eq!(&*Clean::new("Hi 👩‍👩‍👧 all", 3), "Hi…");
    }
}
