//! The browser's tabs: which is in front, which are shared, and the sites that are kept or blocked.

mod badge;
mod blocked;
mod kept;
mod tab;

use std::collections::{BTreeMap, VecDeque};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use guide_i18n::say;
use guide_page::sanitize::Site;
use guide_protocol::panel::{Grant, Keep, Offer, Recovery, Sharing, Shortcuts};
use serde::{Deserialize, Serialize, Serializer};

use self::badge::Badge;
use self::blocked::BlockedSites;
use self::kept::KeptSites;
use self::tab::Access;
pub(crate) use self::tab::{Tab, TabChange};
use crate::outbox::{Outbox, Want};
use crate::probe_link::{ProbeLink, site_of};
use crate::{CallId, Effect, FoundFrame, Store, Stores, TabId, TabInfo, WindowId};

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Tabs {
    #[serde(serialize_with = "only_touched")]
    all: BTreeMap<TabId, Tab>,
    /// The window that the person was last in.
    front: Option<WindowId>,
    #[serde(skip)]
    active: BTreeMap<WindowId, TabId>,
    #[serde(skip)]
    kept: KeptSites,
    #[serde(skip)]
    allowing: Option<Allowing>,
    #[serde(skip)]
    blocked: BlockedSites,
    #[serde(skip)]
    shortcuts: Shortcuts,
    #[serde(skip)]
    changes: VecDeque<(TabId, TabChange)>,
    /// Stands in for a tab that Chrome has said nothing of yet.
    #[serde(skip)]
    unknown: Tab,
}

/// A grant for frames that Chrome has been asked for.
struct Allowing {
    pattern: String,
    /// The question to ask again once it is given, and its tab.
    question: Option<(TabId, String)>,
    /// What it is for could not be stored, so it must not outlast this worker.
    is_unsaved: bool,
}

fn only_touched<S: Serializer>(tabs: &BTreeMap<TabId, Tab>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tabs.iter().filter(|(_, tab)| *tab.access() != Access::Unshared))
}

/// A frame of the tab's own site is closed to its probe if it is sandboxed, or inside another site's.
fn may_read(frame: &Site, tab: Option<&Site>, kept: &KeptSites, blocked: &BlockedSites) -> bool {
    !blocked.covers(frame) && (tab == Some(frame) || kept.allows_frames_of(frame))
}

/// What the rest of the guide is doing on a tab, for its badge.
pub(crate) struct Activity {
    pub is_recording: bool,
    pub has_task: bool,
    pub has_eyes: bool,
}

impl Tabs {
    pub fn restore(&mut self, stored: &Stores) {
        self.blocked = BlockedSites::restore(stored.blocked.as_deref());
        self.kept = KeptSites::restore(stored.frames.as_deref());
    }

    pub fn get(&self, id: TabId) -> &Tab {
        self.all.get(&id).unwrap_or(&self.unknown)
    }

    pub fn ids(&self) -> Vec<TabId> {
        self.all.keys().copied().collect()
    }

    pub fn link_mut(&mut self, id: TabId) -> Option<&mut ProbeLink> {
        self.all.get_mut(&id).map(Tab::link_mut)
    }

    /// Tells the user how to share the tab, if it cannot be read.
    pub fn require_readable(&self, id: TabId, out: &mut Outbox) -> Option<&Tab> {
        let tab = Some(self.get(id)).filter(|tab| tab.is_readable());
        if tab.is_none() {
            out.notify(id, say!("share-first", press = self.press_to_share()));
        }
        tab
    }

    pub fn active_in(&self, window: WindowId) -> Option<TabId> {
        self.active.get(&window).copied()
    }

    pub fn is_active(&self, id: TabId) -> bool {
        self.active_in(WindowId(self.get(id).position(id).window)) == Some(id)
    }

    /// The tab that the person is looking at.
    pub fn front(&self) -> Option<TabId> {
        self.front.and_then(|window| self.active_in(window)).or_else(|| self.active.values().next().copied())
    }

