//! The probes in a tab's frames of other origins. Each is read after the page around it, and says where its elements
//! are so that the top one can draw on them.

use guide_page::raw::{ClosedFrame, ElementId, Mirror, RawPage};
use guide_page::sanitize::{Address, Site};
use guide_protocol::probe::{Inset, ProbeReply, ProbeRequest, Scene, Tracked};
use serde::{Deserialize, Serialize};

use crate::outbox::Outbox;
use crate::{CallId, Effect, FoundFrame, Millis, TabId};

const MOST_FRAMES: usize = 16;
/// Each frame numbers its elements in a range of its own. A range is used again only after all the others.
const IDS_IN_RANGE: u32 = 100_000_000;
const RANGES: u32 = 40;
/// A frame that takes longer is left out until it has answered, so a busy advertisement holds up no question twice.
const PATIENCE: Millis = 2000;
/// A frame may go to another page just as it is found.
const MOST_SEARCHES: u8 = 2;

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Frames {
    links: Vec<FrameLink>,
    ranges_used: u32,
    #[serde(skip)]
    search: Option<Call>,
    /// In this round of reading.
    #[serde(skip)]
    searches: u8,
    /// By the last search, and not yet matched with an element.
    #[serde(skip)]
    found: Vec<FoundFrame>,
    /// The page that they make with the top one differs from when it was last put together.
    #[serde(skip)]
    has_changed: bool,
}

#[derive(Default, Deserialize, Serialize)]
struct FrameLink {
    document: String,
    /// Absent for a frame that has no address of its own.
    site: Option<Site>,
    /// The frame element.
    holder: ElementId,
    range: u32,
    painted: Scene,
    spots: Vec<Tracked>,
    /// Its element was gone, hidden or private in the last round.
    is_absent: bool,
    #[serde(skip)]
    mirror: Option<Mirror>,
    /// With the scene, if it is being painted.
    #[serde(skip)]
    call: Option<(Call, Option<Scene>)>,
    /// In this round.
    #[serde(skip)]
    is_read: bool,
}

struct Call {
    id: CallId,
    /// Absent once it has passed.
    deadline: Option<Millis>,
}

impl Call {
    fn new(now: Millis, out: &mut Outbox, effect: impl FnOnce(CallId) -> Effect) -> Self {
        Self { id: out.call(effect), deadline: Some(now + PATIENCE) }
    }
}

pub(super) fn reread(mirror: &Mirror) -> ProbeRequest {
    ProbeRequest::Reread { document: mirror.page.document, serial: mirror.serial }
}

pub(crate) fn site_of(frame: &FoundFrame) -> Option<Site> {
    Address::parse(&frame.address.origin).map(|address| address.site)
}

impl FrameLink {
    fn effect(&self, tab: TabId, request: ProbeRequest) -> impl FnOnce(CallId) -> Effect + use<> {
        let (document, first_id) = (self.document.clone(), ElementId(self.range * IDS_IN_RANGE));
        move |call| Effect::CallFrame { tab, call, document, first_id, request }
    }

    fn is_late(&self) -> bool {
        self.call.as_ref().is_some_and(|(call, _)| call.deadline.is_none())
    }

    /// Its page, if that was confirmed in the last round.
    fn page(&self) -> Option<&RawPage> {
        self.mirror.as_ref().filter(|_| self.is_read).map(|mirror| &mirror.page)
    }
}

impl Frames {
    fn owner(&self, element: ElementId) -> Option<&FrameLink> {
        self.links.iter().find(|link| link.range == element.0 / IDS_IN_RANGE)
    }

    /// The frames around an element, innermost first.
    fn around(&self, element: ElementId) -> impl Iterator<Item = &FrameLink> {
        std::iter::successors(self.owner(element), |link| self.owner(link.holder)).take(MOST_FRAMES)
    }

    pub fn holds(&self, element: ElementId) -> bool {
        self.owner(element).is_some()
    }

    pub fn knows(&self, document: &str) -> bool {
        self.links.iter().any(|link| link.document == document)
    }

    /// Whether gestures inside this frame element are reported.
    pub fn hears(&self, holder: ElementId) -> bool {
        self.links.iter().any(|link| link.holder == holder && link.painted.listens)
    }

    /// The effect of a request to the probe that has this element, unless that is the top one.
    pub fn route(
        &self,
        tab: TabId,
        element: ElementId,
        request: ProbeRequest,
    ) -> Option<impl FnOnce(CallId) -> Effect + use<>> {
        self.owner(element).map(|link| link.effect(tab, request))
    }

    pub fn deadline(&self) -> Option<Millis> {
        let calls = self.links.iter().filter_map(|link| link.call.as_ref()).map(|(call, _)| call);
        calls.chain(&self.search).filter_map(|call| call.deadline).min()
    }

