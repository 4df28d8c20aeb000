//! The conversation with one shared page: questions in, readings and paintings out.
//!
//! One call to the probe is under way at a time. [`Page::advance`] compares what is wanted with
//! what is known to be there and makes the next call, so a restart only has to call it again.

mod photo;
mod priming;
mod reach;
mod reading;
mod scene;
mod steps;
mod turns;

use guide_page::anchor::Elements;
use guide_page::raw::{ElementId, RawPage};
use guide_protocol::TurnId;
use guide_protocol::conversation::Exchange;
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::{Screenshot, Turn};
use guide_protocol::probe::{ProbeReply, ProbeRequest, Scene};
use guide_protocol::settings::Engine;
use guide_tasks::notes::Layout;
use serde::{Deserialize, Serialize};

pub(crate) use self::photo::ImageCopy;
use self::reach::Reach;
pub(crate) use self::reading::Reading;
pub(crate) use self::scene::{Layers, Shown, Spotlight};
pub(crate) use self::steps::Planned;
use crate::boundary::Outbox;
use crate::guidance::Guidance;
use crate::inquiry::{Inquiry, Stage};
use crate::lookup::Lookup;
use crate::screenshot::{Obstacle, Shoot, Shot, Step};
use crate::{CallId, Effect, Millis, TabId, words};

const CALL_TIMEOUT: Millis = 15_000;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Page {
    pub turns: Vec<Turn>,
    pub guidance: Option<Guidance>,
    pub spotlight: Option<Spotlight>,
    #[serde(skip)]
    pub photo: ImageCopy,
    painted: Scene,
    /// A painting was asked for and not confirmed, so the page may show anything.
    pub is_painting: bool,
    reach: Reach,
    /// The text form of the current snapshot, while a panel shows it.
    #[serde(skip)]
    pub preview: Option<String>,
    #[serde(skip)]
    lookup: Option<Lookup>,
    /// The helper did not compare in time, and the user has not been told.
    #[serde(skip)]
    pub has_missed_meaning: bool,
    #[serde(skip)]
    study: Study,
    #[serde(skip)]
    pub inquiry: Option<Inquiry>,
    /// An answer that has just become final, and that nobody has read aloud.
    #[serde(skip)]
    pub unspoken: Option<String>,
    /// The question whose audio Realtime holds.
    #[serde(skip)]
    live: Option<TurnId>,
    #[serde(skip)]
    priming: priming::Priming,
    #[serde(skip)]
    call: Option<Call>,
    #[serde(skip)]
    greeted: bool,
    /// Always the probe's latest. It is used only once the probe has said that it still holds.
    #[serde(skip)]
    reading: Option<Reading>,
    /// Whether the last reading is still believed to hold.
    #[serde(skip)]
    fresh: bool,
    /// The probe has reported a change since then. It does so only once.
    #[serde(skip)]
    is_changed: bool,
    #[serde(skip)]
    readings: u32,
    /// The element whose layout is wanted.
    #[serde(skip)]
    pub to_examine: Option<ElementId>,
    #[serde(skip)]
    pub examined: Option<Layout>,
    /// A model's own count, for the step that it is planning.
    #[serde(skip)]
    progress: Option<(u8, u8)>,
}

/// The helper learns a page's labels when it is shared, so that the first question need not wait.
#[derive(Default, PartialEq)]
enum Study {
    #[default]
    Due,
    Read,
    Sent,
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
    Paint(Box<Scene>),
    Screenshot,
    Examine,
}

