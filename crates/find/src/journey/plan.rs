//! Chooses each leg of a journey, and remembers what has been tried.

use std::collections::HashSet;

use guide_page::leads::{Key, Lead};
use guide_page::raw::ElementId;
use guide_page::snapshot::{Role, State};
use serde::{Deserialize, Serialize};

use super::survey::Survey;
use super::ways::Ways;
use crate::signals::Signals;

/// From these probabilities a control is called the goal, a harmful one is, and one is shown as a guess.
const ARRIVED: f32 = 0.55;
const ARRIVED_AT_HARM: f32 = 0.6;
const GUESS: f32 = 0.25;
/// A guess must be this much likelier than the best way, since a wrong way costs only a press.
const GUESS_OVER_WAY: f32 = 2.0;
/// A way below this is not worth a press.
const FAINT: f32 = 0.02;
/// Below this, the site's own search is the better way to something that has a name.
const SEARCH_INSTEAD: f32 = 0.3;
/// Going back costs a press, so a way that was passed must be this much likelier than the best here.
const BACK_OVER_WAY: f32 = 2.0;
/// The log-odds in favour of a control that the last press has brought, over one that was there before.
const NEW: f32 = 0.7;
/// It gives up after this many presses, or after the second number if "neither" has this probability.
const MOST_PRESSES: usize = 6;
const HOPELESS: (usize, f32) = (3, 0.6);

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum LegKind {
    /// This is it.
    Arrived,
    /// This may be it.
    Guess,
    Way,
    /// The site's own search box.
    Search,
    /// The browser's Back.
    Back,
    NotFound,
    /// The goal was a link, and nothing on its page is more like it.
    There,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Leg {
    pub kind: LegKind,
    /// The beacon's node, in the page that was surveyed.
    pub node: Option<usize>,
    /// The labels from the beacon's onwards, as far as they are known. Otherwise: the words to search for, the way to go
    /// back to, or the places that were tried.
    pub labels: Vec<String>,
    /// What the beacon's control hides. The leg is over once that shows.
    pub inside: Option<ElementId>,
    pub is_hovered: bool,
    /// A press loads another page.
    pub navigates: bool,
    pub chance: f32,
    /// Those of the beacon's control, and of what is wanted behind it.
    keys: [Key; 2],
    page: Key,
    /// The best way that it passes over.
    passed: Option<Passed>,
    /// Those of the page's controls.
    seen: Vec<Key>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
struct Passed {
    key: Key,
    label: String,
    chance: f32,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Journey {
    /// The one that is shown.
    pub leg: Option<Leg>,
    last: Option<Leg>,
    /// Ways that were taken, each with the page that it was taken on.
    taken: Vec<(Key, Key)>,
    /// What the person has said is not it.
    refused: Vec<Key>,
    /// The labels of the ways that were taken.
    tried: Vec<String>,
    presses: usize,
    /// The person has asked it to go on after it gave up.
    is_urged: bool,
}

/// One thing that a beacon could say, with the probability that it is right.
#[derive(Clone, Copy)]
struct Choice {
    beacon: usize,
    /// The likeliest of the nodes that it stands for.
    node: usize,
    chance: f32,
}

impl Journey {
    /// The person has done what the leg said, or has gone on by themselves.
    pub fn take_leg(&mut self) {
        let Some(leg) = self.leg.take() else { return };
        match leg.kind {
            LegKind::NotFound | LegKind::There => return,
            LegKind::Way => self.tried.extend(leg.labels.first().filter(|it| !self.tried.contains(it)).cloned()),
            LegKind::Guess | LegKind::Arrived => self.refused.push(leg.keys[0]),
            LegKind::Search | LegKind::Back => {}
        }
        self.taken.push((leg.keys[0], leg.page));
        self.presses += 1;
        self.last = Some(leg);
    }

    /// "Not this". After it has given up: go on all the same.
    pub fn refuse_leg(&mut self) {
        match self.leg.take() {
            Some(Leg { kind: LegKind::NotFound, .. }) => (self.presses, self.is_urged) = (0, true),
            Some(Leg { kind: LegKind::Back | LegKind::There, .. }) => self.last = None,
            Some(leg) => self.refused.push(leg.keys[1]),
            None => {}
        }
    }

    /// `weights` are for the goal, the way, and neither.
    pub fn next_leg(&self, survey: &Survey, weights: &[Signals; 3]) -> Leg {
        let ways = survey.ways;
        let (goals, onward, neither) = self.choices(survey, weights);
        let (goal, way) = (goals.first(), onward.first().filter(|way| way.chance >= FAINT || self.is_urged));
        let way_chance = way.map_or(0.0, |way| way.chance);
        let leg = |kind, choice| self.leg_to(ways, kind, choice, &onward);
        let press = |choice: &Choice| &ways.presses[choice.beacon];
        if goal.is_some_and(|it| it.chance >= if press(it).is_harmful { ARRIVED_AT_HARM } else { ARRIVED }) {
            return leg(LegKind::Arrived, goal);
        }
        if self.last.as_ref().is_some_and(|last| last.kind == LegKind::Arrived) {
            return leg(LegKind::There, None);
        }
        let least = GUESS.max(GUESS_OVER_WAY * way_chance);
        if goal.is_some_and(|it| !press(it).is_harmful && !press(it).is_way && it.chance >= least) {
            return leg(LegKind::Guess, goal);
        }
        let is_hopeless = self.presses >= HOPELESS.0 && neither >= HOPELESS.1 && !self.is_urged;
        if self.presses < MOST_PRESSES && !is_hopeless {
            if let Some(node) = self.search_box(survey).filter(|_| way_chance < SEARCH_INSTEAD) {
                let choice = Choice { beacon: node, node, chance: 0.0 };
                return Leg { labels: survey.names.clone(), ..leg(LegKind::Search, Some(&choice)) };
            }
            if let Some(passed) = self.passed(ways).filter(|it| it.chance > BACK_OVER_WAY * way_chance.max(FAINT)) {
                return Leg { labels: vec![passed.label.clone()], navigates: true, ..leg(LegKind::Back, None) };
            }
            if way.is_some() {
                return leg(LegKind::Way, way);
            }
        }
        Leg { labels: self.tried.clone(), ..leg(LegKind::NotFound, None) }
    }

    /// The best way on the page before, unless this page has it too.
    fn passed(&self, ways: &Ways) -> Option<&Passed> {
        let last = self.last.as_ref().filter(|last| last.kind != LegKind::Back && last.page != ways.leads.page)?;
        last.passed.as_ref().filter(|passed| ways.presses.iter().all(|it| it.key != passed.key || !it.route.is_empty()))
    }

    fn search_box(&self, survey: &Survey) -> Option<usize> {
        let (ways, snapshot) = (survey.ways, &survey.ways.index.snapshot);
        let is_box = |&at: &usize| {
            let node = &snapshot.nodes[at];
            let is_in_search = snapshot.ancestors(at).any(|up| snapshot.nodes[up].role == Role::Search);
            (node.role == Role::Searchbox || (node.role == Role::Textbox && is_in_search))
                && node.opener.is_none()
                && node.is_within_reach()
                && !self.is_spent(ways.presses[at].key)
        };
        (0..snapshot.nodes.len()).filter(|_| !survey.names.is_empty()).find(is_box)
    }

    fn is_spent(&self, key: Key) -> bool {
        self.refused.contains(&key) || self.taken.iter().any(|&(way, page)| way == key || page == key)
    }

    /// Whether a beacon could lead to the node: whatever hides it is a way, and has not been pressed here in vain.
    fn is_reachable(&self, ways: &Ways, node: usize) -> bool {
        let nodes = &ways.index.snapshot.nodes;
        let is_remembered = !ways.presses[node].route.is_empty();
        let opens = |(step, opener): (usize, usize)| {
            let press = &ways.presses[opener];
            let is_spent = if is_remembered && step == 0 {
                self.is_spent(press.key)
            } else {
                self.refused.contains(&press.key) || self.taken.contains(&(press.key, ways.leads.page))
            };
            !is_spent && (press.is_way || (nodes[opener].is(State::Hoverable) && !press.is_harmful))
        };
        nodes[ways.beacon(node)].is_within_reach()
            && !self.refused.contains(&ways.presses[node].key)
            && ways.chain(node).skip(1).enumerate().all(opens)
    }

    /// What may be the goal and what may lead to it, each best first, and the probability of neither.
    fn choices(&self, survey: &Survey, [it, way, neither]: &[Signals; 3]) -> (Vec<Choice>, Vec<Choice>, f32) {
        let ways = survey.ways;
        let seen: HashSet<Key> = self.last.iter().flat_map(|last| last.seen.iter().copied()).collect();
        let mut scores = Vec::new();
        for candidate in survey.candidates.iter().filter(|it| self.is_reachable(ways, it.node)) {
            let press = &ways.presses[candidate.node];
            let bonus = if self.last.is_some() && !seen.contains(&press.key) { NEW } else { 0.0 };
            let is_spent = press.is_way && self.is_spent(press.key);
            if !is_spent && (press.is_way || ways.lead(candidate.node) != Some(&Lead::Here) || self.last.is_none()) {
                scores.push((candidate.node, true, candidate.signals.weighed(it) + bonus));
            }
            if press.is_way && !is_spent {
                scores.push((candidate.node, false, candidate.signals.weighed(way) + bonus));
            }
        }
        let neither = survey.leader.weighed(neither);
        let top = scores.iter().map(|it| it.2).fold(neither, f32::max);
        let total = scores.iter().map(|it| (it.2 - top).exp()).sum::<f32>() + (neither - top).exp();
        scores.sort_by(|a, b| b.2.total_cmp(&a.2));
        const CONTENDERS: usize = 80;
        let (mut goals, mut onward) = (Vec::new(), Vec::new());
        for &(node, is_goal, score) in scores.iter().take(CONTENDERS) {
            let (beacon, chance) = (ways.beacon(node), (score - top).exp() / total);
            let choice = Choice { beacon, node, chance };
            if is_goal && beacon == node {
                add(ways, &mut goals, choice);
            }
            if beacon != node || ways.is_way(node) {
                add(ways, &mut onward, choice);
            }
        }
        for choices in [&mut goals, &mut onward] {
            choices.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        }
        (goals, onward, (neither - top).exp() / total)
    }

    fn leg_to(&self, ways: &Ways, kind: LegKind, choice: Option<&Choice>, onward: &[Choice]) -> Leg {
        let nodes = &ways.index.snapshot.nodes;
        let label = |node: usize| nodes[node].caption().to_string();
        let chain: Vec<usize> = choice.iter().flat_map(|choice| ways.chain(choice.node)).collect();
        let labels = chain.iter().rev().flat_map(|&node| match &ways.presses[node].route[..] {
            [] => vec![label(node)],
            route => route.to_vec(),
        });
        let inside = chain.iter().rev().nth(1).filter(|&&node| ways.presses[node].route.is_empty());
        let (beacon, chance) = choice.map(|it| (it.beacon, it.chance)).unzip();
        let passed = onward.iter().find(|other| Some(other.beacon) != beacon).map(|other| Passed {
            key: ways.presses[other.beacon].key,
            label: label(other.beacon),
            chance: other.chance / (1.0 - chance.unwrap_or(0.0)).max(0.5),
        });
        let is_shown = |&node: &usize| nodes[node].opener.is_none() && ways.presses[node].key != 0;
        const MOST_SEEN: usize = 600;
        Leg {
            kind,
            node: beacon,
            labels: labels.collect(),
            inside: inside.and_then(|&node| nodes[node].element),
            is_hovered: inside.is_some_and(|&node| nodes[node].is(State::OnHover)),
            navigates: beacon.is_some_and(|node| matches!(ways.lead(node), Some(Lead::Page { .. } | Lead::Away))),
            chance: chance.unwrap_or(0.0),
            keys: choice.map_or([0; 2], |it| [it.beacon, it.node].map(|node| ways.presses[node].key)),
            page: ways.leads.page,
            passed,
            seen: (0..nodes.len()).filter(is_shown).map(|node| ways.presses[node].key).take(MOST_SEEN).collect(),
        }
    }
}

/// Links to one place are one choice. The likeliest comes first, unless it is hidden and a later one can be seen.
fn add(ways: &Ways, choices: &mut Vec<Choice>, new: Choice) {
    let key = |node: usize| ways.presses[node].key;
    match choices.iter_mut().find(|it| key(it.beacon) == key(new.beacon) || key(it.node) == key(new.node)) {
        Some(same) => {
            if key(same.node) == key(new.node) && same.beacon != same.node && new.beacon == new.node {
                (same.beacon, same.node) = (new.beacon, new.node);
            }
            same.chance += new.chance;
        }
        None => choices.push(new),
    }
}