    pub fn on_time(&mut self, now: Millis) {
        let calls = self.links.iter_mut().filter_map(|link| link.call.as_mut()).map(|(call, _)| call);
        for call in calls.chain(&mut self.search) {
            call.deadline.take_if(|deadline| now >= *deadline);
        }
    }

    /// Lets go of the frames whose site is no longer allowed, and says whether there were any.
    pub fn keep_only(&mut self, tab: TabId, is_allowed: impl Fn(Option<&Site>) -> bool, out: &mut Outbox) -> bool {
        self.found.retain(|frame| is_allowed(site_of(frame).as_ref()));
        let before = self.links.len();
        for link in self.links.extract_if(.., |link| !is_allowed(link.site.as_ref())) {
            out.call(link.effect(tab, ProbeRequest::Paint { scene: Box::default() }));
        }
        self.has_changed |= self.links.len() < before;
        self.links.len() < before
    }

    /// The top page has just been read.
    pub fn begin_round(&mut self) {
        self.searches = 0;
        self.found.clear();
        for link in &mut self.links {
            link.is_read = false;
        }
    }

    /// Reads each frame that the pages read so far show. Says whether the round is over.
    pub fn read(&mut self, now: Millis, tab: TabId, top: &RawPage, out: &mut Outbox) -> bool {
        let pages = std::iter::once(top).chain(self.links.iter().filter_map(FrameLink::page));
        let (mut shown, mut matched, mut has_unknown) = (Vec::new(), Vec::new(), false);
        for closed in pages.flat_map(RawPage::closed_frames) {
            shown.push(closed.element);
            if self.links.iter().all(|link| link.holder != closed.element) {
                let found = best_match(&self.found, &closed).map(|at| self.found.swap_remove(at));
                has_unknown |= found.is_none();
                matched.extend(found.map(|found| (closed.element, found)));
            }
        }
        for (holder, found) in matched {
            self.adopt(holder, found, &shown);
        }
        let mut is_waiting = false;
        for link in self.links.iter_mut().filter(|link| !link.is_read && shown.contains(&link.holder)) {
            if link.call.is_none() {
                let request = link.mirror.as_ref().map_or(ProbeRequest::Read, reread);
                link.call = Some((Call::new(now, out, link.effect(tab, request)), None));
            }
            is_waiting |= !link.is_late();
        }
        if has_unknown && self.searches == 0 && self.search.is_none() {
            self.search_again(now, tab, out);
        }
        let is_over = !is_waiting && self.search.as_ref().is_none_or(|search| search.deadline.is_none());
        for link in self.links.iter_mut().filter(|_| is_over) {
            link.is_absent = !shown.contains(&link.holder);
        }
        is_over
    }

    fn search_again(&mut self, now: Millis, tab: TabId, out: &mut Outbox) {
        self.searches += 1;
        self.search = Some(Call::new(now, out, |call| Effect::FindFrames { tab, call }));
    }

    fn adopt(&mut self, holder: ElementId, found: FoundFrame, shown: &[ElementId]) {
        if self.links.len() >= MOST_FRAMES {
            self.links.retain(|link| shown.contains(&link.holder) || link.painted.listens);
        }
        let is_free = |range: &u32| self.links.iter().all(|link| link.range != *range);
        let range = (0..RANGES).map(|step| 1 + (self.ranges_used + step) % RANGES).find(is_free);
        if let Some(range) = range.filter(|_| self.links.len() < MOST_FRAMES) {
            self.ranges_used = range;
            let site = site_of(&found);
            self.links.push(FrameLink { document: found.document, site, holder, range, ..FrameLink::default() });
        }
    }

    /// `frames` have been checked against the blocked sites.
    pub fn on_found(&mut self, call: CallId, mut frames: Vec<FoundFrame>) {
        if self.search.take_if(|search| search.id == call).is_some() {
            frames.retain(|frame| !self.knows(&frame.document));
            self.found = frames;
        }
    }

    pub fn awaits(&self, call: CallId) -> bool {
        self.links.iter().any(|link| link.call.as_ref().is_some_and(|(own, _)| own.id == call))
    }

    /// Says whether the page should be read again: a frame has gone, or has answered at last.
    pub fn on_reply(
        &mut self,
        now: Millis,
        tab: TabId,
        call: CallId,
        reply: Option<ProbeReply>,
        out: &mut Outbox,
    ) -> bool {
        let is_called = |link: &FrameLink| link.call.as_ref().is_some_and(|(own, _)| own.id == call);
        let Some(at) = self.links.iter().position(is_called) else { return false };
        let link = &mut self.links[at];
        let was_late = link.is_late();
        match (link.call.take().and_then(|(_, scene)| scene), reply) {
            (None, Some(ProbeReply::Unchanged)) if link.mirror.is_some() => link.is_read = true,
            (None, Some(ProbeReply::Tree { json }))
                if let Ok(mirror) = Mirror::patched(link.mirror.as_ref(), &json) =>
            {
                link.mirror = Some(mirror);
                link.is_read = true;
                self.has_changed = true;
            }
            (Some(scene), Some(ProbeReply::Painted { spots, .. })) => {
                link.painted = scene;
                link.spots = spots;
            }
            (scene, _) => {
                self.links.remove(at);
                self.has_changed = true;
                if scene.is_none() && self.searches < MOST_SEARCHES && self.search.is_none() {
                    self.search_again(now, tab, out);
                }
                return scene.is_some();
            }
        }
        was_late
    }

