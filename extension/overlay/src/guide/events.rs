//! Routes what Chrome reports.

use guide_i18n::say;
use guide_protocol::helper::FromHelper;
use guide_protocol::panel::Surface;
use guide_tasks::walkthrough::Command;

use super::features::Guide;
use crate::maps::Maps;
use crate::preferences::PreferenceStore;
use crate::questions::Failure;
use crate::session::Session;
use crate::walkthrough::Subject;
use crate::{Effect, Event, Millis, PanelId, Store, Stores, TabId};

impl Guide {
    pub fn handle(&mut self, now: Millis, event: Event) -> Vec<Effect> {
        match event {
            // Restored tabs are not acted on until the survey says which of them still exist.
            Event::Started { stored, locale, crashed } => {
                self.restore(&stored, &locale, crashed);
                return Vec::new();
            }
            Event::Surveyed { tabs, kept, shortcuts } => {
                self.tabs.on_survey(kept, shortcuts, &mut self.out);
                for gone in self.tabs.ids().into_iter().filter(|&id| tabs.iter().all(|tab| tab.id != id)) {
                    self.on_tab_closed(now, gone);
                }
                for tab in &tabs {
                    self.tabs.on_update(tab, &mut self.out);
                }
                self.ask_again_if_allowed(now);
            }
            Event::Invoked { tab, talk } => {
                self.tabs.on_invoked(&tab, &mut self.out);
                self.walkthrough.on_invoked(tab.id, &self.tabs);
                self.helper.refresh(&mut self.out);
                if talk {
                    self.talk(now, tab.id, false);
                }
            }
            Event::Stepped { forward } => self.command(now, if forward { Command::Next } else { Command::Back }),
            Event::TabOpened { tab, opener } => {
                self.tabs.on_opened(tab);
                self.recorder.on_tab_opened(now, tab);
                self.walkthrough.on_tab_opened(now, tab, opener);
            }
            Event::Arranged { tabs } => self.tabs.on_arranged(&tabs),
            Event::WindowFocused { window } => self.tabs.on_focused(window),
            Event::TabUpdated { tab } => self.tabs.on_update(&tab, &mut self.out),
            Event::TabActivated { tab, window } => {
                self.tabs.on_activated(tab, window);
                for id in self.tabs.ids() {
                    if let Some(capture) = self.capture(id) {
                        capture.disturb();
                    }
                }
            }
            Event::TabClosed { tab } => self.on_tab_closed(now, tab),
            Event::PanelOpened { panel, window, surface, tab } => {
                self.panels.on_opened(panel, window, surface, tab, &mut self.out);
                if let Some(tab) = tab.filter(|&tab| surface == Surface::Practice && self.tabs.start_practice(tab)) {
                    self.start_walkthrough(now, tab, Subject::Practice);
                }
            }
            Event::PanelClosed { panel } => self.on_panel_closed(now, panel),
            Event::PanelSaid { panel, json } => {
                if let Some((panel, intent)) = self.panels.get(panel, &self.tabs).zip(serde_json::from_str(&json).ok())
                {
                    self.handle_intent(now, panel, intent);
                }
            }
            Event::ProbeReplied { tab, call, reply } => {
                let link = self.tabs.link_mut(tab);
                if let Some(reply) = link.and_then(|link| link.on_reply(now, tab, call, reply, &mut self.out)) {
                    self.on_probe_reply(now, tab, reply);
                }
            }
            Event::Captured { tab, call, jpeg } => {
                if let Some(reply) = self.tabs.link_mut(tab).and_then(|link| link.on_captured(call, jpeg)) {
                    self.on_probe_reply(now, tab, reply);
                }
            }
            Event::FramesFound { tab, call, frames } => self.tabs.on_frames_found(tab, call, frames),
            Event::ProbeSaid { tab, frame, notice } => self.on_probe_notice(now, tab, frame.as_deref(), notice),
            Event::HelperSaid { json } => match serde_json::from_str(&json) {
                // A level comes many times a second, and changes nothing.
                Ok(FromHelper::Level { level, .. }) => {
                    self.panels.show_level(level, &mut self.out);
                    return self.out.take_effects();
                }
                message => self.on_helper_message(now, message.ok()),
            },
            Event::HelperClosed { error } => {
                let loss = self.helper.on_closed(now, &error, self.voice.is_on());
                self.on_helper_lost(now, &loss);
            }
            Event::StoreRefused { store } => {
                if store == Store::Frames {
                    self.tabs.on_frame_sites_unsaved(&mut self.out);
                }
                self.out.notify_all(match store {
                    Store::Recording => say!("library-refused"),
                    Store::Blocked | Store::Frames | Store::KeptMaps | Store::Preferences => say!("setting-refused"),
                    Store::Session => say!("session-refused"),
                });
            }
            Event::RecordsRefused { keys, was_migration } => {
                self.library.on_write_failed(keys, was_migration);
                self.out.notify_all(say!("library-refused"));
            }
            Event::Woke => self.timer.on_wake(),
        }
        self.advance(now);
        self.out.take_effects()
    }

    fn restore(&mut self, stored: &Stores, locale: &str, has_crashed: bool) {
        *self = stored.saved.as_deref().and_then(Session::read).unwrap_or_default();
        self.preferences = PreferenceStore::restore(stored.preferences.as_deref(), locale);
        self.tabs.restore(stored);
        self.library.restore(stored);
        self.maps = Maps::restore(stored);
        self.recorder.restore(stored.recording.as_deref());
        if has_crashed {
            self.questions.fail(None, &Failure::Crashed, &mut self.out);
            self.walkthrough.end();
        }
    }

    fn on_tab_closed(&mut self, now: Millis, id: TabId) {
        self.forget_tab(now, id);
        self.voice.on_tab_closed(id, &mut self.out);
        self.recorder.on_tab_closed(id);
        self.walkthrough.on_tab_closed(now, id, &self.tabs.on_closed(id));
    }

    fn forget_tab(&mut self, now: Millis, id: TabId) {
        self.agents.close_eyes(now, id, &mut self.helper, &mut self.out);
        self.questions.erase(id, &mut self.out);
        self.spotlights.clear(id);
        self.notes.on_tab_closed(id);
        self.images.close(id);
        self.memory.advance(id, None, &mut self.out);
        self.warm_up.reset(id);
        self.maps.on_tab_closed(id);
        self.panels.clear_notice(id);
    }

    fn on_panel_closed(&mut self, now: Millis, id: PanelId) {
        let Some(panel) = self.panels.on_closed(id, &self.tabs) else { return };
        if panel.surface == Surface::Practice {
            if let Some(tab) = panel.tab.filter(|&tab| self.tabs.end_practice(tab)) {
                self.forget_tab(now, tab);
                if self.walkthrough.tab() == Some(tab) {
                    self.walkthrough.end();
                }
            }
            return;
        }
        // With no panel left to show them, the microphone and the models stop.
        if !self.panels.has_any() {
            self.voice.cancel(&mut self.out);
            self.questions.stop_models(&mut self.out);
        }
        if panel.surface == Surface::Panel {
            self.notes.lift_shield();
            self.on_place_left(panel.place);
        }
    }
}
