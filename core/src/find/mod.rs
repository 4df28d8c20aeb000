//! Lexical Find: which node of a snapshot a question is about.

mod index;
mod rank;
mod terms;
mod vocabulary;
mod words;

use crate::snapshot::Snapshot;
use index::Index;
use rank::Ranked;

/// The longest question that is taken, in characters.
pub const QUESTION_LIMIT: usize = 2000;

/// Below this score a node is not worth showing.
const WORTH_SHOWING: f32 = 0.3;
/// From this score a node with no close rival is the answer.
const SURE: f32 = 0.6;
/// A rival with this share of the best score makes the answer unsure.
const CLOSE_RIVAL: f32 = 0.88;
/// When unsure, a rival with this share of the best score is shown too.
const SHOWN_RIVAL: f32 = 0.7;
const MOST_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Sure(Hit),
    /// One to three, best first.
    Unsure(Vec<Hit>),
    NotFound,
}

/// Positions in [`Snapshot::nodes`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// What was asked for.
    pub node: usize,
    /// What to point at: the same node, or the control that reveals it.
    pub target: usize,
}

impl Finding {
    pub fn hits(&self) -> &[Hit] {
        match self {
            Finding::Sure(hit) => std::slice::from_ref(hit),
            Finding::Unsure(hits) => hits,
            Finding::NotFound => &[],
        }
    }
}

pub fn find(snapshot: &Snapshot, question: &str) -> Finding {
    let index = Index::new(snapshot);
    let targets: Vec<usize> =
        index.entries.iter().enumerate().map(|(node, entry)| entry.opener.unwrap_or(node)).collect();
    let ranked = rank::rank(index, question, 0.0);
    let Some(&Ranked { score: top, .. }) = ranked.first().filter(|best| best.score >= WORTH_SHOWING) else {
        return Finding::NotFound;
    };
    let mut shown: Vec<(Hit, f32)> = Vec::new();
    for &Ranked { node, score } in
        ranked.iter().take_while(|ranked| ranked.score >= WORTH_SHOWING.max(SHOWN_RIVAL * top))
    {
        let hit = Hit { node, target: targets[node] };
        if shown.len() < MOST_SHOWN && !shown.iter().any(|&(other, _)| is_same_answer(snapshot, hit, other)) {
            shown.push((hit, score));
        }
    }
    if top >= SURE && shown.get(1).is_none_or(|&(_, rival)| rival < CLOSE_RIVAL * top) {
        Finding::Sure(shown[0].0)
    } else {
        Finding::Unsure(shown.into_iter().map(|(hit, _)| hit).collect())
    }
}

/// Every node that has to do with the question, passages too, best first.
pub fn relevant(snapshot: &Snapshot, question: &str) -> Vec<usize> {
    const PASSAGE_USEFULNESS: f32 = 0.7;
    rank::rank(Index::new(snapshot), question, PASSAGE_USEFULNESS).into_iter().map(|ranked| ranked.node).collect()
}

/// Two links to one place are no reason to doubt, and neither is a heading around its link.
fn is_same_answer(snapshot: &Snapshot, a: Hit, b: Hit) -> bool {
    let (first, second) = (&snapshot.nodes[a.node], &snapshot.nodes[b.node]);
    let is_nested = snapshot.branch(a.target).contains(&b.target) || snapshot.branch(b.target).contains(&a.target);
    is_nested || (first.destination.is_some() && first.destination == second.destination)
}
