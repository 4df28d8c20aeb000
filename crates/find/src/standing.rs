//! The signals that hold whatever is asked: what a node is, and where it stands.

use crate::index::Index;
use crate::signals::{Signal::*, Signals};
use guide_page::snapshot::{Role, State};

/// Text longer than this many terms is a passage, and is not pointed at.
const LONGEST_TEXT_TARGET: usize = 8;

/// Whether a beacon could go on it or on what opens it.
fn has_place(index: &Index, at: usize) -> bool {
    let node = &index.snapshot.nodes[at];
    node.element.is_some() && (node.opener.is_none() || index.entries[at].opener.is_some())
}

pub(crate) fn is_candidate(index: &Index, at: usize) -> bool {
    index.snapshot.nodes[at].role.is_control() && has_place(index, at)
}

/// Whether something that is no control could still be what was asked for.
pub(crate) fn can_be_shown(index: &Index, at: usize) -> bool {
    has_place(index, at)
        && match index.snapshot.nodes[at].role {
            Role::Heading | Role::Canvas | Role::Frame | Role::Image | Role::Media | Role::Progressbar => true,
            role => (role == Role::Text || role.is_cell()) && index.entries[at].bulk <= LONGEST_TEXT_TARGET,
        }
}

pub(crate) fn measure(index: &Index, at: usize, signals: &mut Signals) {
    let nodes = &index.snapshot.nodes;
    let (node, entry) = (&nodes[at], &index.entries[at]);
    let is_in = |roles: &[Role]| index.snapshot.ancestors(at).any(|up| roles.contains(&nodes[up].role));
    let is_prose = |beside: usize| {
        nodes.get(beside).is_some_and(|text| {
            text.role == Role::Text && text.parent == node.parent && index.entries[beside].bulk > LONGEST_TEXT_TARGET
        })
    };
    let facts = [
        (IsLink, node.role == Role::Link),
        (IsField, node.role.is_field()),
        (IsToggle, node.role.is_toggle()),
        (IsClosed, node.is(State::Closed)),
        (IsBehindOpener, node.opener.is_some()),
        (IsInert, !node.is_within_reach()),
        (IsDisabled, node.is(State::Disabled)),
        (IsCurrent, node.is(State::Current) || node.is(State::Selected)),
        (IsWordless, entry.wordings.is_empty()),
        (IsInProse, node.role == Role::Link && (is_prose(at.wrapping_sub(1)) || is_prose(at + 1))),
        (IsInNavigation, is_in(&[Role::Navigation, Role::Banner, Role::Toolbar, Role::Menubar])),
        (IsInFooter, is_in(&[Role::Contentinfo])),
        (IsInTable, is_in(&[Role::Row])),
        (HasRecord, entry.record.is_some()),
        (IsLaterTwin, entry.twins_before > 0),
    ];
    facts.into_iter().for_each(|(signal, holds)| signals[signal] = f32::from(holds));
    signals[Length] = (entry.wordings.first().map_or(0, |(_, terms)| terms.len()) as f32).ln_1p();
    signals[Twins] = (entry.twins as f32).ln_1p();
}
