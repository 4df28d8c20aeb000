//! Whether a tab is shared, and how that changes as it navigates.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use guide_page::sanitize::{Address, Clean, PageId, Site};
use guide_page::snapshot::NAME_LIMIT;
use guide_protocol::conversation::Exchange;
use guide_protocol::panel::Notice;
use serde::{Deserialize, Serialize};

use crate::badge::Badge;
use crate::blocked::BlockedSites;
use crate::boundary::Outbox;
use crate::eyes::Eyes;
use crate::kept::KeptSites;
use crate::page::Page;
use crate::visit::Visit;
use crate::{TabId, TabInfo, WindowId, words};

/// Stands for the bundled practice page, whose own URL is not a web address.
const PRACTICE_URL: &str = "https://practice.invalid/";

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub(crate) enum Access {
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

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Tab {
    pub access: Access,
    /// Known only while Chrome grants us the tab.
    pub address: Option<Address>,
    /// A hash of the whole URL. Two records of one app may differ only in what `address` drops.
    pub place: u64,
    /// How often it has, or may have, gone to another site.
    pub sites_left: u32,
    pub title: Clean,
    pub page: Page,
    pub notice: Option<Notice>,
    pub is_practice: bool,
    pub eyes: Option<Eyes>,
    pub visit: Visit,
    /// Whole, for the conditions of notes. It is never saved or sent.
    #[serde(skip)]
    pub url: String,
    #[serde(skip)]
    pub window: WindowId,
    #[serde(skip)]
    pub index: u32,
    #[serde(skip)]
    pub remembered: Vec<Exchange>,
    /// The origin that `remembered` was asked for.
    #[serde(skip)]
    pub recalled: Option<String>,
    #[serde(skip)]
    incognito: bool,
    #[serde(skip)]
    pub loading: bool,
    /// What the badge shows, when that is known. Chrome clears it on each navigation.
    #[serde(skip)]
    pub marked: Option<Badge>,
}

impl Tab {
    pub fn is_shared(&self) -> bool {
        self.access == Access::Shared
    }

    /// Where it is, while it is shared and answers.
    pub fn readable_address(&self) -> Option<&Address> {
        self.address.as_ref().filter(|_| self.is_shared() && !self.page.is_unreachable())
    }

    /// Which page it shows, with the words of the query that its last reading vouches for.
    pub fn page_id(&self) -> PageId {
        // A restarted worker knows the address a moment before it knows the URL.
        if self.url.is_empty() {
            return self.address.as_ref().map(PageId::from).unwrap_or_default();
        }
        let here = PageId::of(&self.url);
        let read = self.page.anchored_reading().map(|(_, elements)| elements.page_id());
        read.filter(|read| read.is(&here)).cloned().unwrap_or(here)
    }

    /// The practice page carries its own probe, so it needs no grant.
    pub fn start_practice(&mut self) {
        (self.is_practice, self.address, self.place) = (true, Address::parse(PRACTICE_URL), place(PRACTICE_URL));
        self.share();
    }

    pub fn is_worth_saving(&self) -> bool {
        self.access != Access::Unshared || !self.page.turns.is_empty()
    }

    /// The origin that this tab's questions are remembered under. Nothing is kept from incognito.
    pub fn memory_site(&self) -> Option<String> {
        self.address
            .as_ref()
            .filter(|_| self.is_shared() && !self.incognito && !self.is_practice)
            .map(|address| address.site.origin())
    }

    /// It comes before anything is asked of the page, so a blocked site never gets the probe.
    pub fn enforce(&mut self, id: TabId, blocked: &BlockedSites, out: &mut Outbox) {
        let is_blocked =
            !self.is_practice && self.address.as_ref().is_some_and(|address| blocked.covers(&address.site));
        if is_blocked {
            if self.is_shared() {
                self.stop_sharing(id, out);
            }
            self.access = Access::Blocked;
            self.page.refuse_questions(&words::asked_on_blocked_site(), out);
        } else if self.access == Access::Blocked {
            self.access = Access::Unshared;
        }
    }

    pub fn share(&mut self) {
        self.access = if self.address.is_some() { Access::Shared } else { Access::Restricted };
        self.page.doubt();
    }

    pub fn stop_sharing(&mut self, id: TabId, out: &mut Outbox) {
        self.access = Access::Stopped;
        self.page.stop_model(out);
        self.page.leave(id, out);
    }

    pub fn update(&mut self, info: &TabInfo, kept: &KeptSites, out: &mut Outbox) {
        (self.window, self.index) = (info.window, info.index);
        self.url = if self.is_practice { PRACTICE_URL.to_owned() } else { info.url.clone().unwrap_or_default() };
        let address = Address::parse(&self.url);
        let before = std::mem::replace(&mut self.address, address);
        let place = place(&self.url);
        let has_moved = std::mem::replace(&mut self.place, place) != place;
        let load_changed = std::mem::replace(&mut self.loading, info.loading) != info.loading;
        self.incognito = info.incognito;
        self.title = Clean::new(info.title.as_deref().unwrap_or_default(), NAME_LIMIT);

        if has_moved || load_changed {
            self.marked.take_if(|badge| *badge != Badge::None || self.access != Access::Unshared);
        }

        let site = self.address.as_ref().map(|address| &address.site);
        let is_kept = site.is_some_and(|site| kept.covers(site));
        // Chrome hides the address of a tab that is not shared, so there any load may be of another site.
        if before.as_ref().map_or(load_changed && info.loading, |before| site != Some(&before.site)) {
            self.sites_left += 1;
            self.page.refuse_questions(&words::asked_on_another_site(), out);
        }
        match (&self.access, before) {
            (Access::Shared, Some(before)) if site != Some(&before.site) && !is_kept => {
                self.access = Access::Left(before.site);
                self.page.leave(info.id, out);
            }
            (Access::Shared, before) if has_moved || before != self.address => self.page.forget(),
            (Access::Shared, _) if load_changed => self.page.doubt(),
            (Access::Left(_), _) if is_kept => self.share(),
            (Access::Restricted, _) if load_changed && info.loading => self.access = Access::Unshared,
            _ => {}
        }
    }
}

/// A jump to an anchor stays in the same place, and a change of route does not.
fn place(url: &str) -> u64 {
    let without_anchor = url.split_once('#').filter(|(_, fragment)| !fragment.starts_with(['/', '!']));
    BuildHasherDefault::<DefaultHasher>::default().hash_one(without_anchor.map_or(url, |(page, _)| page))
}
