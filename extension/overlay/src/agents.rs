//! What coding agents are shown: the tabs with Eyes on, and their copy of the library.

use std::sync::Arc;

use guide_i18n::say;
use guide_page::sanitize::{Site, mask_secrets};
use guide_protocol::eyes::EyesPage;
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::Notice;
use guide_tasks::library::Library;
use serde::{Deserialize, Serialize};

use crate::boundary::ByTab;
use crate::helper_link::{HelperLink, Loss, LossKind};
use crate::library::LibraryStore;
use crate::outbox::{Outbox, Want};
use crate::tabs::Tabs;
use crate::{Millis, TabId};

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Agents {
    eyes: ByTab<Eyes>,
    /// The library's revision that the helper was last sent. A worker that starts takes the copy to be as it left it.
    #[serde(skip)]
    sent: u32,
    #[serde(skip)]
    is_helper_new: bool,
    /// The tab beside which the library's switch was pressed, until a helper has been told.
    #[serde(skip)]
    switched_at: Option<TabId>,
}

#[derive(Deserialize, Serialize)]
struct Eyes {
    /// It was switched on for this site, and ends with it.
    site: Site,
    #[serde(skip)]
    told: Option<EyesPage>,
    /// That of the reading last looked at.
    #[serde(skip)]
    serial: Option<u32>,
}

impl Agents {
    pub fn has_eyes(&self, tab: TabId) -> bool {
        self.eyes.contains_key(&tab)
    }

    fn is_copy_due(&self, library: &LibraryStore) -> bool {
        !library.profile().is_empty() && (self.is_helper_new || self.sent != library.revision())
    }

    pub fn wants_helper(&self, library: &LibraryStore) -> bool {
        self.is_copy_due(library) || !self.eyes.is_empty()
    }

    pub fn open_eyes(&mut self, id: TabId, tabs: &Tabs, out: &mut Outbox) {
        if let Some(site) = tabs.require_readable(id, out).and_then(|tab| tab.site()) {
            self.eyes.insert(id, Eyes::new(site.clone()));
            out.want(Want::ClearNotice(id));
        }
    }

    pub fn close_eyes(&mut self, now: Millis, id: TabId, helper: &mut HelperLink, out: &mut Outbox) {
        if self.eyes.remove(&id).is_some() && helper.is_ready() {
            out.tell_helper(&ToHelper::EyesOff { tab: id.0 });
            helper.linger(now);
        }
    }

    pub fn share_library(&mut self, now: Millis, tab: TabId, on: bool, library: &mut LibraryStore, out: &mut Outbox) {
        self.switched_at = library.share_with_agents(now, tab, on, out).map(|()| tab);
    }

    pub fn on_new_helper(&mut self) {
        self.is_helper_new = true;
        for eyes in self.eyes.values_mut() {
            *eyes = Eyes::new(eyes.site.clone());
        }
    }

    /// With no helper to write the files, a switch must not say that it has done its work.
    pub fn on_helper_lost(&mut self, now: Millis, loss: &Loss, library: &mut LibraryStore, out: &mut Outbox) {
        let why = match loss.kind {
            LossKind::Passing => return,
            LossKind::Lasting => loss.notice.clone(),
            LossKind::NeverStarted => Notice::with_command(say!("agents-need-helper"), "browser-guide init"),
        };
        match self.switched_at.take() {
            Some(tab) if library.shares_with_agents() => {
                library.share_with_agents(now, tab, false, out);
                out.notify(tab, why.clone());
            }
            Some(tab) => {
                out.notify(tab, Notice::with_command(say!("agents-copy-not-removed"), "browser-guide notes --clear"))
            }
            None => {}
        }
        for tab in std::mem::take(&mut self.eyes).into_keys() {
            out.notify(tab, why.clone());
        }
    }

    pub fn advance(
        &mut self,
        now: Millis,
        tabs: &Tabs,
        library: &LibraryStore,
        helper: &mut HelperLink,
        out: &mut Outbox,
    ) {
        let left = self.eyes.iter().filter(|(id, eyes)| tabs.get(**id).shared_site() != Some(&eyes.site));
        for id in left.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.close_eyes(now, id, helper, out);
        }
        if !helper.is_ready() {
            return;
        }
        if self.is_copy_due(library) {
            self.sent = library.revision();
            self.is_helper_new = false;
            self.switched_at = None;
            helper.linger(now);
            let copy = library.shares_with_agents().then(|| Box::new(for_agents(library.items())));
            out.tell_helper(&ToHelper::Mirror { profile: library.profile().to_owned(), library: copy });
        }
        for (&id, eyes) in &mut self.eyes {
            if let Some(page) = eyes.update(now, id, tabs) {
                out.tell_helper(&ToHelper::EyesOn(Box::new(page)));
            }
        }
    }
}

impl Eyes {
    fn new(site: Site) -> Self {
        Self { site, told: None, serial: None }
    }

    /// Gives what to tell the helper, if anything is new.
    fn update(&mut self, now: Millis, id: TabId, tabs: &Tabs) -> Option<EyesPage> {
        let tab = tabs.get(id);
        let (position, reading) = (tab.position(id), tab.link().reading());
        let place = EyesPage {
            tab: position.tab,
            window: position.window,
            position: position.position,
            is_active: tabs.is_active(id),
            is_stale: tab.is_loading() || tab.link().is_unreachable() || reading.is_none(),
            query: tab.page_id().query.map(|query| query.without_words()),
            ..EyesPage::default()
        };
        let told = self.told.take();
        let before = told.as_ref().map_or((None, now), |told| (told.snapshot.clone(), told.captured_at));
        // A page that has only scrolled has a new reading and the same snapshot.
        let newer = reading.filter(|reading| self.serial.replace(reading.serial()) != Some(reading.serial()));
        let newer = newer.map(|reading| &**reading.snapshot()).filter(|&newer| before.0.as_deref() != Some(newer));
        let (snapshot, captured_at) = newer.map_or(before, |newer| (Some(Arc::new(newer.clone())), now));
        let is_moved = told.is_none_or(|told| EyesPage { snapshot: None, captured_at: 0, ..told } != place);
        let current = self.told.insert(EyesPage { snapshot, captured_at, ..place });
        (newer.is_some() || is_moved).then(|| current.clone())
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
