//! Turns the raw tree into snapshot nodes: wrappers dissolve, text joins up, hidden things go.

use std::collections::HashMap;

use super::masked::MaskedTree;
use super::role::{self, Role};
use super::states::{self, State};
use super::visibility::Visibility;
use super::{NAME_LIMIT, Node, icons, names, openers};
use crate::raw::{Attribute, ElementId, Fact};
use crate::sanitize::{Clean, MASK};

/// The longest run of text that is kept, in characters.
const TEXT_LIMIT: usize = 10_000;
/// Longer text beside a field is an explanation and not its label.
const LABEL_LIMIT: usize = 60;

pub(super) fn nodes(tree: &MaskedTree) -> Vec<Node> {
    let mut builder = Builder { tree, openers: openers::all(tree), destinations: HashMap::new(), modal: modal(tree) };
    let mut top = Siblings::default();
    for root in tree.roots() {
        builder.visit(root, Context { inert: builder.modal.is_some(), ..Context::default() }, &mut top);
    }
    let branches = top.finish(None);
    let mut nodes = Vec::with_capacity(count(&branches));
    flatten(branches, None, &mut nodes);
    nodes
}

/// The dialog that shuts out the rest of the page, if one is open.
fn modal(tree: &MaskedTree) -> Option<usize> {
    let claims_modal = |&index: &usize| {
        tree[index].attribute_is(Attribute::AriaModal, "true")
            && tree.visibility(index) == Visibility::Visible
            && tree
                .branch(index)
                .any(|inner| tree[inner].text.is_some() && tree.visibility(inner) == Visibility::Visible)
    };
    let first_with = |fact| (0..tree.len()).find(|&index| tree[index].has(fact));
    // Where a hit test has shown what is behind, the order of the markup says no more.
    let claimed = || (0..tree.len()).rfind(claims_modal).filter(|_| first_with(Fact::Covered).is_none());
    first_with(Fact::Modal).or_else(claimed)
}

struct Branch {
    node: Node,
    children: Vec<Branch>,
    holds_control: bool,
    /// A control with no label of its own, which may take the text beside it.
    wants_label: bool,
}

impl Branch {
    fn new(node: Node, children: Vec<Branch>) -> Self {
        let holds_control = node.role.is_control() || children.iter().any(|child| child.holds_control);
        Self { node, children, holds_control, wants_label: false }
    }
}

/// The children of one node while they are being collected.
#[derive(Default)]
struct Siblings {
    branches: Vec<Branch>,
    /// Inline text that the next block or control will end.
    run: String,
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

    fn extend(&mut self, branches: impl IntoIterator<Item = Branch>) {
        self.end_run(None);
        self.branches.extend(branches);
    }

    /// Many children rise through many wrappers, so they are not copied at each one.
    fn take_over(&mut self, branches: Vec<Branch>) {
        self.end_run(None);
        if self.branches.is_empty() {
            self.branches = branches;
        } else {
            self.branches.extend(branches);
        }
    }

    /// Text can be pointed at only when it is all that `owner` holds.
    fn finish(mut self, owner: Option<ElementId>) -> Vec<Branch> {
        self.end_run(owner.filter(|_| self.branches.is_empty()));
        adopt_labels(&mut self.branches);
        for part in self.branches.iter_mut().filter(|part| matches!(part.node.role, Role::Text | Role::Link)) {
            part.node.paragraph = part.node.paragraph.or(owner);
        }
        self.branches
    }
}

#[derive(Clone, Copy, Default)]
struct Context {
    /// Text here is already some control's name, or is a field's value.
    muted: bool,
    /// Inside a real control, where nothing else is pressed separately.
    in_control: bool,
    inert: bool,
    /// Set inside a closed menu, tab or section.
    opener: Option<ElementId>,
}

struct Builder<'a> {
    tree: &'a MaskedTree<'a>,
    openers: HashMap<usize, usize>,
    destinations: HashMap<&'a str, u32>,
    modal: Option<usize>,
}

