//! Fits the weights by maximum likelihood: first those that rank, then those that judge the best.

use guide_find::{Candidate, Leaders, SIGNAL_NAMES, Signals};

/// A question whose answers are known. A node is a [`Candidate::node`].
pub trait Example {
    /// Signals of a match, which must not count as a sign that there is no answer.
    const MATCHES: &str = "";

    fn candidates(&self) -> &[Candidate];
    fn leaders(&self, rank: &Signals) -> Option<Leaders>;
    fn is_absent(&self) -> bool;
    /// Whether it should be ranked first, and whether it would do as the answer.
    fn is_target(&self, node: usize) -> bool;
    fn is_right(&self, node: usize) -> bool {
        self.is_target(node)
    }
    fn importance(&self) -> f32 {
        1.0
    }
}

/// How strongly weights are drawn towards zero.
const RANK_PENALTY: f32 = 0.3;
const VERDICT_PENALTY: f32 = 1.5;
/// The questions set many traps of shared words. Left free, a fit learns from them that a shared word speaks against.
/// The last two keep twins in reading order.
const NEVER_AGAINST: &str = "OwnShare ExactShare Precision WholeLabel Fit FitOfBest Strongest Rarest RarestUnheard Adjacent \
    LabelSense OwnAndUnknown IsFirstTwin IsInView";
const STEPS: i32 = 300;

/// One choice among options, of which at least one is right. An option's score is its signals
/// weighed by one of several sets of weights, or zero if it has none.
pub struct Choice<'a> {
    pub options: Vec<(Option<(usize, &'a Signals)>, bool)>,
    pub importance: f32,
}

pub fn weights<E: Example>(trials: &[E]) -> [Signals; 3] {
    fn rankings(trial: &impl Example) -> Choice<'_> {
        let candidates = trial.candidates().iter();
        let options = candidates.map(|candidate| (Some((0, &candidate.signals)), trial.is_target(candidate.node)));
        Choice { options: options.collect(), importance: trial.importance() }
    }
    let has_answer = |choice: &Choice| choice.options.iter().any(|(_, is_right)| *is_right);
    let [rank] = descend(
        &trials.iter().map(rankings).filter(has_answer).collect::<Vec<_>>(),
        RANK_PENALTY,
        [(NEVER_AGAINST, 1.0)],
    );

    // A target that no candidate stands on says nothing of how far the best one can be trusted.
    let judged = trials.iter().filter(|trial| trial.is_absent() || has_answer(&rankings(*trial)));
    let leaders: Vec<_> = judged.filter_map(|trial| Some((trial, trial.leaders(&rank)?))).collect();
    fn verdict<'a>((trial, leaders): &'a (&impl Example, Leaders)) -> Choice<'a> {
        let (is_right, is_absent) = (trial.is_right(leaders.answers[0].0), trial.is_absent());
        let signals = &leaders.signals;
        let options =
            vec![(Some((0, signals)), is_right), (Some((1, signals)), is_absent), (None, !is_right && !is_absent)];
        Choice { options, importance: trial.importance() }
    }
    let [right, absent] =
        descend(&leaders.iter().map(verdict).collect::<Vec<_>>(), VERDICT_PENALTY, [("", 1.0), (E::MATCHES, -1.0)]);
    [rank, right, absent]
}

/// Adam, on all the choices at once. It has no randomness, so a fit can be repeated. For each set, `signs` names the
/// signals whose weights must keep a sign, and gives that sign.
pub fn descend<const SETS: usize>(choices: &[Choice], penalty: f32, signs: [(&str, f32); SETS]) -> [Signals; SETS] {
    let signs = signs.map(|(names, sign)| {
        let sign_of = |name: &&str| if names.split_whitespace().any(|it| it == *name) { sign } else { 0.0 };
        SIGNAL_NAMES.iter().map(sign_of).collect::<Vec<f32>>()
    });
    let mut weights: [Signals; SETS] = std::array::from_fn(|_| Signals::default());
    let (mut drifts, mut spreads) = (weights.clone(), weights.clone());
    for step in 1..=STEPS {
        let mut slopes = weights.each_ref().map(|set| Signals(set.0.map(|weight| penalty * weight)));
        for choice in choices {
            add_slope(choice, &weights, &mut slopes);
        }
        let pace = 0.2 * (1.0 - step as f32 / STEPS as f32);
        for (set, signal) in (0..SETS).flat_map(|set| (0..SIGNAL_NAMES.len()).map(move |signal| (set, signal))) {
            let (slope, drift, spread) =
                (slopes[set].0[signal], &mut drifts[set].0[signal], &mut spreads[set].0[signal]);
            *drift = 0.9 * *drift + 0.1 * slope;
            *spread = 0.99 * *spread + 0.01 * slope * slope;
            // The floor keeps rounding errors from moving the weight of a signal that makes no difference.
            let usual = (*spread / (1.0 - 0.99_f32.powi(step))).sqrt() + 0.1;
            weights[set].0[signal] -= pace * *drift / (1.0 - 0.9_f32.powi(step)) / usual;
            if weights[set].0[signal] * signs[set][signal] < 0.0 {
                weights[set].0[signal] = 0.0;
            }
        }
    }
    weights
}

/// Adds the gradient of the negative log-probability that a right option is chosen.
fn add_slope(Choice { options: choice, importance }: &Choice, weights: &[Signals], slopes: &mut [Signals]) {
    let score =
        |option: &Option<(usize, &Signals)>| option.map_or(0.0, |(set, signals)| signals.weighed(&weights[set]));
    let scores: Vec<f32> = choice.iter().map(|(option, _)| score(option)).collect();
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let odds: Vec<f64> = scores.iter().map(|score| f64::from(score - top).exp()).collect();
    let all: f64 = odds.iter().sum();
    let right: f64 = odds.iter().zip(choice).filter(|(_, (_, is_right))| *is_right).map(|(odds, _)| odds).sum();
    for (odds, (option, is_right)) in odds.into_iter().zip(choice) {
        let excess = importance * (odds / all - if *is_right { odds / right } else { 0.0 }) as f32;
        if let Some((set, signals)) = option {
            for (slope, signal) in slopes[*set].0.iter_mut().zip(&signals.0) {
                *slope += excess * signal;
            }
        }
    }
}
