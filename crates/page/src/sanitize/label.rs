//! Words that announce a secret, such as "Password:".

use std::ops::Range;

use super::vocabulary::{Class, Strength};

#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub range: Range<usize>,
    pub(super) class: Class,
    pub(super) strength: Strength,
    /// Whether it may introduce a list of codes.
    pub(super) is_of_many: bool,
}

impl Label {
    /// A column of "Key" or "Code" is one of issues or products.
    pub fn can_head_column(&self) -> bool {
        self.strength > Strength::Faint
    }
}
