//! The texts that the helper compares with a question, and the signals that come of its reply.

use std::collections::{HashMap, HashSet};

use crate::clues::best;
use crate::index::Index;
use crate::search::Candidate;
use crate::signals::Signal::{self, *};
use crate::standing;
use guide_page::sanitize::Clean;
use guide_protocol::similarity::{Cosine, MOST_TEXTS, Similarity};

/// In characters. The start of a label says what it is for.
const TEXT_LIMIT: usize = 80;
const PART_LIMIT: usize = 40;

/// A term of the question that is compared by itself.
#[derive(Clone)]
pub(crate) struct Term {
    pub text: String,
    pub weight: f32,
    /// Its best similarity to any word on the page.
    pub in_page: f32,
}

/// What stands for a page's controls. Each text is here once.
#[derive(Default)]
pub(crate) struct Texts {
    pub all: Vec<Clean>,
    /// By node, as positions in `all`.
    own: HashMap<usize, OwnTexts>,
}

#[derive(Clone, Copy)]
struct OwnTexts {
    label: Option<usize>,
    record: Option<usize>,
    /// The label with its record, or else with its hint.
    whole: Option<usize>,
}

impl Texts {
    pub fn of(index: &Index) -> Self {
        let mut texts = Self::default();
        let mut places: HashMap<String, usize> = HashMap::new();
        let mut place = |parts: &[&str]| {
            let limit = if parts.len() > 1 { PART_LIMIT } else { TEXT_LIMIT };
            let parts = parts.iter().map(|part| part.char_indices().nth(limit).map_or(*part, |(end, _)| &part[..end]));
            let text = parts.collect::<Vec<_>>().join(" ").trim_matches([' ', ':', '*', '…']).to_owned();
            (!text.is_empty()).then(|| {
                *places.entry(text).or_insert_with_key(|text| {
                    texts.all.push(Clean::new(text, TEXT_LIMIT));
                    texts.all.len() - 1
                })
            })
        };
        let candidates = index.snapshot.nodes.iter().enumerate().filter(|(at, _)| standing::is_candidate(index, *at));
        for (at, node) in candidates {
            let label: &str = node.caption();
            let record: Vec<&str> = index.record_words(at).map(|words| &**words).collect();
            let more = [&node.name, &node.hint, &node.icon].into_iter().map(|words| &**words);
            let more = more.filter(|&words| words != label && words.contains(char::is_alphabetic)).take(1);
            let whole: Vec<&str> =
                [label].into_iter().chain(if record.is_empty() { more.collect() } else { record.clone() }).collect();
            texts.own.insert(at, OwnTexts { whole: place(&whole), label: place(&[label]), record: place(&record) });
        }
        texts
    }

    /// Their positions, in the order of the nodes, as many as one message takes.
    pub fn of_nodes(&self, nodes: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut seen = HashSet::new();
        let own = nodes.filter_map(|node| self.own.get(&node)).flat_map(|own| [own.label, own.whole, own.record]);
        own.flatten().filter(|&text| seen.insert(text)).take(MOST_TEXTS).collect()
    }
}

/// Says whether any label had been compared.
pub(crate) fn measure(
    texts: &Texts,
    terms: &[Term],
    by_text: &[Option<&Similarity>],
    candidates: &mut [Candidate],
) -> bool {
    let similarity =
        |candidate: &Candidate, text: fn(&OwnTexts) -> Option<usize>| by_text[text(texts.own.get(&candidate.node)?)?];
    let label = |candidate: &Candidate| similarity(candidate, |own| own.label);
    let whole = |candidate: &Candidate| similarity(candidate, |own| own.whole).or_else(|| label(candidate));
    if candidates.iter().all(|candidate| whole(candidate).is_none()) {
        return false;
    }
    spread(candidates, [Meaning, MeaningDeviation, MeaningBehind], |candidate| Some(whole(candidate)?.direct));
    spread(candidates, [Concept, ConceptDeviation, ConceptBehind], |candidate| Some(label(candidate)?.concept));
    spread(candidates, [BestConcept, BestConceptDeviation, BestConceptBehind], |candidate| {
        Some(label(candidate)?.best)
    });

    let asked = terms.iter().map(|term| term.weight).sum::<f32>().max(f32::EPSILON);
    for (position, term) in terms.iter().enumerate() {
        let sense = |similarity: Option<&Similarity>| {
            similarity.and_then(|similarity| similarity.terms.get(position)).map_or(0.0, sense)
        };
        let mut explanations = Vec::with_capacity(candidates.len());
        for candidate in candidates.iter_mut() {
            let (found, hinted) = candidate.found[position];
            let senses = [sense(label(candidate)), sense(similarity(candidate, |own| own.record))];
            let signals = &mut candidate.signals;
            let kinds =
                [[LabelSense, LabelSenseAdds, LabelSenseAlone], [RecordSense, RecordSenseAdds, RecordSenseAlone]];
            for (sense, [share, adds, alone]) in senses.into_iter().zip(kinds) {
                signals[share] += term.weight * sense / asked;
                signals.raise(adds, term.weight * sense * (1.0 - found));
                signals.raise(alone, term.weight * sense * (1.0 - term.in_page));
            }
            let explained = best([found, 0.7 * hinted].into_iter().chain(senses));
            signals[SenseShare] += term.weight * explained / asked;
            signals.raise(SenseGap, term.weight * (1.0 - explained));
            explanations.push(explained);
        }
        let most = best(explanations.iter().copied());
        for (candidate, explained) in candidates.iter_mut().zip(explanations) {
            candidate.signals[SenseMissed] += term.weight * (most - explained) / 2.0;
        }
    }
    true
}

/// Stretches the range in which unrelated words end and synonyms begin to run from 0 to 1.
fn sense(cosine: &Cosine) -> f32 {
    ((cosine.value() - 0.1) / 0.6).clamp(0.0, 1.0)
}

/// A control that was not compared is taken to be as like the question as most are.
fn spread(candidates: &mut [Candidate], signals: [Signal; 3], cosine: impl Fn(&Candidate) -> Option<Cosine>) {
    let values: Vec<Option<f32>> = candidates.iter().map(|candidate| cosine(candidate).map(Cosine::value)).collect();
    let known = || values.iter().flatten();
    let count = known().count().max(1) as f32;
    let mean = known().sum::<f32>() / count;
    let deviation = (known().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt() + 0.02;
    let most = known().copied().fold(mean, f32::max);
    for (candidate, value) in candidates.iter_mut().zip(&values) {
        let value = value.unwrap_or(mean);
        let measures = [value, (value - mean) / deviation / 3.0, value - most];
        signals.into_iter().zip(measures).for_each(|(signal, measure)| candidate.signals[signal] = measure);
    }
}
