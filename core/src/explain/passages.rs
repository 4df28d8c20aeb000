//! A page's text as a person reads it: paragraphs with their links in place, and whole rows.

use std::ops::Range;

use crate::raw::ElementId;
use crate::snapshot::{Node, Role, Snapshot};

/// A row with more nodes than this is a page's layout, and no record.
const LARGEST_ROW: usize = 40;

pub(super) struct Passage {
    pub text: String,
    pub element: ElementId,
    pub nodes: Range<usize>,
    pub is_heading: bool,
    pub is_row: bool,
    /// The words of the column headers, for a row.
    pub columns: String,
}

/// In reading order. A run of nothing but links is navigation, and is left out.
pub(super) fn all(snapshot: &Snapshot) -> Vec<Passage> {
    let nodes = &snapshot.nodes;
    let (mut passages, mut columns, mut at) = (Vec::new(), String::new(), 0);
    while let Some(node) = nodes.get(at) {
        let mut passage = |range: Range<usize>, element: Option<ElementId>, text: String, columns: &str| {
            let (is_heading, columns) = (node.role == Role::Heading, columns.to_owned());
            let element = element.filter(|_| !text.is_empty());
            passages.extend(element.map(|element| Passage {
                text,
                element,
                nodes: range.clone(),
                is_heading,
                is_row: node.role == Role::Row,
                columns,
            }));
            range.end
        };
        at = match node.role {
            Role::Table => {
                columns.clear();
                at + 1
            }
            Role::Row if node.descendants <= LARGEST_ROW => {
                let cells = snapshot.children(at).map(|cell| words(&nodes[snapshot.branch(cell)]));
                let text = cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" · ");
                if snapshot.children(at).all(|cell| nodes[cell].role == Role::Columnheader) {
                    columns = text;
                    snapshot.branch(at).end
                } else {
                    passage(snapshot.branch(at), node.element, text, &columns)
                }
            }
            Role::Heading => passage(snapshot.branch(at), node.element, node.name.to_string(), ""),
            role if role.is_cell() && node.descendants == 0 => {
                passage(at..at + 1, node.element, node.name.to_string(), "")
            }
            _ if node.paragraph.is_some() => {
                let run = nodes[at..].iter().take_while(|next| next.paragraph == node.paragraph).count();
                let run = at..at + run;
                let has_text = nodes[run.clone()].iter().any(|part| part.role == Role::Text);
                passage(run.clone(), node.paragraph.filter(|_| has_text), words(&nodes[run]), "")
            }
            _ => at + 1,
        };
    }
    passages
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
