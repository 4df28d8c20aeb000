//! Routes each event to the tab, panel or voice turn that it concerns, then brings everything
//! outside up to date.

mod helper;
mod intents;

use std::collections::BTreeMap;

use guide_core::messages::conversation::Mode;
use guide_core::messages::helper::{FromHelper, ToHelper};
use guide_core::messages::panel::{Notice, Shortcuts, View, Voice};
use guide_core::messages::probe::ProbeNotice;
use serde::{Deserialize, Serialize};

use crate::blocked::BlockedSites;
use crate::boundary::{Outbox, to_json};
use crate::kept::KeptSites;
use crate::link::HelperLink;
use crate::page::Wants;
use crate::tab::{Access, Tab};
use crate::view::{self, Panel};
use crate::voice::VoiceTurn;
use crate::{Effect, Event, Millis, TabId, TabInfo, WindowId, words};

/// Chrome drops this state when the browser closes or the extension is updated, so another
/// version is never migrated.
const SAVED_VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Saved<Tabs> {
    version: u32,
    last_turn: u32,
    mode: Option<Mode>,
    takes_screenshots: bool,
    tabs: Tabs,
}

#[derive(Default)]
pub struct Guide {
    tabs: BTreeMap<TabId, Tab>,
    active: BTreeMap<WindowId, TabId>,
    panels: Vec<Panel>,
    helper: HelperLink,
    voice: Option<VoiceTurn>,
    /// Absent until the user has chosen.
    mode: Option<Mode>,
    takes_screenshots: bool,
    blocked: BlockedSites,
    kept: KeptSites,
    shortcuts: Shortcuts,
    last_turn: u32,
    saved: String,
    timer: Option<Millis>,
    out: Outbox,
}

impl Guide {
    pub fn handle(&mut self, now: Millis, event: Event) -> Vec<Effect> {
        // Restored tabs are not acted on until the survey says which of them still exist.
        let is_start = matches!(event, Event::Started { .. });
        self.route(now, event);
        if !is_start {
            self.advance(now);
            self.show_panels();
            self.save();
            self.set_timer(now);
        }
        std::mem::take(&mut self.out.effects)
    }

    fn route(&mut self, now: Millis, event: Event) {
        match event {
            Event::Started { saved, blocked, crashed } => {
                self.blocked = BlockedSites::restore(blocked.as_deref());
                self.restore(saved.unwrap_or_default(), crashed);
            }
            Event::Surveyed { tabs, kept, shortcuts } => {
                (self.kept, self.shortcuts) = (KeptSites(kept), shortcuts);
                self.tabs.retain(|id, _| tabs.iter().any(|tab| tab.id == *id));
                tabs.iter().for_each(|tab| _ = self.update_tab(tab));
            }
            Event::Invoked { tab, talk } => {
                self.update_tab(&tab).share();
                self.helper.refresh(&mut self.out);
                if talk {
                    self.talk(now, tab.id);
                }
            }
            Event::TabUpdated { tab } => _ = self.update_tab(&tab),
            Event::TabActivated { tab, window } => {
                self.active.insert(window, tab);
                self.tabs.values_mut().filter_map(|tab| tab.page.shoot()).for_each(|shoot| shoot.is_disturbed = true);
            }
            Event::TabClosed { tab } => {
                if let Some(mut closed) = self.tabs.remove(&tab) {
                    closed.page.stop_model(&mut self.out);
                    closed.page.withdraw_questions(&mut self.out);
                }
                self.active.retain(|_, active| *active != tab);
                if self.voice.as_ref().is_some_and(|voice| voice.tab == tab) {
                    self.cancel_voice();
                }
            }
            Event::PanelOpened { panel, window } => self.panels.push(Panel::new(panel, window)),
            Event::PanelClosed { panel } => {
                self.panels.retain(|open| open.id != panel);
                // The microphone is never open with nothing to show it.
                if self.panels.is_empty() {
                    self.cancel_voice();
                    self.stop_models();
                }
            }
            Event::PanelSaid { panel, json } => {
                if let Ok(intent) = serde_json::from_str(&json) {
                    self.obey(now, panel, intent);
                }
            }
            Event::ProbeReplied { tab: id, call, reply } => {
                let wants = self.wants(id);
                if let Some(tab) = self.tabs.get_mut(&id)
                    && tab.page.replied(now, call, reply, &wants)
                {
                    tab.notice = Some(words::sandboxed_page());
                }
            }
            Event::Captured { tab, call, picture } => self.tabs.entry(tab).or_default().page.captured(call, picture),
            Event::ProbeSaid { tab: id, notice } => {
                if let Some(tab) = self.tabs.get_mut(&id) {
                    tab.page.notice(notice);
                    if notice == ProbeNotice::Dismissed {
                        // The probe has cleared the page, whatever else this undoes.
                        tab.page.guidance.take_if(|_| self.voice.is_none());
                        self.cancel(id);
                    }
                }
            }
            Event::HelperSaid { json } => {
                self.helper_said(now, serde_json::from_str(&json).unwrap_or(FromHelper::Unknown))
            }
            Event::HelperClosed { error } => self.helper_closed(now, &error),
            Event::Woke => self.timer = None,
        }
    }

