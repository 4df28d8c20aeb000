//! Each term of a question, measured against every node of a page.

use crate::concepts::CONCEPTS;
use crate::entry::{Entry, LARGEST_ROW};
use crate::index::Index;
use crate::terms::{Term, Tolerance};
use crate::vocabulary::{Kind, Place};
use guide_page::snapshot::{Node, Role};

/// How well a term is matched around a node. Each field runs from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surroundings {
    /// The match in the row, column or card that tells the node from its twins.
    pub record: f32,
    /// The match in a heading over the node, the name of a box around it, or its opener.
    pub section: f32,
    /// The match in any other small box around the node.
    pub beside: f32,
}

impl Surroundings {
    pub fn best(self) -> f32 {
        best([0.9 * self.record, 0.8 * self.section, 0.7 * self.beside].into_iter())
    }
}

pub(crate) struct TermMatch<'a> {
    pub term: &'a Term,
    pub weight: f32,
    /// The term's similarity to each term of the page.
    pub similarity: Vec<f32>,
    /// For each node, the best similarity among its own words.
    pub in_node: Vec<f32>,
    /// How many controls have it in their own words. At least 1.
    pub holders: usize,
    /// No list of words knows it.
    pub is_unheard: bool,
    /// The best similarity anywhere.
    pub in_page: f32,
    /// The best similarity in the words that say what the page is about.
    pub in_subject: f32,
    /// For each node, the best similarity in it or its descendants.
    in_branch: Vec<f32>,
}

impl<'a> TermMatch<'a> {
    pub fn new(index: &Index, term: &'a Term, tolerance: Tolerance, is_all_filler: bool) -> Self {
        let similarity = index.lexicon.terms.iter().map(|other| term.similarity(other, tolerance)).collect();
        let term_match = Self::matching(index, term, similarity);
        if is_all_filler { Self { weight: 1.0, ..term_match } } else { term_match }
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
            .count()
            .max(1);
        let rarity = 1.0 / (1.0 + 0.15 * (holders as f32).ln());
        Self {
            term,
            weight: term.weight * rarity,
            holders,
            is_unheard: !CONCEPTS.knows(term),
            in_subject: best(index.subject.iter().map(|&id| similarity[id])),
            similarity,
            in_page: best(in_node.iter().copied()),
            in_node,
            in_branch,
        }
    }

    /// False for filler, which adds to a match when a label has it too, and costs nothing otherwise.
    pub fn is_significant(&self) -> bool {
        self.weight > 0.1
    }

    pub fn in_surroundings(&self, index: &Index, node: usize) -> Surroundings {
        let mut found = Surroundings::default();
        if self.in_page == 0.0 || self.term.is_filler() {
            return found;
        }
        let (entries, nodes) = (&index.entries, &index.snapshot.nodes);
        // The nearest box with other words is the most relevant. Nothing outside the node's own row is.
        let mut relevance = 1.0;
        for ancestor in index.snapshot.ancestors(node) {
            let entry = &entries[ancestor];
            let is_row = matches!(nodes[ancestor].role, Role::Row | Role::Listitem);
            if Some(ancestor) == entries[node].record {
                found.record = found.record.max(self.in_branch[ancestor]);
            } else if entry.term_count <= LARGEST_ROW {
                let closeness = 1.0 - 0.5 * entry.term_count as f32 / LARGEST_ROW as f32;
                found.beside = found.beside.max(relevance * closeness * self.in_branch[ancestor]);
            }
            if is_row {
                relevance = 0.0;
            } else if entry.term_count > entries[node].term_count && !nodes[ancestor].role.is_cell() {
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

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.term.kinds().iter().filter_map(|kind| if let Kind::Place(place) = kind { Some(*place) } else { None })
    }

    /// Whether it is the "second" or the "last" that picks this node from its twins.
    pub fn counts_to(&self, entry: &Entry) -> bool {
        let is_last = entry.twins_before == entry.twins;
        let picks = |&kind: &Kind| kind == Kind::Ordinal(entry.twins_before) || (kind == Kind::Last && is_last);
        entry.twins > 0 && self.term.kinds().iter().any(picks)
    }

    pub fn names_kind_of(&self, node: &Node) -> bool {
        self.term.kinds().iter().any(|kind| kind.fits(node))
    }
}

pub(crate) fn best(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}
