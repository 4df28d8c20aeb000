//! Compares an anchor with each element of a page.

use std::collections::HashSet;

use super::counts::Counts;
use super::features::{Agreement, Feature, Similarity};
use super::hash::{self, Key};
use super::identifiers::are_in_series;
use super::neighbours::{self, JOINT, MOST_NEIGHBOURS, ROW_PHRASES};
use super::page::{Markup, Page};
use super::strings::Str;
use super::wording::{self, Wording};
use super::{Anchor, Neighbour, selector};
use crate::raw::Attribute;
use crate::sanitize::one_line;

pub(super) const MOST_CLASSES: usize = 6;
/// How many ancestors [`Anchor::within`] describes, and the most words that it has.
pub(super) const WITHIN_LEVELS: usize = 5;
const WITHIN_WORDS: usize = 3 * WITHIN_LEVELS;
/// The similarity of `row-2` to `row-3`.
const IN_SERIES: f32 = 0.9;
/// The distances, in CSS pixels, at which a position is half alike.
const HALF_LEFT: f32 = 20.0;
const HALF_TOP: f32 = 60.0;
const HALF_WIDTH: f32 = 4.0;

/// Every element's similarity, in reading order.
pub(super) fn similarities<'a>(
    page: &'a Page,
    counts: &'a [Counts],
    anchor: &'a Anchor,
) -> impl Iterator<Item = Similarity> {
    let mut comparer = Comparer::new(page, counts, anchor);
    (0..page.elements.len()).map(move |index| comparer.similarity(index))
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
    landmark_shares: [Option<Vec<f32>>; 2],
    within: Option<Vec<f32>>,
    selected: Option<HashSet<usize>>,
}

