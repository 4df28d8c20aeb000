//! A snapshot's words, arranged for ranking.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::embedded_texts::Texts;
use crate::entry::Entry;
use crate::finding::Hit;
use crate::records;
use crate::terms::{Lexicon, TermId};
use guide_page::sanitize::Clean;
use guide_page::snapshot::{Node, Role, Snapshot, State};

/// Only the start of a long passage is read: it is too long to be a label or a row.
const PASSAGE_BYTES: usize = 300;
const MOST_SUBJECTS: usize = 5;
/// Text longer than this many terms is a passage, and is not pointed at.
pub(crate) const LONGEST_TEXT_TARGET: usize = 8;

/// Built once for each snapshot, and searched by every question.
pub struct Index {
    pub(crate) snapshot: Rc<Snapshot>,
    pub(crate) lexicon: Lexicon,
    pub(crate) entries: Vec<Entry>,
    /// The terms of the title, the main heading and whatever is marked as current.
    pub(crate) subject: Vec<TermId>,
    /// In CSS pixels: where the lowest control ends.
    pub(crate) bottom: f32,
    /// Built on first use, since only a search with the helper needs it.
    texts: OnceCell<Texts>,
}

impl Index {
    pub fn new(snapshot: Rc<Snapshot>) -> Self {
        let mut lexicon = Lexicon::default();
        let entries = snapshot.nodes.iter().map(|node| entry(node, &mut lexicon)).collect();
        let is_subject = |node: &&Node| match node.role {
            Role::Heading => node.level() <= 2 && node.is_within_reach(),
            role => node.is(State::Current) || node.is(State::Selected) || role == Role::Dialog,
        };
        let named = snapshot.nodes.iter().filter(is_subject).take(MOST_SUBJECTS).map(|node| &node.name);
        let subject = named.chain([&snapshot.title]).flat_map(|words| lexicon.read(words)).collect();
        let controls = snapshot.nodes.iter().filter(|node| node.role.is_control() && node.opener.is_none());
        let bottom =
            controls.filter_map(|node| node.look.bounds).map(|[_, top, _, height]| top + height).fold(1.0, f32::max);
        let mut index = Self { snapshot, lexicon, entries, subject, bottom, texts: OnceCell::new() };
        index.sum_term_counts();
        index.link_headings();
        index.link_columns();
        index.link_openers();
        index.link_titles();
        records::link_twins(&index.snapshot, &index.lexicon, &mut index.entries);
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
        let control = |at: usize| {
            let name = |at: usize| &*self.snapshot.nodes[at].name;
            let record = records::telling_nodes(&self.snapshot, &self.entries, at).map(name).collect();
            (at, &self.snapshot.nodes[at], record, self.section(at).map_or("", name))
        };
        self.texts.get_or_init(|| Texts::of((0..self.entries.len()).filter(|&at| self.is_candidate(at)).map(control)))
    }

    /// What opens the node, or else the heading over it. A heading that a map has added has no element, and comes first.
    fn section(&self, at: usize) -> Option<usize> {
        let Entry { opener, heading, .. } = self.entries[at];
        heading.filter(|&it| self.snapshot.nodes[it].element.is_none()).or(opener).or(heading)
    }

    /// The nodes that say which one a control is, and what it is part of.
    pub(crate) fn context(&self, at: usize) -> impl Iterator<Item = usize> {
        records::telling_nodes(&self.snapshot, &self.entries, at).chain(self.section(at))
    }

    pub fn hit(&self, node: usize) -> Hit {
        Hit { node, target: self.entries[node].opener.unwrap_or(node) }
    }

    /// Whether a beacon could go on the node or on what opens it.
    fn has_place(&self, at: usize) -> bool {
        let node = &self.snapshot.nodes[at];
        node.element.is_some() && (node.opener.is_none() || self.entries[at].opener.is_some())
    }

    pub(crate) fn is_candidate(&self, at: usize) -> bool {
        let node = &self.snapshot.nodes[at];
        (node.role.is_control() || node.is_closed_frame()) && self.has_place(at)
    }

    /// Whether something that is no control could still be what was asked for.
    pub(crate) fn can_be_shown(&self, at: usize) -> bool {
        self.has_place(at)
            && match self.snapshot.nodes[at].role {
                Role::Heading | Role::Canvas | Role::Frame | Role::Image | Role::Media | Role::Progressbar => true,
                role => (role == Role::Text || role.is_cell()) && self.entries[at].term_count <= LONGEST_TEXT_TARGET,
            }
    }

    fn link_titles(&mut self) {
        let nodes = &self.snapshot.nodes;
        for (index, _) in nodes.iter().enumerate().filter(|(_, node)| node.role == Role::Listitem) {
            let mut children = self.snapshot.children(index);
            let title = children.next();
            self.entries[index].title = title.filter(|_| children.any(|child| nodes[child].descendants > 0));
        }
    }

    fn sum_term_counts(&mut self) {
        for (index, node) in self.snapshot.nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent.filter(|_| node.opener.is_none()) {
                self.entries[parent].term_count += self.entries[index].term_count;
            }
        }
    }

    /// A heading covers what follows it in its own box. A box that holds little else, such as a
    /// card's title bar, lends the heading to the box around it.
    fn link_headings(&mut self) {
        const TITLE_BAR_TERMS: usize = 3;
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
                    |&up: &usize| self.entries[up].term_count > self.entries[index].term_count + TITLE_BAR_TERMS;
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
        let controls = nodes
            .iter()
            .enumerate()
            .filter(|(_, node)| node.role.is_control() || node.is(State::Hoverable) || node.is(State::Closed));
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
    let term_count = wordings.first().map_or(0, |(_, terms)| terms.len()) + unread_terms;
    Entry { wordings, term_count, ..Entry::default() }
}

fn span(cell: &Node) -> usize {
    cell.states
        .iter()
        .find_map(|state| if let State::Span(span) = state { Some(usize::from(*span)) } else { None })
        .unwrap_or(1)
}
