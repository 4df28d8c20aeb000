//! What the index knows of one node.

use crate::concepts::ConceptId;
use crate::terms::TermId;

/// A box with more terms than this is a page region, and no longer a row or a card.
pub(crate) const LARGEST_ROW: usize = 60;

/// The index has one entry for each node of the snapshot.
#[derive(Default)]
pub(crate) struct Entry {
    /// Each way the node is worded, with how far that wording can be trusted.
    pub wordings: Vec<(f32, Vec<TermId>)>,
    /// How many terms the node and its descendants have.
    pub term_count: usize,
    /// The heading that the node stands under.
    pub heading: Option<usize>,
    /// For a cell: the header of its column.
    pub column: Option<usize>,
    /// The node of the control that reveals this one.
    pub opener: Option<usize>,
    /// For an item that holds a list: the node that the list hangs from, as in a table of contents.
    pub title: Option<usize>,
    /// The concepts that it is labelled as, and how fully.
    pub concepts: Vec<(ConceptId, f32)>,
    /// How many other nodes have its role and caption, and how many of those come before it.
    pub twins: usize,
    pub twins_before: usize,
    /// For a control with twins or with no name: the row or card that tells which one it is.
    pub record: Option<usize>,
}
