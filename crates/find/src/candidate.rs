//! A control, or a sentence, that may be the answer to a question.

use crate::signals::{Signal, Signals};

#[derive(Clone)]
pub struct Candidate {
    /// Its place among the snapshot's nodes, or among the page's sentences.
    pub node: usize,
    pub signals: Signals,
    /// For each term of the search: how well words matched it here, and how well a concept hinted at it.
    pub(crate) found: Vec<(f32, f32)>,
}

/// Sets three signals from one cosine: raw, in deviations from the mean, and behind the best. A candidate that was not
/// compared gets the mean.
pub(crate) fn spread(candidates: &mut [Candidate], signals: [Signal; 3], cosine: impl Fn(&Candidate) -> Option<f32>) {
    let values: Vec<Option<f32>> = candidates.iter().map(cosine).collect();
    let known = || values.iter().flatten();
    let count = known().count().max(1) as f32;
    let mean = known().sum::<f32>() / count;
    let deviation = (known().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt() + 0.02;
    let most = known().copied().fold(mean, f32::max);
    for (candidate, value) in candidates.iter_mut().zip(&values) {
        let value = value.unwrap_or(mean);
        let measures = [value, (value - mean) / deviation / 3.0, value - most];
        for (signal, measure) in signals.into_iter().zip(measures) {
            candidate.signals[signal] = measure;
        }
    }
}

/// The candidates with their scores, best first.
pub(crate) fn ranked<'a>(candidates: &'a [Candidate], rank: &Signals) -> Vec<(&'a Candidate, f32)> {
    let mut ranked: Vec<_> = candidates.iter().map(|candidate| (candidate, candidate.signals.weighed(rank))).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked
}
