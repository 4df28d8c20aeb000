//! Elements that have no control's role and are pressed all the same, and what they are drawn as.

use super::identifier::words_of;
use super::role::Role;
use super::tree::Tree;
use crate::raw::{Attribute, Fact};

/// Anything larger is a pane that happens to take focus or handle clicks.
const MOST_NODES: usize = 80;
/// For something that only looks like a button: its nodes, and the bytes of its words.
const MOST_NODES_BY_LOOK: usize = 12;
const LONGEST_CAPTION: usize = 60;
/// In CSS pixels. A lower box with a border is a badge.
const LOWEST_BUTTON: f32 = 28.0;

pub(super) fn invites_press(tree: &Tree, index: usize) -> bool {
    let node = &tree[index];
    let branch = tree.branch(index);
    if node.tag.is_none() || branch.len() > MOST_NODES || matches!(node.tag(), "html" | "body") {
        return false;
    }
    let inherits_pointer = tree.parent(index).is_some_and(|parent| tree[parent].has(Fact::Pointer));
    let has_own_name = || {
        node.filled(Attribute::Title).or(node.filled(Attribute::AriaLabel)).is_some()
            || tree.child_tagged(index, "title").is_some()
    };
    let is_wordless = || tree.child_tagged(index, "title").is_some() || !branch.clone().any(|it| tree.has_words(it));
    let pointer = node.has(Fact::Pointer) && (!inherits_pointer || (has_own_name() && is_wordless()));
    let focusable = node.filled(Attribute::Tabindex).is_some_and(|order| !order.starts_with('-'))
        && node.filled(Attribute::Role).is_none()
        && !node.has(Fact::Clips);
    let is_bound = node.attribute(Attribute::Onclick).is_some();
    (pointer || focusable || is_bound || (!inherits_pointer && looks_pressable(tree, index)))
        && tree.labelled_by(index).is_none()
}

/// An extension cannot see a page's listeners, so this goes by what a person goes by.
fn looks_pressable(tree: &Tree, index: usize) -> bool {
    let node = &tree[index];
    let Some(class) = node.filled(Attribute::Class) else { return false };
    let is_called_button = || class.split(' ').any(|name| matches!(name, "btn" | "button" | "clickable"));
    let is_one_of_several = || {
        let is_alike =
            |other: usize| tree[other].has(Fact::Framed) && first_class(tree, other) == first_class(tree, index);
        node.bounds.is_some_and(|[_, _, _, height]| height >= LOWEST_BUTTON)
            && (tree.element_before(index).is_some_and(is_alike) || tree.element_after(index).is_some_and(is_alike))
    };
    let has_look = match node.tag() {
        "a" => node.attribute(Attribute::Href).or(node.attribute(Attribute::Name)).is_none(),
        "div" | "li" | "span" if is_called_button() => true,
        _ => node.has(Fact::Reacts) || (node.has(Fact::Framed) && is_one_of_several()),
    };
    let words = || tree.branch(index).filter_map(|inner| tree[inner].text.as_deref()).map(|it| it.trim().len()).sum();
    has_look
        && tree.branch(index).len() <= MOST_NODES_BY_LOOK
        && !node.has(Fact::Value)
        && node.filled(Attribute::Role).is_none()
        && (usize::from(node.has(Fact::Framed))..=LONGEST_CAPTION).contains(&words())
}

fn first_class<'a>(tree: &'a Tree, index: usize) -> Option<&'a str> {
    tree[index].filled(Attribute::Class)?.split(' ').next()
}

/// What a person would call it, by its drawing and by what its author calls it.
pub(super) fn role(tree: &Tree, index: usize) -> Role {
    let node = &tree[index];
    let group = || tree.ancestors(index).find(|&up| tree[up].has(Fact::Choices) || tree[up].has(Fact::Keypad));
    let is_list = |group: usize| !tree[group].has(Fact::Keypad) && tree[group].tag() != "table";
    if node.has(Fact::Choice) && group().is_some_and(is_list) {
        return Role::Option;
    }
    if tree.branch(index).take(3).any(|inner| is_switch(tree, inner)) {
        return Role::Switch;
    }
    // The last word of a name says what the thing is, and those before it what it belongs to.
    let names = node.filled(Attribute::Class).unwrap_or_default().split(' ').take(2);
    let named = names.filter_map(|name| words_of(name).last()).find_map(|word| match &*word {
        "checkbox" => Some(Role::Checkbox),
        "radio" => Some(Role::Radio),
        "slider" if !tree.branch(index).any(|inner| tree.has_words(inner)) => Some(Role::Slider),
        "tab" => Some(Role::Tab),
        _ => None,
    });
    named.unwrap_or(Role::Button)
}

/// A small painted track with a round knob at one end.
fn is_switch(tree: &Tree, track: usize) -> bool {
    let Some([_, _, width, height]) = tree[track].bounds.filter(|_| tree[track].has(Fact::Painted)) else {
        return false;
    };
    let is_knob = |knob: usize| {
        let is_round = |[_, _, across, down]: [f32; 4]| (across - down).abs() <= 1.0 && down >= 0.6 * height;
        tree[knob].has(Fact::Painted) && tree[knob].bounds.is_some_and(is_round)
    };
    let is_called_so = || {
        let mut words = words_of(tree[track].filled(Attribute::Class).unwrap_or_default());
        words.any(|word| word == "switch" || word == "toggle")
    };
    (12.0..=36.0).contains(&height)
        && (1.5..=2.6).contains(&(width / height))
        && !tree.branch(track).any(|inner| tree.has_words(inner) || matches!(tree[inner].tag(), "svg" | "img" | "i"))
        && (tree.children(track).any(is_knob) || is_called_so())
}
