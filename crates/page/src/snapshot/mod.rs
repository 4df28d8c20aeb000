//! The snapshot: a page as a person meets it, with nothing private in it.

mod annotated;
mod background;
mod branch;
mod build;
mod case;
mod columns;
mod drawers;
mod folds;
mod hover;
mod icons;
mod identifier;
mod look;
mod masked;
mod names;
mod node;
mod openers;
mod outlines;
mod pressable;
mod redaction;
mod repeats;
mod role;
mod secrets;
mod stand_ins;
mod states;
mod text_form;
mod transcript;
mod tree;
mod undrawn;
mod visibility;

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::raw::{Cut, DocumentId, ElementId, RawPage};
use crate::sanitize::{Address, Clean};

pub use case::Case;
pub use folds::{Fold, folds};
pub use look::{Hue, Look};
pub(crate) use masked::MaskedTree;
pub use node::{NAME_LIMIT, Node};
pub use outlines::prepare;
pub use redaction::elements_showing_secrets;
pub use role::Role;
pub(crate) use stand_ins::of as stand_in_for;
pub(crate) use states::CHOICE_WORDS;
pub use states::State;
pub(crate) use visibility::Visibility;

/// `Display` gives the text form, which is what "What the guide sees" shows.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Snapshot {
    pub document: DocumentId,
    pub address: Address,
    pub title: Clean,
    /// A tree in reading order: a node's descendants follow it directly.
    pub nodes: Vec<Node>,
    pub cut: Option<Cut>,
    /// The window, as what each node's [`Look`] is seen through.
    #[serde(skip)]
    pub view: Look,
}

impl Snapshot {
    pub fn of(page: &RawPage) -> Self {
        let tree = MaskedTree::new(page);
        Self {
            document: page.document,
            address: Address::parse(&page.url).unwrap_or_default(),
            title: Clean::new(&page.title, NAME_LIMIT),
            nodes: build::nodes(&tree),
            cut: page.cut.or(tree.too_deep.then_some(Cut::Depth)),
            view: Look { bounds: Some([0.0, 0.0, page.viewport[0], page.viewport[1]]), hue: None },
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

    /// The virtual lists, which hold more rows than they have drawn.
    pub fn partly_drawn(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.is(State::MoreAbove) || node.is(State::MoreBelow))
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
