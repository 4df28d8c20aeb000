//! What reveals a hidden menu, tab, section or row's actions: a press on a control, or the pointer on something.

use std::collections::HashMap;

use super::annotated::AnnotatedTree;
use super::role::Role;
use super::visibility::Visibility;
use super::{drawers, hover};
use crate::raw::{Attribute, Fact};

#[derive(Clone, Copy)]
pub(super) struct Opener {
    pub index: usize,
    pub is_hovered: bool,
}

/// Maps the root of each such hidden branch to its opener. What the markup declares goes before any guess.
pub(super) fn all(tree: &AnnotatedTree) -> HashMap<usize, Opener> {
    let mut pressed = HashMap::new();
    let mut hidden = Vec::new();
    for index in (0..tree.len()).filter(|&index| tree[index].tag.is_some()) {
        if tree.is_opener(index) {
            for target in declared_targets(tree, index).into_iter().chain(adjoining_targets(tree, index)) {
                if tree.visibility(target) != Visibility::Visible {
                    pressed.entry(target).or_insert(index);
                }
            }
        } else if tree.visibility(index) != Visibility::Visible {
            let is_panel = matches!(tree.role(index), Some(Role::Tabpanel | Role::Menu | Role::Region));
            let mut names = tree.referenced(index, Attribute::AriaLabelledby).filter(|_| is_panel);
            if let Some(tab) = names.find(|&tab| tree.is_opener(tab)) {
                pressed.entry(index).or_insert(tab);
            }
            let is_root = tree.parent(index).is_some_and(|parent| tree.visibility(parent) == Visibility::Visible);
            hidden.extend((is_root && holds_something_to_press(tree, index)).then_some(index));
        }
    }
    for (panel, tab) in tabs_by_order(tree) {
        pressed.entry(panel).or_insert(tab);
    }
    let by_press = |index| Opener { index, is_hovered: false };
    let by_hover = |index| Opener { index, is_hovered: true };
    let mut openers: HashMap<_, _> = pressed.into_iter().map(|(root, index)| (root, by_press(index))).collect();
    let guesses = drawers::Guesses::new(tree);
    for &root in &hidden {
        let declared = openers.get(&root).copied();
        let opener = if tree[root].has(Fact::ShowsOnHover) {
            declared.map(|it| it.index).or_else(|| hover::host(tree, root)).map(by_hover)
        } else {
            declared
                .or_else(|| guesses.fold(root).map(by_press))
                .or_else(|| hover::row_of_actions(tree, root, &hidden).map(by_hover))
                .or_else(|| guesses.drawer(root).map(by_press))
        };
        openers.extend(opener.map(|opener| (root, opener)));
    }
    openers
}

/// An input that is hidden by itself is drawn by its label or its widget, and is not waiting to be shown.
fn holds_something_to_press(tree: &AnnotatedTree, root: usize) -> bool {
    let is_pressed = |inner: usize| tree.role(inner).is_some_and(Role::is_control) || tree.invites_press(inner);
    let is_input = matches!(tree[root].tag(), "input" | "select" | "textarea");
    (!is_input || tree[root].has(Fact::ShowsOnHover)) && tree.branch(root).any(is_pressed)
}

/// Tabs that name no panel still stand in the order of their panels, if there are as many of each.
fn tabs_by_order(tree: &AnnotatedTree) -> Vec<(usize, usize)> {
    let (mut pairs, mut tabs) = (Vec::new(), Vec::new());
    for index in 0..tree.len() {
        match tree.role(index) {
            Some(Role::Tablist) => tabs.clear(),
            Some(Role::Tab) => tabs.push(index),
            Some(Role::Tabpanel) if !tabs.is_empty() => {
                let siblings = tree.parent(index).into_iter().flat_map(|parent| tree.children(parent));
                let panels: Vec<usize> = siblings.filter(|&it| tree.role(it) == Some(Role::Tabpanel)).collect();
                let is_match = panels.len() == tabs.len();
                pairs.extend(panels.into_iter().zip(tabs.drain(..)).filter(|_| is_match));
            }
            _ => {}
        }
    }
    pairs.retain(|&(panel, tab)| tree.visibility(panel) != Visibility::Visible && tree.is_opener(tab));
    pairs
}

fn declared_targets(tree: &AnnotatedTree, opener: usize) -> Vec<usize> {
    let node = &tree[opener];
    let linked = node.filled(Attribute::Href).and_then(|href| tree.by_id(opener, href.strip_prefix('#')?));
    let named = [Attribute::AriaControls, Attribute::AriaOwns, Attribute::Popovertarget];
    let mut targets: Vec<usize> = named.into_iter().flat_map(|name| tree.referenced(opener, name)).collect();
    targets.extend(linked);
    match node.filled(Attribute::DataTarget) {
        Some(target) if let Some(class) = target.strip_prefix('.') => targets.extend(tree.with_class(class)),
        Some(target) => targets.extend(tree.by_id(opener, target.trim_start_matches('#'))),
        None => {}
    }
    targets
}

/// Markup that says nothing still puts a menu right after its button, or inside it.
fn adjoining_targets(tree: &AnnotatedTree, opener: usize) -> Vec<usize> {
    let node = &tree[opener];
    let Some(parent) = tree.parent(opener) else { return Vec::new() };
    if node.tag() == "summary" && tree.child_tagged(parent, "summary") == Some(opener) {
        return tree.children(parent).filter(|&child| child != opener).collect();
    }
    let promises_more = node.filled(Attribute::AriaHaspopup).or(node.filled(Attribute::AriaExpanded)).is_some();
    let is_hidden = |&index: &usize| tree[index].tag.is_some() && tree.visibility(index) != Visibility::Visible;
    let is_menu = |index: usize| {
        matches!(tree[index].tag(), "ul" | "ol" | "menu")
            || tree.role(index) == Some(Role::Menu)
            || tree[index].filled(Attribute::Class).is_some_and(|class| class.to_ascii_lowercase().contains("menu"))
    };
    let next = (tree.branch(opener).end..tree.branch(parent).end).find(|&index| tree[index].tag.is_some());
    let next = next.filter(is_hidden);
    // What follows a link to another page is more often the layout for a phone, unless it is a list of that page's parts.
    let leads_away =
        node.filled(Attribute::Href).is_some_and(|href| !href.starts_with('#') && !href.starts_with("javascript:"));
    let is_its_own = |next: usize| !leads_away || tree[next].tag() != "div" || tree[next].has(Fact::ShowsOnHover);
    let next = next.filter(|&next| {
        (promises_more || is_menu(next) && is_its_own(next)) && !tree.role(next).is_some_and(Role::is_control)
    });
    tree.children(opener).filter(is_hidden).filter(|&child| is_menu(child)).chain(next).collect()
}
