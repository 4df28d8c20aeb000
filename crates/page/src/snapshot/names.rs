//! Accessible names, after the W3C's algorithm. It departs in one way: a field inside a label
//! adds nothing, where the standard adds its value.

use super::case::Case;
use super::masked::MaskedTree;
use super::role::Role;
use super::visibility::Visibility;
use crate::raw::{Attribute, Fact};
use crate::sanitize::MASK;

/// Gathering stops here, in bytes. It is well past the name's limit so that the sanitizer sees
/// the whole of anything that straddles the cut.
const GATHER_LIMIT: usize = 2000;
/// It stops after this many nodes too, since a whole page of controls may name one vast element.
const MOST_NODES: usize = 1000;

pub(super) struct Name {
    pub text: String,
    /// It came from a tooltip or placeholder, for want of anything better.
    pub is_fallback: bool,
    pub case: Case,
}

pub(super) fn of(tree: &MaskedTree, index: usize, role: Role) -> Name {
    // Hidden words may name a control, as they do for a screen reader, and nothing else.
    let reach = match tree.visibility(index) {
        _ if !role.is_control() => Visibility::Visible,
        visibility => visibility.max(Visibility::Concealed),
    };
    let from_content = || {
        let read = role.is_named_by_content().then(|| Gatherer::spoken(tree, reach).children_of(index));
        read.and_then(filled).map(said_once)
    };
    let named = |text, drawn_in: Option<usize>| {
        let case = drawn_in.filter(|_| role.is_control()).map(|element| Case::within(tree, element));
        Name { text, is_fallback: false, case: case.unwrap_or_default() }
    };
    referenced_name(tree, index)
        .map(|text| named(text, only(tree.referenced(index, Attribute::AriaLabelledby))))
        .or_else(|| Some(named(tree.words(index, Attribute::AriaLabel)?.to_owned(), None)))
        .or_else(|| Some(named(native_name(tree, index, reach)?, only(tree.labels_of(index).iter().copied()))))
        .or_else(|| Some(named(from_content()?, Some(index))))
        .unwrap_or_else(|| Name {
            is_fallback: true,
            ..named(hints(tree, index).next().unwrap_or_default().to_owned(), None)
        })
}

/// A picture's description often repeats the words beside it.
fn said_once(text: String) -> String {
    let words = text.trim();
    let (first, second) = words.split_at_checked(words.len() / 2).unwrap_or_default();
    let is_doubled = second.starts_with(' ') && first.trim() == second.trim() && first.contains(char::is_alphabetic);
    if is_doubled { first.to_owned() } else { text }
}

fn only(mut sources: impl Iterator<Item = usize>) -> Option<usize> {
    sources.next().filter(|_| sources.next().is_none())
}

/// The tooltip and the placeholder.
pub(super) fn hints<'a>(tree: &'a MaskedTree, index: usize) -> impl Iterator<Item = &'a str> {
    let attributes = [Attribute::Title, Attribute::Placeholder, Attribute::AriaPlaceholder];
    attributes.into_iter().filter_map(move |attribute| tree.words(index, attribute))
}

/// The words that a hover brings up inside a control, as a tooltip that the page draws itself.
pub(super) fn drawn_tooltip(tree: &MaskedTree, index: usize) -> String {
    let tooltip = tree.branch(index).skip(1).take(MOST_NODES).find(|&inner| tree[inner].has(Fact::ShowsOnHover));
    let mut gatherer = Gatherer::seen(tree, Visibility::Absent);
    // The one on a slider's thumb is its value.
    let is_name =
        |words: &String| words.matches(char::is_alphabetic).count() > 4 * words.matches(char::is_numeric).count();
    tooltip.map(|tooltip| gatherer.children_of(tooltip)).filter(is_name).unwrap_or_default()
}

/// The words a person sees inside an element, or will once its menu is open.
pub(super) fn shown_in(tree: &MaskedTree, index: usize) -> String {
    Gatherer::seen(tree, tree.visibility(index)).children_of(index)
}

fn filled(text: String) -> Option<String> {
    (!text.trim().is_empty()).then_some(text)
}

fn joined(parts: impl Iterator<Item = String>) -> Option<String> {
    let mut length = 0;
    let fits = |part: &String| {
        length += part.len();
        length - part.len() <= GATHER_LIMIT
    };
    filled(parts.take_while(fits).collect::<Vec<_>>().join(" "))
}

fn referenced_name(tree: &MaskedTree, index: usize) -> Option<String> {
    // A select is often labelled by its chosen option as well as by its label.
    let is_label = |&source: &usize| source == index || tree.role(source) != Some(Role::Option);
    joined(tree.labelling(index).filter(is_label).map(|source| {
        let reach = tree.visibility(source).max(Visibility::Concealed);
        let mut gatherer = Gatherer { is_referenced: true, ..Gatherer::spoken(tree, reach) };
        match tree.words(source, Attribute::AriaLabel).or(tree.words(source, Attribute::Alt)) {
            Some(label) => label.to_owned(),
            None if holds_entry(tree, source) => String::new(),
            None => gatherer.children_of(source),
        }
    }))
}

