//! Turns the raw tree into snapshot nodes: wrappers dissolve, text joins up, hidden things go.

use std::collections::HashMap;

use super::branch::{Branch, Siblings};
use super::masked::MaskedTree;
use super::openers::{self, Opener};
use super::role::Role;
use super::states::{self, State};
use super::visibility::Visibility;
use super::{Look, NAME_LIMIT, Node, icons, look, names, pressable, stand_ins, undrawn};
use crate::raw::{Attribute, Fact};
use crate::sanitize::{Address, Clean};

pub(super) fn nodes(tree: &MaskedTree) -> Vec<Node> {
    let openers = openers::all(tree);
    let mut marked = undrawn::all(tree);
    for opener in openers.values().filter(|opener| opener.is_hovered) {
        let states = marked.entry(opener.index).or_default();
        states.extend((!states.contains(&State::Hoverable)).then_some(State::Hoverable));
    }
    let inputs = (0..tree.len()).filter(|&index| tree[index].tag() == "input");
    let mut widgets: Vec<usize> = inputs.filter_map(|input| stand_ins::of(tree, input)).collect();
    widgets.sort_unstable();
    let mut is_special = vec![false; tree.len()];
    for &index in openers.keys().chain(marked.keys()).chain(&widgets) {
        is_special[index] = true;
    }
    let mut builder =
        Builder { tree, openers, marked, widgets, is_special, destinations: HashMap::new(), modal: modal(tree) };
    let mut top = Siblings::default();
    for root in tree.roots() {
        builder.visit(root, Context { inert: builder.modal.is_some(), ..Context::default() }, &mut top);
    }
    Branch::flatten(top.finish(None))
}

/// The dialog that shuts out the rest of the page, if one is open.
fn modal(tree: &MaskedTree) -> Option<usize> {
    let claims_modal = |&index: &usize| {
        tree[index].attribute_is(Attribute::AriaModal, "true")
            && tree.visibility(index) == Visibility::Visible
            && !tree.ancestors(index).any(|up| tree[up].has(Fact::Foreign))
            && tree
                .branch(index)
                .any(|inner| tree[inner].text.is_some() && tree.visibility(inner) == Visibility::Visible)
    };
    let first_with = |fact| (0..tree.len()).find(|&index| tree[index].has(fact));
    // Where a hit test has shown what is behind, the order of the markup says no more.
    let claimed = || (0..tree.len()).rfind(claims_modal).filter(|_| first_with(Fact::Covered).is_none());
    first_with(Fact::Modal).or_else(claimed)
}

#[derive(Clone, Copy, Default)]
struct Context {
    /// Text here is already some control's name, or is a field's value.
    muted: bool,
    /// Inside a real control, where nothing else is pressed separately.
    in_control: bool,
    inert: bool,
    /// Set inside a closed menu, tab or section.
    opener: Option<Opener>,
    /// Of the frame that it is in.
    corner: [f32; 2],
}

