//! Snapshot nodes while they are being collected: text joins up, and a control takes the words beside it.

use super::node::Node;
use super::role::Role;
use crate::raw::ElementId;
use crate::sanitize::{Clean, MASK};

/// The longest run of text that is kept, in characters.
pub(super) const TEXT_LIMIT: usize = 10_000;
/// Longer text beside a field is an explanation and not its label.
const LABEL_LIMIT: usize = 60;

pub(super) struct Branch {
    pub node: Node,
    pub children: Vec<Branch>,
    pub holds_control: bool,
    /// A control with no label of its own, which may take the text beside it.
    pub wants_label: bool,
}

impl Branch {
    pub fn new(node: Node, mut children: Vec<Branch>) -> Self {
        // Most have one or two, in room for four.
        children.shrink_to_fit();
        let holds_control = node.role.is_control() || children.iter().any(|child| child.holds_control);
        Self { node, children, holds_control, wants_label: false }
    }

    pub fn flatten(branches: Vec<Self>) -> Vec<Node> {
        let mut nodes = Vec::with_capacity(count(&branches));
        flatten(branches, None, &mut nodes);
        nodes
    }
}

/// The children of one node while they are being collected.
#[derive(Default)]
pub(super) struct Siblings {
    branches: Vec<Branch>,
    /// Inline text that the next block or control will end.
    pub run: String,
}

impl Siblings {
    fn end_run(&mut self, element: Option<ElementId>) {
        let name = Clean::of_searched(&self.run, TEXT_LIMIT);
        self.run.clear();
        // A lone separator between links says nothing.
        if name.contains(char::is_alphanumeric) || name.contains(MASK) {
            self.branches.push(Branch::new(Node { name, element, ..Node::default() }, Vec::new()));
        }
    }

    pub fn extend(&mut self, branches: impl IntoIterator<Item = Branch>) {
        self.end_run(None);
        self.branches.extend(branches);
    }

    /// Many children rise through many wrappers, so they are not copied at each one.
    pub fn take_over(&mut self, branches: Vec<Branch>) {
        self.end_run(None);
        if self.branches.is_empty() {
            self.branches = branches;
        } else {
            self.branches.extend(branches);
        }
    }

    /// Text can be pointed at only when it is all that `owner` holds.
    pub fn finish(mut self, owner: Option<ElementId>) -> Vec<Branch> {
        self.end_run(owner.filter(|_| self.branches.is_empty()));
        adopt_labels(&mut self.branches);
        for part in self.branches.iter_mut().filter(|part| matches!(part.node.role, Role::Text | Role::Link)) {
            part.node.paragraph = part.node.paragraph.or(owner);
        }
        self.branches
    }
}

/// People read the text before a field, or after a checkbox, as its label, whatever the markup says.
fn adopt_labels(siblings: &mut Vec<Branch>) {
    // In a navigation bar the text before a search box is the site's name.
    let is_bar = siblings.iter().any(|sibling| sibling.node.role == Role::Link);
    let mut adopted = vec![false; siblings.len()];
    for index in 0..siblings.len() {
        if !siblings[index].wants_label || (is_bar && !siblings[index].node.name.is_empty()) {
            continue;
        }
        let is_text = |at: usize| siblings.get(at).is_some_and(|it| it.node.role == Role::Text) && !adopted[at];
        let is_after = match siblings[index].node.role {
            // A switch stands at the end of its line.
            Role::Switch => !is_text(index.wrapping_sub(1)) || (siblings.len() > 2 && is_text(siblings.len() - 1)),
            role => role.is_toggle(),
        };
        let beside = if is_after { index + 1 } else { index.wrapping_sub(1) };
        if siblings[index].node.role == Role::Frame {
            // The words before a frame stay where they are, since they may head more than the frame.
            let is_title = |it: &&Branch| {
                matches!(it.node.role, Role::Text | Role::Heading) && it.node.name.chars().count() <= LABEL_LIMIT
            };
            if let Some(label) = siblings.get(beside).filter(is_title).map(|title| title.node.name.clone()) {
                siblings[index].wants_label = false;
                siblings[index].node.hint = label;
            }
        } else if let Some(text) = siblings.get(beside)
            && text.node.role == Role::Text
            && text.node.name.chars().count() <= LABEL_LIMIT
            && !adopted[beside]
        {
            let label = text.node.name.clone();
            adopted[beside] = true;
            let control = &mut siblings[index];
            control.wants_label = false;
            control.node.icon = Clean::default();
            if label != control.node.name {
                control.node.label = label;
            }
        }
    }
    let mut adopted = adopted.into_iter();
    siblings.retain(|_| adopted.next() != Some(true));
}

fn count(branches: &[Branch]) -> usize {
    branches.iter().map(|branch| 1 + count(&branch.children)).sum()
}

fn flatten(branches: Vec<Branch>, parent: Option<usize>, nodes: &mut Vec<Node>) {
    for branch in branches {
        let index = nodes.len();
        nodes.push(Node { parent, ..branch.node });
        flatten(branch.children, Some(index), nodes);
        nodes[index].descendants = nodes.len() - index - 1;
    }
}