impl<'a> Comparer<'a> {
    fn new(page: &'a Page, counts: &'a [Counts], anchor: &'a Anchor) -> Self {
        /// The number of phrases that is assumed for a row whose size was not saved.
        const USUAL_ROW: u32 = 6;
        let key = |text: &str| Some(text.trim()).filter(|text| !text.is_empty()).map(hash::key);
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
            landmark_shares: [true, false]
                .map(|is_before| neighbours::landmark_shares(page, &anchor.landmarks, is_before)),
            neighbours: neighbours::nearness(page, near),
            within: shares_within(page, &anchor.within),
            selected: selector::follow(page, &anchor.selector).map(HashSet::from_iter),
        }
    }

    fn similarity(&mut self, index: usize) -> Similarity {
        let mut similarity = Similarity::default();
        self.compare_markup(index, &mut similarity);
        self.compare_words(index, &mut similarity);
        self.compare_surroundings(index, &mut similarity);
        self.compare_place(index, &mut similarity);
        self.compare_structure(index, &mut similarity);
        similarity
    }

    fn compare_markup(&self, index: usize, similarity: &mut Similarity) {
        let Self { page, anchor, .. } = self;
        let element = &page.elements[index];
        let attribute = |name| page.attribute(index, |markup| markup.get(name));
        similarity.set(Feature::Marker, equality(&anchor.marker, attribute(Attribute::DataAgentId)));
        similarity.set(Feature::TestId, self.series_agreement(&anchor.test_id, page.attribute(index, Markup::test_id)));
        similarity.set(Feature::Id, equality(&anchor.id, attribute(Attribute::Id)));
        similarity.set(Feature::Field, self.series_agreement(&anchor.field, attribute(Attribute::Name)));
        similarity.set(Feature::Link, equality(&anchor.link, &page.strings[element.link]));
        similarity.set(Feature::Tag, equality(&anchor.tag, page.tag(index)));
        similarity.set(Feature::InputType, equality(&anchor.input_type, input_type(page, index)));
        let role = match (anchor.role, element.role) {
            (None, _) if anchor.tag.is_empty() => None,
            (sought, own) if sought.is_some_and(|role| role.is_control()) != element.is_control() && sought != own => {
                Some(Agreement::Lacking)
            }
            (sought, own) => Some(sameness(sought == own)),
        };
        similarity.set(Feature::Role, role);

        let has = |class: &&String| element.markup.classes.iter().any(|&own| page.strings[own] == ***class);
        let classes = anchor.classes.iter().take(MOST_CLASSES).filter(|class| !class.is_empty());
        let (shared, sought) = (classes.clone().filter(has).count(), classes.count());
        similarity.set(Feature::Classes, (sought > 0).then(|| Agreement::of(shared as f32 / sought as f32)));

        let is_selected = |selected: &HashSet<usize>| {
            sameness(selected.contains(&index) || element.input.is_some_and(|input| selected.contains(&input)))
        };
        let feature = if anchor.tag.is_empty() { Feature::BareSelector } else { Feature::Selector };
        similarity.set(feature, self.selected.as_ref().map(is_selected));
    }

    /// `row-2` nearly agrees with `row-3`, since the number may pass to the next row. An anchor with no tag has too
    /// little else to go by, and needs the exact name.
    fn series_agreement(&self, sought: &str, own: &str) -> Option<Agreement> {
        let is_kin = !self.anchor.tag.is_empty() && are_in_series(sought, own);
        if is_kin { Some(Agreement::of(IN_SERIES)) } else { equality(sought, own) }
    }

    fn compare_words(&mut self, index: usize, similarity: &mut Similarity) {
        let page = self.page;
        let element = &page.elements[index];
        // An anchor with no tag matches only the control that has its words, or else their innermost holder.
        let is_bearer = || element.control.is_none() && page.holders.get(element.phrases.start) == Some(&index);
        let counts = !self.anchor.tag.is_empty() || element.is_control() || is_bearer();
        let text = if counts { page.text(index) } else { &[] };
        // An anchor with no tag has no other feature to confirm a partial match.
        let least = if self.anchor.tag.is_empty() { wording::SAME_WORDS } else { 0.0 };
        let best = |wording: &mut Wording| {
            let share = wording.similarity(&[element.name]).max(wording.similarity(text));
            Agreement::of(if share < least { 0.0 } else { share })
        };
        similarity.set(Feature::Name, self.name.as_mut().map(best));
        similarity.set(Feature::Text, self.text.as_mut().map(best));
        let kept = |wording: &mut Wording| Agreement::of(wording.kept(&[element.name]).max(wording.kept(text)));
        let words = self.name.as_mut().or(self.text.as_mut()).filter(|_| !self.anchor.is_sparse());
        similarity.set(Feature::AllWords, words.map(kept));
        let hint = |hint: &mut Wording| {
            if element.hint.is_empty() { Agreement::Lacking } else { Agreement::of(hint.similarity(&[element.hint])) }
        };
        similarity.set(Feature::Hint, self.hint.as_mut().map(hint));

        let first = page.phrases[element.phrases.clone()].first().copied().unwrap_or_default();
        let was_beside = |words: Str| self.others.contains(&page.strings.key(words));
        // A label is beside its field and is its name too.
        let is_known = similarity.agrees(Feature::Name) || similarity.agrees(Feature::Text);
        let is_other = !is_known && (was_beside(first) || was_beside(element.name));
        similarity.set(Feature::NoNeighbour, Some(sameness(!is_other)));
    }

    fn compare_surroundings(&self, index: usize, similarity: &mut Similarity) {
        let page = self.page;
        for (feature, shares) in [
            (Feature::Row, &self.row),
            (Feature::Neighbours, &self.neighbours),
            (Feature::Within, &self.within),
            (Feature::Nearest, &self.nearest),
            (Feature::LandmarksBefore, &self.landmark_shares[0]),
            (Feature::LandmarksAfter, &self.landmark_shares[1]),
        ] {
            similarity.set(feature, shares.as_ref().map(|shares| Agreement::of(shares[index])));
        }
        let [before, after, section] = self.beside;
        // A phrase or two may have come between.
        let closeness = |sought: Key, phrases: &mut dyn Iterator<Item = Str>| {
            let steps = phrases.take(3).position(|phrase| page.strings.key(phrase) == sought);
            Agreement::of(steps.map_or(0.0, |steps| 1.0 / (steps + 1) as f32))
        };
        similarity.set(Feature::Before, before.map(|sought| closeness(sought, &mut page.preceding(index))));
        similarity.set(Feature::After, after.map(|sought| closeness(sought, &mut page.following(index))));
        let is_in_gap = similarity.agrees(Feature::Before) && similarity.agrees(Feature::After);
        similarity.set(Feature::Gap, before.and(after).map(|_| sameness(is_in_gap)));
        let own = page.strings.key(page.elements[index].section);
        similarity.set(Feature::Section, section.map(|sought| sameness(sought == own)));
    }

    fn compare_place(&self, index: usize, similarity: &mut Similarity) {
        let element = &self.page.elements[index];
        let counts = self.counts[index];
        similarity.set(Feature::Order, self.anchor.order.map(|order| sameness(order == counts.order)));
        let lists = [
            (Feature::Peers, Feature::Place, self.anchor.peers, counts.peers),
            (Feature::Twins, Feature::TwinPlace, self.anchor.kin, counts.kin),
        ];
        for (count, place, then, now) in lists {
            similarity.set(count, then.map(|[_, all]| no_fewer(all, now[1])));
            similarity.set(place, then.map(|then| same_place(then, now)));
        }
        let size = |size: u32| Agreement::of(ratio(size as f32, element.size as f32).powi(2));
        similarity.set(Feature::Size, self.anchor.size.map(size));
        let Some(then) = self.anchor.bounds.map(|bounds| bounds.map(|length| length as f32)) else { return };
        let now = element.bounds.map(|bounds| bounds.map(|length| length as f32));
        let shares = now.map_or([0.0; 3], |now| {
            [
                near(then[0], now[0], HALF_LEFT),
                near(then[1], now[1], HALF_TOP),
                ratio(then[2], now[2]) * ratio(then[3], now[3]).powi(2),
            ]
        });
        for (feature, share) in [Feature::Left, Feature::Top, Feature::Extent].into_iter().zip(shares) {
            similarity.set(feature, Some(Agreement::of(share)));
        }
        similarity.set(Feature::Width, Some(Agreement::of(now.map_or(0.0, |now| near(then[2], now[2], HALF_WIDTH)))));
    }

    fn compare_structure(&self, index: usize, similarity: &mut Similarity) {
        let Self { page, anchor, .. } = self;
        let structure = self.counts[index].structure;
        for (part, feature) in
            [Feature::Above, Feature::Inside, Feature::Beside, Feature::ParentTag].into_iter().enumerate()
        {
            similarity.set(feature, anchor.shape.map(|shape| sameness(shape[part] == structure.shape[part])));
        }
        similarity.set(
            Feature::Depth,
            anchor.depth.map(|depth| Agreement::of(near(depth as f32, structure.depth as f32, 1.0))),
        );
        let children = |then: u32| Agreement::of(ratio(then as f32, structure.children as f32).powi(2));
        similarity.set(Feature::Children, anchor.children.map(children));
        let row_place = |then| structure.row.map_or(Agreement::Lacking, |row| near_place(then, self.counts[row].peers));
        similarity.set(Feature::RowPlace, anchor.row_place.map(row_place));
        similarity.set(Feature::TwinRank, anchor.kin.map(|then| near_place(then, self.counts[index].kin)));
        let lengths = |bounds: Option<[i32; 4]>| bounds.map(|bounds| bounds.map(|length| length as f32));
        let Some(then) = lengths(anchor.home) else { return };
        let now = lengths(structure.home.and_then(|home| page.elements[home].bounds));
        let near = |axis: usize, half: f32| now.map_or(0.0, |now| near(then[axis], now[axis], half));
        similarity.set(Feature::HomeAcross, Some(Agreement::of((near(0, HALF_LEFT) + near(2, HALF_LEFT)) / 2.0)));
        similarity.set(Feature::HomeTop, Some(Agreement::of(near(1, HALF_TOP))));
    }
}

