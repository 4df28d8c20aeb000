//! From a raw tree and its snapshot to a [`Page`], in passes that each visit a node once.

use std::collections::HashMap;

use url::Url;

use super::identifiers::is_marker;
use super::page::{Element, Markup, Page, TEST_IDS};
use super::strings::{Collector, Str};
use crate::raw::{Attribute, ElementId, Fact, RawNode};
use crate::sanitize::{Address, Clean};
use crate::snapshot::{CHOICE_WORDS, MaskedTree, NAME_LIMIT, Node, Role, Snapshot, State, Visibility, stand_in_for};

const SELECTABLE: [Attribute; 7] = [
    Attribute::AriaLabel,
    Attribute::For,
    Attribute::Id,
    Attribute::Name,
    Attribute::Placeholder,
    Attribute::Role,
    Attribute::Type,
];

pub(super) fn page(tree: &MaskedTree, snapshot: &Snapshot) -> Page {
    let described = snapshot.nodes.iter().filter(|node| node.role != Role::Text);
    let mut reader = Reader {
        tree,
        snapshot,
        nodes: described.filter_map(|node| Some((node.element?, node))).collect(),
        base: Url::parse(&tree.page.url).ok(),
        links: HashMap::new(),
        strings: Collector::new(),
        elements: Vec::new(),
        places: Vec::with_capacity(tree.len()),
        choices: choices(tree),
    };
    for index in 0..tree.len() {
        reader.places.push(reader.elements.len());
        if tree[index].tag.is_some() {
            let element = reader.element(index);
            reader.elements.push(element);
        }
    }
    reader.places.push(reader.elements.len());
    reader.link_markup();
    reader.link_controls();
    let (phrases, holders) = reader.phrases().into_iter().unzip();
    let is_sealed = |node: &RawNode| node.has(Fact::Private) || node.has(Fact::Editable);
    let is_complete = snapshot.cut.is_none() && !tree.page.nodes.iter().any(is_sealed);
    Page { elements: reader.elements, phrases, holders, is_complete, strings: reader.strings.finish() }
}

/// The hidden input that a label or a drawn widget stands in for.
fn input_of(tree: &MaskedTree, control: usize) -> Option<usize> {
    let is_widget = tree.role(control).is_none();
    let mut inside = tree.branch(control).filter(|&inner| is_widget && tree[inner].tag() == "input");
    tree.labelled_by(control).or_else(|| inside.find(|&input| stand_in_for(tree, input) == Some(control)))
}

fn is_checked(toggle: &RawNode) -> bool {
    toggle.has(Fact::Checked) || toggle.attribute_is(Attribute::AriaChecked, "true")
}

/// Whether each node is in a field or is an option. What an open list shows is no landmark for what is near it.
fn choices(tree: &MaskedTree) -> Vec<bool> {
    let mut choices: Vec<bool> = Vec::with_capacity(tree.len());
    for index in 0..tree.len() {
        let is_choice = tree.role(index).is_some_and(|role| role.is_field() || role == Role::Option)
            || tree[index].has(Fact::Choice);
        choices.push(is_choice || tree.parent(index).is_some_and(|parent| choices[parent]));
    }
    choices
}

struct Reader<'a> {
    tree: &'a MaskedTree<'a>,
    snapshot: &'a Snapshot,
    nodes: HashMap<ElementId, &'a Node>,
    base: Option<Url>,
    links: HashMap<&'a str, Str>,
    strings: Collector<'a>,
    elements: Vec<Element>,
    /// For each node of the tree, how many elements come before it.
    places: Vec<usize>,
    choices: Vec<bool>,
}

