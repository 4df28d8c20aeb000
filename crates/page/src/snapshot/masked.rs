//! The annotated tree with its secrets masked. Snapshots and anchors take a page's words from here.

use std::ops::Deref;

use super::annotated::AnnotatedTree;
use super::secrets::{self, Masked};
use crate::raw::{Attribute, RawPage};

pub(crate) struct MaskedTree<'a> {
    tree: AnnotatedTree<'a>,
    masked: Masked,
}

impl<'a> MaskedTree<'a> {
    pub fn new(page: &'a RawPage) -> Self {
        let tree = AnnotatedTree::new(page);
        let masked = secrets::masked(&tree);
        Self { tree, masked }
    }

    /// The words of a text node, without the secrets that it holds or has a part of.
    pub fn text(&self, index: usize) -> Option<&str> {
        let original = self[index].text.as_deref()?;
        Some(self.masked.texts.get(&index).map_or(original, String::as_str))
    }

    /// An attribute that holds words, such as a tooltip, without the secrets that it repeats.
    pub fn words(&self, index: usize, attribute: Attribute) -> Option<&str> {
        let original = self[index].filled(attribute)?;
        Some(self.masked.attributes.get(&(index, attribute)).map_or(original, |masked| masked.trim()))
    }
}

impl<'a> Deref for MaskedTree<'a> {
    type Target = AnnotatedTree<'a>;

    fn deref(&self) -> &Self::Target {
        &self.tree
    }
}
