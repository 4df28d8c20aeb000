//! What is kept of a page's last reading, so that an unchanged page is not worked through again.

use std::cell::OnceCell;
use std::rc::Rc;

use guide_find::Index;
use guide_find::journey::Ways;
use guide_page::anchor::Elements;
use guide_page::leads::{Leads, Links};
use guide_page::raw::RawPage;
use guide_page::snapshot::{Node, Snapshot};

pub(crate) struct Reading {
    snapshot: Rc<Snapshot>,
    serial: u32,
    closed_frames: Vec<usize>,
    elements: Option<Elements>,
    links: Links,
    index: OnceCell<Rc<Index>>,
}

impl Reading {
    pub fn of(raw: &RawPage, serial: u32, with_elements: bool) -> Self {
        let snapshot = Rc::new(Snapshot::of(raw));
        let elements = with_elements.then(|| Elements::of(raw, &snapshot));
        let is_closed = |&at: &usize| snapshot.nodes[at].site.is_some() && snapshot.nodes[at].is_closed_frame();
        let closed_frames = (0..snapshot.nodes.len()).filter(is_closed).collect();
        Self { snapshot, serial, closed_frames, elements, links: Links::of(raw), index: OnceCell::new() }
    }

    /// A question to a model holds on to it, even once the page has changed.
    pub fn snapshot(&self) -> &Rc<Snapshot> {
        &self.snapshot
    }

    /// Differs for each reading of a tab.
    pub fn serial(&self) -> u32 {
        self.serial
    }

    /// The frames of other sites that could not be read.
    pub fn closed_frames(&self) -> impl Iterator<Item = &Node> {
        self.closed_frames.iter().map(|&at| &self.snapshot.nodes[at])
    }

    /// Only when something needs anchors.
    pub fn elements(&self) -> Option<&Elements> {
        self.elements.as_ref()
    }

    pub fn leads(&self) -> Leads {
        self.links.leads()
    }

    pub fn ways(&self) -> Ways {
        Ways::of(self.index(), self.leads())
    }

    /// Made when it is first needed: a reading for the preview or to follow a target needs none.
    pub fn index(&self) -> Rc<Index> {
        self.index.get_or_init(|| Rc::new(Index::new(self.snapshot.clone()))).clone()
    }
}
