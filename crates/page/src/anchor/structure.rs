//! Where each element sits in the tree, in terms that new wrappers, classes and words leave as they were.

use super::hash::{self, Key};
use super::page::Page;
use crate::snapshot::Role;

#[derive(Clone, Copy, Default)]
pub(super) struct Structure {
    /// The nearest ancestor that is more than a wrapper.
    pub home: Option<usize>,
    /// How many such ancestors it has.
    pub depth: u32,
    pub children: u32,
    /// The row or list item that it is, or is in.
    pub row: Option<usize>,
    /// Digests of the tags above it, inside it and in its home, and of its parent's.
    pub shape: [u16; 4],
}

pub(super) fn of(page: &Page) -> Vec<Structure> {
    let all = page.elements.len();
    let tag = |index: usize| match page.tag(index) {
        "div" | "span" => 0,
        _ => page.strings.key(page.elements[index].markup.tag),
    };
    let digest = |key: Key| (hash::mixed(key) >> 16) as u16;
    let mut structures = vec![Structure::default(); all];
    // Sums, so that order does not count.
    let (mut above, mut inside): (Vec<Key>, Vec<Key>) = (vec![0; all], vec![0; all]);
    for (index, element) in page.elements.iter().enumerate().rev() {
        let Some(parent) = element.parent else { continue };
        inside[parent] = inside[parent].wrapping_add(inside[index]).wrapping_add(tag(index));
        structures[parent].children += 1;
    }
    for (index, element) in page.elements.iter().enumerate() {
        let Some(parent) = element.parent else { continue };
        let around = structures[parent];
        let is_wrapped = around.children == 1 && page.elements[parent].phrases == element.phrases;
        let home = if is_wrapped { around.home } else { Some(parent) };
        above[index] = above[parent].wrapping_add(tag(parent));
        structures[index] = Structure {
            home,
            depth: around.depth + u32::from(!is_wrapped),
            children: structures[index].children,
            row: matches!(element.role, Some(Role::Row | Role::Listitem)).then_some(index).or(around.row),
            shape: [above[index], inside[index], home.map_or(0, |home| inside[home]), tag(parent)].map(digest),
        };
    }
    structures
}
