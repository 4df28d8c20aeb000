//! Holds an anchor up to each element of a page.

use std::collections::HashSet;

use super::census::Counts;
use super::identifiers::are_in_series;
use super::neighbours::{self, JOINT, MOST_NEIGHBOURS, ROW_PHRASES};
use super::page::{Markup, Page};
use super::signals::{Likeness, Reading, Signal};
use super::strings::Str;
use super::wording::{self, Key, Wording};
use super::{Anchor, Neighbour, selector};
use crate::raw::Attribute;
use crate::sanitize::one_line;

pub(super) const MOST_CLASSES: usize = 6;
/// How many ancestors [`Anchor::within`] describes, and the most words that it has.
pub(super) const WITHIN_LEVELS: usize = 5;
const WITHIN_WORDS: usize = 3 * WITHIN_LEVELS;
/// The likeness of `row-2` to `row-3`.
const IN_SERIES: f32 = 0.9;
/// The distances, in CSS pixels, at which a position is half alike.
const HALF_LEFT: f32 = 20.0;
const HALF_TOP: f32 = 60.0;
const HALF_WIDTH: f32 = 4.0;

/// Every element's likeness, in reading order.
pub(super) fn likenesses<'a>(
    page: &'a Page,
    counts: &'a [Counts],
    anchor: &'a Anchor,
) -> impl Iterator<Item = Likeness> {
    let mut comparer = Comparer::new(page, counts, anchor);
    (0..page.elements.len()).map(move |index| comparer.likeness(index))
}

struct Comparer<'a> {
    page: &'a Page,
    counts: &'a [Counts],
    anchor: &'a Anchor,
    name: Option<Wording<'a>>,
    text: Option<Wording<'a>>,
    hint: Option<Wording<'a>>,
    /// The phrase before, the phrase after and the section.
    beside: [Option<Key>; 3],
    /// What other elements nearby used to say.
    others: Vec<Key>,
    row: Option<Vec<f32>>,
    neighbours: Option<Vec<f32>>,
    nearest: Option<Vec<f32>>,
    bearings: [Option<Vec<f32>>; 2],
    within: Option<Vec<f32>>,
    selected: Option<HashSet<usize>>,
}