fn native_name(tree: &MaskedTree, index: usize, reach: Visibility) -> Option<String> {
    let node = &tree[index];
    let text_of = |source: usize| Gatherer::spoken(tree, reach).children_of(source);
    let from_child = |tag| tree.child_tagged(index, tag).map(text_of).and_then(filled);
    let from_labels =
        || {
            let labels = tree.labels_of(index).iter();
            joined(labels.map(|&label| {
                Gatherer::spoken(tree, tree.visibility(label).max(Visibility::Concealed)).children_of(label)
            }))
        };
    match node.tag() {
        "fieldset" => from_child("legend"),
        "figure" => from_child("figcaption"),
        "table" => from_child("caption"),
        "svg" => svg_title(tree, index),
        _ => from_labels()
            .or_else(|| node.filled(Attribute::Caption).map(str::to_owned))
            .or_else(|| tree.words(index, Attribute::Alt).map(str::to_owned))
            .or_else(|| svg_title(tree, index))
            .or_else(|| default_caption(tree, index).map(str::to_owned)),
    }
}

fn default_caption(tree: &MaskedTree, index: usize) -> Option<&'static str> {
    let captions = [("submit", "Submit"), ("reset", "Reset"), ("file", "Choose file")];
    let is_input = |kind| tree[index].tag() == "input" && tree[index].attribute_is(Attribute::Type, kind);
    captions.into_iter().find_map(|(kind, caption)| is_input(kind).then_some(caption))
}

fn svg_title(tree: &MaskedTree, svg: usize) -> Option<String> {
    let title = tree.child_tagged(svg, "title")?;
    joined(tree.children(title).filter_map(|child| tree.text(child).map(str::to_owned)))
}

fn holds_entry(tree: &MaskedTree, index: usize) -> bool {
    tree.role(index).is_some_and(Role::is_field)
}

struct Gatherer<'a> {
    tree: &'a MaskedTree<'a>,
    /// Text that is less visible than this is skipped.
    reach: Visibility,
    /// Read as a screen reader does: with `aria-label` and `alt`, without `aria-hidden`.
    as_spoken: bool,
    /// It is within what `aria-labelledby` names, and follows no further reference.
    is_referenced: bool,
    text: String,
    visited: usize,
}

impl<'a> Gatherer<'a> {
    fn spoken(tree: &'a MaskedTree, reach: Visibility) -> Self {
        Self { tree, reach, as_spoken: true, is_referenced: false, text: String::new(), visited: 0 }
    }

    fn seen(tree: &'a MaskedTree, reach: Visibility) -> Self {
        Self { as_spoken: false, ..Self::spoken(tree, reach) }
    }

    fn children_of(&mut self, index: usize) -> String {
        self.add_children(index);
        std::mem::take(&mut self.text)
    }

    fn add_children(&mut self, index: usize) {
        for child in self.tree.children(index) {
            if self.text.len() > GATHER_LIMIT || self.visited > MOST_NODES {
                break;
            }
            self.visited += 1;
            self.add(child);
        }
    }

    fn add(&mut self, index: usize) {
        let tree = self.tree;
        let node = &tree[index];
        let within_reach = tree.visibility(index) <= self.reach;
        if let Some(text) = tree.text(index) {
            if within_reach {
                self.text.push_str(&text[..text.floor_char_boundary(GATHER_LIMIT)]);
            }
            return;
        }
        // A nested list belongs to a tree item or menu item, but is not part of its name.
        let is_sublist = matches!(node.filled(Attribute::Role), Some("group" | "menu"));
        let is_muted = self.as_spoken && node.attribute_is(Attribute::AriaHidden, "true");
        let is_left_out = node.has(Fact::Unrendered) && !(self.is_referenced && self.reach == Visibility::Absent);
        if is_left_out || node.tag() == "title" || is_sublist || is_muted {
            return;
        }
        if holds_entry(tree, index) {
            return self.text.push(' ');
        }
        if node.has(Fact::Private) && within_reach {
            self.text.push_str(MASK);
        }
        let alternative = (self.as_spoken && within_reach).then(|| self.alternative(index)).flatten();
        let stands_apart = alternative.is_some() || !node.has(Fact::Inline) || node.tag() == "br";
        if stands_apart {
            self.text.push(' ');
        }
        match alternative {
            Some(text) => self.text.push_str(&text),
            None => self.add_children(index),
        }
        if stands_apart {
            self.text.push(' ');
        }
    }

    fn alternative(&self, index: usize) -> Option<String> {
        let tree = self.tree;
        if !self.is_referenced
            && tree[index].attribute(Attribute::AriaLabelledby).is_some()
            && let Some(name) = referenced_name(tree, index)
        {
            return Some(name);
        }
        let tooltip = || tree.words(index, Attribute::Title).filter(|_| tree.branch(index).len() == 1);
        let attribute = tree.words(index, Attribute::AriaLabel).or(tree.words(index, Attribute::Alt)).or_else(tooltip);
        let is_drawn = matches!(tree[index].tag(), "svg" | "g") || tree.role(index) == Some(Role::Image);
        attribute.map(str::to_owned).or_else(|| is_drawn.then(|| svg_title(tree, index))?)
    }
}
