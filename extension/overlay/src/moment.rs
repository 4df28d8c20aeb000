//! A gesture, with the page as it was at that moment.

use guide_page::anchor::Elements;
use guide_page::raw::RawPage;
use guide_page::sanitize::PageId;
use guide_page::snapshot::Snapshot;
use guide_tasks::gesture::Gesture;

use crate::probe_link::ProbeLink;

pub(crate) struct Moment {
    pub gesture: Gesture,
    pub snapshot: Snapshot,
    pub elements: Elements,
}

impl Moment {
    /// A gesture that is on no element brings no tree, and has an empty page.
    /// `frame` is the document that it was made in, unless that is the top one.
    pub fn of(mut gesture: Gesture, frame: Option<&str>, link: &ProbeLink) -> Option<Self> {
        let raw = match gesture.tree.take() {
            Some(json) => link.page_at(frame, RawPage::from_json(&json).ok()?),
            None => RawPage::default(),
        };
        if frame.is_some() {
            gesture.document = link.document().unwrap_or(gesture.document);
            // A step can scroll the page or a pane, and a frame's page is neither.
            gesture.scrolled.take_if(|scrolled| scrolled.pane.is_none());
        }
        let snapshot = Snapshot::of(&raw);
        Some(Self { gesture, elements: Elements::of(&raw, &snapshot), snapshot })
    }

    /// The tab may be at its next address by the time that the gesture is heard.
    pub fn page_id(&self) -> Option<&PageId> {
        Some(self.elements.page_id()).filter(|own| !own.page.is_empty())
    }
}
