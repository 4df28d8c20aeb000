//! Find: which control of a snapshot a question is about.
//!
//! Each control gets [`Signals`] from the question's words, from where it stands and, with the
//! helper, from meaning. One weighted sum of them ranks the controls, and two more judge the best.

mod clues;
mod concepts;
pub mod explain;
mod index;
mod meaning;
mod records;
mod search;
mod signals;
mod sound;
mod standing;
mod terms;
mod verdict;
mod vocabulary;
pub mod weights;
mod wording;
mod words;

pub use concepts::{Concept, concepts};
pub use index::Index;
pub use search::{Candidate, Search};
pub use signals::{SIGNAL_NAMES, Signals};
pub use verdict::Leaders;

use guide_page::snapshot::{Node, Snapshot, State};

/// The longest question that is taken, in characters.
pub const QUESTION_LIMIT: usize = 2000;

/// Reads the vocabulary now, so that the first question does not wait for that.
pub fn prepare() {
    std::sync::LazyLock::force(&concepts::CONCEPTS);
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Sure(Hit),
    /// One to three, best first.
    Unsure(Vec<Hit>),
    NotFound,
}

/// Positions in [`guide_page::snapshot::Snapshot::nodes`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// What was asked for.
    pub node: usize,
    /// What to point at: the same node, or the control that reveals it.
    pub target: usize,
}

impl Finding {
    /// Nothing is sure that cannot be pressed, or on a page whose unread part may hold a better answer.
    pub fn tempered(self, snapshot: &Snapshot) -> Self {
        let can_be_pressed = |node: &Node| node.is_within_reach() && !node.is(State::Disabled);
        match self {
            Finding::Sure(hit) if snapshot.cut.is_some() || !can_be_pressed(&snapshot.nodes[hit.target]) => {
                Finding::Unsure(vec![hit])
            }
            finding => finding,
        }
    }

    pub fn hits(&self) -> &[Hit] {
        match self {
            Finding::Sure(hit) => std::slice::from_ref(hit),
            Finding::Unsure(hits) => hits,
            Finding::NotFound => &[],
        }
    }
}
