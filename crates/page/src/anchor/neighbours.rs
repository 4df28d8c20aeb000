//! The words around an element. Nearness is measured by the smallest box that holds both, so new
//! wrappers and a new order leave it as it was.

use std::collections::HashMap;
use std::ops::Range;

use super::hash::{self, Key};
use super::page::{Element, Page};
use super::{Landmark, Neighbour};
use crate::snapshot::Role;

/// Separates the phrases of [`Anchor::row`](super::Anchor::row).
pub const JOINT: &str = " · ";
pub(super) const ROW_PHRASES: usize = 3;
pub(super) const MOST_NEIGHBOURS: usize = 5;
/// How many landmarks are kept on each side of an element.
const MOST_LANDMARKS: usize = 2;
/// A box with more phrases than this is no row or card.
const LARGEST_ROW: usize = 40;
/// How many phrases are considered on each side of an element.
const REACH: usize = 40;

pub(super) struct Surroundings {
    pub row: String,
    pub row_span: Option<u32>,
    pub neighbours: Vec<Neighbour>,
}

struct Nearby<'a> {
    text: &'a str,
    key: Key,
    /// How often the page says it.
    count: usize,
    span: usize,
    is_in_row: bool,
    is_on_button: bool,
}

/// The row and the neighbours of an element. `twins` must be in reading order.
pub(super) fn of(page: &Page, index: usize, twins: &[usize]) -> Surroundings {
    let row = row_of(page, index, twins);
    let nearby = nearby(page, index, row);
    let mut in_row: Vec<&Nearby> = nearby.iter().filter(|near| near.is_in_row && !near.text.contains(JOINT)).collect();
    if in_row.iter().any(|near| !near.is_on_button) {
        in_row.retain(|near| !near.is_on_button);
    }
    // What every row says tells none of them apart.
    let rarest = in_row.iter().map(|near| near.count).min();
    in_row.retain(|near| Some(near.count) == rarest || near.count * 2 <= twins.len());
    in_row.sort_by_key(|near| near.count);
    in_row.truncate(ROW_PHRASES);
    let others = nearby.iter().filter(|near| !in_row.iter().any(|taken| taken.key == near.key));
    Surroundings {
        row: in_row.iter().map(|near| near.text).collect::<Vec<_>>().join(JOINT),
        row_span: in_row.iter().map(|near| near.span as u32).max(),
        neighbours: others
            .take(MOST_NEIGHBOURS)
            .map(|near| Neighbour(near.text.to_owned(), near.span as u32))
            .collect(),
    }
}

/// The widest box around it that holds no twin and is no list, or with no twins the row that the markup declares.
fn row_of(page: &Page, index: usize, twins: &[usize]) -> Option<usize> {
    let mut boxes = page.lineage(index).take_while(|&outer| page.elements[outer].phrases.len() <= LARGEST_ROW);
    let is_declared = |outer: usize| matches!(page.elements[outer].role, Some(Role::Row | Role::Listitem));
    if twins.is_empty() {
        return boxes.find(|&outer| is_declared(outer));
    }
    let holds_twin = |outer: usize| {
        twins.get(twins.partition_point(|&twin| twin < outer)).is_some_and(|&twin| page.holds(outer, twin))
    };
    let boxes: Vec<usize> = boxes.take_while(|&outer| !holds_twin(outer)).collect();
    // Where only some rows have such a control, the widest box holds other rows.
    let is_one_of_many = |outer: usize| {
        let own = &page.elements[outer];
        let is_like = |other: &&Element| {
            other.parent == own.parent
                && other.markup.tag == own.markup.tag
                && other.markup.classes == own.markup.classes
        };
        !own.markup.classes.is_empty() && page.elements.iter().filter(is_like).count() > 1
    };
    let is_said_once = |place: usize| {
        let key = page.strings.key(page.phrases[place]);
        page.phrases.iter().filter(|&&phrase| page.strings.key(phrase) == key).count() == 1
    };
    let is_row = |&outer: &usize| {
        let mut own = page.elements[outer].phrases.clone().filter(|&place| !is_on_button(page, place, index));
        (is_declared(outer) || is_one_of_many(outer)) && own.any(is_said_once)
    };
    let (&widest, narrower) = boxes.split_last()?;
    narrower.iter().copied().find(is_row).or(Some(widest))
}

/// Whether a phrase is on a button other than the element at `index`. A row's actions may show only while the pointer is
/// on it, and would then seem to be its own.
fn is_on_button(page: &Page, place: usize, index: usize) -> bool {
    let control = page.elements[page.holders[place]].control;
    control.is_some_and(|it| page.elements[it].role == Some(Role::Button) && !page.holds(it, index))
}

