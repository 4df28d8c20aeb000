//! A page's text as a person reads it: paragraphs with their links in place, and whole rows.

use std::collections::HashMap;
use std::ops::Range;

use guide_page::raw::ElementId;
use guide_page::snapshot::{Fold, Node, Role, Snapshot, State};

/// A row with more nodes than this is a page's layout, and no record.
const LARGEST_ROW: usize = 40;

#[derive(Default)]
pub(super) struct Passage {
    pub text: String,
    pub element: ElementId,
    pub nodes: Range<usize>,
    pub is_heading: bool,
    pub is_row: bool,
    pub is_listed: bool,
    /// It shows only when `element` is opened.
    pub is_folded: bool,
    /// The words of the column headers, for a row.
    pub columns: String,
    /// A row with each cell after the name of its column. Nothing when cells span columns.
    pub labelled: Option<String>,
}

/// Every passage in reading order, and then those of the folds. A run of nothing but links is navigation, and is left out.
pub(super) fn all(snapshot: &Snapshot, folds: &[Fold]) -> Vec<Passage> {
    let nodes = &snapshot.nodes;
    let (mut passages, mut columns, mut at) = (Vec::new(), Vec::new(), 0);
    let mut table_end = 0;
    while let Some(node) = nodes.get(at) {
        // The headers of a table within a table say nothing of the rows after it.
        if at >= table_end {
            columns.clear();
        }
        let mut passage = |range: Range<usize>, element: Option<ElementId>, cells: &[String], columns: &[String]| {
            let text = joined(cells.iter().cloned());
            let element = element.filter(|_| !text.is_empty());
            passages.extend(element.map(|element| Passage {
                text,
                element,
                nodes: range.clone(),
                is_heading: matches!(node.role, Role::Heading | Role::Button),
                is_row: node.role == Role::Row,
                is_listed: node.is_listed,
                is_folded: false,
                columns: joined(columns.iter().cloned()),
                labelled: (cells.len() == columns.len()).then(|| joined(columns.iter().zip(cells).map(labelled))),
            }));
            range.end
        };
        at = match node.role {
            Role::Table => {
                columns.clear();
                table_end = snapshot.branch(at).end;
                at + 1
            }
            Role::Row if node.descendants <= LARGEST_ROW => {
                let cells: Vec<_> = snapshot.children(at).map(|cell| words(&nodes[snapshot.branch(cell)])).collect();
                let roles: Vec<_> = snapshot.children(at).map(|cell| nodes[cell].role).collect();
                if names_columns(&roles, &cells) {
                    columns = cells;
                    snapshot.branch(at).end
                } else {
                    passage(snapshot.branch(at), node.element, &cells, &columns)
                }
            }
            Role::Heading => passage(snapshot.branch(at), node.element, &[node.name.to_string()], &[]),
            role if role.is_cell() && node.descendants == 0 => {
                passage(at..at + 1, node.element, &[node.name.to_string()], &[])
            }
            // The button of an open section heads it.
            Role::Button if node.is(State::Expanded) => {
                passage(at..at + 1, node.element, &[node.name.to_string()], &[])
            }
            _ if node.paragraph.is_some() => {
                let run = nodes[at..].iter().take_while(|next| next.paragraph == node.paragraph).count();
                let run = at..at + run;
                let has_text = nodes[run.clone()].iter().any(|part| part.role == Role::Text);
                passage(run.clone(), node.paragraph.filter(|_| has_text), &[words(&nodes[run])], &[])
            }
            _ => at + 1,
        };
    }
    let places: HashMap<_, _> = nodes.iter().enumerate().filter_map(|(at, node)| Some((node.element?, at))).collect();
    for Fold { opener, paragraphs } in folds {
        let Some(&at) = places.get(opener).filter(|&&at| nodes[at].opener.is_none()) else { continue };
        let folded =
            |text: &str| Passage { text: text.to_owned(), element: *opener, is_folded: true, ..Passage::default() };
        passages.push(Passage { is_heading: true, ..folded(nodes[at].caption()) });
        passages.extend(paragraphs.iter().map(|(text, is_listed)| Passage { is_listed: *is_listed, ..folded(text) }));
    }
    passages
}

/// Whether a row is the header row. In a comparison table it often starts with an empty plain cell, which makes the
/// headers beside it row headers.
fn names_columns(roles: &[Role], cells: &[String]) -> bool {
    match roles {
        [Role::Cell, rest @ ..] if cells[0].is_empty() && !rest.is_empty() => {
            rest.iter().all(|role| matches!(role, Role::Columnheader | Role::Rowheader))
        }
        _ => !roles.is_empty() && roles.iter().all(|&role| role == Role::Columnheader),
    }
}

fn joined(cells: impl Iterator<Item = String>) -> String {
    cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" · ")
}

fn labelled((column, cell): (&String, &String)) -> String {
    if column.is_empty() || cell.is_empty() { cell.clone() } else { format!("{column}: {cell}") }
}

fn words(parts: &[Node]) -> String {
    let mut text = String::new();
    let is_read = |part: &&Node| part.role.tells_rows_apart() && part.opener.is_none() && !part.name.is_empty();
    for part in parts.iter().filter(is_read) {
        // The snapshot trims each part, so the space between two has to be guessed.
        let is_joined = text.is_empty()
            || text.ends_with(['(', '[', '“'])
            || part.name.starts_with(['.', ',', ';', ':', '!', '?', ')', ']', '”', '’', '。', '、', '，']);
        text.push_str(if is_joined { "" } else { " " });
        text.push_str(&part.name);
    }
    text
}
