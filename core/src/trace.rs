//! Follows a node while its document lasts, even if the page replaces its element.

use serde::{Deserialize, Serialize};

use crate::raw::ElementId;
use crate::sanitize::Clean;
use crate::snapshot::{Node, Role, Snapshot};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Trace {
    pub element: ElementId,
    role: Role,
    caption: Clean,
    /// Present when other nodes had the same role and caption.
    twin: Option<Twin>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
struct Twin {
    surroundings: Clean,
    /// Which one it was, of how many, among the twins with the same surroundings too.
    position: usize,
    count: usize,
}

impl Trace {
    /// Gives nothing for a node that cannot be pointed at.
    pub fn new(snapshot: &Snapshot, index: usize) -> Option<Self> {
        let node = &snapshot.nodes[index];
        let mut trace = Self { element: node.element?, role: node.role, caption: node.caption().clone(), twin: None };
        if trace.lookalikes(snapshot).len() > 1 {
            let surroundings = snapshot.surroundings(index);
            let twins = trace.lookalikes_amid(snapshot, &surroundings);
            let position = twins.iter().position(|&twin| twin == index)?;
            trace.twin = Some(Twin { surroundings, position, count: twins.len() });
        }
        Some(trace)
    }

    /// A paragraph has no node of its own, and holds only while its element does.
    pub fn of_passage(element: ElementId) -> Self {
        Self { element, role: Role::Text, caption: Clean::default(), twin: None }
    }

    pub fn has_twins(&self) -> bool {
        self.twin.is_some()
    }

    /// Gives nothing rather than a guess.
    pub fn locate(&self, snapshot: &Snapshot) -> Option<ElementId> {
        let is_here =
            |node: &Node| node.opener.is_none() && [node.element, node.paragraph].contains(&Some(self.element));
        if snapshot.nodes.iter().any(is_here) {
            return Some(self.element);
        }
        let (candidates, position, count) = match &self.twin {
            Some(twin) => (self.lookalikes_amid(snapshot, &twin.surroundings), twin.position, twin.count),
            None => (self.lookalikes(snapshot), 0, 1),
        };
        let index = candidates.get(position).filter(|_| candidates.len() == count)?;
        snapshot.nodes[*index].element
    }

    fn lookalikes(&self, snapshot: &Snapshot) -> Vec<usize> {
        let matching = |same: fn(&str, &str) -> bool| -> Vec<usize> {
            let is_like =
                |node: &Node| node.role == self.role && node.opener.is_none() && same(node.caption(), &self.caption);
            (0..snapshot.nodes.len()).filter(|&index| is_like(&snapshot.nodes[index])).collect()
        };
        let exact = matching(|a, b| a == b);
        if exact.is_empty() { matching(|a, b| without_count(a) == without_count(b)) } else { exact }
    }

    fn lookalikes_amid(&self, snapshot: &Snapshot, surroundings: &Clean) -> Vec<usize> {
        let mut twins = self.lookalikes(snapshot);
        twins.retain(|&twin| snapshot.surroundings(twin) == *surroundings);
        twins
    }
}

/// "Inbox (3)" is still the inbox as "Inbox (4)". "Order 3" is not "Order 4".
fn without_count(caption: &str) -> &str {
    let counted = caption.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    counted.filter(|(_, count)| count.parse::<u32>().is_ok()).map_or(caption, |(name, _)| name.trim_end())
}
