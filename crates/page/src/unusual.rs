//! The words of a page that a speech model may not know: names of products, people and things.

use std::collections::HashSet;

use crate::sanitize::Clean;
use crate::snapshot::{Node, Role, Snapshot};

const MOST_WORDS: usize = 300;
/// In characters. A shorter word sounds like too many others, and nobody says a longer one.
const LENGTHS: std::ops::RangeInclusive<usize> = 4..=24;
/// In bytes. Longer text is prose, which nobody asks for by its words.
const LONGEST_CAPTION: usize = 60;

/// The likeliest to be asked for come first. The helper leaves out those that its model knows well.
pub fn unusual_words(snapshot: &Snapshot) -> Vec<Clean> {
    let is_asked_for = |node: &Node| node.role.is_control() || node.role == Role::Heading;
    let captions = snapshot.nodes.iter().map(|node| (is_asked_for(node), node.caption()));
    let mut ranked: Vec<(u8, &str)> = Vec::new();
    for (is_asked_for, caption) in [(true, &snapshot.title)].into_iter().chain(captions) {
        if is_asked_for || caption.len() <= LONGEST_CAPTION {
            ranked.extend(words(caption).map(|word| (2 * u8::from(!is_asked_for) + u8::from(!is_coined(word)), word)));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let mut seen = HashSet::new();
    let distinct = ranked.into_iter().filter(|(_, word)| seen.insert(word.to_lowercase()));
    distinct.take(MOST_WORDS).map(|(_, word)| Clean::new(word, *LENGTHS.end())).collect()
}

fn words(caption: &str) -> impl Iterator<Item = &str> {
    let parts = caption.split(|c: char| !c.is_alphanumeric() && c != '-').map(|part| part.trim_matches('-'));
    // More digits than "OAuth2" or "utf16" has make a code, which nobody says as a word.
    parts.filter(|word| LENGTHS.contains(&word.chars().count()) && word.matches(char::is_numeric).count() <= 2)
}

/// Such as "JupyterLab" or "Node-RED".
fn is_coined(word: &str) -> bool {
    word.contains(char::is_lowercase) && word.chars().skip(1).any(|c| c.is_uppercase() || c.is_numeric())
}
