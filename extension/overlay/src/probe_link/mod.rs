//! The calls to one tab's probe: reading, painting, time-outs and retries. It does not know why any is wanted.
//!
//! One call is under way at a time. [`ProbeLink::advance`] compares what is needed with what is known to be there and
//! makes the next call, so a restarted worker only has to call it again.

mod reading;
mod retry;

use guide_page::anchor::Elements;
use guide_page::raw::{DocumentId, ElementId, RawError, RawPage};
use guide_protocol::TurnId;
use guide_protocol::probe::{ProbeReply, ProbeRequest, Scene};
use guide_tasks::notes::Layout;
use serde::{Deserialize, Serialize};

pub(crate) use self::reading::Reading;
use self::retry::Retry;
use crate::outbox::Outbox;
use crate::screenshot::{Progress, Step};
use crate::{CallId, Effect, Millis, TabId};

const CALL_TIMEOUT: Millis = 15_000;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct ProbeLink {
    painted: Scene,
    /// A painting was asked for and not confirmed, so the page may show anything.
    is_painting: bool,
    retry: Retry,
    #[serde(skip)]
    call: Option<Call>,
    #[serde(skip)]
    is_greeted: bool,
    /// Always the probe's latest. It is used only once the probe has said that it still holds.
    #[serde(skip)]
    reading: Option<Reading>,
    /// No change has been reported since the last reading began.
    #[serde(skip)]
    is_fresh: bool,
    /// The text form of the reading, while that is needed.
    #[serde(skip)]
    text: Option<String>,
    #[serde(skip)]
    readings: u32,
    #[serde(skip)]
    load: u32,
}

struct Call {
    id: CallId,
    purpose: Purpose,
    deadline: Millis,
}

enum Purpose {
    Greet,
    Read(Option<TurnId>),
    Paint(Box<Scene>),
    Screenshot,
    Examine(ElementId),
}

/// What must be known of the page for as long as things stand as they do.
#[derive(Clone, Copy)]
pub(crate) struct Needs {
    /// The page is read again at each change.
    pub follows: bool,
    /// It is followed, and each reading has its elements.
    pub elements: bool,
    /// It is followed, and its text form is kept.
    pub text: bool,
    /// The probe goes in before the page is parsed, since a person can press what has been drawn so far.
    pub is_urgent: bool,
}

/// One call that is wanted, once the page shows its scene.
pub(crate) enum Request {
    Screenshot(Step),
    Examine(ElementId),
    Read {
        /// It comes back with the reading, so a question is answered only from one that began after it was asked.
        question: Option<TurnId>,
        /// The raw tree is needed, even if the page has not changed.
        needs_tree: bool,
    },
}

/// What came of a call.
pub(crate) enum Reply {
    /// `raw` is absent when the last reading still holds.
    Read {
        question: Option<TurnId>,
        raw: Option<Box<RawPage>>,
    },
    Unreadable(RawError),
    /// The page is sandboxed, so the card's buttons do not work.
    Unpressable,
    /// The scene was for a document that has gone.
    Stale,
    Examined(ElementId, Option<Layout>),
    Screenshot(Progress),
}

/// Where the calls go.
pub(crate) struct Destination {
    pub tab: TabId,
    /// The one origin whose page may be given the probe. Absent for the practice page, which has its own.
    pub origin: Option<String>,
    pub is_loading: bool,
}