    fn restore(&mut self, json: String, crashed: bool) {
        if let Ok(Saved { version: SAVED_VERSION, last_turn, mode, takes_screenshots, tabs }) =
            serde_json::from_str(&json)
        {
            (self.mode, self.takes_screenshots) = (mode, takes_screenshots);
            (self.last_turn, self.tabs, self.saved) = (last_turn, tabs, json);
        }
        // Asking again could trap again, without end.
        if crashed {
            self.tabs.values_mut().for_each(|tab| tab.page.fail_questions(&words::crashed()));
        }
    }

    fn update_tab(&mut self, info: &TabInfo) -> &mut Tab {
        if info.active {
            self.active.insert(info.window, info.id);
        }
        let tab = self.tabs.entry(info.id).or_default();
        tab.update(info, &self.kept, &mut self.out);
        tab
    }

    /// For one tab, or for each that has a panel beside it.
    fn notify(&mut self, tab: Option<TabId>, notice: &Notice) {
        for id in tab.map_or_else(|| self.watched_tabs(), |tab| vec![tab]) {
            self.tabs.entry(id).or_default().notice = Some(notice.clone());
        }
    }

    /// The tabs that have a panel beside them.
    fn watched_tabs(&self) -> Vec<TabId> {
        self.panels.iter().filter_map(|panel| self.active.get(&panel.window).copied()).collect()
    }

    fn wants(&self, id: TabId) -> Wants {
        Wants {
            preview: self
                .panels
                .iter()
                .any(|panel| panel.preview_is_open && self.active.get(&panel.window) == Some(&id)),
            loading: self.tabs.get(&id).is_some_and(|tab| tab.loading),
            may_have_model: self.helper.is_up() && self.helper.status.is_none(),
            has_meaning: self.helper.status.as_ref().is_some_and(|status| status.meaning),
            is_listening: self.voice.is_some(),
            prime: self.voice_to_prime(id),
            model: self.helper.status.as_ref().and_then(|status| Some((status.active()?.engine, status.page_bytes))),
            site: self.tabs.get(&id).and_then(Tab::memory_site),
        }
    }

    fn advance(&mut self, now: Millis) {
        self.advance_helper(now);
        let watched = self.watched_tabs();
        for id in self.tabs.keys().copied().collect::<Vec<_>>() {
            self.advance_access(id, watched.contains(&id));
            self.advance_page(now, id);
        }
    }

    fn advance_access(&mut self, id: TabId, is_watched: bool) {
        let tab = self.tabs.entry(id).or_default();
        let is_kept = tab.address.as_ref().is_some_and(|address| self.kept.covers(&address.site));
        if is_kept && is_watched && tab.access == Access::Unshared {
            tab.share();
        }
        tab.enforce(id, &self.blocked, &mut self.out);
    }

