//! How likely each control is to be the goal, or the way there. One softmax shares the probability among all of those
//! and "neither".

use std::rc::Rc;

use guide_page::raw::{DocumentId, ElementId};
use guide_page::risk;
use guide_page::sanitize::{Address, Clean};
use guide_page::snapshot::{Look, NAME_LIMIT, Node, Role, Snapshot};

use super::scent;
use super::ways::Ways;
use crate::candidate::Candidate;
use crate::finding::Finding;
use crate::index::Index;
use crate::search::Search;
use crate::signals::{Signal::*, Signals};
use crate::terms::{Lexicon, Term, Tolerance};

pub struct Survey<'a> {
    pub ways: &'a Ways,
    pub candidates: Vec<Candidate>,
    /// Those of Find's best control, by which "neither" is weighed.
    pub leader: Signals,
    /// The goal's words that name something which is not on the page.
    pub(super) names: Vec<String>,
    /// How much of the goal they are.
    pub(super) named_share: f32,
    /// The goal asks for a change, and not only for a place.
    pub(super) is_deed: bool,
}

impl<'a> Survey<'a> {
    /// `search` is for the goal, in the index of `ways`.
    pub fn of(ways: &'a Ways, search: &Search) -> Self {
        let index = &*ways.index;
        let mut candidates = search.candidates().to_vec();
        let mut lexicon = Lexicon::default();
        let goal: Vec<&Term> = lexicon.question(search.question()).into_iter().filter(|it| !it.is_filler()).collect();
        add_finds_view(index, search, &mut candidates);
        scent::measure(ways, search.question(), &goal, &mut candidates);
        let leader = candidates.iter().map(|it| &it.signals).max_by(|a, b| a[Score].total_cmp(&b[Score]));
        let is_name = |term: &&&Term| !term.is_known() && term.vector().cosine(term.vector()).is_none();
        let is_missing = |term: &&&Term| index.lexicon.terms.iter().all(|it| term.similarity(it, TYPOS) < 0.7);
        let named = || goal.iter().filter(is_name).filter(is_missing);
        // As they were written, since a term may be only a part of a word.
        let is_named = |word: &&str| named().any(|term| word.to_lowercase().contains(&term.text));
        let words = search.question().split_whitespace().map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()));
        let names = words.filter(is_named).map(str::to_owned).collect();
        let named_share = named().map(|it| it.weight).sum::<f32>() / goal.iter().map(|it| it.weight).sum::<f32>();
        let is_deed = risk::changes(search.question()) || risk::has(search.question(), "wishes");
        Self { ways, is_deed, named_share, leader: leader.cloned().unwrap_or_default(), candidates, names }
    }
}

const TYPOS: Tolerance = Tolerance { typos: true, mishearing: false };

/// Find was fitted on far more questions than journeys are, so its judgement is taken whole.
fn add_finds_view(index: &Index, search: &Search, candidates: &mut [Candidate]) {
    let weights = search.weights();
    let leaders = search.leaders(index, &weights.rank);
    let (right, absent) = leaders.as_ref().map_or((0.0, 1.0), |leaders| leaders.chances(weights));
    let scores: Vec<f32> = candidates.iter().map(|it| it.signals.weighed(&weights.rank)).collect();
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = scores.iter().map(|score| (score - top).exp()).sum();
    for (Candidate { signals, .. }, score) in candidates.iter_mut().zip(scores) {
        signals[Score] = score / 5.0;
        signals[Lead] = (score - top).exp() / total;
        signals[LogLead] = (score - top - total.ln()) / 5.0;
        signals[FoundRight] = right * (score - top).exp();
        signals[FoundAbsent] = ((absent + 0.01) / (1.01 - absent)).ln() / 3.0;
    }
}

/// The place of the title that says what the goal does, if Find would be sure of it as a button.
pub fn best_title<'a>(goal: &str, titles: impl Iterator<Item = &'a str>) -> Option<usize> {
    let button = |(title, at)| Node {
        role: Role::Button,
        name: Clean::new(title, NAME_LIMIT),
        element: Some(ElementId(at)),
        ..Node::default()
    };
    let nodes = titles.zip(0..).map(button).collect();
    let (document, address, title) = (DocumentId::default(), Address::default(), Clean::default());
    let index = Index::new(Rc::new(Snapshot { document, address, title, nodes, cut: None, view: Look::default() }));
    if let Finding::Sure(hit) = Search::new(&index, goal, false).finding(&index) { Some(hit.node) } else { None }
}
