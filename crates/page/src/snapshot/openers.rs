//! Which visible control reveals a hidden menu, tab or section.

use std::collections::HashMap;

use super::annotated::AnnotatedTree;
use super::role::{self, Role};
use super::visibility::Visibility;
use crate::raw::Attribute;

/// Maps the root of each such hidden branch to its opener.
pub(super) fn all(tree: &AnnotatedTree) -> HashMap<usize, usize> {
    let mut openers = HashMap::new();
    for index in 0..tree.len() {
        if tree[index].tag.is_none() {
            continue;
        }
        if is_visible_control(tree, index) {
            for target in declared_targets(tree, index).chain(adjoining_targets(tree, index)) {
                if tree.visibility(target) != Visibility::Visible {
                    openers.entry(target).or_insert(index);
                }
            }
        } else if matches!(tree.role(index), Some(Role::Tabpanel | Role::Menu | Role::Region))
            && tree.visibility(index) != Visibility::Visible
            && let Some(tab) =
                tree.referenced(index, Attribute::AriaLabelledby).find(|&tab| is_visible_control(tree, tab))
        {
            openers.entry(index).or_insert(tab);
        }
    }
    for (panel, tab) in tabs_by_order(tree) {
        openers.entry(panel).or_insert(tab);
    }
    openers
}

/// Tabs that name no panel still stand in the order of their panels, if there are as many of each.
fn tabs_by_order(tree: &AnnotatedTree) -> Vec<(usize, usize)> {
    let claims = |index: usize, role: &str| tree[index].attribute_is(Attribute::Role, role);
    let (mut pairs, mut tabs) = (Vec::new(), Vec::new());
    for index in 0..tree.len() {
        if claims(index, "tablist") {
            tabs.clear();
        } else if claims(index, "tab") {
            tabs.push(index);
        } else if !tabs.is_empty() && claims(index, "tabpanel") {
            let siblings = tree.parent(index).into_iter().flat_map(|parent| tree.children(parent));
            let panels: Vec<usize> = siblings.filter(|&sibling| claims(sibling, "tabpanel")).collect();
            let is_match = panels.len() == tabs.len();
            pairs.extend(panels.into_iter().zip(tabs.drain(..)).filter(|_| is_match));
        }
    }
    pairs.retain(|&(panel, tab)| tree.visibility(panel) != Visibility::Visible && is_visible_control(tree, tab));
    pairs
}

fn is_visible_control(tree: &AnnotatedTree, index: usize) -> bool {
    tree.visibility(index) == Visibility::Visible
        && (tree.role(index).is_some_and(|role| role.is_control() && !role.is_field())
            || role::invites_press(tree, index))
}

fn declared_targets<'a>(tree: &'a AnnotatedTree, opener: usize) -> impl Iterator<Item = usize> + 'a {
    let linked = tree[opener].filled(Attribute::Href).and_then(|href| tree.by_id(opener, href.strip_prefix('#')?));
    tree.referenced(opener, Attribute::AriaControls)
        .chain(tree.referenced(opener, Attribute::Popovertarget))
        .chain(linked)
}

/// Markup that says nothing still puts a menu right after its button, or inside it.
fn adjoining_targets(tree: &AnnotatedTree, opener: usize) -> Vec<usize> {
    let node = &tree[opener];
    let Some(parent) = tree.parent(opener) else { return Vec::new() };
    if tree.child_tagged(parent, "summary") == Some(opener) {
        return tree.children(parent).filter(|&child| child != opener).collect();
    }
    let promises_more = node.filled(Attribute::AriaHaspopup).or(node.filled(Attribute::AriaExpanded)).is_some();
    let is_menu = |index: usize| {
        matches!(tree[index].tag(), "ul" | "ol" | "menu")
            || tree.role(index) == Some(Role::Menu)
            || tree[index].filled(Attribute::Class).is_some_and(|class| class.to_ascii_lowercase().contains("menu"))
    };
    let next = (tree.branch(opener).end..tree.branch(parent).end).find(|&index| tree[index].tag.is_some());
    let next = next.filter(|&next| (promises_more || is_menu(next)) && !tree.role(next).is_some_and(Role::is_control));
    tree.children(opener).filter(|&child| is_menu(child)).chain(next).collect()
}
