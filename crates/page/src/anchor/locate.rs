//! Decides which element an anchor means, if any.
//!
//! The best match proves nothing: when an element goes, its twin or its neighbour becomes the best
//! match. So each contender gets the odds that it is the anchor's element and neither a rival nor a
//! stranger. Together these odds say whether the element is still there, and the contenders share
//! that probability.

use super::census::Counts;
use super::compare::likenesses;
use super::neighbours::JOINT;
use super::page::{Element, Page};
use super::rivals::{self, MOST_RIVALS, Print, Rival};
use super::signals::{Likeness, Signal};
use super::{Anchor, Located};

const MOST_CONTENDERS: usize = 24;
const MOST_OFFERED: usize = 3;
/// The probability at which an element is found.
const SURE: f32 = 0.88;
/// The probability that an element needs to be offered, and that the offered ones need together.
const POSSIBLE: f32 = 0.03;
const SURE_OF_ONE: f32 = 0.99;
/// The score at which an element is as likely to be the anchor's as to be a stranger.
const EVEN_SCORE: f32 = 6.0;
/// The same for its lead over a rival.
const EVEN_LEAD: f32 = -1.1;
/// What it earns when another contender is far more like a rival than it is, and loses when none comes near.
const ALIBI: f32 = 3.4;
const NO_ALIBI: f32 = 2.0;
/// The difference in [`Rival::distance`] that counts as far.
const FAR: f32 = 3.0;
/// What odds and score count for in the choice among contenders. Odds ignore whatever the nearest rival had too,
/// and that may be all that tells an element from a new copy of it.
const CHOICE: [f32; 2] = [0.74, 0.17];
/// How much less than an element its wrapper must score to be taken for no more than that.
const WRAPPER_MARGIN: f32 = 2.0;
/// An anchor that was written and not recorded has few signals, and means each of them.
const SPARSE_SCALE: f32 = 6.0;
/// How many phrases around it an anchor must know to vouch for an element with wholly other words.
const FEWEST_WITNESSES: usize = 3;
const IDENTITIES: [Signal; 5] = [Signal::Marker, Signal::TestId, Signal::Id, Signal::Field, Signal::Link];

struct Contender<'a> {
    index: usize,
    element: &'a Element,
    likeness: Likeness,
    print: Print,
}

pub(super) fn locate(page: &Page, counts: &[Counts], anchor: &Anchor) -> Located {
    let contenders = contenders(page, counts, anchor);
    let is_unchanged =
        |contender: &&Contender| contender.likeness.score() > 0.0 && contender.likeness == contender.likeness.at_best();
    let unchanged: Vec<_> = contenders.iter().filter(is_unchanged).map(|contender| contender.element).collect();
    let chosen = if unchanged.is_empty() { likeliest(&contenders, anchor) } else { unchanged };
    let seen = chosen.into_iter().filter(|element| element.is_seen).take(MOST_OFFERED);
    let seen: Vec<_> = seen.map(|element| element.id).collect();
    match seen[..] {
        [] => Located::Lost,
        [only] => Located::Found(only),
        _ => Located::Ambiguous(seen),
    }
}

/// Hidden ones count: when the best is out of sight, a lesser one that is in sight is not it.
fn contenders<'a>(page: &'a Page, counts: &[Counts], anchor: &Anchor) -> Vec<Contender<'a>> {
    let mut best: Vec<((f32, bool), usize, Likeness)> = Vec::new();
    for (index, likeness) in likenesses(page, counts, anchor).enumerate() {
        let merit = (likeness.score(), page.elements[index].is_seen);
        let place = best.partition_point(|(other, ..)| *other >= merit);
        if place < MOST_CONTENDERS && !is_stood_in_for(page, index) {
            best.insert(place, (merit, index, likeness));
            best.truncate(MOST_CONTENDERS);
        }
    }
    let contender = |(_, index, likeness)| Contender {
        index,
        print: rivals::print(page, index),
        element: &page.elements[index],
        likeness,
    };
    best.into_iter().map(contender).collect()
}

/// The one that is sure, or the few among which one is, or none.
fn likeliest<'a>(contenders: &[Contender<'a>], anchor: &Anchor) -> Vec<&'a Element> {
    let rivals: Vec<Rival> = anchor.rivals.iter().take(MOST_RIVALS).map(|rival| Rival::read(rival)).collect();
    let is_possible = |Contender { likeness, .. }: &Contender| {
        let is_other_row = is_in_another_row(likeness, anchor, &rivals) || has_replaced_only_row(likeness, anchor);
        likeness.score() > 0.0 && !is_other_row && !is_unvouched(likeness, anchor)
    };
    let distances_from =
        |rival: &Rival| contenders.iter().map(|one| rival.distance(&one.likeness, one.print)).collect();
    let distances: Vec<Vec<f32>> = rivals.iter().map(distances_from).collect();
    let possible = contenders.iter().enumerate().filter(|(_, one)| is_possible(one) && !is_shell(one, contenders));
    let possible: Vec<_> = possible.map(|(at, one)| (one, log_odds(one, at, anchor, &rivals, &distances))).collect();
    // The case that it has gone has log odds of 0.
    let gone = (-log_sum(possible.iter().map(|&(_, odds)| odds).chain([0.0]))).exp();
    let merit = |(one, odds): (&Contender<'a>, f32)| (one.element, CHOICE[0] * odds + CHOICE[1] * one.likeness.score());
    let mut ranked: Vec<_> = possible.into_iter().map(merit).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let all = log_sum(ranked.iter().map(|&(_, merit)| merit));
    let chances = ranked.into_iter().map(|(element, merit)| (element, (1.0 - gone) * (merit - all).exp()));
    let offered = chances.filter(|&(element, chance)| element.is_seen && chance >= POSSIBLE).take(MOST_OFFERED);
    let (elements, chances): (Vec<_>, Vec<f32>) = offered.unzip();
    if chances.first().is_some_and(|&chance| chance >= SURE) {
        vec![elements[0]]
    } else if chances.iter().sum::<f32>() >= SURE_OF_ONE {
        elements
    } else {
        Vec::new()
    }
}

