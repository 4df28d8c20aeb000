//! Whether a person can see a node.

use super::background::Backgrounds;
use super::tree::Tree;
use crate::raw::{Attribute, Fact, RawNode};

/// A distance beyond the page's edge, in CSS pixels.
const FAR: f32 = 500.0;

/// From most to least visible.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Visibility {
    #[default]
    Visible,
    /// Laid out where a person cannot see it. A screen reader still reads it, so it can name a control.
    Concealed,
    /// Not rendered at all.
    Absent,
}

/// What an element passes on to its children.
#[derive(Clone, Copy, Default)]
struct Inherited {
    /// No child can be more visible than this.
    at_best: Visibility,
    /// An empty box that clips is between here and the root.
    squeezed: bool,
    /// `squeezed` for an absolutely positioned child, which escapes boxes that are not positioned.
    squeezed_if_absolute: bool,
    /// Inside a box that may scroll backwards, as a chat does.
    in_scroller: bool,
}

pub(super) fn of_every_node(tree: &Tree) -> Vec<Visibility> {
    let mut visibilities = by_layout(tree);
    let backgrounds = Backgrounds::new(tree, |index| visibilities[index] == Visibility::Visible);
    for element in (0..tree.len()).filter(|&element| backgrounds.hide_text_of(element)) {
        for text in tree.children(element).filter(|&child| tree[child].tag.is_none()) {
            visibilities[text] = visibilities[text].max(Visibility::Concealed);
        }
    }
    visibilities
}

fn by_layout(tree: &Tree) -> Vec<Visibility> {
    let mut passed_on: Vec<Inherited> = Vec::with_capacity(tree.len());
    let mut visibilities = Vec::with_capacity(tree.len());
    for index in 0..tree.len() {
        let node = &tree[index];
        let parent = tree.parent(index).map(|parent| &tree[parent]);
        let mut state = tree.parent(index).map(|parent| passed_on[parent]).unwrap_or_default();
        if node.has(Fact::Unrendered) || parent.is_some_and(|parent| folds_away(parent, node)) {
            state.at_best = Visibility::Absent;
        } else if node.has(Fact::Transparent) || node.has(Fact::ClippedAway) || is_off_page(tree, node, state) {
            state.at_best = state.at_best.max(Visibility::Concealed);
        }
        if node.has(Fact::Fixed) {
            state.squeezed = false;
        } else if node.has(Fact::Absolute) {
            state.squeezed = state.squeezed_if_absolute;
        }
        state.squeezed |= squeezes(node);
        state.in_scroller |= node.has(Fact::Clips) && !matches!(node.tag(), "html" | "body");
        if node.has(Fact::Relative) || node.has(Fact::Absolute) || node.has(Fact::Fixed) {
            state.squeezed_if_absolute = state.squeezed;
        }

        let is_text = node.tag.is_none();
        let styled = if is_text { parent.unwrap_or(node) } else { node };
        let own = if styled.has(Fact::Invisible) {
            Visibility::Absent
        } else if state.squeezed || (is_text && styled.has(Fact::Illegible)) {
            Visibility::Concealed
        } else {
            Visibility::Visible
        };
        visibilities.push(own.max(state.at_best));
        passed_on.push(state);
    }
    visibilities
}

fn folds_away(parent: &RawNode, child: &RawNode) -> bool {
    let closed_details = parent.tag() == "details" && parent.attribute(Attribute::Open).is_none();
    parent.has(Fact::Folded) || (closed_details && child.tag() != "summary")
}

fn squeezes(node: &RawNode) -> bool {
    // Overflow on these two applies to the viewport, whatever their own size.
    node.has(Fact::Clips)
        && !matches!(node.tag(), "html" | "body")
        && node.bounds.is_some_and(|[_, _, width, height]| width <= 2.0 || height <= 2.0)
}

/// Placed where no scrolling reaches.
fn is_off_page(tree: &Tree, node: &RawNode, state: Inherited) -> bool {
    let Some([left, top, width, height]) = node.bounds else { return false };
    let [view_width, view_height] = tree.page.viewport;
    let before_left = left < 0.0 && left + width <= 0.0;
    let above = top < 0.0 && top + height <= 0.0;
    if node.has(Fact::Fixed) {
        // An empty fixed box often only holds things that are placed from it.
        width > 0.0 && height > 0.0 && (before_left || above || left >= view_width || top >= view_height)
    } else if node.has(Fact::Absolute) {
        above || if node.has(Fact::RightToLeft) { left >= view_width } else { before_left }
    } else {
        // Pushed out by a margin, an offset or a transform. A small one only lines things up.
        let is_far = top + height < -FAR || (left + width < -FAR && !node.has(Fact::RightToLeft));
        is_far && !state.in_scroller
    }
}