impl<'a> Comparer<'a> {
    fn new(page: &'a Page, counts: &'a [Counts], anchor: &'a Anchor) -> Self {
        /// For a row whose size is not known.
        const USUAL_ROW: u32 = 6;
        let key = |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).map(wording::key);
        let wording = |label: &str| Wording::new(&page.strings, &one_line(label));
        let row = anchor.row.split(JOINT).take(ROW_PHRASES).map(|text| (text, anchor.row_span.unwrap_or(USUAL_ROW)));
        let near = anchor.neighbours.iter().take(MOST_NEIGHBOURS).map(|Neighbour(text, span)| (text.as_str(), *span));
        let others = row.clone().chain(near.clone()).map(|(text, _)| text).chain([&*anchor.before, &anchor.after]);
        let is_own = |text: &str| anchor.name.contains(text) || anchor.text.contains(text);
        Self {
            page,
            counts,
            anchor,
            name: wording(&anchor.name),
            text: wording(&anchor.text),
            hint: wording(&anchor.hint),
            beside: [&anchor.before, &anchor.after, &anchor.section].map(|text| key(text)),
            others: others.filter(|text| !is_own(text)).filter_map(key).collect(),
            row: neighbours::nearness(page, row),
            nearest: neighbours::nearness(page, near.clone().take(1)),
            bearings: [true, false].map(|is_before| neighbours::bearings(page, &anchor.landmarks, is_before)),
            neighbours: neighbours::nearness(page, near),
            within: shares_within(page, &anchor.within),
            selected: selector::follow(page, &anchor.selector).map(HashSet::from_iter),
        }
    }

    fn likeness(&mut self, index: usize) -> Likeness {
        let mut likeness = Likeness::default();
        self.compare_markup(index, &mut likeness);
        self.compare_words(index, &mut likeness);
        self.compare_surroundings(index, &mut likeness);
        self.compare_place(index, &mut likeness);
        self.compare_setting(index, &mut likeness);
        likeness
    }

    fn compare_markup(&self, index: usize, likeness: &mut Likeness) {
        let Self { page, anchor, .. } = self;
        let element = &page.elements[index];
        let attribute = |name| page.attribute(index, |markup| markup.get(name));
        likeness.set(Signal::Marker, equality(&anchor.marker, attribute(Attribute::DataAgentId)));
        likeness.set(Signal::TestId, self.kinship(&anchor.test_id, page.attribute(index, Markup::test_id)));
        likeness.set(Signal::Id, equality(&anchor.id, attribute(Attribute::Id)));
        likeness.set(Signal::Field, self.kinship(&anchor.field, attribute(Attribute::Name)));
        likeness.set(Signal::Link, equality(&anchor.link, &page.strings[element.link]));
        likeness.set(Signal::Tag, equality(&anchor.tag, page.tag(index)));
        likeness.set(Signal::InputType, equality(&anchor.input_type, input_type(page, index)));
        let role = match (anchor.role, element.role) {
            (None, _) if anchor.tag.is_empty() => None,
            (sought, own) if sought.is_some_and(|role| role.is_control()) != element.is_control() && sought != own => {
                Some(Reading::Lacking)
            }
            (sought, own) => Some(sameness(sought == own)),
        };
        likeness.set(Signal::Role, role);

        let has = |class: &&String| element.markup.classes.iter().any(|&own| page.strings[own] == ***class);
        let classes = anchor.classes.iter().take(MOST_CLASSES).filter(|class| !class.is_empty());
        let (shared, sought) = (classes.clone().filter(has).count(), classes.count());
        likeness.set(Signal::Classes, (sought > 0).then(|| Reading::of(shared as f32 / sought as f32)));

        let is_selected = |selected: &HashSet<usize>| {
            sameness(selected.contains(&index) || element.input.is_some_and(|input| selected.contains(&input)))
        };
        let signal = if anchor.tag.is_empty() { Signal::BareSelector } else { Signal::Selector };
        likeness.set(signal, self.selected.as_ref().map(is_selected));
    }

    /// A number in a name may pass to the next row, so it proves little while the anchor knows more.
    fn kinship(&self, sought: &str, own: &str) -> Option<Reading> {
        let is_kin = !self.anchor.tag.is_empty() && are_in_series(sought, own);
        if is_kin { Some(Reading::of(IN_SERIES)) } else { equality(sought, own) }
    }

    fn compare_words(&mut self, index: usize, likeness: &mut Likeness) {
        let page = self.page;
        let element = &page.elements[index];
        // With no tag to go by, words mean the control that bears them, or else their innermost holder.
        let is_bearer = || element.control.is_none() && page.holders.get(element.phrases.start) == Some(&index);
        let counts = !self.anchor.tag.is_empty() || element.is_control() || is_bearer();
        let text = if counts { page.text(index) } else { &[] };
        // Nothing else in such an anchor could bear out a partial match.
        let least = if self.anchor.tag.is_empty() { wording::SAME_WORDS } else { 0.0 };
        let best = |wording: &mut Wording| {
            let share = wording.likeness(&[element.name]).max(wording.likeness(text));
            Reading::of(if share < least { 0.0 } else { share })
        };
        likeness.set(Signal::Name, self.name.as_mut().map(best));
        likeness.set(Signal::Text, self.text.as_mut().map(best));
        let kept = |wording: &mut Wording| Reading::of(wording.kept(&[element.name]).max(wording.kept(text)));
        let words = self.name.as_mut().or(self.text.as_mut()).filter(|_| !self.anchor.is_sparse());
        likeness.set(Signal::AllWords, words.map(kept));
        let hint = |hint: &mut Wording| {
            if element.hint.is_empty() { Reading::Lacking } else { Reading::of(hint.likeness(&[element.hint])) }
        };
        likeness.set(Signal::Hint, self.hint.as_mut().map(hint));

        let first = page.phrases[element.phrases.clone()].first().copied().unwrap_or_default();
        let was_beside = |words: Str| self.others.contains(&page.strings.key(words));
        // A label is beside its field and is its name too.
        let is_known = likeness.agrees(Signal::Name) || likeness.agrees(Signal::Text);
        let is_other = !is_known && (was_beside(first) || was_beside(element.name));
        likeness.set(Signal::NoNeighbour, Some(sameness(!is_other)));
    }

    fn compare_surroundings(&self, index: usize, likeness: &mut Likeness) {
        let page = self.page;
        for (signal, shares) in [
            (Signal::Row, &self.row),
            (Signal::Neighbours, &self.neighbours),
            (Signal::Within, &self.within),
            (Signal::Nearest, &self.nearest),
            (Signal::LandmarksBefore, &self.bearings[0]),
            (Signal::LandmarksAfter, &self.bearings[1]),
        ] {
            likeness.set(signal, shares.as_ref().map(|shares| Reading::of(shares[index])));
        }
        let [before, after, section] = self.beside;
        // A phrase or two may have come between.
        let closeness = |sought: Key, phrases: &mut dyn Iterator<Item = Str>| {
            let steps = phrases.take(3).position(|phrase| page.strings.key(phrase) == sought);
            Reading::of(steps.map_or(0.0, |steps| 1.0 / (steps + 1) as f32))
        };
        likeness.set(Signal::Before, before.map(|sought| closeness(sought, &mut page.preceding(index))));
        likeness.set(Signal::After, after.map(|sought| closeness(sought, &mut page.following(index))));
        let is_in_gap = likeness.agrees(Signal::Before) && likeness.agrees(Signal::After);
        likeness.set(Signal::Gap, before.and(after).map(|_| sameness(is_in_gap)));
        let own = page.strings.key(page.elements[index].section);
        likeness.set(Signal::Section, section.map(|sought| sameness(sought == own)));
    }

    fn compare_place(&self, index: usize, likeness: &mut Likeness) {
        let element = &self.page.elements[index];
        let counts = self.counts[index];
        likeness.set(Signal::Order, self.anchor.order.map(|order| sameness(order == counts.order)));
        let lists = [
            (Signal::Peers, Signal::Place, self.anchor.peers, counts.peers),
            (Signal::Twins, Signal::TwinPlace, self.anchor.kin, counts.kin),
        ];
        for (count, place, then, now) in lists {
            likeness.set(count, then.map(|[_, all]| no_fewer(all, now[1])));
            likeness.set(place, then.map(|then| same_place(then, now)));
        }
        let size = |size: u32| Reading::of(ratio(size as f32, element.size as f32).powi(2));
        likeness.set(Signal::Size, self.anchor.size.map(size));
        let Some(then) = self.anchor.bounds.map(|bounds| bounds.map(|length| length as f32)) else { return };
        let now = element.bounds.map(|bounds| bounds.map(|length| length as f32));
        let shares = now.map_or([0.0; 3], |now| {
            [
                near(then[0], now[0], HALF_LEFT),
                near(then[1], now[1], HALF_TOP),
                ratio(then[2], now[2]) * ratio(then[3], now[3]).powi(2),
            ]
        });
        for (signal, share) in [Signal::Left, Signal::Top, Signal::Extent].into_iter().zip(shares) {
            likeness.set(signal, Some(Reading::of(share)));
        }
        likeness.set(Signal::Width, Some(Reading::of(now.map_or(0.0, |now| near(then[2], now[2], HALF_WIDTH)))));
    }

    fn compare_setting(&self, index: usize, likeness: &mut Likeness) {
        let Self { page, anchor, .. } = self;
        let setting = self.counts[index].setting;
        for (part, signal) in [Signal::Above, Signal::Inside, Signal::Beside, Signal::ParentTag].into_iter().enumerate()
        {
            likeness.set(signal, anchor.shape.map(|shape| sameness(shape[part] == setting.shape[part])));
        }
        likeness
            .set(Signal::Depth, anchor.depth.map(|depth| Reading::of(near(depth as f32, setting.depth as f32, 1.0))));
        let children = |then: u32| Reading::of(ratio(then as f32, setting.children as f32).powi(2));
        likeness.set(Signal::Children, anchor.children.map(children));
        let row_place = |then| setting.row.map_or(Reading::Lacking, |row| near_place(then, self.counts[row].peers));
        likeness.set(Signal::RowPlace, anchor.row_place.map(row_place));
        likeness.set(Signal::TwinRank, anchor.kin.map(|then| near_place(then, self.counts[index].kin)));
        let lengths = |bounds: Option<[i32; 4]>| bounds.map(|bounds| bounds.map(|length| length as f32));
        let Some(then) = lengths(anchor.home) else { return };
        let now = lengths(setting.home.and_then(|home| page.elements[home].bounds));
        let near = |axis: usize, half: f32| now.map_or(0.0, |now| near(then[axis], now[axis], half));
        likeness.set(Signal::HomeAcross, Some(Reading::of((near(0, HALF_LEFT) + near(2, HALF_LEFT)) / 2.0)));
        likeness.set(Signal::HomeTop, Some(Reading::of(near(1, HALF_TOP))));
    }
}

