//! The tree with the role and the visibility of each node, which every later pass asks for.

use std::ops::Deref;

use super::role::{self, Role};
use super::tree::Tree;
use super::visibility::{self, Visibility};
use crate::raw::RawPage;

pub(crate) struct AnnotatedTree<'a> {
    tree: Tree<'a>,
    roles: Vec<Option<Role>>,
    visibilities: Vec<Visibility>,
}

impl<'a> AnnotatedTree<'a> {
    pub fn new(page: &'a RawPage) -> Self {
        let tree = Tree::new(page);
        let roles = (0..tree.len()).map(|index| role::from_markup(&tree, index)).collect();
        let visibilities = visibility::of_every_node(&tree);
        Self { tree, roles, visibilities }
    }

    /// The role that the markup gives an element, if it has one worth keeping.
    pub fn role(&self, index: usize) -> Option<Role> {
        self.roles[index]
    }

    pub fn visibility(&self, index: usize) -> Visibility {
        self.visibilities[index]
    }
}

impl<'a> Deref for AnnotatedTree<'a> {
    type Target = Tree<'a>;

    fn deref(&self) -> &Self::Target {
        &self.tree
    }
}