    pub fn shortcuts(&self) -> &Shortcuts {
        &self.shortcuts
    }

    pub fn is_kept(&self, id: TabId) -> bool {
        self.get(id).site().is_some_and(|site| self.kept.covers(site))
    }

    /// Known as soon as the tab's address is, and so before `advance` has blocked it.
    pub fn is_on_blocked_site(&self, id: TabId) -> bool {
        let tab = self.get(id);
        !tab.is_practice() && tab.site().is_some_and(|site| self.blocked.covers(site))
    }

    pub fn keeps(&self, site: &Site) -> bool {
        self.kept.covers(site)
    }

    pub fn blocks(&self, site: &Site) -> bool {
        self.blocked.covers(site)
    }

    /// Differs whenever the kept or the blocked sites do.
    pub fn site_rules(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one((self.kept.granted(), self.blocked.hosts()))
    }

    pub fn next_change(&mut self) -> Option<(TabId, TabChange)> {
        self.changes.pop_front()
    }

    pub fn on_survey(&mut self, granted: Vec<String>, shortcuts: Shortcuts, out: &mut Outbox) {
        if granted != self.kept.granted() {
            for tab in self.all.values_mut() {
                tab.link_mut().on_change();
            }
        }
        if self.kept.set_granted(granted) {
            out.store(Store::Frames, self.kept.to_json());
        }
        self.shortcuts = shortcuts;
        self.give_up_unsaved(out);
    }

    pub fn keep(&mut self, pattern: &str, out: &mut Outbox) {
        if self.kept.set_for_frames(pattern, false) {
            out.store(Store::Frames, self.kept.to_json());
        }
    }

    pub fn allow_frames(&mut self, pattern: &str, question: Option<(TabId, String)>, out: &mut Outbox) {
        self.kept.set_for_frames(pattern, true);
        out.store(Store::Frames, self.kept.to_json());
        self.allowing = Some(Allowing { pattern: pattern.to_owned(), question, is_unsaved: false });
    }

    pub fn take_allowed_question(&mut self) -> Option<(TabId, String)> {
        self.allowing.as_mut().filter(|it| !it.is_unsaved && self.kept.granted().contains(&it.pattern))?.question.take()
    }

    pub fn on_frame_sites_unsaved(&mut self, out: &mut Outbox) {
        if let Some(allowing) = &mut self.allowing {
            allowing.is_unsaved = true;
        }
        self.give_up_unsaved(out);
    }

    fn give_up_unsaved(&mut self, out: &mut Outbox) {
        let unsaved = self.allowing.take_if(|it| it.is_unsaved && self.kept.granted().contains(&it.pattern));
        if let Some(Allowing { pattern, .. }) = unsaved {
            out.push(Effect::GiveUpGrant { pattern });
        }
    }

    /// Nothing for a site that is blocked, or whose frames are allowed already.
    pub fn offer_frames_of(&self, site: &Site) -> Option<Offer> {
        let is_open = !self.blocked.covers(site) && !self.kept.allows_frames_of(site);
        let Grant { pattern, label } = kept::offers(site).into_iter().next().filter(|_| is_open)?;
        let allow = (say!("offer-frames-allow", site = label.as_str()), Recovery::AllowFrames { pattern });
        Some(Offer { text: say!("offer-frames", site = label), choices: vec![allow] })
    }

    pub fn on_frames_found(&mut self, id: TabId, call: CallId, mut frames: Vec<FoundFrame>) {
        let Some(tab) = self.all.get_mut(&id) else { return };
        let own = tab.site().cloned();
        frames
            .retain(|frame| site_of(frame).is_none_or(|site| may_read(&site, own.as_ref(), &self.kept, &self.blocked)));
        tab.link_mut().on_frames_found(call, frames);
    }

