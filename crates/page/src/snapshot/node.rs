//! One node of a snapshot.

use serde::{Deserialize, Serialize};

use super::case::Case;
use super::role::Role;
use super::states::State;
use crate::raw::ElementId;
use crate::sanitize::Clean;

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
    #[serde(skip_serializing_if = "is_default")]
    pub states: Vec<State>,
    /// Where a beacon for this node goes.
    #[serde(skip_serializing_if = "is_default")]
    pub element: Option<ElementId>,
    /// For a control in a closed menu, tab or section: the control that reveals it.
    #[serde(skip_serializing_if = "is_default")]
    pub opener: Option<ElementId>,
    /// For text and links: the block that they flow in.
    #[serde(skip_serializing_if = "is_default")]
    pub paragraph: Option<ElementId>,
    /// Links with the same number lead to the same place.
    #[serde(skip_serializing_if = "is_default")]
    pub destination: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub parent: Option<usize>,
    /// How many of the following nodes are inside this one.
    #[serde(skip_serializing_if = "is_default")]
    pub descendants: usize,
}

/// Most fields of most nodes are empty, and a page that is shared through Eyes is written out at every change.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Node {
    pub fn is(&self, state: State) -> bool {
        self.states.contains(&state)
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
