//! What is kept of a page's last reading, so that an unchanged page is not worked through again.

use std::rc::Rc;

use guide_core::raw::RawPage;
use guide_core::snapshot::Snapshot;

/// The raw tree is not kept: it is large, and has not been through the sanitizer.
pub(crate) struct Reading {
    /// A question to a model holds on to it, even once the page has changed.
    pub snapshot: Rc<Snapshot>,
}

impl Reading {
    pub fn of(raw: &RawPage) -> Self {
        Self { snapshot: Rc::new(Snapshot::of(raw)) }
    }
}
