//! The open side panels, wizards and practice pages, and the notice that each tab's panel shows.

use std::collections::BTreeMap;

use guide_protocol::panel::{Notice, Place, Surface, ToPanel, View};
use serde::{Deserialize, Serialize};

use crate::boundary::ByTab;
use crate::outbox::Outbox;
use crate::tabs::Tabs;
use crate::{PanelId, TabId, WindowId};

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Panels {
    notices: ByTab<Notice>,
    /// Each connects again to a worker that has restarted.
    #[serde(skip)]
    open: BTreeMap<PanelId, Panel>,
}

#[derive(Default)]
struct Panel {
    window: WindowId,
    surface: Surface,
    /// Its own, if it is a tab. A side panel is about its window's active one.
    tab: Option<TabId>,
    place: Place,
    is_preview_open: bool,
    /// What is in its question box.
    unsent: String,
    /// "Copy for AI" waits for a current reading.
    wants_digest: bool,
    sent: Option<View>,
    sent_preview: Option<String>,
    sent_screenshot: Option<String>,
}

/// What the rest of the overlay may know of a panel.
#[derive(Clone, Copy)]
pub(crate) struct PanelInfo {
    pub id: PanelId,
    pub window: WindowId,
    pub surface: Surface,
    /// The one that it is about. Absent until Chrome has said which is active.
    pub tab: Option<TabId>,
    pub place: Place,
}

impl Panel {
    fn subject(&self, tabs: &Tabs) -> Option<TabId> {
        self.tab.or_else(|| tabs.active_in(self.window))
    }
}

impl Panels {
    pub fn get(&self, id: PanelId, tabs: &Tabs) -> Option<PanelInfo> {
        let panel = self.open.get(&id)?;
        Some(PanelInfo {
            id,
            window: panel.window,
            surface: panel.surface,
            tab: panel.subject(tabs),
            place: panel.place,
        })
    }

    pub fn list(&self, tabs: &Tabs) -> Vec<PanelInfo> {
        self.open.keys().filter_map(|&id| self.get(id, tabs)).collect()
    }

    fn beside(&self, tab: TabId, tabs: &Tabs) -> impl Iterator<Item = &Panel> {
        self.open.values().filter(move |panel| panel.subject(tabs) == Some(tab))
    }

    /// The practice page shows nothing of the guide, and so does not count.
    pub fn has_any(&self) -> bool {
        self.open.values().any(|panel| panel.surface != Surface::Practice)
    }

    pub fn is_beside(&self, tab: TabId, tabs: &Tabs) -> bool {
        self.beside(tab, tabs).any(|panel| panel.surface != Surface::Practice)
    }

    pub fn is_wizard_in_front(&self, tabs: &Tabs) -> bool {
        self.open.values().any(|panel| panel.surface == Surface::Welcome && tabs.active_in(panel.window) == panel.tab)
    }

    pub fn shows(&self, place: Place) -> bool {
        self.open.values().any(|panel| panel.place == place)
    }

    pub fn needs_text(&self, tab: TabId, tabs: &Tabs) -> bool {
        self.beside(tab, tabs).any(|panel| panel.is_preview_open)
    }

    pub fn needs_elements(&self, tab: TabId, tabs: &Tabs) -> bool {
        self.beside(tab, tabs).any(|panel| panel.wants_digest || matches!(panel.place, Place::Notes | Place::Elements))
    }

    pub fn on_opened(&mut self, id: PanelId, window: WindowId, surface: Surface, tab: Option<TabId>, out: &mut Outbox) {
        let mut panel = Panel { window, surface, tab, ..Panel::default() };
        // A window has one side panel, so one that is still listed was closed only to be opened again.
        let is_replaced = |_: &PanelId, old: &mut Panel| old.tab.is_none() && tab.is_none() && old.window == window;
        if let Some((_, old)) = self.open.extract_if(.., is_replaced).last() {
            panel.place = old.place;
            out.tell_panel(id, &ToPanel::Unsent(old.unsent));
        }
        self.open.insert(id, panel);
    }

    pub fn on_closed(&mut self, id: PanelId, tabs: &Tabs) -> Option<PanelInfo> {
        let closed = self.get(id, tabs);
        self.open.remove(&id);
        closed
    }

    fn change(&mut self, id: PanelId, change: impl FnOnce(&mut Panel)) {
        self.open.entry(id).and_modify(change);
    }

    pub fn set_place(&mut self, id: PanelId, place: Place) {
        self.change(id, |panel| panel.place = place);
    }

    pub fn set_unsent(&mut self, id: PanelId, text: String) {
        self.change(id, |panel| panel.unsent = text);
    }

    pub fn set_preview(&mut self, id: PanelId, is_open: bool) {
        self.change(id, |panel| panel.is_preview_open = is_open);
    }

    pub fn ask_for_digest(&mut self, id: PanelId) {
        self.change(id, |panel| panel.wants_digest = true);
    }

    /// `digest` gives nothing until the tab's reading is current.
    pub fn send_digests(&mut self, tabs: &Tabs, digest: impl Fn(TabId) -> Option<String>, out: &mut Outbox) {
        for (&id, panel) in self.open.iter_mut().filter(|(_, panel)| panel.wants_digest) {
            let Some(tab) = panel.subject(tabs) else { continue };
            if !tabs.get(tab).is_readable() {
                panel.wants_digest = false;
            } else if let Some(text) = digest(tab) {
                panel.wants_digest = false;
                out.tell_panel(id, &ToPanel::Clipboard(text));
            }
        }
    }

    pub fn notice(&self, tab: TabId) -> Option<&Notice> {
        self.notices.get(&tab)
    }

    /// With no `tab`, for each that has a panel beside it.
    pub fn notify(&mut self, tab: Option<TabId>, notice: &Notice, tabs: &Tabs) {
        let watched = self.open.values().filter(|panel| tab.is_none() && panel.surface != Surface::Practice);
        for tab in watched.filter_map(|panel| panel.subject(tabs)).chain(tab) {
            self.notices.insert(tab, notice.clone());
        }
    }

    pub fn clear_notice(&mut self, tab: TabId) {
        self.notices.remove(&tab);
    }

    pub fn show_level(&self, level: f32, out: &mut Outbox) {
        for &id in self.open.keys() {
            out.tell_panel(id, &ToPanel::Level(level));
        }
    }

    /// Sends only what differs from last time. `screenshot` is a JPEG in base64.
    pub fn show(&mut self, id: PanelId, view: View, preview: Option<&str>, screenshot: Option<&str>, out: &mut Outbox) {
        let Some(panel) = self.open.get_mut(&id) else { return };
        if panel.sent_screenshot.as_deref() != screenshot {
            panel.sent_screenshot = screenshot.map(str::to_owned);
            out.tell_panel(id, &ToPanel::Screenshot(screenshot.map(|jpeg| format!("data:image/jpeg;base64,{jpeg}"))));
        }
        let preview = preview.filter(|_| panel.is_preview_open);
        if panel.sent_preview.as_deref() != preview {
            panel.sent_preview = preview.map(str::to_owned);
            out.tell_panel(id, &ToPanel::Preview(panel.sent_preview.clone()));
        }
        if panel.sent.as_ref() != Some(&view) {
            out.tell_panel(id, &ToPanel::View(Box::new(view.clone())));
            panel.sent = Some(view);
        }
    }
}
