//! The state machine that plays every walkthrough. The person does each step, and the player notices.
//!
//! Times are in milliseconds, and a tab is the browser's number for it.

use serde::{Deserialize, Serialize};

use super::completion::{self, Completion, StepState};
use crate::gesture::Gesture;
use crate::recording::placeholders::{filled, placeholder};
use crate::recording::{Action, Recording, Step};
use guide_page::anchor::{Anchor, Elements, Located};
use guide_page::raw::{DocumentId, ElementId};
use guide_page::sanitize::{Kinship, PageId};
use guide_page::snapshot::Role;

/// A target that is not found within this time is reported as lost, though the search for it goes on.
const LOST_AFTER: u64 = 4000;
/// The page gets this long to react before the next step is planned from it. A journey costs nothing to plan again.
const SETTLING: u64 = 700;
const SETTLING_OF_JOURNEY: u64 = 200;
pub const MOST_PLANNED_STEPS: usize = 20;
pub const LONGEST_PLANNED_MINUTES: u64 = 20;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub enum Source {
    Page,
    Practice,
    Recording,
    /// Steps come one at a time, from a model. The script's title is the goal.
    Model,
    /// The same, from this machine.
    Journey,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum Ending {
    Complete,
    /// The model sees no further step, and this is what it said.
    Concluded(String),
    OverTheCap,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phase<'a> {
    Planning,
    Seeking,
    Pointing(&'a [ElementId]),
    Lost,
    /// The step has nothing on the page to point at.
    Telling,
    Ended(&'a Ending),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Player {
    pub source: Source,
    pub script: Recording,
    /// A planner's own guess at the number of steps.
    pub expected: Option<usize>,
    /// The document that the elements in [`Phase::Pointing`] belong to.
    pub document: Option<DocumentId>,
    at: usize,
    started: u64,
    questions: usize,
    /// When the step began, or its target was last seen to go.
    since: u64,
    elements: Vec<ElementId>,
    /// What else a planner thought that the current step might be about.
    alternatives: Vec<Anchor>,
    has_entry: bool,
    is_hovering: bool,
    /// The person came back to this step, so it does not pass merely for being done already.
    is_revisited: bool,
    /// The person reached this step's destination by some other way. The step passes when the page is next read, and
    /// not sooner, since a navigation can be reported before the press that caused it.
    is_overtaken: bool,
    /// The tab that the step before was done in.
    tab: i32,
    ending: Option<Ending>,
}

impl Player {
    pub fn new(now: u64, source: Source, script: Recording, tab: i32) -> Self {
        Self {
            source,
            script,
            expected: None,
            document: None,
            at: 0,
            started: now,
            questions: 0,
            since: now,
            elements: Vec::new(),
            alternatives: Vec::new(),
            has_entry: false,
            is_hovering: false,
            is_revisited: false,
            is_overtaken: false,
            tab,
            ending: None,
        }
    }

    pub fn at(&self) -> usize {
        self.at
    }

    /// The current step, with its parameters filled in.
    pub fn step(&self) -> Option<Step> {
        self.script.steps.get(self.at).filter(|_| self.ending.is_none()).map(|step| filled(&self.script, step))
    }

    pub fn is_planned(&self) -> bool {
        matches!(self.source, Source::Model | Source::Journey)
    }

    pub fn is_on_last_step(&self) -> bool {
        let steps = if self.is_planned() { self.expected } else { Some(self.script.steps.len()) };
        self.ending.is_some()
            || (self.at + 1 == self.script.steps.len() && steps.is_some_and(|steps| self.at + 1 >= steps))
    }

    pub fn phase(&self, now: u64) -> Phase<'_> {
        match (&self.ending, self.script.steps.get(self.at)) {
            (Some(ending), _) => Phase::Ended(ending),
            (None, None) => Phase::Planning,
            _ if !self.elements.is_empty() => Phase::Pointing(&self.elements),
            (None, Some(step)) if !needs_target(step) => Phase::Telling,
            _ if now < self.since + LOST_AFTER => Phase::Seeking,
            _ => Phase::Lost,
        }
    }

    /// When the phase, or [`Player::is_ready_to_plan`], will next change by itself.
    pub fn deadline(&self, now: u64) -> Option<u64> {
        match self.phase(now) {
            Phase::Planning => Some(self.settled()).filter(|&due| due > now),
            Phase::Seeking => Some(self.since + LOST_AFTER),
            _ => None,
        }
    }

    pub fn is_ready_to_plan(&self, now: u64) -> bool {
        self.phase(now) == Phase::Planning && (self.at == 0 || now >= self.settled())
    }

    fn settled(&self) -> u64 {
        self.since + if self.source == Source::Journey { SETTLING_OF_JOURNEY } else { SETTLING }
    }

    pub fn next(&mut self, now: u64) {
        let is_last = self.is_on_last_step();
        if self.at < self.script.steps.len() {
            self.enter(now, self.at + 1);
        }
        let is_over = self.source == Source::Model && self.at == self.script.steps.len();
        if is_last {
            self.ending = Some(Ending::Complete);
        } else if is_over && (self.is_late(now) || self.at >= MOST_PLANNED_STEPS) {
            self.ending = Some(Ending::OverTheCap);
        }
    }

    fn is_late(&self, now: u64) -> bool {
        now >= self.started + LONGEST_PLANNED_MINUTES * 60_000
    }

    /// Counts one question to a model, and ends the walkthrough past the cap. A page that keeps moving has each
    /// question dropped and asked again, so the steps alone would not bound them.
    pub fn may_ask(&mut self, now: u64) -> bool {
        self.questions += 1;
        if self.questions > 2 * MOST_PLANNED_STEPS || self.is_late(now) {
            self.ending = Some(Ending::OverTheCap);
        }
        self.ending.is_none()
    }

    pub fn back(&mut self, now: u64) {
        self.go_to(now, self.at.saturating_sub(1));
    }

    pub fn go_to(&mut self, now: u64, step: usize) {
        if step < self.script.steps.len() {
            self.enter(now, step);
            self.is_revisited = true;
        }
    }

    fn enter(&mut self, now: u64, step: usize) {
        self.at = step;
        self.since = now;
        self.ending = None;
        self.elements.clear();
        self.alternatives.clear();
        self.has_entry = false;
        self.is_revisited = false;
        self.is_overtaken = false;
    }

    /// A planner's next step. `progress` is its own count: which step this is, and of how many.
    pub fn plan(&mut self, now: u64, note: String, targets: Vec<Anchor>, progress: Option<(u8, u8)>) {
        let mut targets = targets.into_iter();
        let target = targets.next();
        let step =
            Step { action: target.as_ref().map(action_for).unwrap_or_default(), target, note, ..Step::default() };
        // A journey gives the same answer for as long as the page stays the same.
        self.script
            .steps
            .pop_if(|last| self.source == Source::Journey && (last.note == step.note || last.target.is_none()));
        let surplus = (self.script.steps.len() + 1).saturating_sub(MOST_PLANNED_STEPS);
        self.script.steps.drain(..surplus);
        self.script.steps.push(step);
        self.enter(now, self.script.steps.len() - 1);
        self.alternatives = targets.collect();
        self.expected = progress.map(|(step, steps)| self.at + 1 + usize::from(steps.saturating_sub(step)));
    }

    /// The page is another one, so what was planned for the last no longer holds.
    pub fn plan_again(&mut self, now: u64) {
        if self.is_planned() && self.ending.is_none() {
            self.expected = None;
            self.at = self.script.steps.len().saturating_sub(1);
            self.next(now);
            self.since = now;
        }
    }

    /// The step was not done, and another is to take its place.
    pub fn withdraw_step(&mut self, now: u64) {
        self.script.steps.truncate(self.at);
        self.expected = None;
        self.enter(now.saturating_sub(SETTLING), self.script.steps.len());
    }

    pub fn conclude(&mut self, words: String) {
        self.ending = Some(Ending::Concluded(words));
    }

    /// Takes another element for the current step, for this walkthrough only.
    pub fn retarget(&mut self, target: Anchor) {
        if let Some(step) = self.script.steps.get_mut(self.at) {
            step.target = Some(target);
        }
    }

    /// Goes on with other steps, from the first that is not done.
    pub fn replace_script(&mut self, now: u64, script: Recording) {
        // A step that was done once does not stand for its repeats.
        let mut done: Vec<&Step> = self.script.steps.iter().take(self.at).collect();
        let mut take_done = |step| done.iter().position(|&done| done == step).map(|at| done.swap_remove(at));
        let at = script.steps.iter().position(|step| take_done(step).is_none());
        self.script = script;
        self.enter(now, at.unwrap_or(self.script.steps.len()));
        self.ending = at.is_none().then_some(Ending::Complete);
    }

    /// Forgets the target's elements, since their document has gone.
    pub fn on_page_gone(&mut self, now: u64) {
        self.elements = Vec::new();
        self.document = None;
        self.since = now;
    }

    /// Looks for the step's target in a page that has just been read.
    pub fn on_page_read(&mut self, now: u64, document: DocumentId, elements: &Elements) {
        if self.is_overtaken && !self.is_revisited {
            self.next(now);
        }
        let after = self.script.steps.get(self.at + 1).map(|step| filled(&self.script, step));
        let is_scroll = self.step().is_some_and(|step| matches!(step.action, Action::Scroll { .. }));
        let is_there = |target: Anchor| elements.locate(&target) != Located::Lost;
        if is_scroll && !self.is_revisited && after.and_then(|step| step.target).is_some_and(is_there) {
            self.next(now);
        }
        let mut found = self.locate(elements);
        let host = self.step().and_then(|step| elements.hover_host(&step.target.filter(|_| found.is_empty())?));
        self.is_hovering = host.is_some();
        found.extend(host);
        if found.is_empty() && !self.elements.is_empty() {
            self.since = now;
        }
        self.elements = found;
        self.document = Some(document);
    }

    /// Whether what is pointed at is not the step's target, but what shows it while the pointer is there.
    pub fn needs_hover(&self) -> bool {
        self.is_hovering && !self.elements.is_empty()
    }

    fn locate(&self, elements: &Elements) -> Vec<ElementId> {
        let mut target = self.step().and_then(|step| step.target);
        // A parameter with no value says nothing of what the element is called.
        for words in target.iter_mut().flat_map(|target| [&mut target.name, &mut target.text]) {
            if self.script.parameters.iter().any(|parameter| *words == placeholder(&parameter.name)) {
                words.clear();
            }
        }
        let located = target.iter().chain(&self.alternatives).flat_map(|anchor| match elements.locate(anchor) {
            Located::Found(element) => vec![element],
            Located::Ambiguous(several) => several,
            Located::Lost => Vec::new(),
        });
        located.take(3).collect()
    }

    /// The person is looking at this shared tab.
    pub fn arrive(&mut self, now: u64, tab: i32, page: &PageId) {
        while let Some(step) = self.step() {
            let is_there = match step.action {
                // A number in a query may as well be a year or a report, so only the person can say that it will do.
                Action::Open => step.page_id().kinship(page) >= Kinship::OtherRecord,
                Action::Switch => tab != self.tab && is_for_page(&step, page),
                // The person may turn to another tab first, and close this one from there.
                Action::Close => return,
                // Turning to another tab leaves the focus in the field.
                Action::Type { .. } if self.has_entry && tab != self.tab && self.is_followed_by(&Action::Switch) => {
                    self.next(now);
                    continue;
                }
                _ if is_for_page(&step, page) || step.page.is_empty() => {
                    self.tab = tab;
                    self.is_overtaken = false;
                    return;
                }
                _ => {
                    let next = self.script.steps.get(self.at + 1).filter(|next| next.action != Action::Open);
                    let is_next = next.is_some_and(|next| next.tab == step.tab && is_for_page(next, page));
                    self.is_overtaken = step.navigates && is_next;
                    // Another tab may be where a later step is to lead.
                    if !self.is_followed_by(&Action::Switch) {
                        self.tab = tab;
                    }
                    return;
                }
            };
            self.is_revisited &= is_there;
            if !is_there || self.is_revisited {
                return;
            }
            self.tab = tab;
            self.next(now);
        }
    }

    fn is_followed_by(&self, action: &Action) -> bool {
        self.script.steps.get(self.at + 1).is_some_and(|next| next.action == *action)
    }

    /// Completes a `Close` step. The previous step's tab is recognised by its number, and any other by its page.
    pub fn tab_closed(&mut self, now: u64, tab: i32, page: Option<&PageId>) {
        let Some(step) = self.step().filter(|step| step.action == Action::Close) else { return };
        let before = self.at.checked_sub(1).map(|before| &self.script.steps[before]);
        let is_same_tab = tab == self.tab && before.is_some_and(|before| before.tab == step.tab);
        if is_same_tab || page.is_some_and(|page| is_for_page(&step, page)) {
            self.next(now);
        }
    }

    /// Returns whether the gesture completed a step. `elements` are as they were at its moment.
    pub fn on_gesture(&mut self, now: u64, gesture: &Gesture, elements: &Elements) -> bool {
        let Some(step) = self.step() else { return false };
        let mut touched = gesture.element.map(|element| elements.lineage(element)).unwrap_or_default();
        touched.extend(gesture.element.and_then(|element| elements.control_at(element)));
        let is_on_target = self.locate(elements).iter().any(|target| touched.contains(target));
        let state = StepState { is_on_target, has_entry: self.has_entry, is_pointing: !self.elements.is_empty() };
        match completion::of(&step, gesture, elements, state) {
            Completion::NotDone => false,
            Completion::Typing => {
                self.has_entry = true;
                false
            }
            Completion::Done => {
                self.next(now);
                true
            }
            Completion::DoneAndPassedOn => {
                self.next(now);
                self.on_gesture(now, gesture, elements);
                true
            }
        }
    }
}

/// Whether a step waits for its target. A key press or a scroll can be described without one.
fn needs_target(step: &Step) -> bool {
    step.target.is_some() && !matches!(step.action, Action::PressKey { .. } | Action::Scroll { .. })
}

/// What a person would most likely do with an element.
fn action_for(target: &Anchor) -> Action {
    let parameter = String::new();
    match target.role {
        _ if target.tag == "select" => Action::Choose { parameter },
        Some(Role::Combobox | Role::Listbox) if target.tag != "input" => Action::Click,
        Some(role) if role.is_field() => Action::Type { parameter },
        Some(role) if role.is_control() => Action::Click,
        _ => Action::Read,
    }
}

/// Whether a step belongs on this page. A task can be done on another record or search than the author's.
pub fn is_for_page(step: &Step, here: &PageId) -> bool {
    step.page_id().kinship(here) > Kinship::Other
}
