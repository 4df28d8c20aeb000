//! A text with what is known of its structure. For a question or a name that is only its lines.

use std::ops::Range;

use super::label::Label;
use super::scan::is_break;
use super::vocabulary::{self, Meaning, Term};

/// What a page's markup says of some words.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Prose,
    Monospace,
    Link,
    Heading(u8),
    ColumnHead,
}

/// The words of one text node. It lasts until the next part starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Part {
    pub start: usize,
    pub kind: Kind,
    /// Tells the controls that hold parts from one another.
    pub control: Option<usize>,
}

/// A text with its terms and labels. `labels::labelled_passage` makes one.
pub(crate) struct Passage<'a> {
    pub(super) text: &'a str,
    parts: &'a [Part],
    pub(super) terms: Vec<Term>,
    pub labels: Vec<Label>,
}

impl<'a> Passage<'a> {
    pub(super) fn unlabelled(text: &'a str, parts: &'a [Part]) -> Self {
        let mut passage = Self { text, parts, terms: Vec::new(), labels: Vec::new() };
        passage.terms = vocabulary::terms_in(text, |at| passage.is_seam(at));
        passage
    }

    pub(super) fn part_at(&self, at: usize) -> Part {
        self.parts[..self.parts.partition_point(|part| part.start <= at)].last().copied().unwrap_or_default()
    }

    pub(super) fn is_seam(&self, at: usize) -> bool {
        self.parts.binary_search_by_key(&at, |part| part.start).is_ok()
    }

    /// At most `reach` bytes from `at`.
    pub(super) fn after(&self, at: usize, reach: usize) -> &'a str {
        &self.text[at..self.text.floor_char_boundary(at + reach)]
    }

    pub(super) fn before(&self, at: usize, reach: usize) -> &'a str {
        &self.text[self.text.ceil_char_boundary(at.saturating_sub(reach))..at]
    }

    /// The stretch around `at` that has none of the `ends`, up to `reach` bytes each way.
    pub(super) fn around(&self, at: usize, reach: usize, ends: impl Fn(char) -> bool + Copy) -> Range<usize> {
        let before = self.before(at, reach).rsplit(ends).next().unwrap_or_default();
        let after = self.after(at, reach).split(ends).next().unwrap_or_default();
        at - before.len()..at + after.len()
    }

    /// The runs of words that start within a range. Each lies in one box and one part, and may be cut short.
    pub(super) fn spans(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        const LONGEST: usize = 1000;
        let mut end = range.start;
        std::iter::from_fn(move || {
            let start = end + self.text.get(end..range.end)?.find(|c: char| !c.is_whitespace())?;
            let next_part = self.parts.get(self.parts.partition_point(|part| part.start <= start));
            let words = self.after(start, next_part.map_or(LONGEST, |part| LONGEST.min(part.start - start)));
            end = start + words.split(is_break).next().unwrap_or_default().trim_end().len();
            Some(start..end)
        })
    }

    /// The terms that start within a range.
    pub(super) fn terms_within(&self, range: Range<usize>) -> &[Term] {
        let rest = &self.terms[self.terms.partition_point(|term| term.range.start < range.start)..];
        &rest[..rest.partition_point(|term| term.range.start < range.end)]
    }

    /// Whether the words just before `at` call it something that is no secret, as "Order no." does.
    pub(super) fn is_called_other(&self, at: usize) -> bool {
        let mut next = at;
        let mut is_other_number = false;
        for term in self.terms[..self.terms.partition_point(|term| term.range.end <= at)].iter().rev().take(4) {
            let between = self.text[term.range.end..next].trim_start_matches(char::is_alphabetic);
            if between.len() > 8 || between.contains(|c: char| c.is_alphanumeric() || ",!?。、".contains(c)) {
                break;
            }
            match term.meaning {
                Meaning::Other => return true,
                Meaning::Numero => is_other_number = true,
                _ if self.label_at(term.range.start).is_some() => return false,
                Meaning::Is | Meaning::Label(..) => {}
                _ => break,
            }
            next = term.range.start;
        }
        is_other_number && self.label_at(next).is_none()
    }

    pub(super) fn label_at(&self, at: usize) -> Option<&Label> {
        let label = self.labels.get(self.labels.partition_point(|label| label.range.end <= at));
        label.filter(|label| label.range.start <= at)
    }

    /// Whether some words name what follows them, be that secret or not.
    pub fn names_a_value(&self, words: Range<usize>) -> bool {
        self.label_at(words.end.saturating_sub(1)).is_some()
            || self.text[words.clone()].ends_with(':')
            || self.is_called_other(words.end)
    }
}
