//! The map of each site: learnt from readings that were made anyway, and kept until the browser closes. A kept site's
//! outlasts that. Only journeys read them.

use guide_find::journey::SiteMap;
use guide_page::leads::Key;
use guide_page::sanitize::{Address, Site};
use guide_protocol::panel::MapLine;
use serde::{Deserialize, Serialize};

use crate::boundary::{ByTab, to_json};
use crate::moment::Moment;
use crate::outbox::Outbox;
use crate::tabs::{Tab, Tabs};
use crate::{Effect, Millis, Store, Stores, TabId};

const VERSION: u32 = 1;
/// In bytes, for all sites together. Past it, the pages that were learnt longest ago go.
const LARGEST: usize = 2_000_000;
/// A page is learnt once it has been left alone for this long, so that no answer waits for that.
const AT_REST: Millis = 300;
/// What shows within this time of a press is what the press led to.
const AFTER_PRESS: Millis = 5000;

#[derive(Clone, Default, Deserialize, Serialize)]
struct Stored {
    version: u32,
    /// By origin, the least lately changed first.
    sites: Vec<(String, SiteMap)>,
}

#[derive(Default)]
pub(crate) struct Maps {
    stored: Stored,
    visits: ByTab<Visit>,
    is_changed: bool,
    /// The size of what outlasts the browser, and the grants and blocks that it was last checked against.
    kept_bytes: usize,
    checked: Option<u64>,
    shown: Option<String>,
}

#[derive(Default)]
struct Visit {
    /// The load and the size of the last reading that was learnt.
    learnt: (u32, usize),
    due: Option<Millis>,
    pressed: Option<((Key, Key), Millis)>,
}

impl Stored {
    /// A map can be learnt again, so one that is damaged or from another version is dropped.
    fn read(json: Option<&str>) -> Self {
        json.and_then(|json| serde_json::from_str(json).ok())
            .filter(|it: &Self| it.version == VERSION)
            .unwrap_or_default()
    }

    fn json_within(&mut self, bytes: usize) -> String {
        self.version = VERSION;
        loop {
            let json = to_json(self);
            match self.sites.first_mut().filter(|_| json.len() > bytes) {
                Some((_, oldest)) => oldest.drop_oldest(oldest.len().div_ceil(4)),
                None => return json,
            }
            self.sites.retain(|(_, map)| !map.is_empty());
        }
    }
}

fn site(origin: &str) -> Site {
    Address::parse(origin).unwrap_or_default().site
}

impl Maps {
    pub fn restore(stored: &Stores) -> Self {
        let kept_bytes = stored.kept_maps.as_ref().map_or(0, String::len);
        let json = stored.maps.as_deref().or(stored.kept_maps.as_deref());
        Self { stored: Stored::read(json), kept_bytes, ..Self::default() }
    }

    /// Incognito neither adds to a map nor uses one.
    pub fn of(&self, tab: &Tab) -> Option<&SiteMap> {
        let origin = tab.memory_site()?;
        self.stored.sites.iter().find(|(known, _)| *known == origin).map(|(_, map)| map)
    }

    pub fn on_reading(&mut self, now: Millis, id: TabId, tab: &Tab) {
        let (visit, link) = (self.visits.entry(id).or_default(), tab.link());
        let size = link.reading().map_or(0, |reading| reading.snapshot().nodes.len());
        if link.load() != visit.learnt.0 || size > visit.learnt.1 + visit.learnt.1 / 10 {
            visit.due = Some(now + AT_REST);
        }
    }

    /// Presses are heard only during a walkthrough or a recording.
    pub fn on_press(&mut self, now: Millis, id: TabId, tab: &Tab, moment: &Moment) {
        let pressed = || {
            let (reading, control) = (tab.link().reading()?, moment.elements.control_at(moment.gesture.element?)?);
            let node =
                reading.snapshot().index_of(control).filter(|_| tab.link().document() == Some(moment.gesture.document));
            reading.ways().pressed(node?)
        };
        let pressed = pressed().map(|pressed| (pressed, now));
        let visit = self.visits.entry(id).or_default();
        *visit = Visit { learnt: if pressed.is_some() { (0, 0) } else { visit.learnt }, due: None, pressed };
    }

    pub fn on_tab_closed(&mut self, id: TabId) {
        self.visits.remove(&id);
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.visits.values().filter_map(|visit| visit.due).min()
    }

    /// `room` is how many bytes may outlast the browser. The library shares that storage, and comes first.
    pub fn advance(&mut self, now: Millis, tabs: &Tabs, room: usize, out: &mut Outbox) {
        for id in tabs.ids() {
            if self.visits.get_mut(&id).is_some_and(|visit| visit.due.take_if(|due| now >= *due).is_some()) {
                self.learn(now, id, tabs.get(id));
            }
        }
        // Stored as a string, each of its many quotation marks takes two bytes.
        let room = (room / 2).min(LARGEST);
        let rules = tabs.site_rules();
        let has_new_rules = self.checked.replace(rules) != Some(rules);
        if has_new_rules {
            self.retain(|origin| !tabs.blocks(&site(origin)));
        }
        let is_changed = std::mem::take(&mut self.is_changed);
        if is_changed {
            out.push(Effect::SaveMaps { json: self.stored.json_within(LARGEST) });
        }
        let empty = Stored::default().json_within(0).len();
        if is_changed || has_new_rules || self.kept_bytes > room.max(empty) {
            let sites = self.stored.sites.iter().filter(|(origin, _)| tabs.keeps(&site(origin))).cloned().collect();
            let json = Stored { version: VERSION, sites }.json_within(room);
            if json.len() != self.kept_bytes.max(empty) || (is_changed && json.len() > empty) {
                self.kept_bytes = json.len();
                out.store(Store::KeptMaps, json);
            }
        }
    }

    fn learn(&mut self, now: Millis, id: TabId, tab: &Tab) {
        let Some((origin, reading)) = tab.memory_site().zip(tab.link().reading()) else { return };
        let visit = self.visits.entry(id).or_default();
        visit.learnt = (tab.link().load(), reading.snapshot().nodes.len());
        let came_by = visit.pressed.filter(|&(_, at)| now < at + AFTER_PRESS).map(|(pressed, _)| pressed);
        // A press leads to one other page, and not to those after it.
        let ways = reading.ways();
        visit.pressed.take_if(|((_, from), _)| *from != ways.page());
        let sites = &mut self.stored.sites;
        let at = sites.iter().position(|(known, _)| *known == origin);
        let mut map = at.map(|at| sites.remove(at).1).unwrap_or_default();
        let is_news = map.learn(&ways, came_by);
        sites.push((origin, map));
        self.is_changed |= is_news;
    }

    fn retain(&mut self, stays: impl Fn(&str) -> bool) {
        let sites = &mut self.stored.sites;
        let has_dropped = sites.extract_if(.., |(origin, _)| !stays(origin)).count() > 0;
        self.is_changed |= has_dropped;
    }

    pub fn forget(&mut self, origin: &str) {
        self.retain(|known| known != origin);
    }

    pub fn show(&mut self, origin: Option<String>) {
        self.shown = origin;
    }

    /// The latest first.
    pub fn lines(&self) -> Vec<MapLine> {
        let line = |(origin, map): &(String, SiteMap)| MapLine {
            origin: origin.clone(),
            pages: map.len(),
            labels: (self.shown.as_ref() == Some(origin)).then(|| {
                let mut labels: Vec<String> = map.labels().map(str::to_owned).collect();
                labels.sort();
                labels.dedup();
                labels
            }),
        };
        self.stored.sites.iter().rev().map(line).collect()
    }
}
