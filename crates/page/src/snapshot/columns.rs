//! Values that are far from their label in reading order: under it in a column, across from it, or over it.

use std::collections::HashMap;
use std::ops::Range;

use super::annotated::AnnotatedTree;
use super::role::Role;
use super::transcript::{Piece, Transcript, gap_between};
use crate::raw::Attribute;
use crate::sanitize::{Kind, Label, Passage, Tie};

const LONGEST_HEAD: usize = 64;
/// The most labels that wait for a value at once, which bounds the work for each box.
const MOST_OPEN: usize = 12;
/// A column that only layout makes ends after this many CSS pixels, or boxes, without a value.
const WIDEST_ROW: f32 = 160.0;
const MOST_MISSES: u8 = 4;

/// The pieces of one box, which follow one another.
struct Block<'a> {
    first: &'a Piece,
    range: Range<usize>,
}

pub(super) fn find(tree: &AnnotatedTree, transcript: &Transcript, passage: &Passage, found: &mut Vec<Range<usize>>) {
    if !passage.labels.iter().any(Label::can_head_column) {
        return;
    }
    let boxes = transcript.pieces.chunk_by(|a, b| a.context.block == b.context.block);
    let blocks: Vec<Block> =
        boxes.map(|all| Block { first: &all[0], range: all[0].range.start..all[all.len() - 1].range.end }).collect();
    by_markup(tree, passage, &blocks, found);
    over_captions(tree, passage, &blocks, found);
    by_layout(tree, &transcript.text, passage, &blocks, found);
}

fn label_in<'a>(passage: &'a Passage, block: &Block) -> Option<&'a Label> {
    let first = passage.labels.get(passage.labels.partition_point(|label| label.range.start < block.range.start));
    first.filter(|label| {
        label.range.end <= block.range.end && block.range.len() <= LONGEST_HEAD && label.can_head_column()
    })
}

fn by_markup(tree: &AnnotatedTree, passage: &Passage, blocks: &[Block], found: &mut Vec<Range<usize>>) {
    let heads = blocks.iter().filter(|block| block.first.context.kind == Kind::ColumnHead);
    let heads: HashMap<usize, &Label> =
        heads.filter_map(|block| block.first.context.cell.zip(label_in(passage, block))).collect();
    if heads.is_empty() {
        return;
    }
    let (mut by_column, mut by_cell) = (HashMap::new(), HashMap::new());
    for index in 0..tree.len() {
        match tree.role(index) {
            Some(Role::Table) => by_column = HashMap::new(),
            Some(Role::Row) => {
                for (column, cell) in columns(tree, index) {
                    if tree.role(cell) == Some(Role::Columnheader) {
                        by_column.extend(heads.get(&cell).map(|&label| (column, label)));
                    } else if let Some(&label) = by_column.get(&column) {
                        by_cell.insert(cell, label);
                    }
                }
            }
            _ => {}
        }
    }
    for block in blocks {
        let label = block.first.context.cell.and_then(|cell| by_cell.get(&cell));
        found.extend(label.and_then(|label| passage.value_in(label, block.range.clone(), Tie::Assigned)));
    }
}

fn columns<'a>(tree: &'a AnnotatedTree, row: usize) -> impl Iterator<Item = (usize, usize)> + 'a {
    tree.children(row).filter(|&cell| tree[cell].tag.is_some()).scan(0, |column, cell| {
        let span: u8 = tree[cell].filled(Attribute::Colspan).and_then(|span| span.parse().ok()).unwrap_or(1);
        Some((std::mem::replace(column, *column + usize::from(span)), cell))
    })
}

/// An element that holds a value, then its label, and no other words.
fn over_captions(tree: &AnnotatedTree, passage: &Passage, blocks: &[Block], found: &mut Vec<Range<usize>>) {
    for label in passage.labels.iter().filter(|label| label.can_head_column()) {
        let at = blocks.partition_point(|block| block.range.end < label.range.end);
        let (Some(caption), Some(value)) = (blocks.get(at), blocks[..at].last()) else { continue };
        let Some(holder) = tree.ancestors(caption.first.node).take(6).find(|&up| up < value.first.node) else {
            continue;
        };
        let is_inside = |block: &Block| tree.branch(holder).contains(&block.first.node);
        let mut later = blocks[at + 1..].iter().take(4).take_while(|block| is_inside(block));
        if !blocks[..at - 1].last().is_some_and(is_inside) && later.all(|block| block.first.context.control.is_some()) {
            found.extend(passage.value_in(label, value.range.clone(), Tie::Near).filter(|it| *it == value.range));
        }
    }
}

