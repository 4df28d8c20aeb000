//! What coding agents are shown: the tabs with Eyes on, and the mirror of the library.

use guide_page::sanitize::mask_secrets;
use guide_protocol::eyes::EyesPage;
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::Notice;
use guide_tasks::library::Library;

use super::Guide;
use crate::eyes::Eyes;
use crate::{Millis, TabId, words};

/// The helper is kept for this long after it was sent something to write.
const LINGER: Millis = 2000;

#[derive(Default)]
pub(super) struct Mirror {
    /// The shelf's revision that the helper was last sent. Absent when a new helper must be told.
    sent: Option<u32>,
    pub lingers_until: Option<Millis>,
    /// The tab beside which the switch was pressed, until a helper has been told.
    switched_at: Option<TabId>,
}

impl Mirror {
    /// A worker that has just started takes the file to be as it left it.
    pub fn restored() -> Self {
        Self { sent: Some(0), ..Self::default() }
    }

    pub fn linger(&mut self, now: Millis) {
        self.lingers_until = Some(now + LINGER);
    }
}

impl Guide {
    pub(super) fn switch_eyes(&mut self, now: Millis, id: TabId, on: bool) {
        self.helper.try_again();
        let tab = self.tabs.entry(id).or_default();
        match tab.readable_address() {
            _ if !on => self.withdraw(now, id),
            Some(address) => (tab.eyes, tab.notice) = (Some(Eyes::new(address.site.clone())), None),
            None => tab.notice = Some(words::share_first(&self.shortcuts)),
        }
    }

    pub(super) fn withdraw(&mut self, now: Millis, id: TabId) {
        if self.tabs.get_mut(&id).and_then(|tab| tab.eyes.take()).is_some() && self.helper.has_agent_protocol() {
            self.out.tell_helper(&ToHelper::EyesOff { tab: id.0 });
            self.mirror.linger(now);
        }
    }

    pub(super) fn share_with_agents(&mut self, now: Millis, tab: TabId, on: bool) {
        self.helper.try_again();
        let stored = self.store(tab, |contents| {
            contents.shares_with_agents = on;
            if contents.profile.is_empty() {
                contents.profile = format!("{now:x}");
            }
        });
        self.mirror.switched_at = stored.map(|()| tab);
    }

    /// With no helper that can write the files, a switch must not say that it has done its work.
    pub(super) fn cannot_lend(&mut self, why: &Notice) {
        match self.mirror.switched_at.take() {
            Some(tab) if self.shelf.shares_with_agents => {
                self.store(tab, |contents| contents.shares_with_agents = false);
                self.notify(Some(tab), why);
            }
            Some(tab) => self.notify(Some(tab), &words::copy_not_removed()),
            None => {}
        }
        for tab in self.tabs.values_mut().filter(|tab| tab.eyes.is_some()) {
            (tab.eyes, tab.notice) = (None, Some(why.clone()));
        }
    }

    /// A new helper has been told nothing.
    pub(super) fn lend_again(&mut self) {
        self.mirror.sent = None;
        let lent = self.tabs.values_mut().filter_map(|tab| tab.eyes.as_mut());
        lent.for_each(|eyes| *eyes = Eyes::new(eyes.site.clone()));
        if !self.helper.has_agent_protocol() {
            self.cannot_lend(&words::helper_is_other_version());
        }
    }

    fn is_mirror_due(&self) -> bool {
        !self.shelf.profile.is_empty() && self.mirror.sent != Some(self.shelf.revision)
    }

    pub(super) fn is_lending(&self) -> bool {
        self.is_mirror_due() || self.mirror.lingers_until.is_some() || self.tabs.values().any(|tab| tab.eyes.is_some())
    }

    pub(super) fn advance_lending(&mut self, now: Millis) {
        self.mirror.lingers_until.take_if(|until| now >= *until);
        let has_left = |(id, tab): (&TabId, &crate::tab::Tab)| {
            let site = tab.address.as_ref().filter(|_| tab.is_shared()).map(|address| &address.site);
            tab.eyes.as_ref().filter(|eyes| Some(&eyes.site) != site).map(|_| *id)
        };
        self.tabs.iter().filter_map(has_left).collect::<Vec<_>>().into_iter().for_each(|id| self.withdraw(now, id));
        if !self.helper.has_agent_protocol() {
            if self.helper.status.is_some() {
                self.cannot_lend(&words::helper_is_other_version());
                self.mirror.sent = Some(self.shelf.revision);
            }
            return;
        }
        if self.is_mirror_due() {
            self.mirror =
                Mirror { sent: Some(self.shelf.revision), lingers_until: Some(now + LINGER), switched_at: None };
            let library = self.shelf.shares_with_agents.then(|| Box::new(for_agents(&self.shelf.library)));
            self.out.tell_helper(&ToHelper::Mirror { profile: self.shelf.profile.clone(), library });
        }
        for (id, tab) in &mut self.tabs {
            let place = EyesPage {
                tab: id.0,
                window: tab.window.0,
                position: tab.index + 1,
                is_active: self.active.get(&tab.window) == Some(id),
                is_stale: tab.loading || tab.page.is_unreachable() || tab.page.reading().is_none(),
                query: tab.eyes.as_ref().and_then(|_| tab.page_id().query).map(|query| query.without_words()),
                ..EyesPage::default()
            };
            if let Some(page) = tab.eyes.as_mut().and_then(|eyes| eyes.update(now, place, tab.page.reading())) {
                self.out.tell_helper(&ToHelper::EyesOn(Box::new(page)));
            }
        }
    }
}

/// An agent hands what it reads to a model, so a key that was pasted into a note stays behind.
fn for_agents(library: &Library) -> Library {
    let mut library = library.outgoing();
    let notes = library.notes.iter_mut().map(|note| &mut note.body.text);
    let steps = library.recordings.iter_mut().flat_map(|recording| &mut recording.body.steps);
    for words in notes.chain(steps.map(|step| &mut step.note)) {
        *words = mask_secrets(words);
    }
    library
}
