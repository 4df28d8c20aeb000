//! What an anchor remembers of the elements that were most like it.

use super::Anchor;
use super::census::Counts;
use super::compare::likenesses;
use super::page::Page;
use super::signals::{Likeness, Signal};
use super::wording::{self, Key};
use crate::raw::Attribute;

pub(super) const MOST_RIVALS: usize = 24;
/// How many places go first to those that have something which no better one has.
const MOST_NOVEL: usize = 8;
/// How many of the most alike elements are considered.
const SHORT_LIST: usize = 200;
/// Too little to make a rival a new kind of threat.
const SLIGHT: f32 = 0.2;
/// An element that scores less is no threat.
const HOPELESS: f32 = -5.0;
const RADIX: u32 = 36;

/// One character for each of an element's words, identity, phrase before, phrase after and box. That is
/// enough to know it again among a few, and too little to say what the words were.
pub(super) type Print = [char; 5];

/// For each character of a print: the signals that it stands for, what it earns to differ from a rival's, what it
/// costs to be the same, and how much differing adds to the distance from that rival.
const PRINT_WEIGHTS: [(&[Signal], [f32; 3]); 5] = [
    (&[Signal::Name, Signal::Text], [0.0, 1.8, 2.5]),
    (&[Signal::Link, Signal::Field], [0.0, 3.5, 1.9]),
    (&[Signal::Before], [0.2, 0.1, 1.3]),
    (&[Signal::After], [0.2, 0.6, 1.4]),
    (&[Signal::Left], [0.1, 0.4, 0.9]),
];

pub(super) struct Rival {
    pub likeness: Likeness,
    print: Option<Print>,
}

impl Rival {
    pub fn read(written: &str) -> Self {
        let (digits, print) = written.split_once(' ').unwrap_or((written, ""));
        Self { likeness: Likeness::from_digits(digits), print: print.chars().collect::<Vec<_>>().try_into().ok() }
    }

    /// The evidence that an element is the anchor's and not this rival. Where both differ from the anchor, the
    /// prints say whether they differ in the same way.
    pub fn lead_of(&self, likeness: &Likeness, print: Print) -> f32 {
        let evidence = |(is_same, (signals, [earns, costs, _])): (bool, (&[Signal], [f32; 3]))| {
            let is_known = signals.iter().any(|&signal| likeness.share(signal).is_some());
            if !is_known || signals.iter().any(|&signal| likeness.agrees(signal) || self.likeness.agrees(signal)) {
                return 0.0;
            }
            if is_same { -costs } else { earns }
        };
        likeness.lead_over(&self.likeness) + self.matches(print).zip(PRINT_WEIGHTS).map(evidence).sum::<f32>()
    }

    /// How unlike this rival an element is.
    pub fn distance(&self, likeness: &Likeness, print: Print) -> f32 {
        let differences = self.matches(print).zip(PRINT_WEIGHTS).filter(|(is_same, _)| !is_same);
        likeness.distance(&self.likeness) + differences.map(|(_, (_, [.., distance]))| distance).sum::<f32>()
    }

    fn matches(&self, print: Print) -> impl Iterator<Item = bool> {
        self.print.into_iter().flatten().zip(print).map(|(own, other)| own == other)
    }
}

pub(super) fn print(page: &Page, index: usize) -> Print {
    let element = &page.elements[index];
    let key = |words| page.strings.key(words);
    let identity = key(element.link) ^ wording::key(page.attribute(index, |markup| markup.get(Attribute::Name)));
    let [left, _, width, height] = element.bounds.unwrap_or_default();
    let frame = [left, width, height].into_iter().fold(0, |all: Key, length| all.rotate_left(20) ^ length as Key);
    [
        key(page.caption(index)) ^ key(element.hint).rotate_left(7),
        identity,
        key(page.before(index)),
        key(page.after(index)),
        frame,
    ]
    .map(|key| char::from_digit(wording::stirred(key) % RADIX, RADIX).unwrap_or('0'))
}

/// The rivals of the element at `index`, as [`Anchor::rivals`] keeps them. Hidden ones count: the same
/// button in another tab may be all there is to see next time.
pub(super) fn of(page: &Page, counts: &[Counts], anchor: &Anchor, index: usize) -> Vec<String> {
    let is_other = |other: usize| other != index && page.elements[index].input != Some(other);
    let others = likenesses(page, counts, anchor).enumerate().filter(|(other, _)| is_other(*other));
    let mut others: Vec<_> =
        others.map(|(other, likeness)| (likeness.score(), other, likeness.left_behind())).collect();
    others.retain(|&(score, ..)| score > HOPELESS);
    others.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut novel, mut rest) = (Vec::new(), Vec::new());
    for (_, other, likeness) in others.into_iter().take(SHORT_LIST) {
        let is_novel = novel.len() < MOST_NOVEL && novel.iter().all(|(_, rival)| likeness.gain_over(rival) > SLIGHT);
        if is_novel { &mut novel } else { &mut rest }.push((other, likeness));
    }
    let written = |(other, likeness): (usize, Likeness)| {
        format!("{} {}", likeness.to_digits(), String::from_iter(print(page, other)))
    };
    novel.into_iter().chain(rest).take(MOST_RIVALS).map(written).collect()
}
