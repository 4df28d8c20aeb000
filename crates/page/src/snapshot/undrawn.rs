//! Finds the virtual lists: those that draw only the rows near the view, and keep room for the rest.

use std::collections::HashMap;

use super::annotated::AnnotatedTree;
use super::role::Role;
use super::states::State;
use super::visibility::Visibility;
use crate::raw::{Attribute, Fact};

const FEWEST_ROWS: usize = 4;
/// How far above its rows a list keeps their room.
const MOST_LEVELS: usize = 5;
/// Spacers, headings and scroll bars, at one level.
const MOST_BESIDE: usize = 12;
const LARGEST_SPACER: usize = 12;
/// Empty room counts from this many rows' worth.
const FEWEST_MISSING: f32 = 3.0;

/// For the parent of each such list's rows: on which sides more of them lie.
pub(super) fn all(tree: &AnnotatedTree) -> HashMap<usize, Vec<State>> {
    let may_be_list = |&at: &usize| tree.branch(at).len() > 2 * FEWEST_ROWS && !tree[at].has(Fact::Inline);
    let lists = (0..tree.len()).filter(may_be_list).filter(|&at| tree.visibility(at) == Visibility::Visible);
    lists.filter_map(|list| Some((list, missing(tree, list)?))).collect()
}

fn missing(tree: &AnnotatedTree, list: usize) -> Option<Vec<State>> {
    let blocks = || tree.children(list).filter(|&child| tree[child].bounds.is_some() && !tree[child].has(Fact::Inline));
    let has_words = |&child: &usize| tree.branch(child).any(|inner| tree.has_words(inner));
    let rows: Vec<usize> = blocks().filter(has_words).collect();
    let first = *rows.first().filter(|_| rows.len() >= FEWEST_ROWS)?;
    if rows.iter().any(|&row| tree[row].tag != tree[first].tag) {
        return None;
    }
    let span = |at: usize| tree[at].bounds.map(|[_, top, _, height]| (top, top + height));
    let widest = |one: (f32, f32), other: (f32, f32)| (one.0.min(other.0), one.1.max(other.1));
    let drawn = rows.iter().filter_map(|&row| span(row)).reduce(widest)?;
    let row_height = span(first).map(|(top, bottom)| bottom - top)?.max(16.0);
    // Cells side by side are no rows.
    if drawn.1 - drawn.0 < 2.0 * row_height {
        return None;
    }

    // The room is kept by a tall box around the rows, or by empty ones beside them.
    let (mut room, mut inner, mut view) = (drawn, first, None);
    let mut has_spacer = tree[first].is_placed();
    for outer in std::iter::once(list).chain(tree.ancestors(list)).take(MOST_LEVELS) {
        let beside = tree.children(outer).filter(|&child| child != inner && tree[child].bounds.is_some());
        for (count, other) in beside.filter(|other| outer != list || !has_words(other)).enumerate() {
            let is_drawn = |inner: usize| tree[inner].has(Fact::Painted) || tree[inner].has(Fact::Pictured);
            let is_block = tree.branch(other).len() > LARGEST_SPACER || tree.branch(other).any(is_drawn);
            if tree.shows_anything(other) || count >= MOST_BESIDE || (is_block && !tree[other].is_placed()) {
                // A heading row is a part of the list. More than that is the page around it.
                let is_heading = span(other).is_some_and(|(top, bottom)| bottom - top <= 2.0 * row_height);
                if !is_heading || count >= MOST_BESIDE {
                    return sides(tree, list, drawn, room, row_height, view.filter(|_| has_spacer));
                }
            } else if let Some(empty) = span(other).filter(|(top, bottom)| bottom - top > row_height) {
                room = widest(room, empty);
                has_spacer = true;
            }
        }
        let is_pane = tree[outer].has(Fact::Clips) && !matches!(tree[outer].tag(), "html" | "body");
        if is_pane && span(outer).is_some_and(|(top, bottom)| bottom - top < room.1 - room.0) {
            room = widest(room, span(outer)?);
            return sides(tree, list, drawn, room, row_height, span(outer).map(|(top, bottom)| bottom - top));
        }
        room = widest(room, span(outer).unwrap_or(room));
        view = Some(tree.page.viewport[1]);
        inner = outer;
    }
    sides(tree, list, drawn, room, row_height, view.filter(|_| has_spacer))
}

/// `view` is the height that the list is seen through, which the rows of a virtual list always fill.
fn sides(
    tree: &AnnotatedTree,
    list: usize,
    drawn: (f32, f32),
    room: (f32, f32),
    row_height: f32,
    view: Option<f32>,
) -> Option<Vec<State>> {
    let fills_view = view.is_some_and(|view| drawn.1 - drawn.0 >= 0.6 * view);
    let is_missing = |empty: f32| fills_view && empty >= FEWEST_MISSING * row_height;
    let sides = [(State::MoreAbove, drawn.0 - room.0), (State::MoreBelow, room.1 - drawn.1)];
    let mut sides: Vec<State> =
        sides.into_iter().filter(|&(_, empty)| is_missing(empty)).map(|(side, _)| side).collect();
    // A list with a scroll bar of its own drawing keeps no room, and may still say how long it is.
    if sides.is_empty() && is_said_to_be_longer(tree, list) {
        sides = vec![State::MoreAbove, State::MoreBelow];
    }
    Some(sides).filter(|sides| !sides.is_empty())
}

/// A table with pages says so too, and does not scroll.
fn is_said_to_be_longer(tree: &AnnotatedTree, list: usize) -> bool {
    let number = |at: usize, name| tree[at].filled(name)?.parse::<usize>().ok();
    let around = || std::iter::once(list).chain(tree.ancestors(list)).take(MOST_LEVELS);
    let of_table = around().find_map(|up| Some((up, number(up, Attribute::AriaRowcount)?)));
    let is_short = || match of_table {
        Some((table, all)) => tree.branch(table).filter(|&it| tree.role(it) == Some(Role::Row)).count() + 2 < all,
        None => {
            tree.children(list).find_map(|row| number(row, Attribute::AriaSetsize)) > Some(tree.children(list).count())
        }
    };
    let overflows = |up: usize| {
        let height = |at: usize| tree[at].bounds.map(|[_, _, _, height]| height);
        tree[up].has(Fact::Clips) && height(list) > height(up)
    };
    around().any(overflows) && is_short()
}
