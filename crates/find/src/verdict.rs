//! Chooses among the three outcomes, by how likely the best control is to be right.

use crate::index::Index;
use crate::search::Candidate;
use crate::signals::{Signal::*, Signals};
use crate::weights::Weights;
use crate::{Finding, Hit, standing};

/// From this probability of being right, the best control is the answer.
const SURE: f32 = 0.85;
/// A rival is shown if it has this share of the best one's probability, and shakes it from the second.
const SHOWN_RIVAL: f32 = 0.12;
const CLOSE_RIVAL: f32 = 0.4;
/// "Not on this page" is not said while the wrong control is this much likelier than no control.
const DOUBT: f32 = 0.5;
const MOST_SHOWN: usize = 3;
/// Controls below this place hold too little probability to change the order.
const CONTENDERS: usize = 24;
/// From this `Fit`, a label says all that was asked and little else.
const WHOLE_FIT: f32 = 0.85;
/// From this `Fit`, something that is no control is shown.
const MENTION_FIT: f32 = 0.75;

/// With their scores, best first.
pub(crate) fn ranked<'a>(candidates: &'a [Candidate], rank: &Signals) -> Vec<(&'a Candidate, f32)> {
    let mut ranked: Vec<_> = candidates.iter().map(|candidate| (candidate, candidate.signals.weighed(rank))).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}

pub struct Leaders {
    /// Different answers, best first, each with its probability if the page has the answer at all.
    pub answers: Vec<(Hit, f32)>,
    /// Those of the first, with how far it leads.
    pub signals: Signals,
}

impl Leaders {
    pub fn of(index: &Index, candidates: &[Candidate], rank: &Signals) -> Option<Self> {
        let ranked = ranked(candidates, rank);
        let top = ranked.first()?.1;
        let total: f32 = ranked.iter().map(|(_, score)| (score - top).exp()).sum();
        let mut answers: Vec<(Hit, f32, &Candidate)> = Vec::new();
        for &(candidate, score) in
            ranked.iter().take(CONTENDERS).filter(|(candidate, _)| has_grounds(&candidate.signals))
        {
            let (hit, probability) = (index.hit(candidate.node), (score - top).exp() / total);
            match answers.iter_mut().find(|(other, ..)| is_same_answer(index, hit, *other)) {
                Some((_, sum, _)) => *sum += probability,
                None => answers.push((hit, probability, candidate)),
            }
        }
        answers.sort_by(|a, b| b.1.total_cmp(&a.1));
        let &(_, lead, best) = answers.first()?;
        let mut signals = best.signals.clone();
        (signals[Score], signals[Lead], signals[LogLead]) = (best.signals.weighed(rank) / 5.0, lead, lead.ln());
        Some(Self { answers: answers.into_iter().map(|(hit, probability, _)| (hit, probability)).collect(), signals })
    }
}

/// On a page with few controls one of them leads whatever is asked, so something must speak for it.
fn has_grounds(signals: &Signals) -> bool {
    let grounds = [
        (OwnShare, 0.1),
        (KindAndAround, 0.1),
        (RecordShare, 0.2),
        (WishShare, 0.15),
        (Wish, 0.25),
        (Meaning, 0.66),
        (BestConcept, 0.22),
        (LabelSenseAdds, 0.3),
        (RecordSenseAdds, 0.4),
    ];
    grounds.into_iter().any(|(signal, least)| signals[signal] >= least) || signals[OfKind] * signals[Share] > 0.8
}

/// Two links to one place are no reason to doubt, and neither are two items behind one opener.
fn is_same_answer(index: &Index, a: Hit, b: Hit) -> bool {
    let nodes = &index.snapshot.nodes;
    let (first, second) = (&nodes[a.node], &nodes[b.node]);
    a.target == b.target || (first.destination.is_some() && first.destination == second.destination)
}

pub(crate) fn judge(index: &Index, leaders: Option<&Leaders>, mentions: &[(usize, f32)], weights: &Weights) -> Finding {
    // The weights were fitted on controls. A heading or a figure is shown only if it is just what was asked.
    let mentions = mentions.iter().filter(|&&(node, fit)| fit >= MENTION_FIT && standing::can_be_shown(index, node));
    let mentions = mentions.map(|&(node, _)| index.hit(node));
    let mut hits = Vec::new();
    if let Some(Leaders { answers, signals }) = leaders {
        let (right, absent) = (signals.weighed(&weights.right).exp(), signals.weighed(&weights.absent).exp());
        let is_named_outright = signals[Fit] >= WHOLE_FIT && signals[OwnShare] >= WHOLE_FIT;
        let rivals =
            |share: f32| answers.iter().take_while(move |(_, probability)| *probability >= share * answers[0].1);
        if (right / (right + absent + 1.0) >= SURE || is_named_outright) && rivals(CLOSE_RIVAL).count() == 1 {
            return Finding::Sure(answers[0].0);
        }
        // Twins share their probability, which is no sign that the page lacks what was asked for.
        if right >= absent || is_named_outright || absent < DOUBT {
            hits.extend(rivals(SHOWN_RIVAL).map(|&(hit, _)| hit));
        }
    }
    let has_control = !hits.is_empty();
    hits.extend(mentions.take(MOST_SHOWN));
    hits.truncate(MOST_SHOWN);
    match hits[..] {
        [] => Finding::NotFound,
        [only] if !has_control => Finding::Sure(only),
        _ => Finding::Unsure(hits),
    }
}
