//! Decides which element an anchor means, if any.
//!
//! The best match proves nothing: when an element goes, its twin or its neighbour becomes the best
//! match. So an anchor remembers how like it its rivals were, and an element must beat each of them.

use super::census::Counts;
use super::compare::likenesses;
use super::page::{Element, Page};
use super::signals::{Likeness, Signal};
use super::{Anchor, Located};

const MOST_RIVALS: usize = 8;
/// How many of the most alike elements are considered as rivals.
const SHORT_LIST: usize = 200;
const MOST_OFFERED: usize = 3;
/// The score that an element needs.
const ENOUGH: f32 = 5.0;
/// The lead that it needs over each rival.
const LEAD: f32 = 3.0;
/// When an anchor knows too little to reach those, this share of all that it could reach will do.
const NEARLY_ALL: f32 = 0.9;
/// Too little to be worth another rival.
const SLIGHT: f32 = 0.5;
/// Elements whose scores are closer than this cannot be told apart.
const MARGIN: f32 = 6.0;
/// The same for an element and its wrapper, which look alike and are in one place.
const NESTED_MARGIN: f32 = 2.0;
/// An element that falls short by less than this is never found, but casts doubt on one that might be.
const DOUBT: f32 = 3.0;

/// The hardest rivals of the element at `index`, as [`Anchor::rivals`] keeps them. Hidden ones count:
/// the same button in another tab may be all there is to see next time.
pub(super) fn rivals(page: &Page, counts: &[Counts], anchor: &Anchor, index: usize) -> Vec<String> {
    let is_other = |other: usize| other != index && page.elements[index].input != Some(other);
    let others = likenesses(page, counts, anchor).enumerate().filter(|(other, _)| is_other(*other));
    let mut others: Vec<(f32, Likeness)> =
        others.map(|(_, likeness)| (likeness.score(), likeness.left_behind())).collect();
    others.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut rivals: Vec<Likeness> = Vec::new();
    for (score, other) in others.into_iter().take(SHORT_LIST) {
        // Whatever beats a rival also beats one that has no more than it.
        let is_new = score > -ENOUGH && rivals.iter().all(|rival| other.gain_over(rival) > SLIGHT);
        if is_new && rivals.len() < MOST_RIVALS {
            rivals.push(other);
        }
    }
    rivals.into_iter().map(Likeness::to_digits).collect()
}

struct Contender<'a> {
    element: &'a Element,
    score: f32,
    /// How far it clears the hardest of its bars.
    clearance: f32,
    is_unchanged: bool,
}

pub(super) fn locate(page: &Page, counts: &[Counts], anchor: &Anchor) -> Located {
    let rivals: Vec<Likeness> =
        anchor.rivals.iter().take(MOST_RIVALS).map(|rival| Likeness::from_digits(rival)).collect();
    let contender = |(index, likeness): (usize, Likeness)| {
        let score = Some(likeness.score()).filter(|&score| score > 0.0 && !is_stood_in_for(page, index))?;
        let is_told_by_words = anchor.twins == 0 && (likeness.agrees(Signal::Name) || likeness.agrees(Signal::Text));
        if !is_told_by_words && is_in_another_row(&likeness, &rivals) {
            return None;
        }
        let clearance = Some(clearance(&likeness, &rivals)).filter(|&clearance| clearance > -DOUBT)?;
        Some(Contender {
            element: &page.elements[index],
            score,
            clearance,
            is_unchanged: likeness == likeness.at_best(),
        })
    };
    let mut contenders: Vec<Contender> = likenesses(page, counts, anchor).enumerate().filter_map(contender).collect();
    if contenders.iter().any(|contender| contender.is_unchanged) {
        contenders.retain(|contender| contender.is_unchanged);
    }
    contenders.sort_by(|a, b| b.score.total_cmp(&a.score).then(b.element.is_seen.cmp(&a.element.is_seen)));
    // When the best is out of sight, a lesser one that is in sight is not it.
    let best = contenders.iter().find(|contender| contender.clearance >= 0.0).filter(|best| best.element.is_seen);
    let Some(best) = best else { return Located::Lost };
    let margin = |other: &Contender| if are_nested(best.element, other.element) { NESTED_MARGIN } else { MARGIN };
    let close = contenders.iter().filter(|other| other.element.is_seen && best.score - other.score < margin(other));
    let close: Vec<_> = close.take(MOST_OFFERED).map(|contender| contender.element.id).collect();
    if close.len() > 1 { Located::Ambiguous(close) } else { Located::Found(best.element.id) }
}

/// Only a wrapper and what it wraps can hold the very same phrases.
fn are_nested(one: &Element, other: &Element) -> bool {
    !one.phrases.is_empty() && one.phrases == other.phrases
}

fn is_stood_in_for(page: &Page, index: usize) -> bool {
    page.elements[index].control.is_some_and(|control| page.elements[control].input == Some(index))
}

/// The twin in the next row may have come by the very place of the anchor's element, so place cannot make up
/// for the row. Only something that no rival came near to having can.
fn is_in_another_row(likeness: &Likeness, rivals: &[Likeness]) -> bool {
    let is_weak = |likeness: &Likeness, signal| likeness.share(signal).is_some_and(|share| share < 0.3);
    let is_own = |signal| likeness.agrees(signal) && rivals.iter().all(|rival| is_weak(rival, signal));
    let identities = [Signal::Marker, Signal::TestId, Signal::Id, Signal::Field, Signal::Link];
    is_weak(likeness, Signal::Row) && !identities.into_iter().any(is_own)
}

fn clearance(likeness: &Likeness, rivals: &[Likeness]) -> f32 {
    let best = likeness.at_best();
    let over = |rival: &Likeness| likeness.lead_over(rival) - LEAD.min(NEARLY_ALL * best.lead_over(rival));
    rivals.iter().map(over).fold(likeness.score() - ENOUGH.min(NEARLY_ALL * best.score()), f32::min)
}