/// 1 for equal lengths, and a half when they are `half` apart.
fn near(one: f32, other: f32, half: f32) -> f32 {
    half / (half + (one - other).abs())
}

fn sameness(is_same: bool) -> Reading {
    Reading::of(f32::from(u8::from(is_same)))
}

/// More may have come while one went.
fn no_fewer(then: u32, now: u32) -> Reading {
    if now > then {
        Reading::of(0.5)
    } else if now == then {
        sameness(true)
    } else {
        Reading::Lacking
    }
}

/// When one goes, each of its neighbours has its place from one end. So one end counts only if none has gone.
fn same_place([then, all_then]: [u32; 2], [now, all_now]: [u32; 2]) -> Reading {
    let ends = [then == now, all_then.wrapping_sub(then) == all_now - now];
    Reading::of(if all_now < all_then { 0.0 } else { ends.into_iter().filter(|&is_same| is_same).count() as f32 / 2.0 })
}

fn near_place(then: [u32; 2], now: [u32; 2]) -> Reading {
    let [then, now] = [then, now].map(|[place, all]| [place as f32, all as f32 - place as f32]);
    Reading::of((near(then[0], now[0], 1.0) + near(then[1], now[1], 1.0)) / 2.0)
}

fn equality(sought: &str, own: &str) -> Option<Reading> {
    (!sought.is_empty()).then(|| if own.is_empty() { Reading::Lacking } else { sameness(sought == own) })
}

