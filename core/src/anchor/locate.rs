//! Decides which element an anchor means, if any.
//!
//! The best match proves nothing: when an element goes, its twin or its neighbour becomes the best
//! match. So an anchor remembers how like it its rivals were, and an element must beat each of them.

use super::census::Counts;
use super::compare::likenesses;
use super::page::Page;
use super::signals::{Likeness, Signal};
use super::{Anchor, Located};

const MOST_RIVALS: usize = 8;
/// How many of the most alike elements are considered as rivals.
const SHORT_LIST: usize = 200;
const MOST_OFFERED: usize = 3;
/// The score that an element needs.
const ENOUGH: f32 = 5.0;
/// The lead that it needs over each rival.
const LEAD: f32 = 1.5;
/// When an anchor knows too little to reach those, this share of all that it could reach will do.
const NEARLY_ALL: f32 = 0.9;
/// Too little to be worth another rival.
const SLIGHT: f32 = 0.5;
/// Elements whose scores are closer than this cannot be told apart.
const MARGIN: f32 = 2.0;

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

pub(super) fn locate(page: &Page, counts: &[Counts], anchor: &Anchor) -> Located {
    let rivals: Vec<Likeness> =
        anchor.rivals.iter().take(MOST_RIVALS).map(|rival| Likeness::from_digits(rival)).collect();
    let mut contenders: Vec<(f32, usize)> = likenesses(page, counts, anchor)
        .enumerate()
        .filter(|(index, likeness)| !is_stood_in_for(page, *index) && qualifies(likeness, &rivals))
        .map(|(index, likeness)| (likeness.score(), index))
        .collect();
    contenders.sort_by(|a, b| b.0.total_cmp(&a.0));
    // When the best is out of sight, a lesser one that is in sight is not it.
    let best = contenders.first().map_or(0.0, |&(score, _)| score);
    let close =
        contenders.iter().take_while(|(score, _)| best - score < MARGIN).map(|&(_, index)| &page.elements[index]);
    let close: Vec<_> = close.filter(|element| element.is_seen).take(MOST_OFFERED).map(|element| element.id).collect();
    match close[..] {
        [] => Located::Lost,
        [only] => Located::Found(only),
        _ => Located::Ambiguous(close),
    }
}

fn is_stood_in_for(page: &Page, index: usize) -> bool {
    page.elements[index].control.is_some_and(|control| page.elements[control].input == Some(index))
}

fn qualifies(likeness: &Likeness, rivals: &[Likeness]) -> bool {
    if likeness.agrees(Signal::Marker) && !rivals.iter().any(|rival| rival.agrees(Signal::Marker)) {
        return true;
    }
    let (score, best) = (likeness.score(), likeness.at_best());
    let beats = |rival: &Likeness| likeness.lead_over(rival) >= LEAD.min(NEARLY_ALL * best.lead_over(rival));
    score > 0.0 && score >= ENOUGH.min(NEARLY_ALL * best.score()) && rivals.iter().all(beats)
}
