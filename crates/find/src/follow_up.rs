//! Words that refer to the last answer: "not that", "the second", "no, the one at the top".

use guide_page::phrase::spaced;
use guide_page::raw::ElementId;
use guide_page::snapshot::Snapshot;
use serde::{Deserialize, Serialize};

use crate::terms::Lexicon;
use crate::vocabulary::Kind;

/// A question, and what its follow-ups have said of the answers so far.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Thread {
    /// What to search for.
    pub question: String,
    pub rejected: Vec<ElementId>,
    /// One of the last answers was asked for by its number.
    pub chosen: Option<ElementId>,
    /// What the last answer showed, best first.
    pub shown: Vec<ElementId>,
}

fn list(name: &str) -> impl Iterator<Item = String> {
    let lines = include_str!("follow_ups.txt").lines().filter_map(|line| line.split_once(": "));
    lines.filter(move |(key, _)| *key == name).flat_map(|(_, phrases)| phrases.split(", ")).map(spaced)
}

/// Takes the phrases of a list out of the words, and says whether there were any.
fn take(words: &mut String, name: &str) -> bool {
    let length = words.len();
    for phrase in list(name) {
        *words = words.replace(&phrase, " ");
    }
    words.len() < length
}

impl Thread {
    pub fn new(question: &str) -> Self {
        Self { question: question.to_owned(), ..Self::default() }
    }

    /// Gives nothing for words that are a question of their own.
    pub fn followed_by(&self, text: &str, snapshot: &Snapshot) -> Option<Self> {
        let mut words = spaced(text);
        // A page may well have a button that says "No", "Other" or "Last".
        let is_label = || snapshot.nodes.iter().any(|node| node.role.is_control() && spaced(node.caption()) == words);
        if self.shown.is_empty() || words.split(' ').count() > LONGEST || is_label() {
            return None;
        }
        let wants_other = take(&mut words, "other");
        let rejects = take(&mut words, "no");
        let describes = list("the one").any(|phrase| words.starts_with(&phrase));
        let refers = take(&mut words, "the one") | take(&mut words, "it");
        // `spaced` parts the characters of a script with no spaces, which the vocabulary knows joined.
        let rest = if words.chars().all(|c| c == ' ' || c.len_utf8() > 2) { words.replace(' ', "") } else { words };

        let mut lexicon = Lexicon::default();
        let mut terms = lexicon.question(&rest);
        terms.retain(|term| !term.is_filler());
        let says_where = |kinds: &[Kind]| kinds.iter().any(|kind| !kind.is_of_control());
        let names_something = terms.iter().any(|term| term.kinds().is_empty());
        let has_place = terms.iter().any(|term| says_where(term.kinds()));
        let is_only_ordinal = matches!(terms[..], [only] if ordinal(only.kinds(), 0).is_some());
        let is_follow_up = if names_something {
            describes && (rejects || wants_other || has_place || self.shown.len() > 1)
        } else {
            rejects || wants_other || is_only_ordinal || (refers && has_place)
        };
        if !is_follow_up {
            return None;
        }

        let mut next = Self { chosen: None, shown: Vec::new(), ..self.clone() };
        let number = match terms[..] {
            [only] if !rejects || wants_other || text.contains([',', '、', '，']) => {
                ordinal(only.kinds(), self.shown.len())
            }
            [] if wants_other && self.shown.len() == 2 => Some(1),
            _ => None,
        };
        next.chosen = number.filter(|_| self.shown.len() > 1).and_then(|number| self.shown.get(number).copied());
        if terms.is_empty() || (self.shown.len() == 1 && (rejects || wants_other)) {
            next.rejected.extend(self.shown.iter().take(if wants_other { 1 } else { usize::MAX }));
        }
        if !terms.is_empty() && next.chosen.is_none() {
            next.question = format!("{} {}", self.question, rest.trim());
        }
        Some(next)
    }
}

/// In words, or in characters of a script with no spaces.
const LONGEST: usize = 18;

/// From 0, among `count` answers.
fn ordinal(kinds: &[Kind], count: usize) -> Option<usize> {
    // "The top one" is a place on the page, and no number on the card.
    let is_place = kinds.iter().any(|kind| matches!(kind, Kind::Place(_)));
    kinds.iter().filter(|_| !is_place).find_map(|kind| match kind {
        Kind::Ordinal(number) => Some(*number),
        Kind::Last => Some(count.saturating_sub(1)),
        _ => None,
    })
}
