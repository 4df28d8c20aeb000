//! The walkthrough that is under way: its player, the tab that it is shown on, and what it has asked.

use guide_find::journey::{Leg, LegKind, best_title, is_harmful};
use guide_i18n::{describe_step, say};
use guide_page::raw::ElementId;
use guide_page::risk;
use guide_page::sanitize::PageId;
use guide_page::snapshot::{Role, State};
use guide_protocol::TurnId;
use guide_protocol::conversation::Exchange;
use guide_protocol::panel::Outcome;
use guide_tasks::gesture::GestureKind;
use guide_tasks::library::ItemId;
use guide_tasks::recording::{Action, Key, Recording, Step};
use guide_tasks::walkthrough::{Phase, Player, Source, adaptation_request, is_for_page, tour_stops};
use serde::{Deserialize, Serialize};

use super::itinerary::Itinerary;
use super::journey::Trip;
use super::scripts;
use crate::moment::Moment;
use crate::questions::AnsweredStep;
use crate::tabs::Tab;
use crate::wording::node_caption;
use crate::{Millis, TabId};

/// A replay that has lost its step points at a way only from this probability.
const LIKELY_WAY: f32 = 0.3;

#[derive(Deserialize, Serialize)]
pub(super) struct Run {
    pub player: Player,
    pub tab: TabId,
    pub itinerary: Itinerary,
    /// The goal was spoken, so it may have been misheard.
    pub is_spoken: bool,
    /// The question whose answer will be the next step, or the stand-in for a lost target.
    pub asking: Option<TurnId>,
    /// The step of a replay that a model was asked about, and whether it found something.
    pub adapted: Option<(usize, bool)>,
    /// The search for a goal with no model, or for the lost target of the step with this number.
    pub trip: Trip,
    trip_step: usize,
    /// A recording whose title is like the goal.
    pub recording: Option<(ItemId, String)>,
    /// The planner could not go on.
    pub has_failed: bool,
    /// What was last read aloud.
    pub announced: String,
    url_hash: u64,
    /// The tab's own count when the walkthrough was asked for.
    sites_left: u32,
    /// The page has become another one since the step was planned.
    has_moved: bool,
    /// The person has filled in something on this page, which they may well mean to save or send.
    has_entered: bool,
    #[serde(skip)]
    pub revising: Revising,
    /// An Esc before this time was for something in front of the step.
    #[serde(skip)]
    pub escape_after: Millis,
    /// The reading and the step that were last compared.
    #[serde(skip)]
    compared: Option<(u32, usize)>,
}

#[derive(Default)]
pub(super) enum Revising {
    #[default]
    No,
    Asked(TurnId),
    Proposed(Recording),
}

impl Run {
    pub fn new(now: Millis, source: Source, script: Recording, id: TabId, tab: &Tab) -> Self {
        Self {
            player: Player::new(now, source, script, id.0),
            tab: id,
            itinerary: Itinerary::new(id, tab.site().filter(|_| tab.is_readable()).cloned()),
            is_spoken: false,
            asking: None,
            adapted: None,
            trip: Trip::default(),
            trip_step: 0,
            recording: None,
            has_failed: false,
            announced: String::new(),
            url_hash: tab.url_hash(),
            sites_left: tab.sites_left(),
            has_moved: false,
            has_entered: false,
            revising: Revising::No,
            escape_after: 0,
            compared: None,
        }
    }

    /// For any change of step that does not come from the planner. What it was asked no longer holds.
    pub fn steer(&mut self, change: impl FnOnce(&mut Player)) {
        change(&mut self.player);
        self.asking = None;
        self.compared = None;
        self.has_failed = false;
    }

    /// The leg of a journey, while its step is the current one.
    pub fn leg(&self) -> Option<&Leg> {
        let is_latest = self.player.step().is_some() && self.player.at() + 1 == self.player.script.steps.len();
        self.trip.leg().filter(|_| self.player.source == Source::Journey && is_latest)
    }

    /// For a replay that has lost its target: the way that it probably lies behind.
    pub fn detour(&self, now: Millis) -> Option<(&Leg, ElementId)> {
        let is_lost = self.player.source == Source::Recording && self.player.phase(now) == Phase::Lost;
        let is_likely = |leg: &&Leg| is_lost && (leg.kind == LegKind::Way || leg.navigates) && leg.chance >= LIKELY_WAY;
        self.trip.leg().filter(is_likely).zip(self.trip.element)
    }

    pub fn refuse_leg(&mut self, now: Millis) {
        if self.leg().is_some() {
            self.trip.journey.refuse_leg();
            self.steer(|player| player.withdraw_step(now));
        }
    }

