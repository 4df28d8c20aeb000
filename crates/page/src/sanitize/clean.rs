//! The type of sanitized text.

use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::line::one_line;
use super::secrets::{self, mask_secrets};
use super::urls;

/// One line of page text that has been through the sanitizer.
#[derive(Clone, Debug, Default, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Clean(String);

impl Clean {
    /// Keeps at most `limit` characters as a person counts them. An ellipsis marks a cut.
    /// Secrets are masked first, so a cut never leaves half of one.
    pub fn new(text: &str, limit: usize) -> Self {
        Self::masked_by(mask_secrets, text, limit)
    }

    /// For a run of a page's text nodes, whose labelled secrets have been masked already.
    pub(crate) fn of_searched(text: &str, limit: usize) -> Self {
        Self::masked_by(secrets::mask_unlabelled, text, limit)
    }

    fn masked_by(mask: fn(&str) -> String, text: &str, limit: usize) -> Self {
        let mut line = one_line(text);
        if line.is_empty() {
            return Self(line);
        }
        line = urls::strip_urls(mask(&line));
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
