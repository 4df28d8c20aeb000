//! The conversation with one shared page: questions in, readings and paintings out.
//!
//! One call to the probe is under way at a time. [`Page::advance`] compares what is wanted with
//! what is known to be there and makes the next call, so a restart only has to call it again.

use guide_core::find::QUESTION_LIMIT;
use guide_core::messages::panel::{Answer, Turn, TurnId};
use guide_core::messages::probe::{ProbeNotice, ProbeReply, ProbeRequest, Scene};
use guide_core::raw::RawPage;
use guide_core::snapshot::Snapshot;
use serde::{Deserialize, Serialize};

use crate::boundary::Outbox;
use crate::guidance::Guidance;
use crate::{CallId, Millis, TabId, words};

const CALL_TIMEOUT: Millis = 15_000;
/// One failure is usually a navigation that has just begun.
const FAILURES_BEFORE_GIVING_UP: u8 = 2;
const TURNS_KEPT: usize = 50;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Page {
    pub turns: Vec<Turn>,
    pub guidance: Option<Guidance>,
    painted: Scene,
    failures: u8,
    /// The text form of the current snapshot, while a panel shows it.
    #[serde(skip)]
    pub preview: Option<String>,
    #[serde(skip)]
    call: Option<Call>,
    #[serde(skip)]
    greeted: bool,
    /// Whether the last reading is still believed to hold.
    #[serde(skip)]
    fresh: bool,
}

struct Call {
    id: CallId,
    purpose: Purpose,
    deadline: Millis,
}

enum Purpose {
    Greet,
    /// A question is answered only from a reading that began after it was asked.
    Read(Option<TurnId>),
    Paint(Scene),
}

/// What the rest of the overlay wants of a page just now.
#[derive(Clone, Copy)]
pub(crate) struct Wants {
    pub preview: bool,
    pub loading: bool,
}

impl Page {
    pub fn ask(&mut self, id: TurnId, question: &str, spoken: bool) {
        let is_too_long = question.chars().count() > QUESTION_LIMIT;
        let question = question.chars().take(QUESTION_LIMIT).collect();
        self.turns.push(Turn { id, question, spoken, answer: is_too_long.then(words::question_too_long) });
        self.turns.drain(..self.turns.len().saturating_sub(TURNS_KEPT));
    }

    /// Takes back the questions that have no answer yet, and says whether there were any.
    pub fn withdraw_questions(&mut self) -> bool {
        let before = self.turns.len();
        self.turns.retain(|turn| turn.answer.is_some());
        self.guidance.take_if(|guidance| !self.turns.iter().any(|turn| turn.id == guidance.turn));
        self.turns.len() < before
    }

    pub fn fail_questions(&mut self, answer: &Answer) {
        self.guidance = None;
        for turn in &mut self.turns {
            turn.answer.get_or_insert_with(|| answer.clone());
        }
    }

    pub fn is_unreachable(&self) -> bool {
        self.failures >= FAILURES_BEFORE_GIVING_UP
    }

    pub fn deadline(&self) -> Option<Millis> {
        let expires = self.guidance.as_ref().and_then(|guidance| guidance.expires);
        self.call.iter().map(|call| call.deadline).chain(expires).min()
    }

    /// The tab was shared again or has loaded something. It may or may not be the same document.
    pub fn doubt(&mut self) {
        (self.failures, self.greeted, self.fresh) = (0, false, false);
    }

    /// What was read no longer describes the tab. The transcript stays.
    pub fn forget(&mut self) {
        (self.guidance, self.preview, self.call) = (None, None, None);
        self.doubt();
    }

    /// The tab is no longer shared. The probe may still be there, and should leave nothing drawn.
    pub fn leave(&mut self, tab: TabId, out: &mut Outbox) {
        let is_painting = matches!(self.call, Some(Call { purpose: Purpose::Paint(_), .. }));
        if std::mem::take(&mut self.painted) != Scene::default() || is_painting {
            out.call_probe(tab, ProbeRequest::Paint { scene: Scene::default() });
        }
        self.forget();
    }

