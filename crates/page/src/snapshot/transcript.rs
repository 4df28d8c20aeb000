//! A page's text as one string, in which a secret is whole however the markup splits it, and
//! stands next to its label.

use std::ops::Range;

use super::annotated::AnnotatedTree;
use super::role::Role;
use super::visibility::Visibility;
use crate::raw::{Attribute, Fact};
use crate::sanitize::{BESIDE, FIELD, Kind, MASK, OffsetMap, Part, is_label, narrowed, one_line};

/// Boxes that are further apart, in CSS pixels, are cells of a row and not groups of one number.
const WIDEST_GAP: f32 = 32.0;
/// A box that has more room than this for each letter is a cell, and not a piece of a word.
const WIDEST_LETTER: f32 = 14.0;

/// The text of a page, with full-width characters narrowed. Lines end with `\n` and cells with `\t`.
#[derive(Default)]
pub(super) struct Transcript {
    pub text: String,
    pub pieces: Vec<Piece>,
    pub parts: Vec<Part>,
}

/// Where the words of a text node are.
pub(super) struct Piece {
    pub node: usize,
    pub range: Range<usize>,
    pub context: Context,
}

/// What a node has from the elements around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The box that it flows in.
    pub block: usize,
    pub cell: Option<usize>,
    pub control: Option<usize>,
    pub kind: Kind,
    keeps_lines: bool,
}

/// Two transcripts: of the visible text, and of the hidden text, which may still name a control.
pub(super) fn visible_and_hidden(tree: &AnnotatedTree) -> [Transcript; 2] {
    let mut writers = [Writer::default(), Writer::default()];
    // Of the elements that are open, outermost first.
    let mut contexts: Vec<(usize, Context)> = Vec::new();
    for index in 0..tree.len() {
        let node = &tree[index];
        while contexts.pop_if(|(open, _)| Some(*open) != tree.parent(index)).is_some() {}
        let context = contexts.last().map(|&(_, outer)| outer).unwrap_or_default().within(tree, index);
        contexts.push((index, context));
        if let Some(label) = spoken_label(tree, index, context) {
            writers[0].add_label(label);
        }
        let writer = &mut writers[usize::from(tree.visibility(index) != Visibility::Visible)];
        let role = tree.role(index);
        if let Some(text) = &node.text {
            writer.add_text(tree, index, context, text);
        } else if node.tag() == "br" || role == Some(Role::Row) {
            writer.add_mark("\n");
        } else if matches!(node.tag(), "input" | "select" | "textarea") || node.has(Fact::Editable) {
            // A box to tick holds no secret, and may stand between a label and its value.
            if !role.is_some_and(|role| role.is_toggle() || role == Role::Button) {
                writer.add_mark(&format!("\n{FIELD}\n"));
            }
        } else if role.is_some_and(Role::is_cell) && tree.parent(index).is_some_and(|row| row + 1 != index) {
            writer.add_mark("\t");
        }
    }
    writers.map(|writer| writer.transcript)
}

/// A label that only a screen reader is given.
fn spoken_label<'a>(tree: &'a AnnotatedTree, index: usize, context: Context) -> Option<&'a str> {
    const LONGEST: usize = 60;
    let words = match tree.visibility(index) {
        _ if context.control.is_some() => None,
        Visibility::Visible if tree.branch(index).len() > 1 => tree[index].filled(Attribute::AriaLabel),
        Visibility::Concealed => tree[index].text.as_deref(),
        _ => None,
    };
    words.filter(|words| words.len() <= LONGEST && is_label(words))
}

impl Context {
    fn within(mut self, tree: &AnnotatedTree, index: usize) -> Self {
        let node = &tree[index];
        if node.tag.is_none() {
            return self;
        }
        let role = tree.role(index);
        let starts_pointer =
            node.has(Fact::Pointer) && !tree.parent(index).is_some_and(|up| tree[up].has(Fact::Pointer));
        if !node.has(Fact::Inline) {
            self.block = index;
        }
        if role.is_some_and(Role::is_cell) {
            self.cell = Some(index);
        }
        if role.is_some_and(Role::is_control) || starts_pointer || (!self.keeps_lines && is_icon(tree, index)) {
            self.control = Some(index);
        }
        self.keeps_lines |= node.tag() == "pre";
        self.kind = match role {
            _ if self.kind == Kind::ColumnHead => Kind::ColumnHead,
            Some(Role::Columnheader) => Kind::ColumnHead,
            Some(Role::Heading) => {
                Kind::Heading(node.tag().strip_prefix('h').and_then(|n| n.parse().ok()).unwrap_or(2))
            }
            Some(Role::Link) if self.kind == Kind::Prose => Kind::Link,
            _ if matches!(node.tag(), "code" | "kbd" | "pre" | "samp" | "tt") && self.kind == Kind::Prose => {
                Kind::Monospace
            }
            _ => self.kind,
        };
        self
    }
}

/// An icon font draws a word such as "info" as a picture.
fn is_icon(tree: &AnnotatedTree, index: usize) -> bool {
    let is_named_so = |name: &str| name.contains("icon") || name.contains("symbols");
    let is_one_word = |text: &str| text.trim().bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
    tree.branch(index).len() == 2
        && tree[index + 1].text.as_deref().is_some_and(is_one_word)
        && (is_named_so(tree[index].tag()) || tree[index].attribute(Attribute::Class).is_some_and(is_named_so))
}

#[derive(Default)]
struct Writer {
    transcript: Transcript,
    /// Whether the last thing written was a piece, and not a mark.
    is_in_line: bool,
    is_space_due: bool,
}

