//! What a tour of a page stops at, when there is no goal: its landmarks, then its main actions.

use std::collections::HashSet;

use guide_page::raw::ElementId;
use guide_page::sanitize::Clean;
use guide_page::snapshot::{Node, Role, Snapshot, State};

const MOST_REGIONS: usize = 5;
const MOST_ACTIONS: usize = 3;
const MOST_EXAMPLES: usize = 4;
const CAPTION_LIMIT: usize = 40;

#[derive(Debug, PartialEq)]
pub struct TourStop {
    pub element: ElementId,
    pub role: Role,
    pub name: Clean,
    /// What a region holds.
    pub examples: Vec<Clean>,
}

/// With a dialog in front, the tour is of that dialog.
pub fn tour_stops(snapshot: &Snapshot) -> Vec<TourStop> {
    use Role::*;
    let nodes = &snapshot.nodes;
    let dialog = nodes.iter().rposition(|node| node.is(State::Modal));
    let scope = dialog.map_or(0..nodes.len(), |dialog| snapshot.branch(dialog));
    let is_in = |at: usize, roles: &[Role]| snapshot.ancestors(at).any(|up| roles.contains(&nodes[up].role));
    let is_usable = |node: &Node| node.opener.is_none() && node.is_within_reach() && !node.is(State::Disabled);
    let is_worded = |node: &Node| node.caption().contains(char::is_alphabetic);
    let caption =
        |at: usize| Clean::new(nodes[at].caption().trim_end_matches([':', '*', '¶', '#', ' ']), CAPTION_LIMIT);
    let stop_at = |at: usize| {
        let is_example = |node: &Node| match nodes[at].role {
            Table => node.role == Columnheader,
            Main => node.role == Heading,
            _ => node.role.is_control(),
        };
        let mut seen = HashSet::new();
        let inside = snapshot.branch(at).skip(1).filter(|&inner| is_example(&nodes[inner]));
        let examples = inside.filter(|&inner| is_usable(&nodes[inner]) && is_worded(&nodes[inner])).map(caption);
        let examples = examples.filter(|words| seen.insert(words.clone())).take(MOST_EXAMPLES).collect();
        Some(TourStop { element: nodes[at].element?, role: nodes[at].role, name: caption(at), examples })
    };

    let mut kinds = HashSet::new();
    let regions = scope.clone().filter(|&at| {
        matches!(nodes[at].role, Navigation | Menubar | Toolbar | Tablist | Main | Form | Table | Complementary)
    });
    let regions = regions.filter_map(stop_at).filter(|region| !region.examples.is_empty());
    let regions = regions.filter(|region| kinds.insert((region.role, region.name.clone())));
    let mut tour_stops: Vec<TourStop> = regions.take(MOST_REGIONS).collect();

    let controls = || scope.clone().filter(|&at| is_usable(&nodes[at]));
    tour_stops.extend(
        controls()
            .find(|&at| nodes[at].role == Searchbox || (nodes[at].role.is_field() && is_in(at, &[Search])))
            .and_then(stop_at),
    );
    // A button with words, in the page's own content, is meant to be noticed most.
    let mut actions: Vec<usize> =
        controls().filter(|&at| nodes[at].role.is_control() && is_worded(&nodes[at])).collect();
    actions.retain(|&at| nodes[at].role == Button || tour_stops.is_empty());
    let around = [Navigation, Banner, Contentinfo, Complementary, Menubar];
    actions.sort_by_cached_key(|&at| {
        (
            nodes[at].role != Button,
            is_in(at, &around),
            is_in(at, &[Row]),
            !nodes[at].icon.is_empty(),
            nodes[at].is(State::Closed),
        )
    });
    let mut captions = HashSet::new();
    let mut actions: Vec<usize> =
        actions.into_iter().filter(|&at| captions.insert(caption(at))).take(MOST_ACTIONS).collect();
    actions.sort_unstable();
    tour_stops.extend(actions.into_iter().filter_map(stop_at));
    tour_stops
}
