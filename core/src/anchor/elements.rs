//! A page's elements, as anchors see them.

use serde::{Deserialize, Serialize};

use super::{Anchor, Located};
use crate::raw::{ElementId, RawPage};
use crate::snapshot::{Role, Snapshot};

/// Every element of one reading, controls or not. It holds nothing that the sanitizer has not seen.
pub struct Elements {}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum MarkerFault {
    Malformed(String),
    Duplicate(String),
}

impl Elements {
    /// `snapshot` must be of `page`.
    pub fn of(_page: &RawPage, _snapshot: &Snapshot) -> Self {
        Self {}
    }

    /// Gives nothing for an element that is not in this reading.
    pub fn anchor(&self, _element: ElementId) -> Option<Anchor> {
        None
    }

    /// Only what a person can see is found.
    pub fn locate(&self, _anchor: &Anchor) -> Located {
        Located::Lost
    }

    /// The control that a press on the element works: itself, the nearest one around it, or the one
    /// that its label names. For a hidden input, it is the label that stands in for it.
    pub fn control_at(&self, _element: ElementId) -> Option<ElementId> {
        None
    }

    /// A label that stands in for an input has that input's role.
    pub fn role(&self, _element: ElementId) -> Option<Role> {
        None
    }

    /// The element and its ancestors, nearest first, out through shadow roots and frames.
    pub fn lineage(&self, _element: ElementId) -> Vec<ElementId> {
        Vec::new()
    }

    /// How many elements are inside it.
    pub fn size(&self, _element: ElementId) -> usize {
        0
    }

    pub fn marker_faults(&self) -> Vec<MarkerFault> {
        Vec::new()
    }
}
