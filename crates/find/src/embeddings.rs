//! The signals that come from the helper's comparison of embeddings.

use crate::candidate::{Candidate, spread};
use crate::embedded_texts::{OwnTexts, Texts};
use crate::signals::Signal::*;
use crate::term_matches::best;
use guide_protocol::similarity::{Cosine, Similarity};

/// A term of the question that is compared by itself.
#[derive(Clone)]
pub(crate) struct ComparedTerm {
    pub text: String,
    pub weight: f32,
    /// Its best similarity to any word on the page.
    pub in_page: f32,
}

/// Sets the embedding signals of each candidate. Returns false if the helper compared no label.
pub(crate) fn measure(
    texts: &Texts,
    terms: &[ComparedTerm],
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
    spread(candidates, [Embedding, EmbeddingDeviation, EmbeddingBehind], |candidate| {
        Some(whole(candidate)?.direct.value())
    });
    spread(candidates, [SectionEmbedding, SectionDeviation, SectionBehind], |candidate| {
        Some(similarity(candidate, |own| own.section)?.direct.value())
    });
    for candidate in candidates.iter_mut() {
        let own = label(candidate).map(|it| it.direct.value());
        candidate.signals[LabelEmbedding] = own.unwrap_or(candidate.signals[Embedding]);
    }
    spread(candidates, [Scent, ScentDeviation, ScentBehind], |candidate| Some(label(candidate)?.scent.value()));
    spread(candidates, [Concept, ConceptDeviation, ConceptBehind], |candidate| Some(label(candidate)?.concept.value()));
    spread(candidates, [BestConcept, BestConceptDeviation, BestConceptBehind], |candidate| {
        Some(label(candidate)?.best.value())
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

/// Rescales a cosine so that unrelated words give 0 and synonyms give 1.
fn sense(cosine: &Cosine) -> f32 {
    ((cosine.value() - 0.1) / 0.6).clamp(0.0, 1.0)
}
