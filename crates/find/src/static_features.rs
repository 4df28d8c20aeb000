//! The signals that do not depend on the question: what a node is, and where it is on the page.

use crate::index::{Index, LONGEST_TEXT_TARGET};
use crate::signals::{Signal::*, Signals};
use guide_page::snapshot::{Role, State};

pub(crate) fn measure(index: &Index, at: usize, signals: &mut Signals) {
    let nodes = &index.snapshot.nodes;
    let (node, entry) = (&nodes[at], &index.entries[at]);
    let is_in = |roles: &[Role]| index.snapshot.ancestors(at).any(|up| roles.contains(&nodes[up].role));
    let is_prose = |beside: usize| {
        nodes.get(beside).is_some_and(|text| {
            text.role == Role::Text
                && text.parent == node.parent
                && index.entries[beside].term_count > LONGEST_TEXT_TARGET
        })
    };
    let [_, top, width, height] = nodes[index.hit(at).target].look.bounds.unwrap_or_default();
    let facts = [
        (IsLink, node.role == Role::Link),
        (IsField, node.role.is_field()),
        (IsToggle, node.role.is_toggle()),
        (IsClosed, node.is(State::Closed)),
        // Every row has its actions, whichever the pointer happens to be on.
        (IsBehindOpener, node.opener.is_some() && !(node.is(State::OnHover) && entry.twins > 0)),
        (IsInert, !node.is_within_reach()),
        (IsDisabled, node.is(State::Disabled)),
        (IsCurrent, node.is(State::Current) || node.is(State::Selected)),
        (IsWordless, entry.wordings.is_empty()),
        (IsInProse, node.role == Role::Link && (is_prose(at.wrapping_sub(1)) || is_prose(at + 1))),
        (IsInNavigation, is_in(&[Role::Navigation, Role::Banner, Role::Toolbar, Role::Menubar])),
        (IsInFooter, is_in(&[Role::Contentinfo])),
        (IsInTable, is_in(&[Role::Row])),
        (HasRecord, entry.record.is_some()),
        (IsFirstTwin, entry.twins_before == 0),
        (IsTab, node.role == Role::Tab),
        (IsInDialog, is_in(&[Role::Dialog, Role::Alertdialog])),
        (IsPictured, !node.icon.is_empty()),
        (IsColoured, node.look.hue.is_some()),
        (IsInView, top < index.snapshot.view.bounds.map_or(0.0, |[.., height]| height)),
    ];
    for (signal, holds) in facts {
        signals[signal] = f32::from(holds);
    }
    signals[Length] = (entry.wordings.first().map_or(0, |(_, terms)| terms.len()) as f32).ln_1p();
    signals[Area] = (width * height).ln_1p() / 10.0;
    signals[Twins] = (entry.twins as f32).ln_1p();
}