impl<'a> Reader<'a> {
    /// Each element's index in the tree and its place in `elements`.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        let tree = self.tree;
        (0..tree.len()).filter(move |&index| tree[index].tag.is_some()).zip(0..)
    }

    fn described(&self, index: usize) -> Option<&'a Node> {
        self.nodes.get(&self.tree[index].id?).copied()
    }

    fn element(&mut self, index: usize) -> Element {
        let tree = self.tree;
        let raw = &tree[index];
        let node = self.described(index);
        let control = node.filter(|node| node.role.is_control());
        let input = control.and_then(|_| input_of(tree, index));
        let says_state = raw.tag() == "input" || input.is_some() || raw.filled(Attribute::AriaChecked).is_some();
        let toggle = control.filter(|it| says_state && matches!(it.role, Role::Checkbox | Role::Switch | Role::Radio));
        let has_area = raw.bounds.is_none_or(|[_, _, width, height]| width > 0.0 && height > 0.0);
        let is_drawn = tree.visibility(index) == Visibility::Visible && (has_area || tree.branch(index).len() > 1);
        let mut element = Element {
            id: raw.id.unwrap_or_default(),
            parent: tree.parent(index).map(|parent| self.places[parent]),
            is_visible: raw.id.is_some() && control.map_or(is_drawn, |control| control.opener.is_none()),
            is_on: toggle.map(|_| is_checked(&tree[input.unwrap_or(index)])),
            part: [Fact::Keypad, Fact::Choices, Fact::Choice].into_iter().find(|&part| raw.has(part)),
            hover_host: control.filter(|control| control.is(State::OnHover)).and_then(|control| control.opener),
            is_expanded: control.is_some_and(|control| control.is(State::Expanded)),
            bounds: raw.bounds.map(|bounds| bounds.map(|length| length as i32)),
            role: control.map(|control| control.role).or(tree.role(index)),
            link: self.link(raw),
            markup: self.markup(index, raw),
            ..Element::default()
        };
        if let Some(node) = node {
            element.name = self.strings.add(node.name.clone());
            element.label = self.strings.add(node.label.clone());
            element.hint = self.strings.add(if node.hint.is_empty() { &node.icon } else { &node.hint }.clone());
        }
        element
    }

    fn markup(&mut self, index: usize, raw: &'a RawNode) -> Markup {
        let classes = raw.attribute(Attribute::Class).unwrap_or_default().split_ascii_whitespace();
        let tells_choice = |class: &&str| class.split(['-', '_']).any(|word| CHOICE_WORDS.contains(&word));
        let classes = classes.filter(|class| !tells_choice(class));
        let classes = classes.map(|class| self.strings.identifier(class)).filter(|class| !class.is_empty()).collect();
        let tree = self.tree;
        let is_kept = |name: Attribute, value: &str| match name {
            Attribute::DataAgentId => is_marker(value),
            Attribute::AriaLabel | Attribute::Placeholder => tree.words(index, name) == raw.filled(name),
            // An address is kept only if it is a bare path.
            Attribute::Href => !value.contains(['?', '#', ';', '@', '%']),
            _ => SELECTABLE.contains(&name) || TEST_IDS.iter().any(|&(test_id, _)| test_id == name),
        };
        let kept = raw.attributes().filter(|&(name, value)| is_kept(name, value));
        let attributes = kept.map(|(name, value)| (name, self.strings.identifier(value))).collect();
        Markup { tag: self.strings.identifier(raw.tag()), classes, attributes, ..Markup::default() }
    }

    fn link(&mut self, raw: &'a RawNode) -> Str {
        // A place in the same page says nothing once its fragment is gone.
        let leads_away = |href: &&str| !href.starts_with('#') || href.starts_with("#/") || href.starts_with("#!/");
        let Some(href) = raw.filled(Attribute::Href).filter(leads_away) else { return Str::default() };
        *self.links.entry(href).or_insert_with(|| {
            let url = Url::options().base_url(self.base.as_ref()).parse(href).ok();
            match url.and_then(|url| Address::parse(url.as_str())) {
                Some(address) if address.site == self.snapshot.address.site => self.strings.add(address.path),
                Some(address) => self.strings.add(Clean::new(&(address.site.host + &address.path), NAME_LIMIT)),
                None => Str::default(),
            }
        })
    }

    /// Recovers the tree that selectors see from the one that is drawn.
    fn link_markup(&mut self) {
        let mut roots: HashMap<Option<u32>, (Option<usize>, Vec<usize>)> = HashMap::new();
        let mut children: HashMap<_, u32> = HashMap::new();
        for (index, place) in self.pairs() {
            self.elements[place].size = self.places[self.tree.branch(index).end] - place - 1;
            let (host, open) = roots.entry(self.tree[index].scope).or_insert((self.elements[place].parent, Vec::new()));
            while open.pop_if(|&mut last| last + self.elements[last].size < place).is_some() {}
            let markup = &mut self.elements[place].markup;
            markup.host = *host;
            markup.parent = open.last().copied();
            let mut count = |tag| {
                let count = children.entry((markup.host, markup.parent, tag)).or_default();
                *count += 1;
                *count
            };
            markup.nth_child = count(None);
            markup.nth_of_type = count(Some(markup.tag));
            open.push(place);
        }
    }

    fn link_controls(&mut self) {
        let tree = self.tree;
        let mut stand_ins = HashMap::new();
        for (index, place) in self.pairs() {
            if self.elements[place].is_control()
                && let Some(input) = input_of(tree, index).map(|input| self.places[input])
            {
                self.elements[place].input = Some(input);
                self.elements[input].is_visible = false;
                stand_ins.insert(input, place);
            }
        }
        for (index, place) in self.pairs() {
            let element = &self.elements[place];
            let own = element.is_control().then_some(place);
            let named = own.or_else(|| tree.labelled_by(index).map(|input| self.places[input]));
            let named = named.or_else(|| self.field_in_shell(index));
            let control = named.map(|control| stand_ins.get(&control).copied().unwrap_or(control));
            self.elements[place].control = control.or_else(|| self.elements[element.parent?].control);
        }
    }

    /// A press anywhere in a drawn field works the input inside it.
    fn field_in_shell(&self, shell: usize) -> Option<usize> {
        let is_field = |&place: &usize| self.elements[place].role.is_some_and(Role::is_field);
        let mut inside = self.places[shell]..self.places[self.tree.branch(shell).end];
        self.tree[shell].has(Fact::Field).then(|| inside.find(is_field))?
    }

    /// Each phrase with its holder. It also gives every element its range of them, and its section.
    fn phrases(&mut self) -> Vec<(Str, usize)> {
        let tree = self.tree;
        let mut phrases = Vec::new();
        let mut starts = Vec::with_capacity(tree.len() + 1);
        let mut section = Str::default();
        let mut line = Line::default();
        for index in 0..tree.len() {
            starts.push(phrases.len());
            let is_shown = tree.visibility(index) == Visibility::Visible && !self.choices[index];
            let (phrase, holder) = if tree[index].tag.is_some() {
                line.note(tree, index);
                let element = &mut self.elements[self.places[index]];
                element.section = section;
                if element.role == Some(Role::Heading) && is_shown {
                    section = element.name;
                }
                // An icon or a picture is a landmark too, though it has no text.
                let is_named = is_shown && (element.is_control() || element.role == Some(Role::Image));
                (if is_named && !shows_text(tree, index) { element.name } else { Str::default() }, Some(index))
            } else {
                let words = tree.text(index).filter(|_| is_shown).map(|text| line.add(index, text));
                let words = words.filter(|words| words.contains(char::is_alphanumeric));
                (words.map(|words| self.strings.phrase(words)).unwrap_or_default(), tree.parent(index))
            };
            phrases.extend(holder.filter(|_| !phrase.is_empty()).map(|holder| (phrase, self.places[holder])));
        }
        starts.push(phrases.len());
        for (index, place) in self.pairs() {
            self.elements[place].phrases = starts[index]..starts[tree.branch(index).end];
        }
        phrases
    }
}

