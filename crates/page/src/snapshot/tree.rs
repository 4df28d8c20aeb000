//! The raw tree with its links worked out: parents, `id` references and labels.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::{Index, Range};

use crate::raw::{Attribute, RawNode, RawPage};

/// Later passes recurse, so deeper nodes are left out. The probe stops at the same depth.
const MAX_DEPTH: usize = 512;
/// One element takes no more labels or references than this, since many may share them.
const MOST_SOURCES: usize = 16;
/// The tags that [`Tree::child_tagged`] knows.
const SOUGHT_TAGS: [&str; 6] = ["caption", "figcaption", "legend", "summary", "td", "title"];

pub(crate) struct Tree<'a> {
    pub page: &'a RawPage,
    pub too_deep: bool,
    nodes: Vec<&'a RawNode>,
    parents: Vec<Option<usize>>,
    ends: Vec<usize>,
    ids: HashMap<(Option<u32>, &'a str), usize>,
    labels: HashMap<usize, Vec<usize>>,
    first_children: HashMap<(usize, &'a str), usize>,
    places: OnceCell<HashMap<u32, usize>>,
    classes: OnceCell<HashMap<String, Vec<usize>>>,
}

impl<'a> Tree<'a> {
    pub fn new(page: &'a RawPage) -> Self {
        let mut tree = Self {
            page,
            too_deep: false,
            nodes: Vec::with_capacity(page.nodes.len()),
            parents: Vec::with_capacity(page.nodes.len()),
            ends: Vec::with_capacity(page.nodes.len()),
            ids: HashMap::new(),
            labels: HashMap::new(),
            first_children: HashMap::new(),
            places: OnceCell::new(),
            classes: OnceCell::new(),
        };
        tree.link_nodes();
        tree.link_labels();
        tree
    }

    fn link_nodes(&mut self) {
        let mut open: Vec<usize> = Vec::new();
        for node in &self.page.nodes {
            let index = self.nodes.len();
            while let Some(closed) = open.pop_if(|&mut last| self.nodes[last].depth >= node.depth) {
                self.ends[closed] = index;
            }
            if open.len() > MAX_DEPTH {
                self.too_deep = true;
                continue;
            }
            if let Some(id) = node.filled(Attribute::Id) {
                self.ids.entry((node.scope, id)).or_insert(index);
            }
            if let Some(&parent) = open.last().filter(|_| SOUGHT_TAGS.contains(&node.tag())) {
                self.first_children.entry((parent, node.tag())).or_insert(index);
            }
            self.nodes.push(node);
            self.parents.push(open.last().copied());
            self.ends.push(index + 1);
            if node.tag.is_some() {
                open.push(index);
            }
        }
        for index in open {
            self.ends[index] = self.nodes.len();
        }
    }

    fn link_labels(&mut self) {
        for label in 0..self.len() {
            if let Some(control) = self.labelled_by(label) {
                let labels = self.labels.entry(control).or_default();
                labels.extend((labels.len() < MOST_SOURCES).then_some(label));
            }
        }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn parent(&self, index: usize) -> Option<usize> {
        self.parents[index]
    }

    /// Nearest first.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent(index), |&parent| self.parent(parent))
    }

    /// The node and everything inside it.
    pub fn branch(&self, index: usize) -> Range<usize> {
        index..self.ends[index]
    }

    pub fn roots(&self) -> impl Iterator<Item = usize> {
        self.siblings(0..self.len())
    }

    pub fn children(&self, index: usize) -> impl Iterator<Item = usize> {
        self.siblings(index + 1..self.ends[index])
    }

    fn siblings(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let within = move |index: usize| (index < range.end).then_some(index);
        std::iter::successors(within(range.start), move |&index| within(self.ends[index]))
    }

    pub fn element_before(&self, index: usize) -> Option<usize> {
        let parent = self.parent(index)?;
        let sibling_before = |&from: &usize| {
            let mut around = std::iter::once(from - 1).chain(self.ancestors(from - 1));
            around.find(|&up| up == parent || self.parents[up] == Some(parent)).filter(|&up| up != parent)
        };
        std::iter::successors(sibling_before(&index), sibling_before).find(|&sibling| self[sibling].tag.is_some())
    }

    pub fn element_after(&self, index: usize) -> Option<usize> {
        self.siblings(self.ends[index]..self.ends[self.parent(index)?]).find(|&sibling| self[sibling].tag.is_some())
    }

    /// Whether it is a text node that says something.
    pub fn has_words(&self, index: usize) -> bool {
        self[index].text.as_deref().is_some_and(|text| text.contains(char::is_alphanumeric))
    }

    /// `display: contents` has no box of its own, and a float can hang out of an empty parent.
    pub fn has_size(&self, index: usize) -> bool {
        self.branch(index).any(|inner| match self[inner].bounds {
            Some([_, _, width, height]) => width > 2.0 && height > 2.0,
            None => self[inner].text.is_some() && self[index].bounds.is_none(),
        })
    }

    pub fn with_class(&self, class: &str) -> impl Iterator<Item = usize> {
        let classes = self.classes.get_or_init(|| {
            let mut classes: HashMap<_, Vec<usize>> = HashMap::new();
            for (index, node) in self.nodes.iter().enumerate() {
                for class in node.attribute(Attribute::Class).unwrap_or_default().split_ascii_whitespace() {
                    classes.entry(class.to_owned()).or_default().push(index);
                }
            }
            classes
        });
        classes.get(class).into_iter().flatten().copied().take(MOST_SOURCES)
    }

    pub fn child_tagged(&self, index: usize, tag: &'static str) -> Option<usize> {
        debug_assert!(SOUGHT_TAGS.contains(&tag));
        self.first_children.get(&(index, tag)).copied()
    }

    /// The elements that an attribute such as `aria-labelledby` names.
    pub fn referenced(&self, index: usize, attribute: Attribute) -> impl Iterator<Item = usize> {
        let ids = self.nodes[index].attribute(attribute).unwrap_or_default();
        ids.split_whitespace().take(MOST_SOURCES).filter_map(move |id| self.by_id(index, id))
    }

    /// What `aria-labelledby` names, by ids or by a script's own references.
    pub fn labelling(&self, index: usize) -> impl Iterator<Item = usize> {
        let numbers = self.nodes[index].attribute(Attribute::LabelledByElements).unwrap_or_default().split_whitespace();
        let by_script = numbers.take(MOST_SOURCES).filter_map(|number| {
            let places = self
                .places
                .get_or_init(|| self.nodes.iter().zip(0..).filter_map(|(it, at)| Some((it.id?.0, at))).collect());
            places.get(&number.parse().ok()?).copied()
        });
        self.referenced(index, Attribute::AriaLabelledby).chain(by_script)
    }

    pub fn by_id(&self, from: usize, id: &'a str) -> Option<usize> {
        self.ids.get(&(self[from].scope, id)).copied()
    }

    pub fn labels_of(&self, control: usize) -> &[usize] {
        self.labels.get(&control).map_or(&[], Vec::as_slice)
    }

    /// The control that a `<label>` names.
    pub fn labelled_by(&self, label: usize) -> Option<usize> {
        if self[label].tag() != "label" {
            return None;
        }
        let takes_label = |&index: &usize| {
            let is_custom = self[index].tag().contains('-') && self[index].attribute_is(Attribute::Tabindex, "0");
            (is_custom
                || matches!(self[index].tag(), "input" | "select" | "textarea" | "button" | "meter" | "progress"))
                && !self[index].attribute_is(Attribute::Type, "hidden")
        };
        match self.nodes[label].filled(Attribute::For) {
            Some(id) => self.by_id(label, id).filter(takes_label),
            None => self.branch(label).find(takes_label),
        }
    }
}

impl Index<usize> for Tree<'_> {
    type Output = RawNode;

    fn index(&self, index: usize) -> &RawNode {
        self.nodes[index]
    }
}
