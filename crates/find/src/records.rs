//! Twins, such as the "Edit" in each row of a table, and the words that tell them apart.

use std::collections::HashMap;

use crate::concepts::{CONCEPTS, ConceptId};
use crate::entry::{Entry, LARGEST_ROW};
use crate::terms::{Lexicon, Term};
use guide_page::snapshot::{Role, Snapshot};

/// A longer wording is a sentence, and names no concept.
const LONGEST_CONCEPT_LABEL: usize = 10;

/// Fills in each entry's twins, concepts and record. Twins are worded alike, so they share their concepts.
pub(crate) fn link_twins(snapshot: &Snapshot, lexicon: &Lexicon, entries: &mut [Entry]) {
    for family in families(snapshot) {
        let first = &snapshot.nodes[family[0]];
        let concepts = if first.role.is_control() || first.is_closed_frame() {
            concepts(&entries[family[0]], lexicon)
        } else {
            Vec::new()
        };
        for (before, &index) in family.iter().enumerate() {
            let entry = &mut entries[index];
            entry.twins = family.len() - 1;
            entry.twins_before = before;
            entry.concepts = concepts.clone();
        }
        link_records(snapshot, entries, &family);
    }
}

/// A record is the largest box around a control that holds none of its twins, so a row counts
/// however many words it has. A control with no name and no twin has only its nearest words.
fn link_records(snapshot: &Snapshot, entries: &mut [Entry], family: &[usize]) {
    for (place, &member) in family.iter().enumerate().filter(|(_, at)| snapshot.nodes[**at].role.is_control()) {
        let (node, own_terms) = (&snapshot.nodes[member], entries[member].term_count);
        let neighbours = [place.wrapping_sub(1), place + 1].map(|beside| family.get(beside));
        let is_alone_in = |up: usize| !neighbours.iter().flatten().any(|twin| snapshot.branch(up).contains(twin));
        let is_small = |up: usize| entries[up].term_count <= LARGEST_ROW;
        let boxes = || snapshot.ancestors(member);
        let row = boxes().find(|&up| snapshot.nodes[up].role == Role::Row);
        let is_nameless = node.caption() == &node.icon || node.caption().is_empty();
        entries[member].record = match family.len() {
            1 if !is_nameless => None,
            1 => boxes().find(|&up| entries[up].term_count > own_terms).filter(|&up| is_small(up)),
            _ => row.or_else(|| boxes().take_while(|&up| is_alone_in(up) && is_small(up)).last()),
        };
    }
}

/// The nodes of a node's record whose words its twins' records do not share, and its column's header.
pub(crate) fn telling_nodes<'a>(
    snapshot: &'a Snapshot,
    entries: &'a [Entry],
    at: usize,
) -> impl Iterator<Item = usize> {
    const MOST: usize = 2;
    let entry = &entries[at];
    let tells = move |&other: &usize| {
        let node = &snapshot.nodes[other];
        node.role.tells_rows_apart() && node.opener.is_none() && node.name.contains(char::is_alphabetic)
    };
    let is_distinct = move |&other: &usize| other != at && entries[other].twins < entry.twins.max(1);
    let own = entry.record.into_iter().flat_map(|record| snapshot.branch(record)).filter(tells).filter(is_distinct);
    let column = entry.record.and_then(|_| snapshot.ancestors(at).find_map(|up| entries[up].column));
    let column = column.and_then(|header| snapshot.branch(header).find(tells));
    own.take(MOST).chain(column)
}

/// The nodes with one role, caption and icon, in reading order.
fn families(snapshot: &Snapshot) -> Vec<Vec<usize>> {
    let mut families: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, node) in snapshot.nodes.iter().enumerate() {
        families.entry((node.role, node.caption(), &node.icon)).or_default().push(index);
    }
    families.into_values().collect()
}

fn concepts(entry: &Entry, lexicon: &Lexicon) -> Vec<(ConceptId, f32)> {
    let labels = entry.wordings.iter().filter(|(_, terms)| terms.len() <= LONGEST_CONCEPT_LABEL);
    let named = labels.flat_map(|(trust, terms)| {
        let terms: Vec<&Term> = terms.iter().map(|&id| &lexicon.terms[id]).collect();
        CONCEPTS.named_by(&terms).into_iter().map(move |(concept, fit)| (concept, trust * fit))
    });
    named.collect()
}
