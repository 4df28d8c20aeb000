//! Whether text in the colour of its ancestors' background has something else behind it.

use std::cell::Cell;

use super::tree::Tree;
use crate::raw::{Fact, RawNode};

/// How many pairs of boxes are compared on one page. Past that, text that blends counts as unseen.
const MOST_COMPARISONS: usize = 5_000_000;

pub(super) struct Backgrounds<'a> {
    tree: &'a Tree<'a>,
    painted: Vec<usize>,
    comparisons_left: Cell<usize>,
}

impl<'a> Backgrounds<'a> {
    /// `is_drawn` says whether an element is visible, so that a hidden box backs nothing.
    pub fn new(tree: &'a Tree<'a>, is_drawn: impl Fn(usize) -> bool) -> Self {
        let painted = (0..tree.len()).filter(|&index| is_painted(&tree[index]) && is_drawn(index)).collect();
        Self { tree, painted, comparisons_left: Cell::new(MOST_COMPARISONS) }
    }

    pub fn hide_text_of(&self, element: usize) -> bool {
        self.tree[element].has(Fact::Blends) && !self.hangs_out(element) && !self.lies_over_another(element)
    }

    /// Whether an element lies over another painted one, as the caption of a picture does.
    fn lies_over_another(&self, element: usize) -> bool {
        let tree = self.tree;
        let Some(left) = self.comparisons_left.get().checked_sub(self.painted.len()) else { return false };
        self.comparisons_left.set(left);
        let is_kin = |other: usize| tree.branch(other).contains(&element);
        self.painted.iter().any(|&other| covers_middle(&tree[other], &tree[element]) && !is_kin(other))
    }

    /// Whether an element is placed outside the ancestor whose colour it has.
    fn hangs_out(&self, element: usize) -> bool {
        let mut is_placed = false;
        for node in std::iter::once(element).chain(self.tree.ancestors(element)).map(|index| &self.tree[index]) {
            if node.has(Fact::Painted) {
                let fills_page = matches!(node.tag(), "html" | "body");
                return is_placed && !fills_page && !covers_middle(node, &self.tree[element]);
            }
            is_placed |= node.has(Fact::Absolute) || node.has(Fact::Fixed);
        }
        false
    }
}

fn is_painted(node: &RawNode) -> bool {
    node.has(Fact::Painted) || matches!(node.tag(), "canvas" | "embed" | "iframe" | "img" | "object" | "svg" | "video")
}

/// Text seldom fills its box, so its start counts as well as its middle.
fn covers_middle(background: &RawNode, text: &RawNode) -> bool {
    let (Some([left, top, width, height]), Some([x, y, text_width, text_height])) = (background.bounds, text.bounds)
    else {
        return false;
    };
    let covers_x = |share: f32| (left..left + width).contains(&(x + text_width * share));
    (top..top + height).contains(&(y + text_height / 2.0)) && (covers_x(0.5) || covers_x(0.1))
}
