//! Lookalikes: the other elements that were most like an anchor's when it was made. They are saved with it, so that one
//! is not mistaken for the element after that has gone.

use super::Anchor;
use super::compare::similarities;
use super::counts::Counts;
use super::features::{Feature, Similarity};
use super::hash::{self, Key};
use super::page::Page;
use crate::raw::Attribute;

pub(super) const MOST_LOOKALIKES: usize = 24;
/// How many places are reserved for lookalikes that agree on a feature which no higher-scoring one does.
const MOST_NOVEL: usize = 8;
/// How many of the most alike elements are considered.
const SHORT_LIST: usize = 200;
/// A gain of at most this much does not make a lookalike novel.
const SLIGHT: f32 = 0.2;
/// An element with a lower score could not be mistaken for the anchor's.
const HOPELESS: f32 = -5.0;
const RADIX: u32 = 36;

/// A one-character hash of each of an element's words, identity, phrase before, phrase after and box. That is enough to
/// recognise it among a few, and too little to reveal the words.
pub(super) type Fingerprint = [char; 5];

/// For each character of a fingerprint: the features that it stands for, what it earns to differ from a lookalike's, what it
/// costs to be the same, and how much differing adds to the distance from that lookalike.
const FINGERPRINT_WEIGHTS: [(&[Feature], [f32; 3]); 5] = [
    (&[Feature::Name, Feature::Text], [0.0, 1.8, 2.5]),
    (&[Feature::Link, Feature::Field], [0.0, 3.5, 1.9]),
    (&[Feature::Before], [0.2, 0.1, 1.3]),
    (&[Feature::After], [0.2, 0.6, 1.4]),
    (&[Feature::Left], [0.1, 0.4, 0.9]),
];

pub(super) struct Lookalike {
    pub similarity: Similarity,
    fingerprint: Option<Fingerprint>,
}

impl Lookalike {
    pub fn read(written: &str) -> Self {
        let (digits, fingerprint) = written.split_once(' ').unwrap_or((written, ""));
        Self {
            similarity: Similarity::from_digits(digits),
            fingerprint: fingerprint.chars().collect::<Vec<_>>().try_into().ok(),
        }
    }

    /// The evidence that an element is the anchor's and not this lookalike. Where both differ from the anchor, the
    /// fingerprints say whether they differ in the same way.
    pub fn lead_of(&self, similarity: &Similarity, fingerprint: Fingerprint) -> f32 {
        let evidence = |(is_same, (features, [earns, costs, _])): (bool, (&[Feature], [f32; 3]))| {
            let is_known = features.iter().any(|&feature| similarity.share(feature).is_some());
            if !is_known
                || features.iter().any(|&feature| similarity.agrees(feature) || self.similarity.agrees(feature))
            {
                return 0.0;
            }
            if is_same { -costs } else { earns }
        };
        similarity.lead_over(&self.similarity)
            + self.matches(fingerprint).zip(FINGERPRINT_WEIGHTS).map(evidence).sum::<f32>()
    }

    /// How unlike this lookalike an element is.
    pub fn distance(&self, similarity: &Similarity, fingerprint: Fingerprint) -> f32 {
        let differences = self.matches(fingerprint).zip(FINGERPRINT_WEIGHTS).filter(|(is_same, _)| !is_same);
        similarity.distance(&self.similarity) + differences.map(|(_, (_, [.., distance]))| distance).sum::<f32>()
    }

    fn matches(&self, fingerprint: Fingerprint) -> impl Iterator<Item = bool> {
        self.fingerprint.into_iter().flatten().zip(fingerprint).map(|(own, other)| own == other)
    }
}

pub(super) fn fingerprint(page: &Page, index: usize) -> Fingerprint {
    let element = &page.elements[index];
    let key = |words| page.strings.key(words);
    let identity = key(element.link) ^ hash::key(page.attribute(index, |markup| markup.get(Attribute::Name)));
    let [left, _, width, height] = element.bounds.unwrap_or_default();
    let frame = [left, width, height].into_iter().fold(0, |all: Key, length| all.rotate_left(20) ^ length as Key);
    [
        key(page.caption(index)) ^ key(element.hint).rotate_left(7),
        identity,
        key(page.before(index)),
        key(page.after(index)),
        frame,
    ]
    .map(|key| char::from_digit(hash::mixed(key) % RADIX, RADIX).unwrap_or('0'))
}

/// The lookalikes of the element at `index`, as [`Anchor::lookalikes`] keeps them. Hidden ones count: the same
/// button in another tab may be all there is to see next time.
pub(super) fn of(page: &Page, counts: &[Counts], anchor: &Anchor, index: usize) -> Vec<String> {
    let is_other = |other: usize| other != index && page.elements[index].input != Some(other);
    let others = similarities(page, counts, anchor).enumerate().filter(|(other, _)| is_other(*other));
    let mut others: Vec<_> =
        others.map(|(other, similarity)| (similarity.score(), other, similarity.without_counts())).collect();
    others.retain(|&(score, ..)| score > HOPELESS);
    others.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut novel, mut rest) = (Vec::new(), Vec::new());
    for (_, other, similarity) in others.into_iter().take(SHORT_LIST) {
        let is_novel =
            novel.len() < MOST_NOVEL && novel.iter().all(|(_, lookalike)| similarity.gain_over(lookalike) > SLIGHT);
        if is_novel { &mut novel } else { &mut rest }.push((other, similarity));
    }
    let written = |(other, similarity): (usize, Similarity)| {
        format!("{} {}", similarity.to_digits(), String::from_iter(fingerprint(page, other)))
    };
    novel.into_iter().chain(rest).take(MOST_LOOKALIKES).map(written).collect()
}
