//! What people press in place of an input that the page hides and draws anew.

use super::annotated::AnnotatedTree;
use super::role::Role;
use super::visibility::Visibility;
use crate::raw::{Attribute, Fact};

/// In CSS pixels, and in nodes.
const TALLEST_WIDGET: f32 = 64.0;
const LARGEST_WIDGET: usize = 40;

/// Nothing for a control that shows itself.
pub(crate) fn of(tree: &AnnotatedTree, control: usize) -> Option<usize> {
    if tree.visibility(control) == Visibility::Visible && tree.has_size(control) {
        return None;
    }
    let label = tree.labels_of(control).iter().copied().find(|&label| tree.visibility(label) == Visibility::Visible);
    let around = label.filter(|&label| tree.branch(label).contains(&control));
    around.or_else(|| widget(tree, control)).or(label)
}

/// The track of a slider or a switch, or the box of a checkbox.
fn widget(tree: &AnnotatedTree, input: usize) -> Option<usize> {
    let is_drawn_anew = tree.role(input).is_some_and(|role| role.is_toggle() || role == Role::Slider);
    // One that is laid over its drawing takes the press itself, and one that is hidden from all is only for the form.
    if tree[input].tag() != "input" || !is_drawn_anew || is_see_through(tree, input) || is_for_form(tree, input) {
        return None;
    }
    let is_own = |&up: &usize| {
        let is_other_control = |inner: usize| tree.role(inner).is_some_and(Role::is_control) && inner != input;
        tree.branch(up).len() <= LARGEST_WIDGET
            && tree.role(up).is_none()
            && tree[up].bounds.is_some_and(|[_, _, _, height]| height <= TALLEST_WIDGET)
            && !tree.branch(up).any(is_other_control)
    };
    let is_pressed = |&up: &usize| {
        let is_drawing = |inner: usize| tree[inner].has(Fact::Painted) || tree[inner].tag() == "svg";
        tree.visibility(up) == Visibility::Visible && tree.branch(up).any(|it| it != input && is_drawing(it))
    };
    let mut boxes = tree.ancestors(input).take(3).take_while(is_own).filter(is_pressed);
    let nearest = boxes.next()?;
    let is_wordless = |&up: &usize| !tree.branch(up).any(|inner| tree.has_words(inner));
    Some(boxes.take_while(|up| tree[*up].has(Fact::Pointer) && is_wordless(up)).last().unwrap_or(nearest))
}

/// A widget's copy of its own value, which nobody can reach.
pub(super) fn is_for_form(tree: &AnnotatedTree, input: usize) -> bool {
    let node = &tree[input];
    let is_unreachable =
        node.attribute_is(Attribute::AriaHidden, "true") && node.attribute_is(Attribute::Tabindex, "-1");
    is_unreachable && matches!(node.tag(), "input" | "select") && tree.visibility(input) != Visibility::Visible
}

/// A native control that is laid invisibly over its own drawing.
pub(super) fn is_see_through(tree: &AnnotatedTree, index: usize) -> bool {
    matches!(tree[index].tag(), "input" | "select")
        && tree[index].has(Fact::Transparent)
        && tree.visibility(index) == Visibility::Concealed
        && tree.parent(index).is_some_and(|parent| tree.visibility(parent) == Visibility::Visible)
        && tree.has_size(index)
}

/// The box that a widget draws around its unseen field.
pub(super) fn shell(tree: &AnnotatedTree, input: usize) -> Option<usize> {
    let is_unseen =
        tree.visibility(input) == Visibility::Concealed && tree.visibility(tree.parent(input)?) == Visibility::Visible;
    let is_unseen_field = is_unseen && tree.role(input)?.is_field();
    let shell = tree.ancestors(input).take_while(|_| is_unseen_field).find(|&up| tree[up].has(Fact::Field))?;
    (tree.visibility(shell) == Visibility::Visible && !tree.role(shell).is_some_and(Role::is_control)).then_some(shell)
}
