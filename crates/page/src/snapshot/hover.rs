//! What to put the pointer on, for something that shows only then.

use super::annotated::AnnotatedTree;
use super::role::Role;
use super::visibility::Visibility;
use crate::raw::{Attribute, Fact};

/// Anything larger is a pane, whose hover shows a scroll button or the like wherever the pointer is.
const LARGEST_HOST: usize = 400;
const MOST_LEVELS: usize = 8;
/// A row has a few actions. More is a panel that opens in it.
const MOST_ACTIONS: usize = 8;

/// The nearest thing around it that a person can see. Whatever the rule names is that, or holds it.
pub(super) fn host(tree: &AnnotatedTree, hidden: usize) -> Option<usize> {
    let is_seen = |inner: usize| {
        let is_picture = matches!(tree[inner].tag(), "canvas" | "img" | "video") || tree[inner].has(Fact::Pictured);
        tree.visibility(inner) == Visibility::Visible && (is_picture || tree.has_words(inner))
    };
    // A menu may hang from the button before it, and the two then have no box of their own.
    let before = tree.element_before(hidden).filter(|&it| tree[hidden].is_placed() && tree.is_opener(it));
    let is_menu = tree.branch(hidden).filter(|&inner| tree.role(inner).is_some_and(Role::is_control)).count() > 1;
    if let Some(button) = before.filter(|&it| is_menu && tree.branch(it).len() <= 12 && !is_in_row(tree, it)) {
        return Some(button);
    }
    let around = || tree.ancestors(hidden).take(MOST_LEVELS).take_while(|&up| tree.branch(up).len() <= LARGEST_HOST);
    let has_box = |&up: &usize| tree[up].bounds.is_some() && !matches!(tree[up].tag(), "body" | "html" | "label");
    let nearest = around().filter(has_box).find(|&up| tree.branch(up).any(is_seen))?;
    // What is inside a control has no line of its own in the snapshot.
    let control = around().find(|&up| up <= nearest && tree.role(up).is_some_and(Role::is_control));
    Some(control.unwrap_or(nearest))
}

fn is_in_row(tree: &AnnotatedTree, index: usize) -> bool {
    tree.ancestors(index).take(MOST_LEVELS).any(|up| tree.role(up) == Some(Role::Row))
}

/// With no rule to go by, as when a script does it: a few buttons that the next row hides in the same way.
/// `hidden` are the roots of all hidden branches, in reading order.
pub(super) fn row_of_actions(tree: &AnnotatedTree, root: usize, hidden: &[usize]) -> Option<usize> {
    let roles = || tree.branch(root).filter_map(|inner| tree.role(inner));
    let is_form = roles().any(Role::is_field) || is_editing(tree, root);
    if is_form || roles().filter(|role| role.is_control()).count() > MOST_ACTIONS || tree.branch(root).len() > 80 {
        return None;
    }
    let row = host(tree, root)?;
    let is_alike = |one: usize, other: usize| {
        tree[one].tag == tree[other].tag
            && tree[one].attribute(Attribute::Class) == tree[other].attribute(Attribute::Class)
    };
    let place = hidden.partition_point(|&other| other < root);
    let near = &hidden[place.saturating_sub(MOST_ACTIONS)..hidden.len().min(place + MOST_ACTIONS + 1)];
    let is_in_next_row = |&other: &usize| {
        !tree.branch(row).contains(&other) && tree[other].depth == tree[root].depth && is_alike(root, other)
    };
    near.iter().any(is_in_next_row).then_some(row)
}

/// The Save and Cancel of a row that can be edited in place wait beside a field, for a press on Edit.
fn is_editing(tree: &AnnotatedTree, root: usize) -> bool {
    let Some(row) = host(tree, root).filter(|_| tree[root].has(Fact::Unrendered)) else { return false };
    tree.branch(row).any(|inner| match tree.role(inner) {
        Some(role) if tree.visibility(inner) == Visibility::Visible => role == Role::Button,
        Some(role) => role.is_field(),
        None => false,
    })
}
