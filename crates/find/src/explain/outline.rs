//! What a page is for, which sections it has, and what can be done on it.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::passages;
use crate::terms::Lexicon;
use guide_page::sanitize::Clean;
use guide_page::snapshot::{Node, Role, Snapshot, State};

const MOST_LISTED: usize = 8;
const CAPTION_LIMIT: usize = 40;
const PURPOSE_LIMIT: usize = 240;
/// A shorter passage is a label or a figure, and says nothing of the page as a whole.
const SHORTEST_PURPOSE: usize = 40;
/// The purpose is looked for in this many passages from the main heading on.
const OPENING_PASSAGES: usize = 5;

/// A summary of a page, made only of the page's own words.
#[derive(Debug, Default)]
pub struct Outline {
    /// The main heading, or else the title.
    pub subject: Clean,
    /// The name of a dialog that is in front, which the rest is then about.
    pub dialog: Option<Clean>,
    /// The opening paragraph.
    pub purpose: Option<Clean>,
    pub sections: Listing,
    /// The columns of the first table, and its number of rows.
    pub table: Option<(Listing, usize)>,
    pub fields: Listing,
    pub actions: Listing,
    pub navigation: Listing,
}

#[derive(Debug, Default)]
pub struct Listing {
    pub names: Vec<Clean>,
    pub left_out: usize,
}

impl Listing {
    fn of<'a>(nodes: impl Iterator<Item = &'a Node>) -> Self {
        let mut seen = HashSet::new();
        let captions =
            nodes.map(Node::caption).filter(|words| words.contains(char::is_alphabetic) && seen.insert(*words));
        let captions: Vec<&Clean> = captions.collect();
        let name = |words: &&Clean| Clean::new(words.trim_end_matches([':', '*', '¶', '#', ' ']), CAPTION_LIMIT);
        let names = captions.iter().take(MOST_LISTED).map(name).collect();
        Self { names, left_out: captions.len().saturating_sub(MOST_LISTED) }
    }
}

/// Whether the question names nothing but the page itself, as "What is this page?" and "what can I do here?" do.
pub fn asks_for_outline(question: &str) -> bool {
    static WORDS: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let mut lexicon = Lexicon::default();
        let lines = include_str!("outline.txt").lines().filter(|line| !line.starts_with('#'));
        for word in lines.flat_map(|line| line.split(',')) {
            lexicon.read(word);
        }
        lexicon.terms.into_iter().map(|term| term.stem).collect()
    });
    let mut lexicon = Lexicon::default();
    let terms = lexicon.question(question);
    // Chinese is split into pairs of characters, where each may be a word.
    let is_listed =
        |word: &str| WORDS.contains(word) || word.chars().all(|c| !c.is_ascii() && WORDS.contains(&c.to_string()));
    let mut telling = terms.iter().filter(|term| term.weight >= 0.2).peekable();
    let names_a_thing = telling.peek().is_some() && seeks_a_thing(question);
    question.contains(char::is_alphabetic) && !names_a_thing && telling.all(|term| is_listed(&term.stem))
}

/// "Help" and "summary" ask for an outline, and are things on a page in "where is help?" and "my summary".
fn seeks_a_thing(question: &str) -> bool {
    let question = format!(" {} ", question.to_lowercase().replace('’', "'"));
    [" where is ", " where's ", " where are the ", " my ", " find "].iter().any(|words| question.contains(words))
}

