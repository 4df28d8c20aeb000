//! Which controls a person may be led through. Only what is known to open or navigate is a way.

use std::collections::HashSet;
use std::rc::Rc;

use guide_page::leads::{self, Key, Lead, Leads};
use guide_page::risk;
use guide_page::snapshot::{Node, Role, State};

use crate::index::Index;

pub struct Ways {
    /// The page. After its own nodes come those that a map has added, each hidden under the first step towards it.
    pub index: Rc<Index>,
    pub(super) leads: Leads,
    /// For each node.
    pub(super) presses: Vec<Press>,
}

#[derive(Clone, Default)]
pub(super) struct Press {
    /// The same for this control on any page, and for every link to one address.
    pub key: Key,
    pub is_way: bool,
    pub is_harmful: bool,
    pub is_opener: bool,
    /// A map knows what is behind it.
    pub is_mapped: bool,
    /// For what a map has added: the labels after the first step, its own last.
    pub route: Vec<String>,
}

/// Whether a press would delete, sign out, pay, send, submit, or change something else.
pub fn is_harmful(node: &Node, leads: &Leads) -> bool {
    let lead = node.element.and_then(|element| leads.by_element.get(&element));
    let acts = lead == Some(&Lead::Acts);
    let opens_form = |words: &str| matches!(lead, Some(Lead::Page { .. })) && risk::starts(words, "changes by form");
    // "Toggle navigation" and "Move to…" only open something.
    let only_opens = |words: &str| {
        (node.is(State::Closed) || trails_off(words))
            && risk::starts(words, "changes by menu")
            && !risk::is_grave(words)
    };
    let says_so = || {
        let is_pictured = risk::said_by(&node.icon, "pictures ").is_some();
        is_pictured
            || [node.caption(), &node.hint]
                .into_iter()
                .any(|words| risk::changes(words) && !opens_form(words) && !only_opens(words))
    };
    node.role.is_control() && !node.role.is_field() && !node.role.is_toggle() && (acts || says_so())
}

fn covers_centre(node: &Node, area: &Node) -> bool {
    node.look.bounds.zip(area.look.bounds).is_some_and(|([left, top, width, height], [x, y, across, down])| {
        (left..left + width).contains(&(x + across / 2.0)) && (top..top + height).contains(&(y + down / 2.0))
    })
}

fn trails_off(label: &str) -> bool {
    label.ends_with('…') || label.ends_with("...")
}

impl Ways {
    pub fn of(index: Rc<Index>, leads: Leads) -> Self {
        let openers: HashSet<usize> = index.entries.iter().filter_map(|entry| entry.opener).collect();
        let press = |at: usize| {
            let is_opener = openers.contains(&at);
            if is_opener || index.is_candidate(at) { press(&index, &leads, at, is_opener) } else { Press::default() }
        };
        let mut presses: Vec<Press> = (0..index.entries.len()).map(press).collect();
        // Someone who is told to point at an area may press there, on whatever is in the middle of it.
        let nodes = &index.snapshot.nodes;
        for &area in openers.iter().filter(|&&at| nodes[at].is(State::Hoverable) && !nodes[at].role.is_control()) {
            let is_under =
                |at: usize| at != area && covers_centre(&nodes[at], &nodes[area]) && is_harmful(&nodes[at], &leads);
            if (0..nodes.len()).any(is_under) {
                (presses[area].is_harmful, presses[area].is_way) = (true, false);
            }
        }
        Self { presses, index, leads }
    }

    pub fn page(&self) -> Key {
        self.leads.page
    }

    pub fn is_way(&self, node: usize) -> bool {
        self.presses[node].is_way
    }

    pub(super) fn lead(&self, node: usize) -> Option<&Lead> {
        self.leads.by_element.get(&self.index.snapshot.nodes[node].element?)
    }

    /// The node, what it is hidden under, and so on out to what can be seen.
    pub(super) fn chain(&self, node: usize) -> impl Iterator<Item = usize> {
        const DEEPEST: usize = 4;
        std::iter::successors(Some(node), |&node| self.index.entries[node].opener).take(DEEPEST)
    }

    /// Where its beacon goes.
    pub fn beacon(&self, node: usize) -> usize {
        self.chain(node).last().unwrap_or(node)
    }
}

fn press(index: &Index, leads: &Leads, at: usize, is_opener: bool) -> Press {
    let (snapshot, entry) = (&index.snapshot, &index.entries[at]);
    let node = &snapshot.nodes[at];
    let is_in = |roles: &[Role]| snapshot.ancestors(at).any(|up| roles.contains(&snapshot.nodes[up].role));
    let is_everywhere = is_in(&[Role::Navigation, Role::Banner, Role::Menubar]);
    let lead = node.element.and_then(|element| leads.by_element.get(&element));
    let key = if let Some(Lead::Page { key, .. }) = lead {
        *key
    } else {
        let page = if is_everywhere { 0 } else { leads.page };
        leads::key(&format!("{page} {} {}", node.caption(), entry.twins_before))
    };
    let reveals = is_opener || node.is(State::Closed) || matches!(node.role, Role::Tab | Role::Treeitem);
    let says_it_opens = || {
        let words = format!("{} {}", node.caption(), node.icon);
        trails_off(node.caption()) || risk::has(&words, "opens")
    };
    let opens = match lead {
        Some(Lead::Page { .. }) => true,
        Some(Lead::Here) => reveals,
        Some(Lead::Away | Lead::Acts) => false,
        None => reveals || is_in(&[Role::Navigation, Role::Menubar, Role::Tablist]) || says_it_opens(),
    };
    let is_open = node.is(State::Selected) || (node.is(State::Expanded) && !is_opener);
    let holds_value = node.role.is_field() || node.role.is_toggle() || node.role == Role::Option;
    let is_harmful = is_harmful(node, leads);
    // A link at the head of a column sorts it.
    let is_way =
        opens && !is_in(&[Role::Columnheader]) && !is_harmful && !holds_value && !is_open && !node.is(State::Disabled);
    Press { key, is_way, is_harmful, is_opener, ..Press::default() }
}
