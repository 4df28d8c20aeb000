//! The snapshot: a page as a person meets it, with nothing private in it.

mod build;
mod case;
mod columns;
mod echoes;
mod ground;
mod icons;
mod names;
mod openers;
mod role;
mod secrets;
mod sight;
mod states;
mod text_form;
mod transcript;
mod tree;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::raw::{Cut, DocumentId, ElementId, RawPage};
use crate::sanitize::{Address, Clean};

pub use case::Case;
pub use role::Role;
pub use secrets::elements_showing_secrets;
pub(crate) use sight::Sight;
pub(crate) use states::CHOICE_WORDS;
pub use states::State;
pub(crate) use tree::Tree;

/// The longest name or title that is kept, in characters.
pub const NAME_LIMIT: usize = 160;

/// `Display` gives the text form, which is what "What the guide sees" shows.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Snapshot {
    pub document: DocumentId,
    pub address: Address,
    pub title: Clean,
    /// A tree in reading order: a node's descendants follow it directly.
    pub nodes: Vec<Node>,
    pub cut: Option<Cut>,
}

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

/// Most fields of most nodes are empty, and a lent page is written out at every change.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Node {
    pub fn is(&self, state: State) -> bool {
        self.states.contains(&state)
    }

    /// Nothing lies over it or cuts it off.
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

impl Snapshot {
    pub fn of(page: &RawPage) -> Self {
        let tree = tree::Tree::new(page);
        Self {
            document: page.document,
            address: Address::parse(&page.url).unwrap_or_default(),
            title: Clean::new(&page.title, NAME_LIMIT),
            nodes: build::nodes(&tree),
            cut: page.cut.or(tree.too_deep.then_some(Cut::Depth)),
        }
    }

    /// The node and everything inside it.
    pub fn branch(&self, index: usize) -> Range<usize> {
        index..index + 1 + self.nodes[index].descendants
    }

    /// Nearest first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.nodes[index].parent, |&parent| self.nodes[parent].parent)
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        let end = self.branch(index).end;
        let within = move |child: usize| (child < end).then_some(child);
        std::iter::successors(within(index + 1), move |&child| within(self.branch(child).end))
    }

    pub fn index_of(&self, element: ElementId) -> Option<usize> {
        self.nodes.iter().position(|node| node.element == Some(element))
    }

    /// How many frames and canvases could not be read.
    pub fn gaps(&self) -> usize {
        self.nodes.iter().filter(|node| node.is(State::Unreadable)).count()
    }

    /// The words that tell a node from its twins: those of its row, or else its section's name.
    pub fn surroundings(&self, index: usize) -> Clean {
        const ROW_NODES: usize = 30;
        const LIMIT: usize = 60;
        let own = self.branch(index);
        for ancestor in self.ancestors(index) {
            let node = &self.nodes[ancestor];
            if !node.name.is_empty() {
                return Clean::new(&node.name, LIMIT);
            }
            if node.descendants > ROW_NODES {
                break;
            }
            let others = self.branch(ancestor).filter(|other| !own.contains(other)).map(|other| &self.nodes[other]);
            let words: Vec<&str> = others
                .filter(|other| other.role.tells_rows_apart() && other.opener.is_none() && !other.name.is_empty())
                .map(|other| &*other.name)
                .take(3)
                .collect();
            if !words.is_empty() {
                return Clean::new(&words.join(" · "), LIMIT);
            }
        }
        let heading = self.nodes[..index].iter().rev().find(|node| node.role == Role::Heading);
        heading.map(|heading| Clean::new(&heading.name, LIMIT)).unwrap_or_default()
    }
}