impl<'a> Builder<'a> {
    fn visit(&mut self, index: usize, mut context: Context, out: &mut Siblings) {
        let tree = self.tree;
        let node = &tree[index];
        if let Some(text) = tree.text(index) {
            if !context.muted && tree.visibility(index) == Visibility::Visible {
                out.run.push_str(text);
            }
            return;
        }
        match self.openers.get(&index) {
            Some(&opener) if context.opener.is_none() => context.opener = tree[opener].id,
            None if node.has(Fact::Unrendered) => return,
            _ => {}
        }
        context.inert &= self.modal != Some(index);
        context.inert |= node.attribute(Attribute::Inert).is_some() || node.has(Fact::Covered);

        if let Some(control) = tree.labelled_by(index) {
            return self.visit_label(index, control, context, out);
        }
        let declared = tree.role(index);
        let is_present = tree.visibility(index) == Visibility::Visible || context.opener.is_some();
        match declared {
            Some(role) if role.is_control() => {
                let own = (is_present || is_see_through_input(tree, index)).then_some(index);
                if let Some(target) = own.or_else(|| shell(tree, index)).filter(|_| self.stand_in(index).is_none()) {
                    out.extend([self.control(index, target, role, context)]);
                }
            }
            _ if tree.visibility(index) != Visibility::Visible => self.visit_children(index, context, out),
            _ if !context.in_control && self.is_pressable(index) => {
                out.extend([self.control(index, index, Role::Button, context)]);
            }
            Some(role) => self.visit_container(index, role, context, out),
            None if node.tag() == "br" => out.run.push(' '),
            None if node.has(Fact::Inline) && !node.has(Fact::Private) => self.visit_children(index, context, out),
            None => self.visit_container(index, Role::Group, context, out),
        }
    }

    fn visit_children(&mut self, index: usize, context: Context, out: &mut Siblings) {
        for child in self.tree.children(index) {
            self.visit(child, context, out);
        }
    }

    fn children(&mut self, index: usize, context: Context) -> Vec<Branch> {
        let mut children = Siblings::default();
        self.visit_children(index, context, &mut children);
        children.finish(self.tree[index].id)
    }

    fn visit_label(&mut self, label: usize, control: usize, context: Context, out: &mut Siblings) {
        if self.stand_in(control) == Some(label)
            && let Some(role) = self.tree.role(control)
        {
            out.extend([self.control(control, label, role, context)]);
        }
        let names_control = self.tree[control].filled(Attribute::AriaLabel).is_none();
        self.visit_children(label, Context { muted: context.muted || names_control, in_control: true, ..context }, out);
    }

    /// A styled checkbox or file chooser hides the real input, and its label is what people press.
    fn stand_in(&self, control: usize) -> Option<usize> {
        let tree = self.tree;
        if tree.visibility(control) == Visibility::Visible && has_size(tree, control) {
            return None;
        }
        tree.labels_of(control).iter().copied().find(|&label| tree.visibility(label) == Visibility::Visible)
    }

    /// A wrapper that only repeats the real control inside it is not a second one.
    fn is_pressable(&self, index: usize) -> bool {
        let tree = self.tree;
        if !role::invites_press(tree, index) || !has_size(tree, index) {
            return false;
        }
        let is_control = |&inner: &usize| tree.role(inner).is_some_and(Role::is_control);
        let controls: Vec<usize> = tree.branch(index).filter(is_control).collect();
        let is_own_word = |inner: usize| {
            tree[inner].text.as_deref().is_some_and(|text| text.contains(char::is_alphanumeric))
                && !controls.iter().any(|&control| tree.branch(control).contains(&inner))
        };
        controls.is_empty() || (tree[index].has(Fact::Pointer) && tree.branch(index).any(is_own_word))
    }

    /// `target` is where the beacon goes: the control itself, or the label that stands in for it.
    fn control(&mut self, index: usize, target: usize, role: Role, context: Context) -> Branch {
        let tree = self.tree;
        let name = names::of(tree, index, role);
        let mut node = self.node(index, role, &name.text, context);
        node.case = name.case;
        node.element = tree[target].id;
        node.opener = context.opener.filter(|_| tree.visibility(target) != Visibility::Visible);
        node.destination = self.destination(index);

        let shown = if role.is_field() { String::new() } else { names::shown_in(tree, target) };
        let name_in_lower_case = node.name.to_lowercase();
        let adds_to_name = |words: &Clean| {
            words.contains(char::is_alphanumeric)
                && !name_in_lower_case.contains(words.to_lowercase().trim_end_matches('…'))
        };
        let clean = |words: &str| Clean::new(words, NAME_LIMIT);
        node.label = Some(clean(&shown)).filter(adds_to_name).unwrap_or_default();
        node.hint = names::hints(tree, index).map(clean).find(adds_to_name).unwrap_or_default();
        let is_wordless = !node.caption().contains(char::is_alphabetic) && !shown.contains(char::is_numeric);
        let is_pictured = tree.branch(target).any(|inner| matches!(tree[inner].tag(), "i" | "svg" | "img"));
        if is_wordless || (is_pictured && !shown.contains(char::is_alphabetic)) {
            node.icon = Some(clean(&icons::words(tree, index))).filter(adds_to_name).unwrap_or_default();
        }

        // A card that is one big link has more text than a name can hold, so its text is kept.
        let muted = role.is_field() || !node.name.ends_with('…');
        let in_control = tree.role(index) == Some(role);
        let children = self.children(index, Context { muted, in_control, ..context });
        let holds_value = role.is_field() || role.is_toggle() || tree[index].has(Fact::Field);
        Branch { wants_label: name.is_fallback && holds_value, ..Branch::new(node, children) }
    }

