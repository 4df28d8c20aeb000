//! The walkthrough that is under way: its player, the tab that it is shown on, and what it has asked.

use guide_i18n::{describe_step, say};
use guide_page::sanitize::PageId;
use guide_page::snapshot::{Role, State};
use guide_protocol::TurnId;
use guide_protocol::conversation::Exchange;
use guide_protocol::panel::Outcome;
use guide_tasks::gesture::GestureKind;
use guide_tasks::recording::{Action, Key, Recording, Step};
use guide_tasks::walkthrough::{Phase, Player, Source, adaptation_request, is_for_page, tour_stops};
use serde::{Deserialize, Serialize};

use super::itinerary::Itinerary;
use super::scripts;
use crate::moment::Moment;
use crate::questions::AnsweredStep;
use crate::tabs::Tab;
use crate::{Millis, TabId};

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
    /// The planner could not go on.
    pub has_failed: bool,
    /// What was last read aloud.
    pub announced: String,
    url_hash: u64,
    /// The tab's own count when the walkthrough was asked for.
    sites_left: u32,
    /// The page has become another one since the step was planned.
    has_moved: bool,
    /// How much there was on the page when the step was planned.
    planned_nodes: usize,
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
            has_failed: false,
            announced: String::new(),
            url_hash: tab.url_hash(),
            sites_left: tab.sites_left(),
            has_moved: false,
            planned_nodes: 0,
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
            self.on_page_gone(now);
        }
    }

    fn on_page_gone(&mut self, now: Millis) {
        self.player.on_page_gone(now);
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
        if std::mem::replace(&mut self.url_hash, tab.url_hash()) != tab.url_hash() || is_other_document {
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
        if self.compared != Some((reading.serial(), self.player.at())) {
            self.player.on_page_read(now, reading.snapshot().document, elements);
            self.compared = Some((reading.serial(), self.player.at()));
        }
        let is_outdated = match (self.player.source, self.player.phase(now)) {
            (_, Phase::Planning | Phase::Ended(_)) => false,
            (Source::Find, Phase::Telling) => self.has_moved || reading.snapshot().nodes.len() != self.planned_nodes,
            (Source::Find, _) | (Source::Model, Phase::Lost | Phase::Telling) => self.has_moved,
            _ => false,
        };
        if is_outdated {
            self.steer(|player| player.plan_again(now));
        }
    }

    /// What to ask the planner, if it is time to.
    pub fn question(&mut self, now: Millis, tab: &Tab, has_model: bool) -> Option<String> {
        if !tab.is_readable() || tab.is_loading() || self.asking.is_some() {
            return None;
        }
        if self.player.is_planned() && self.player.is_ready_to_plan(now) {
            self.player.source = if has_model { Source::Model } else { Source::Find };
            return (!has_model || self.player.may_ask(now)).then(|| self.player.script.title.clone());
        }
        let at = self.player.at();
        let is_lost = self.player.source == Source::Recording && self.player.phase(now) == Phase::Lost;
        // On some other page the target is not lost, and nothing there is worth sending.
        let step = self.player.script.steps.get(at).filter(|step| is_for_page(step, &tab.page_id()))?;
        (is_lost && has_model && self.adapted.is_none_or(|(tried, _)| tried != at)).then(|| {
            self.adapted = Some((at, false));
            // A model gets none of the author's examples, and no query.
            let described = describe_step(&Recording::default(), &Step { query: None, ..step.clone() });
            adaptation_request(&self.player.script.title, &described)
        })
    }

    pub fn on_answer(&mut self, now: Millis, step: AnsweredStep, tab: &Tab) {
        let AnsweredStep { goal, answer, text, reply, mut targets, progress } = step;
        self.asking = None;
        self.compared = None;
        self.has_moved = false;
        self.planned_nodes = tab.link().reading().map_or(0, |reading| reading.snapshot().nodes.len());
        match self.player.source {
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
            _ => {
                self.player.script.title = goal;
                self.player.plan(now, format!("{}\n{}", answer.title, answer.body), targets, progress);
            }
        }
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
        if self.player.on_gesture(now, gesture, elements) {
            self.steer(|_| {});
        }
        // In a field or a dialog, Esc is for the page.
        let role = gesture.element.and_then(|element| elements.role(elements.control_at(element)?));
        let is_the_pages = role.is_some_and(Role::is_field) || snapshot.nodes.iter().any(|node| node.is(State::Modal));
        let is_escape = gesture.kind == GestureKind::Key { key: Key::Escape };
        is_escape && !wants_escape && !is_the_pages && now >= self.escape_after
    }
}