/// For each rival, `distances` has how far every contender is from it. This one is number `at` among them.
fn log_odds(one: &Contender, at: usize, anchor: &Anchor, rivals: &[Rival], distances: &[Vec<f32>]) -> f32 {
    let over = |(rival, distances): (&Rival, &Vec<f32>)| {
        let others = distances[..at].iter().chain(&distances[at + 1..]);
        let alibi = ((distances[at] + log_sum(others.map(|distance| -distance))) / FAR).clamp(-1.0, 1.0);
        // A filter may leave one row of many, and its words still tell which.
        let is_told_by_row = one.likeness.agrees(Signal::Row) && is_weak(&rival.likeness, Signal::Row);
        let doubt = if is_told_by_row { 0.0 } else { NO_ALIBI };
        rival.lead_of(&one.likeness, one.print) + alibi * (if alibi > 0.0 { ALIBI } else { doubt }) - EVEN_LEAD
    };
    let scale = if anchor.is_sparse() { SPARSE_SCALE } else { 1.0 };
    let leads = rivals.iter().zip(distances).map(over).chain([scale * one.likeness.score() - EVEN_SCORE]);
    -log_sum(leads.map(|lead| -lead))
}

/// Adds odds that are given as logarithms, since a marker's are too large for a float.
fn log_sum(terms: impl Iterator<Item = f32>) -> f32 {
    terms.reduce(|a, b| a.max(b) + (-(a - b).abs()).exp().ln_1p()).unwrap_or(f32::MIN)
}

fn is_stood_in_for(page: &Page, index: usize) -> bool {
    page.elements[index].control.is_some_and(|control| page.elements[control].input == Some(index))
}

fn is_weak(likeness: &Likeness, signal: Signal) -> bool {
    likeness.share(signal).is_some_and(|share| share < 0.3)
}

/// A wrapper has the words and the place of what it wraps, so the two would split the probability.
fn is_shell(one: &Contender, contenders: &[Contender]) -> bool {
    let end = |contender: &Contender| contender.index + contender.element.size;
    let is_core = |other: &Contender| {
        let lead = other.likeness.score() - one.likeness.score();
        if other.likeness.share(Signal::Tag) == one.likeness.share(Signal::Tag) {
            end(other) == end(one) && other.index.abs_diff(one.index) <= 2 && lead > WRAPPER_MARGIN
        } else {
            !one.element.phrases.is_empty() && other.likeness.agrees(Signal::Tag) && lead > 0.0
        }
    };
    contenders.iter().any(|other| other.element.phrases == one.element.phrases && is_core(other))
}

/// The twin in the next row may have come by the very place of the anchor's element, so place cannot make up
/// for the row. Only something that no rival came near to having can.
fn is_in_another_row(likeness: &Likeness, anchor: &Anchor, rivals: &[Rival]) -> bool {
    let is_told_by_words = anchor.twins == 0 && (likeness.agrees(Signal::Name) || likeness.agrees(Signal::Text));
    let is_own = |signal| likeness.agrees(signal) && rivals.iter().all(|rival| is_weak(&rival.likeness, signal));
    !is_told_by_words && is_weak(likeness, Signal::Row) && !IDENTITIES.into_iter().any(is_own)
}

/// In a table that a search has cut to one row, a button has no twin, and every record's has the same name.
/// Nothing says which of the row's words are the record's own, so all must hold.
fn has_replaced_only_row(likeness: &Likeness, anchor: &Anchor) -> bool {
    let is_in_table = anchor.within.split(' ').any(|word| matches!(word, "td" | "tr"));
    let was_alone = anchor.twins == 0 && anchor.row_place.is_some_and(|[_, rows]| rows == 1);
    let is_named = likeness.agrees(Signal::Marker) || likeness.agrees(Signal::Link);
    is_in_table && was_alone && !is_named && likeness.share(Signal::Row).is_some_and(|share| share < 0.9)
}

/// The same box under the same heading does not make "Delete" a reworded "Save".
fn is_unvouched(likeness: &Likeness, anchor: &Anchor) -> bool {
    let around = anchor.neighbours.iter().map(|neighbour| neighbour.0.as_str()).chain(anchor.row.split(JOINT));
    likeness.share(Signal::AllWords) == Some(0.0)
        && !IDENTITIES.into_iter().any(|signal| likeness.agrees(signal))
        && around.filter(|phrase| !phrase.is_empty()).count() < FEWEST_WITNESSES
}
