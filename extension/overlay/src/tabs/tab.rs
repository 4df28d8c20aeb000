//! Whether one tab is shared, and how that changes as it navigates.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use guide_i18n::say;
use guide_page::sanitize::{Address, Clean, PageId, Site};
use guide_page::snapshot::NAME_LIMIT;
use guide_protocol::panel::TabPlace;
use serde::{Deserialize, Serialize};

use super::badge::Badge;
use super::kept::KeptSites;
use crate::outbox::Outbox;
use crate::probe_link::{Destination, ProbeLink};
use crate::{TabId, TabInfo, WindowId};

/// Stands for the bundled practice page, whose own URL is not a web address.
const PRACTICE_URL: &str = "https://practice.invalid/";

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub(super) enum Access {
    #[default]
    Unshared,
    /// The user ended the sharing, so even a kept site waits for a press.
    Stopped,
    /// Chrome lets no extension read this page.
    Restricted,
    /// The user has said that the guide never runs on this site.
    Blocked,
    Shared,
    /// It was shared on this site, and Chrome's grant ended when it moved to another.
    Left(Site),
}

/// What has happened to a tab, for the features that hold something of it.
#[derive(Clone, Copy)]
pub(crate) enum TabChange {
    /// It has, or may have, gone to another site.
    OtherSite,
    /// It is still shared, and shows another page.
    OtherPage,
    /// Its sharing ended as it left the site.
    Left,
    /// The user or the block list ended its sharing.
    Stopped,
    /// It is on a blocked site. This is reported for as long as it stays there.
    Blocked,
}

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Tab {
    access: Access,
    address: Option<Address>,
    url_hash: u64,
    sites_left: u32,
    is_practice: bool,
    link: ProbeLink,
    #[serde(skip)]
    title: Clean,
    #[serde(skip)]
    url: String,
    #[serde(skip)]
    window: WindowId,
    #[serde(skip)]
    index: u32,
    #[serde(skip)]
    is_incognito: bool,
    #[serde(skip)]
    is_loading: bool,
    /// What the badge shows, when that is known. Chrome clears it on each navigation.
    #[serde(skip)]
    badge: Option<Badge>,
}

impl Tab {
    pub(super) fn access(&self) -> &Access {
        &self.access
    }

    pub fn is_shared(&self) -> bool {
        self.access == Access::Shared
    }

    pub fn is_blocked(&self) -> bool {
        self.access == Access::Blocked
    }

    pub fn is_practice(&self) -> bool {
        self.is_practice
    }

    pub fn is_loading(&self) -> bool {
        self.is_loading
    }

    /// Whether it is shared, and its page answers.
    pub fn is_readable(&self) -> bool {
        self.shared_site().is_some() && !self.link.is_unreachable()
    }

    /// Known only while Chrome grants us the tab.
    pub fn address(&self) -> Option<&Address> {
        self.address.as_ref()
    }

    pub fn site(&self) -> Option<&Site> {
        self.address.as_ref().map(|address| &address.site)
    }

    pub fn shared_site(&self) -> Option<&Site> {
        self.site().filter(|_| self.is_shared())
    }

    /// Whole, for the conditions of notes. It is never saved or sent.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// A hash of the whole URL. Two records of one app may differ only in what `address` drops.
    pub fn url_hash(&self) -> u64 {
        self.url_hash
    }

    /// How often it has, or may have, gone to another site.
    pub fn sites_left(&self) -> u32 {
        self.sites_left
    }

    pub fn link(&self) -> &ProbeLink {
        &self.link
    }

    pub(super) fn link_mut(&mut self) -> &mut ProbeLink {
        &mut self.link
    }

    pub fn destination(&self, tab: TabId) -> Destination {
        let origin = self.site().filter(|_| !self.is_practice).map(Site::origin);
        Destination { tab, origin, is_loading: self.is_loading }
    }

    pub fn position(&self, id: TabId) -> TabPlace {
        TabPlace { tab: id.0, window: self.window.0, position: self.index + 1 }
    }

    pub fn title(&self) -> String {
        match self.site() {
            _ if self.is_practice => say!("practice-tour"),
            Some(site) if self.title.is_empty() => site.label(),
            _ => self.title.to_string(),
        }
    }

