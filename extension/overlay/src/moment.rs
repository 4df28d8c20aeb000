//! A gesture, with the page as it was at that moment.

use guide_page::anchor::Elements;
use guide_page::raw::RawPage;
use guide_page::sanitize::PageId;
use guide_page::snapshot::Snapshot;
use guide_tasks::gesture::Gesture;

pub(crate) struct Moment {
    pub gesture: Gesture,
    pub snapshot: Snapshot,
    pub elements: Elements,
}

impl Moment {
    /// A gesture that is on no element brings no tree, and has an empty page.
    pub fn of(mut gesture: Gesture) -> Option<Self> {
        let raw = gesture.tree.take().map_or(Ok(RawPage::default()), |json| RawPage::from_json(&json)).ok()?;
        let snapshot = Snapshot::of(&raw);
        Some(Self { gesture, elements: Elements::of(&raw, &snapshot), snapshot })
    }

    /// The tab may be at its next address by the time that the gesture is heard.
    pub fn page_id(&self) -> Option<&PageId> {
        Some(self.elements.page_id()).filter(|own| !own.page.is_empty())
    }
}
