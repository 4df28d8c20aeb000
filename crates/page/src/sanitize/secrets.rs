//! Runs every detector of secrets over a text.

use std::ops::Range;

use super::labels::labelled_passage;
use super::passage::Passage;
use super::scan::{OffsetMap, is_key_byte, narrowed, run_end};
use super::shapes::{changes, is_quantity};
use super::vocabulary::{Meaning, Term, terms_in};
use super::{MASK, banking, blocks, formats, labelled, lists, random};

/// No label and value together are shorter, and most names are.
const SHORTEST: usize = 7;

/// Replaces each secret with [`MASK`], and changes nothing else. Lines stay lines.
pub fn mask_secrets(text: &str) -> String {
    // Most names are one word, which cannot be both a label and its value.
    let is_one_word = text.bytes().all(|b| b.is_ascii_alphabetic() || b"._()".contains(&b));
    masked_by(text, |narrow| if is_one_word { by_form(narrow) } else { labelled_passage(narrow, &[]).secrets() })
}

/// For words of a page that were searched where they stood, with their labels around them.
/// Joining them may still have made a key or a number whole.
pub(super) fn mask_unlabelled(text: &str) -> String {
    if text.bytes().any(|byte| byte.is_ascii_digit()) { masked_by(text, by_form) } else { text.to_owned() }
}

fn masked_by(text: &str, find: impl Fn(&str) -> Vec<Range<usize>>) -> String {
    if text.len() < SHORTEST {
        return text.to_owned();
    }
    let narrow = narrowed(text);
    let mut offsets = OffsetMap::new(&narrow, text);
    let mut masked = String::with_capacity(text.len());
    let mut kept_from = 0;
    for secret in merged(find(&narrow)).into_iter().map(|secret| offsets.range(secret)) {
        masked.push_str(&text[kept_from..secret.start]);
        masked.push_str(MASK);
        masked.extend(text[secret.clone()].matches('\n'));
        kept_from = secret.end;
    }
    masked.push_str(&text[kept_from..]);
    masked
}

fn by_form(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    random::find(text, &mut found);
    found.retain(|token| !is_digest(text, token));
    for detect in [formats::find, blocks::find, banking::find, stacked_keys] {
        detect(text, &mut found);
    }
    found
}

/// Sorts ranges, and merges those that touch.
pub(crate) fn merged(mut found: Vec<Range<usize>>) -> Vec<Range<usize>> {
    found.sort_unstable_by_key(|secret| secret.start);
    found.dedup_by(|next, earlier| {
        let touches = next.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(next.end);
        }
        touches
    });
    found
}

impl Passage<'_> {
    /// The ranges of the passage's secrets, in any order. They may overlap.
    pub fn secrets(&self) -> Vec<Range<usize>> {
        let mut found = by_form(self.text);
        labelled::find(self, &mut found);
        lists::find(self, &mut found);
        let mut found = merged(found);
        let mut limit = self.text.len();
        for secret in found.iter_mut().rev() {
            secret.end = with_later_lines(&self.text[..limit], secret);
            limit = secret.start;
        }
        found
    }
}

/// A commit's hash or a checksum, when the word before it says so.
fn is_digest(text: &str, token: &Range<usize>) -> bool {
    let before =
        text[text.ceil_char_boundary(token.start.saturating_sub(24))..token.start].trim_end().trim_end_matches(':');
    let names_it = |term: &Term| term.meaning == Meaning::Digest && term.range.end == before.len();
    matches!(token.len(), 32 | 40 | 64 | 128)
        && text[token.clone()].bytes().all(|b| b.is_ascii_hexdigit())
        && terms_in(before, |_| false).last().is_some_and(names_it)
}

fn is_key_line(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|b| is_key_byte(b) || b"+/=".contains(&b))
}

/// A random key that is set in lines of one length, each too short to be judged alone.
fn stacked_keys(text: &str, found: &mut Vec<Range<usize>>) {
    let mut start = 0;
    let mut previous = "";
    for line in text.split('\n') {
        let is_alike = line.len() == previous.len() && (8..20).contains(&line.len()) && line != previous;
        if is_alike && is_key_line(line) && is_key_line(previous) && random::is_choppy(&[previous, line].concat()) {
            found.push(start - previous.len() - 1..start + line.len());
        }
        previous = line;
        start += line.len() + 1;
    }
}

/// Where a key ends that fills its line and goes on in the next ones.
fn with_later_lines(text: &str, key: &Range<usize>) -> usize {
    const NARROWEST: usize = 8;
    let last_line = text[key.clone()].rsplit('\n').next().unwrap_or_default();
    let fills_line = key.start == 0 || text[..key.start].ends_with('\n');
    let (mut end, width) = (key.end, last_line.len());
    while fills_line && width >= NARROWEST && changes(last_line) >= 2 && text[end..].starts_with('\n') {
        let line = &text[end + 1..run_end(text, end + 1, |b| b != b'\n')];
        let has_humps =
            line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        let is_random = changes(line) >= 2
            || (changes(line) == 1 && line.len() <= 5)
            || line.ends_with('=')
            || (has_humps && random::is_choppy(line));
        if !is_key_line(line) || line.len() > width || !is_random || is_quantity(line) {
            break;
        }
        end += 1 + line.len();
        if line.len() < width {
            break;
        }
    }
    end
}