    pub fn notice(&mut self, notice: ProbeNotice) {
        match notice {
            ProbeNotice::Changed
                if self.preview.is_none() && !self.guidance.as_ref().is_some_and(Guidance::is_waiting) => {}
            ProbeNotice::Changed | ProbeNotice::TargetLost => self.fresh = false,
            // The probe has already cleared the page.
            ProbeNotice::Dismissed => self.painted = Scene::default(),
        }
    }

    /// `overlay` is drawn in place of any guidance.
    pub fn advance(&mut self, now: Millis, tab: TabId, wants: Wants, overlay: Option<Scene>, out: &mut Outbox) {
        if self.call.take_if(|call| now >= call.deadline).is_some() {
            self.fail_questions(&words::page_not_answering());
            self.failures = FAILURES_BEFORE_GIVING_UP;
        }
        self.guidance.take_if(|guidance| guidance.expires.is_some_and(|expires| now >= expires));
        self.preview.take_if(|_| !wants.preview);
        if self.call.is_some() || self.is_unreachable() || (self.failures > 0 && wants.loading) {
            return;
        }
        let scene = overlay.or_else(|| self.guidance.as_ref().map(Guidance::scene)).unwrap_or_default();
        let (purpose, request) = if scene != self.painted {
            (Purpose::Paint(scene.clone()), ProbeRequest::Paint { scene })
        } else {
            self.publish_answer();
            let question = self.turns.iter().find(|turn| turn.answer.is_none()).map(|turn| turn.id);
            let is_followed = wants.preview || self.guidance.is_some();
            if question.is_some() || (is_followed && !self.fresh) || (wants.preview && self.preview.is_none()) {
                self.fresh = true;
                (Purpose::Read(question), ProbeRequest::Read)
            } else if !self.greeted {
                (Purpose::Greet, ProbeRequest::Greet)
            } else {
                return;
            }
        };
        self.call = Some(Call { id: out.call_probe(tab, request), purpose, deadline: now + CALL_TIMEOUT });
    }

    /// The panel gets an answer only once the page shows it.
    fn publish_answer(&mut self) {
        let Some(guidance) = &self.guidance else { return };
        if let Some(turn) = self.turns.iter_mut().find(|turn| turn.id == guidance.turn) {
            turn.answer = Some(guidance.answer.clone());
        }
        self.guidance.take_if(|guidance| !guidance.is_shown() && guidance.expires.is_none());
    }

    /// Says whether the page turned out to allow no buttons on the card.
    pub fn replied(&mut self, now: Millis, call: CallId, reply: Option<ProbeReply>, wants: Wants) -> bool {
        let Some(Call { purpose, .. }) = self.call.take_if(|current| current.id == call) else { return false };
        let Some(reply) = reply else {
            self.failures += 1;
            self.fresh = false;
            return false;
        };
        (self.failures, self.greeted) = (0, true);
        match (purpose, reply) {
            (Purpose::Read(question), ProbeReply::Tree { json }) => self.read(now, question, &json, wants),
            (Purpose::Paint(scene), ProbeReply::Painted { pressable }) => {
                self.painted = scene;
                return !pressable;
            }
            (Purpose::Paint(_), ProbeReply::Stale) => (self.guidance, self.painted) = (None, Scene::default()),
            (Purpose::Greet, _) => {}
            _ => self.failures = FAILURES_BEFORE_GIVING_UP,
        }
        false
    }

    fn read(&mut self, now: Millis, question: Option<TurnId>, json: &str, wants: Wants) {
        let snapshot = match RawPage::from_json(json) {
            Ok(raw) => Snapshot::of(&raw),
            Err(error) => {
                self.fail_questions(&words::unreadable_page(&error));
                self.failures = FAILURES_BEFORE_GIVING_UP;
                return;
            }
        };
        self.preview = wants.preview.then(|| snapshot.to_string());
        self.guidance.take_if(|guidance| !guidance.belongs_to(&snapshot));
        if let Some(turn) = self.turns.iter().find(|turn| Some(turn.id) == question && turn.answer.is_none()) {
            self.guidance = Some(Guidance::new(turn.id, &turn.question, &snapshot));
        } else if let Some(guidance) = &mut self.guidance {
            guidance.follow(now, &snapshot);
        }
    }
}
