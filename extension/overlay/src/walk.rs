//! The walkthrough that is under way: the tour, the tab that it is shown on, and its planner's state.

use guide_page::sanitize::PageId;
use guide_page::snapshot::{Role, State};
use guide_protocol::TurnId;
use guide_protocol::conversation::Exchange;
use guide_protocol::panel::{Outcome, Turn};
use guide_tasks::gesture::GestureKind;
use guide_tasks::recording::{Action, Key, Recording};
use guide_tasks::walkthrough::{Phase, Player, Source, is_for_page, tour_stops};
use serde::{Deserialize, Serialize};

use crate::itinerary::Itinerary;
use crate::moment::Moment;
use crate::page::Planned;
use crate::tab::{Access, Tab};
use crate::{Millis, TabId, words};

#[derive(Deserialize, Serialize)]
pub(crate) struct Walk {
    pub tour: Player,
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
    /// The goal with its first answer, which the transcript gets once the page shows it.
    pub first_turn: Option<Turn>,
    /// What was last read aloud.
    pub announced: String,
    place: u64,
    /// The tab's own count when the walkthrough was asked for.
    sites_left: u32,
    /// The page has become another one since the step was planned.
    has_moved: bool,
    /// How much there was on the page when the step was planned.
    planned_nodes: usize,
    #[serde(skip)]
    pub revising: Revising,
    /// An Esc before this time was for something in front of the tour.
    #[serde(skip)]
    pub escape_after: Millis,
    /// The reading and the step that were last compared.
    #[serde(skip)]
    looked: Option<(u32, usize)>,
}

#[derive(Default)]
pub(crate) enum Revising {
    #[default]
    No,
    /// With the reply so far.
    Asked(TurnId, String),
    Proposed(Recording),
}

impl Walk {
    pub fn new(now: Millis, source: Source, script: Recording, id: TabId, tab: &Tab) -> Self {
        Self {
            tour: Player::new(now, source, script, id.0),
            tab: id,
            itinerary: Itinerary::new(id, tab.readable_address().map(|address| address.site.clone())),
            is_spoken: false,
            asking: None,
            adapted: None,
            has_failed: false,
            first_turn: None,
            announced: String::new(),
            place: tab.place,
            sites_left: tab.sites_left,
            has_moved: false,
            planned_nodes: 0,
            revising: Revising::No,
            escape_after: 0,
            looked: None,
        }
    }

    /// For any change of step that does not come from the planner. What it was asked no longer holds.
    pub fn steer(&mut self, change: impl FnOnce(&mut Player)) {
        change(&mut self.tour);
        (self.asking, self.looked, self.has_failed) = (None, None, false);
    }

    /// A replay goes wherever the person does, and a goal only to a tab of its own.
    pub fn follow(&mut self, now: Millis, front: TabId) {
        if self.tour.source == Source::Recording || (self.tour.is_planned() && self.itinerary.has_tab(front)) {
            self.move_to(now, front);
        }
    }

    /// Says whether the walkthrough has anywhere left to go on.
    pub fn tab_closed(&mut self, now: Millis, closed: TabId, page: Option<&PageId>) -> bool {
        let at = self.tour.at();
        self.tour.tab_closed(now, closed.0, page);
        self.asking.take_if(|_| self.tour.at() != at);
        if let Some(other) = self.itinerary.tab_closed(closed).filter(|_| self.tab == closed && self.tour.is_planned())
        {
            self.move_to(now, other);
        }
        self.tab != closed || self.tour.source == Source::Recording
    }

    /// A goal that waited for its tab to be shared was about the page that the tab showed then.
    pub fn has_missed_its_page(&self, tab: &Tab) -> bool {
        let has_gone = tab.sites_left != self.sites_left || tab.access == Access::Blocked;
        self.tour.is_planned() && !self.itinerary.has_begun() && has_gone
    }

    fn move_to(&mut self, now: Millis, tab: TabId) {
        if std::mem::replace(&mut self.tab, tab) != tab {
            self.lose_sight(now);
        }
    }

    fn lose_sight(&mut self, now: Millis) {
        self.tour.on_page_gone(now);
        (self.asking, self.looked, self.has_moved) = (None, None, true);
    }

