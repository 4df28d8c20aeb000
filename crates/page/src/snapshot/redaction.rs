//! Which elements a screenshot must cover.

use std::collections::BTreeSet;

use super::masked::MaskedTree;
use super::visibility::Visibility;
use crate::raw::{Attribute, ElementId, Fact, RawPage};
use crate::sanitize::{Clean, one_line};

/// What a screenshot must cover: private regions, and the smallest elements whose visible text holds something that is
/// masked. In reading order.
pub fn elements_showing_secrets(page: &RawPage) -> Vec<ElementId> {
    let tree = MaskedTree::new(page);
    // `display: contents` has no box to cover, so its parent stands in.
    let has_box = |&index: &usize| tree[index].id.is_some() && tree[index].bounds.is_some();
    let holders: BTreeSet<usize> = (0..tree.len())
        .filter(|&index| shows_secret(&tree, index))
        .filter_map(|index| std::iter::once(index).chain(tree.ancestors(index)).find(has_box))
        .collect();
    holders.into_iter().filter_map(|index| tree[index].id).collect()
}

fn shows_secret(tree: &MaskedTree, index: usize) -> bool {
    let node = &tree[index];
    let is_visible = tree.visibility(index) == Visibility::Visible;
    if node.has(Fact::Private) {
        // A child of a hidden region may be visible again, and the probe may not have looked.
        return is_visible || node.bounds.is_some();
    }
    let drawn = [node.text.as_deref(), node.attribute(Attribute::Caption), node.attribute(Attribute::Placeholder)];
    is_visible && (tree.text(index) != node.text.as_deref() || drawn.into_iter().flatten().any(loses_something))
}

/// Whether the sanitizer takes a secret or a part of a URL out of these words.
fn loses_something(words: &str) -> bool {
    *Clean::new(words, usize::MAX) != one_line(words)
}
