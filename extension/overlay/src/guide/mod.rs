//! Routes each event to the tab, panel or task that it concerns, then brings everything outside
//! up to date.

mod gestures;
mod helper;
mod intents;
mod lending;
mod noting;
mod pages;
mod recording;
mod recovery;
mod saving;
mod shelving;
mod showing;
mod walking;

use std::collections::BTreeMap;

use guide_protocol::conversation::Mode;
use guide_protocol::helper::FromHelper;
use guide_protocol::panel::{Notice, Shortcuts, Surface, ToPanel};
use guide_tasks::library::Item;
use guide_tasks::recording::Recording;
use guide_tasks::walkthrough::{Command, Source};
use serde::{Deserialize, Serialize};

use crate::backups::Backups;
use crate::blocked::BlockedSites;
use crate::boundary::Outbox;
use crate::draft::Draft;
use crate::kept::KeptSites;
use crate::link::HelperLink;
use crate::preferences::Preferred;
use crate::shelf::Shelf;
use crate::tab::Tab;
use crate::unfinished::Unfinished;
use crate::view::Panel;
use crate::voice::VoiceTurn;
use crate::walk::Walk;
use crate::{Effect, Event, Millis, PanelId, TabId, TabInfo, WindowId, words};

/// Chrome stops a worker that has been idle for 30 seconds, and a press that leaves the page then never reaches it.
const KEEP_ALIVE: Millis = 20_000;

#[derive(Default)]
pub struct Guide {
    tabs: BTreeMap<TabId, Tab>,
    lasting: Lasting,
    active: BTreeMap<WindowId, TabId>,
    panels: Vec<Panel>,
    helper: HelperLink,
    /// When the wizard next looks for a helper that was missing.
    helper_retry: Option<Millis>,
    voice: Option<VoiceTurn>,
    shelf: Shelf,
    mirror: lending::Mirror,
    backups: Backups,
    unfinished: Unfinished,
    preferred: Preferred,
    blocked: BlockedSites,
    kept: KeptSites,
    shortcuts: Shortcuts,
    saved: String,
    timer: Option<Millis>,
    out: Outbox,
}

/// What outlasts the worker, besides the tabs.
#[derive(Default, Deserialize, Serialize)]
struct Lasting {
    /// The window that the person was last in.
    front: Option<WindowId>,
    /// Absent until the user has chosen.
    mode: Option<Mode>,
    takes_screenshots: bool,
    last_turn: u32,
    walk: Option<Walk>,
    session: Option<recording::Session>,
    draft: Option<Draft>,
    last_draft: u32,
    undo: Option<shelving::Undo>,
    /// The copy of a recording that is being made ready for export.
    review: Option<Item<Recording>>,
}

impl Guide {
    pub fn handle(&mut self, now: Millis, event: Event) -> Vec<Effect> {
        // Restored tabs are not acted on until the survey says which of them still exist.
        let is_start = matches!(event, Event::Started { .. });
        self.route(now, event);
        if !is_start {
            self.advance(now);
            self.show_panels(now);
            self.save();
            self.set_timer(now);
        }
        std::mem::take(&mut self.out.effects)
    }

