//! The strings of one page, each sanitized once and kept once.

use std::collections::HashMap;
use std::ops::Index;

use super::hash;
use crate::sanitize::{Clean, MASK};

/// The longest id, class or other name from the markup that is kept, in characters.
const IDENTIFIER_LIMIT: usize = 100;
/// The longest phrase that is kept, in characters.
const PHRASE_LIMIT: usize = 60;

/// A place in [`Strings`]. The default is the empty string.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub(super) struct Str(u32);

impl Str {
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn or(self, other: Self) -> Self {
        if self.is_empty() { other } else { self }
    }

    pub fn place(self) -> usize {
        self.0 as usize
    }
}

pub(super) struct Strings(Vec<(Clean, hash::Key)>);

impl Strings {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn key(&self, string: Str) -> hash::Key {
        self.0[string.place()].1
    }
}

impl Index<Str> for Strings {
    type Output = str;

    fn index(&self, string: Str) -> &str {
        &self.0[string.place()].0
    }
}

/// Remembers what each raw string became, since a page repeats most of them.
pub(super) struct Collector<'a> {
    strings: Strings,
    identifiers: HashMap<&'a str, Str>,
    phrases: HashMap<&'a str, Str>,
}

impl<'a> Collector<'a> {
    pub fn new() -> Self {
        let strings = Strings(vec![(Clean::default(), hash::key(""))]);
        Self { strings, identifiers: HashMap::new(), phrases: HashMap::new() }
    }

    pub fn add(&mut self, clean: Clean) -> Str {
        if clean.is_empty() {
            return Str::default();
        }
        let key = hash::key(&clean);
        self.strings.0.push((clean, key));
        Str(self.strings.len() as u32 - 1)
    }

    /// Adds an id, class or the like. Empty unless the sanitizer leaves it whole, since a part of one selects nothing.
    pub fn identifier(&mut self, raw: &'a str) -> Str {
        if let Some(&known) = self.identifiers.get(raw) {
            return known;
        }
        let clean = Clean::new(raw, IDENTIFIER_LIMIT);
        let string = if *clean == *raw && !raw.contains(MASK) { self.add(clean) } else { Str::default() };
        self.identifiers.insert(raw, string);
        string
    }

    pub fn phrase(&mut self, raw: &'a str) -> Str {
        if let Some(&known) = self.phrases.get(raw) {
            return known;
        }
        let string = self.add(Clean::new(first_words(raw), PHRASE_LIMIT));
        self.phrases.insert(raw, string);
        string
    }

    pub fn finish(self) -> Strings {
        self.strings
    }
}

/// Cuts a long paragraph at a space, so that no URL is split. Its secrets are masked already, and this saves time.
fn first_words(text: &str) -> &str {
    let text = text.trim();
    let far = text.floor_char_boundary(PHRASE_LIMIT * 4);
    text[far..].find(char::is_whitespace).map_or(text, |space| &text[..far + space])
}
