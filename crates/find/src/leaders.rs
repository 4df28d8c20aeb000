//! The few candidates that hold most of the probability, and how far the first can be trusted.

use crate::candidate::{Candidate, ranked};
use crate::signals::{Signal::*, Signals};
use crate::weights::Weights;

/// Candidates below this place hold too little probability to change the order.
const CONTENDERS: usize = 24;

pub struct Leaders {
    /// Different answers, best first: each one's [`Candidate::node`], and its probability if the page has the answer at all.
    pub answers: Vec<(usize, f32)>,
    /// The signals of the best answer, with how far it leads.
    pub signals: Signals,
}

impl Leaders {
    pub(crate) fn of(
        candidates: &[Candidate],
        rank: &Signals,
        has_evidence: impl Fn(&Signals) -> bool,
        is_same_answer: impl Fn(usize, usize) -> bool,
    ) -> Option<Self> {
        let ranked = ranked(candidates, rank);
        let top = ranked.first()?.1;
        let total: f32 = ranked.iter().map(|(_, score)| (score - top).exp()).sum();
        let mut answers: Vec<(&Candidate, f32)> = Vec::new();
        for &(candidate, score) in ranked.iter().take(CONTENDERS).filter(|(it, _)| has_evidence(&it.signals)) {
            let probability = (score - top).exp() / total;
            match answers.iter_mut().find(|(other, _)| is_same_answer(candidate.node, other.node)) {
                Some((_, sum)) => *sum += probability,
                None => answers.push((candidate, probability)),
            }
        }
        answers.sort_by(|a, b| b.1.total_cmp(&a.1));
        let &(best, lead) = answers.first()?;
        let mut signals = best.signals.clone();
        signals[Score] = best.signals.weighed(rank) / 5.0;
        signals[Lead] = lead;
        signals[LogLead] = lead.ln();
        Some(Self { answers: answers.into_iter().map(|(it, probability)| (it.node, probability)).collect(), signals })
    }

    /// The probabilities that the best answer is right, and that the page has none. The rest is that another one is.
    pub fn chances(&self, weights: &Weights) -> (f32, f32) {
        let (right, absent) = (self.signals.weighed(&weights.right).exp(), self.signals.weighed(&weights.absent).exp());
        (right / (right + absent + 1.0), absent / (right + absent + 1.0))
    }

    /// The answers that have this share of the best one's probability.
    pub(crate) fn within(&self, share: f32) -> impl Iterator<Item = usize> {
        self.answers.iter().take_while(move |(_, probability)| *probability >= share * self.answers[0].1).map(|it| it.0)
    }
}
