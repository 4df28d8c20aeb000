//! A snapshot's words, arranged for ranking.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::Hit;
use crate::concepts::ConceptId;
use crate::meaning::Texts;
use crate::terms::{Lexicon, TermId};
use guide_page::sanitize::Clean;
use guide_page::snapshot::{Node, Role, Snapshot, State};

/// Only the start of a long passage is read: it is too long to be a label or a row.
const PASSAGE_BYTES: usize = 300;

/// A box with more terms than this is a page region, and no longer a row or a card.
pub(crate) const LARGEST_ROW: usize = 60;

/// Made once for each reading of a page, and searched by every question.
pub struct Index {
    pub(crate) snapshot: Rc<Snapshot>,
    pub(crate) lexicon: Lexicon,
    pub(crate) entries: Vec<Entry>,
    /// Needed only with a helper.
    texts: OnceCell<Texts>,
}

/// One for each node.
#[derive(Default)]
pub(crate) struct Entry {
    /// Each way the node is worded, with how far that wording can be trusted.
    pub wordings: Vec<(f32, Vec<TermId>)>,
    /// How many terms the node and its descendants have.
    pub bulk: usize,
    /// The heading that the node stands under.
    pub heading: Option<usize>,
    /// For a cell: the header of its column.
    pub column: Option<usize>,
    /// The node of the control that reveals this one.
    pub opener: Option<usize>,
    /// For an item that holds a list: the node that the list hangs from, as in a table of contents.
    pub title: Option<usize>,
    /// The concepts that it is labelled as, and how fully.
    pub concepts: Vec<(ConceptId, f32)>,
    /// How many other nodes have its role and caption, and how many of those come before it.
    pub twins: usize,
    pub twins_before: usize,
    /// For a control with twins or with no name: the row or card that tells which one it is.
    pub record: Option<usize>,
}

impl Index {
    pub fn new(snapshot: Rc<Snapshot>) -> Self {
        let mut lexicon = Lexicon::default();
        let entries = snapshot.nodes.iter().map(|node| entry(node, &mut lexicon)).collect();
        let mut index = Self { snapshot, lexicon, entries, texts: OnceCell::new() };
        index.sum_bulk();
        index.link_headings();
        index.link_columns();
        index.link_openers();
        index.link_titles();
        index.tell_twins_apart();
        index
    }

    pub fn snapshot(&self) -> &Rc<Snapshot> {
        &self.snapshot
    }

    /// What the helper will be asked to compare, in reading order, so that it can start early.
    pub fn labels(&self) -> Vec<Clean> {
        let texts = self.texts();
        texts.of_nodes(0..self.entries.len()).into_iter().map(|text| texts.all[text].clone()).collect()
    }

    pub(crate) fn texts(&self) -> &Texts {
        self.texts.get_or_init(|| Texts::of(self))
    }

    pub fn hit(&self, node: usize) -> Hit {
        Hit { node, target: self.entries[node].opener.unwrap_or(node) }
    }

    fn link_titles(&mut self) {
        let nodes = &self.snapshot.nodes;
        for (index, _) in nodes.iter().enumerate().filter(|(_, node)| node.role == Role::Listitem) {
            let mut children = self.snapshot.children(index);
            let title = children.next();
            self.entries[index].title = title.filter(|_| children.any(|child| nodes[child].descendants > 0));
        }
    }

    fn sum_bulk(&mut self) {
        for (index, node) in self.snapshot.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent.filter(|_| node.opener.is_none()) {
                self.entries[parent].bulk += self.entries[index].bulk;
            }
        }
    }

    /// A heading covers what follows it in its own box. A box that holds little else, such as a
    /// card's title bar, lends the heading to the box around it.
    fn link_headings(&mut self) {
        const TITLE_BAR_BULK: usize = 3;
        let snapshot = &self.snapshot;
        let mut open: Vec<(usize, usize)> = Vec::new();
        for (index, node) in snapshot.nodes.iter().enumerate() {
            open.retain(|&(_, end)| index < end);
            if node.role == Role::Heading {
                open.retain(|&(heading, _)| {
                    snapshot.nodes[heading].level() < node.level() || snapshot.nodes[heading].parent != node.parent
                });
            }
            self.entries[index].heading = open.last().map(|&(heading, _)| heading);
            if node.role == Role::Heading {
                let is_more_than_title =
                    |&up: &usize| self.entries[up].bulk > self.entries[index].bulk + TITLE_BAR_BULK;
                let scope = snapshot.ancestors(index).find(is_more_than_title);
                open.push((index, scope.map_or(snapshot.nodes.len(), |scope| snapshot.branch(scope).end)));
            }
        }
    }

    fn link_columns(&mut self) {
        let snapshot = &self.snapshot;
        let mut headers: Vec<Option<usize>> = Vec::new();
        for (index, node) in snapshot.nodes.iter().enumerate() {
            if node.role == Role::Table {
                headers.clear();
            } else if node.role == Role::Row {
                let columns =
                    snapshot.children(index).flat_map(|cell| std::iter::repeat_n(cell, span(&snapshot.nodes[cell])));
                for (column, cell) in columns.enumerate() {
                    headers.resize(headers.len().max(column + 1), None);
                    match snapshot.nodes[cell].role {
                        Role::Columnheader => headers[column] = Some(cell),
                        _ => self.entries[cell].column = headers[column],
                    }
                }
            }
        }
    }

    fn link_openers(&mut self) {
        let nodes = &self.snapshot.nodes;
        let controls = nodes.iter().enumerate().filter(|(_, node)| node.role.is_control());
        let by_element: HashMap<_, _> = controls.map(|(index, node)| (node.element, index)).collect();
        for (entry, node) in self.entries.iter_mut().zip(nodes).filter(|(_, node)| node.opener.is_some()) {
            entry.opener = by_element.get(&node.opener).copied();
        }
    }
}

fn entry(node: &Node, lexicon: &mut Lexicon) -> Entry {
    let password = if node.is(State::Password) { "password" } else { "" };
    let search = if node.role == Role::Searchbox { "search" } else { "" };
    let sources = [
        (1.0, &*node.name),
        (1.0, &node.label),
        (0.85, &node.hint),
        (0.85, &node.icon),
        (0.8, password),
        (0.8, search),
    ];
    let wordings: Vec<_> = sources
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(trust, text)| (trust, lexicon.read(&text[..text.floor_char_boundary(PASSAGE_BYTES)])))
        .collect();
    let unread_terms = node.name.len().saturating_sub(PASSAGE_BYTES) / 6;
    let bulk = wordings.first().map_or(0, |(_, terms)| terms.len()) + unread_terms;
    Entry { wordings, bulk, ..Entry::default() }
}

fn span(cell: &Node) -> usize {
    cell.states
        .iter()
        .find_map(|state| if let State::Span(span) = state { Some(usize::from(*span)) } else { None })
        .unwrap_or(1)
}
