//! Chooses each leg of a journey, and remembers what has been tried.

use guide_page::leads::{Key, Lead};
use guide_page::phrase::spaced;
use guide_page::raw::ElementId;
use guide_page::risk;
use guide_page::snapshot::{Node, Role, State};
use serde::{Deserialize, Serialize};

use super::choices::{Choice, Choices};
use super::survey::Survey;
use super::trail::Trail;
use super::ways::{Press, Ways};
use crate::signals::Signals;

/// From these probabilities a control is called the goal: a link that only names a place, since the goal is more often
/// something in that place; a harmful control, which is shown in no other way; the rest; and a harmless one whose words do
/// not account for the goal's.
const ARRIVED_AT_PLACE: f32 = 0.92;
const ARRIVED_AT_HARM: f32 = 0.7;
const ARRIVED: f32 = 0.82;
const ARRIVED_UNEXPLAINED: f32 = 0.92;
/// From this probability a control is shown as a guess. Each press lowers it, since the good ways are being spent.
const GUESS: f32 = 0.4;
const GUESS_FOR_EACH_PRESS: f32 = 0.04;
/// A guess must be this much likelier than the best way, since a wrong way costs only a press.
const GUESS_OVER_WAY: f32 = 1.5;
/// A way below this is not worth a press.
const FAINT: f32 = 0.01;
/// Going back costs a press, so a way that was passed must be this much likelier than anything here.
const BACK_OVER_HERE: f32 = 1.5;
/// It gives up after this many presses, or after the second number if "neither" has this probability.
const MOST_PRESSES: usize = 6;
const HOPELESS: (usize, f32) = (3, 0.75);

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
    trail: Trail,
    presses: usize,
    /// The person has asked it to go on after it gave up.
    is_urged: bool,
}

impl Journey {
    /// The person has done what the leg said, or has gone on by themselves.
    pub fn take_leg(&mut self) {
        let Some(mut leg) = self.leg.take() else { return };
        match leg.kind {
            LegKind::NotFound | LegKind::There => return,
            LegKind::Way => {
                self.trail.tried.extend(leg.labels.first().filter(|it| !self.trail.tried.contains(it)).cloned())
            }
            LegKind::Guess | LegKind::Arrived => self.trail.refused.push(leg.keys[0]),
            LegKind::Search | LegKind::Back => {}
        }
        self.trail.press(leg.keys[0], leg.page, std::mem::take(&mut leg.seen));
        self.trail.chance = leg.chance;
        self.presses += 1;
        self.last = Some(leg);
    }

    /// "Not this". After it has given up: go on all the same.
    pub fn refuse_leg(&mut self) {
        match self.leg.take() {
            Some(Leg { kind: LegKind::NotFound, .. }) => (self.presses, self.is_urged) = (0, true),
            Some(Leg { kind: LegKind::Back | LegKind::There, .. }) => self.last = None,
            Some(leg) => self.trail.refused.push(leg.keys[1]),
            None => {}
        }
    }

