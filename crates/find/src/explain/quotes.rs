//! The passages of a page that answer a question, in the page's own words.

use unicode_segmentation::UnicodeSegmentation;

use super::passages::{self, Passage};
use crate::terms::{Lexicon, Term, TermId, Tolerance};
use guide_page::raw::ElementId;
use guide_page::sanitize::Clean;
use guide_page::snapshot::Snapshot;
use guide_protocol::similarity::Similarity;

/// In characters. A longer passage is quoted a few sentences at a time.
const QUOTE_LIMIT: usize = 280;
/// A passage of at most this many terms may be the label of the next, as "Total" is of a sum.
const LONGEST_LABEL: usize = 6;
/// This many quotes are compared by embeddings.
const MOST_COMPARED: usize = 32;
const MOST_SHOWN: usize = 3;
const WORTH_SHOWING: f32 = 0.45;
/// A further quote is shown if it has this share of the best score.
const SHOWN_RUNNER_UP: f32 = 0.85;

#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub text: Clean,
    /// The paragraph or row that holds it.
    pub element: ElementId,
}

/// The likeliest quotes, best first, each with the share of the question that it covers.
pub struct Quoting(Vec<(Quote, f32)>);

/// Some sentences of a passage, with the terms that they and their context hold.
struct Piece {
    text: String,
    element: ElementId,
    own: Vec<TermId>,
    context: Vec<TermId>,
}

impl Quoting {
    pub fn new(snapshot: &Snapshot, question: &str) -> Self {
        let mut lexicon = Lexicon::default();
        let pieces = pieces(&passages::all(snapshot), &mut lexicon);
        let mut asking = Lexicon::default();
        let mut terms = asking.question(question);
        terms.retain(|term| !term.is_filler());

        let (mut scores, mut asked) = (vec![0.0; pieces.len()], f32::EPSILON);
        let mut is_asked = vec![false; lexicon.terms.len()];
        for term in terms {
            let similarity = similarity(term, &lexicon);
            for (is_asked, similarity) in is_asked.iter_mut().zip(&similarity) {
                *is_asked |= *similarity > 0.0;
            }
            let within = |terms: &[TermId]| terms.iter().map(|&id| similarity[id]).fold(0.0, f32::max);
            let found: Vec<f32> =
                pieces.iter().map(|piece| within(&piece.own).max(0.8 * within(&piece.context))).collect();
            let holders = found.iter().filter(|found| **found > 0.5).count();
            // A question has words that no answer repeats, as "long" is in "how long".
            let weight = term.weight * if holders == 0 { 0.5 } else { 1.0 / (1.0 + 0.2 * (holders as f32).ln()) };
            for (score, found) in scores.iter_mut().zip(found) {
                *score += weight * found;
            }
            asked += weight;
        }
        // A passage that only repeats the question answers nothing.
        let adds = |piece: &Piece| piece.own.iter().any(|&id| !is_asked[id] && !lexicon.terms[id].is_filler());
        let mut scored: Vec<(&Piece, f32)> = pieces.iter().zip(scores).filter(|(piece, _)| adds(piece)).collect();
        // Among equals a sentence is likelier to be an answer than a stray word is.
        let is_sentence = |piece: &Piece| piece.own.len() > LONGEST_LABEL;
        scored.sort_by(|a, b| b.1.total_cmp(&a.1).then(is_sentence(b.0).cmp(&is_sentence(a.0))));
        let quote = |(piece, score): (&Piece, f32)| {
            (Quote { text: Clean::new(&piece.text, QUOTE_LIMIT), element: piece.element }, score / asked)
        };
        Self(scored.into_iter().take(MOST_COMPARED).map(quote).collect())
    }

    pub fn retain(&mut self, is_kept: impl Fn(ElementId) -> bool) {
        self.0.retain(|(quote, _)| is_kept(quote.element));
    }

    /// What to compare with the question by embeddings.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = Clean> {
        self.0.iter().map(|(quote, _)| quote.text.clone())
    }

    /// The quotes to show. `similarities` go with [`Quoting::texts`], and are empty when there is no helper.
    pub fn best(&self, similarities: &[Option<Similarity>]) -> Vec<Quote> {
        let score = |(at, (quote, by_words)): (usize, &(Quote, f32))| {
            let cosine =
                similarities.get(at).and_then(Option::as_ref).map_or(0.0, |similarity| similarity.direct.value());
            // Unrelated sentences lie at about 0.6, and a sentence that answers from about 0.7.
            let by_embeddings = ((cosine - 0.6) / 0.2).clamp(0.0, 1.0);
            (quote.clone(), by_words.max(by_embeddings) + 0.5 * by_words.min(by_embeddings))
        };
        let mut scored: Vec<(Quote, f32)> = self.0.iter().enumerate().map(score).collect();
        scored.sort_by(|a, b| b.1.total_cmp(&a.1));
        let least = scored.first().map_or(0.0, |(_, top)| SHOWN_RUNNER_UP * top).max(WORTH_SHOWING);
        let mut shown: Vec<Quote> = Vec::new();
        for (quote, _) in scored.into_iter().take_while(|(_, score)| *score >= least) {
            let is_new = shown.iter().all(|other| other.element != quote.element && !other.text.contains(&*quote.text));
            shown.extend((is_new && shown.len() < MOST_SHOWN).then_some(quote));
        }
        shown
    }
}

/// The term's similarity to each term of the page.
fn similarity(term: &Term, page: &Lexicon) -> Vec<f32> {
    let tolerance = Tolerance { typos: !term.is_known() && !page.has(&term.text), mishearing: false };
    page.terms.iter().map(|other| term.similarity(other, tolerance)).collect()
}

fn pieces(passages: &[Passage], lexicon: &mut Lexicon) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut heading = Vec::new();
    let mut label: Option<(&Passage, Vec<TermId>)> = None;
    for passage in passages {
        let before = label.take().filter(|(before, _)| before.nodes.end == passage.nodes.start && !passage.is_row);
        if passage.is_heading {
            heading = lexicon.read(&passage.text);
            continue;
        }
        let mut context = [heading.clone(), lexicon.read(&passage.columns)].concat();
        context.extend(before.iter().flat_map(|(_, terms)| terms));
        for text in sentences(&passage.text) {
            let own = lexicon.read(text);
            let is_short = own.len() <= LONGEST_LABEL && text == passage.text;
            let text = match (&before, &passage.labelled) {
                (Some((before, _)), _) if is_short => format!("{} · {text}", before.text),
                (_, Some(row)) if row.chars().count() <= QUOTE_LIMIT => row.clone(),
                _ => text.to_owned(),
            };
            // Text with a number in it is a value, and so is not the label of the next passage.
            let is_label = is_short && !passage.is_row && !passage.text.contains(char::is_numeric);
            label = is_label.then(|| (passage, own.clone()));
            pieces.push(Piece { text, element: passage.element, own, context: context.clone() });
        }
    }
    pieces
}

/// Whole sentences, as many at a time as one quote holds.
fn sentences(text: &str) -> Vec<&str> {
    if text.len() <= QUOTE_LIMIT {
        return vec![text];
    }
    let (mut groups, mut start) = (Vec::new(), 0);
    for (at, part) in text.split_sentence_bound_indices().flat_map(|(at, sentence)| parts(at, sentence)) {
        if at > start && text[start..at + part.len()].chars().count() > QUOTE_LIMIT {
            groups.push(text[start..at].trim_end());
            start = at;
        }
    }
    groups.push(&text[start..]);
    groups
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