    /// A replay goes wherever the person does, and a goal only to a tab of its own.
    pub fn follow(&mut self, now: Millis, front: TabId) {
        if self.player.source == Source::Recording || (self.player.is_planned() && self.itinerary.has_tab(front)) {
            self.move_to(now, front);
        }
    }

    /// Says whether the walkthrough has anywhere left to go on.
    pub fn on_tab_closed(&mut self, now: Millis, closed: TabId, page: Option<&PageId>) -> bool {
        let at = self.player.at();
        self.player.tab_closed(now, closed.0, page);
        self.asking.take_if(|_| self.player.at() != at);
        let other = self.itinerary.tab_closed(closed);
        if let Some(other) = other.filter(|_| self.tab == closed && self.player.is_planned()) {
            self.move_to(now, other);
        }
        self.tab != closed || self.player.source == Source::Recording
    }

    /// A goal that waited for its tab to be shared was about the page that the tab showed then.
    pub fn has_missed_its_page(&self, tab: &Tab) -> bool {
        let has_gone = tab.sites_left() != self.sites_left || tab.is_blocked();
        self.player.is_planned() && !self.itinerary.has_begun() && has_gone
    }

    fn move_to(&mut self, now: Millis, tab: TabId) {
        if std::mem::replace(&mut self.tab, tab) != tab {
            // Turning to another tab is not doing what the leg said.
            self.trip.journey.leg = None;
            self.on_page_gone(now);
        }
    }

    fn on_page_gone(&mut self, now: Millis) {
        self.player.on_page_gone(now);
        self.trip.on_page_gone();
        self.has_entered = false;
        self.asking = None;
        self.compared = None;
        self.has_moved = true;
    }

    /// Brings the player up to date with its tab.
    pub fn observe(&mut self, now: Millis, tab: &Tab) {
        if !tab.is_readable() {
            return self.on_page_gone(now);
        }
        let link = tab.link();
        let is_other_document = self.player.document.zip(link.document()).is_some_and(|(before, now)| before != now);
        let is_elsewhere = std::mem::replace(&mut self.url_hash, tab.url_hash()) != tab.url_hash();
        if is_elsewhere || is_other_document {
            self.trip.journey.leg.take_if(|_| !is_elsewhere);
            self.on_page_gone(now);
        }
        self.player.arrive(now, self.tab.0, &tab.page_id());
        let Some((reading, elements)) = link.reading().zip(link.elements()) else { return };
        let is_planning = self.player.phase(now) == Phase::Planning;
        if self.player.source == Source::Page && is_planning && link.is_settled() && !tab.is_loading() {
            let script = scripts::page_tour(&tour_stops(reading.snapshot()), elements);
            if script.steps.is_empty() {
                self.steer(|player| player.conclude(say!("walkthrough-nothing")));
            } else {
                self.steer(|player| player.replace_script(now, script));
            }
        }
        if self.player.source == Source::Recording && self.trip_step != self.player.at() {
            (self.trip, self.trip_step) = (Trip::default(), self.player.at());
        }
        if self.compared != Some((reading.serial(), self.player.at())) {
            self.player.on_page_read(now, reading.snapshot().document, elements);
            self.compared = Some((reading.serial(), self.player.at()));
            if self.trip.is_outdated(reading.snapshot()) {
                if self.leg().is_some() {
                    self.steer(|player| player.withdraw_step(now));
                }
                self.trip.journey.leg = None;
            }
        }
        let is_outdated = match (self.player.source, self.player.phase(now)) {
            (_, Phase::Planning | Phase::Ended(_)) => false,
            (Source::Journey, _) | (Source::Model, Phase::Lost | Phase::Telling) => self.has_moved,
            _ => false,
        };
        if is_outdated {
            self.steer(|player| player.plan_again(now));
        }
    }

    /// What to ask the planner, if it is time to.
    pub fn question(&mut self, now: Millis, tab: &Tab, has_model: bool) -> Option<String> {
        if !tab.is_readable() || tab.is_loading() || self.asking.is_some() || self.trip.deadline(now).is_some() {
            return None;
        }
        if self.player.is_planned() && self.player.is_ready_to_plan(now) {
            self.player.source = if has_model { Source::Model } else { Source::Journey };
            return (!has_model || self.player.may_ask(now)).then(|| self.player.script.title.clone());
        }
        let at = self.player.at();
        let is_lost = self.player.source == Source::Recording && self.player.phase(now) == Phase::Lost;
        if is_lost && !has_model {
            let target = self.player.step()?.target?;
            return Some(target.caption().to_owned()).filter(|goal| !goal.is_empty() && self.trip.leg().is_none());
        }
        // On some other page the target is not lost, and nothing there is worth sending.
        let step = self.player.script.steps.get(at).filter(|step| is_for_page(step, &tab.page_id()))?;
        (is_lost && self.adapted.is_none_or(|(tried, _)| tried != at)).then(|| {
            self.adapted = Some((at, false));
            // A model gets none of the author's examples, and no query.
            let described = describe_step(&Recording::default(), &Step { query: None, ..step.clone() });
            adaptation_request(&self.player.script.title, &described)
        })
    }