impl Outline {
    pub fn of(snapshot: &Snapshot) -> Self {
        let nodes = &snapshot.nodes;
        let is_in = |at: usize, roles: &[Role]| snapshot.ancestors(at).any(|up| roles.contains(&nodes[up].role));
        let dialog = nodes.iter().rposition(|node| node.is(State::Modal));
        let scope = dialog.or_else(|| nodes.iter().position(|node| node.role == Role::Main));
        let is_shown = |at: &usize| nodes[*at].opener.is_none() && !nodes[*at].is(State::Inert);
        let surround = [Role::Navigation, Role::Banner, Role::Contentinfo, Role::Complementary, Role::Menubar];
        let content: Vec<usize> = (scope.map_or(0..nodes.len(), |scope| snapshot.branch(scope)))
            .filter(|at| is_shown(at) && (dialog.is_some() || !is_in(*at, &surround)))
            .collect();
        let having = |wanted: fn(&Node) -> bool| content.iter().copied().filter(move |&at| wanted(&nodes[at]));
        let list = |chosen: &mut dyn Iterator<Item = usize>| Listing::of(chosen.map(|at| &nodes[at]));

        let headings = || having(|node| node.role == Role::Heading);
        let main_heading = headings().min_by_key(|&at| nodes[at].level());
        let top_level = main_heading.map(|at| nodes[at].level());
        // Several headings of one rank are sections, and none of them is the subject.
        let main_heading =
            main_heading.filter(|_| headings().filter(|&at| Some(nodes[at].level()) == top_level).count() == 1);
        let others = || headings().filter(|&at| Some(at) != main_heading);
        let section_level = others().map(|at| nodes[at].level()).min();
        let sections = others().filter(|&at| Some(nodes[at].level()) == section_level);

        let opening = passages::all(snapshot, &[]).into_iter().filter(|passage| {
            let start = passage.nodes.start;
            !passage.is_heading
                && Some(start) > main_heading
                && content.binary_search(&start).is_ok()
                && nodes[start].role != Role::Row
        });
        let purpose = opening.take(OPENING_PASSAGES).find(|passage| passage.text.len() >= SHORTEST_PURPOSE);

        let table = having(|node| node.role == Role::Table).find_map(|table| {
            let inside = |role: Role| snapshot.branch(table).filter(move |&at| nodes[at].role == role);
            let header = |cell: usize| {
                snapshot.branch(cell).find(|&at| nodes[at].role.tells_rows_apart() && !nodes[at].name.is_empty())
            };
            let columns = list(&mut inside(Role::Columnheader).filter_map(header));
            (!columns.names.is_empty()).then(|| (columns, inside(Role::Row).count().saturating_sub(1)))
        });

        // A button with words on it is meant to be noticed more than one with a picture or in a row.
        let mut actions: Vec<usize> = having(|node| node.role == Role::Button && !node.is(State::Disabled)).collect();
        actions.sort_by_key(|&at| (is_in(at, &[Role::Row]), !nodes[at].icon.is_empty(), nodes[at].is(State::Closed)));
        let is_way_out = |&at: &usize| {
            nodes[at].role == Role::Tab
                || (matches!(nodes[at].role, Role::Link | Role::Menuitem)
                    && is_in(at, &[Role::Navigation, Role::Menubar]))
        };
        Self {
            subject: main_heading.filter(|_| dialog.is_none()).map_or(&snapshot.title, |at| &nodes[at].name).clone(),
            dialog: dialog
                .map(|at| main_heading.filter(|_| nodes[at].name.is_empty()).unwrap_or(at))
                .map(|at| nodes[at].name.clone()),
            purpose: purpose.map(|passage| Clean::new(&passage.text, PURPOSE_LIMIT)),
            sections: list(&mut sections.into_iter()),
            table,
            fields: list(
                &mut having(|node| node.role.is_field() || node.role.is_toggle())
                    .filter(|&at| !is_in(at, &[Role::Row]) || table_is_layout(snapshot, at)),
            ),
            actions: list(&mut actions.into_iter()),
            navigation: list(&mut (0..nodes.len()).filter(is_shown).filter(is_way_out)),
        }
    }
}

/// Forms are often laid out as tables, which then have no column headers.
fn table_is_layout(snapshot: &Snapshot, inside: usize) -> bool {
    let table = snapshot.ancestors(inside).find(|&up| snapshot.nodes[up].role == Role::Table);
    let first_row = table.and_then(|table| snapshot.children(table).next());
    first_row.is_none_or(|row| snapshot.children(row).all(|cell| snapshot.nodes[cell].role != Role::Columnheader))
}
