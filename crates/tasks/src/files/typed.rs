//! What was typed in a Recorder file, so that it can be kept out of wherever the page repeated it.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;

use super::{ImportError, MOST_PARAMETERS};
use guide_page::phrase::spaced;
use guide_page::sanitize::MASK;

/// In bytes, of all that was typed.
const MOST_TEXT: usize = 256 << 10;
/// In bytes, like the next two. A shorter value is known again only where it stands alone.
const SHORTEST_WORD: usize = 3;
/// A value this long is no chance similarity, even inside a word or before it was typed.
const TELLING: usize = 6;
/// DevTools cuts a longer `text/` selector after 12 characters or more, of which the last may be a space.
const SHORTEST_CUT: usize = 11;

struct Entered {
    /// The number of the step that typed it.
    step: usize,
    spaced: String,
    joined: String,
}

#[derive(Default)]
pub(super) struct Typed {
    values: Vec<Entered>,
    bytes: usize,
    /// What the site said before it could have been told. Its own `/admin/` stays, though the user is "admin".
    sites_own: HashSet<String>,
}

impl Typed {
    pub fn add(&mut self, step: usize, value: &str) -> Result<(), ImportError> {
        if value.len() > MOST_TEXT {
            return Err(ImportError::TooMany);
        }
        let lines = value.lines().filter(|line| line.len() < value.trim_end().len());
        for spaced in [value].into_iter().chain(lines).map(spaced).filter(|spaced| !spaced.is_empty()) {
            let joined = spaced.replace(' ', "");
            // Each keystroke reports the whole value again, so a longer value replaces its own start.
            let is_start = |last: &mut Entered| last.step + 4 > step && joined.starts_with(&last.joined);
            self.bytes -= self.values.pop_if(is_start).map_or(0, |last| last.joined.len());
            self.bytes += joined.len();
            self.values.push(Entered { step, spaced, joined });
            if self.bytes > MOST_TEXT || self.values.len() > MOST_PARAMETERS {
                return Err(ImportError::TooMany);
            }
        }
        Ok(())
    }

    /// Whether a text of that step repeats a value, or is a piece of one. `is_offered` says that it comes straight
    /// after the typing, as a suggestion does, and so may only begin as the value does.
    pub fn is_in(&mut self, step: usize, text: &str, is_offered: bool) -> bool {
        let words = spaced(&percent_decode_str(text).decode_utf8_lossy());
        if words.is_empty() || self.sites_own.contains(&words) {
            return false;
        }
        let joined = words.replace(' ', "");
        let latest = self.values.iter().rfind(|value| value.step <= step).map(|value| value.step);
        let is_repeated = self.values.iter().any(|value| {
            let (is_past, length) = (value.step <= step, value.joined.len());
            let is_begun = is_offered && Some(value.step) == latest && words.contains(value.spaced.trim_end());
            (length >= TELLING && joined.contains(&value.joined))
                || (words.trim().len() >= SHORTEST_CUT && value.joined.contains(&joined))
                || (is_past && (words == value.spaced || (length >= SHORTEST_WORD && words.contains(&value.spaced))))
                || (is_begun && length > 1)
        });
        if !is_repeated {
            self.sites_own.insert(words);
        }
        is_repeated
    }

    /// A site makes a path of part of a value too, as `/people/ada` of "ada@example.com".
    pub fn is_in_path(&mut self, step: usize, segment: &str) -> bool {
        let words = spaced(segment);
        let is_part = |value: &Entered| value.step <= step && value.spaced.contains(&words);
        let is_new = words.trim().len() >= SHORTEST_WORD && !self.sites_own.contains(&words);
        (is_new && self.values.iter().any(is_part)) || self.is_in(step, segment, false)
    }

    /// An address with a mask for each segment that repeats what was typed. Empty if its host does.
    pub fn masked_page(&mut self, step: usize, page: &str) -> String {
        let mut parts: Vec<&str> = page.split('/').collect();
        let label = parts.get(2).and_then(|host| host.split('.').next()).unwrap_or_default();
        if self.values.iter().any(|value| value.step <= step) && self.is_in(step, label, false) {
            return String::new();
        }
        self.sites_own.insert(spaced(label));
        for segment in parts.iter_mut().skip(3) {
            if self.is_in_path(step, segment) {
                *segment = if segment.ends_with('#') { "•••#" } else { MASK };
            }
        }
        parts.join("/")
    }

    pub fn masked_title(&mut self, title: &str) -> String {
        if !self.is_in(usize::MAX, title, false) {
            return title.to_owned();
        }
        let is_typed = |word: &&str| {
            let joined = spaced(word).replace(' ', "");
            let is_shared = |value: &Entered| value.joined.contains(&joined) || joined.contains(&value.joined);
            self.values.iter().any(is_shared)
        };
        let mut words: Vec<&str> = title.split(' ').map(|word| if is_typed(&word) { MASK } else { word }).collect();
        words.dedup();
        words.join(" ")
    }
}