    /// Which page it shows, with the words of the query that its last reading vouches for.
    pub fn page_id(&self) -> PageId {
        // A restarted worker knows the address a moment before it knows the URL.
        if self.url.is_empty() {
            return self.address.as_ref().map(PageId::from).unwrap_or_default();
        }
        let here = PageId::of(&self.url);
        let read = self.link.elements().map(|elements| elements.page_id());
        read.filter(|read| read.is(&here)).cloned().unwrap_or(here)
    }

    /// The origin that this tab's questions are remembered under. Nothing is kept from incognito.
    pub fn memory_site(&self) -> Option<String> {
        self.shared_site().filter(|_| !self.is_incognito && !self.is_practice).map(Site::origin)
    }

    /// The practice page carries its own probe, so it needs no grant.
    pub(super) fn start_practice(&mut self) {
        self.is_practice = true;
        self.address = Address::parse(PRACTICE_URL);
        self.url_hash = url_hash(PRACTICE_URL);
        self.share();
    }

    pub(super) fn share(&mut self) {
        self.access = if self.address.is_some() { Access::Shared } else { Access::Restricted };
        self.link.invalidate();
    }

    pub(super) fn stop_sharing(&mut self, id: TabId, out: &mut Outbox) {
        self.access = Access::Stopped;
        self.link.leave(id, out);
    }

    pub(super) fn set_blocked(&mut self, is_blocked: bool) {
        if is_blocked {
            self.access = Access::Blocked;
        } else if self.is_blocked() {
            self.access = Access::Unshared;
        }
    }

    pub(super) fn on_opened(&mut self) {
        self.is_loading = true;
    }

    pub(super) fn arrange(&mut self, info: &TabInfo) {
        self.window = info.window;
        self.index = info.index;
    }

    pub(super) fn update(&mut self, info: &TabInfo, kept: &KeptSites, out: &mut Outbox) -> Vec<TabChange> {
        self.arrange(info);
        self.url = if self.is_practice { PRACTICE_URL.to_owned() } else { info.url.clone().unwrap_or_default() };
        let before = std::mem::replace(&mut self.address, Address::parse(&self.url));
        let has_moved = std::mem::replace(&mut self.url_hash, url_hash(&self.url)) != self.url_hash;
        let load_changed = std::mem::replace(&mut self.is_loading, info.loading) != info.loading;
        self.is_incognito = info.incognito;
        self.title = Clean::new(info.title.as_deref().unwrap_or_default(), NAME_LIMIT);

        if has_moved || load_changed {
            self.badge.take_if(|badge| *badge != Badge::None || self.access != Access::Unshared);
        }

        let mut changes = Vec::new();
        let site = self.address.as_ref().map(|address| &address.site);
        let is_kept = site.is_some_and(|site| kept.covers(site));
        // Chrome hides the address of a tab that is not shared, so there any load may be of another site.
        if before.as_ref().map_or(load_changed && info.loading, |before| site != Some(&before.site)) {
            self.sites_left += 1;
            changes.push(TabChange::OtherSite);
        }
        match (&self.access, before) {
            (Access::Shared, Some(before)) if site != Some(&before.site) && !is_kept => {
                self.access = Access::Left(before.site);
                self.link.leave(info.id, out);
                changes.push(TabChange::Left);
            }
            (Access::Shared, before) if has_moved || before != self.address => {
                self.link.forget();
                changes.push(TabChange::OtherPage);
            }
            (Access::Shared, _) if load_changed => self.link.invalidate(),
            (Access::Left(_), _) if is_kept => self.share(),
            (Access::Restricted, _) if load_changed && info.loading => self.access = Access::Unshared,
            _ => {}
        }
        changes
    }

    pub(super) fn show_badge(&mut self, id: TabId, badge: Badge, out: &mut Outbox) {
        let never_had_one = self.access == Access::Unshared && self.badge.is_none() && badge == Badge::None;
        if !never_had_one && self.badge.replace(badge) != Some(badge) {
            out.push(badge.on(id));
        }
    }

    pub(super) fn forget_badge(&mut self) {
        self.badge = None;
    }
}

/// A jump to an anchor stays in the same place, and a change of route does not.
fn url_hash(url: &str) -> u64 {
    let without_anchor = url.split_once('#').filter(|(_, fragment)| !fragment.starts_with(['/', '!']));
    BuildHasherDefault::<DefaultHasher>::default().hash_one(without_anchor.map_or(url, |(page, _)| page))
}
