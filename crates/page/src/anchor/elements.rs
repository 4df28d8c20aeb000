//! A page's elements, as anchors see them.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::counts::Counts;
use super::page::Page;
use super::{Anchor, Located, counts, describe, identifiers, locate, read};
use crate::raw::{Attribute, ElementId, Fact, RawPage};
use crate::sanitize::{Clean, PageId};
use crate::snapshot::{MaskedTree, NAME_LIMIT, Role, Snapshot, Visibility};

const MOST_FAULTS: usize = 20;

/// Every element of one raw page, controls or not. All its strings have been through the sanitizer.
pub struct Elements {
    page: Page,
    page_id: PageId,
    faults: Vec<MarkerFault>,
    places: OnceLock<HashMap<ElementId, usize>>,
    counts: OnceLock<Vec<Counts>>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub enum MarkerFault {
    Malformed(String),
    Duplicate(String),
}

impl Elements {
    /// `snapshot` must be of `page`.
    pub fn of(page: &RawPage, snapshot: &Snapshot) -> Self {
        let tree = MaskedTree::new(page);
        Self {
            page: read::page(&tree, snapshot),
            page_id: PageId::of_page(page),
            faults: faults(&tree),
            places: OnceLock::new(),
            counts: OnceLock::new(),
        }
    }

    pub fn page_id(&self) -> &PageId {
        &self.page_id
    }

    /// Describes an element. Gives nothing for one that is not on this page.
    pub fn anchor(&self, element: ElementId) -> Option<Anchor> {
        let place = self.place(element)?;
        let stand_in =
            self.page.elements[place].control.filter(|&label| self.page.elements[label].input == Some(place));
        Some(describe::anchor(&self.page, self.counts(), stand_in.unwrap_or(place)))
    }

    /// Finds an anchor's element among those that a person can see.
    pub fn locate(&self, anchor: &Anchor) -> Located {
        locate::locate(&self.page, self.counts(), anchor, |element| element.is_visible)
    }

    /// What to put the pointer on, if the anchor's element shows only then.
    pub fn hover_host(&self, anchor: &Anchor) -> Option<ElementId> {
        self.page.elements.iter().find(|element| element.hover_host.is_some())?;
        match locate::locate(&self.page, self.counts(), anchor, |element| element.hover_host.is_some()) {
            Located::Found(element) => self.page.elements[self.place(element)?].hover_host,
            Located::Ambiguous(_) | Located::Lost => None,
        }
    }

    /// The control that a press on the element works: itself, the nearest one around it, or the one
    /// that its label names. For a hidden input, it is the label that stands in for it.
    pub fn control_at(&self, element: ElementId) -> Option<ElementId> {
        let control = self.page.elements[self.place(element)?].control?;
        Some(self.page.elements[control].id)
    }

    /// A label that stands in for an input has that input's role.
    pub fn role(&self, element: ElementId) -> Option<Role> {
        self.page.elements[self.place(element)?].role
    }

    /// How a checkbox, a switch or a radio button is set. Nothing for any other element.
    pub fn is_on(&self, element: ElementId) -> Option<bool> {
        self.page.elements[self.place(element)?].is_on
    }

    /// The list that a combobox has open, if the page shows just one.
    pub fn open_list(&self, combobox: ElementId) -> Option<ElementId> {
        if !self.page.elements[self.place(combobox)?].is_expanded {
            return None;
        }
        let mut lists = self.page.elements.iter().enumerate().filter(|&(at, element)| {
            element.is_visible && element.role == Some(Role::Listbox) && self.page.tag(at) != "select"
        });
        lists.next().filter(|_| lists.next().is_none()).map(|(_, list)| list.id)
    }

    /// The group that the element offers a choice in, as an option, a radio button, a segment or a day does.
    pub fn choices_around(&self, element: ElementId) -> Option<ElementId> {
        let all = &self.page.elements;
        let place = self.place(element)?;
        let control = all[place].control.unwrap_or(place);
        let is_choice = |at: usize| {
            all[at].part == Some(Fact::Choice)
                || matches!(all[at].role, Some(Role::Option | Role::Radio | Role::Menuitemradio))
        };
        let choice = self.page.lineage(place).chain([control]).find(|&at| is_choice(at))?;
        let is_group = |&at: &usize| {
            matches!(all[at].part, Some(Fact::Choices | Fact::Keypad)) || all[at].role == Some(Role::Listbox)
        };
        let group = self.page.lineage(choice).skip(1).find(is_group).or(all[choice].parent)?;
        Some(all[group].id)
    }

    /// The keypad that the element is, or is any key of.
    pub fn keypad_around(&self, element: ElementId) -> Option<ElementId> {
        let mut around = self.page.lineage(self.place(element)?).map(|at| &self.page.elements[at]);
        around.find(|outer| outer.part == Some(Fact::Keypad)).map(|keypad| keypad.id)
    }

    /// The element and its ancestors, nearest first, out through shadow roots and frames.
    pub fn lineage(&self, element: ElementId) -> Vec<ElementId> {
        let places = self.place(element).into_iter().flat_map(|place| self.page.lineage(place));
        places.map(|place| self.page.elements[place].id).collect()
    }

    /// How many elements are inside it.
    pub fn size(&self, element: ElementId) -> usize {
        self.place(element).map_or(0, |place| self.page.elements[place].size)
    }

    /// The first twenty faulty markers, each once. A marker is a duplicate when two elements show it at the same time.
    pub fn marker_faults(&self) -> Vec<MarkerFault> {
        self.faults.clone()
    }

    fn place(&self, element: ElementId) -> Option<usize> {
        let places = self.places.get_or_init(|| self.page.elements.iter().map(|element| element.id).zip(0..).collect());
        places.get(&element).copied()
    }

    fn counts(&self) -> &[Counts] {
        self.counts.get_or_init(|| counts::of(&self.page))
    }
}

fn faults(tree: &MaskedTree) -> Vec<MarkerFault> {
    let (mut shown, mut reported) = (HashSet::new(), HashSet::new());
    let fault = |index: usize| {
        let value = tree[index].attribute(Attribute::DataAgentId)?;
        let clean = Clean::new(value, NAME_LIMIT);
        let kind = if !identifiers::is_marker(value) || *clean != *value {
            MarkerFault::Malformed
        } else if tree.visibility(index) == Visibility::Visible && !shown.insert(value) {
            MarkerFault::Duplicate
        } else {
            return None;
        };
        reported.insert(value).then(|| kind(clean.to_string()))
    };
    (0..tree.len()).filter_map(fault).take(MOST_FAULTS).collect()
}