impl ProbeLink {
    pub fn is_unreachable(&self) -> bool {
        self.retry.is_lost()
    }

    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }

    pub fn document(&self) -> Option<DocumentId> {
        self.reading.as_ref().map(|reading| reading.snapshot().document)
    }

    pub fn elements(&self) -> Option<&Elements> {
        self.reading.as_ref()?.elements()
    }

    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub fn painted(&self) -> &Scene {
        &self.painted
    }

    pub fn is_painting(&self) -> bool {
        self.is_painting
    }

    /// Differs each time that the tab may have loaded another document.
    pub fn load(&self) -> u32 {
        self.load
    }

    /// Whether the reading is, as far as is known, the page as it is now.
    pub fn is_settled(&self) -> bool {
        let is_reading = matches!(self.call, Some(Call { purpose: Purpose::Read(_), .. }));
        self.reading.is_some() && self.is_fresh && !is_reading
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.call.iter().map(|call| call.deadline).chain(self.retry.deadline()).min()
    }

    /// The tab was shared again or has loaded something. It may or may not be the same document.
    pub fn invalidate(&mut self) {
        self.retry = Retry::default();
        self.is_greeted = false;
        self.is_fresh = false;
        self.load += 1;
    }

    /// What was read no longer describes the tab.
    pub fn forget(&mut self) {
        self.call = None;
        self.reading = None;
        self.text = None;
        self.invalidate();
    }

    /// The tab is no longer shared. The probe may still be there, and should leave nothing drawn.
    pub fn leave(&mut self, tab: TabId, out: &mut Outbox) {
        let is_painting = std::mem::take(&mut self.is_painting);
        if std::mem::take(&mut self.painted) != Scene::default() || is_painting {
            tell(tab, ProbeRequest::Paint { scene: Box::default() }, out);
        }
        self.forget();
    }

    /// Gives a page that did not answer another try. Whatever blocked it, such as `confirm()`, may be over.
    pub fn revive(&mut self) {
        if self.is_unreachable() {
            self.invalidate();
        }
    }

    pub fn on_change(&mut self) {
        self.is_fresh = false;
    }

    /// The probe has already taken away all but the notes.
    pub fn on_dismissed(&mut self) {
        let painted = std::mem::take(&mut self.painted);
        self.painted = Scene { beacons: Vec::new(), card: None, shield: None, ..painted }.unless_blank();
    }

    /// Says whether a call has gone unanswered for too long.
    pub fn on_time(&mut self, now: Millis) -> bool {
        let has_timed_out = self.call.take_if(|call| now >= call.deadline).is_some();
        if has_timed_out {
            self.retry = Retry::LOST;
        }
        self.retry.advance(now);
        // The probe may have made a reading that never arrived.
        self.reading.take_if(|_| self.retry.has_failed());
        has_timed_out
    }

    fn is_idle(&self, is_loading: bool) -> bool {
        self.call.is_none() && self.retry.may_call(is_loading)
    }

    /// Until the page has been read for them, notes and steps are not known, and must not blink out.
    fn lacks_elements(&self, needs: Needs) -> bool {
        needs.elements && self.elements().is_none()
    }

    fn has_painted(&self, scene: &Scene) -> bool {
        *scene == self.painted && !self.is_painting
    }

    pub fn is_showing(&self, scene: &Scene, needs: Needs, is_loading: bool) -> bool {
        self.is_idle(is_loading) && !self.lacks_elements(needs) && self.has_painted(scene)
    }

    pub fn advance(
        &mut self,
        now: Millis,
        to: &Destination,
        scene: Scene,
        needs: Needs,
        request: Option<Request>,
        out: &mut Outbox,
    ) {
        self.text.take_if(|_| !needs.text);
        if !self.is_idle(to.is_loading) {
            return;
        }
        let Some((request, purpose)) = self.next_call(scene, needs, request) else { return };
        let Destination { tab, origin, .. } = to;
        let id = out.call(|call| match request {
            Some(request) => {
                Effect::CallProbe { tab: *tab, call, request, origin: origin.clone(), urgent: needs.is_urgent }
            }
            None => Effect::Capture { tab: *tab, call },
        });
        self.call = Some(Call { id, purpose, deadline: now + CALL_TIMEOUT });
    }

    /// With no `ProbeRequest`, it is Chrome that is asked, for a screenshot.
    fn next_call(
        &mut self,
        scene: Scene,
        needs: Needs,
        request: Option<Request>,
    ) -> Option<(Option<ProbeRequest>, Purpose)> {
        let lacks_elements = self.lacks_elements(needs);
        if !lacks_elements && !self.has_painted(&scene) {
            self.is_painting = true;
            let scene = Box::new(scene);
            return Some((Some(ProbeRequest::Paint { scene: scene.clone() }), Purpose::Paint(scene)));
        }
        let is_outdated = !self.is_fresh || self.reading.is_none() || (needs.text && self.text.is_none());
        let is_due = lacks_elements || (is_outdated && (needs.follows || needs.elements || needs.text));
        Some(match request.or(is_due.then_some(Request::Read { question: None, needs_tree: false })) {
            // No reading may come between these steps: it would hide a change from the second check.
            Some(Request::Screenshot(Step::Inspect(elements))) => {
                (Some(ProbeRequest::Inspect { elements }), Purpose::Screenshot)
            }
            Some(Request::Screenshot(Step::Take)) => (None, Purpose::Screenshot),
            Some(Request::Examine(element)) => (Some(ProbeRequest::Examine { element }), Purpose::Examine(element)),
            Some(Request::Read { question, needs_tree }) => {
                self.is_fresh = true;
                let known = self.document().filter(|_| !needs_tree && !lacks_elements);
                let request = known.map_or(ProbeRequest::Read, |document| ProbeRequest::Reread { document });
                (Some(request), Purpose::Read(question))
            }
            None if self.is_greeted => return None,
            None => (Some(ProbeRequest::Greet), Purpose::Greet),
        })
    }

    pub fn on_captured(&mut self, call: CallId, jpeg: Option<String>) -> Option<Reply> {
        self.call.take_if(|current| current.id == call).map(|_| Reply::Screenshot(Progress::Taken(jpeg)))
    }

    /// `reply` is absent when the page could not be reached.
    pub fn on_reply(&mut self, now: Millis, call: CallId, reply: Option<ProbeReply>, needs: Needs) -> Option<Reply> {
        let Some(Call { purpose, .. }) = self.call.take_if(|current| current.id == call) else {
            if reply.is_some() {
                self.revive();
            }
            return None;
        };
        let Some(reply) = reply else {
            self.retry.failed(now);
            self.is_fresh = false;
            return Some(Reply::Screenshot(Progress::Failed));
        };
        self.retry = Retry::default();
        self.is_greeted = true;
        match (purpose, reply) {
            (Purpose::Read(question), ProbeReply::Tree { json }) => match RawPage::from_json(&json) {
                Ok(raw) => {
                    self.readings += 1;
                    self.reading = Some(Reading::of(&raw, self.readings, needs.elements));
                    self.confirm(question, Some(Box::new(raw)), needs)
                }
                Err(error) => {
                    self.retry = Retry::LOST;
                    Some(Reply::Unreadable(error))
                }
            },
            (Purpose::Read(question), ProbeReply::Unchanged) if self.reading.is_some() => {
                self.confirm(question, None, needs)
            }
            (Purpose::Paint(scene), ProbeReply::Painted { pressable }) => {
                self.painted = *scene;
                self.is_painting = false;
                (!pressable).then_some(Reply::Unpressable)
            }
            (Purpose::Paint(_), ProbeReply::Stale) => {
                self.reading = None;
                self.painted = Scene::default();
                Some(Reply::Stale)
            }
            (Purpose::Examine(element), ProbeReply::Examined { layout }) => {
                Some(Reply::Examined(element, layout.map(|layout| *layout)))
            }
            (Purpose::Screenshot, ProbeReply::Inspected { screen }) => {
                Some(Reply::Screenshot(Progress::Inspected(screen)))
            }
            (Purpose::Greet, _) => {
                guide_find::prepare();
                None
            }
            _ => {
                self.retry = Retry::LOST;
                None
            }
        }
    }

    fn confirm(&mut self, question: Option<TurnId>, raw: Option<Box<RawPage>>, needs: Needs) -> Option<Reply> {
        self.text = self.reading.as_ref().filter(|_| needs.text).map(|reading| reading.snapshot().to_string());
        Some(Reply::Read { question, raw })
    }
}

/// For a request whose reply does not matter. It reaches only a probe that is there already.
pub(crate) fn tell(tab: TabId, request: ProbeRequest, out: &mut Outbox) {
    out.call(|call| Effect::CallProbe { tab, call, request, origin: None, urgent: false });
}
