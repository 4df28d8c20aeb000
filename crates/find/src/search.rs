//! One question against one page.

use crate::candidate::{Candidate, ranked};
use crate::embeddings::{self, ComparedTerm};
use crate::finding::Finding;
use crate::index::Index;
use crate::leaders::Leaders;
use crate::lexical::LexicalMatcher;
use crate::places;
use crate::signals::{Signal::*, Signals};
use crate::static_features;
use crate::term_matches::best;
use crate::terms::Lexicon;
use crate::verdict;
use crate::weights::{WEIGHTS, Weights};
use crate::word_senses;
use guide_page::raw::ElementId;
use guide_page::snapshot::Node;
use guide_protocol::similarity::{Comparison, Similarities};

/// A search works by words alone. To use embeddings too, send the helper [`Search::comparison`], and give its reply to
/// [`Search::add_similarities`]. Every method takes the index that the search was made with.
#[derive(Clone)]
pub struct Search {
    question: String,
    /// The terms that are compared by embeddings one by one.
    terms: Vec<ComparedTerm>,
    /// The controls, best first by words alone.
    candidates: Vec<Candidate>,
    /// The headings, passages and other things that match and are no controls, with their `Fit`. Best first.
    mentions: Vec<(usize, f32)>,
    has_embeddings: bool,
}

impl Search {
    /// A spoken question may have been misheard, so it is matched by sound too.
    pub fn new(index: &Index, question: &str, is_spoken: bool) -> Self {
        let mut lexicon = Lexicon::default();
        let matcher = LexicalMatcher::new(index, &lexicon.question(question), is_spoken);
        let (controls, others): (Vec<usize>, Vec<usize>) =
            (0..index.entries.len()).partition(|&node| index.is_candidate(node));
        let mut common = matcher.question_signals();
        common[Constant] = 1.0;
        common[ControlCount] = (controls.len() as f32).ln_1p() / 5.0;

        let candidate = |node: usize| {
            let mut signals = common.clone();
            let found = matcher.measure(node, &mut signals);
            static_features::measure(index, node, &mut signals);
            Candidate { node, signals, found }
        };
        let mut candidates: Vec<Candidate> =
            controls.into_iter().filter(|_| !matcher.is_empty()).map(candidate).collect();
        drop_unreachable_twins(index, &mut candidates);
        for (signal, of_best) in [(Fit, FitOfBest), (Wish, WishOfBest), (Near, NearOfBest)] {
            let most = best(candidates.iter().map(|candidate| candidate.signals[signal])).max(0.2);
            for candidate in &mut candidates {
                candidate.signals[of_best] = (candidate.signals[signal] / most).powi(3);
            }
        }
        places::measure_among_peers(index, matcher.term_matches(), &mut candidates);
        word_senses::measure(index, matcher.term_matches(), &mut candidates);
        // Sorting is stable, so equals stay in reading order.
        candidates.sort_by_cached_key(|candidate| (-1000.0 * candidate.signals.weighed(&WEIGHTS[0].rank)) as i32);

        let mention = |node: usize| {
            let mut signals = Signals::default();
            matcher.measure(node, &mut signals);
            (node, signals[Fit])
        };
        let mut mentions: Vec<_> = others.into_iter().filter(|&node| matcher.names(node)).map(mention).collect();
        mentions.sort_by(|a, b| b.1.total_cmp(&a.1));
        Self { question: question.to_owned(), terms: matcher.terms(), candidates, mentions, has_embeddings: false }
    }

    /// Leaves out what the person has said is not it, and other links to the same places.
    pub fn rule_out(&mut self, index: &Index, rejected: &[ElementId]) {
        let nodes = &index.snapshot.nodes;
        let is_rejected = |node: &&Node| node.element.is_some_and(|element| rejected.contains(&element));
        let destinations: Vec<u32> = nodes.iter().filter(is_rejected).filter_map(|node| node.destination).collect();
        let is_left =
            |at: usize| !is_rejected(&&nodes[at]) && nodes[at].destination.is_none_or(|it| !destinations.contains(&it));
        self.candidates.retain(|candidate| is_left(candidate.node));
        self.mentions.retain(|&(node, _)| is_left(node));
    }

    /// What to ask the helper. The likeliest labels come first, since it may not have time for all.
    pub fn comparison(&self, index: &Index) -> Comparison {
        let texts = index.texts();
        Comparison {
            question: self.question.clone(),
            terms: self.terms.iter().map(|term| term.text.clone()).collect(),
            has_passages: false,
            wants_scent: false,
            texts: self.text_order(index).into_iter().map(|text| texts.all[text].clone()).collect(),
        }
    }

    fn text_order(&self, index: &Index) -> Vec<usize> {
        index.texts().of_nodes(self.candidates.iter().map(|candidate| candidate.node))
    }

    pub fn add_similarities(&mut self, index: &Index, similarities: &Similarities) {
        let mut by_text = vec![None; index.texts().all.len()];
        for (text, row) in self.text_order(index).into_iter().zip(&similarities.texts) {
            by_text[text] = row.as_ref();
        }
        self.has_embeddings = embeddings::measure(index.texts(), &self.terms, &by_text, &mut self.candidates);
        for candidate in &mut self.candidates {
            candidate.signals[AnyConcept] = similarities.any_concept.value();
        }
    }

    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    pub fn has_embeddings(&self) -> bool {
        self.has_embeddings
    }

    pub(crate) fn question(&self) -> &str {
        &self.question
    }

    pub(crate) fn weights(&self) -> &'static Weights {
        &WEIGHTS[usize::from(self.has_embeddings)]
    }

    pub fn leaders(&self, index: &Index, rank: &Signals) -> Option<Leaders> {
        verdict::leaders(index, &self.candidates, rank)
    }

    pub fn finding(&self, index: &Index) -> Finding {
        let leaders = self.leaders(index, &self.weights().rank);
        let finding = verdict::judge(index, leaders.as_ref(), &self.mentions, self.weights());
        verdict::or_frame(finding, index, &self.candidates, &self.weights().rank).tempered(index.snapshot())
    }

    /// The best control, if its label has some of the question's words. It is worth a mention even
    /// when it is judged not to be the answer.
    pub fn near_miss(&self) -> Option<usize> {
        let (best, _) = *ranked(&self.candidates, &self.weights().rank).first()?;
        (best.signals[WholeLabel] > 0.0).then_some(best.node)
    }

    /// Every control, interleaved with the passages that match. Best first.
    pub fn relevant(&self) -> Vec<usize> {
        let mut controls = ranked(&self.candidates, &self.weights().rank).into_iter();
        let mut mentions = self.mentions.iter().map(|&(node, _)| node);
        let pair = || {
            Some([controls.next().map(|(candidate, _)| candidate.node), mentions.next()])
                .filter(|pair| *pair != [None; 2])
        };
        std::iter::from_fn(pair).flatten().flatten().collect()
    }
}

/// Drops a control that is behind a dialog or cropped, if a reachable one matches the question nearly as well.
fn drop_unreachable_twins(index: &Index, candidates: &mut Vec<Candidate>) {
    const NEARLY: f32 = 0.9;
    let is_reachable = |candidate: &Candidate| index.snapshot.nodes[index.hit(candidate.node).target].is_within_reach();
    let said = |candidate: &Candidate| if candidate.signals[Fit] > 0.0 { candidate.signals[Share] } else { 0.0 };
    let within_reach = best(candidates.iter().filter(|candidate| is_reachable(candidate)).map(said));
    if within_reach > 0.0 {
        candidates.retain(|candidate| is_reachable(candidate) || NEARLY * said(candidate) > within_reach);
    }
}