/// 1 for equal lengths, and a half when they are `half` apart.
fn near(one: f32, other: f32, half: f32) -> f32 {
    half / (half + (one - other).abs())
}

fn sameness(is_same: bool) -> Agreement {
    Agreement::of(f32::from(u8::from(is_same)))
}

/// Compares two counts. A higher one agrees only by half, since some may have come while one went.
fn no_fewer(then: u32, now: u32) -> Agreement {
    if now > then {
        Agreement::of(0.5)
    } else if now == then {
        sameness(true)
    } else {
        Agreement::Lacking
    }
}

/// Compares positions in a list, from both ends. When an item goes, each neighbour takes its position from one end, so
/// a shorter list never agrees.
fn same_place([then, all_then]: [u32; 2], [now, all_now]: [u32; 2]) -> Agreement {
    let ends = [then == now, all_then.wrapping_sub(then) == all_now - now];
    Agreement::of(if all_now < all_then {
        0.0
    } else {
        ends.into_iter().filter(|&is_same| is_same).count() as f32 / 2.0
    })
}

fn near_place(then: [u32; 2], now: [u32; 2]) -> Agreement {
    let [then, now] = [then, now].map(|[place, all]| [place as f32, all as f32 - place as f32]);
    Agreement::of((near(then[0], now[0], 1.0) + near(then[1], now[1], 1.0)) / 2.0)
}

fn equality(sought: &str, own: &str) -> Option<Agreement> {
    (!sought.is_empty()).then(|| if own.is_empty() { Agreement::Lacking } else { sameness(sought == own) })
}

fn ratio(one: f32, other: f32) -> f32 {
    (one.min(other).max(0.0) + 1.0) / (one.max(other).max(0.0) + 1.0)
}

/// The `type` of an input, or empty for any other element. It is one of HTML's fixed words, so it holds no page text.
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