/// The phrases around an element, nearest first, with no repeats.
fn nearby(page: &Page, index: usize, row: Option<usize>) -> Vec<Nearby<'_>> {
    let own = &page.elements[index].phrases;
    let sides = (0..REACH).flat_map(|step| [own.start.checked_sub(step + 1), Some(own.end + step)]);
    let near = |place: usize| {
        let phrase = *page.phrases.get(place)?;
        let span = page.lineage(index).map(|outer| &page.elements[outer].phrases).find(|span| span.contains(&place))?;
        let is_in_row = row.is_some_and(|row| page.elements[row].phrases.contains(&place));
        Some(Nearby {
            text: &page.strings[phrase],
            key: page.strings.key(phrase),
            count: 0,
            span: span.len(),
            is_in_row,
            is_on_button: is_on_button(page, place, index),
        })
    };
    let mut nearby: Vec<Nearby> = sides.flatten().filter_map(near).collect();
    nearby.sort_by_key(|near| near.span);
    let mut counts: HashMap<Key, usize> = HashMap::new();
    let own_key = page.strings.key(page.caption(index));
    nearby.retain(|near| near.key != own_key && counts.insert(near.key, 0).is_none());
    for &phrase in &page.phrases {
        counts.entry(page.strings.key(phrase)).and_modify(|count| *count += 1);
    }
    nearby.into_iter().map(|near| Nearby { count: counts[&near.key], ..near }).collect()
}

/// The nearest phrases on each side that the page says only once.
pub(super) fn landmarks(page: &Page, index: usize) -> Vec<Landmark> {
    let mut counts: HashMap<Key, usize> = HashMap::new();
    for &phrase in &page.phrases {
        *counts.entry(page.strings.key(phrase)).or_default() += 1;
    }
    let own = &page.elements[index].phrases;
    let caption = page.strings.key(page.caption(index));
    let landmark = |place: usize| {
        let key = page.strings.key(page.phrases[place]);
        let text = &page.strings[page.phrases[place]];
        (counts[&key] == 1 && key != caption).then(|| Landmark(text.to_owned(), offset(own, place)))
    };
    let before = (0..own.start).rev().take(REACH).filter_map(landmark).take(MOST_LANDMARKS);
    before.chain((own.end..page.phrases.len()).take(REACH).filter_map(landmark).take(MOST_LANDMARKS)).collect()
}

fn offset(own: &Range<usize>, place: usize) -> i32 {
    if place < own.start { -((own.start - place) as i32) } else { (place + 1).saturating_sub(own.end) as i32 }
}

/// For each element, from 0 to 1: how nearly the landmarks on one side are where they were.
pub(super) fn landmark_shares(page: &Page, landmarks: &[Landmark], is_before: bool) -> Option<Vec<f32>> {
    let sought = landmarks.iter().filter(|Landmark(text, then)| !text.trim().is_empty() && (*then < 0) == is_before);
    let places = |Landmark(text, then): &Landmark| {
        let key = hash::key(text.trim());
        let places = (0..page.phrases.len()).filter(|&place| page.strings.key(page.phrases[place]) == key);
        (places.take(MOST_LANDMARKS + 1).collect::<Vec<_>>(), *then as f32)
    };
    let sought: Vec<_> = sought.take(MOST_LANDMARKS).map(places).collect();
    let share = |element: &Element| {
        let nearest = |(places, then): &(Vec<usize>, f32)| {
            let near = |&place: &usize| 1.0 / (1.0 + (offset(&element.phrases, place) as f32 - then).abs() / 2.0);
            places.iter().map(near).fold(0.0, f32::max)
        };
        sought.iter().map(nearest).sum::<f32>() / sought.len() as f32
    };
    (!sought.is_empty()).then(|| page.elements.iter().map(share).collect())
}

/// For each element, from 0 to 1: the share of these phrases that are as near to it as they were to the anchor's.
pub(super) fn nearness<'a>(page: &Page, phrases: impl Iterator<Item = (&'a str, u32)>) -> Option<Vec<f32>> {
    let phrases: Vec<_> = phrases.filter(|(text, _)| !text.trim().is_empty()).collect();
    if phrases.is_empty() {
        return None;
    }
    let mut shares = vec![0.0; page.elements.len()];
    for &(text, span) in &phrases {
        // A box may gain a phrase or so and still be the same box.
        let allowed = span as f32 * 1.25 + 0.5;
        for (share, now) in shares.iter_mut().zip(spans(page, hash::key(text.trim()))) {
            *share += now.map_or(0.0, |now| (allowed / now as f32).min(1.0).powi(2)) / phrases.len() as f32;
        }
    }
    Some(shares)
}

/// For each element, the number of phrases in the smallest box that holds it and, outside it, this phrase.
fn spans(page: &Page, key: Key) -> Vec<Option<usize>> {
    let mut counts = vec![0];
    counts.extend(page.phrases.iter().scan(0, |count, &phrase| {
        *count += usize::from(page.strings.key(phrase) == key);
        Some(*count)
    }));
    let held = |index: usize| counts[page.elements[index].phrases.end] - counts[page.elements[index].phrases.start];
    let mut spans: Vec<Option<usize>> = Vec::with_capacity(page.elements.len());
    for (index, element) in page.elements.iter().enumerate() {
        spans.push(element.parent.and_then(|parent| {
            if held(parent) > held(index) { Some(page.elements[parent].phrases.len()) } else { spans[parent] }
        }));
    }
    spans
}