/// A label whose value may still come.
struct Open<'a> {
    label: &'a Label,
    element: usize,
    bounds: [f32; 4],
    /// The bottom edge of the last value under the label, or else of the label.
    bottom: f32,
    /// How many more boxes with no value it outlasts. None once its column has ended.
    misses_left: Option<u8>,
    /// What `misses_left` returns to after a value. It is 0 unless the label is in a row of headers.
    most_misses: u8,
    /// Its neighbour in reading order is in another row, so the one in its own row may come later.
    awaits_neighbour: bool,
}

fn by_layout(tree: &AnnotatedTree, text: &str, passage: &Passage, blocks: &[Block], found: &mut Vec<Range<usize>>) {
    let element = |block: &Block| block.first.context.cell.unwrap_or(block.first.context.block);
    let mut open: Vec<Open> = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        let Some(bounds) = tree[element(block)].bounds else { continue };
        open.retain_mut(|head| {
            if head.awaits_neighbour
                && gap_between(tree, head.element, element(block)).is_some_and(|gap| gap < 2.0 * WIDEST_ROW)
            {
                head.awaits_neighbour = false;
                found.extend(
                    passage.value_in(head.label, block.range.clone(), Tie::Next).filter(|it| it.end == block.range.end),
                );
            }
            if head.misses_left.is_some() {
                head.take(passage, block, bounds, found);
            }
            head.misses_left.is_some() || head.awaits_neighbour
        });
        let context = block.first.context;
        let is_head = context.kind == Kind::ColumnHead
            || (context.kind != Kind::Link && passage.names_a_value(block.range.clone()));
        let Some(label) = label_in(passage, block).filter(|_| is_head) else { continue };
        let neighbour = blocks.get(at + 1).filter(|next| gap_between(tree, element(block), element(next)).is_some());
        // In a list of names and values, what is under a name is the next name.
        let is_value = |next: &Block| {
            let words = &text[next.range.clone()];
            words.starts_with(|c: char| c.is_lowercase() || "•*".contains(c)) || words.contains(char::is_numeric)
        };
        if context.kind == Kind::ColumnHead || !neighbour.is_some_and(is_value) {
            let awaits_neighbour = neighbour.is_none() && context.kind != Kind::ColumnHead && context.control.is_none();
            let follows_neighbour =
                blocks[..at].last().is_some_and(|last| gap_between(tree, element(last), element(block)).is_some());
            let is_in_row = neighbour.is_some() || follows_neighbour || context.kind == Kind::ColumnHead;
            let most_misses = if is_in_row { MOST_MISSES } else { 0 };
            open.drain(..open.len().saturating_sub(MOST_OPEN - 1));
            open.push(Open {
                label,
                element: element(block),
                bounds,
                bottom: bounds[1] + bounds[3],
                misses_left: Some(most_misses),
                most_misses,
                awaits_neighbour,
            });
        }
    }
}

impl Open<'_> {
    fn take(
        &mut self,
        passage: &Passage,
        block: &Block,
        [left, top, width, height]: [f32; 4],
        found: &mut Vec<Range<usize>>,
    ) {
        let [own_left, own_top, own_width, own_height] = self.bounds;
        let shared = (left + width).min(own_left + own_width) - left.max(own_left);
        if top < own_top + own_height - 2.0 || shared * 2.0 <= width.min(own_width) {
            return;
        }
        // A wide label has several columns under it, and heads at most the one that starts where it does.
        let is_aligned = (left - own_left).abs() <= 24.0
            || shared * 2.0 > width.max(own_width)
            || block.first.context.cell.is_none() && width > own_width;
        let is_over = top - self.bottom > WIDEST_ROW
            || matches!(block.first.context.kind, Kind::Heading(_) | Kind::ColumnHead)
            || passage.names_a_value(block.range.clone());
        let tie = if self.misses_left == Some(self.most_misses) { Tie::Next } else { Tie::Near };
        let value =
            passage.value_in(self.label, block.range.clone(), tie).filter(|value| value.len() * 2 > block.range.len());
        if let Some(value) = value.filter(|_| is_aligned && top - self.bottom <= WIDEST_ROW) {
            found.push(value);
            self.bottom = top + height;
            self.misses_left = Some(self.most_misses);
        } else if is_over {
            self.misses_left = None;
        } else if block.first.context.cell.is_some() {
            // A table's column goes on past any number of rows that say "Not given".
            self.bottom = top + height;
        } else if block.first.context.control.is_none() {
            self.misses_left = self.misses_left.and_then(|left| left.checked_sub(1));
        }
    }
}
