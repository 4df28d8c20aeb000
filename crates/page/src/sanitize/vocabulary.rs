//! Finds the terms of `vocabulary.txt` in a text.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

use super::scan::{OffsetMap, is_spaced_script};
use crate::unicode::base_letter;

/// A shorter term at the end of a longer word is chance, as "tin" is in "Martin".
const SHORTEST_SUFFIX: usize = 6;

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| Vocabulary::parse(include_str!("vocabulary.txt")));

/// The kind of value that a label announces.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Class {
    Password,
    Key,
    Code,
    Phrase,
    Number,
}

/// How surely a label announces a secret.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Strength {
    Faint,
    Weak,
    Strong,
}

/// `vocabulary.txt` says what each one is.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Meaning {
    Label(Class, Strength),
    Spare,
    Guard,
    Reader,
    Numero,
    Is,
    Other,
    Unit,
    Digest,
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub range: Range<usize>,
    pub meaning: Meaning,
}

struct Vocabulary {
    terms: AhoCorasick,
    /// For each pattern: what it means, and whether it is a stem.
    entries: Vec<(Meaning, bool)>,
    states: Vec<&'static str>,
}

/// The terms of a text, in order. `is_seam` tells where markup separates two words that touch.
pub(super) fn terms_in(text: &str, is_seam: impl Fn(usize) -> bool) -> Vec<Term> {
    let folded = folded(text);
    let mut offsets = OffsetMap::new(&folded, text);
    let is_edge = |at| is_word_edge(text, at) || is_seam(at);
    let mut terms: Vec<Term> = Vec::new();
    for found in VOCABULARY.terms.find_iter(&folded) {
        let (meaning, is_stem) = VOCABULARY.entries[found.pattern().as_usize()];
        // Most matches are a few letters from the middle of a word.
        let is_inner = |at: Option<&u8>| at.is_some_and(u8::is_ascii_lowercase);
        let is_label = matches!(meaning, Meaning::Label(..));
        if !is_label
            && meaning != Meaning::Numero
            && found.len() < SHORTEST_SUFFIX
            && is_inner(folded.as_bytes()[..found.start()].last())
            && is_inner(folded.as_bytes().get(found.end()))
        {
            continue;
        }
        let range = offsets.range(found.range());
        // German, Dutch and Swedish join words, and so do the names of variables.
        let ends_compound = (is_label || meaning == Meaning::Numero)
            && (found.len() >= SHORTEST_SUFFIX || terms.last().is_some_and(|last| is_one_word(text, last, &range)));
        let begins_compound = matches!(meaning, Meaning::Guard | Meaning::Spare | Meaning::Other) && found.len() >= 3;
        let is_whole = is_stem || is_edge(range.end) || (begins_compound && begins_with_label(&folded[found.end()..]));
        if is_whole && (is_edge(range.start) || ends_compound) {
            terms.push(Term { range, meaning });
        }
    }
    terms
}

fn is_one_word(text: &str, first: &Term, second: &Range<usize>) -> bool {
    text[first.range.end..second.start].chars().all(char::is_alphabetic)
}

fn begins_with_label(folded: &str) -> bool {
    let found = VOCABULARY.terms.find(&folded[..folded.floor_char_boundary(12)]).filter(|found| found.start() == 0);
    found.is_some_and(|found| matches!(VOCABULARY.entries[found.pattern().as_usize()].0, Meaning::Label(..)))
}

/// Whether a word describes a password and is not one, as "required" and "Enabled" do.
pub(super) fn describes_password(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let is_listed = |state: &&str| {
        state.as_bytes().first() == word.as_bytes().first()
            && state.strip_suffix('*').map_or(word == *state, |stem| word.starts_with(stem))
    };
    ["ed", "ing", "able", "ive"].iter().any(|ending| word.ends_with(ending)) || VOCABULARY.states.iter().any(is_listed)
}

fn folded(text: &str) -> String {
    let plain = |byte: u8| if matches!(byte, b'_' | b'-') { b' ' } else { byte.to_ascii_lowercase() };
    let ascii = String::from_utf8(text.bytes().map(plain).collect()).expect("only ASCII bytes were changed");
    let mut folded = String::with_capacity(ascii.len());
    let mut rest = ascii.as_str();
    while let Some(at) = rest.bytes().position(|byte| !byte.is_ascii()) {
        folded.push_str(&rest[..at]);
        let mut others = rest[at..].chars();
        folded.extend(others.next().map(fold));
        rest = others.as_str();
    }
    folded + rest
}

/// Folds case and accents, one character for one, so that offsets can be mapped back afterwards.
fn fold(c: char) -> char {
    match c {
        '\u{2011}' | '\u{2009}' => ' ',
        '’' => '\'',
        _ if c.is_ascii() => c.to_ascii_lowercase(),
        _ if is_spaced_script(c) => base_letter(c).to_lowercase().next().unwrap_or(c),
        _ => c,
    }
}

/// The hump in `accessToken` is an edge too.
fn is_word_edge(text: &str, at: usize) -> bool {
    let (Some(before), Some(after)) = (text[..at].chars().next_back(), text[at..].chars().next()) else { return true };
    let is_letter = |c: char| c.is_alphanumeric() && is_spaced_script(c);
    !(is_letter(before) && is_letter(after)) || (before.is_lowercase() && after.is_uppercase())
}

impl Vocabulary {
    fn parse(list: &'static str) -> Self {
        let (mut patterns, mut entries, mut states) = (Vec::<String>::new(), Vec::new(), Vec::new());
        for (name, terms) in list.lines().filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once(": ")) {
            let Some(meaning) = Meaning::named(name) else {
                states.extend(terms.split(", "));
                continue;
            };
            for term in terms.split(", ") {
                let spaced = folded(term.trim_end_matches('*'));
                patterns.extend(spaced.contains(' ').then(|| spaced.replace(' ', "")));
                patterns.push(spaced);
                entries.resize(patterns.len(), (meaning, term.ends_with('*')));
            }
        }
        let mut builder = AhoCorasick::builder();
        let terms = builder.kind(Some(AhoCorasickKind::ContiguousNFA)).match_kind(MatchKind::LeftmostLongest);
        Self { terms: terms.build(patterns).expect("the tests use this list"), entries, states }
    }
}

impl Meaning {
    fn named(name: &str) -> Option<Self> {
        let bare = name.trim_end_matches('?');
        let strength = [Strength::Strong, Strength::Weak, Strength::Faint][name.len() - bare.len()];
        Some(match bare {
            "password" => Self::Label(Class::Password, strength),
            "key" => Self::Label(Class::Key, strength),
            "code" => Self::Label(Class::Code, strength),
            "phrase" => Self::Label(Class::Phrase, strength),
            "number" => Self::Label(Class::Number, strength),
            "spare" => Self::Spare,
            "guard" => Self::Guard,
            "reader" => Self::Reader,
            "numero" => Self::Numero,
            "is" => Self::Is,
            "other" => Self::Other,
            "unit" => Self::Unit,
            "digest" => Self::Digest,
            _ => return None,
        })
    }
}