    fn route(&mut self, now: Millis, event: Event) {
        match event {
            Event::Started { stored, locale, crashed } => self.restore(stored, &locale, crashed),
            Event::Surveyed { tabs, kept, shortcuts } => {
                (self.kept, self.shortcuts) = (KeptSites(kept), shortcuts);
                let gone: Vec<TabId> =
                    self.tabs.keys().copied().filter(|id| tabs.iter().all(|tab| tab.id != *id)).collect();
                gone.into_iter().for_each(|tab| self.close_tab(now, tab));
                tabs.iter().for_each(|tab| _ = self.update_tab(tab));
            }
            Event::Invoked { tab, talk } => {
                self.update_tab(&tab).share();
                self.lasting.front = Some(tab.window);
                if let Some((walk, address)) = self.lasting.walk.as_mut().zip(self.tabs[&tab.id].address.as_ref())
                    && !walk.has_missed_its_page(&self.tabs[&tab.id])
                    && !self.blocked.covers(&address.site)
                {
                    walk.itinerary.shared(tab.id, &address.site);
                }
                self.helper.refresh(&mut self.out);
                if talk {
                    self.talk(now, tab.id, false);
                }
            }
            Event::Stepped { forward } => {
                let command = if forward { Command::Next } else { Command::Back };
                self.front_tab().into_iter().for_each(|tab| self.command(now, tab, command));
            }
            Event::TabOpened { tab, opener } => {
                self.lasting.session.iter_mut().for_each(|session| session.recorder.tab_opened(now, tab.0));
                self.tabs.entry(tab).or_default().loading = true;
                if let Some(walk) = &mut self.lasting.walk {
                    walk.itinerary.tab_opened(now, tab, opener);
                }
            }
            Event::Arranged { tabs } => {
                for info in tabs {
                    self.tabs.entry(info.id).and_modify(|tab| (tab.window, tab.index) = (info.window, info.index));
                }
            }
            Event::WindowFocused { window } if self.active.contains_key(&window) => self.lasting.front = Some(window),
            Event::WindowFocused { .. } => {}
            Event::TabUpdated { tab } => _ = self.update_tab(&tab),
            Event::TabActivated { tab, window } => {
                self.active.insert(window, tab);
                self.lasting.front = Some(window);
                self.tabs.values_mut().filter_map(|tab| tab.page.shoot()).for_each(|shoot| shoot.is_disturbed = true);
            }
            Event::TabClosed { tab } => self.close_tab(now, tab),
            Event::PanelOpened { panel, window, surface, tab } => {
                self.open_panel(now, Panel::new(panel, window, surface, tab))
            }
            Event::PanelClosed { panel } => self.close_panel(now, panel),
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
            Event::ProbeSaid { tab, notice } => self.probe_said(now, tab, notice),
            Event::HelperSaid { json } => self
                .helper_said(now, serde_json::from_str(&json).unwrap_or(FromHelper::Refused { reason: String::new() })),
            Event::HelperClosed { error } => self.helper_closed(now, &error),
            Event::StoreRefused { store } => self.notify(None, &words::store_refused(store)),
            Event::Woke => self.timer = None,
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

    fn close_tab(&mut self, now: Millis, id: TabId) {
        self.withdraw(now, id);
        self.active.retain(|_, active| *active != id);
        if self.voice.as_ref().is_some_and(|voice| voice.tab == id) {
            self.cancel_voice();
        }
        let Some(mut closed) = self.tabs.remove(&id) else { return };
        closed.page.stop_model(&mut self.out);
        closed.page.withdraw_questions(&mut self.out);
        self.lasting.session.iter_mut().for_each(|session| session.recorder.tab_closed(id.0));
        let page = closed.address.is_some().then(|| closed.page_id());
        if self.lasting.walk.as_mut().is_some_and(|walk| !walk.tab_closed(now, id, page.as_ref())) {
            self.end_walk();
        }
    }

    fn open_panel(&mut self, now: Millis, mut panel: Panel) {
        // A window has one side panel, so one that is still listed was closed only to be opened again.
        let is_replaced = |old: &mut Panel| old.tab.is_none() && panel.tab.is_none() && old.window == panel.window;
        if let Some(old) = self.panels.extract_if(.., is_replaced).last() {
            panel.place = old.place;
            panel.tell(&ToPanel::Unsent(old.unsent), &mut self.out);
        }
        // The practice page also connects again after each restart of the worker.
        if let Some(id) = panel.tab.filter(|_| panel.surface == Surface::Practice)
            && !self.tabs.entry(id).or_default().is_practice
        {
            self.tabs.entry(id).or_default().start_practice();
            self.start_walk(now, id, Source::Practice, words::practice_tour());
        }
        self.panels.push(panel);
    }

    fn close_panel(&mut self, now: Millis, id: PanelId) {
        let Some(closed) = self.panels.extract_if(.., |panel| panel.id == id).last() else { return };
        if let Some(id) = closed.tab.filter(|id| self.tabs.get(id).is_some_and(|tab| tab.is_practice)) {
            self.withdraw(now, id);
            self.tabs.insert(id, Tab::default());
            self.lasting.walk.take_if(|walk| walk.tab == id);
        }
        // The microphone is never open, nor the page covered, with nothing to show it.
        if closed.surface != Surface::Practice && !self.has_panel() {
            self.cancel_voice();
            self.stop_models();
        }
        if closed.surface == Surface::Panel {
            self.lasting.draft.iter_mut().for_each(|draft| _ = draft.lift_shield());
            self.leave_place(closed.place);
        }
    }

    /// The tab that the person is looking at.
    fn front_tab(&self) -> Option<TabId> {
        let in_front = self.lasting.front.and_then(|window| self.active.get(&window));
        in_front.or_else(|| self.active.values().next()).copied()
    }

    /// For one tab, or for each that has a panel beside it.
    fn notify(&mut self, tab: Option<TabId>, notice: &Notice) {
        for id in tab.map_or_else(|| self.watched_tabs(), |tab| vec![tab]) {
            self.tabs.entry(id).or_default().notice = Some(notice.clone());
        }
    }

    fn advance(&mut self, now: Millis) {
        self.advance_lending(now);
        self.advance_helper(now);
        // A replay may move to another tab, and a step may be planned, and each needs another round.
        loop {
            let shown_on = self.lasting.walk.as_ref().map(|walk| walk.tab);
            let tabs: Vec<TabId> = self.tabs.keys().copied().collect();
            tabs.iter().for_each(|&id| self.advance_access(id));
            self.advance_recording(now);
            self.advance_walk(now);
            if shown_on != self.lasting.walk.as_ref().map(|walk| walk.tab) {
                continue;
            }
            self.advance_notes(now);
            tabs.iter().for_each(|&id| self.advance_page(now, id));
            if !self.take_planned_step(now) {
                break;
            }
        }
        self.announce_step(now);
        self.advance_backup(now);
        self.advance_lending(now);
    }

    fn set_timer(&mut self, now: Millis) {
        let pages = self.tabs.values().map(|tab| tab.page.deadline());
        let is_in_sight = |walk: &&Walk| self.tabs.get(&walk.tab).is_some_and(|tab| tab.readable_address().is_some());
        let tour = self.lasting.walk.as_ref().filter(is_in_sight).and_then(|walk| walk.tour.deadline(now));
        let voice = self.voice.as_ref().map(|voice| voice.deadline);
        let is_listening = self.lasting.session.is_some() || self.lasting.walk.as_ref().filter(is_in_sight).is_some();
        let next = pages
            .chain([
                is_listening.then_some(now + KEEP_ALIVE),
                tour,
                voice,
                self.helper.greeting_due,
                self.helper_retry,
                self.mirror.lingers_until,
            ])
            .flatten()
            .min();
        match next {
            Some(next) if self.timer.is_none_or(|timer| next < timer) => {
                self.timer = Some(next);
                self.out.push(Effect::WakeAfter { ms: u32::try_from(next.saturating_sub(now)).unwrap_or(u32::MAX) });
            }
            None if self.timer.take().is_some() => self.out.push(Effect::Rest),
            _ => {}
        }
    }
}