fn ratio(one: f32, other: f32) -> f32 {
    (one.min(other).max(0.0) + 1.0) / (one.max(other).max(0.0) + 1.0)
}

/// One of HTML's own words, so it needs no review. Empty for anything but an input.
pub(super) fn input_type(page: &Page, index: usize) -> &'static str {
    const TYPES: &str = "button checkbox color date datetime-local email file hidden image month number password \
        radio range reset search submit tel time url week";
    let input = page.elements[index].input.unwrap_or(index);
    if page.tag(input) != "input" {
        return "";
    }
    let written = &page.strings[page.elements[input].markup.get(Attribute::Type)];
    TYPES.split(' ').find(|kind| kind.eq_ignore_ascii_case(written)).unwrap_or("text")
}

/// For each element, the share of these tags, ids and classes that its nearer ancestors have.
fn shares_within(page: &Page, within: &str) -> Option<Vec<f32>> {
    let words: Vec<&str> = within.split_whitespace().take(WITHIN_WORDS).collect();
    if words.is_empty() {
        return None;
    }
    let has = |markup: &Markup, word: &str| match word.split_at_checked(1) {
        Some(("#", id)) => page.strings[markup.get(Attribute::Id)] == *id,
        Some((".", class)) => markup.classes.iter().any(|&own| page.strings[own] == *class),
        _ => page.strings[markup.tag] == *word,
    };
    let mask = |markup: &Markup| words.iter().fold(0_u32, |mask, word| mask << 1 | u32::from(has(markup, word)));
    let masks: Vec<u32> = page.elements.iter().map(|element| mask(&element.markup)).collect();
    // Twice as far up, to see past new wrappers.
    let above = |index: usize| page.lineage(index).skip(1).take(2 * WITHIN_LEVELS).fold(0, |all, up| all | masks[up]);
    Some((0..masks.len()).map(|index| above(index).count_ones() as f32 / words.len() as f32).collect())
}
