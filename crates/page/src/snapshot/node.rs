//! One node of a snapshot.

use serde::{Deserialize, Serialize};

use super::case::Case;
use super::look::Look;
use super::role::Role;
use super::states::State;
use crate::raw::ElementId;
use crate::sanitize::{Clean, Site};

/// The longest name or title that is kept, in characters.
pub const NAME_LIMIT: usize = 160;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Node {
    pub role: Role,
    /// The accessible name, or the words of a [`Role::Text`].
    #[serde(skip_serializing_if = "is_default")]
    pub name: Clean,
    /// How the page draws the name of a control.
    #[serde(skip_serializing_if = "is_default")]
    pub case: Case,
    /// The words a person sees on or beside a control, when the name does not hold them.
    #[serde(skip_serializing_if = "is_default")]
    pub label: Clean,
    /// A tooltip or placeholder that adds to the name.
    #[serde(skip_serializing_if = "is_default")]
    pub hint: Clean,
    /// What the markup calls the picture on a control that shows no words.
    #[serde(skip_serializing_if = "is_default")]
    pub icon: Clean,
    /// For a frame of another site.
    #[serde(skip_serializing_if = "is_default")]
    pub site: Option<Box<Site>>,
    #[serde(skip_serializing_if = "is_default")]
    pub states: Vec<State>,
    /// Where a beacon for this node goes.
    #[serde(skip_serializing_if = "is_default")]
    pub element: Option<ElementId>,
    /// For a control in a closed menu, tab or section: the control that reveals it, or what to hover over.
    #[serde(skip_serializing_if = "is_default")]
    pub opener: Option<ElementId>,
    /// For text and links: the block that they flow in.
    #[serde(skip_serializing_if = "is_default")]
    pub paragraph: Option<ElementId>,
    /// For text and links: they are in an item of a list.
    #[serde(skip)]
    pub is_listed: bool,
    /// Links with the same number lead to the same place.
    #[serde(skip_serializing_if = "is_default")]
    pub destination: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<usize>,
    /// How many of the following nodes are inside this one.
    #[serde(skip_serializing_if = "is_default")]
    pub descendants: usize,
    #[serde(skip)]
    pub look: Look,
}

/// Most fields of most nodes are empty, and a page that is shared through Eyes is written out at every change.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Node {
    pub fn is(&self, state: State) -> bool {
        self.states.contains(&state)
    }

    /// A frame that the guide cannot read stands for whatever is in it.
    pub fn is_closed_frame(&self) -> bool {
        self.role == Role::Frame && self.is(State::Unreadable)
    }

    /// The element, if the text form shows its reference.
    pub fn reference(&self) -> Option<ElementId> {
        let is_pointed_at =
            |state: &State| matches!(state, State::Unreadable | State::Hoverable | State::MoreAbove | State::MoreBelow);
        self.element
            .filter(|_| self.role.is_control() || self.role == Role::Heading || self.states.iter().any(is_pointed_at))
    }

    /// Whether the node can be pressed: nothing lies over it or cuts it off.
    pub fn is_within_reach(&self) -> bool {
        !self.is(State::Inert) && !self.is(State::Cropped)
    }

    /// Of a heading: from 1 for the highest.
    pub fn level(&self) -> u8 {
        self.states
            .iter()
            .find_map(|state| if let State::Level(level) = state { Some(*level) } else { None })
            .unwrap_or(1)
    }

    /// What to call it in an answer. Empty when the page gives it no words at all.
    pub fn caption(&self) -> &Clean {
        let known = [&self.label, &self.name, &self.hint, &self.icon];
        known.into_iter().find(|words| words.contains(char::is_alphabetic)).unwrap_or(&self.name)
    }
}
