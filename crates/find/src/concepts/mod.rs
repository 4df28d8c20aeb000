//! Interface concepts: what a control is labelled, and how people ask for it when they do not know.
//!
//! The lists beside this file are model-written, without sight of any test case, and nothing in them
//! may exist for one site. `build.rs` names them. A line is `label, label = wish; wish`.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::terms::{Lexicon, Term, TermId};

static LISTS: LazyLock<String> = LazyLock::new(|| {
    let bytes = miniz_oxide::inflate::decompress_to_vec(include_bytes!(concat!(env!("OUT_DIR"), "/concepts")));
    String::from_utf8(bytes.expect("build.rs deflated it")).expect("build.rs read it as text")
});
/// A label that holds a synonym of the concept's own word is that concept this far.
const BY_SYNONYM: f32 = 0.75;

pub(super) type ConceptId = usize;

/// A concept as it is written.
pub struct Concept {
    pub labels: Vec<&'static str>,
    pub wishes: Vec<&'static str>,
}

/// Every concept, in a fixed order, so that a position identifies one.
pub fn concepts() -> impl Iterator<Item = Concept> {
    let lines = LISTS.lines().filter_map(|line| line.split_once('='));
    lines.map(|(labels, wishes)| Concept {
        labels: labels.split(',').map(str::trim).collect(),
        wishes: wishes.split(';').map(str::trim).collect(),
    })
}

struct Phrase {
    concept: ConceptId,
    terms: Vec<TermId>,
}

#[derive(Default)]
pub(super) struct Concepts {
    pub count: usize,
    lexicon: Lexicon,
    /// Both labels and wishes, since a person may know another label for the same thing.
    phrases: Vec<Phrase>,
    /// For each term, the phrases that hold it.
    holders: Vec<Vec<usize>>,
    /// For each term, 1 when only one concept has it, falling towards 0 as more do.
    rarity: Vec<f32>,
    /// The phrases that are labels, under each sense of each of their terms.
    labels: HashMap<Sense, Vec<usize>>,
}

#[derive(Eq, Hash, PartialEq)]
enum Sense {
    Stem(String),
    Synonyms(usize),
}

fn senses(term: &Term) -> impl Iterator<Item = Sense> {
    term.synonyms().iter().copied().map(Sense::Synonyms).chain([Sense::Stem(term.stem.clone())])
}

/// How well one question matches one concept. Each number runs from 0 to 1.
#[derive(Clone, Default)]
pub(super) struct ConceptMatch {
    /// The question's similarity to the concept's nearest wish or label.
    pub nearest: f32,
    /// For each term of the question, how well it hints at the concept. Empty when none does.
    pub hints: Vec<f32>,
}

pub(super) static CONCEPTS: LazyLock<Concepts> = LazyLock::new(Concepts::read);

impl Concepts {
    fn read() -> Self {
        let mut all = Self::default();
        for (concept, Concept { labels, wishes }) in concepts().enumerate() {
            all.count += 1;
            for (position, text) in labels.iter().chain(&wishes).enumerate() {
                let mut terms = all.lexicon.read(text);
                terms.retain(|&term| !all.lexicon.terms[term].is_filler());
                if let Some(&first) = terms.first().filter(|_| position < labels.len()) {
                    for sense in senses(&all.lexicon.terms[first]) {
                        all.labels.entry(sense).or_default().push(all.phrases.len());
                    }
                }
                all.phrases.push(Phrase { concept, terms });
            }
        }
        all.holders = vec![Vec::new(); all.lexicon.terms.len()];
        let mut by_stem: HashMap<&str, Vec<ConceptId>> = HashMap::new();
        for (position, phrase) in all.phrases.iter().enumerate() {
            for &term in &phrase.terms {
                all.holders[term].push(position);
                let seen = by_stem.entry(&all.lexicon.terms[term].stem).or_default();
                seen.extend((seen.last() != Some(&phrase.concept)).then_some(phrase.concept));
            }
        }
        let rarity = |term: &Term| by_stem.get(&*term.stem).map_or(0.0, |seen| all.rarity_among(seen.len()));
        all.rarity = all.lexicon.terms.iter().map(rarity).collect();
        all
    }

