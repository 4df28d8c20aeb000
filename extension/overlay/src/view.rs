//! One open side panel, wizard or practice page, and what it has been sent.

use guide_protocol::conversation::Exchange;
use guide_protocol::panel::{Keep, Place, Sharing, Shortcuts, Surface, ToPanel, View};

use crate::blocked::BlockedSites;
use crate::boundary::{Outbox, to_json};
use crate::kept::KeptSites;
use crate::page::Page;
use crate::tab::Tab;
use crate::{Effect, PanelId, TabId, WindowId, words};

#[derive(Default)]
pub(crate) struct Panel {
    pub id: PanelId,
    pub window: WindowId,
    pub surface: Surface,
    /// Its own, if it is a tab. A side panel is about its window's active one.
    pub tab: Option<TabId>,
    pub place: Place,
    pub preview_is_open: bool,
    /// What is in its question box.
    pub unsent: String,
    /// "Copy for AI" waits for a current reading.
    pub wants_digest: bool,
    view: Option<View>,
    preview: Option<String>,
    picture: Option<String>,
}

impl Panel {
    pub fn new(id: PanelId, window: WindowId, surface: Surface, tab: Option<TabId>) -> Self {
        Self { id, window, surface, tab, ..Self::default() }
    }

    /// Sends only what differs from last time.
    pub fn show(&mut self, view: View, page: &Page, out: &mut Outbox) {
        let picture = page.photo.jpeg().or(page.picture());
        if self.picture.as_deref() != picture {
            self.picture = picture.map(str::to_owned);
            self.tell(&ToPanel::Screenshot(picture.map(|jpeg| format!("data:image/jpeg;base64,{jpeg}"))), out);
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

pub(crate) fn sharing(tab: &Tab, kept: &KeptSites, blocked: &BlockedSites, shortcuts: &Shortcuts) -> Sharing {
    match tab.readable_address() {
        Some(_) if tab.is_practice => {
            Sharing::Shared { title: words::practice_title(), site: String::new(), keep: Keep::Offered(Vec::new()) }
        }
        Some(address) => {
            Sharing::Shared { title: title(tab), site: address.site.label(), keep: kept.keep(&address.site) }
        }
        None => words::not_shared(tab, blocked, shortcuts),
    }
}

pub(crate) fn title(tab: &Tab) -> String {
    match &tab.address {
        _ if tab.is_practice => words::practice_title(),
        Some(address) if tab.title.is_empty() => address.site.label(),
        _ => tab.title.to_string(),
    }
}

/// What is remembered of the site, less what the transcript already shows.
pub(crate) fn remembered(tab: &Tab) -> Vec<Exchange> {
    let is_shown = |note: &&Exchange| tab.page.turns.iter().any(|turn| note.is_about(&turn.question));
    tab.remembered.iter().filter(|note| !is_shown(note)).cloned().collect()
}