    pub fn on_moved(&mut self, document: &str, spots: Vec<Tracked>) {
        if let Some(link) = self.links.iter_mut().find(|link| link.document == document) {
            link.spots = spots;
        }
    }

    /// Whether anything was read or lost since this was last asked, with the frames that are a part of the page now.
    pub fn take_change(&mut self) -> (bool, Vec<ElementId>) {
        let read = self.links.iter().filter(|link| link.page().is_some()).map(|link| link.holder);
        (std::mem::take(&mut self.has_changed), read.collect())
    }

    /// The page with its frames, if it has any. `fresh` stands in for the last reading of that document.
    pub fn put_into(&self, top: &RawPage, fresh: Option<(&str, &RawPage)>) -> Option<RawPage> {
        let inside = |holder: ElementId| {
            let link = self.links.iter().find(|link| link.holder == holder)?;
            // A round may be under way at a gesture, and then the reading before it is near enough.
            let last = link.page().or(link.mirror.as_ref().filter(|_| fresh.is_some()).map(|mirror| &mirror.page));
            fresh.filter(|(document, _)| *document == link.document).map(|(_, page)| page).or(last)
        };
        (!self.links.is_empty()).then(|| top.with_frames(&inside))
    }

    /// For each of the scene's elements that is in a frame directly inside `outer`, where it is there. Nothing while
    /// a frame has yet to say.
    fn insets(&self, scene: &Scene, outer: Option<u32>) -> Option<Vec<Inset>> {
        let is_directly_inside = |link: &&FrameLink| self.owner(link.holder).map(|around| around.range) == outer;
        let inset = |(element, link): (ElementId, &FrameLink)| {
            let spot = match link.spots.iter().find(|tracked| tracked.element == element) {
                None if link.is_late() => None,
                tracked => tracked?.spot,
            };
            Some(Inset { element, frame: link.holder, spot })
        };
        let in_frames = elements(scene).filter_map(|it| Some((it, self.around(it).find(is_directly_inside)?)));
        in_frames.map(inset).collect()
    }

    /// The scene for the top probe. Nothing while a frame has yet to say where its elements are.
    pub fn for_top(&self, scene: &Scene) -> Option<Scene> {
        Some(Scene { insets: self.insets(scene, None)?, ..scene.clone() })
    }

    /// Has each frame listen, and report where its part of the scene is.
    pub fn paint(&mut self, now: Millis, tab: TabId, scene: &Scene, out: &mut Outbox) {
        for at in 0..self.links.len() {
            let range = self.links[at].range;
            let Some(insets) = self.insets(scene, Some(range)).filter(|_| self.links[at].call.is_none()) else {
                continue;
            };
            let is_inside = |element: ElementId| self.around(element).any(|link| link.range == range);
            let wanted = Scene {
                beacons: scene.beacons.iter().filter(|beacon| is_inside(beacon.element)).cloned().collect(),
                tracked: elements(scene).filter(|&element| is_inside(element)).collect(),
                insets,
                listens: scene.listens && !self.links[at].is_absent,
                ..Scene::default()
            };
            let link = &mut self.links[at];
            if link.painted != wanted {
                let request = ProbeRequest::Paint { scene: Box::new(wanted.clone()) };
                link.call = Some((Call::new(now, out, link.effect(tab, request)), Some(wanted)));
            }
        }
    }
}

fn elements(scene: &Scene) -> impl Iterator<Item = ElementId> {
    scene.beacons.iter().map(|beacon| beacon.element).chain(scene.marks.iter().filter_map(|mark| mark.element))
}

/// Frames in shadow trees all have one path. Of those, only one that alone has the right site and size is taken.
fn best_match(found: &[FoundFrame], closed: &ClosedFrame) -> Option<usize> {
    const WIDEST_BORDERS: f32 = 24.0;
    let is_same_size = |frame: &FoundFrame| {
        closed
            .size
            .iter()
            .zip(frame.address.size)
            .all(|(outer, inner)| (-1.0..=WIDEST_BORDERS).contains(&(outer - inner)))
    };
    let site = closed.address.as_deref().and_then(Address::parse).map(|address| address.site);
    let is_alike = |frame: &FoundFrame| is_same_size(frame) && site_of(frame) == site;
    let fits =
        |frame: &FoundFrame| frame.address.path == closed.path && (!closed.path.contains('-') || is_alike(frame));
    let mut fitting = (0..found.len()).filter(|&at| fits(&found[at]));
    fitting.next().filter(|_| fitting.next().is_none())
}
