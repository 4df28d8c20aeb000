//! The tree with the role and the visibility of each node, which every later pass asks for.

use std::ops::Deref;

use super::pressable;
use super::role::{self, Role};
use super::tree::Tree;
use super::visibility::{self, Visibility};
use crate::raw::RawPage;

pub(crate) struct AnnotatedTree<'a> {
    tree: Tree<'a>,
    roles: Vec<Option<Role>>,
    visibilities: Vec<Visibility>,
    invitations: Vec<bool>,
}

impl<'a> AnnotatedTree<'a> {
    pub fn new(page: &'a RawPage) -> Self {
        let tree = Tree::new(page);
        let roles: Vec<_> = (0..tree.len()).map(|index| role::from_markup(&tree, index)).collect();
        let visibilities = visibility::of_every_node(&tree);
        let invites =
            |index: usize| !roles[index].is_some_and(Role::is_control) && pressable::invites_press(&tree, index);
        let invitations = (0..tree.len()).map(invites).collect();
        Self { tree, roles, visibilities, invitations }
    }

    /// The role that the markup gives an element, if it has one worth keeping.
    pub fn role(&self, index: usize) -> Option<Role> {
        self.roles[index]
    }

    pub fn visibility(&self, index: usize) -> Visibility {
        self.visibilities[index]
    }

    /// Whether an element with no control's role still offers to be pressed: a `div` as a button.
    pub fn invites_press(&self, index: usize) -> bool {
        self.invitations[index]
    }

    /// Whether a person can see it, and a press on it could reveal something.
    pub fn is_opener(&self, index: usize) -> bool {
        self.visibility(index) == Visibility::Visible
            && (self.role(index).is_some_and(|role| role.is_control() && !role.is_field()) || self.invites_press(index))
    }

    /// Whether any words, picture or control in it can be seen.
    pub fn shows_anything(&self, index: usize) -> bool {
        self.branch(index).any(|inner| {
            let is_thing = self.role(inner).is_some_and(|role| role.is_control() || role.is_picture());
            (is_thing || self.has_words(inner)) && self.visibility(inner) == Visibility::Visible
        })
    }
}

impl<'a> Deref for AnnotatedTree<'a> {
    type Target = Tree<'a>;

    fn deref(&self) -> &Self::Target {
        &self.tree
    }
}
