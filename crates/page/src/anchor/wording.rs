//! How alike two labels are.

use super::hash::{Key, key};
use super::strings::{Str, Strings};

/// The similarity of labels that differ only in punctuation or order.
pub(super) const SAME_WORDS: f32 = 0.9;
/// The most words of a label that are compared, since each takes one bit of a `u64`.
const MOST_WORDS: usize = 64;
/// Scripts from here on are written without spaces, so each character is a word.
const UNSPACED: char = '\u{2E80}';

fn words(text: &str) -> impl Iterator<Item = Key> {
    let runs = text.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty());
    runs.flat_map(|run| run.split_inclusive(|c| c >= UNSPACED)).take(MOST_WORDS).map(key)
}

#[derive(Clone, Copy, Default)]
struct Overlap {
    /// Which of the sought words it has.
    sought: u64,
    shared: u32,
    all: u32,
}

/// A label to look for. Each of the page's strings is split into words at most once.
pub(super) struct Wording<'a> {
    strings: &'a Strings,
    key: Key,
    words: Vec<Key>,
    overlaps: Vec<Option<Overlap>>,
}

impl<'a> Wording<'a> {
    pub fn new(strings: &'a Strings, label: &str) -> Option<Self> {
        let label = label.trim();
        let new =
            || Self { strings, key: key(label), words: words(label).collect(), overlaps: vec![None; strings.len()] };
        (!label.is_empty()).then(new)
    }

    /// The similarity, from 0 to 1, of the parts read as one line. Labels that differ at all are well short of 1.
    pub fn similarity(&mut self, parts: &[Str]) -> f32 {
        const OTHER_WORDS: f32 = 0.7;
        if matches!(parts, [only] if self.strings.key(*only) == self.key) {
            return 1.0;
        }
        let whole = parts.iter().map(|&part| self.overlap(part)).fold(Overlap::default(), |a, b| Overlap {
            sought: a.sought | b.sought,
            shared: a.shared + b.shared,
            all: a.all + b.all,
        });
        let (shared, all) = (whole.sought.count_ones() + whole.shared, self.words.len() as u32 + whole.all);
        if shared == 0 {
            0.0
        } else if shared < all {
            OTHER_WORDS * shared as f32 / all as f32
        } else if key(&joined(self.strings, parts)) == self.key {
            1.0
        } else {
            SAME_WORDS
        }
    }

    /// The share of the sought words that the parts have, whatever else they say.
    pub fn kept(&mut self, parts: &[Str]) -> f32 {
        let sought = parts.iter().fold(0, |all, &part| all | self.overlap(part).sought);
        if self.words.is_empty() {
            self.similarity(parts)
        } else {
            sought.count_ones() as f32 / self.words.len() as f32
        }
    }

    fn overlap(&mut self, string: Str) -> Overlap {
        *self.overlaps[string.place()].get_or_insert_with(|| {
            let mut overlap = Overlap::default();
            for word in words(&self.strings[string]) {
                let places = self.words.iter().enumerate().filter(|(_, sought)| **sought == word);
                let mask = places.fold(0, |mask, (place, _)| mask | 1 << place);
                overlap.sought |= mask;
                overlap.shared += u32::from(mask != 0);
                overlap.all += 1;
            }
            overlap
        })
    }
}

pub(super) fn joined(strings: &Strings, parts: &[Str]) -> String {
    parts.iter().map(|&part| &strings[part]).collect::<Vec<_>>().join(" ")
}
