//! Terms: the units of meaning in a question or a label, and how alike two of them are.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use unicode_script::Script;
use unicode_segmentation::UnicodeSegmentation;

use crate::phonetic;
use crate::vocabulary::{self, Entry, Kind, VOCABULARY};
use crate::word_vectors::Vector;
use crate::words::{self, Piece, Writing};

/// The longest vocabulary word to look for in text with no spaces, in characters.
const LONGEST_UNSPACED: usize = 8;

pub(crate) type TermId = usize;

/// The mistakes to allow for when a term of a question is matched.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tolerance {
    pub typos: bool,
    pub mishearing: bool,
}

/// A word, a known phrase such as "log out", or two characters of a script with no spaces.
#[derive(Debug)]
pub(crate) struct Term {
    pub text: String,
    pub stem: String,
    writing: Writing,
    entry: Option<&'static Entry>,
    /// How informative the term is, from 0 to 1, before its rarity on the page is counted.
    pub weight: f32,
    vector: OnceLock<Box<Vector>>,
}

impl Term {
    pub fn is_filler(&self) -> bool {
        self.entry.is_some_and(|entry| entry.is_filler)
    }

    pub fn vector(&self) -> &Vector {
        self.vector.get_or_init(|| Box::new(Vector::of_stem(&self.stem)))
    }

    pub fn is_known(&self) -> bool {
        self.entry.is_some()
    }

    pub fn is_number(&self) -> bool {
        self.writing == Writing::Digits
    }

    pub fn is_unspaced(&self) -> bool {
        self.writing == Writing::Unspaced
    }

    pub(crate) fn kinds(&self) -> &[Kind] {
        self.entry.map_or(&[], |entry| &entry.kinds)
    }

    pub fn synonyms(&self) -> &[usize] {
        self.entry.map_or(&[], |entry| &entry.synonyms)
    }

    pub fn is_synonym_of(&self, other: &Term) -> bool {
        self.synonyms().iter().any(|line| other.synonyms().contains(line))
    }

    /// How near their meanings are by the word vectors: 0 for unrelated words, and 1 for synonyms.
    pub fn sense(&self, other: &Term) -> f32 {
        let cosine = (!other.is_filler()).then(|| self.vector().cosine(other.vector())).flatten();
        cosine.map_or(0.0, |cosine| ((cosine - 0.25) / 0.55).clamp(0.0, 1.0))
    }

    /// How alike two terms are, from 0 to 1.
    pub fn similarity(&self, other: &Term, tolerance: Tolerance) -> f32 {
        if self.text == other.text {
            return 1.0;
        }
        if self.is_filler() || other.is_filler() {
            return 0.0;
        }
        if self.stem == other.stem {
            return 0.95;
        }
        if self.is_synonym_of(other) {
            return 0.85;
        }
        match (self.writing, other.writing) {
            (Writing::Spaced, Writing::Spaced) => {
                let by_sound = if tolerance.mishearing { phonetic::similarity(&self.text, &other.text) } else { 0.0 };
                self.spelling_similarity(other, tolerance.typos).max(by_sound)
            }
            (Writing::Unspaced, Writing::Unspaced) => match by_length(&self.text, &other.text) {
                (short, long) if !long.contains(short) => 0.0,
                (short, _) if short.chars().count() > 1 => 0.75,
                _ => 0.4,
            },
            _ => 0.0,
        }
    }

    fn spelling_similarity(&self, other: &Term, may_be_typo: bool) -> f32 {
        let (short, long) = by_length(&self.text, &other.text);
        let (short_length, long_length) = (short.chars().count(), long.chars().count());
        if long.contains(' ') {
            return if long.replace(' ', "") == short {
                0.95
            } else if long.split(' ').any(|part| part == short) {
                0.55
            } else {
                0.0
            };
        }
        let allowed_edits = match long_length {
            0..=3 => 0,
            4..=7 => 1,
            _ => 2,
        };
        let starts_alike = short_length > 5 || short.chars().next() == long.chars().next();
        if may_be_typo
            && starts_alike
            && long_length.abs_diff(short_length) <= allowed_edits
            && strsim::osa_distance(short, long) <= allowed_edits
        {
            return 0.8;
        }
        // Endings and compounds, in languages that the stemmer does not know.
        let shared = short.chars().zip(long.chars()).take_while(|(a, b)| a == b).count();
        let both_known = self.is_known() && other.is_known();
        if !both_known && shared >= 4 && shared + 2 >= short_length && 10 * shared >= 6 * long_length {
            0.7
        } else if !both_known && short_length >= 5 && (long.starts_with(short) || long.ends_with(short)) {
            0.6
        } else {
            0.0
        }
    }
}

fn by_length<'a>(a: &'a str, b: &'a str) -> (&'a str, &'a str) {
    if a.len() <= b.len() { (a, b) } else { (b, a) }
}

/// Every distinct term that has been read, so that each is stemmed and compared only once.
#[derive(Default)]
pub(crate) struct Lexicon {
    pub terms: Vec<Term>,
    ids: HashMap<String, TermId>,
}

impl Lexicon {
    pub fn has(&self, text: &str) -> bool {
        self.ids.contains_key(text)
    }

    /// A question's distinct terms, in order. A very long one loses its filler, and then its end.
    pub fn question(&mut self, text: &str) -> Vec<&Term> {
        const MOST: usize = 32;
        let mut seen = HashSet::new();
        let mut ids = self.read(text);
        ids.retain(|&id| seen.insert(id));
        let is_long = ids.len() > MOST;
        ids.into_iter().map(|id| &self.terms[id]).filter(|term| !is_long || !term.is_filler()).take(MOST).collect()
    }

