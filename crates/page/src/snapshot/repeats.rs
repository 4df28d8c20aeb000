//! A secret that the page repeats with no label: in a Copy button's name, a tooltip or another line.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::annotated::AnnotatedTree;
use super::transcript::{Transcript, mask_piece};
use crate::raw::Attribute;
use crate::sanitize::{Label, narrowed};

const WORDED: [Attribute; 5] =
    [Attribute::Alt, Attribute::AriaLabel, Attribute::AriaPlaceholder, Attribute::Placeholder, Attribute::Title];
/// How many nodes from a secret or a label an element still belongs with it.
const NEAR: usize = 12;
const LONGEST: usize = 400;

#[derive(Default)]
pub(super) struct Repeats {
    /// Secrets so distinctive that nothing else on a page would have the same letters and digits.
    distinct: HashSet<String>,
    /// The words of each secret, by the text node that holds them. They may be everyday words.
    words: BTreeMap<usize, Vec<String>>,
    /// A page may show dots after a label, and have the value in a tooltip.
    labels: BTreeMap<usize, Label>,
}

impl Repeats {
    pub fn learn(&mut self, tree: &AnnotatedTree, transcript: &Transcript, labels: &[Label], secrets: &[Range<usize>]) {
        let Transcript { text, pieces, .. } = transcript;
        let node_at = |at: usize| pieces.get(pieces.partition_point(|piece| piece.range.end <= at)).map(|it| it.node);
        for secret in secrets.iter().filter(|secret| secret.len() <= LONGEST) {
            let value = &text[secret.clone()];
            let forms = words(value).map(|word| bare(&value[word]));
            self.distinct.extend(forms.clone().chain([bare(value)]).filter(|form| is_distinct(form)));
            let node = node_at(secret.start).unwrap_or(tree.len());
            self.words.entry(node).or_default().extend(forms.chain([bare(value)]).filter(|form| form.len() >= 3));
        }
        self.labels.extend(labels.iter().filter_map(|label| Some((node_at(label.range.start)?, label.clone()))));
    }

    pub fn in_text<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let searched = if self.distinct.is_empty() { "" } else { text };
        words(searched).filter(|word| self.is_repeat(&text[word.clone()]))
    }

    fn is_repeat(&self, word: &str) -> bool {
        is_distinct(word) && self.distinct.contains(&bare(word))
    }

    pub fn in_attributes(&self, tree: &AnnotatedTree) -> BTreeMap<(usize, Attribute), String> {
        let mut masked = BTreeMap::new();
        for index in 0..tree.len() {
            for (name, value) in tree[index].attributes().filter(|(name, _)| WORDED.contains(name)) {
                let text = narrowed(value);
                let near: Vec<&String> = self
                    .words
                    .range(index.saturating_sub(NEAR)..index + NEAR)
                    .flat_map(|(_, words)| words)
                    .take(LONGEST)
                    .collect();
                let label = self.labels.range(index.saturating_sub(NEAR)..index).next_back();
                if self.distinct.is_empty() && near.is_empty() && label.is_none() {
                    continue;
                }
                let is_secret = |word: &str| {
                    self.is_repeat(word)
                        || (!near.is_empty() && near.contains(&&bare(word)))
                        || label.is_some_and(|(_, label)| label.is_value(word))
                };
                let secrets: Vec<_> = words(&text).filter(|word| is_secret(&text[word.clone()])).collect();
                if !secrets.is_empty() {
                    masked.insert((index, name), mask_piece(value, &text, 0..text.len(), &secrets));
                }
            }
        }
        masked
    }
}

/// The words of a text, without their punctuation. Chinese and Japanese put no space around a code, so another script
/// ends one.
fn words(text: &str) -> impl Iterator<Item = Range<usize>> + Clone {
    let is_outside = |c: char| c.is_whitespace() || c > '\u{52F}' || c == '=';
    let is_mark = move |c: char| is_outside(c) || ".,;:()[]\"'".contains(c);
    let mut end = 0;
    text.split_inclusive(is_outside).filter_map(move |piece| {
        end += piece.len();
        let rest = piece.trim_start_matches(is_mark);
        let start = end - rest.len();
        Some(start..start + rest.trim_end_matches(is_mark).len()).filter(|word| !word.is_empty())
    })
}

/// The letters and digits of a word, so that a number matches however it is grouped.
fn bare(word: &str) -> String {
    word.chars().filter(|c| c.is_alphanumeric()).collect()
}

fn is_distinct(word: &str) -> bool {
    word.len() >= 6 && word.bytes().any(|b| b.is_ascii_digit())
}