    /// Brings the tour up to date with its tab.
    pub fn observe(&mut self, now: Millis, tab: &Tab) {
        if tab.readable_address().is_none() {
            return self.lose_sight(now);
        }
        let document = tab.page.reading().map(|reading| reading.snapshot.document);
        let is_other_document = self.tour.document.zip(document).is_some_and(|(before, now)| before != now);
        if std::mem::replace(&mut self.place, tab.place) != tab.place || is_other_document {
            self.lose_sight(now);
        }
        self.asking.take_if(|id| !tab.page.has_turn(*id));
        self.tour.arrive(now, self.tab.0, &tab.page_id());
        let Some((reading, elements)) = tab.page.anchored_reading() else { return };
        let is_planning = self.tour.phase(now) == Phase::Planning;
        if self.tour.source == Source::Page && is_planning && tab.page.is_settled() && !tab.loading {
            let script = words::page_tour(&tour_stops(&reading.snapshot), elements);
            let is_empty = script.steps.is_empty();
            self.steer(|tour| {
                if is_empty { tour.conclude(words::nothing_to_tour()) } else { tour.replace_script(now, script) }
            });
        }
        if self.looked != Some((reading.serial, self.tour.at())) {
            self.tour.on_page_read(now, reading.snapshot.document, elements);
            self.looked = Some((reading.serial, self.tour.at()));
        }
        let is_outdated = match (self.tour.source, self.tour.phase(now)) {
            (_, Phase::Planning | Phase::Ended(_)) => false,
            (Source::Find, Phase::Telling) => self.has_moved || reading.snapshot.nodes.len() != self.planned_nodes,
            (Source::Find, _) | (Source::Model, Phase::Lost | Phase::Telling) => self.has_moved,
            _ => false,
        };
        if is_outdated {
            self.steer(|tour| tour.plan_again(now));
        }
    }

    /// What to ask the planner, if it is time to.
    pub fn question(&mut self, now: Millis, tab: &Tab, has_model: bool) -> Option<String> {
        tab.readable_address().filter(|_| self.asking.is_none() && !tab.loading)?;
        if self.tour.is_planned() && self.tour.is_ready_to_plan(now) {
            self.tour.source = if has_model { Source::Model } else { Source::Find };
            return (!has_model || self.tour.may_ask(now)).then(|| self.tour.script.title.clone());
        }
        let at = self.tour.at();
        let is_lost = self.tour.source == Source::Recording && self.tour.phase(now) == Phase::Lost;
        // On some other page the target is not lost, and nothing there is worth sending.
        let step = self.tour.script.steps.get(at).filter(|step| is_for_page(step, &tab.page_id()))?;
        (is_lost && has_model && self.adapted.is_none_or(|(tried, _)| tried != at)).then(|| {
            self.adapted = Some((at, false));
            words::adaptation_request(&self.tour.script.title, step)
        })
    }

    pub fn planned(&mut self, now: Millis, planned: Planned, nodes: usize) {
        let Planned { turn, answer, mut targets, progress } = planned;
        (self.asking, self.looked, self.has_moved, self.planned_nodes) = (None, None, false, nodes);
        match self.tour.source {
            Source::Recording => {
                if let Some(target) = targets.pop().filter(|_| targets.is_empty()) {
                    self.tour.retarget(target);
                    self.adapted = Some((self.tour.at(), true));
                }
            }
            _ if answer.outcome == Outcome::Error => {
                self.has_failed = true;
                self.tour.conclude(turn.answer_text());
            }
            Source::Model if answer.title.is_empty() && targets.is_empty() => self.tour.conclude(turn.reply),
            _ => {
                // Realtime may have corrected the words of the goal.
                self.tour.script.title = turn.question;
                self.tour.plan(now, format!("{}\n{}", answer.title, answer.body), targets, progress);
            }
        }
    }

    /// For a model that plans the next step.
    pub fn steps_done(&self) -> Vec<Exchange> {
        let done = self.tour.script.steps.iter().take(self.tour.at()).filter(|_| self.tour.is_planned());
        done.map(|step| Exchange { question: self.tour.script.title.clone(), answer: step.note.clone() }).collect()
    }

    /// Says whether the gesture was the person's Esc to end the tour.
    pub fn hear(&mut self, now: Millis, Moment { gesture, snapshot, elements }: &Moment) -> bool {
        let wants_escape = self.tour.step().is_some_and(|step| step.action == Action::Press { key: Key::Escape });
        self.itinerary.heard(now, &gesture.kind);
        if self.tour.on_gesture(now, gesture, elements) {
            self.steer(|_| {});
        }
        // In a field or a dialog, Esc is for the page.
        let role = gesture.element.and_then(|element| elements.role(elements.control_at(element)?));
        let is_the_pages = role.is_some_and(Role::is_field) || snapshot.nodes.iter().any(|node| node.is(State::Modal));
        gesture.kind == GestureKind::Key { key: Key::Escape }
            && !wants_escape
            && !is_the_pages
            && now >= self.escape_after
    }
}