impl Writer {
    fn add_mark(&mut self, mark: &str) {
        self.transcript.text.push_str(mark);
        self.is_in_line = false;
        self.is_space_due = false;
    }

    fn add_label(&mut self, label: &str) {
        self.add_mark("\n");
        self.transcript.parts.push(Part { start: self.transcript.text.len(), ..Part::default() });
        self.add_mark(&format!("{}\n", narrowed(&one_line(label))));
    }

    fn add_text(&mut self, tree: &AnnotatedTree, index: usize, context: Context, text: &str) {
        if text == " " {
            self.is_space_due = true;
            return;
        }
        let words = if context.keeps_lines && text.contains('\n') { lines(text) } else { one_line(text) };
        let margin = |trimmed: &str, is_start| {
            if is_start { &text[..text.len() - trimmed.len()] } else { &text[trimmed.len()..] }
        };
        let (before, after) = (margin(text.trim_start(), true), margin(text.trim_end(), false));
        self.add_space(before, context);
        if words.is_empty() {
            return;
        }
        let words = narrowed(&words);
        let last = self.transcript.pieces.last().filter(|_| self.is_in_line);
        let joint = match last {
            None => None,
            Some(last) if last.context.block != context.block => self.joint_between(tree, last, context, &words),
            Some(last) => (self.is_space_due || stands_apart(tree, last, index, context, &words)).then_some(' '),
        };
        let Transcript { text: all, pieces, parts } = &mut self.transcript;
        all.extend(joint);
        parts.push(Part { start: all.len(), kind: context.kind, control: context.control });
        pieces.push(Piece { node: index, range: all.len()..all.len() + words.len(), context });
        all.push_str(&words);
        self.is_in_line = true;
        self.is_space_due = false;
        self.add_space(after, context);
    }

    fn add_space(&mut self, space: &str, context: Context) {
        if context.keeps_lines && space.contains('\n') {
            self.add_mark("\n");
        } else {
            self.is_space_due |= !space.is_empty();
        }
    }

    /// Flex items and inline blocks are boxes, and still read as one line.
    fn joint_between(&self, tree: &AnnotatedTree, piece: &Piece, context: Context, words: &str) -> Option<char> {
        let (last, next) = (piece.context.block, context.block);
        let is_full =
            tree[last].bounds.is_some_and(|[_, _, width, _]| width <= WIDEST_LETTER * piece.range.len() as f32);
        let may_be_one_word = is_full && piece.context.control == context.control;
        match gap_between(tree, last, next) {
            _ if tree[last].tag() == "dt" && tree[next].tag() == "dd" => Some('\t'),
            None if lies_in_line(tree, last, next) || lies_in_line(tree, next, last) => Some(BESIDE),
            None => Some('\n'),
            Some(gap) if gap > WIDEST_GAP => Some('\t'),
            Some(gap) if gap <= 1.0 && may_be_one_word && continues_token(&self.transcript.text, words) => None,
            Some(_) => Some(BESIDE),
        }
    }
}

/// As `one_line`, character for character, but a space that held a line break is one.
fn lines(text: &str) -> String {
    text.lines().map(one_line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// How far to the right of one element another is, if they are in one row.
pub(super) fn gap_between(tree: &AnnotatedTree, last: usize, next: usize) -> Option<f32> {
    let ([left, top, width, height], [next_left, next_top, _, next_height]) = (tree[last].bounds?, tree[next].bounds?);
    let shared = (top + height).min(next_top + next_height) - top.max(next_top);
    Some(next_left - (left + width)).filter(|&gap| gap >= -1.0 && shared * 2.0 > height.min(next_height))
}

/// Whether `inner` sits among the words of a box that is one line high, as a button may.
fn lies_in_line(tree: &AnnotatedTree, inner: usize, outer: usize) -> bool {
    let Some(([_, _, width, height], [_, _, outer_width, outer_height])) = tree[inner].bounds.zip(tree[outer].bounds)
    else {
        return false;
    };
    tree.branch(outer).contains(&inner) && width < outer_width && outer_height < 1.5 * height.max(16.0)
}

/// Inline elements with no space between them, parted by a margin or by being a control's caption.
fn stands_apart(tree: &AnnotatedTree, last: &Piece, index: usize, context: Context, words: &str) -> bool {
    let gap = tree.parent(last.node).zip(tree.parent(index)).and_then(|(last, next)| gap_between(tree, last, next));
    if context.control.is_none() || context.control == last.context.control {
        return gap.is_some_and(|gap| gap >= 3.0);
    }
    let word = words.split(' ').next().unwrap_or_default();
    let is_caption = word.len() >= 4
        && word.starts_with(char::is_alphabetic)
        && word.contains(['a', 'e', 'i', 'o', 'u'])
        && word.chars().skip(1).all(|c| c.is_lowercase() || c == '_');
    gap.is_some_and(|gap| gap >= 3.0) || is_caption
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

/// Masks the secrets in one piece, whose original text is `line`. A secret leaves one mask, in the piece where it
/// begins.
pub(super) fn mask_piece(line: &str, text: &str, piece: Range<usize>, secrets: &[Range<usize>]) -> String {
    let mut offsets = OffsetMap::new(&text[piece.clone()], line);
    let mut words = String::new();
    let mut kept_from = 0;
    for secret in secrets {
        let within = offsets.range(secret.start.saturating_sub(piece.start)..secret.end.min(piece.end) - piece.start);
        if secret.start >= piece.start {
            words.push_str(&line[kept_from..within.start]);
            words.push_str(MASK);
        }
        kept_from = within.end;
    }
    words + &line[kept_from..]
}