    /// Whether it is a word of interfaces or of wishes, and so no name.
    pub fn knows(&self, term: &Term) -> bool {
        term.is_known() || self.lexicon.has(&term.text)
    }

    fn rarity_among(&self, concepts: usize) -> f32 {
        1.0 - (concepts as f32).ln() / (self.count as f32).ln()
    }

    fn weight(&self, term: TermId) -> f32 {
        self.lexicon.terms[term].weight.max(0.5) * self.rarity[term]
    }

    /// The concepts that have one of their labels within this wording, and how much of it that is.
    pub fn named_by(&self, wording: &[&Term]) -> Vec<(ConceptId, f32)> {
        let mut labels: Vec<usize> = wording
            .iter()
            .flat_map(|term| senses(term))
            .filter_map(|sense| self.labels.get(&sense))
            .flatten()
            .copied()
            .collect();
        labels.sort_unstable();
        labels.dedup();
        let said: f32 = wording.iter().filter(|term| !term.is_number()).map(|term| term.weight).sum();
        let mut named: Vec<(ConceptId, f32)> = Vec::new();
        for label in labels.into_iter().map(|label| &self.phrases[label]) {
            let (mut fit, mut covered) = (1.0_f32, 0.0);
            for own in label.terms.iter().map(|&term| &self.lexicon.terms[term]) {
                let same = wording.iter().find(|term| term.stem == own.stem).map(|term| (1.0, term.weight));
                let similar =
                    || wording.iter().find(|term| term.is_synonym_of(own)).map(|term| (BY_SYNONYM, term.weight));
                let (similarity, weight) = same.or_else(similar).unwrap_or_default();
                fit = fit.min(similarity);
                covered += weight;
            }
            let fit = fit * (0.3 + 0.7 * (covered / said.max(f32::EPSILON)).min(1.0));
            match named.last_mut() {
                Some((concept, best)) if *concept == label.concept => *best = best.max(fit),
                _ if fit > 0.0 => named.push((label.concept, fit)),
                _ => {}
            }
        }
        named
    }

    /// How well the question matches each concept.
    pub fn matched_by(&self, question: &[&Term]) -> Vec<ConceptMatch> {
        let mut concept_matches = vec![ConceptMatch::default(); self.count];
        let mut overlaps = vec![0.0_f32; self.phrases.len()];
        let mut asked = f32::EPSILON;
        for (position, term) in question.iter().enumerate().filter(|(_, term)| !term.is_filler()) {
            let mut in_phrase: HashMap<usize, f32> = HashMap::new();
            let mut rarity = 1.0;
            for (id, own) in self.lexicon.terms.iter().enumerate() {
                let similarity = if own.stem == term.stem {
                    rarity = self.rarity[id];
                    1.0
                } else if own.is_synonym_of(term) {
                    BY_SYNONYM
                } else {
                    continue;
                };
                for &phrase in &self.holders[id] {
                    let best = in_phrase.entry(phrase).or_default();
                    *best = best.max(similarity * self.rarity[id]);
                }
            }
            let weight = term.weight.max(0.5);
            asked += weight * rarity;
            for (phrase, strength) in in_phrase {
                overlaps[phrase] += weight * strength.min(rarity);
                let hints = &mut concept_matches[self.phrases[phrase].concept].hints;
                hints.resize(question.len(), 0.0);
                hints[position] = hints[position].max(strength.min(rarity));
            }
        }
        for (phrase, overlap) in self.phrases.iter().zip(overlaps).filter(|(_, overlap)| *overlap > 0.0) {
            let said: f32 = phrase.terms.iter().map(|&term| self.weight(term)).sum();
            let nearest = &mut concept_matches[phrase.concept].nearest;
            *nearest = nearest.max((overlap / (asked * said).sqrt()).min(1.0));
        }
        concept_matches
    }
}