struct Builder<'a> {
    tree: &'a MaskedTree<'a>,
    openers: HashMap<usize, Opener>,
    /// The states that only a look at other nodes gives. Such a node always gets a line.
    marked: HashMap<usize, Vec<State>>,
    /// What stands in for a hidden input, in order. Its parts are not pressed by themselves.
    widgets: Vec<usize>,
    /// Whether a node is in any of the three, which spares most nodes the searches.
    is_special: Vec<bool>,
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
        match self.is_special[index].then(|| self.openers.get(&index)).flatten() {
            Some(&opener) if context.opener.is_none() => context.opener = Some(opener),
            None if node.has(Fact::Unrendered) && !self.is_in_closed_menu(index, context) => return,
            _ => {}
        }
        context.in_control |= self.is_special[index] && self.widgets.binary_search(&index).is_ok();
        context.inert &= self.modal != Some(index);
        context.inert |= node.attribute(Attribute::Inert).is_some() || node.has(Fact::Covered);

        if let Some(control) = tree.labelled_by(index) {
            return self.visit_label(index, control, context, out);
        }
        let declared = tree.role(index);
        let is_present = tree.visibility(index) == Visibility::Visible || context.opener.is_some();
        match declared {
            Some(_) if stand_ins::is_for_form(tree, index) && stand_ins::of(tree, index).is_none() => {}
            Some(role) if role.is_control() => {
                let is_over_drawing = || stand_ins::is_see_through(tree, index);
                let own = (is_present || is_over_drawing()).then_some(index);
                match stand_ins::of(tree, index) {
                    // A label takes its turn where it stands.
                    Some(label) if tree[label].tag() == "label" => {}
                    widget => {
                        let target = widget.or(own).or_else(|| stand_ins::shell(tree, index));
                        out.extend(target.map(|target| self.control(index, target, role, context)));
                    }
                }
            }
            _ if is_present && !context.in_control && self.is_pressable(index, context) => {
                out.extend([self.control(index, index, pressable::role(tree, index), context)]);
            }
            _ if tree.visibility(index) != Visibility::Visible => self.visit_children(index, context, out),
            Some(role) => self.visit_container(index, role, context, out),
            None if node.tag() == "br" => out.run.push(' '),
            None if node.has(Fact::Inline) && !node.has(Fact::Private) && self.marks(index).is_empty() => {
                self.visit_children(index, context, out);
            }
            None => self.visit_container(index, Role::Group, context, out),
        }
    }

    fn marks(&self, index: usize) -> &[State] {
        self.is_special[index].then(|| self.marked.get(&index)).flatten().map_or(&[], Vec::as_slice)
    }

    /// A list inside an item of a closed menu is its submenu, which the same opener leads to.
    fn is_in_closed_menu(&self, index: usize, context: Context) -> bool {
        let tree = self.tree;
        let is_list = matches!(tree[index].tag(), "ul" | "ol") || tree.role(index) == Some(Role::Menu);
        context.opener.is_some() && is_list && tree.element_before(index).is_some()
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
        if stand_ins::of(self.tree, control) == Some(label)
            && let Some(role) = self.tree.role(control)
        {
            out.extend([self.control(control, label, role, context)]);
        }
        let names_control = self.tree[control].filled(Attribute::AriaLabel).is_none();
        self.visit_children(label, Context { muted: context.muted || names_control, in_control: true, ..context }, out);
    }

    /// A wrapper that only repeats the real control inside it is not a second one.
    fn is_pressable(&self, index: usize, context: Context) -> bool {
        let tree = self.tree;
        if !tree.invites_press(index)
            || !(tree.has_size(index) || context.opener.is_some() && tree[index].bounds.is_none())
        {
            return false;
        }
        let is_control = |&inner: &usize| tree.role(inner).is_some_and(Role::is_control);
        let controls: Vec<usize> = tree.branch(index).filter(is_control).collect();
        let is_own_word = |inner: usize| {
            tree.has_words(inner)
                && tree.visibility(inner) <= tree.visibility(index)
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
        node.look = Look { bounds: look::bounds(tree, target, context.corner), hue: look::hue(tree, target) };
        let opener = context.opener.filter(|_| tree.visibility(target) != Visibility::Visible);
        node.opener = opener.and_then(|opener| tree[opener.index].id);
        node.states.extend(opener.is_some_and(|opener| opener.is_hovered).then_some(State::OnHover));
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
        if node.caption().is_empty() {
            node.hint = clean(&names::drawn_tooltip(tree, index));
        }
        let is_wordless = !node.caption().contains(char::is_alphabetic) && !shown.contains(char::is_numeric);
        let is_pictured = tree.branch(target).any(|inner| matches!(tree[inner].tag(), "i" | "svg" | "img"));
        if is_wordless || (is_pictured && !shown.contains(char::is_alphabetic)) {
            node.icon = Some(clean(&icons::words(tree, index, role))).filter(adds_to_name).unwrap_or_default();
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
        states.extend(self.marks(index));
        if context.inert && (role.is_control() || matches!(role, Role::Heading | Role::Frame)) {
            states.push(State::Inert);
        }
        let look = Look { bounds: look::bounds(self.tree, index, context.corner), hue: None };
        Node { role, name: Clean::new(name, NAME_LIMIT), states, element: self.tree[index].id, look, ..Node::default() }
    }

    fn visit_container(&mut self, index: usize, role: Role, context: Context, out: &mut Siblings) {
        let tree = self.tree;
        let is_marked = !self.marks(index).is_empty();
        if context.muted && role != Role::Frame && !is_marked {
            return self.visit_children(index, context, out);
        }
        let name = names::of(tree, index, role);
        let is_tooltip = name.is_fallback && !matches!(role, Role::Frame | Role::Image | Role::Canvas);
        let mut node = self.node(index, role, if is_tooltip { "" } else { &name.text }, context);
        if role == Role::Frame {
            let address = tree[index].filled(Attribute::Src).and_then(|src| Address::of_link(&tree.page.url, src));
            let own = Address::parse(&tree.page.url).map(|own| own.site);
            node.site = address.map(|it| Box::new(it.site)).filter(|site| Some(&**site) != own.as_ref());
        }
        let muted = role == Role::Heading || (context.muted && role != Role::Frame);
        let corner = node.look.bounds.filter(|_| role == Role::Frame).map_or(context.corner, |[x, y, ..]| [x, y]);
        let mut children = self.children(index, Context { muted, corner, ..context });
        for child in children.iter_mut().filter(|_| role == Role::Listitem) {
            child.node.is_listed = true;
        }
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
        let is_kept = is_marked || node.is(State::Private) || (!is_plain && is_worth_a_line(&node, &children));
        if is_kept && (!node.is(State::Unreadable) || tree.has_size(index)) {
            let wants_label = node.is_closed_frame();
            out.extend([Branch { wants_label, ..Branch::new(node, children) }]);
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
