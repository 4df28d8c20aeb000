//! "List elements": what can be operated on a page, to be pointed at from the panel.

use guide_i18n::kind;
use guide_page::raw::ElementId;
use guide_page::snapshot::{Node, Snapshot};
use guide_protocol::notes::ElementLine;
use guide_tasks::digest::operable;

use crate::spotlight::Spotlight;
use crate::wording::node_caption;

const MOST_LISTED: usize = 500;

/// With the number of those that were left out.
pub(crate) fn lines(snapshot: &Snapshot) -> (Vec<ElementLine>, usize) {
    let line =
        |node: &Node| Some(ElementLine { element: node.element?, kind: kind(node.role), words: node_caption(node) });
    let mut nodes = operable(snapshot);
    (nodes.by_ref().take(MOST_LISTED).filter_map(line).collect(), nodes.count())
}

pub(crate) fn spotlight(snapshot: &Snapshot, element: ElementId) -> Option<Spotlight> {
    let node = operable(snapshot).find(|node| node.element == Some(element))?;
    Some(Spotlight { element: node.element, title: node_caption(node), body: kind(node.role) })
}
