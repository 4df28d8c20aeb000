//! What is kept of a page's last reading, so that an unchanged page is not worked through again.

use std::cell::OnceCell;
use std::rc::Rc;

use guide_find::Index;
use guide_page::anchor::Elements;
use guide_page::raw::RawPage;
use guide_page::snapshot::Snapshot;

/// The raw tree is not kept: it is large, and has not been through the sanitizer.
pub(crate) struct Reading {
    snapshot: Rc<Snapshot>,
    serial: u32,
    elements: Option<Elements>,
    index: OnceCell<Rc<Index>>,
}

impl Reading {
    pub fn of(raw: &RawPage, serial: u32, with_elements: bool) -> Self {
        let snapshot = Rc::new(Snapshot::of(raw));
        let elements = with_elements.then(|| Elements::of(raw, &snapshot));
        Self { snapshot, serial, elements, index: OnceCell::new() }
    }

    /// A question to a model holds on to it, even once the page has changed.
    pub fn snapshot(&self) -> &Rc<Snapshot> {
        &self.snapshot
    }

    /// Differs for each reading of a tab.
    pub fn serial(&self) -> u32 {
        self.serial
    }

    /// Only when something needs anchors.
    pub fn elements(&self) -> Option<&Elements> {
        self.elements.as_ref()
    }

    /// Made when it is first needed: a reading for the preview or to follow a target needs none.
    pub fn index(&self) -> Rc<Index> {
        self.index.get_or_init(|| Rc::new(Index::new(self.snapshot.clone()))).clone()
    }
}
