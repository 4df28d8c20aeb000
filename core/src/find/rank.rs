//! Scores every node against a question.
//!
//! A score is how much of the question the node and its surroundings explain, lowered when the
//! node's own label says more than was asked, or when the node is hard to use.

use super::index::Index;
use super::terms::{Term, TermId};
use crate::snapshot::{Node, Role, State};

/// Text longer than this many terms is a passage, and is not pointed at.
const LONGEST_TEXT_TARGET: usize = 8;
/// A box with more terms than this is a page region, and no longer a row or a card.
const LARGEST_ROW: usize = 60;
/// A control with no words says nothing that was asked, and nothing that was not.
const WORDLESS_PRECISION: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    pub node: usize,
    pub score: f32,
}

/// One term of the question, measured against the page.
struct Clue<'a> {
    term: &'a Term,
    weight: f32,
    /// By term of the lexicon.
    likeness: Vec<f32>,
    /// By node: the best likeness in its own words.
    in_node: Vec<f32>,
    /// By node: the best likeness in it or its descendants.
    in_branch: Vec<f32>,
}

/// Best first. Equal scores keep reading order. No node is taken to be less useful than `floor`.
pub(super) fn rank(mut index: Index, question: &str, floor: f32) -> Vec<Ranked> {
    let page_terms = index.lexicon.terms.len();
    let mut asked: Vec<TermId> = Vec::new();
    for term in index.lexicon.read(question) {
        if !asked.contains(&term) {
            asked.push(term);
        }
    }
    let is_all_filler = asked.iter().all(|&term| index.lexicon.terms[term].is_filler());
    let clues: Vec<Clue> =
        asked.iter().map(|&term| Clue::new(&index, term, term >= page_terms, is_all_filler)).collect();
    let scored = (0..index.entries.len()).map(|node| Ranked { node, score: score(&index, &clues, node, floor) });
    let mut ranked: Vec<Ranked> = scored.filter(|ranked| ranked.score > 0.0).collect();
    ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
    ranked
}

impl<'a> Clue<'a> {
    fn new(index: &'a Index, term: TermId, is_new_to_page: bool, is_all_filler: bool) -> Self {
        let term = &index.lexicon.terms[term];
        let may_be_typo = is_new_to_page && !term.is_known();
        let likeness: Vec<f32> = index.lexicon.terms.iter().map(|other| term.likeness(other, may_be_typo)).collect();
        let in_node: Vec<f32> = (index.entries.iter())
            .map(|entry| {
                best(entry.wordings.iter().flat_map(|(trust, terms)| terms.iter().map(|&id| *trust * likeness[id])))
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
        let holders =
            nodes.iter().zip(&in_node).filter(|(node, likeness)| node.role.is_control() && **likeness > 0.75).count();
        let rarity = 1.0 / (1.0 + 0.15 * (holders.max(1) as f32).ln());
        let weight = if is_all_filler { 1.0 } else { term.weight * rarity };
        Self { term, weight, likeness, in_node, in_branch }
    }

    fn in_surroundings(&self, index: &Index, node: usize) -> f32 {
        let entries = &index.entries;
        let mut found = 0.0_f32;
        // The first box with other words in it says most. The rows beside a node's own say nothing.
        let mut relevance = 1.0;
        for ancestor in index.snapshot.ancestors(node) {
            let entry = &entries[ancestor];
            let is_row = matches!(index.snapshot.nodes[ancestor].role, Role::Row | Role::Listitem);
            if entry.bulk <= LARGEST_ROW {
                let closeness = if is_row { 0.9 } else { 0.8 } - 0.4 * entry.bulk as f32 / LARGEST_ROW as f32;
                found = found.max(relevance * closeness * self.in_branch[ancestor]);
            }
            if is_row {
                relevance = 0.0;
            } else if entry.bulk > entries[node].bulk && !index.snapshot.nodes[ancestor].role.is_cell() {
                relevance *= 0.6;
            }
            found = found.max(0.8 * self.in_node[ancestor]);
            found = found.max(entry.column.map_or(0.0, |header| 0.8 * self.in_branch[header]));
        }
        let headings = std::iter::successors(entries[node].heading, |&heading| entries[heading].heading);
        let in_headings = headings.zip([0.75, 0.5]).map(|(heading, closeness)| closeness * self.in_node[heading]);
        found.max(best(in_headings)).max(entries[node].opener.map_or(0.0, |opener| 0.8 * self.in_node[opener]))
    }

    fn names_kind_of(&self, node: &Node) -> bool {
        self.term.kinds().iter().any(|kind| kind.fits(node))
    }
}

fn score(index: &Index, clues: &[Clue], at: usize, floor: f32) -> f32 {
    let node = &index.snapshot.nodes[at];
    let usefulness = usefulness(index, at).max(floor);
    let is_named = clues.iter().any(|clue| clue.in_node[at] > 0.0 && clue.weight > 0.1);
    let is_of_kind = clues.iter().any(|clue| clue.names_kind_of(node));
    if usefulness == 0.0 || !(is_named || is_of_kind) {
        return 0.0;
    }
    let (mut explained, mut asked) = (0.0, 0.0);
    for clue in clues {
        let as_kind = if clue.names_kind_of(node) { 0.9 } else { 0.0 };
        let found = clue.in_node[at].max(as_kind);
        let found =
            if found < 0.9 && !clue.term.is_filler() { found.max(clue.in_surroundings(index, at)) } else { found };
        explained += clue.weight * found;
        // Filler counts when a label has it too, and costs nothing otherwise.
        if found > 0.0 || clue.weight > 0.1 {
            asked += clue.weight;
        }
    }
    usefulness * (explained / asked) * (0.55 + 0.45 * precision(index, clues, at))
}

/// How much of the node's best wording the question mentions.
fn precision(index: &Index, clues: &[Clue], node: usize) -> f32 {
    let wordings = &index.entries[node].wordings;
    if wordings.is_empty() {
        return WORDLESS_PRECISION;
    }
    best(wordings.iter().map(|(_, terms)| {
        let (mut mentioned, mut said) = (0.0, f32::EPSILON);
        for &id in terms {
            let term = &index.lexicon.terms[id];
            let likeness = best(clues.iter().map(|clue| clue.likeness[id]));
            // A number that nobody asked for is usually a badge.
            let weight = if term.is_number() && likeness == 0.0 { 0.2 } else { term.weight };
            mentioned += weight * likeness;
            said += weight;
        }
        mentioned / said
    }))
}

/// How good an answer the node would be, whatever its words.
fn usefulness(index: &Index, at: usize) -> f32 {
    let (node, entry) = (&index.snapshot.nodes[at], &index.entries[at]);
    let by_role = match node.role {
        _ if node.element.is_none() || (node.opener.is_some() && entry.opener.is_none()) => 0.0,
        role if role.is_control() => 1.0,
        Role::Heading => 0.75,
        role if (role == Role::Text || role.is_cell()) && entry.bulk <= LONGEST_TEXT_TARGET => 0.55,
        Role::Canvas | Role::Frame | Role::Image | Role::Media | Role::Progressbar => 0.55,
        _ => 0.0,
    };
    let hindrances = [(node.is(State::Inert), 0.7), (node.opener.is_some(), 0.8), (node.is(State::Disabled), 0.93)];
    hindrances.into_iter().filter(|(holds, _)| *holds).fold(by_role, |usefulness, (_, factor)| usefulness * factor)
}

fn best(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(0.0, f32::max)
}
