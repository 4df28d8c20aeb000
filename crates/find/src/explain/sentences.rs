//! A page's sentences, each with the words that would be quoted for it.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::passages::Passage;
use crate::terms::{Lexicon, TermId};
use guide_page::raw::ElementId;

/// In characters: the most that is quoted of a paragraph, and of one with the list that it leads into.
pub(super) const QUOTE_LIMIT: usize = 280;
pub(super) const LIST_LIMIT: usize = 2 * QUOTE_LIMIT;
/// Joins a label to its value.
pub(super) const OF_LABEL: &str = " · ";
/// A passage of at most this many terms may be the label of the next, as "Total" is of a sum.
const LONGEST_LABEL: usize = 6;
/// In bytes. A shorter sentence, or a false start such as "e.g.", is read with the next.
const SHORTEST_SENTENCE: usize = 30;

#[derive(Clone)]
pub(super) struct Sentence {
    pub text: String,
    pub terms: Vec<TermId>,
    /// The sentences that are quoted with it, itself included.
    pub quoted: Range<usize>,
    /// The terms of its label, its columns, or what leads into its list.
    pub lead: Vec<TermId>,
    /// Its place among the headings.
    pub heading: Option<usize>,
    pub opens_section: bool,
    pub element: ElementId,
    /// What comes between it and the sentence before, in a quote.
    pub joint: &'static str,
    pub is_row: bool,
    pub is_folded: bool,
}

#[derive(Clone, Default)]
pub(super) struct Sentences {
    pub all: Vec<Sentence>,
    pub headings: Vec<(String, Vec<TermId>)>,
}

impl Sentences {
    pub fn of(passages: &[Passage], lexicon: &mut Lexicon) -> Self {
        let mut page = Self::default();
        // The last passage with its sentences, and those of the one that leads into the list at hand.
        let mut last: Option<(&Passage, Range<usize>)> = None;
        let mut introduction: Option<Range<usize>> = None;
        for passage in passages {
            if passage.is_heading {
                page.headings.push((passage.text.clone(), lexicon.read(&passage.text)));
                (last, introduction) = (None, None);
                continue;
            }
            let before = last.take();
            let own = page.add(passage, before.is_none(), lexicon);
            let leads_on =
                before.clone().filter(|(it, _)| it.text.ends_with([':', '：']) || !it.is_listed && passage.is_listed);
            introduction = leads_on.map(|it| it.1).or(introduction.filter(|_| passage.is_listed));
            if let Some(introduction) = &introduction {
                page.join(introduction.end - 1, own.clone(), if passage.is_listed { " • " } else { " " });
            } else if let Some((_, label)) = before.filter(|(label, at)| page.is_label(label, at, passage, &own)) {
                page.join(label.start, own.clone(), OF_LABEL);
            }
            last = Some((passage, own)).filter(|(_, own)| !own.is_empty());
        }
        page
    }

    fn add(&mut self, passage: &Passage, opens_section: bool, lexicon: &mut Lexicon) -> Range<usize> {
        let start = self.all.len();
        let row = passage.labelled.as_ref().filter(|row| row.chars().count() <= QUOTE_LIMIT);
        let lead = lexicon.read(&passage.columns);
        for text in row.map_or_else(|| split(&passage.text), |row| vec![row]) {
            self.all.push(Sentence {
                terms: lexicon.read(if row.is_some() { &passage.text } else { text }),
                text: text.to_owned(),
                quoted: 0..0,
                lead: lead.clone(),
                heading: self.headings.len().checked_sub(1),
                opens_section: opens_section && self.all.len() == start,
                element: passage.element,
                joint: "",
                is_row: passage.is_row,
                is_folded: passage.is_folded,
            });
        }
        let own = start..self.all.len();
        for at in own.clone() {
            // What follows a sentence more often completes it than what comes before.
            let fits = |range: Range<usize>| self.length(range) <= QUOTE_LIMIT;
            let end = (at + 2..=own.end).take_while(|&end| fits(at..end)).last().unwrap_or(at + 1);
            self.all[at].quoted = (start..at).rev().take_while(|&first| fits(first..end)).last().unwrap_or(at)..end;
        }
        own
    }

    fn is_label(&self, label: &Passage, at: &Range<usize>, value: &Passage, own: &Range<usize>) -> bool {
        let is_short = |at: &Range<usize>| at.len() == 1 && self.all[at.start].terms.len() <= LONGEST_LABEL;
        // Text with a number in it is a value, and so is not the label of the next passage.
        let is_plain = !label.is_row && !label.is_listed && !label.text.contains(char::is_numeric);
        is_short(at) && is_short(own) && is_plain && !value.is_row && label.nodes.end == value.nodes.start
    }

    /// Has a label or an introduction quoted with what it leads into, and that with it, as far as one quote holds.
    fn join(&mut self, lead: usize, own: Range<usize>, joint: &'static str) {
        let lead_terms = self.all[lead].terms.clone();
        let fits = self.all[lead].quoted.end == own.start && self.length(lead..own.end) <= LIST_LIMIT;
        for at in own.clone() {
            self.all[at].lead.extend(&lead_terms);
            self.all[at].joint = if at == own.start { joint } else { "" };
        }
        for at in (lead..own.end).filter(|_| fits) {
            self.all[at].quoted = lead..own.end;
        }
    }

    fn length(&self, range: Range<usize>) -> usize {
        self.all[range].iter().map(|it| it.text.chars().count() + it.joint.chars().count()).sum()
    }

    pub fn quote(&self, at: usize) -> String {
        let parts = self.all[self.all[at].quoted.clone()].iter().enumerate();
        parts.flat_map(|(place, it)| [if place == 0 { "" } else { it.joint }, &it.text]).collect()
    }
}

/// Each sentence keeps the space after it.
fn split(text: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for (at, sentence) in text.split_sentence_bound_indices() {
        for (place, part) in parts(at, sentence) {
            let is_due = place == at && place - start >= SHORTEST_SENTENCE;
            if is_due || (place > start && text[start..place + part.len()].chars().count() > QUOTE_LIMIT) {
                sentences.push(&text[start..place]);
                start = place;
            }
        }
    }
    sentences.push(&text[start..]);
    sentences
}

/// A sentence that no quote could hold is divided at its clauses, and such a clause at its words.
fn parts(mut at: usize, sentence: &str) -> impl Iterator<Item = (usize, &str)> {
    fn divided<'a>(text: &'a str, marks: &'static [char]) -> impl Iterator<Item = &'a str> {
        text.split_inclusive(if text.chars().count() > QUOTE_LIMIT { marks } else { &[] })
    }
    let parts = divided(sentence, &[',', ';', '、', '，']).flat_map(|clause| divided(clause, &[' ']));
    parts.map(move |part| {
        at += part.len();
        (at - part.len(), part)
    })
}
