//! The part of a snapshot that a model gets. It is bounded, is chosen for the question, and says what it leaves out.

use std::collections::HashMap;
use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

use crate::raw::ElementId;
use crate::sanitize::Clean;
use crate::snapshot::{Node, Role, Snapshot, State};

/// Kept free for the line that says what was left out.
const NOTE_BYTES: usize = 360;
/// A passage is cut to this many characters once the page does not fit whole.
const PASSAGE_LIMIT: usize = 400;
/// This many of the best matches bring their rows along, if those have no more nodes than `ROW_NODES`.
const MATCHES: usize = 16;
const ROW_NODES: usize = 14;
/// More controls with one caption than this are a list, and the first few stand for it.
const TWINS_KEPT: usize = 3;
/// Apps make plain text pressable with no sign of it, as in a list of files. So this many short
/// texts that match the question get a reference too.
const ITEMS_REFERENCED: usize = 6;
const ITEM_BYTES: usize = 80;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Excerpt {
    text: String,
    /// The references that `text` shows. A model may point at no other.
    references: Vec<ElementId>,
}

impl Excerpt {
    /// `relevant` holds the nodes that have most to do with the question, best first.
    pub fn new(snapshot: &Snapshot, relevant: &[usize], bytes: usize) -> Self {
        let is_item = |&&at: &&usize| {
            let node = &snapshot.nodes[at];
            node.element.is_some() && node.reference().is_none() && (1..=ITEM_BYTES).contains(&node.name.len())
        };
        let items: Vec<usize> = relevant.iter().filter(is_item).take(ITEMS_REFERENCED).copied().collect();
        let referenced =
            |at: usize| if items.contains(&at) { snapshot.nodes[at].element } else { snapshot.nodes[at].reference() };
        let mut whole = Bounded { text: String::new(), bytes };
        if snapshot.write_text(&mut whole, &items).is_ok() {
            return Self { text: whole.text, references: (0..snapshot.nodes.len()).filter_map(referenced).collect() };
        }
        let title = whole.text.lines().next().unwrap_or_default();
        let mut text = format!("{}\n", &title[..title.floor_char_boundary(bytes / 5)]);
        let mut choice =
            Choice { snapshot, items: &items, lines: vec![None; snapshot.nodes.len()], spent: text.len() + NOTE_BYTES };
        choice.choose(relevant, bytes);
        text.extend(choice.lines.iter().flatten().map(String::as_str));
        choice.note_omissions(&mut text);
        let kept = (0..snapshot.nodes.len()).filter(|&at| choice.lines[at].is_some());
        Self { text, references: kept.filter_map(referenced).collect() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn references(&self) -> &[ElementId] {
        &self.references
    }

    pub fn shows(&self, element: ElementId) -> bool {
        self.references.contains(&element)
    }
}

/// Fails at the first piece that does not fit, so that a huge page is not written out to be measured.
struct Bounded {
    text: String,
    bytes: usize,
}

impl Write for Bounded {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let fits = self.text.len() + piece.len() <= self.bytes;
        fits.then(|| self.text.push_str(piece)).ok_or(fmt::Error)
    }
}

struct Choice<'a> {
    snapshot: &'a Snapshot,
    items: &'a [usize],
    /// For each node, its line, once it is chosen.
    lines: Vec<Option<String>>,
    spent: usize,
}

impl Choice<'_> {
    /// Each kind of node may fill the budget up to its own share, so that none crowds out the rest.
    fn choose(&mut self, relevant: &[usize], bytes: usize) {
        let snapshot = self.snapshot;
        let share = |percent: usize| bytes * percent / 100;
        for &matched in relevant.iter().take(MATCHES) {
            self.add(matched, share(45));
            let row = snapshot.ancestors(matched).take_while(|&up| snapshot.nodes[up].descendants <= ROW_NODES).last();
            if let Some(row) = row {
                for beside in snapshot.branch(row) {
                    self.add(beside, share(40));
                }
            }
        }
        let mut twins = HashMap::new();
        let mut is_new = |node: &Node| {
            let seen = twins.entry((node.role, node.caption().clone())).or_insert(0);
            *seen += 1;
            *seen <= TWINS_KEPT
        };
        let is_usable = |node: &Node| node.role.is_control() && node.opener.is_none() && node.is_within_reach();
        self.add_all(share(55), |node| node.role == Role::Heading || node.is(State::Unreadable));
        for &likely in relevant.iter().filter(|&&at| snapshot.nodes[at].role.is_control()) {
            self.add(likely, share(80));
        }
        self.add_all(share(90), |node| is_usable(node) && is_new(node));
        self.add_all(share(95), |node| node.opener.is_some());
        self.add_all(bytes, |_| true);
    }

    fn add_all(&mut self, limit: usize, mut wanted: impl FnMut(&Node) -> bool) {
        for (index, node) in self.snapshot.nodes.iter().enumerate() {
            if wanted(node) {
                self.add(index, limit);
            }
        }
    }

    /// Adds the node with the boxes around it, or nothing.
    fn add(&mut self, index: usize, limit: usize) {
        const SHORTEST_LINE: usize = 16;
        if self.spent + SHORTEST_LINE > limit {
            return;
        }
        let missing =
            [index].into_iter().chain(self.snapshot.ancestors(index)).take_while(|&at| self.lines[at].is_none());
        let lines: Vec<(usize, String)> = missing.map(|at| (at, self.line(at))).collect();
        let cost: usize = lines.iter().map(|(_, line)| line.len()).sum();
        if self.spent + cost <= limit {
            self.spent += cost;
            for (at, line) in lines {
                self.lines[at] = Some(line);
            }
        }
    }

    fn line(&self, index: usize) -> String {
        let node = &self.snapshot.nodes[index];
        let shortened = Node { name: Clean::new(&node.name, PASSAGE_LIMIT), ..node.clone() };
        let element = node.element.filter(|_| self.items.contains(&index));
        let suffix = element.map(|element| format!(" [{element}]")).unwrap_or_default();
        format!("{:indent$}- {shortened}{suffix}\n", "", indent = 2 * self.snapshot.ancestors(index).count())
    }

    fn note_omissions(&self, text: &mut String) {
        let (mut controls, mut passages, mut sections) = (0, 0, Vec::new());
        let mut heading = None;
        for (node, line) in self.snapshot.nodes.iter().zip(&self.lines) {
            heading = if node.role == Role::Heading { Some(&node.name) } else { heading };
            if line.is_none() {
                controls += usize::from(node.role.is_control());
                passages += usize::from(!node.role.is_control() && !node.name.is_empty());
                sections.extend(heading.take());
            }
        }
        let mut note = format!("left out for length: {controls} controls and {passages} passages");
        for (position, section) in sections.iter().enumerate() {
            let name = format!("{} {:?}", if position == 0 { ", under" } else { "," }, &*Clean::new(section, 40));
            if note.len() + name.len() > NOTE_BYTES - 80 {
                let _ = write!(note, " and {} more headings", sections.len() - position);
                break;
            }
            note.push_str(&name);
        }
        let unread = if self.snapshot.cut.is_some() { "; the page was too large to read in full" } else { "" };
        let _ = writeln!(text, "{note}{unread}");
    }
}
