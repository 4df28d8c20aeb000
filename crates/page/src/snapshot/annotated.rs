//! The tree with the role and the visibility of each node, which every later pass asks for.

use std::cell::OnceCell;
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
    /// For each place, how many nodes before it can be seen as words, a picture or a control.
    shown_before: OnceCell<Vec<u32>>,
}

impl<'a> AnnotatedTree<'a> {
    pub fn new(page: &'a RawPage) -> Self {
        let tree = Tree::new(page);
        let roles: Vec<_> = (0..tree.len()).map(|index| role::from_markup(&tree, index)).collect();
        let visibilities = visibility::of_every_node(&tree);
        let invites =
            |index: usize| !roles[index].is_some_and(Role::is_control) && pressable::invites_press(&tree, index);
        let invitations = (0..tree.len()).map(invites).collect();
        Self { tree, roles, visibilities, invitations, shown_before: OnceCell::new() }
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
        let shown_before = self.shown_before.get_or_init(|| {
            let is_thing = |at: usize| self.role(at).is_some_and(|role| role.is_control() || role.is_picture());
            let is_shown =
                |at: usize| self.visibility(at) == Visibility::Visible && (is_thing(at) || self.has_words(at));
            let totals = (0..self.len()).scan(0, |total, at| {
                *total += u32::from(is_shown(at));
                Some(*total)
            });
            std::iter::once(0).chain(totals).collect()
        });
        shown_before[self.branch(index).end] > shown_before[index]
    }
}

impl<'a> Deref for AnnotatedTree<'a> {
    type Target = Tree<'a>;

    fn deref(&self) -> &Self::Target {
        &self.tree
    }
}
