//! Values that are secret only because of the label before them, as in "Password: …".

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, Match, MatchKind};

use super::scan::is_group_gap;

/// A label and its value fit in this many bytes.
const REACH: usize = 300;
/// Words that may stand between a label and its value.
const FILLERS: [&str; 10] = ["number", "num", "no", "nr", "id", "code", "value", "is", "ist", "est"];
/// What forms and manuals print where a password would be.
const NOT_PASSWORDS: &str = "changed disabled empty enabled expired false hidden incorrect invalid medium missing never \
    none null optional password required reset secret string strong true undefined unset updated weak";

static LABELS: LazyLock<Labels> = LazyLock::new(|| Labels::parse(include_str!("labels.txt")));

/// Gives the length of the secret that a text begins with.
type Measure = fn(&str, Gap) -> Option<usize>;

struct Labels {
    words: AhoCorasick,
    /// The kind of value that each word announces.
    kinds: Vec<&'static str>,
}

/// What lies between a label and its value.
#[derive(Clone, Copy)]
struct Gap {
    length: usize,
    /// A colon or an equals sign.
    assigns: bool,
    breaks_line: bool,
}

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    for label in LABELS.within(text) {
        let after = &text[label.end()..text.floor_char_boundary(label.end() + REACH)];
        let gap = Gap::at_start_of(after);
        // Only in a script with no spaces may the value touch its label.
        if gap.length == 0 && text[label.range()].is_ascii() {
            continue;
        }
        let start = label.end() + gap.length;
        let measure: Measure = match LABELS.kind(label) {
            "password" => password,
            "number" => number,
            "code" => code,
            "phrase" => phrase,
            _ => token,
        };
        found.extend(measure(&after[gap.length..], gap).map(|length| start..start + length));
    }
}

/// Whether a secret could follow this text, as it could under the header of a column.
pub(crate) fn is_label(text: &str) -> bool {
    LABELS.ending(text).is_some()
}

/// As "New password:" does, and "Password hint" does not.
pub(crate) fn asks_for_password(text: &str) -> bool {
    LABELS.ending(text.trim_end_matches(['*', ' '])).is_some_and(|label| LABELS.kind(label) == "password")
}

impl Labels {
    fn parse(list: &'static str) -> Self {
        let (mut words, mut kinds) = (Vec::new(), Vec::new());
        for (kind, labels) in list.lines().filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once(": ")) {
            for label in labels.split(", ") {
                let joints: &[&str] = if label.contains(' ') { &[" ", "_", "-", ""] } else { &[""] };
                words.extend(joints.iter().map(|joint| label.replace(' ', joint)));
            }
            kinds.resize(words.len(), kind);
        }
        let words =
            AhoCorasick::builder().ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest).build(words);
        Self { words: words.expect("the tests use this list"), kinds }
    }

    fn kind(&self, label: Match) -> &str {
        self.kinds[label.pattern().as_usize()]
    }

    /// The label that a text ends with, but for a colon or the like.
    fn ending(&self, text: &str) -> Option<Match> {
        let last = self.within(text).last();
        last.filter(|label| label.end() + Gap::at_start_of(&text[label.end()..]).length == text.len())
    }

    fn within(&self, text: &str) -> impl Iterator<Item = Match> {
        self.words.find_iter(text).filter(|label| is_word_edge(text, label.start()) && is_word_edge(text, label.end()))
    }
}

/// The hump in `accessToken` is an edge too.
fn is_word_edge(text: &str, at: usize) -> bool {
    let (Some(before), Some(after)) = (text.as_bytes()[..at].last(), text.as_bytes().get(at)) else { return true };
    !(before.is_ascii_alphanumeric() && after.is_ascii_alphanumeric())
        || (before.is_ascii_lowercase() && after.is_ascii_uppercase())
}

impl Gap {
    fn at_start_of(text: &str) -> Self {
        let is_mark = |c: char| c.is_whitespace() || ":：=#\"'`“‘>は".contains(c);
        let mut rest = text;
        while let Some(shorter) = rest.strip_prefix(is_mark).or_else(|| skip_aside(rest)).or_else(|| skip_filler(rest))
        {
            rest = shorter;
        }
        let gap = &text[..text.len() - rest.len()];
        Self { length: gap.len(), assigns: gap.contains([':', '：', '=']), breaks_line: gap.contains('\n') }
    }
}

/// As in "Account number (checking)" and "Tax id (EIN)".
fn skip_aside(text: &str) -> Option<&str> {
    let (aside, rest) = text.strip_prefix('(')?.split_once(')')?;
    (aside.len() <= 24).then_some(rest)
}

fn skip_filler(text: &str) -> Option<&str> {
    let text = text.strip_prefix(['_', '-']).unwrap_or(text);
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len()));
    FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word)).then(|| rest.strip_prefix('.').unwrap_or(rest))
}

