//! Makes the anchor of an element.

use super::compare::{self, MOST_CLASSES, WITHIN_LEVELS};
use super::counts::Counts;
use super::identifiers::looks_generated;
use super::page::{Markup, Page};
use super::strings::Str;
use super::{Anchor, lookalikes, neighbours, selector, wording};
use crate::raw::Attribute;
use crate::snapshot::Role;

pub(super) fn anchor(page: &Page, counts: &[Counts], index: usize) -> Anchor {
    let element = &page.elements[index];
    let string = |string: Str| page.strings[string].to_owned();
    let attribute = |name| page.attribute(index, |markup| markup.get(name));
    let twins = twins(page, counts, index);
    let around = neighbours::of(page, index, &twins);
    let mut anchor = Anchor {
        tag: page.tag(index).to_owned(),
        role: element.role,
        name: string(element.name),
        text: wording::joined(&page.strings, page.text(index)),
        marker: attribute(Attribute::DataAgentId).to_owned(),
        test_id: page.attribute(index, Markup::test_id).to_owned(),
        id: lasting_id(page, attribute(Attribute::Id)).unwrap_or_default().to_owned(),
        input_type: compare::input_type(page, index).to_owned(),
        classes: lasting_classes(page, &element.markup).take(MOST_CLASSES).map(str::to_owned).collect(),
        row: around.row,
        twins: twins.len() as u32,
        selector: selector::of(page, index),
        field: attribute(Attribute::Name).to_owned(),
        link: string(element.link),
        hint: string(element.hint),
        section: string(element.section),
        dialog: dialog(page, index),
        before: string(page.before(index)),
        after: string(page.after(index)),
        row_span: around.row_span,
        neighbours: around.neighbours,
        within: within(page, index),
        bounds: element.bounds,
        size: Some(element.size as u32),
        order: element.is_visible.then_some(counts[index].order),
        peers: element.is_visible.then_some(counts[index].peers),
        kin: Some(counts[index].kin).filter(|&[_, all]| element.is_visible && all > 1),
        landmarks: neighbours::landmarks(page, index),
        home: counts[index].structure.home.and_then(|home| page.elements[home].bounds),
        children: Some(counts[index].structure.children),
        row_place: counts[index].structure.row.map(|row| counts[row].peers),
        shape: Some(counts[index].structure.shape),
        depth: Some(counts[index].structure.depth),
        lookalikes: Vec::new(),
    };
    anchor.lookalikes = lookalikes::of(page, counts, &anchor, index);
    anchor
}

/// The other elements with the same role and words. Its own wrappers and descendants share its row, and are left out.
fn twins(page: &Page, counts: &[Counts], index: usize) -> Vec<usize> {
    let is_apart = |other: usize| !page.holds(other, index) && !page.holds(index, other);
    (0..counts.len()).filter(|&other| counts[other].family == counts[index].family && is_apart(other)).collect()
}

fn dialog(page: &Page, index: usize) -> String {
    const FIRST_PHRASES: usize = 4;
    let mut around = page.lineage(index).skip(1).map(|outer| &page.elements[outer]);
    let Some(dialog) = around.find(|outer| matches!(outer.role, Some(Role::Dialog | Role::Alertdialog))) else {
        return String::new();
    };
    let earlier = page.phrases[dialog.phrases.start..page.elements[index].phrases.start].iter().take(FIRST_PHRASES);
    let mut phrases: Vec<&str> = [&dialog.name].into_iter().chain(earlier).map(|&it| &page.strings[it]).collect();
    phrases.retain(|phrase| !phrase.is_empty());
    phrases.dedup();
    phrases.join(neighbours::JOINT)
}

fn lasting_id<'a>(page: &Page, id: &'a str) -> Option<&'a str> {
    selector::is_lasting_id(page, id).then_some(id)
}

fn lasting_classes<'a>(page: &'a Page, markup: &'a Markup) -> impl Iterator<Item = &'a str> {
    markup.classes.iter().map(|&class| &page.strings[class]).filter(|class| !looks_generated(class))
}

fn within(page: &Page, index: usize) -> String {
    let mut words: Vec<String> = Vec::new();
    for outer in page.lineage(index).skip(1).take(WITHIN_LEVELS) {
        let markup = &page.elements[outer].markup;
        let tag = Some(page.tag(outer)).filter(|tag| !matches!(*tag, "" | "body" | "div" | "html" | "span"));
        let id = lasting_id(page, &page.strings[markup.get(Attribute::Id)]).map(|id| format!("#{id}"));
        let class = lasting_classes(page, markup).next().map(|class| format!(".{class}"));
        for word in [tag.map(str::to_owned), id, class].into_iter().flatten() {
            if !words.contains(&word) {
                words.push(word);
            }
        }
    }
    words.join(" ")
}