    pub fn vector<'a>(&self, terms: impl IntoIterator<Item = &'a TermId>) -> Vector {
        Vector::sum(terms.into_iter().map(|&id| self.terms[id].vector()))
    }

    /// What usually lies behind a control with these terms.
    pub fn behind(&self, terms: &[TermId]) -> Vector {
        Vector::sum(terms.iter().map(|&id| Vector::behind(&self.terms[id].stem)))
    }

    pub fn read(&mut self, text: &str) -> Vec<TermId> {
        let mut pieces = words::pieces(text);
        // A symbol means something only when it is the whole label, as "×" is.
        if pieces.iter().any(|piece| piece.writing != Writing::Symbol) {
            pieces.retain(|piece| piece.writing != Writing::Symbol);
        }
        let mut singles = Vec::with_capacity(pieces.len());
        for Piece { text, writing } in &pieces {
            match writing {
                Writing::Unspaced => self.read_unspaced(text, &mut singles),
                _ => singles.push(self.word(text, *writing, 1.0)),
            }
        }
        self.join_phrases(&singles)
    }

    fn join_phrases(&mut self, singles: &[TermId]) -> Vec<TermId> {
        let stems: Vec<&str> = singles.iter().map(|&id| self.terms[id].stem.as_str()).collect();
        let mut spans = Vec::with_capacity(singles.len());
        let mut start = 0;
        while start < singles.len() {
            let phrase = VOCABULARY.phrase(&stems[start..]);
            let end = start + phrase.map_or(1, |(length, _)| length);
            spans.push((start..end, phrase.map(|(_, entry)| entry)));
            start = end;
        }
        let join = |(span, entry): (std::ops::Range<usize>, Option<&'static Entry>)| {
            if entry.is_none() {
                return singles[span.start];
            }
            let joined = |part: fn(&Term) -> &str| {
                singles[span.clone()].iter().map(|&id| part(&self.terms[id])).collect::<Vec<_>>().join(" ")
            };
            let (text, stem) = (joined(|term| &term.text), joined(|term| &term.stem));
            self.ids.get(&text).copied().unwrap_or_else(|| self.insert(text, stem, Writing::Spaced, entry, 1.0))
        };
        spans.into_iter().map(join).collect()
    }

    /// Reads text that has no spaces. Known words are picked out first, and the rest is split by script.
    fn read_unspaced(&mut self, run: &str, out: &mut Vec<TermId>) {
        let starts: Vec<usize> = run.char_indices().map(|(at, _)| at).chain([run.len()]).collect();
        let (mut unknown_from, mut at) = (0, 0);
        while at + 1 < starts.len() {
            let ends = at + 1..starts.len().min(at + 1 + LONGEST_UNSPACED);
            let word_to = |end: usize| &run[starts[at]..starts[end]];
            match ends.rev().find(|&end| VOCABULARY.word(word_to(end), word_to(end)).is_some()) {
                Some(end) => {
                    self.read_unknown(&run[starts[unknown_from]..starts[at]], out);
                    out.push(self.word(word_to(end), Writing::Unspaced, 1.0));
                    unknown_from = end;
                    at = end;
                }
                None => at += 1,
            }
        }
        self.read_unknown(&run[starts[unknown_from]..], out);
    }

    fn read_unknown(&mut self, run: &str, out: &mut Vec<TermId>) {
        let characters: Vec<&str> = run.graphemes(true).collect();
        let script = |character: &str| character.chars().next().map(words::script_of);
        for group in characters.chunk_by(|a, b| script(a) == script(b)) {
            let weight = match script(group[0]) {
                // Hiragana is mostly grammar.
                Some(Script::Hiragana) => 0.15,
                Some(Script::Katakana) => 1.0,
                _ if group.len() == 2 => 1.0,
                _ => 0.6,
            };
            if group.len() == 1 || script(group[0]) == Some(Script::Katakana) {
                out.push(self.word(&group.concat(), Writing::Unspaced, weight));
            } else {
                out.extend(group.windows(2).map(|pair| self.word(&pair.concat(), Writing::Unspaced, weight)));
            }
        }
    }

    fn word(&mut self, text: &str, writing: Writing, weight: f32) -> TermId {
        self.ids.get(text).copied().unwrap_or_else(|| {
            let stem = vocabulary::stem(text);
            let entry = VOCABULARY.word(text, &stem);
            self.insert(text.to_owned(), stem, writing, entry, weight)
        })
    }

    fn insert(
        &mut self,
        text: String,
        stem: String,
        writing: Writing,
        entry: Option<&'static Entry>,
        weight: f32,
    ) -> TermId {
        let weight = match entry {
            Some(entry) if entry.is_filler => 0.05,
            Some(entry) if entry.is_light || entry.kinds.iter().any(Kind::is_of_control) => 0.35,
            _ => weight,
        };
        self.ids.insert(text.clone(), self.terms.len());
        self.terms.push(Term { text, stem, writing, entry, weight, vector: OnceLock::new() });
        self.terms.len() - 1
    }
}

/// The stems of a text, for training the word vectors.
pub fn stems(text: &str) -> Vec<String> {
    let mut lexicon = Lexicon::default();
    lexicon.read(text).into_iter().map(|id| lexicon.terms[id].stem.clone()).collect()
}
