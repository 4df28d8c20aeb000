//! Where a goal may be followed. Each step sends the page to a model, so that is only where the task itself has led:
//! never a tab or a site that the person went to by themselves.

use guide_page::sanitize::Site;
use guide_tasks::gesture::GestureKind;
use serde::{Deserialize, Serialize};

use crate::{Millis, TabId};

/// A tab was opened by a press that came this near in time, and a page that moves on this soon is a redirect.
const AT_ONCE: Millis = 1500;
/// How long a page that has set out may take to arrive.
const JOURNEY: Millis = 10_000;

#[derive(Deserialize, Serialize)]
pub(super) struct Itinerary {
    tabs: Vec<TabId>,
    sites: Vec<Site>,
    /// Chrome names the page in front as the opener of any new tab, so it takes a press as well. Either may be heard first.
    pressed_at: Option<Millis>,
    opened: Option<(TabId, Millis)>,
    /// A site that is reached before this time is one that a page led to.
    led_until: Millis,
    was_loading: bool,
}

impl Itinerary {
    /// The site is not known if the tab is not shared yet.
    pub fn new(tab: TabId, site: Option<Site>) -> Self {
        let sites = site.into_iter().collect();
        Self { tabs: vec![tab], sites, pressed_at: None, opened: None, led_until: 0, was_loading: false }
    }

    pub fn has_tab(&self, tab: TabId) -> bool {
        self.tabs.contains(&tab)
    }

    pub fn has_begun(&self) -> bool {
        !self.sites.is_empty()
    }

    /// Gives the tab to go on in, if it has another.
    pub fn tab_closed(&mut self, closed: TabId) -> Option<TabId> {
        self.tabs.retain(|&tab| tab != closed);
        self.tabs.last().copied()
    }

    pub fn tab_opened(&mut self, now: Millis, tab: TabId, opener: TabId) {
        self.opened = self.has_tab(opener).then_some((tab, now));
        self.adopt_opened(now);
    }

    pub fn on_gesture(&mut self, now: Millis, kind: &GestureKind) {
        match kind {
            GestureKind::Depart => self.led_until = now + JOURNEY,
            GestureKind::Press { .. } | GestureKind::Key { .. } => {
                self.pressed_at = Some(now);
                self.adopt_opened(now);
            }
            _ => {}
        }
    }

    fn adopt_opened(&mut self, now: Millis) {
        let pressed_at = self.pressed_at;
        let is_by_press =
            |&mut (_, at): &mut (TabId, Millis)| pressed_at.is_some_and(|press| press.abs_diff(at) < AT_ONCE);
        if let Some((tab, _)) = self.opened.take_if(is_by_press) {
            self.tabs.push(tab);
            self.led_until = now + JOURNEY;
        }
    }

    /// The toolbar press lets the goal go on in a tab of its own, or in another tab on one of its sites.
    pub fn shared(&mut self, tab: TabId, site: &Site) {
        match (self.has_tab(tab), self.sites.contains(site)) {
            (true, false) => self.sites.push(site.clone()),
            (false, true) => self.tabs.push(tab),
            _ => {}
        }
    }

    /// Says whether the goal's tab is somewhere that the goal has led. `site` is absent while it is not shared.
    pub fn arrive(&mut self, now: Millis, site: Option<&Site>, is_loading: bool) -> bool {
        if let Some(site) =
            site.filter(|site| !self.sites.contains(site) && (now < self.led_until || !self.has_begun()))
        {
            self.sites.push(site.clone());
        }
        if std::mem::replace(&mut self.was_loading, is_loading) && !is_loading {
            self.led_until = self.led_until.min(now + AT_ONCE);
        }
        site.is_none_or(|site| self.sites.contains(site))
    }
}