    /// `weights` are for the goal, the way, and neither.
    pub fn next_leg(&self, survey: &Survey, weights: &[Signals; 3]) -> Leg {
        let ways = survey.ways;
        let Choices { goals, onward, neither } = Choices::of(&self.trail, survey, weights);
        let (goal, way) = (goals.first(), onward.first().filter(|way| way.chance >= FAINT || self.is_urged));
        let way_chance = way.map_or(0.0, |way| way.chance);
        let leg = |kind, choice| self.leg_to(ways, kind, choice, &onward);
        let press = |choice: &Choice| &ways.presses[choice.beacon];
        let sure_from = |choice: &Choice| match press(choice) {
            press if press.is_way && choice.names_a_place => ARRIVED_AT_PLACE,
            press if press.is_harmful => ARRIVED_AT_HARM,
            _ => ARRIVED,
        };
        if goal.is_some_and(|it| it.explains_goal && it.chance >= sure_from(it)) {
            return leg(LegKind::Arrived, goal);
        }
        if self.last.as_ref().is_some_and(|last| last.kind == LegKind::Arrived) {
            return leg(LegKind::There, None);
        }
        // The fields of one form share their probability, which is no sign that the goal is elsewhere.
        let mut ends = goals.iter().filter(|it| !press(it).is_way && !press(it).is_harmful);
        let end = ends.next();
        let others: f32 = ends.map(|it| it.chance / 2.0).sum();
        let end_chance = end.map_or(0.0, |it| it.chance + others.min(it.chance));
        let least = (GUESS - GUESS_FOR_EACH_PRESS * self.presses as f32).max(GUESS_OVER_WAY * way_chance);
        if end_chance >= least {
            let sure = if end.is_some_and(|it| it.explains_goal) { ARRIVED } else { ARRIVED_UNEXPLAINED };
            return leg(if end_chance >= sure { LegKind::Arrived } else { LegKind::Guess }, end);
        }
        let is_hopeless = self.presses >= HOPELESS.0 && neither >= HOPELESS.1 && !self.is_urged;
        if self.presses < MOST_PRESSES && !is_hopeless {
            // The more of the goal is a name, the likelier a way must be to beat a search for it.
            if let Some(node) = self.search_box(survey).filter(|_| way_chance < survey.named_share) {
                let choice = Choice { beacon: node, node, chance: 0.0, ..Choice::default() };
                return Leg { labels: survey.names.clone(), ..leg(LegKind::Search, Some(&choice)) };
            }
            if let Some(passed) =
                self.passed(ways).filter(|it| it.chance > BACK_OVER_HERE * way_chance.max(end_chance).max(FAINT))
            {
                return Leg { labels: vec![passed.label.clone()], navigates: true, ..leg(LegKind::Back, None) };
            }
            if let Some(node) = self.way_out(ways, BACK_OVER_HERE * way_chance.max(end_chance)) {
                return leg(LegKind::Way, Some(&Choice { beacon: node, node, ..Choice::default() }));
            }
            if way.is_some() {
                return leg(LegKind::Way, way);
            }
        }
        if end.is_some_and(|it| it.explains_goal) {
            return leg(LegKind::Guess, end);
        }
        Leg { labels: self.trail.tried.clone(), ..leg(LegKind::NotFound, None) }
    }

    /// The best way on the page before, unless this page has it too.
    fn passed(&self, ways: &Ways) -> Option<&Passed> {
        let last = self.last.as_ref().filter(|last| last.kind != LegKind::Back && last.page != ways.leads.page)?;
        last.passed.as_ref().filter(|passed| ways.presses.iter().all(|it| it.key != passed.key || !it.route.is_empty()))
    }

    /// What closes the dialog that the last press opened, if a way that it now covers is likelier than `least`.
    fn way_out(&self, ways: &Ways, least: f32) -> Option<usize> {
        let snapshot = &ways.index.snapshot;
        let passed = self.last.as_ref()?.passed.as_ref().filter(|passed| passed.chance > least)?;
        let is_covered = |(press, node): (&Press, &Node)| press.key == passed.key && !node.is_within_reach();
        let closes = |&at: &usize| {
            let node = &snapshot.nodes[at];
            risk::list("closes").any(|word| spaced(node.caption()) == word)
                && node.role.is_control()
                && node.is_within_reach()
                && ways.lead(at) != Some(&Lead::Acts)
                && !self.trail.seen_last.contains(&ways.presses[at].key)
        };
        (0..snapshot.nodes.len()).filter(|_| ways.presses.iter().zip(&snapshot.nodes).any(is_covered)).find(closes)
    }

    fn search_box(&self, survey: &Survey) -> Option<usize> {
        let (ways, snapshot) = (survey.ways, &survey.ways.index.snapshot);
        let is_box = |&at: &usize| {
            let node = &snapshot.nodes[at];
            let is_in_search = snapshot.ancestors(at).any(|up| snapshot.nodes[up].role == Role::Search);
            (node.role == Role::Searchbox || (node.role == Role::Textbox && is_in_search))
                && node.opener.is_none()
                && node.is_within_reach()
                && !self.trail.is_spent(ways.presses[at].key)
        };
        (0..snapshot.nodes.len()).filter(|_| !survey.names.is_empty()).find(is_box)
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
