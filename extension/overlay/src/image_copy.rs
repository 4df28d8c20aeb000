//! "Copy image": a screenshot with the notes on it, and everything private painted black.

use guide_i18n::say;
use guide_page::raw::RawPage;
use guide_page::sanitize::PageId;
use guide_protocol::notes::ImageCopy;
use guide_protocol::panel::Notice;
use guide_tasks::library::Image;

use crate::boundary::ByTab;
use crate::library::LibraryStore;
use crate::outbox::{Outbox, Want};
use crate::screenshot::{Capture, Obstacle, Progress};
use crate::tabs::{Tab, Tabs};
use crate::{Millis, TabId};

#[derive(Default)]
pub(crate) struct ImageCopies {
    by_tab: ByTab<Stage>,
}

enum Stage {
    /// A screenshot is checked against a raw tree, so it waits for a new reading.
    Wanted,
    Capturing(Capture),
    /// A JPEG in base64, which the user is looking at.
    Ready(String),
}

impl ImageCopies {
    pub fn start(&mut self, id: TabId, tabs: &Tabs, out: &mut Outbox) {
        if tabs.require_readable(id, out).is_some() {
            out.want(Want::ClearNotice(id));
            self.by_tab.insert(id, Stage::Wanted);
        }
    }

    pub fn needs_reading(&self, tab: TabId) -> bool {
        matches!(self.by_tab.get(&tab), Some(Stage::Wanted))
    }

    pub fn capture(&mut self, tab: TabId) -> Option<&mut Capture> {
        if let Some(Stage::Capturing(capture)) = self.by_tab.get_mut(&tab) { Some(capture) } else { None }
    }

    pub fn jpeg(&self, tab: TabId) -> Option<&str> {
        if let Some(Stage::Ready(jpeg)) = self.by_tab.get(&tab) { Some(jpeg) } else { None }
    }

    pub fn view(&self, tab: TabId) -> ImageCopy {
        match self.by_tab.get(&tab) {
            None => ImageCopy::None,
            Some(Stage::Wanted | Stage::Capturing(_)) => ImageCopy::Taking,
            Some(Stage::Ready(_)) => ImageCopy::Ready,
        }
    }

    pub fn on_reading(&mut self, tab: TabId, raw: &RawPage, out: &mut Outbox) {
        if self.needs_reading(tab) {
            self.go_on(tab, Capture::new(raw, true).map(Stage::Capturing), out);
        }
    }

    pub fn on_progress(&mut self, tab: TabId, progress: Progress, out: &mut Outbox) {
        if let Some(outcome) = self.capture(tab).and_then(|capture| capture.advance(progress)) {
            self.go_on(tab, outcome.map(Stage::Ready), out);
        }
    }

    /// A finished image goes too: it would be kept under the address of another page.
    pub fn on_page_gone(&mut self, tab: TabId, out: &mut Outbox) {
        if self.by_tab.contains_key(&tab) {
            self.go_on(tab, Err(Obstacle::Changed), out);
        }
    }

    fn go_on(&mut self, tab: TabId, next: Result<Stage, Obstacle>, out: &mut Outbox) {
        match next {
            Ok(stage) => _ = self.by_tab.insert(tab, stage),
            Err(obstacle) => {
                self.close(tab);
                // Every other obstacle is painted black.
                let text = match obstacle {
                    Obstacle::PartlyRead => say!("no-image-large"),
                    Obstacle::NotCaptured => say!("no-image-refused"),
                    _ => say!("no-image-changed"),
                };
                out.notify(tab, text);
            }
        }
    }

    /// Keeps the image for agents. It stays open if it cannot be stored.
    pub fn keep(&mut self, now: Millis, id: TabId, tab: &Tab, library: &mut LibraryStore, out: &mut Outbox) {
        if let Some(jpeg) = self.jpeg(id).filter(|_| tab.address().is_some()) {
            let PageId { page, record, query } = tab.page_id();
            let image = Image { page, record, query, jpeg: jpeg.to_owned(), at: now };
            let Some(has_replaced) = library.put_image(id, image, out) else { return };
            let kept = if library.shares_with_agents() { say!("image-shared") } else { say!("image-unshared") };
            let text = if has_replaced { format!("{kept}\n{}", say!("image-replaced")) } else { kept };
            out.notify(id, Notice::good_news(text));
        }
        self.close(id);
    }

    pub fn close(&mut self, tab: TabId) {
        self.by_tab.remove(&tab);
    }
}