/// What the rest of the overlay wants of a page just now.
pub(crate) struct Wants {
    /// The one origin whose page may be given the probe. Absent for the practice page, which has its own.
    pub origin: Option<String>,
    pub preview: bool,
    /// The page is read again at each change.
    pub follows: bool,
    /// Likewise, and each reading has its elements.
    pub elements: bool,
    pub loading: bool,
    /// A person can press what has been drawn of a page before the rest has come.
    pub is_recording: bool,
    /// The helper has not said yet whether it has one.
    pub may_have_model: bool,
    pub has_meaning: bool,
    /// A question to the model would close the microphone.
    pub is_listening: bool,
    /// A question being spoken, which the page's unusual words would help to hear.
    pub prime: Option<TurnId>,
    /// The engine in use, and how much of a page it takes.
    pub model: Option<(Engine, usize)>,
    /// The origin that a question is remembered under.
    pub site: Option<String>,
    /// The user's notes on this page, for a model.
    pub notes: Vec<String>,
    /// The steps of a walkthrough that are behind the person.
    pub steps_done: Vec<Exchange>,
}

impl Page {
    pub fn is_unreachable(&self) -> bool {
        self.reach.is_lost()
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }

    pub fn anchored_reading(&self) -> Option<(&Reading, &Elements)> {
        self.reading.as_ref().and_then(|reading| Some((reading, reading.elements.as_deref()?)))
    }

    /// Whether the reading is, as far as is known, the page as it is now.
    pub fn is_settled(&self) -> bool {
        let is_reading = matches!(self.call, Some(Call { purpose: Purpose::Read(_), .. }));
        self.reading.is_some() && self.fresh && !self.is_changed && !is_reading
    }

    pub fn deadline(&self) -> Option<Millis> {
        let expires = self.guidance.as_ref().and_then(|guidance| guidance.expires);
        let compared = self.lookup.as_ref().and_then(|lookup| lookup.stage.deadline());
        self.call.iter().map(|call| call.deadline).chain(expires).chain(compared).chain(self.reach.deadline()).min()
    }

    /// The tab was shared again or has loaded something. It may or may not be the same document.
    pub fn doubt(&mut self) {
        (self.reach, self.greeted, self.fresh, self.study) = (Reach::default(), false, false, Study::Due);
    }

    /// What was read no longer describes the tab. The transcript stays.
    pub fn forget(&mut self) {
        (self.guidance, self.preview, self.call, self.reading) = (None, None, None, None);
        (self.spotlight, self.to_examine) = (None, None);
        self.photo.interrupt();
        _ = self.drop_unsent();
        self.inquiry.iter_mut().for_each(|inquiry| inquiry.snapshot = None);
        self.doubt();
    }

    /// The tab is no longer shared. The probe may still be there, and should leave nothing drawn.
    pub fn leave(&mut self, tab: TabId, out: &mut Outbox) {
        let is_painting = std::mem::take(&mut self.is_painting);
        if std::mem::take(&mut self.painted) != Scene::default() || is_painting {
            out.call_probe(tab, ProbeRequest::Paint { scene: Box::default() });
        }
        self.forget();
        self.photo = ImageCopy::None;
    }

    /// The probe has been heard from, so whatever blocked the page, such as `confirm()`, is over.
    pub fn heard_from(&mut self) {
        if self.is_unreachable() {
            self.doubt();
        }
    }

    pub fn changed(&mut self) {
        self.is_changed = true;
        // Even a target that is still there may have been given to another row.
        self.fresh &= self.preview.is_none() && self.guidance.is_none();
    }

    pub fn target_lost(&mut self) {
        (self.fresh, self.spotlight) = (false, None);
    }

    pub fn advance(&mut self, now: Millis, tab: TabId, wants: &Wants, layers: Layers, out: &mut Outbox) {
        if self.call.take_if(|call| now >= call.deadline).is_some() {
            self.fail_questions(&words::page_not_answering());
            self.reach = Reach::LOST;
        }
        self.reach.advance(now);
        if self.is_unreachable() {
            self.photo.interrupt();
        }
        // The probe may have made a reading that never arrived.
        self.reading.take_if(|_| self.reach.has_failed());
        self.guidance.take_if(|guidance| guidance.expires.is_some_and(|expires| now >= expires));
        self.preview.take_if(|_| !wants.preview);
        self.advance_study(wants, out);
        self.advance_lookup(now, wants, out);
        self.inquiry.iter_mut().filter(|_| !wants.is_listening).for_each(|inquiry| inquiry.send_if_ready(out));
        self.release_audio(out);
        self.priming.advance(wants.prime, out);
        if self.call.is_none() && self.reach.may_call(wants.loading) {
            let call = self.next_call(tab, wants, layers, out);
            self.call = call.map(|(id, purpose)| Call { id, purpose, deadline: now + CALL_TIMEOUT });
        }
    }

