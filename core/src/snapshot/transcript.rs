//! A page's text as one string, in which a secret is whole however the markup splits it, and
//! stands next to its label.

use std::collections::HashMap;
use std::ops::Range;

use super::role::{self, Role};
use super::sight::Sight;
use super::tree::Tree;
use crate::raw::{Attribute, Fact};
use crate::sanitize::{is_label, one_line};

/// Keeps the text after a field, or after a row of headers, from passing for a label's value.
const BARRIER: &str = "\n\u{FFFC}\n";

/// Lines end with `\n` and cells with `\t`.
#[derive(Default)]
pub(super) struct Transcript {
    pub text: String,
    /// Each text node, and where its words are.
    pub pieces: Vec<(usize, Range<usize>)>,
}

/// What a person sees, and then the rest, which may still name a control.
pub(super) fn seen_and_unseen(tree: &Tree) -> [Transcript; 2] {
    let headers = labelling_headers(tree);
    let mut writers = [Writer::default(), Writer::default()];
    let mut blocks: Vec<usize> = Vec::with_capacity(tree.len());
    for index in 0..tree.len() {
        let node = &tree[index];
        let flows = node.tag.is_none() || node.has(Fact::Inline);
        blocks.push(tree.parent(index).filter(|_| flows).map_or(index, |parent| blocks[parent]));
        let writer = &mut writers[usize::from(tree.sight(index) != Sight::Seen)];
        if let Some(text) = &node.text {
            writer.add_text(tree, index, blocks[index], text);
        } else if let Some(header) = headers.get(&index) {
            writer.add_mark(&format!("\n{header}\t"));
        } else if node.tag() == "br" {
            writer.add_mark("\n");
        } else if matches!(node.tag(), "input" | "select" | "textarea") || node.has(Fact::Editable) {
            writer.add_mark(BARRIER);
        } else {
            writer.note_role(role::declared(tree, index));
        }
    }
    writers.map(|writer| writer.transcript)
}

#[derive(Default)]
struct Writer {
    transcript: Transcript,
    /// The box that holds the last words.
    block: Option<usize>,
    is_space_due: bool,
    in_header_row: bool,
}

impl Writer {
    fn add_mark(&mut self, mark: &str) {
        self.transcript.text.push_str(mark);
        (self.block, self.is_space_due) = (None, false);
    }

    fn note_role(&mut self, role: Option<Role>) {
        match role {
            Some(Role::Columnheader) => self.in_header_row = true,
            Some(Role::Row) if std::mem::take(&mut self.in_header_row) => self.add_mark(BARRIER),
            _ => {}
        }
    }

    fn add_text(&mut self, tree: &Tree, index: usize, block: usize, text: &str) {
        let words = one_line(text);
        self.is_space_due |= text.starts_with(char::is_whitespace);
        if words.is_empty() {
            return;
        }
        let joint = match self.block.replace(block) {
            None => "",
            Some(last) if last != block => self.joint_between(tree, last, block, &words),
            Some(_) if self.is_space_due => " ",
            Some(_) => "",
        };
        let Transcript { text: all, pieces } = &mut self.transcript;
        all.push_str(joint);
        pieces.push((index, all.len()..all.len() + words.len()));
        all.push_str(&words);
        self.is_space_due = text.ends_with(char::is_whitespace);
    }

    /// Flex items and inline blocks are boxes, and still read as one line.
    fn joint_between(&self, tree: &Tree, last: usize, next: usize, words: &str) -> &'static str {
        if role::declared(tree, next).is_some_and(Role::is_cell) {
            return if tree.parent(last) == tree.parent(next) { "\t" } else { "\n" };
        }
        let (Some([left, top, width, _]), Some([next_left, next_top, ..])) = (tree[last].bounds, tree[next].bounds)
        else {
            return "\n";
        };
        let gap = next_left - (left + width);
        if (next_top - top).abs() > 2.0 || !(-1.0..=32.0).contains(&gap) {
            "\n"
        } else if gap <= 1.0 && continues_token(&self.transcript.text, words) {
            ""
        } else {
            " "
        }
    }
}

/// Boxes touch when padding parts their text too, so words and plain numbers are never joined.
fn continues_token(before: &str, after: &str) -> bool {
    const NEAR: usize = 32;
    let end: Vec<u8> = before.bytes().rev().take(NEAR).take_while(u8::is_ascii_graphic).collect();
    let start: Vec<u8> = after.bytes().take(NEAR).take_while(u8::is_ascii_graphic).collect();
    let is_mixed = |part: &[u8]| part.iter().any(u8::is_ascii_digit) && part.iter().any(u8::is_ascii_alphabetic);
    let is_prefix = matches!(end.first(), Some(b'-' | b'_'));
    is_prefix || (is_mixed(&end) && (is_mixed(&start) || (end.len() >= 12 && start.len() == after.len())))
}

/// The cells under a header such as "Account number", each with that header's words.
fn labelling_headers(tree: &Tree) -> HashMap<usize, String> {
    let mut cells = HashMap::new();
    let mut labels: HashMap<usize, String> = HashMap::new();
    for index in 0..tree.len() {
        match role::declared(tree, index) {
            Some(Role::Table) => labels = HashMap::new(),
            Some(Role::Row) => {
                for (column, cell) in columns(tree, index) {
                    if role::declared(tree, cell) == Some(Role::Columnheader) {
                        labels.extend(label_in(tree, cell).map(|label| (column, label)));
                    } else if let Some(label) = labels.get(&column) {
                        cells.insert(cell, label.clone());
                    }
                }
            }
            _ => {}
        }
    }
    cells
}

fn columns<'a>(tree: &'a Tree, row: usize) -> impl Iterator<Item = (usize, usize)> + 'a {
    tree.children(row).filter(|&cell| tree[cell].tag.is_some()).scan(0, |column, cell| {
        let span: u8 = tree[cell].filled(Attribute::Colspan).and_then(|span| span.parse().ok()).unwrap_or(1);
        Some((std::mem::replace(column, *column + usize::from(span)), cell))
    })
}

fn label_in(tree: &Tree, header: usize) -> Option<String> {
    const MOST_NODES: usize = 16;
    const LONGEST: usize = 60;
    let texts = tree.branch(header).take(MOST_NODES).filter_map(|inner| tree[inner].text.as_deref());
    texts.map(one_line).find(|words| words.len() <= LONGEST && is_label(words))
}
