//! Decides which element an anchor means, if any.
//!
//! Being the best match proves nothing: when an element goes, its twin or its neighbour becomes the best match. So each
//! candidate gets the odds that it is the anchor's element, and neither one of its saved lookalikes nor an unrelated
//! element. Together these odds say whether the element is still there, and the candidates share that probability.

use super::compare::similarities;
use super::counts::Counts;
use super::features::{Feature, Similarity};
use super::lookalikes::{self, Fingerprint, Lookalike, MOST_LOOKALIKES};
use super::neighbours::JOINT;
use super::page::{Element, Page};
use super::{Anchor, Located};

const MOST_CANDIDATES: usize = 24;
const MOST_OFFERED: usize = 3;
/// The probability at which an element is found.
const SURE: f32 = 0.88;
/// The probability that an element needs to be offered, and that the offered ones need together.
const POSSIBLE: f32 = 0.03;
const SURE_OF_ONE: f32 = 0.99;
/// The score at which an element is as likely to be the anchor's as to be unrelated.
const EVEN_SCORE: f32 = 6.0;
/// The lead over a lookalike at which an element is as likely to be the anchor's as to be that lookalike.
const EVEN_LEAD: f32 = -1.1;
/// What a candidate earns when another is far closer to a saved lookalike, which is then accounted for, and what it
/// loses when no other comes near.
const ACCOUNTED_FOR: f32 = 3.4;
const UNACCOUNTED_FOR: f32 = 2.0;
/// The difference in [`Lookalike::distance`] that counts as far.
const FAR: f32 = 3.0;
/// The weights of odds and of score in the choice among candidates. Odds ignore whatever the nearest lookalike had too,
/// and that may be all that tells an element from a new copy of it.
const CHOICE: [f32; 2] = [0.74, 0.17];
/// A wrapper that scores this much less than the element inside it is no candidate.
const WRAPPER_MARGIN: f32 = 2.0;
/// Scales the score of a hand-written or imported anchor, which has few features, each chosen on purpose.
const SPARSE_SCALE: f32 = 6.0;
/// How many surrounding phrases an anchor must know before an element with wholly other words can match it.
const FEWEST_CONTEXT_PHRASES: usize = 3;
const IDENTITIES: [Feature; 5] = [Feature::Marker, Feature::TestId, Feature::Id, Feature::Field, Feature::Link];

struct Candidate<'a> {
    index: usize,
    element: &'a Element,
    similarity: Similarity,
    fingerprint: Fingerprint,
}

/// Only an element that `is_offered` is an answer.
pub(super) fn locate(page: &Page, counts: &[Counts], anchor: &Anchor, is_offered: fn(&Element) -> bool) -> Located {
    let candidates = candidates(page, counts, anchor);
    let is_unchanged = |candidate: &&Candidate| {
        candidate.similarity.score() > 0.0 && candidate.similarity == candidate.similarity.at_best()
    };
    let unchanged: Vec<_> = candidates.iter().filter(is_unchanged).map(|candidate| candidate.element).collect();
    let chosen = if unchanged.is_empty() { likeliest(&candidates, anchor, is_offered) } else { unchanged };
    let seen = chosen.into_iter().filter(|element| is_offered(element)).take(MOST_OFFERED);
    let seen: Vec<_> = seen.map(|element| element.id).collect();
    match seen[..] {
        [] => Located::Lost,
        [only] => Located::Found(only),
        _ => Located::Ambiguous(seen),
    }
}

/// The best-scoring elements. Hidden ones count, so that a lesser match is not taken just because the best is hidden.
fn candidates<'a>(page: &'a Page, counts: &[Counts], anchor: &Anchor) -> Vec<Candidate<'a>> {
    let mut best: Vec<((f32, bool), usize, Similarity)> = Vec::new();
    for (index, similarity) in similarities(page, counts, anchor).enumerate() {
        let merit = (similarity.score(), page.elements[index].is_visible);
        let place = best.partition_point(|(other, ..)| *other >= merit);
        if place < MOST_CANDIDATES && !is_stood_in_for(page, index) {
            best.insert(place, (merit, index, similarity));
            best.truncate(MOST_CANDIDATES);
        }
    }
    let candidate = |(_, index, similarity)| Candidate {
        index,
        fingerprint: lookalikes::fingerprint(page, index),
        element: &page.elements[index],
        similarity,
    };
    best.into_iter().map(candidate).collect()
}

/// One element if it is sure, a few if one of them surely is the anchor's, or else none.
fn likeliest<'a>(candidates: &[Candidate<'a>], anchor: &Anchor, is_offered: fn(&Element) -> bool) -> Vec<&'a Element> {
    let lookalikes: Vec<Lookalike> =
        anchor.lookalikes.iter().take(MOST_LOOKALIKES).map(|lookalike| Lookalike::read(lookalike)).collect();
    let is_possible = |Candidate { similarity, .. }: &Candidate| {
        let is_other_row =
            is_in_another_row(similarity, anchor, &lookalikes) || has_replaced_only_row(similarity, anchor);
        similarity.score() > 0.0 && !is_other_row && !lacks_context(similarity, anchor)
    };
    let distances_from = |lookalike: &Lookalike| {
        candidates.iter().map(|one| lookalike.distance(&one.similarity, one.fingerprint)).collect()
    };
    let distances: Vec<Vec<f32>> = lookalikes.iter().map(distances_from).collect();
    let possible = candidates.iter().enumerate().filter(|(_, one)| is_possible(one) && !is_wrapper(one, candidates));
    let possible: Vec<_> =
        possible.map(|(at, one)| (one, log_odds(one, at, anchor, &lookalikes, &distances))).collect();
    // The case that the element has gone has log odds of 0.
    let gone = (-log_sum(possible.iter().map(|&(_, odds)| odds).chain([0.0]))).exp();
    let merit =
        |(one, odds): (&Candidate<'a>, f32)| (one.element, CHOICE[0] * odds + CHOICE[1] * one.similarity.score());
    let mut ranked: Vec<_> = possible.into_iter().map(merit).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let all = log_sum(ranked.iter().map(|&(_, merit)| merit));
    let chances = ranked.into_iter().map(|(element, merit)| (element, (1.0 - gone) * (merit - all).exp()));
    let offered = chances.filter(|&(element, chance)| is_offered(element) && chance >= POSSIBLE).take(MOST_OFFERED);
    let (elements, chances): (Vec<_>, Vec<f32>) = offered.unzip();
    if chances.first().is_some_and(|&chance| chance >= SURE) {
        vec![elements[0]]
    } else if chances.iter().sum::<f32>() >= SURE_OF_ONE {
        elements
    } else {
        Vec::new()
    }
}