    pub fn on_answer(&mut self, now: Millis, step: AnsweredStep, tab: &Tab) {
        let AnsweredStep { goal, answer, text, reply, mut targets, mut progress, element, leg } = step;
        self.asking = None;
        self.compared = None;
        self.has_moved = false;
        let is_leg = leg.is_some();
        if let Some(leg) = leg {
            // A link may lead to more of the goal. Anything else is the last step.
            let is_last = (leg.kind == LegKind::Arrived && !leg.navigates) || leg.kind == LegKind::There;
            progress = is_last.then_some((1, 1));
            self.trip.begin_leg(leg, element, tab.link().reading().map(|reading| &**reading.snapshot()));
        }
        let harmful = element.filter(|_| !is_leg).and_then(|element| self.harmful_way(&goal, element, progress, tab));
        match self.player.source {
            Source::Recording if is_leg => {}
            Source::Recording => {
                if let Some(target) = targets.pop().filter(|_| targets.is_empty()) {
                    self.player.retarget(target);
                    self.adapted = Some((self.player.at(), true));
                }
            }
            _ if answer.outcome == Outcome::Error => {
                self.has_failed = true;
                self.player.conclude(text);
            }
            Source::Model if answer.title.is_empty() && targets.is_empty() => self.player.conclude(reply),
            Source::Model if harmful.is_some() => {
                self.player.plan(
                    now,
                    format!(
                        "{}\n{}",
                        say!("journey-harmful", name = harmful.unwrap_or_default()),
                        say!("journey-harmful-advice")
                    ),
                    Vec::new(),
                    None,
                );
            }
            _ => {
                self.player.script.title = goal;
                self.player.plan(now, format!("{}\n{}", answer.title, answer.body), targets, progress);
            }
        }
    }

    /// The name of a harmful control that a model offers as a mere step on the way. One that the goal asks for is no
    /// such thing, nor is one that ends a form which the person has filled in.
    fn harmful_way(&self, goal: &str, element: ElementId, progress: Option<(u8, u8)>, tab: &Tab) -> Option<String> {
        let is_on_the_way = progress.is_none_or(|(step, steps)| step < steps) && !self.has_entered;
        let reading = tab.link().reading().filter(|_| is_on_the_way)?;
        let node = &reading.snapshot().nodes[reading.snapshot().index_of(element)?];
        let is_asked_for = || {
            best_title(goal, [&**node.caption()].into_iter()).is_some()
                || risk::said_by(goal, "").is_some_and(|it| Some(it) == risk::said_by(node.caption(), ""))
        };
        (is_harmful(node, &reading.leads()) && !is_asked_for()).then(|| node_caption(node))
    }

    /// For a model that plans the next step.
    pub fn steps_done(&self) -> Vec<Exchange> {
        let done = self.player.script.steps.iter().take(self.player.at()).filter(|_| self.player.is_planned());
        done.map(|step| Exchange { question: self.player.script.title.clone(), answer: step.note.clone() }).collect()
    }

    /// Says whether the gesture was the person's Esc to end the walkthrough.
    pub fn on_gesture(&mut self, now: Millis, Moment { gesture, snapshot, elements }: &Moment) -> bool {
        let wants_escape = self.player.step().is_some_and(|step| step.action == Action::PressKey { key: Key::Escape });
        self.itinerary.on_gesture(now, &gesture.kind);
        self.has_entered |= matches!(gesture.kind, GestureKind::Entry { .. });
        let is_leg = self.leg().is_some();
        if self.player.on_gesture(now, gesture, elements) {
            self.steer(|_| {});
            if is_leg {
                self.trip.on_leg_done(now);
            }
        }
        // In a field or a dialog, Esc is for the page.
        let role = gesture.element.and_then(|element| elements.role(elements.control_at(element)?));
        let is_the_pages = role.is_some_and(Role::is_field) || snapshot.nodes.iter().any(|node| node.is(State::Modal));
        let is_escape = gesture.kind == GestureKind::Key { key: Key::Escape };
        is_escape && !wants_escape && !is_the_pages && now >= self.escape_after
    }
}