    fn advance_page(&mut self, now: Millis, id: TabId) {
        let wants = self.wants(id);
        let voice = self.voice.as_ref().filter(|voice| voice.tab == id && voice.phase != Voice::Starting);
        let overlay = voice.map(|voice| words::voice_scene(voice, &self.shortcuts));
        let tab = self.tabs.entry(id).or_default();
        if tab.is_shared() {
            tab.page.advance(now, id, &wants, overlay, &mut self.out);
        }
        if std::mem::take(&mut tab.page.has_missed_meaning) {
            tab.notice = Some(words::meaning_was_late());
        }
        let is_marked = tab.is_shared() && !tab.page.is_unreachable();
        if tab.access != Access::Unshared && tab.marked.replace(is_marked) != Some(is_marked) {
            self.out.push(words::mark(id, is_marked));
        }

        let status = self.helper.status.as_ref();
        if let Some(text) = tab.page.unspoken.take().filter(|_| status.is_some_and(|status| status.speak)) {
            self.out.tell_helper(&ToHelper::Speak { text });
        }
        let site = wants.site.filter(|_| status.is_some_and(|status| status.memory));
        if site != tab.recalled {
            tab.remembered.clear();
            tab.recalled.clone_from(&site);
            site.into_iter().for_each(|site| self.out.tell_helper(&ToHelper::Recall { site }));
        }
    }

    fn show_panels(&mut self) {
        let (no_tab, mode) = (Tab::default(), self.mode());
        for panel in &mut self.panels {
            let id = self.active.get(&panel.window);
            let tab = id.and_then(|id| self.tabs.get(id)).unwrap_or(&no_tab);
            let others = self.tabs.iter().filter(|(other, tab)| Some(*other) != id && tab.is_shared());
            let view = View {
                sharing: view::sharing(tab, &self.kept, &self.shortcuts),
                also_shared: others.map(|(_, tab)| view::title(tab)).collect(),
                turns: tab.page.turns.clone(),
                showing: tab
                    .page
                    .guidance
                    .as_ref()
                    .filter(|guidance| guidance.is_shown())
                    .map(|guidance| guidance.turn),
                voice: self.voice.as_ref().map_or(Voice::Idle, |voice| voice.phase),
                hearing: self.voice.as_ref().map(|voice| voice.words.clone()).unwrap_or_default(),
                reminder: self.voice.as_ref().map(|voice| words::reminder(voice, &self.shortcuts)).unwrap_or_default(),
                voice_settings: self.helper.voice_settings.clone(),
                is_speaking: self.helper.is_speaking,
                mode,
                takes_screenshots: self.takes_screenshots,
                status: self.helper.status.clone(),
                remembered: view::remembered(tab),
                origin: tab.address.as_ref().map(|address| address.site.origin()),
                blocked: self.blocked.hosts.clone(),
                notice: tab.notice.clone(),
                shortcuts: self.shortcuts.clone(),
            };
            panel.show(view, &tab.page, &mut self.out);
        }
    }

    fn save(&mut self) {
        let tabs: BTreeMap<_, _> = self.tabs.iter().filter(|(_, tab)| tab.is_worth_saving()).collect();
        let Self { last_turn, mode, takes_screenshots, .. } = *self;
        let json = to_json(&Saved { version: SAVED_VERSION, last_turn, mode, takes_screenshots, tabs });
        if json != self.saved {
            self.saved.clone_from(&json);
            self.out.push(Effect::Save { json });
        }
    }

    fn set_timer(&mut self, now: Millis) {
        let deadlines = self
            .tabs
            .values()
            .filter_map(|tab| tab.page.deadline())
            .chain(self.voice.as_ref().map(|voice| voice.deadline));
        if let Some(next) = deadlines.min().filter(|&next| self.timer.is_none_or(|timer| next < timer)) {
            self.timer = Some(next);
            self.out.push(Effect::WakeAfter { ms: u32::try_from(next.saturating_sub(now)).unwrap_or(u32::MAX) });
        }
    }
}