/// The log odds that candidate number `at` is the anchor's element. For each lookalike, `distances` has how far every
/// candidate is from it.
fn log_odds(one: &Candidate, at: usize, anchor: &Anchor, lookalikes: &[Lookalike], distances: &[Vec<f32>]) -> f32 {
    let over = |(lookalike, distances): (&Lookalike, &Vec<f32>)| {
        let others = distances[..at].iter().chain(&distances[at + 1..]);
        let accounted_for = ((distances[at] + log_sum(others.map(|distance| -distance))) / FAR).clamp(-1.0, 1.0);
        // A filter may leave one row of many, and its words still tell which.
        let is_told_by_row = one.similarity.agrees(Feature::Row) && is_weak(&lookalike.similarity, Feature::Row);
        let penalty = if is_told_by_row { 0.0 } else { UNACCOUNTED_FOR };
        lookalike.lead_of(&one.similarity, one.fingerprint)
            + accounted_for * (if accounted_for > 0.0 { ACCOUNTED_FOR } else { penalty })
            - EVEN_LEAD
    };
    let scale = if anchor.is_sparse() { SPARSE_SCALE } else { 1.0 };
    let leads = lookalikes.iter().zip(distances).map(over).chain([scale * one.similarity.score() - EVEN_SCORE]);
    -log_sum(leads.map(|lead| -lead))
}

/// Adds odds that are given as logarithms, since a marker's are too large for a float.
fn log_sum(terms: impl Iterator<Item = f32>) -> f32 {
    terms.reduce(|a, b| a.max(b) + (-(a - b).abs()).exp().ln_1p()).unwrap_or(f32::MIN)
}

fn is_stood_in_for(page: &Page, index: usize) -> bool {
    page.elements[index].control.is_some_and(|control| page.elements[control].input == Some(index))
}

fn is_weak(similarity: &Similarity, feature: Feature) -> bool {
    similarity.share(feature).is_some_and(|share| share < 0.3)
}

/// A wrapper has the words and the place of what it wraps, so the two would split the probability.
fn is_wrapper(one: &Candidate, candidates: &[Candidate]) -> bool {
    let end = |candidate: &Candidate| candidate.index + candidate.element.size;
    let is_core = |other: &Candidate| {
        let lead = other.similarity.score() - one.similarity.score();
        if other.similarity.share(Feature::Tag) == one.similarity.share(Feature::Tag) {
            end(other) == end(one) && other.index.abs_diff(one.index) <= 2 && lead > WRAPPER_MARGIN
        } else {
            !one.element.phrases.is_empty() && other.similarity.agrees(Feature::Tag) && lead > 0.0
        }
    };
    candidates.iter().any(|other| other.element.phrases == one.element.phrases && is_core(other))
}

/// Whether a candidate is a twin in another row. Such a twin may have moved into the anchor's very position, so only an
/// identifier that no lookalike shared can make up for a row that differs.
fn is_in_another_row(similarity: &Similarity, anchor: &Anchor, lookalikes: &[Lookalike]) -> bool {
    let is_told_by_words = anchor.twins == 0 && (similarity.agrees(Feature::Name) || similarity.agrees(Feature::Text));
    let is_own = |feature| {
        similarity.agrees(feature) && lookalikes.iter().all(|lookalike| is_weak(&lookalike.similarity, feature))
    };
    !is_told_by_words && is_weak(similarity, Feature::Row) && !IDENTITIES.into_iter().any(is_own)
}

/// Whether a table that a search had cut to one row now shows another record. The button has no twin there, and nothing
/// says which of the row's words identify the record, so all must match.
fn has_replaced_only_row(similarity: &Similarity, anchor: &Anchor) -> bool {
    let is_in_table = anchor.within.split(' ').any(|word| matches!(word, "td" | "tr"));
    let was_alone = anchor.twins == 0 && anchor.row_place.is_some_and(|[_, rows]| rows == 1);
    let is_named = similarity.agrees(Feature::Marker) || similarity.agrees(Feature::Link);
    is_in_table && was_alone && !is_named && similarity.share(Feature::Row).is_some_and(|share| share < 0.9)
}

/// Whether a candidate has wholly other words, with too little context to trust it. The same box under the same heading
/// does not make "Delete" a reworded "Save".
fn lacks_context(similarity: &Similarity, anchor: &Anchor) -> bool {
    let around = anchor.neighbours.iter().map(|neighbour| neighbour.0.as_str()).chain(anchor.row.split(JOINT));
    similarity.share(Feature::AllWords) == Some(0.0)
        && !IDENTITIES.into_iter().any(|feature| similarity.agrees(feature))
        && around.filter(|phrase| !phrase.is_empty()).count() < FEWEST_CONTEXT_PHRASES
}