fn first_word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_ascii_graphic() || "\"'`".contains(c)).unwrap_or(text.len());
    text[..end].trim_end_matches(['.', ',', ';', ':', ')'])
}

fn digits_in(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// A date, a time, a version or a price: short groups of digits.
fn is_quantity(word: &str) -> bool {
    let groups: Vec<usize> = word.split(['-', '/', '.', ':', 'T']).map(str::len).collect();
    let is_year = |digits: Option<&str>| digits.is_some_and(|year| year.starts_with("19") || year.starts_with("20"));
    let is_numeric = word.trim_start_matches('v').bytes().all(|b| b.is_ascii_digit() || b"-/.:,TZ+".contains(&b));
    is_numeric
        && match groups[..] {
            [4, 1 | 2, 1 | 2, ..] => is_year(word.get(..4)),
            [1 | 2, 1 | 2, 4] => is_year(word.get(word.len() - 4..)),
            _ => word.contains([':', ',']) || (word.contains('.') && groups.len() <= 3 && digits_in(word) < 9),
        }
}

/// Code, a placeholder or an address, where a manual shows how to pass a secret.
fn is_reference(word: &str) -> bool {
    word.starts_with(['<', '{', '[', '(', '/', '.', '-', '_'])
        || ["${", "://", "()"].iter().any(|mark| word.contains(mark))
        || word.ends_with(['(', '['])
}

fn token(text: &str, gap: Gap) -> Option<usize> {
    let word = first_word(text);
    let shortest = if gap.assigns && !gap.breaks_line { 6 } else { 8 };
    let is_unlike_word = digits_in(word) >= 2 || (digits_in(word) == 1 && gap.assigns);
    (word.len() >= shortest && is_unlike_word && !is_quantity(word) && !is_reference(word)).then_some(word.len())
}

fn password(text: &str, gap: Gap) -> Option<usize> {
    let word = first_word(text);
    if word.len() < 4 || is_quantity(word) || is_reference(word) || !word.contains(char::is_alphanumeric) {
        return None;
    }
    let is_unlike_word =
        digits_in(word) > 0 || word.trim_end_matches('!').contains(['!', '@', '#', '$', '%', '^', '&']);
    // Even a plain word is the password when it is quoted, or is all that follows the colon.
    let rest = text[word.len()..].trim_start_matches(' ');
    let stands_alone = rest.is_empty() || rest.starts_with(['\n', '\r', '\t', '"', '\'']);
    let is_assigned = gap.assigns && !gap.breaks_line && stands_alone;
    let is_stock = NOT_PASSWORDS.split(' ').any(|stock| stock.eq_ignore_ascii_case(word));
    ((is_unlike_word && (word.len() >= 6 || gap.assigns)) || (is_assigned && !is_stock)).then_some(word.len())
}

/// Groups that hold digits, with the odd capital or two among them as in "QQ 12 34 56 C".
fn grouped_number(text: &str) -> &str {
    let (mut start, mut end) = (0, 0);
    for piece in text.split_inclusive(|c| c != '-' && is_group_gap(c)) {
        let length = piece.find(|c: char| !c.is_ascii_alphanumeric() && !"-./,:".contains(c)).unwrap_or(piece.len());
        let group = piece[..length].trim_end_matches(['-', '.', '/', ',', ':']);
        let is_capitals = (1..=2).contains(&group.len()) && group.bytes().all(|b| b.is_ascii_uppercase());
        if !(is_capitals || digits_in(group) > 0) || is_quantity(group) {
            break;
        }
        end = start + group.len();
        if !piece[group.len()..].chars().all(is_group_gap) {
            break;
        }
        start += piece.len();
    }
    &text[..end]
}

fn number(text: &str, _: Gap) -> Option<usize> {
    let value = grouped_number(text);
    (digits_in(value) >= 6).then_some(value.len())
}

fn code(text: &str, gap: Gap) -> Option<usize> {
    let value = grouped_number(text);
    let fewest = if gap.assigns || gap.breaks_line { 3 } else { 4 };
    (digits_in(value) >= fewest).then_some(value.len())
}

/// A wallet's phrase is twelve or more short words, with no capital and no punctuation.
fn phrase(text: &str, gap: Gap) -> Option<usize> {
    let is_seed = |word: &&str| (3..=8).contains(&word.len()) && word.bytes().all(|b| b.is_ascii_lowercase());
    let words = text.split_inclusive(char::is_whitespace).take_while(|word| is_seed(&word.trim_end()));
    let (count, length) = words.fold((0, 0), |(count, length), word| (count + 1, length + word.len()));
    (count >= 12 && (gap.assigns || gap.breaks_line)).then(|| text[..length].trim_end().len())
}
