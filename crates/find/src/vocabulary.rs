//! What interface words mean, read from `vocabulary.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

use crate::words::{self, Writing};
use guide_page::snapshot::{Hue, Node, Role, State};

/// What a word can say of a control besides its label: its kind, as in "the Save button", or its place.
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
    Ordinal(usize),
    Last,
    Place(Place),
    Relation(Relation),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Place {
    Top,
    Bottom,
    Left,
    Right,
    Middle,
    Sidebar,
    Header,
    Footer,
    Dialog,
    Table,
    Coloured(Hue),
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Relation {
    Beside,
    Above,
    Below,
    LeftOf,
    RightOf,
}

impl Kind {
    fn of_section(name: &str) -> Option<Self> {
        Some(match name {
            "button" => Kind::Button,
            "link" => Kind::Link,
            "field" => Kind::Field,
            "toggle" => Kind::Toggle,
            "menu" => Kind::Menu,
            "tab" => Kind::Tab,
            "slider" => Kind::Slider,
            "heading" => Kind::Heading,
            "last" => Kind::Last,
            "first" => Kind::Ordinal(0),
            "second" => Kind::Ordinal(1),
            "third" => Kind::Ordinal(2),
            "fourth" => Kind::Ordinal(3),
            "fifth" => Kind::Ordinal(4),
            "top" => Kind::Place(Place::Top),
            "bottom" => Kind::Place(Place::Bottom),
            "left" => Kind::Place(Place::Left),
            "right" => Kind::Place(Place::Right),
            "middle" => Kind::Place(Place::Middle),
            "sidebar" => Kind::Place(Place::Sidebar),
            "header" => Kind::Place(Place::Header),
            "footer" => Kind::Place(Place::Footer),
            "dialog" => Kind::Place(Place::Dialog),
            "table" => Kind::Place(Place::Table),
            "red" => Kind::Place(Place::Coloured(Hue::Red)),
            "orange" => Kind::Place(Place::Coloured(Hue::Orange)),
            "yellow" => Kind::Place(Place::Coloured(Hue::Yellow)),
            "green" => Kind::Place(Place::Coloured(Hue::Green)),
            "blue" => Kind::Place(Place::Coloured(Hue::Blue)),
            "purple" => Kind::Place(Place::Coloured(Hue::Purple)),
            "black" => Kind::Place(Place::Coloured(Hue::Black)),
            "beside" => Kind::Relation(Relation::Beside),
            "above" => Kind::Relation(Relation::Above),
            "below" => Kind::Relation(Relation::Below),
            "left of" => Kind::Relation(Relation::LeftOf),
            "right of" => Kind::Relation(Relation::RightOf),
            _ => return None,
        })
    }

    pub fn is_of_control(&self) -> bool {
        !matches!(self, Kind::Ordinal(_) | Kind::Last | Kind::Place(_) | Kind::Relation(_))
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
            Kind::Ordinal(_) | Kind::Last | Kind::Place(_) | Kind::Relation(_) => false,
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
        match (section, Kind::of_section(section)) {
            ("light", _) => entry.is_light = true,
            (_, Some(kind)) => entry.kinds.push(kind),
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
