//! The calls to one tab's probe: reading, painting, time-outs and retries. It does not know why any is wanted.
//!
//! One call is under way at a time. [`ProbeLink::advance`] compares what is needed with what is known to be there and
//! makes the next call, so a restarted worker only has to call it again.

mod frames;
mod reading;
mod retry;

use guide_page::anchor::Elements;
use guide_page::raw::{DocumentId, ElementId, Mirror, RawError, RawPage};
use guide_page::sanitize::Site;
use guide_protocol::TurnId;
use guide_protocol::probe::{ProbeReply, ProbeRequest, Scene, Tracked};
use guide_tasks::notes::Layout;
use serde::{Deserialize, Serialize};

use self::frames::Frames;
pub(crate) use self::frames::site_of;
pub(crate) use self::reading::Reading;
use self::retry::Retry;
use crate::outbox::Outbox;
use crate::screenshot::{Progress, Step};
use crate::{CallId, Effect, FoundFrame, Millis, TabId};

const CALL_TIMEOUT: Millis = 15_000;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct ProbeLink {
    painted: Scene,
    /// A painting was asked for and not confirmed, so the page may show anything.
    is_painting: bool,
    retry: Retry,
    frames: Frames,
    /// The top probe's latest raw tree. It has not been through the sanitizer, so it is never saved.
    #[serde(skip)]
    mirror: Option<Mirror>,
    /// The top page has been read, and its frames are being read.
    #[serde(skip)]
    round: Option<Round>,
    /// The frame elements whose pages are in the reading.
    #[serde(skip)]
    read_frames: Vec<ElementId>,
    #[serde(skip)]
    call: Option<Call>,
    #[serde(skip)]
    is_greeted: bool,
    /// Made from the probes' latest. It is used only once the probe has said that it still holds.
    #[serde(skip)]
    reading: Option<Reading>,
    /// The raw tree has changed since the reading was made from it.
    #[serde(skip)]
    is_outdone: bool,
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

#[derive(Clone, Copy)]
struct Round {
    question: Option<TurnId>,
    needs_tree: bool,
}

enum Purpose {
    Greet,
    Read(Round),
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
    /// `raw` is there if it was asked for.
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
        self.reading.is_some() && self.is_fresh && !is_reading && self.round.is_none()
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.call.iter().map(|call| call.deadline).chain(self.retry.deadline()).chain(self.frames.deadline()).min()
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
        self.round = None;
        self.mirror = None;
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
        self.frames.keep_only(tab, |_| false, out);
        self.forget();
    }

    /// What was read in a frame that is no longer allowed is dropped at once.
    pub fn keep_frames(&mut self, tab: TabId, is_allowed: impl Fn(&Site) -> bool, out: &mut Outbox) {
        if self.frames.keep_only(tab, |site| site.is_none_or(&is_allowed), out) {
            self.reading = None;
            self.text = None;
        }
    }

    pub fn is_reading_frames(&self) -> bool {
        self.round.is_some()
    }

    pub fn knows_frame(&self, document: &str) -> bool {
        self.frames.knows(document)
    }

    pub fn hears_frame(&self, holder: ElementId) -> bool {
        self.frames.hears(holder)
    }

    /// The whole page at a gesture, from the tree of the one document that it was made in.
    pub fn page_at(&self, frame: Option<&str>, own: RawPage) -> RawPage {
        let top = frame.and(self.mirror.as_ref()).map_or(&own, |mirror| &mirror.page);
        self.frames.put_into(top, Some((frame.unwrap_or_default(), &own))).unwrap_or(own)
    }

    /// Scrolls to a beacon, in whichever frame it is.
    pub fn reveal(&self, tab: TabId, rank: u8, out: &mut Outbox) {
        let beacon = self.painted.beacons.iter().find(|beacon| beacon.rank == rank);
        match beacon.and_then(|beacon| self.frames.route(tab, beacon.element, ProbeRequest::Reveal { rank })) {
            Some(effect) => _ = out.call(effect),
            None => tell(tab, ProbeRequest::Reveal { rank }, out),
        }
    }

    /// Whether a beacon of that rank is shown on something in a frame.
    pub fn is_in_frame(&self, rank: u8) -> bool {
        self.painted.beacons.iter().any(|beacon| beacon.rank == rank && self.frames.holds(beacon.element))
    }

    pub fn on_moved(&mut self, frame: &str, spots: Vec<Tracked>) {
        self.frames.on_moved(frame, spots);
    }

    pub fn on_frames_found(&mut self, call: CallId, frames: Vec<FoundFrame>) {
        self.is_fresh &= self.round.is_some() || frames.iter().all(|frame| self.frames.knows(&frame.document));
        self.frames.on_found(call, frames);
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
        self.frames.on_time(now);
        // The probe may have made a reading that never arrived.
        self.reading.take_if(|_| self.retry.has_failed());
        has_timed_out
    }

    fn is_idle(&self, is_loading: bool) -> bool {
        self.call.is_none() && self.round.is_none() && self.retry.may_call(is_loading)
    }

    /// Until the page has been read for them, notes and steps are not known, and must not blink out.
    fn lacks_elements(&self, needs: Needs) -> bool {
        needs.elements && self.elements().is_none()
    }

    fn has_painted(&self, scene: &Scene) -> bool {
        self.frames.for_top(scene).as_ref() == Some(&self.painted) && !self.is_painting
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
        let Destination { tab, origin, .. } = to;
        if !self.lacks_elements(needs) {
            self.frames.paint(now, *tab, &scene, out);
        }
        let Some((request, purpose)) = self.next_call(&scene, needs, request) else { return };
        let in_frame = match purpose {
            Purpose::Examine(element) => self.frames.route(*tab, element, ProbeRequest::Examine { element }),
            _ => None,
        };
        let id = out.call(|call| match (in_frame, request) {
            (Some(effect), _) => effect(call),
            (None, Some(request)) => {
                Effect::CallProbe { tab: *tab, call, request, origin: origin.clone(), urgent: needs.is_urgent }
            }
            (None, None) => Effect::Capture { tab: *tab, call },
        });
        self.call = Some(Call { id, purpose, deadline: now + CALL_TIMEOUT });
    }

    /// With no `ProbeRequest`, it is Chrome that is asked, for a screenshot.
    fn next_call(
        &mut self,
        scene: &Scene,
        needs: Needs,
        request: Option<Request>,
    ) -> Option<(Option<ProbeRequest>, Purpose)> {
        let lacks_elements = self.lacks_elements(needs);
        if !lacks_elements && !self.has_painted(scene) {
            self.is_painting = true;
            let scene = Box::new(self.frames.for_top(scene)?);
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
                let request = self.mirror.as_ref().filter(|_| !needs_tree).map_or(ProbeRequest::Read, frames::reread);
                (Some(request), Purpose::Read(Round { question, needs_tree }))
            }
            None if self.is_greeted => return None,
            None => (Some(ProbeRequest::Greet), Purpose::Greet),
        })
    }

    pub fn on_captured(&mut self, call: CallId, jpeg: Option<String>) -> Option<Reply> {
        self.call.take_if(|current| current.id == call).map(|_| Reply::Screenshot(Progress::Taken(jpeg)))
    }

    /// `reply` is absent when the page could not be reached.
    pub fn on_reply(
        &mut self,
        now: Millis,
        tab: TabId,
        call: CallId,
        reply: Option<ProbeReply>,
        out: &mut Outbox,
    ) -> Option<Reply> {
        if self.frames.awaits(call) {
            self.is_fresh &= !self.frames.on_reply(now, tab, call, reply, out);
            return None;
        }
        let Some(Call { purpose, .. }) = self.call.take_if(|current| current.id == call) else {
            if reply.is_some() {
                self.revive();
            }
            return None;
        };
        let Some(reply) = reply else {
            if let Purpose::Examine(element) = purpose
                && self.frames.holds(element)
            {
                return Some(Reply::Examined(element, None));
            }
            self.retry.failed(now);
            self.is_fresh = false;
            return Some(Reply::Screenshot(Progress::Failed));
        };
        self.retry = Retry::default();
        self.is_greeted = true;
        match (purpose, reply) {
            (Purpose::Read(round), ProbeReply::Tree { json }) => {
                match Mirror::patched(self.mirror.take().as_ref(), &json) {
                    Ok(mirror) => {
                        self.mirror = Some(mirror);
                        self.is_outdone = true;
                        self.begin(round)
                    }
                    Err(error) => {
                        self.retry = Retry::LOST;
                        Some(Reply::Unreadable(error))
                    }
                }
            }
            (Purpose::Read(round), ProbeReply::Unchanged) if self.mirror.is_some() => self.begin(round),
            (Purpose::Paint(scene), ProbeReply::Painted { pressable, .. }) => {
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
                guide_page::snapshot::prepare();
                None
            }
            _ => {
                self.retry = Retry::LOST;
                None
            }
        }
    }

    fn begin(&mut self, round: Round) -> Option<Reply> {
        self.frames.begin_round();
        self.round = Some(round);
        None
    }

    /// Goes on with the frames of a page that has been read. Once they are read too, it makes the reading.
    pub fn finish_reading(&mut self, now: Millis, tab: TabId, needs: Needs, out: &mut Outbox) -> Option<Reply> {
        let top = &self.mirror.as_ref().filter(|_| self.round.is_some())?.page;
        self.frames.on_time(now);
        let Round { question, needs_tree } = self.round.take_if(|_| self.frames.read(now, tab, top, out))?;
        let (has_changed, read_frames) = self.frames.take_change();
        let is_outdone = std::mem::take(&mut self.is_outdone) || has_changed || read_frames != self.read_frames;
        let is_made = is_outdone || self.reading.is_none() || self.lacks_elements(needs);
        let whole = (is_made || needs_tree).then(|| self.frames.put_into(top, None)).flatten();
        let raw = whole.as_ref().unwrap_or(top);
        if is_made {
            self.readings += 1;
            // The old one goes first, so that the two never take up memory together.
            self.reading = None;
            self.reading = Some(Reading::of(raw, self.readings, needs.elements));
            self.read_frames = read_frames;
            self.text = None;
        }
        if self.text.is_none() {
            self.text = self.reading.as_ref().filter(|_| needs.text).map(|reading| reading.snapshot().to_string());
        }
        Some(Reply::Read { question, raw: needs_tree.then(|| Box::new(raw.clone())) })
    }
}

/// For a request whose reply does not matter. It reaches only a probe that is there already.
fn tell(tab: TabId, request: ProbeRequest, out: &mut Outbox) {
    out.call(|call| Effect::CallProbe { tab, call, request, origin: None, urgent: false });
}
