//! What a press may do that cannot be undone, going by what its control says.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::phrase::spaced;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Risk {
    Deletes,
    Pays,
    Sends,
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

static LISTS: LazyLock<HashMap<&str, Vec<String>>> = LazyLock::new(|| {
    let mut lists: HashMap<_, Vec<_>> = HashMap::new();
    let lines = include_str!("risks.txt").lines().filter(|line| !line.starts_with('#'));
    for (name, phrases) in lines.filter_map(|line| line.split_once(": ")) {
        lists.entry(name).or_default().extend(phrases.split(", ").map(spaced));
    }
    lists
});

/// The phrases of one list in `risks.txt`, as [`spaced`] writes them.
pub fn list(name: &str) -> impl Iterator<Item = &'static str> + use<> {
    LISTS.get(name).into_iter().flatten().map(String::as_str)
}

/// The risk whose phrase comes first in the text, among the lists whose names start with `kind`.
pub fn first_in(text: &str, kind: &str) -> Option<(usize, Risk)> {
    let text = list("harmless").fold(spaced(text), |text, phrase| text.replace(phrase, " "));
    let text = &text;
    let places = |risk: Risk| {
        let found = list(&format!("{kind}{risk}")).flat_map(move |phrase| text.match_indices(phrase));
        let meant = found.filter(move |&(at, phrase)| {
            let (before, after) = (&text[..=at], &text[at + phrase.len() - 1..]);
            let nouns = list("nouns").filter(|_| risk != Risk::Deletes);
            !list("not after").any(|word| before.ends_with(word))
                && !list("not before").chain(nouns).any(|word| after.starts_with(word))
        });
        meant.map(move |(at, _)| (at, risk))
    };
    [Risk::Deletes, Risk::Pays, Risk::Sends].into_iter().flat_map(places).min_by_key(|&(at, _)| at)
}

pub fn said_by(text: &str, kind: &str) -> Option<Risk> {
    first_in(text, kind).map(|(_, risk)| risk)
}

/// Whether the text holds a phrase of the list.
pub fn has(text: &str, name: &str) -> bool {
    let text = spaced(text);
    list(name).any(|phrase| text.contains(phrase))
}

pub fn starts(text: &str, name: &str) -> bool {
    let text = spaced(text);
    list(name).any(|phrase| text.starts_with(phrase))
}

/// Whether the words delete, pay, send or sign out.
pub fn is_grave(words: &str) -> bool {
    said_by(words, "").is_some() || has(words, "signs out")
}

/// Whether the words ask for any change at all. A verb comes first in some languages, and last in others.
pub fn changes(words: &str) -> bool {
    let text = spaced(words);
    is_grave(words) || starts(words, "changes") || list("changes last").any(|verb| text.ends_with(verb))
}
