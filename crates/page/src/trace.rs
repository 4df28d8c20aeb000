//! Follows a node while its document lasts, even if the page replaces its element.

use serde::{Deserialize, Serialize};

use crate::raw::ElementId;
use crate::sanitize::Clean;
use crate::snapshot::{Node, Role, Snapshot, State};

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Trace {
    pub element: ElementId,
    role: Role,
    caption: Clean,
    /// Present when other nodes had the same role and caption.
    twin: Option<Twin>,
    /// For a node in a row: the phrase that told its row from the others. A virtual list reuses a row's elements.
    row: Option<String>,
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
        let mut trace = Self { role: node.role, caption: node.caption().clone(), ..Self::of_passage(node.element?) };
        let lookalikes = trace.lookalikes(snapshot);
        let is_row = |up: usize| matches!(snapshot.nodes[up].role, Role::Row | Role::Listitem);
        if lookalikes.len() > 1 || (node.role != Role::Link && snapshot.ancestors(index).any(is_row)) {
            trace.row = telling_phrase(snapshot, index, &lookalikes);
        }
        if lookalikes.len() > 1 {
            let surroundings = snapshot.surroundings(index);
            let twins = trace.lookalikes_amid(snapshot, &surroundings);
            let position = twins.iter().position(|&twin| twin == index)?;
            trace.twin = Some(Twin { surroundings, position, count: twins.len() });
        }
        Some(trace)
    }

    /// A paragraph has no node of its own, and holds only while its element does.
    pub fn of_passage(element: ElementId) -> Self {
        Self { element, role: Role::Text, caption: Clean::default(), twin: None, row: None }
    }

    pub fn has_twins(&self) -> bool {
        self.twin.is_some()
    }

    /// The node's element in a later snapshot. Gives nothing rather than a guess.
    pub fn locate(&self, snapshot: &Snapshot) -> Option<ElementId> {
        let is_here = |(index, node): (usize, &Node)| {
            let is_passage = self.role == Role::Text && self.caption.is_empty();
            let is_same =
                || without_count(node.caption()) == without_count(&self.caption) && self.is_in_row(snapshot, index);
            let is_element = node.element == Some(self.element) && (is_passage || is_same());
            node.opener.is_none() && (is_element || (is_passage && node.paragraph == Some(self.element)))
        };
        if snapshot.nodes.iter().enumerate().any(is_here) {
            return Some(self.element);
        }
        let (candidates, position, count) = match &self.twin {
            Some(twin) => (self.lookalikes_amid(snapshot, &twin.surroundings), twin.position, twin.count),
            None => (self.lookalikes(snapshot), 0, 1),
        };
        let index = *candidates.get(position).filter(|_| candidates.len() == count)?;
        snapshot.nodes[index]
            .element
            .filter(|_| snapshot.nodes[index].opener.is_none() && self.is_in_row(snapshot, index))
    }

    /// Whether its element is still on the page, waiting to be revealed.
    pub fn is_hidden(&self, snapshot: &Snapshot) -> bool {
        snapshot.index_of(self.element).is_some_and(|index| snapshot.nodes[index].opener.is_some())
    }

    /// One phrase is enough, since a row's other cells may change by themselves.
    fn is_in_row(&self, snapshot: &Snapshot, index: usize) -> bool {
        self.row.as_ref().is_none_or(|phrase| phrases(snapshot, index).contains(phrase))
    }

    fn lookalikes(&self, snapshot: &Snapshot) -> Vec<usize> {
        let matching = |same: fn(&str, &str) -> bool| -> Vec<usize> {
            let is_like = |node: &Node| {
                node.role == self.role
                    && (node.opener.is_none() || node.is(State::OnHover))
                    && same(node.caption(), &self.caption)
            };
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

fn phrases(snapshot: &Snapshot, index: usize) -> Vec<String> {
    snapshot.surroundings(index).split(" · ").filter(|phrase| !phrase.is_empty()).map(str::to_owned).collect()
}

/// The first of its row's phrases that its nearest twins lack. A later one, such as a status, may come again further down.
fn telling_phrase(snapshot: &Snapshot, index: usize, twins: &[usize]) -> Option<String> {
    const NEAREST: usize = 20;
    let from = twins.partition_point(|&twin| twin < index).saturating_sub(NEAREST);
    let near = twins[from..].iter().take(2 * NEAREST).filter(|&&twin| twin != index);
    let others: Vec<String> = near.flat_map(|&twin| phrases(snapshot, twin)).collect();
    phrases(snapshot, index).into_iter().find(|phrase| !others.contains(phrase))
}

/// "Inbox (3)" is still the inbox as "Inbox (4)". "Order 3" is not "Order 4".
fn without_count(caption: &str) -> &str {
    let counted = caption.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    counted.filter(|(_, count)| count.parse::<u32>().is_ok()).map_or(caption, |(name, _)| name.trim_end())
}
