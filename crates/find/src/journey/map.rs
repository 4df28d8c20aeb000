//! What has been seen of one site: the labels of its interface, and which of them lead where.
//!
//! A label is kept only if it is outside any row, article or prose and is no title of a page or a thing, and then only those
//! of its words that the guide's own lists know. Addresses are in a map only as hashes.

use guide_page::leads::{Key, Lead};
use guide_page::phrase::spaced;
use guide_page::risk;
use guide_page::snapshot::{Role, State};
use serde::{Deserialize, Serialize};

use super::ways::Ways;
use crate::concepts::CONCEPTS;
use crate::index::{Index, LONGEST_TEXT_TARGET};
use crate::terms::Lexicon;

const MOST_PLACES: usize = 500;
const MOST_CONTROLS: usize = 150;
/// In characters.
const LONGEST_LABEL: usize = 70;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct SiteMap {
    /// The least lately changed first.
    pub(super) places: Vec<Place>,
}

/// A page, or what a press shows in one.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct Place {
    /// Those of the ways that lead here. The first is its own.
    pub keys: Vec<Key>,
    pub controls: Vec<Control>,
}

/// With its key if it is a way, and otherwise 0.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub(super) struct Control(pub Role, pub String, pub Key);

impl SiteMap {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The labels of each place.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.places.iter().flat_map(|place| &place.controls).map(|control| &*control.1)
    }

    pub fn drop_oldest(&mut self, places: usize) {
        self.places.drain(..places.min(self.places.len()));
    }

    /// `came_by` is the way that was just pressed, with the page that it was on. Says whether anything was news.
    pub fn learn(&mut self, ways: &Ways, came_by: Option<(Key, Key)>) -> bool {
        let page = ways.leads.page;
        let mut keys = match came_by {
            Some((way, from)) if from == page => vec![way],
            Some((way, _)) if way != page => vec![page, way],
            _ => vec![page],
        };
        let mut lexicon = Lexicon::default();
        let mut controls: Vec<Control> = Vec::new();
        let snapshot = &ways.index.snapshot;
        let heading = snapshot.nodes.iter().find(|node| node.role == Role::Heading && node.level() == 1);
        let subjects = [spaced(&snapshot.title), heading.map(|it| spaced(it.caption())).unwrap_or_default()];
        // A breadcrumb or a button may repeat the name of the record that the page is about.
        let names_subject = |at: usize| {
            let label = spaced(snapshot.nodes[at].caption());
            let is_name = |subject: &str| subject.trim().contains(' ');
            subjects.iter().any(|it| it.contains(&label) || (is_name(it) && label.contains(it)))
        };
        for at in (0..ways.presses.len()).filter(|&at| is_interface(ways, at) && !names_subject(at)) {
            let (node, press) = (&ways.index.snapshot.nodes[at], &ways.presses[at]);
            let label = known_words(node.caption(), &mut lexicon);
            let control = label.map(|label| Control(node.role, label, if press.is_way { press.key } else { 0 }));
            if controls.len() < MOST_CONTROLS {
                controls.extend(control.filter(|control| !controls.contains(control)));
            }
        }
        let at = self.places.iter().position(|place| place.keys[0] == keys[0]);
        if let Some(old) = at.map(|at| &self.places[at]) {
            const MOST_KEYS: usize = 8;
            let others: Vec<Key> = old.keys.iter().copied().filter(|key| !keys.contains(key)).collect();
            if old.controls == controls && others.len() + keys.len() == old.keys.len() {
                return false;
            }
            keys.extend(others.into_iter().take(MOST_KEYS - keys.len()));
        }
        self.places.retain(|place| place.keys[0] != keys[0]);
        self.places.push(Place { keys, controls });
        self.drop_oldest(self.places.len().saturating_sub(MOST_PLACES));
        true
    }
}

impl Ways {
    /// For [`SiteMap::learn`], if the node is a way.
    pub fn pressed(&self, node: usize) -> Option<(Key, Key)> {
        self.is_way(node).then(|| (self.presses[node].key, self.leads.page))
    }
}

fn is_interface(ways: &Ways, at: usize) -> bool {
    let index = &*ways.index;
    let (nodes, node) = (&index.snapshot.nodes, &index.snapshot.nodes[at]);
    let holds_value = node.role.is_field() || node.role.is_toggle();
    let is_content = |up: usize| match nodes[up].role {
        // A heading that can be pressed is the title of a card, a post or an entry.
        Role::Heading | Role::Article | Role::Alert | Role::Status | Role::Listbox | Role::Tree | Role::Frame => true,
        // A list of things to tick is a list of things.
        Role::Listitem => node.role.is_toggle(),
        // A table with no heads to its columns lays out a form.
        Role::Row => !holds_value || index.snapshot.children(up).any(|cell| index.entries[cell].column.is_some()),
        _ => false,
    };
    index.is_candidate(at)
        && !matches!(node.role, Role::Option | Role::Radio | Role::Treeitem | Role::Frame)
        && !node.is(State::Inert)
        && !matches!(ways.lead(at), Some(Lead::Away | Lead::Page { is_record: true, .. }))
        // Away from its form, a button such as "Create" says nothing.
        && (ways.lead(at) != Some(&Lead::Acts) || risk::said_by(node.caption(), "").is_some())
        && !is_in_prose(index, at)
        && !is_title(ways, at)
        && !index.snapshot.ancestors(at).any(is_content)
}

/// Everyday words in an address were made from what someone called a thing, as in `/blog/holiday-hours`.
fn is_title(ways: &Ways, at: usize) -> bool {
    let Some((Lead::Page { words, .. }, (_, label))) = ways.lead(at).zip(ways.index.entries[at].wordings.first())
    else {
        return false;
    };
    let (address, terms) = (spaced(words), label.iter().map(|&id| &ways.index.lexicon.terms[id]));
    let shared: Vec<_> = terms.filter(|term| address.contains(&spaced(&term.text))).collect();
    shared.len() > 1 && shared.iter().any(|term| !term.is_known())
}

fn is_in_prose(index: &Index, at: usize) -> bool {
    let nodes = &index.snapshot.nodes;
    let is_prose = |beside: usize| {
        nodes.get(beside).is_some_and(|text| text.role == Role::Text && text.paragraph == nodes[at].paragraph)
            && index.entries[beside].term_count > LONGEST_TEXT_TARGET / 2
    };
    nodes[at].role == Role::Link && (is_prose(at.wrapping_sub(1)) || is_prose(at + 1))
}

/// Nothing unless most of the label is known.
fn known_words(label: &str, lexicon: &mut Lexicon) -> Option<String> {
    let words: Vec<&str> = label.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).collect();
    let is_known = |word: &&str| {
        let terms = lexicon.read(word);
        terms.iter().map(|&id| &lexicon.terms[id]).all(|it| !it.is_number() && CONCEPTS.knows(it))
    };
    let known: Vec<&str> = words.iter().copied().filter(is_known).collect();
    (2 * known.len() > words.len() && label.chars().count() <= LONGEST_LABEL).then(|| known.join(" "))
}