    /// A frame's probe stays when its site is blocked or its grant is given up, and must be called no more.
    pub fn check_frames(&mut self, id: TabId, out: &mut Outbox) {
        if let Some(tab) = self.all.get_mut(&id).filter(|tab| tab.is_shared()) {
            let own = tab.site().cloned();
            tab.link_mut().keep_frames(id, |site| may_read(site, own.as_ref(), &self.kept, &self.blocked), out);
        }
    }

    pub fn on_update(&mut self, info: &TabInfo, out: &mut Outbox) {
        if info.active {
            self.active.insert(info.window, info.id);
        }
        let changes = self.all.entry(info.id).or_default().update(info, &self.kept, out);
        self.changes.extend(changes.into_iter().map(|change| (info.id, change)));
    }

    /// The toolbar button or a shortcut has been pressed there.
    pub fn on_invoked(&mut self, info: &TabInfo, out: &mut Outbox) {
        self.on_update(info, out);
        self.all.entry(info.id).or_default().share();
        self.front = Some(info.window);
    }

    pub fn on_opened(&mut self, id: TabId) {
        self.all.entry(id).or_default().on_opened();
    }

    pub fn on_arranged(&mut self, tabs: &[TabInfo]) {
        for info in tabs {
            self.all.entry(info.id).and_modify(|tab| tab.arrange(info));
        }
    }

    pub fn on_activated(&mut self, id: TabId, window: WindowId) {
        self.active.insert(window, id);
        self.front = Some(window);
    }

    /// Chrome also reports the focus leaving all its windows, and going to one that has no tabs.
    pub fn on_focused(&mut self, window: WindowId) {
        if self.active.contains_key(&window) {
            self.front = Some(window);
        }
    }

    pub fn on_closed(&mut self, id: TabId) -> Tab {
        self.active.retain(|_, active| *active != id);
        self.all.remove(&id).unwrap_or_default()
    }

    /// Says whether the tab has only now become the practice page, which connects again after each restart.
    pub fn start_practice(&mut self, id: TabId) -> bool {
        let tab = self.all.entry(id).or_default();
        let is_new = !tab.is_practice();
        if is_new {
            tab.start_practice();
        }
        is_new
    }

    /// Says whether the tab was the practice page.
    pub fn end_practice(&mut self, id: TabId) -> bool {
        self.get(id).is_practice() && self.all.insert(id, Tab::default()).is_some()
    }

    pub fn stop_sharing(&mut self, id: TabId, out: &mut Outbox) {
        self.all.entry(id).or_default().stop_sharing(id, out);
        self.changes.push_back((id, TabChange::Stopped));
    }

    /// Shares a kept site that something wants, and then applies the block list. This comes before anything is asked
    /// of the page, so a blocked site never gets the probe.
    pub fn advance(&mut self, id: TabId, is_wanted: bool, out: &mut Outbox) {
        if is_wanted && self.is_kept(id) && *self.get(id).access() == Access::Unshared {
            self.all.entry(id).or_default().share();
        }
        let is_blocked = self.is_on_blocked_site(id);
        if is_blocked {
            if self.get(id).is_shared() {
                self.stop_sharing(id, out);
            }
            self.changes.push_back((id, TabChange::Blocked));
        }
        self.all.entry(id).or_default().set_blocked(is_blocked);
    }

    pub fn show_badge(&mut self, id: TabId, activity: &Activity, out: &mut Outbox) {
        let tab = self.all.entry(id).or_default();
        let badge = match tab.is_readable() {
            true if activity.is_recording => Badge::Recording,
            _ if activity.has_eyes => Badge::Eyes,
            true => Badge::Shared,
            false if activity.has_task => Badge::Paused,
            false => Badge::None,
        };
        tab.show_badge(id, badge, out);
    }

    /// Tooltips and notices are in the language before.
    pub fn on_language_change(&mut self, out: &mut Outbox) {
        for (&id, tab) in self.all.iter_mut().filter(|(_, tab)| tab.is_shared()) {
            tab.forget_badge();
            out.want(Want::ClearNotice(id));
        }
    }

