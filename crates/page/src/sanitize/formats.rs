//! Keys that are known by their form alone: an issuer's prefix, or random groups of one length.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::scan::{digits_in, is_key_byte, long_runs, run_end, runs};
use super::shapes::{changes, equal_groups, is_base32, is_unlike_word};

const SHORTEST_KEY: usize = 15;
/// How far before its first digit a key in groups may start, in bytes.
const LOOK_BEHIND: usize = 48;

static FORMATS: LazyLock<Formats> = LazyLock::new(|| Formats::parse(include_str!("formats.txt")));

type Alphabet = fn(u8) -> bool;

struct Formats {
    prefixes: AhoCorasick,
    /// For each prefix: what follows it, and at least how much.
    bodies: Vec<(Alphabet, usize)>,
}

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    // A word ends at any other script too, since Chinese or Thai puts no space around a key.
    for word in long_runs(text, SHORTEST_KEY, |b| b.is_ascii_graphic()) {
        let (start, word) = (word.start, &text[word]);
        let unmarked = long_runs(word, SHORTEST_KEY, |b| b.is_ascii_alphanumeric())
            .filter(|run| !is_in_path(word, run.start) && is_unmarked_key(&word[run.clone()]));
        found.extend(FORMATS.keys_in(word).into_iter().chain(unmarked).map(|key| start + key.start..start + key.end));
    }
    // A key in groups has a digit beside a letter, so only the words before one are tried.
    let mut tried = 0;
    for digits in runs(text, |b| b.is_ascii_digit()) {
        let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphabetic);
        if digits.start < tried
            || !(is_letter(text.as_bytes()[..digits.start].last()) || is_letter(text.as_bytes().get(digits.end)))
        {
            continue;
        }
        let start = text.ceil_char_boundary(digits.start.saturating_sub(LOOK_BEHIND).max(tried));
        tried = run_end(text, digits.end, |b| b.is_ascii_alphanumeric());
        let mut words = runs(&text[start..tried], |b| b.is_ascii_alphanumeric());
        if let Some(key) = words.find_map(|word| grouped_key(text, start + word.start..start + word.end)) {
            tried = tried.max(key.end);
            found.push(key);
        }
    }
}

/// An address has its own rule for ids, and stored notes find their page by it.
fn is_in_path(text: &str, at: usize) -> bool {
    text[..at].ends_with('/')
}

/// What an authenticator app is given, or letters with too few vowels for any language.
fn is_unmarked_key(word: &str) -> bool {
    let is_letters = word.len() >= 24 && digits_in(word) == 0 && is_one_case(word);
    let vowels = word.bytes().filter(|b| b"aeiou".contains(&b.to_ascii_lowercase())).count();
    ((is_base32(word) && changes(word) >= 3) || (is_letters && vowels * 4 < word.len())) && !is_placeholder(word)
}

fn grouped_key(text: &str, first: Range<usize>) -> Option<Range<usize>> {
    let is_inner = text[..first.start].bytes().next_back().is_some_and(is_key_byte);
    if !(4..=6).contains(&first.len()) || is_inner || is_in_path(text, first.start) {
        return None;
    }
    let (groups, length) = equal_groups(&text[first.start..]);
    let count = |is: fn(&str) -> bool| groups.iter().filter(|group| is(group)).count();
    let is_key = match groups.len() {
        ..4 => false,
        // "FY24 FY25" and "12px 16px" have their digits at one end.
        4 | 5 => count(|group| changes(group) >= 2) >= 2,
        all => count(|group| changes(group) >= 2) >= 1 && count(is_unlike_word) * 2 >= all,
    };
    is_key.then_some(first.start..first.start + length)
}

fn is_one_case(word: &str) -> bool {
    !word.contains(char::is_lowercase) || !word.contains(char::is_uppercase)
}

/// Whether a key is only an example, as a manual's `xxxx` and `abcd` are.
fn is_placeholder(body: &str) -> bool {
    body.as_bytes().is_sorted() || body.bytes().fold(0_u128, |seen, byte| seen | 1 << (byte & 127)).count_ones() < 5
}

impl Formats {
    fn parse(table: &'static str) -> Self {
        let (mut prefixes, mut bodies) = (Vec::new(), Vec::new());
        for (head, list) in table.lines().filter(|line| !line.starts_with('#')).filter_map(|l| l.split_once(": ")) {
            let mut columns = head.split(' ');
            let alphabet: Alphabet = match columns.next() {
                Some("hex") => |b| b.is_ascii_hexdigit(),
                Some("caps") => |b| b.is_ascii_uppercase() || b.is_ascii_digit(),
                Some("alnum") => |b| b.is_ascii_alphanumeric(),
                Some("url") => is_key_byte,
                _ => |b| is_key_byte(b) || b".+/=~".contains(&b),
            };
            let fewest = columns.next().and_then(|count| count.parse().ok()).expect("the tests use this table");
            prefixes.extend(list.split(' '));
            bodies.resize(prefixes.len(), (alphabet, fewest));
        }
        let prefixes = AhoCorasick::builder().match_kind(MatchKind::LeftmostLongest).build(prefixes);
        Self { prefixes: prefixes.expect("the tests use this table"), bodies }
    }

    fn keys_in(&self, word: &str) -> Vec<Range<usize>> {
        let mut keys = Vec::new();
        let mut judged = 0;
        for prefix in self.prefixes.find_iter(word) {
            if prefix.start() < judged || word[..prefix.start()].ends_with(|c: char| c.is_ascii_alphanumeric()) {
                continue;
            }
            let (alphabet, fewest) = self.bodies[prefix.pattern().as_usize()];
            let body = word[prefix.end()..run_end(word, prefix.end(), alphabet)].trim_end_matches('.');
            if body.len() >= fewest {
                judged = run_end(word, prefix.end() + body.len(), is_key_byte);
                keys.extend((!is_placeholder(body)).then_some(prefix.start()..judged));
            }
        }
        keys
    }
}
