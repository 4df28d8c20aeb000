//! Twins, such as the "Edit" in each row of a table, and the words that tell them apart.

use std::collections::HashMap;

use crate::concepts::{CONCEPTS, ConceptId};
use crate::index::{Entry, Index, LARGEST_ROW};
use crate::terms::{Lexicon, Term};
use guide_page::sanitize::Clean;
use guide_page::snapshot::{Role, Snapshot};

/// A longer wording is a sentence, and names no concept.
const LONGEST_CONCEPT_LABEL: usize = 10;

impl Index {
    /// Twins are worded alike, so their concepts are worked out once.
    pub(crate) fn tell_twins_apart(&mut self) {
        for family in families(&self.snapshot) {
            let is_control = self.snapshot.nodes[family[0]].role.is_control();
            let concepts = if is_control { concepts(&self.entries[family[0]], &self.lexicon) } else { Vec::new() };
            for (before, &index) in family.iter().enumerate() {
                let entry = &mut self.entries[index];
                (entry.twins, entry.twins_before, entry.concepts) = (family.len() - 1, before, concepts.clone());
            }
            self.link_records(&family);
        }
    }

    /// A record is the largest box around a control that holds none of its twins, so a row counts
    /// however many words it has. A control with no name and no twin has only its nearest words.
    fn link_records(&mut self, family: &[usize]) {
        let snapshot = &self.snapshot;
        for (place, &member) in family.iter().enumerate().filter(|(_, at)| snapshot.nodes[**at].role.is_control()) {
            let (node, own_bulk) = (&snapshot.nodes[member], self.entries[member].bulk);
            let neighbours = [place.wrapping_sub(1), place + 1].map(|beside| family.get(beside));
            let is_alone_in = |up: usize| !neighbours.iter().flatten().any(|twin| snapshot.branch(up).contains(twin));
            let is_small = |up: usize| self.entries[up].bulk <= LARGEST_ROW;
            let boxes = || snapshot.ancestors(member);
            let row = boxes().find(|&up| snapshot.nodes[up].role == Role::Row);
            let is_nameless = node.caption() == &node.icon || node.caption().is_empty();
            self.entries[member].record = match family.len() {
                1 if !is_nameless => None,
                1 => boxes().find(|&up| self.entries[up].bulk > own_bulk).filter(|&up| is_small(up)),
                _ => row.or_else(|| boxes().take_while(|&up| is_alone_in(up) && is_small(up)).last()),
            };
        }
    }

    /// The words of a node's record that its twins' records do not share, and its column's.
    pub(crate) fn record_words(&self, at: usize) -> impl Iterator<Item = &Clean> {
        const MOST: usize = 2;
        let (snapshot, entry) = (&self.snapshot, &self.entries[at]);
        let tells = move |&other: &usize| {
            let node = &snapshot.nodes[other];
            node.role.tells_rows_apart() && node.opener.is_none() && node.name.contains(char::is_alphabetic)
        };
        let is_distinct = move |&other: &usize| other != at && self.entries[other].twins < entry.twins.max(1);
        let own = entry.record.into_iter().flat_map(|record| snapshot.branch(record)).filter(tells).filter(is_distinct);
        let column = entry.record.and_then(|_| snapshot.ancestors(at).find_map(|up| self.entries[up].column));
        let column = column.and_then(|header| snapshot.branch(header).find(tells));
        own.take(MOST).chain(column).map(|other| &snapshot.nodes[other].name)
    }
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
