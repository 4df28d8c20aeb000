//! The outcome of a search.

use guide_page::snapshot::{Node, Snapshot, State};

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
    /// Downgrades `Sure` when the target cannot be pressed, or when the page was read only in part.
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
