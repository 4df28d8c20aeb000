//! Each term of a question, measured against every node of a page.

use crate::index::{Index, LARGEST_ROW};
use crate::terms::{Slips, Term};
use guide_page::snapshot::{Node, Role};

/// How well a term is matched around a node. All run from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surroundings {
    /// In the row, column or card that tells it from its twins.
    pub record: f32,
    /// In a heading over it, the name of a box around it, or its opener.
    pub section: f32,
    /// In any other small box around it.
    pub beside: f32,
}

impl Surroundings {
    pub fn best(self) -> f32 {
        best([0.9 * self.record, 0.8 * self.section, 0.7 * self.beside].into_iter())
    }
}

pub(crate) struct Clue<'a> {
    pub term: &'a Term,
    pub weight: f32,
    /// By term of the page.
    pub similarity: Vec<f32>,
    /// By node: the best similarity in its own words.
    pub in_node: Vec<f32>,
    /// The best similarity anywhere.
    pub in_page: f32,
    /// By node: the best similarity in it or its descendants.
    in_branch: Vec<f32>,
}

impl<'a> Clue<'a> {
    pub fn new(index: &Index, term: &'a Term, slips: Slips, is_all_filler: bool) -> Self {
        let similarity = index.lexicon.terms.iter().map(|other| term.similarity(other, slips)).collect();
        let clue = Self::matching(index, term, similarity);
        if is_all_filler { Self { weight: 1.0, ..clue } } else { clue }
    }

    pub fn also_matches(&mut self, index: &Index, similarity: &[f32]) {
        *self =
            Self::matching(index, self.term, self.similarity.iter().zip(similarity).map(|(a, b)| a.max(*b)).collect());
    }

    fn matching(index: &Index, term: &'a Term, similarity: Vec<f32>) -> Self {
        let in_node: Vec<f32> = (index.entries.iter())
            .map(|entry| {
                best(entry.wordings.iter().flat_map(|(trust, terms)| terms.iter().map(|&id| *trust * similarity[id])))
            })
            .collect();
        let nodes = &index.snapshot.nodes;
        let mut in_branch = in_node.clone();
        for (child, node) in nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent.filter(|_| node.opener.is_none()) {
                // A neighbouring button says less about a control than the text of its row does.
                let relevance = if node.role.is_control() && !node.role.tells_rows_apart() { 0.6 } else { 1.0 };
                in_branch[parent] = in_branch[parent].max(relevance * in_branch[child]);
            }
        }
        let holders = nodes
            .iter()
            .zip(&in_node)
            .filter(|(node, similarity)| node.role.is_control() && **similarity > 0.75)
            .count();
        let rarity = 1.0 / (1.0 + 0.15 * (holders.max(1) as f32).ln());
        Self {
            term,
            weight: term.weight * rarity,
            similarity,
            in_page: best(in_node.iter().copied()),
            in_node,
            in_branch,
        }
    }

    /// Filler counts when a label has it too, and costs nothing otherwise.
    pub fn matters(&self) -> bool {
        self.weight > 0.1
    }

    pub fn in_surroundings(&self, index: &Index, node: usize) -> Surroundings {
        let mut found = Surroundings::default();
        if self.in_page == 0.0 || self.term.is_filler() {
            return found;
        }
        let (entries, nodes) = (&index.entries, &index.snapshot.nodes);
        // The first box with other words in it says most. The rows beside a node's own say nothing.
        let mut relevance = 1.0;
        for ancestor in index.snapshot.ancestors(node) {
            let entry = &entries[ancestor];
            let is_row = matches!(nodes[ancestor].role, Role::Row | Role::Listitem);
            if Some(ancestor) == entries[node].record {
                found.record = found.record.max(self.in_branch[ancestor]);
            } else if entry.bulk <= LARGEST_ROW {
                let closeness = 1.0 - 0.5 * entry.bulk as f32 / LARGEST_ROW as f32;
                found.beside = found.beside.max(relevance * closeness * self.in_branch[ancestor]);
            }
            if is_row {
                relevance = 0.0;
            } else if entry.bulk > entries[node].bulk && !nodes[ancestor].role.is_cell() {
                relevance *= 0.6;
            }
            let title = entry.title.filter(|&title| title != node).map_or(0.0, |title| self.in_node[title]);
            found.section = found.section.max(self.in_node[ancestor]).max(title);
            found.record = found.record.max(entry.column.map_or(0.0, |header| self.in_branch[header]));
        }
        let headings = std::iter::successors(entries[node].heading, |&heading| entries[heading].heading);
        let in_headings = headings.zip([0.95, 0.65]).map(|(heading, closeness)| closeness * self.in_node[heading]);
        found.section = best(in_headings.chain([found.section]).chain(entries[node].opener.map(|at| self.in_node[at])));
        found
    }

    pub fn names_kind_of(&self, node: &Node) -> bool {
        self.term.kinds().iter().any(|kind| kind.fits(node))
    }
}

pub(crate) fn best(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}