    fn advance_study(&mut self, wants: &Wants, out: &mut Outbox) {
        if !wants.has_meaning {
            self.study = Study::Due;
        } else if let Some(reading) = self.reading.as_ref().filter(|_| self.study == Study::Read) {
            self.study = Study::Sent;
            // A question brings the labels itself, in a better order.
            if self.lookup.is_none() {
                out.tell_helper(&ToHelper::Embed { labels: reading.index().labels() });
            }
        }
    }

    fn next_call(&mut self, tab: TabId, wants: &Wants, layers: Layers, out: &mut Outbox) -> Option<(CallId, Purpose)> {
        let urgent = wants.is_recording;
        let call_probe = |out: &mut Outbox, request| {
            out.call(|call| Effect::CallProbe { tab, call, request, origin: wants.origin.clone(), urgent })
        };
        // Until the page has been read for them, notes and steps are not known, and must not blink out.
        let lacks_elements = wants.elements && self.anchored_reading().is_none();
        if !lacks_elements {
            let scene = Box::new(self.scene(layers));
            if *scene != self.painted || self.is_painting {
                self.is_painting = true;
                return Some((call_probe(out, ProbeRequest::Paint { scene: scene.clone() }), Purpose::Paint(scene)));
            }
            self.publish_answer();
        }
        // No reading may come between these steps: it would hide a change from the second check.
        if let Some(shoot) = self.shoot() {
            let id = match shoot.next_step() {
                Step::Inspect(elements) => call_probe(out, ProbeRequest::Inspect { elements }),
                Step::Capture => out.call(|call| Effect::Capture { tab, call }),
            };
            return Some((id, Purpose::Screenshot));
        }
        if let Some(element) = self.to_examine.take() {
            return Some((call_probe(out, ProbeRequest::Examine { element }), Purpose::Examine));
        }
        let question = self.next_question();
        let is_tracked = wants.follows || wants.elements;
        let is_followed = is_tracked || wants.preview || self.guidance.is_some();
        // While the user speaks there is time to learn what has changed, or what an idle helper forgot.
        if self.priming.needs_reading() {
            self.study = Study::Due;
        }
        let is_to_study = wants.has_meaning && !wants.loading && self.study == Study::Due;
        if question.is_some()
            || is_to_study
            || lacks_elements
            || self.photo.is_wanted()
            || (is_tracked && (self.is_changed || self.reading.is_none()))
            || self.priming.needs_reading()
            || (is_followed && !self.fresh)
            || (wants.preview && self.preview.is_none())
        {
            (self.fresh, self.is_changed) = (true, false);
            let request = if lacks_elements { ProbeRequest::Read } else { self.request_to_read(question) };
            return Some((call_probe(out, request), Purpose::Read(question)));
        }
        (!self.greeted).then(|| (call_probe(out, ProbeRequest::Greet), Purpose::Greet))
    }

    /// A screenshot is checked against the raw tree, so it always has the page read afresh.
    fn request_to_read(&self, question: Option<TurnId>) -> ProbeRequest {
        let is_pictured = |turn: &Turn| Some(turn.id) == question && turn.screenshot != Screenshot::NotWanted;
        match &self.reading {
            Some(kept) if !self.turns.iter().any(is_pictured) && !self.photo.is_wanted() => {
                ProbeRequest::Reread { document: kept.snapshot.document }
            }
            _ => ProbeRequest::Read,
        }
    }

