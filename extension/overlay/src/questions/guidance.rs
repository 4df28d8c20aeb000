//! The answer to one question, and the beacons that go with it for as long as it is shown.

use guide_find::explain::Quote;
use guide_find::journey::Leg;
use guide_find::{Finding, Hit};
use guide_page::raw::{DocumentId, ElementId};
use guide_page::snapshot::{Snapshot, State};
use guide_page::trace::Trace;
use guide_protocol::TurnId;
use guide_protocol::conversation::Pointing;
use guide_protocol::panel::Answer;
use guide_protocol::probe::{Beacon, Scene};
use serde::{Deserialize, Serialize};

use super::{answers, explanations, legs};
use crate::Millis;

/// How long a target may be off the page and still get its beacon back.
const WAIT_FOR_RETURN: Millis = 5000;

#[derive(Deserialize, Serialize)]
pub(super) struct Guidance {
    pub(super) question: TurnId,
    pub(super) answer: Answer,
    document: DocumentId,
    targets: Vec<Target>,
    /// For one beacon on a closed menu: what to say once the control inside shows. After that, what was said before.
    other_answer: Option<Answer>,
    /// Set while no target is on the page.
    pub(super) expires: Option<Millis>,
    /// For a step of a journey.
    pub(super) leg: Option<Leg>,
}

#[derive(Deserialize, Serialize)]
struct Target {
    trace: Trace,
    /// When the beacon is on what reveals the control that was asked for: that control.
    goal: Option<Goal>,
    /// Absent while it is lost.
    element: Option<ElementId>,
}

#[derive(Deserialize, Serialize)]
struct Goal {
    trace: Trace,
    is_reached: bool,
    /// It hides again as the pointer leaves, and the beacon then goes back. A menu that closes has done its job.
    is_hovered: bool,
}

impl Target {
    fn new(trace: Trace) -> Self {
        Self { element: Some(trace.element), trace, goal: None }
    }

    fn of(snapshot: &Snapshot, hit: Hit) -> Option<Self> {
        let inner = Trace::new(snapshot, hit.node).filter(|_| hit.node != hit.target);
        let is_hovered = snapshot.nodes[hit.node].is(State::OnHover);
        let goal = inner.map(|trace| Goal { trace, is_reached: false, is_hovered });
        Some(Self { goal, ..Self::new(Trace::new(snapshot, hit.target)?) })
    }

    fn is_on_the_way(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| !goal.is_reached)
    }

    fn follow(&mut self, snapshot: &Snapshot) {
        let inner = self.goal.as_ref().and_then(|goal| goal.trace.locate(snapshot));
        if let Some(goal) = &mut self.goal {
            goal.is_reached =
                inner.is_some() || (goal.is_reached && !(goal.is_hovered && goal.trace.is_hidden(snapshot)));
        }
        self.element =
            if self.goal.as_ref().is_some_and(|goal| goal.is_reached) { inner } else { self.trace.locate(snapshot) };
    }
}

impl Guidance {
    pub fn found(question: TurnId, snapshot: &Snapshot, finding: &Finding) -> Self {
        Self::of(question, snapshot, finding, |finding| answers::answer(snapshot, finding))
    }

    pub fn without_beacons(question: TurnId, snapshot: &Snapshot, answer: Answer) -> Self {
        let document = snapshot.document;
        Self { question, answer, document, targets: Vec::new(), other_answer: None, expires: None, leg: None }
    }

    pub fn of_leg(question: TurnId, snapshot: &Snapshot, leg: Leg) -> Self {
        let targets = leg.node.and_then(|node| Trace::new(snapshot, node)).map(Target::new).into_iter().collect();
        let answer = legs::answer(snapshot, &leg);
        Self { targets, leg: Some(leg), ..Self::without_beacons(question, snapshot, answer) }
    }

    pub fn quoting(question: TurnId, snapshot: &Snapshot, quotes: &[Quote]) -> Self {
        let targets = quotes.iter().map(|quote| Target::new(Trace::of_passage(quote.element))).collect();
        Self { targets, ..Self::without_beacons(question, snapshot, explanations::quotes(quotes)) }
    }

    /// Gives nothing if none of the references is in the snapshot.
    pub fn from_model(question: TurnId, pointing: &Pointing, snapshot: &Snapshot) -> Option<Self> {
        let hit = |&element: &ElementId| {
            let node = snapshot.index_of(element)?;
            Some(Hit {
                node,
                target: snapshot.nodes[node].opener.and_then(|opener| snapshot.index_of(opener)).unwrap_or(node),
            })
        };
        let hits: Vec<Hit> = pointing.references.iter().filter_map(hit).take(3).collect();
        let finding = match hits[..] {
            [] => return None,
            [only] => Finding::Sure(only).tempered(snapshot),
            _ => Finding::Unsure(hits),
        };
        Some(Self::of(question, snapshot, &finding, |finding| answers::model_answer(snapshot, finding, pointing)))
    }

    fn of(question: TurnId, snapshot: &Snapshot, finding: &Finding, describe: impl Fn(&Finding) -> Answer) -> Self {
        let targets = finding.hits().iter().filter_map(|&hit| Target::of(snapshot, hit)).collect();
        let other_answer = match *finding {
            Finding::Sure(hit) if hit.node != hit.target => {
                Some(describe(&Finding::Sure(Hit { target: hit.node, ..hit })))
            }
            _ => None,
        };
        Self { targets, other_answer, ..Self::without_beacons(question, snapshot, describe(finding)) }
    }

    pub fn belongs_to(&self, snapshot: &Snapshot) -> bool {
        self.document == snapshot.document
    }

    /// Finds the targets again in a newer snapshot of the same document.
    pub fn follow(&mut self, now: Millis, snapshot: &Snapshot) {
        let was_on_the_way = self.is_on_the_way();
        for target in &mut self.targets {
            target.follow(snapshot);
        }
        if was_on_the_way != self.is_on_the_way()
            && let Some(other) = &mut self.other_answer
        {
            std::mem::swap(other, &mut self.answer);
        }
        self.expires = if self.is_shown() { None } else { self.expires.or(Some(now + WAIT_FOR_RETURN)) };
    }

    /// Those that are on the page, best first.
    pub fn elements(&self) -> Vec<ElementId> {
        self.targets.iter().filter_map(|target| target.element).collect()
    }

    /// What was asked for, even where its beacon is on what reveals it.
    pub fn goals(&self) -> Vec<ElementId> {
        self.targets
            .iter()
            .map(|target| target.goal.as_ref().map_or(&target.trace, |goal| &goal.trace).element)
            .collect()
    }

    /// The beacon is on a closed menu, and what was asked for is inside.
    pub fn is_on_the_way(&self) -> bool {
        self.other_answer.is_some() && self.targets.iter().any(Target::is_on_the_way)
    }

    pub fn is_shown(&self) -> bool {
        self.targets.iter().any(|target| target.element.is_some())
    }

    pub fn scene(&self) -> Scene {
        let numbered = !self.answer.choices.is_empty();
        let beacon = |(target, rank): (&Target, u8)| Some(Beacon { element: target.element?, rank, numbered });
        Scene {
            document: Some(self.document),
            beacons: self.targets.iter().zip(1..).filter_map(beacon).collect(),
            card: Some(answers::card(&self.answer)),
            ..Scene::default()
        }
    }
}
