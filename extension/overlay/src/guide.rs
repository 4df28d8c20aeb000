//! Routes each event to the tab, panel or voice turn that it concerns, then brings everything
//! outside up to date.

use std::collections::BTreeMap;

use guide_core::messages::panel::{Intent, Shortcuts, ToPanel, TurnId, View, Voice};
use guide_core::messages::probe::{ProbeNotice, ProbeRequest};
use serde::{Deserialize, Serialize};

use crate::boundary::{Outbox, to_json};
use crate::kept::KeptSites;
use crate::page::Wants;
use crate::tab::{Access, Tab};
use crate::view::{self, Panel};
use crate::voice::{VoiceLink, VoiceNews};
use crate::{Effect, Event, Millis, PanelId, TabId, TabInfo, WindowId, words};

/// Chrome drops this state when the browser closes or the extension is updated, so another
/// version is never migrated.
const SAVED_VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Saved<Tabs> {
    version: u32,
    last_turn: u32,
    tabs: Tabs,
}

#[derive(Default)]
pub struct Guide {
    tabs: BTreeMap<TabId, Tab>,
    active: BTreeMap<WindowId, TabId>,
    panels: Vec<Panel>,
    voice: VoiceLink,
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
            Event::Started { saved, crashed } => self.restore(saved.unwrap_or_default(), crashed),
            Event::Surveyed { tabs, kept, shortcuts } => {
                (self.kept, self.shortcuts) = (KeptSites(kept), shortcuts);
                self.tabs.retain(|id, _| tabs.iter().any(|tab| tab.id == *id));
                tabs.iter().for_each(|tab| _ = self.update_tab(tab));
            }
            Event::Invoked { tab, talk } => {
                self.update_tab(&tab).share();
                if talk {
                    self.talk(now, tab.id);
                }
            }
            Event::TabUpdated { tab } => _ = self.update_tab(&tab),
            Event::TabActivated { tab, window } => _ = self.active.insert(window, tab),
            Event::TabClosed { tab } => {
                self.tabs.remove(&tab);
                self.active.retain(|_, active| *active != tab);
                if self.voice.tab() == Some(tab) {
                    self.voice.cancel(&mut self.out);
                }
            }
            Event::PanelOpened { panel, window } => self.panels.push(Panel::new(panel, window)),
            Event::PanelClosed { panel } => {
                self.panels.retain(|open| open.id != panel);
                // The microphone is never open with nothing to show it.
                if self.panels.is_empty() {
                    self.voice.cancel(&mut self.out);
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
                    && tab.page.replied(now, call, reply, wants)
                {
                    tab.notice = Some(words::sandboxed_page());
                }
            }
            Event::ProbeSaid { tab: id, notice } => {
                if let Some(tab) = self.tabs.get_mut(&id) {
                    tab.page.notice(notice);
                    if notice == ProbeNotice::Dismissed {
                        self.cancel(id);
                    }
                }
            }
            Event::HelperSaid { json } => {
                let news = self.voice.received(now, &json);
                self.hear(news);
            }
            Event::HelperClosed { error } => {
                let news = self.voice.closed(now, &error);
                self.hear(news);
            }
            Event::Woke => self.timer = None,
        }
    }

    fn restore(&mut self, json: String, crashed: bool) {
        if let Ok(Saved { version: SAVED_VERSION, last_turn, tabs }) = serde_json::from_str(&json) {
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

    fn obey(&mut self, now: Millis, panel: PanelId, intent: Intent) {
        let Some(panel) = self.panels.iter_mut().find(|open| open.id == panel) else { return };
        let Some(&id) = self.active.get(&panel.window) else { return };
        let tab = self.tabs.entry(id).or_default();
        match intent {
            Intent::Ask { question } => self.ask(id, &question, false),
            Intent::Talk => self.talk(now, id),
            Intent::Cancel => self.cancel(id),
            Intent::Reveal { rank } if tab.is_shared() => _ = self.out.call_probe(id, ProbeRequest::Reveal { rank }),
            Intent::Reveal { .. } => {}
            Intent::Dismiss => tab.page.guidance = None,
            Intent::Preview { open } => panel.preview_is_open = open,
            Intent::StopSharing => tab.stop_sharing(id, &mut self.out),
            Intent::Forget { pattern } => self.out.push(Effect::GiveUpGrant { pattern }),
            Intent::DismissNotice => tab.notice = None,
        }
    }

    fn ask(&mut self, id: TabId, question: &str, spoken: bool) {
        if let Some(tab) = self.tabs.get_mut(&id).filter(|_| !question.trim().is_empty()) {
            self.last_turn += 1;
            tab.notice = None;
            tab.page.ask(TurnId(self.last_turn), question.trim(), spoken);
            // A page that did not answer before deserves another try.
            if tab.page.is_unreachable() {
                tab.page.doubt();
            }
        }
    }

    fn talk(&mut self, now: Millis, id: TabId) {
        self.tabs.entry(id).or_default().notice = None;
        self.voice.press(now, id, &mut self.out);
    }

    /// Undoes the most recent thing: the spoken question, else a waiting one, else the beacons.
    fn cancel(&mut self, id: TabId) {
        let was_speaking = self.voice.cancel(&mut self.out);
        if let Some(tab) = self.tabs.get_mut(&id)
            && !was_speaking
            && !tab.page.withdraw_questions()
        {
            tab.page.guidance = None;
        }
    }

    fn hear(&mut self, news: Option<VoiceNews>) {
        match news {
            Some(VoiceNews::Level(level)) => {
                self.panels.iter().for_each(|panel| panel.tell(&ToPanel::Level(level), &mut self.out));
            }
            Some(VoiceNews::Heard(tab, text)) => self.ask(tab, &text, true),
            Some(VoiceNews::Trouble(tab, notice)) => {
                for id in tab.map_or_else(|| self.watched_tabs(), |tab| vec![tab]) {
                    self.tabs.entry(id).or_default().notice = Some(notice.clone());
                }
            }
            None => {}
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
        }
    }

    fn advance(&mut self, now: Millis) {
        let news = self.voice.advance(now, !self.panels.is_empty(), &mut self.out);
        self.hear(news);
        let watched = self.watched_tabs();
        for id in self.tabs.keys().copied().collect::<Vec<_>>() {
            let wants = self.wants(id);
            let is_spoken_to = self.voice.tab() == Some(id) && self.voice.phase() != Voice::Starting;
            let overlay = is_spoken_to.then(|| words::voice_scene(self.voice.phase(), &self.shortcuts));
            let Some(tab) = self.tabs.get_mut(&id) else { continue };
            let is_kept = tab.address.as_ref().is_some_and(|address| self.kept.covers(&address.site));
            if is_kept && tab.access == Access::Unshared && watched.contains(&id) {
                tab.share();
            }
            if tab.is_shared() {
                tab.page.advance(now, id, wants, overlay, &mut self.out);
            }
            let is_marked = tab.is_shared() && !tab.page.is_unreachable();
            if tab.access != Access::Unshared && tab.marked.replace(is_marked) != Some(is_marked) {
                self.out.push(words::mark(id, is_marked));
            }
        }
    }

    fn show_panels(&mut self) {
        let no_tab = Tab::default();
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
                voice: self.voice.phase(),
                notice: tab.notice.clone(),
                shortcuts: self.shortcuts.clone(),
            };
            panel.show(view, tab.page.preview.as_deref(), &mut self.out);
        }
    }

    fn save(&mut self) {
        let tabs: BTreeMap<_, _> = self.tabs.iter().filter(|(_, tab)| tab.is_worth_saving()).collect();
        let json = to_json(&Saved { version: SAVED_VERSION, last_turn: self.last_turn, tabs });
        if json != self.saved {
            self.saved.clone_from(&json);
            self.out.push(Effect::Save { json });
        }
    }

    fn set_timer(&mut self, now: Millis) {
        let deadlines = self.tabs.values().filter_map(|tab| tab.page.deadline()).chain(self.voice.deadline());
        if let Some(next) = deadlines.min().filter(|&next| self.timer.is_none_or(|timer| next < timer)) {
            self.timer = Some(next);
            self.out.push(Effect::WakeAfter { ms: u32::try_from(next.saturating_sub(now)).unwrap_or(u32::MAX) });
        }
    }
}