    /// `typed` is what the user entered. With nothing, it is the tab's own site.
    pub fn block(&mut self, id: TabId, typed: Option<&str>, out: &mut Outbox) {
        let own = || self.get(id).site().and_then(blocked::whole_site).map(|host| vec![host]);
        match typed.map_or_else(own, blocked::hosts_in) {
            Some(hosts) => self.change_blocked(id, out, |blocked| blocked.add(hosts)),
            None => out.notify(id, say!("not-a-site")),
        }
    }

    pub fn unblock(&mut self, id: TabId, host: &str, out: &mut Outbox) {
        self.change_blocked(id, out, |blocked| blocked.remove(host));
    }

    pub fn repair_blocked(&mut self, id: TabId, out: &mut Outbox) {
        self.change_blocked(id, out, BlockedSites::repair);
    }

    fn change_blocked(&mut self, id: TabId, out: &mut Outbox, change: impl FnOnce(&mut BlockedSites)) {
        change(&mut self.blocked);
        for tab in self.all.values_mut() {
            tab.link_mut().on_change();
        }
        // A list that could not be read is written over only once the user has repaired it.
        if !self.blocked.is_unreadable() {
            out.store(Store::Blocked, self.blocked.to_json());
        }
        out.want(Want::ClearNotice(id));
    }

    pub fn blocked_hosts(&self) -> &[String] {
        self.blocked.hosts()
    }

    pub fn grants(&self) -> Vec<Grant> {
        self.kept.grants()
    }

    pub fn offer(&self) -> Option<Offer> {
        let text = match self.blocked.hosts() {
            _ if !self.blocked.is_unreadable() => return None,
            [] => say!("offer-blocked"),
            hosts => say!("offer-blocked-some", sites = hosts.join(", ")),
        };
        Some(Offer { text, choices: vec![(say!("offer-blocked-repair"), Recovery::RepairBlocked)] })
    }

    pub fn titles_of_others(&self, id: TabId) -> Vec<String> {
        self.all.iter().filter(|(other, tab)| **other != id && tab.is_shared()).map(|(_, tab)| tab.title()).collect()
    }

    pub fn sharing(&self, id: TabId) -> Sharing {
        let (tab, button) = (self.get(id), self.share_button());
        let is_file = tab.site().is_some_and(|site| site.scheme == "file");
        let (headline, advice) = match (tab.access(), tab.site().filter(|_| tab.is_readable())) {
            (_, Some(_)) if tab.is_practice() => {
                return Sharing::Shared { title: tab.title(), site: String::new(), keep: Keep::Offered(Vec::new()) };
            }
            (_, Some(site)) => {
                return Sharing::Shared { title: tab.title(), site: site.label(), keep: self.kept.keep(site) };
            }
            (Access::Unshared | Access::Stopped, _) => {
                (say!("tab-unshared"), say!("tab-unshared-advice", button = button))
            }
            (Access::Left(site), _) => {
                (say!("tab-left", site = site.label()), say!("tab-left-advice", button = button))
            }
            (Access::Shared, _) if is_file => (say!("tab-file"), say!("tab-file-advice", button = button)),
            (Access::Shared, _) => (say!("tab-unreadable"), say!("tab-unreadable-advice")),
            (Access::Blocked, _) if self.blocked.is_unreadable() => {
                (say!("tab-all-blocked"), say!("tab-all-blocked-advice"))
            }
            (Access::Blocked, _) => (say!("tab-blocked"), say!("tab-blocked-advice")),
            (Access::Restricted, _) => (say!("tab-restricted"), say!("tab-restricted-advice", button = button)),
        };
        Sharing::NotShared { headline, advice }
    }

    pub fn press_to_share(&self) -> String {
        say!("press-to-share", button = self.share_button())
    }

    fn share_button(&self) -> String {
        match &self.shortcuts.share {
            Some(keys) => say!("share-button-or-keys", keys = keys),
            None => say!("share-button"),
        }
    }
}
