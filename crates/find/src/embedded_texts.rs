//! The texts that stand for a page's controls when the helper compares embeddings.

use std::collections::{HashMap, HashSet};

use guide_page::sanitize::Clean;
use guide_page::snapshot::Node;
use guide_protocol::similarity::MOST_TEXTS;

/// The longest text to embed, in characters. The start of a label says what it is for.
const TEXT_LIMIT: usize = 80;
const PART_LIMIT: usize = 40;

/// The texts of a page's controls, with no repeats.
#[derive(Default)]
pub(crate) struct Texts {
    pub all: Vec<Clean>,
    /// Each node's texts, as positions in `all`.
    pub own: HashMap<usize, OwnTexts>,
}

#[derive(Clone, Copy)]
pub(crate) struct OwnTexts {
    pub label: Option<usize>,
    pub record: Option<usize>,
    /// The label with its record, or else with its hint.
    pub whole: Option<usize>,
    pub section: Option<usize>,
}

impl Texts {
    /// Each control comes as its position, its node, the words of its row or card, and those of its section.
    pub fn of<'a>(controls: impl Iterator<Item = (usize, &'a Node, Vec<&'a str>, &'a str)>) -> Self {
        let mut texts = Self::default();
        let mut places: HashMap<String, usize> = HashMap::new();
        let mut place = |parts: &[&str]| {
            let limit = if parts.len() > 1 { PART_LIMIT } else { TEXT_LIMIT };
            let parts = parts.iter().map(|part| part.char_indices().nth(limit).map_or(*part, |(end, _)| &part[..end]));
            let text = parts.collect::<Vec<_>>().join(" ").trim_matches([' ', ':', '*', '…']).to_owned();
            (!text.is_empty()).then(|| {
                *places.entry(text).or_insert_with_key(|text| {
                    texts.all.push(Clean::new(text, TEXT_LIMIT));
                    texts.all.len() - 1
                })
            })
        };
        for (at, node, record, section) in controls {
            let label: &str = node.caption();
            let more = [&node.name, &node.hint, &node.icon].into_iter().map(|words| &**words);
            let more = more.filter(|&words| words != label && words.contains(char::is_alphabetic)).take(1);
            let whole: Vec<&str> =
                [label].into_iter().chain(if record.is_empty() { more.collect() } else { record.clone() }).collect();
            let [whole, label, record, section] = [&whole, &[label][..], &record, &[section]].map(&mut place);
            texts.own.insert(at, OwnTexts { label, record, whole, section });
        }
        texts
    }

    /// The positions of these nodes' texts, in order, up to as many as one message takes.
    pub fn of_nodes(&self, nodes: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut seen = HashSet::new();
        let own = nodes
            .filter_map(|node| self.own.get(&node))
            .flat_map(|own| [own.label, own.whole, own.record, own.section]);
        own.flatten().filter(|&text| seen.insert(text)).take(MOST_TEXTS).collect()
    }
}
