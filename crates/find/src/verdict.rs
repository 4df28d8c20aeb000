//! Chooses among the three outcomes, by how likely the best control is to be right.

use crate::candidate::Candidate;
use crate::finding::{Finding, Hit};
use crate::index::Index;
use crate::leaders::Leaders;
use crate::signals::{Signal::*, Signals};
use crate::weights::Weights;

/// From this probability of being right, the best control is the answer.
const SURE: f32 = 0.82;
/// A runner-up is shown if it has the first share of the best control's probability. With the second share, it also
/// keeps the best from being sure.
const SHOWN_RUNNER_UP: f32 = 0.12;
const CLOSE_RUNNER_UP: f32 = 0.4;
/// Below this probability that no control fits, the leaders are shown however unsure the best is.
const UNLIKELY_ABSENT: f32 = 0.25;
const MOST_SHOWN: usize = 3;
/// From this `Fit`, something that is no control is shown.
const MENTION_FIT: f32 = 0.75;

pub(crate) fn leaders(index: &Index, candidates: &[Candidate], rank: &Signals) -> Option<Leaders> {
    let is_same = |a, b| is_same_answer(index, index.hit(a), index.hit(b));
    let mut leaders = Leaders::of(candidates, rank, has_evidence, is_same)?;
    // When the label is all that was asked, the words of a row are no reason to prefer it.
    const WHOLE_QUESTION: f32 = 0.9;
    let (best, signals) = (leaders.answers[0], &leaders.signals);
    if signals[OwnShare] >= WHOLE_QUESTION && signals[UntoldTwin] > 0.0 && signals[HasRecord] > 0.0 {
        let nodes = &index.snapshot.nodes;
        let is_twin = |other: &&Candidate| {
            let standing = [HasRecord, IsInView, IsInert, IsDisabled, IsBehindOpener, IsInDialog];
            nodes[other.node].caption() == nodes[best.0].caption()
                && standing.into_iter().all(|signal| other.signals[signal] == signals[signal])
        };
        let mut twins: Vec<usize> = candidates.iter().filter(is_twin).map(|it| it.node).collect();
        twins.sort_unstable();
        twins.dedup_by(|a, b| is_same(*a, *b));
        leaders.answers.retain(|(node, _)| !twins.iter().any(|&twin| is_same(twin, *node)));
        leaders.answers.splice(..0, twins.into_iter().take(MOST_SHOWN).map(|node| (node, best.1)));
    }
    Some(leaders)
}

/// Whether any signal really supports a control. On a page with few controls, one leads whatever is asked.
fn has_evidence(signals: &Signals) -> bool {
    let evidence = [
        (OwnShare, 0.1),
        (KindAndAround, 0.1),
        (RecordShare, 0.2),
        (NearOfBest, 0.5),
        (OfHue, 0.8),
        (Furthest, 0.9),
        (InPlaceAmongPeers, 1.0),
        (WishShare, 0.15),
        (Wish, 0.25),
        (Bag, 0.4),
        (Embedding, 0.66),
        (BestConcept, 0.22),
        (LabelSenseAdds, 0.3),
        (RecordSenseAdds, 0.4),
    ];
    let is_only_landmark = signals[IsLandmark] >= 0.9 && signals[Near] == 0.0;
    let is_supported = evidence.into_iter().any(|(signal, least)| signals[signal] >= least);
    !is_only_landmark && (is_supported || signals[OfKind] * signals[Share] > 0.8)
}

/// Two links to one place are one answer, and so are two items behind one opener, and a tab with its link inside.
fn is_same_answer(index: &Index, a: Hit, b: Hit) -> bool {
    let nodes = &index.snapshot.nodes;
    let (first, second) = (&nodes[a.node], &nodes[b.node]);
    let wraps = |outer: usize, inner: usize| nodes[outer].descendants == 1 && nodes[inner].parent == Some(outer);
    wraps(a.node, b.node)
        || wraps(b.node, a.node)
        || a.target == b.target
        || (first.destination.is_some() && first.destination == second.destination)
}

pub(crate) fn judge(index: &Index, leaders: Option<&Leaders>, mentions: &[(usize, f32)], weights: &Weights) -> Finding {
    // The weights were fitted on controls. A heading or a figure is shown only if it is just what was asked.
    let mentions = mentions.iter().filter(|&&(node, fit)| fit >= MENTION_FIT && index.can_be_shown(node));
    let mentions = mentions.map(|&(node, _)| index.hit(node));
    let mut hits = Vec::new();
    if let Some(leaders) = leaders {
        let (right, absent) = leaders.chances(weights);
        if right >= SURE && leaders.within(CLOSE_RUNNER_UP).count() == 1 {
            return Finding::Sure(index.hit(leaders.answers[0].0));
        }
        // Twins share their probability, which is no sign that the page lacks what was asked for.
        if right >= absent || absent < UNLIKELY_ABSENT {
            hits.extend(leaders.within(SHOWN_RUNNER_UP).map(|node| index.hit(node)));
        }
    }
    hits.extend(mentions.take(MOST_SHOWN));
    hits.truncate(MOST_SHOWN);
    if hits.is_empty() { Finding::NotFound } else { Finding::Unsure(hits) }
}

/// A frame's title names little of what is in it, so one that shares some of the question is worth showing when
/// nothing that can be read is sure.
pub(crate) fn or_frame(finding: Finding, index: &Index, candidates: &[Candidate], rank: &Signals) -> Finding {
    const SOME_OF_THE_QUESTION: f32 = 0.25;
    let fits = |candidate: &&Candidate| candidate.signals[FrameShare] >= SOME_OF_THE_QUESTION;
    let is_named_whole = |hit: Hit| candidates.iter().all(|it| it.node != hit.node || it.signals[WholeLabel] > 0.0);
    let best =
        candidates.iter().filter(fits).max_by(|a, b| a.signals.weighed(rank).total_cmp(&b.signals.weighed(rank)));
    match (finding, best.map(|frame| index.hit(frame.node))) {
        (Finding::NotFound, Some(frame)) => Finding::Unsure(vec![frame]),
        (Finding::Sure(hit), Some(frame)) if hit != frame && !is_named_whole(hit) => Finding::Unsure(vec![hit, frame]),
        (Finding::Unsure(mut hits), Some(frame)) if !hits.contains(&frame) => {
            hits.truncate(MOST_SHOWN - 1);
            hits.push(frame);
            Finding::Unsure(hits)
        }
        (finding, _) => finding,
    }
}