    fn destination(&mut self, index: usize) -> Option<u32> {
        let href = self.tree[index].filled(Attribute::Href)?;
        let next = self.destinations.len() as u32;
        (href != "#" && !href.starts_with("javascript:")).then(|| *self.destinations.entry(href).or_insert(next))
    }

    fn node(&self, index: usize, role: Role, name: &str, context: Context) -> Node {
        let mut states = states::of(self.tree, index, role);
        if context.inert && (role.is_control() || role == Role::Heading) {
            states.push(State::Inert);
        }
        Node { role, name: Clean::new(name, NAME_LIMIT), states, element: self.tree[index].id, ..Node::default() }
    }

    fn visit_container(&mut self, index: usize, role: Role, context: Context, out: &mut Siblings) {
        let tree = self.tree;
        if context.muted && role != Role::Frame {
            return self.visit_children(index, context, out);
        }
        let name = names::of(tree, index, role);
        let is_tooltip = name.is_fallback && !matches!(role, Role::Frame | Role::Image | Role::Canvas);
        let mut node = self.node(index, role, if is_tooltip { "" } else { &name.text }, context);
        let mut children = self.children(index, Context { muted: role == Role::Heading, ..context });
        // A legend or caption has already become the name.
        children.retain(|child| child.node.role != Role::Text || child.node.name != node.name);
        if role.is_cell() && node.name.is_empty() && matches!(&children[..], [only] if only.node.role == Role::Text) {
            node.name = children.remove(0).node.name;
        } else if role.is_cell() && node.name.is_empty() && children.is_empty() {
            // A tick or a dash is all that such a cell has to say.
            node.name = Clean::new(&names::shown_in(tree, index), NAME_LIMIT);
        }
        // The page as a whole is no group, and neither is a sentence with a link in it.
        let is_sentence =
            tree[index].tag() == "p" && children.iter().all(|child| matches!(child.node.role, Role::Text | Role::Link));
        let is_plain = role == Role::Group && (is_sentence || matches!(tree[index].tag(), "html" | "body"));
        let is_kept = node.is(State::Private) || (!is_plain && is_worth_a_line(&node, &children));
        if is_kept && (!node.is(State::Unreadable) || has_size(tree, index)) {
            out.extend([Branch::new(node, children)]);
        } else if !tree[index].has(Fact::Inline) || !children.is_empty() {
            out.take_over(children);
        }
    }
}

fn is_worth_a_line(node: &Node, children: &[Branch]) -> bool {
    let is_named = !node.name.is_empty();
    match node.role {
        Role::Canvas | Role::Media | Role::Progressbar => true,
        Role::Frame => node.is(State::Unreadable) || !children.is_empty(),
        // An empty cell keeps the others in their columns.
        role if role.is_cell() => true,
        Role::Heading | Role::Image => is_named,
        // A plain box matters only when it ties words to a control, as a card or a row does.
        Role::Group | Role::Listitem | Role::Region if !is_named => {
            children.len() > 1
                && children.iter().any(|child| child.holds_control)
                && (node.role == Role::Listitem || children.iter().any(|child| child.node.role != Role::Group))
        }
        _ => !children.is_empty(),
    }
}

/// `display: contents` has no box of its own, and a float can hang out of an empty parent.
fn has_size(tree: &MaskedTree, index: usize) -> bool {
    tree.branch(index).any(|inner| match tree[inner].bounds {
        Some([_, _, width, height]) => width > 2.0 && height > 2.0,
        None => tree[inner].text.is_some() && tree[index].bounds.is_none(),
    })
}

/// A native control that is laid invisibly over its own drawing.
fn is_see_through_input(tree: &MaskedTree, index: usize) -> bool {
    matches!(tree[index].tag(), "input" | "select")
        && tree[index].has(Fact::Transparent)
        && tree.visibility(index) == Visibility::Concealed
        && tree.parent(index).is_some_and(|parent| tree.visibility(parent) == Visibility::Visible)
        && has_size(tree, index)
}

/// The box that a widget draws in place of its unseen input.
fn shell(tree: &MaskedTree, input: usize) -> Option<usize> {
    let is_unseen =
        tree.visibility(input) == Visibility::Concealed && tree.visibility(tree.parent(input)?) == Visibility::Visible;
    let is_unseen_field = is_unseen && tree.role(input)?.is_field();
    let shell = tree.ancestors(input).take_while(|_| is_unseen_field).find(|&up| tree[up].has(Fact::Field))?;
    (tree.visibility(shell) == Visibility::Visible && !tree.role(shell).is_some_and(Role::is_control)).then_some(shell)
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
        let beside = if siblings[index].node.role.is_toggle() { index + 1 } else { index.wrapping_sub(1) };
        if let Some(text) = siblings.get(beside)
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