fn shows_text(tree: &MaskedTree, element: usize) -> bool {
    const MOST_NODES: usize = 50;
    let is_worded = |inner: usize| tree.text(inner).is_some_and(|text| text.contains(char::is_alphanumeric));
    tree.branch(element).take(MOST_NODES).any(|inner| tree.visibility(inner) == Visibility::Visible && is_worded(inner))
}

/// Markup can split a URL, and the sanitizer would not know its second half for one.
#[derive(Default)]
struct Line {
    in_url: bool,
    /// Where each of the blocks around the last node ends.
    block_ends: Vec<usize>,
}

impl Line {
    fn note(&mut self, tree: &MaskedTree, element: usize) {
        self.leave_blocks(element);
        if !tree[element].has(Fact::Inline) {
            self.in_url = false;
            self.block_ends.push(tree.branch(element).end);
        }
    }

    fn leave_blocks(&mut self, index: usize) {
        while self.block_ends.pop_if(|&mut end| end <= index).is_some() {
            self.in_url = false;
        }
    }

    /// The text, without any leading part that continues a URL from the node before.
    fn add<'t>(&mut self, index: usize, text: &'t str) -> &'t str {
        self.leave_blocks(index);
        let rest = if self.in_url { text.trim_start_matches(|c: char| !c.is_whitespace()) } else { text };
        if let Some(last) = rest.rsplit(char::is_whitespace).next().filter(|_| !rest.is_empty()) {
            self.in_url = last.len() > 1 && last.contains(['/', '?']);
        }
        rest
    }
}
