//! One open side panel, and what it has been sent.

use guide_core::messages::conversation::Exchange;
use guide_core::messages::panel::{Sharing, Shortcuts, ToPanel, View};

use crate::boundary::{Outbox, to_json};
use crate::kept::KeptSites;
use crate::page::Page;
use crate::tab::Tab;
use crate::{Effect, PanelId, WindowId, words};

pub(crate) struct Panel {
    pub id: PanelId,
    pub window: WindowId,
    pub preview_is_open: bool,
    view: Option<View>,
    preview: Option<String>,
    picture: Option<String>,
}

impl Panel {
    pub fn new(id: PanelId, window: WindowId) -> Self {
        Self { id, window, preview_is_open: false, view: None, preview: None, picture: None }
    }

    /// Sends only what differs from last time.
    pub fn show(&mut self, view: View, page: &Page, out: &mut Outbox) {
        if self.picture.as_deref() != page.picture() {
            self.picture = page.picture().map(str::to_owned);
            self.tell(&ToPanel::Picture(page.picture().map(|jpeg| format!("data:image/jpeg;base64,{jpeg}"))), out);
        }
        let preview = page.preview.as_deref().filter(|_| self.preview_is_open);
        if self.preview.as_deref() != preview {
            self.preview = preview.map(str::to_owned);
            self.tell(&ToPanel::Preview(self.preview.clone()), out);
        }
        if self.view.as_ref() != Some(&view) {
            self.tell(&ToPanel::View(Box::new(view.clone())), out);
            self.view = Some(view);
        }
    }

    pub fn tell(&self, message: &ToPanel, out: &mut Outbox) {
        out.push(Effect::TellPanel { panel: self.id, json: to_json(message) });
    }
}

pub(crate) fn sharing(tab: &Tab, kept: &KeptSites, shortcuts: &Shortcuts) -> Sharing {
    match &tab.address {
        Some(address) if tab.is_shared() && !tab.page.is_unreachable() => {
            Sharing::Shared { title: title(tab), site: address.site.label(), keep: kept.keep(&address.site) }
        }
        _ => words::not_shared(tab, shortcuts),
    }
}

pub(crate) fn title(tab: &Tab) -> String {
    match &tab.address {
        Some(address) if tab.title.is_empty() => address.site.label(),
        _ => tab.title.to_string(),
    }
}

/// What is remembered of the site, less what the transcript already shows.
pub(crate) fn remembered(tab: &Tab) -> Vec<Exchange> {
    let is_shown = |note: &&Exchange| tab.page.turns.iter().any(|turn| note.is_about(&turn.question));
    tab.remembered.iter().filter(|note| !is_shown(note)).cloned().collect()
}
