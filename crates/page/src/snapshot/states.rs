//! The states that a node can be in.

use serde::{Deserialize, Serialize};

use super::annotated::AnnotatedTree;
use super::role::Role;
use crate::raw::{Attribute, Fact};

/// In a class or a picture's name, these would give away what someone chose.
pub(crate) const CHOICE_WORDS: [&str; 6] =
    ["checked", "indeterminate", "pressed", "selected", "unchecked", "unselected"];

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Level(u8),
    /// A cell that covers this many columns.
    Span(u8),
    /// Of a tab or an item of a tree. Whether anything else is selected, ticked or pressed is a value.
    Selected,
    Current,
    Expanded,
    /// Reveals something when pressed, and has not yet.
    Closed,
    Disabled,
    Required,
    Readonly,
    Invalid,
    Password,
    Modal,
    /// Visible but out of reach, as the page is behind a dialog.
    Inert,
    /// Outside the box that shows it, as a carousel's other slides are.
    Cropped,
    /// A gap: a frame or canvas whose contents the guide cannot read.
    Unreadable,
    /// The site asks that it not be captured, so its words were not read.
    Private,
    /// It shows while the pointer is on its opener, and needs no press.
    OnHover,
    /// The pointer on it reveals something.
    Hoverable,
    /// Of a virtual list: scrolling that way draws more rows.
    MoreAbove,
    MoreBelow,
}

pub(super) fn of(tree: &AnnotatedTree, index: usize, role: Role) -> Vec<State> {
    let node = &tree[index];
    let says = |attribute| node.attribute_is(attribute, "true");
    let has = |attribute| node.attribute(attribute).is_some();
    let is_set = |attribute| node.filled(attribute).is_some_and(|value| value != "false");
    let number = |attribute| node.filled(attribute).and_then(|value| value.parse::<u8>().ok());
    let expanded = match tree.parent(index) {
        Some(details) if node.tag() == "summary" => Some(tree[details].attribute(Attribute::Open).is_some()),
        _ if is_set(Attribute::AriaHaspopup) || has(Attribute::AriaExpanded) => Some(says(Attribute::AriaExpanded)),
        _ => None,
    };
    let level = number(Attribute::AriaLevel).or_else(|| node.tag().strip_prefix('h')?.parse().ok()).unwrap_or(2);
    let is_choice = || std::iter::once(index).chain(tree.ancestors(index)).any(|up| tree[up].has(Fact::Choices));
    let span = number(Attribute::Colspan).unwrap_or(1);
    [
        (State::Level(level), role == Role::Heading),
        (State::Span(span), span > 1),
        (State::Selected, says(Attribute::AriaSelected) && matches!(role, Role::Tab | Role::Treeitem) && !is_choice()),
        (State::Current, is_set(Attribute::AriaCurrent) && !role.is_toggle() && role != Role::Option && !is_choice()),
        (State::Cropped, node.has(Fact::Cropped) && role.is_control()),
        (State::Expanded, expanded == Some(true)),
        (State::Closed, expanded == Some(false)),
        (State::Disabled, node.has(Fact::Disabled) || says(Attribute::AriaDisabled)),
        (State::Required, has(Attribute::Required) || says(Attribute::AriaRequired)),
        (State::Readonly, has(Attribute::Readonly)),
        (State::Invalid, is_set(Attribute::AriaInvalid)),
        (State::Password, node.attribute_is(Attribute::Type, "password")),
        (State::Modal, node.has(Fact::Modal) || says(Attribute::AriaModal)),
        (State::Unreadable, node.has(Fact::Unreadable) || role == Role::Canvas),
        // What a field holds is never read, so on a field the request changes nothing.
        (State::Private, node.has(Fact::Private) && !role.is_field()),
    ]
    .into_iter()
    .filter_map(|(state, holds)| holds.then_some(state))
    .collect()
}
