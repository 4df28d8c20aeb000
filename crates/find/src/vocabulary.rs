//! What interface words mean, read from `vocabulary.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

use crate::words::{self, Writing};
use guide_page::snapshot::{Node, Role, State};

/// A kind of control that a question can ask for, as in "the Save button".
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Kind {
    Button,
    Link,
    Field,
    Toggle,
    Menu,
    Tab,
    Slider,
    Heading,
    /// One of several twins, counted from 0.
    Place(usize),
    Last,
}

impl Kind {
    pub fn is_of_control(&self) -> bool {
        !matches!(self, Kind::Place(_) | Kind::Last)
    }

    pub fn fits(self, node: &Node) -> bool {
        match self {
            // Many links are drawn as buttons.
            Kind::Button => matches!(node.role, Role::Button | Role::Link | Role::Menuitem),
            Kind::Link => node.role == Role::Link,
            Kind::Field => node.role.is_field(),
            Kind::Toggle => node.role.is_toggle(),
            Kind::Menu => {
                matches!(node.role, Role::Combobox | Role::Listbox | Role::Menuitem) || node.is(State::Closed)
            }
            Kind::Tab => node.role == Role::Tab,
            Kind::Slider => node.role == Role::Slider,
            Kind::Heading => node.role == Role::Heading,
            Kind::Place(_) | Kind::Last => false,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Entry {
    /// Grammar and politeness: "where do I".
    pub is_filler: bool,
    /// A vague word that a label is as likely to leave out: "change", "page".
    pub is_light: bool,
    pub kinds: Vec<Kind>,
    /// Entries that share a number mean the same.
    pub synonyms: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    /// Keyed by stems, joined by spaces.
    entries: HashMap<String, Entry>,
    /// Fillers are matched as written: "does" is one, and the "doe" it stems to is not.
    fillers: HashMap<String, Entry>,
    /// The most pieces in any phrase that starts with this stem.
    longest_from: HashMap<String, usize>,
}

pub(crate) static VOCABULARY: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::parse(include_str!("vocabulary.txt")));

pub(crate) fn stem(word: &str) -> String {
    if word.len() > 3 && word.is_ascii() {
        Stemmer::create(Algorithm::English).stem(word).into_owned()
    } else {
        word.to_owned()
    }
}

impl Vocabulary {
    fn parse(source: &str) -> Self {
        let mut vocabulary = Self::default();
        let mut section = "";
        for (number, line) in source.lines().enumerate().filter(|(_, line)| !line.starts_with('#')) {
            match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                Some(name) => section = name,
                None => {
                    for phrase in line.split(',') {
                        vocabulary.add(section, number, phrase);
                    }
                }
            }
        }
        vocabulary
    }

    fn add(&mut self, section: &str, line: usize, phrase: &str) {
        let mut pieces = words::pieces(phrase);
        if pieces.len() > 1 {
            pieces.retain(|piece| piece.writing != Writing::Symbol);
        }
        if section == "filler" {
            self.fillers
                .extend(pieces.into_iter().map(|piece| (piece.text, Entry { is_filler: true, ..Entry::default() })));
            return;
        }
        let stems: Vec<String> = pieces.iter().map(|piece| stem(&piece.text)).collect();
        let Some(first) = stems.first() else { return };
        let longest = self.longest_from.entry(first.clone()).or_default();
        *longest = stems.len().max(*longest);
        let entry = self.entries.entry(stems.join(" ")).or_default();
        match section {
            "light" => entry.is_light = true,
            "button" => entry.kinds.push(Kind::Button),
            "link" => entry.kinds.push(Kind::Link),
            "field" => entry.kinds.push(Kind::Field),
            "toggle" => entry.kinds.push(Kind::Toggle),
            "menu" => entry.kinds.push(Kind::Menu),
            "tab" => entry.kinds.push(Kind::Tab),
            "slider" => entry.kinds.push(Kind::Slider),
            "heading" => entry.kinds.push(Kind::Heading),
            "first" => entry.kinds.push(Kind::Place(0)),
            "second" => entry.kinds.push(Kind::Place(1)),
            "third" => entry.kinds.push(Kind::Place(2)),
            "last" => entry.kinds.push(Kind::Last),
            _ => entry.synonyms.push(line),
        }
    }

    pub fn word(&self, word: &str, stem: &str) -> Option<&Entry> {
        self.fillers.get(word).or_else(|| self.entries.get(stem))
    }

    /// The longest phrase of several words that `stems` begins with, and its length.
    pub fn phrase(&self, stems: &[&str]) -> Option<(usize, &Entry)> {
        let longest = *self.longest_from.get(*stems.first()?)?;
        (2..=longest.min(stems.len()))
            .rev()
            .find_map(|length| Some((length, self.entries.get(&stems[..length].join(" "))?)))
    }
}