    /// A question's screenshot goes before the user's own photo.
    pub fn shoot(&mut self) -> Option<&mut Shoot> {
        match (self.inquiry.as_mut().map(|inquiry| &mut inquiry.stage), &mut self.photo) {
            (Some(Stage::Shooting(shoot)), _) | (_, ImageCopy::Shooting(shoot)) => Some(shoot),
            _ => None,
        }
    }

    fn step_shoot(&mut self, step: impl FnOnce(&mut Shoot) -> Shot) {
        let shot = self.shoot().and_then(step);
        match self.inquiry_and_turn().filter(|(inquiry, _)| matches!(inquiry.stage, Stage::Shooting(_))) {
            Some((inquiry, turn)) => inquiry.shot(turn, shot),
            None => self.photo.shot(shot),
        }
    }

    pub fn captured(&mut self, call: CallId, picture: Option<String>) {
        if self.call.take_if(|current| current.id == call).is_some() {
            self.step_shoot(|shoot| shoot.captured(picture));
        }
    }

    /// Says whether the page turned out to allow no buttons on the card.
    pub fn replied(&mut self, now: Millis, call: CallId, reply: Option<ProbeReply>, wants: &Wants) -> bool {
        let Some(Call { purpose, .. }) = self.call.take_if(|current| current.id == call) else {
            reply.iter().for_each(|_| self.heard_from());
            return false;
        };
        let Some(reply) = reply else {
            self.step_shoot(|_| Some(Err(Obstacle::Changed)));
            self.reach.failed(now);
            self.fresh = false;
            return false;
        };
        (self.reach, self.greeted) = (Reach::default(), true);
        match (purpose, reply) {
            (Purpose::Read(question), ProbeReply::Tree { json }) => self.read(now, question, &json, wants),
            (Purpose::Read(question), ProbeReply::Unchanged) if self.reading.is_some() => {
                self.use_reading(now, question, None, wants);
            }
            (Purpose::Paint(scene), ProbeReply::Painted { pressable }) => {
                (self.painted, self.is_painting) = (*scene, false);
                return !pressable;
            }
            (Purpose::Paint(_), ProbeReply::Stale) => {
                (self.guidance, self.spotlight, self.reading, self.painted) = (None, None, None, Scene::default());
            }
            (Purpose::Examine, ProbeReply::Examined { layout }) => self.examined = layout.map(|layout| *layout),
            (Purpose::Screenshot, ProbeReply::Inspected { screen }) => self.step_shoot(|shoot| shoot.inspected(screen)),
            (Purpose::Greet, _) => guide_find::prepare(),
            _ => self.reach = Reach::LOST,
        }
        false
    }

    fn read(&mut self, now: Millis, question: Option<TurnId>, json: &str, wants: &Wants) {
        let raw = match RawPage::from_json(json) {
            Ok(raw) => raw,
            Err(error) => {
                self.fail_questions(&words::unreadable_page(&error));
                self.reach = Reach::LOST;
                return;
            }
        };
        self.readings += 1;
        self.reading = Some(Reading::of(&raw, self.readings, wants.elements));
        self.photo.read(&raw);
        self.use_reading(now, question, Some(&raw), wants);
    }

    /// `raw` is there when the page has only just been read.
    fn use_reading(&mut self, now: Millis, question: Option<TurnId>, raw: Option<&RawPage>, wants: &Wants) {
        let Some(snapshot) = self.reading.as_ref().map(|reading| reading.snapshot.clone()) else { return };
        self.priming.read(&snapshot);
        self.preview = wants.preview.then(|| snapshot.to_string());
        self.guidance.take_if(|guidance| !guidance.belongs_to(&snapshot));
        self.spotlight.take_if(|spotlight| spotlight.document != snapshot.document);
        if self.study == Study::Due && !wants.loading {
            self.study = Study::Read;
        }
        if let Some(id) = question {
            self.look_up(id, raw, wants);
        } else if let Some(guidance) = &mut self.guidance {
            guidance.follow(now, &snapshot);
        }
    }
}
