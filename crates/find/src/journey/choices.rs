//! What a beacon could say on this page, given what the journey has seen and tried.

use std::collections::HashSet;

use guide_page::leads::{Key, Lead};
use guide_page::snapshot::State;

use super::survey::Survey;
use super::trail::Trail;
use super::ways::Ways;
use crate::candidate::Candidate;
use crate::signals::{Signal::*, Signals};

/// Log-odds that the fit cannot learn from single pages. For a control that the last press has brought, more by that
/// way's probability; that any press has brought; that has the label of a way already taken; and that does harm.
const NEW: (f32, f32) = (0.4, 1.5);
const DEEPER: f32 = 0.5;
const TRIED: f32 = -1.0;
const HARMFUL: f32 = -1.0;
/// For being the goal, unless the last press has brought it. For being a way, if a map knows what is behind it, since
/// those things then speak for themselves.
const FAMILIAR: f32 = -0.7;
const MAPPED: f32 = -1.0;
/// A harmful control needs this `Fit` to a goal that names it or asks for a change. For a change, this much of Find's
/// confidence will do too. A resemblance is no reason to show it.
const FIT_OF_HARM: f32 = 0.5;
const FOUND_HARM: f32 = 0.3;
/// How much each further item counts for its menu. In full, a long list of anything would win.
const FURTHER_ITEM: f32 = 0.25;
const MOST_OF_GOAL: f32 = 0.55;
const WHOLE_GOAL: f32 = 0.97;
const CONTENDERS: usize = 80;

#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    pub beacon: usize,
    /// The likeliest of the nodes that it stands for.
    pub node: usize,
    pub chance: f32,
    /// It is a link such as "Plugins", and neither one such as "New plugin" nor the goal word for word.
    pub names_a_place: bool,
    /// Its words account for most of the goal's. On a page with few controls, one leads whatever is asked.
    pub explains_goal: bool,
}

pub(super) struct Choices {
    /// What may be the goal, and what may lead to it. Each is best first.
    pub goals: Vec<Choice>,
    pub onward: Vec<Choice>,
    pub neither: f32,
}

impl Choices {
    pub fn of(trail: &Trail, survey: &Survey, weights: &[Signals; 3]) -> Self {
        let (ways, mut scores) = (survey.ways, scores(trail, survey, weights));
        let neither = survey.leader.weighed(&weights[2]);
        let top = scores.iter().map(|it| it.2).fold(neither, f32::max);
        let total = scores.iter().map(|it| (it.2 - top).exp()).sum::<f32>() + (neither - top).exp();
        scores.sort_by(|a, b| b.2.total_cmp(&a.2));
        let (mut goals, mut onward) = (Vec::new(), Vec::new());
        for &(&Candidate { node, ref signals, .. }, is_goal, score) in scores.iter().take(CONTENDERS) {
            let (beacon, chance) = (ways.beacon(node), (score - top).exp() / total);
            let names_a_place =
                signals[IsLink] + signals[IsTab] > 0.0 && signals[IsToNew] < 1.0 && signals[OwnShare] < WHOLE_GOAL;
            let explains_goal = signals[SenseShare].max(signals[HintedShare]) >= MOST_OF_GOAL;
            let choice = Choice { beacon, node, chance, names_a_place, explains_goal };
            // A way whose label is the whole goal, as "Change password" may be, is the goal either way.
            if (is_goal || signals[OwnShare] >= WHOLE_GOAL) && beacon == node {
                add(ways, &mut goals, choice);
            }
            if beacon != node || ways.is_way(node) {
                add(ways, &mut onward, choice);
            }
        }
        for choices in [&mut goals, &mut onward] {
            choices.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        }
        Self { goals, onward, neither: (neither - top).exp() / total }
    }
}

/// Each control's score as the goal, and as a way.
fn scores<'a>(trail: &Trail, survey: &'a Survey, [it, way, _]: &[Signals; 3]) -> Vec<(&'a Candidate, bool, f32)> {
    let ways = survey.ways;
    let seen_last: HashSet<Key> = trail.seen_last.iter().copied().collect();
    let seen_first: HashSet<Key> = trail.seen_first.iter().copied().collect();
    let mut scores = Vec::new();
    for candidate @ &Candidate { node, ref signals, .. } in &survey.candidates {
        let (press, beacon) = (&ways.presses[node], ways.beacon(node));
        let is_named = signals[Fit] >= FIT_OF_HARM && (survey.is_deed || signals[ExactShare] > 0.0);
        let only_resembles = press.is_harmful && !is_named && (signals[FoundRight] < FOUND_HARM || !survey.is_deed);
        if only_resembles || trail.is_spent(press.key) || !is_reachable(trail, ways, node) {
            continue;
        }
        let is_unseen = |seen: &HashSet<Key>| trail.has_begun() && !seen.contains(&ways.presses[beacon].key);
        let label = ways.index.snapshot.nodes[beacon].caption();
        let is_new = is_unseen(&seen_last);
        let facts = [
            (NEW.0 + NEW.1 * trail.chance, is_new),
            (DEEPER, is_unseen(&seen_first)),
            (TRIED, trail.tried.iter().any(|tried| **tried == **label)),
            (HARMFUL, press.is_harmful),
        ];
        let bonus: f32 = facts.into_iter().filter_map(|(bonus, holds)| holds.then_some(bonus)).sum();
        if press.is_way || ways.lead(node) != Some(&Lead::Here) || !trail.has_begun() {
            scores.push((candidate, true, signals.weighed(it) + bonus + FAMILIAR * f32::from(!is_new)));
        }
        if press.is_way {
            scores.push((candidate, false, signals.weighed(way) + bonus + MAPPED * f32::from(press.is_mapped)));
        }
    }
    scores
}

/// Whether a beacon could lead to the node: whatever hides it is a way, and has not been pressed here in vain.
fn is_reachable(trail: &Trail, ways: &Ways, node: usize) -> bool {
    let nodes = &ways.index.snapshot.nodes;
    let is_remembered = !ways.presses[node].route.is_empty();
    let opens = |(step, opener): (usize, usize)| {
        let press = &ways.presses[opener];
        let is_spent = if is_remembered && step == 0 {
            trail.is_spent(press.key)
        } else {
            trail.refused.contains(&press.key) || trail.taken.contains(&(press.key, ways.leads.page))
        };
        !is_spent && (press.is_way || (nodes[opener].is(State::Hoverable) && !press.is_harmful))
    };
    nodes[ways.beacon(node)].is_within_reach() && ways.chain(node).skip(1).enumerate().all(opens)
}

/// Links to one place are one choice. The likeliest comes first, unless it is hidden and a later one can be seen.
fn add(ways: &Ways, choices: &mut Vec<Choice>, new: Choice) {
    let key = |node: usize| ways.presses[node].key;
    match choices.iter_mut().find(|it| key(it.beacon) == key(new.beacon) || key(it.node) == key(new.node)) {
        Some(same) if key(same.node) == key(new.node) => {
            if same.beacon != same.node && new.beacon == new.node {
                (same.beacon, same.node) = (new.beacon, new.node);
            }
            same.chance += new.chance;
        }
        Some(menu) => {
            let is_route = menu.node == menu.beacon && !ways.presses[new.node].route.is_empty();
            if is_route && new.explains_goal {
                menu.node = new.node;
            }
            menu.chance += FURTHER_ITEM * new.chance;
        }
        None => choices.push(new),
    }
}
