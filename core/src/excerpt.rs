//! The part of a snapshot that a model gets: bounded, chosen for the question, and frank about
//! what it leaves out.

use std::collections::HashMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::find;
use crate::raw::ElementId;
use crate::sanitize::Clean;
use crate::snapshot::{Node, Role, Snapshot, State};

/// Kept free for the line that says what was left out.
const NOTE_BYTES: usize = 360;
/// A passage is cut to this many characters once the page does not fit whole.
const PASSAGE_LIMIT: usize = 400;
/// A match brings its row along, if that has no more nodes than this.
const ROW_NODES: usize = 14;
/// More controls with one caption than this are a list, and the first few stand for it.
const TWINS_KEPT: usize = 3;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Excerpt {
    text: String,
    /// The references that `text` shows. A model may point at no other.
    references: Vec<ElementId>,
}

impl Excerpt {
    pub fn new(snapshot: &Snapshot, question: &str, bytes: usize) -> Self {
        let whole = snapshot.to_string();
        if whole.len() <= bytes {
            return Self { text: whole, references: snapshot.nodes.iter().filter_map(reference).collect() };
        }
        let mut text = whole
            .lines()
            .next()
            .map(|title| title[..title.floor_char_boundary(bytes / 5)].to_owned())
            .unwrap_or_default();
        text.push('\n');
        let mut choice = Choice { snapshot, lines: vec![None; snapshot.nodes.len()], spent: text.len() + NOTE_BYTES };
        choice.choose(question, bytes);
        text.extend(choice.lines.iter().flatten().map(String::as_str));
        choice.note_omissions(&mut text);
        let kept = snapshot.nodes.iter().zip(&choice.lines).filter(|(_, line)| line.is_some());
        Self { text, references: kept.filter_map(|(node, _)| reference(node)).collect() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn shows(&self, element: ElementId) -> bool {
        self.references.contains(&element)
    }
}

fn reference(node: &Node) -> Option<ElementId> {
    node.element.filter(|_| node.role.is_control() || node.role == Role::Heading || node.is(State::Unreadable))
}

struct Choice<'a> {
    snapshot: &'a Snapshot,
    /// By node: its line, once it is chosen.
    lines: Vec<Option<String>>,
    spent: usize,
}

impl Choice<'_> {
    /// Each kind of node may fill the budget up to its own share, so that none crowds out the rest.
    fn choose(&mut self, question: &str, bytes: usize) {
        let snapshot = self.snapshot;
        let share = |percent: usize| bytes * percent / 100;
        for matched in find::relevant(snapshot, question) {
            self.add(matched, share(45));
            let row = snapshot.ancestors(matched).take_while(|&up| snapshot.nodes[up].descendants <= ROW_NODES).last();
            row.into_iter().flat_map(|row| snapshot.branch(row)).for_each(|beside| self.add(beside, share(40)));
        }
        let mut twins = HashMap::new();
        let mut is_new = |node: &Node| {
            let seen = twins.entry((node.role, node.caption().clone())).or_insert(0);
            *seen += 1;
            *seen <= TWINS_KEPT
        };
        let is_usable = |node: &Node| node.role.is_control() && node.opener.is_none() && !node.is(State::Inert);
        self.add_all(share(60), |node| node.role == Role::Heading || node.is(State::Unreadable));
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
            lines.into_iter().for_each(|(at, line)| self.lines[at] = Some(line));
        }
    }

    fn line(&self, index: usize) -> String {
        let node = &self.snapshot.nodes[index];
        let shortened = Node { name: Clean::new(&node.name, PASSAGE_LIMIT), ..node.clone() };
        format!("{:indent$}- {shortened}\n", "", indent = 2 * self.snapshot.ancestors(index).count())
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
