//! The keys of known services, by the rules of gitleaks.
//!
//! A rule is compiled and run only when one of its keywords is near a word that could be a key.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use aho_corasick::AhoCorasick;
use regex_lite::Regex;

use super::scan::{ascii_words, is_key_byte, run_end};

const SHORTEST_KEY: usize = 12;
/// A longer key is random enough to be found without a rule.
const LONGEST_KEY: usize = 400;
/// How far before a key the name of its service may stand, in bytes.
const LOOK_BEHIND: usize = 48;
/// Bounds the work on a text that is made of keywords.
const MOST_RULES_PER_WORD: usize = 12;

static RULES: LazyLock<Rules> = LazyLock::new(|| Rules::parse(include_str!("rules.tsv")));

struct Rules {
    rules: Vec<Rule>,
    keywords: AhoCorasick,
    rule_of_keyword: Vec<usize>,
}

struct Rule {
    least_entropy: f32,
    pattern: &'static str,
    compiled: OnceLock<Regex>,
}

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    for word in ascii_words(text).filter(|word| could_hold_key(&text.as_bytes()[word.clone()])) {
        let start = text.floor_char_boundary(word.start.saturating_sub(LOOK_BEHIND));
        let window = &text[start..word.end.min(word.start + LONGEST_KEY)];
        let keys = RULES.mentioned_in(window).flat_map(|rule| rule.keys_in(window));
        // What lies before the word was judged in its own window, where it is whole.
        let keys = keys.filter(|key| start + key.end > word.start);
        found.extend(keys.map(|key| start + key.start..run_end(text, start + key.end, is_key_byte)));
    }
}

fn could_hold_key(word: &[u8]) -> bool {
    let is_unlike_prose = |b: &u8| b.is_ascii_digit() || b.is_ascii_uppercase();
    word.len() >= SHORTEST_KEY && word.iter().filter(|b| is_unlike_prose(b)).count() >= 3
}

impl Rules {
    fn parse(table: &'static str) -> Self {
        let (mut rules, mut keywords, mut rule_of_keyword) = (Vec::new(), Vec::new(), Vec::new());
        for line in table.lines().filter(|line| !line.starts_with('#')) {
            let columns: Vec<&str> = line.splitn(4, '\t').collect();
            keywords.extend(columns[2].split(','));
            rule_of_keyword.resize(keywords.len(), rules.len());
            let least_entropy = columns[1].parse().expect("a test reads every rule");
            rules.push(Rule { least_entropy, pattern: columns[3], compiled: OnceLock::new() });
        }
        let keywords = AhoCorasick::builder().ascii_case_insensitive(true).build(keywords);
        Self { rules, keywords: keywords.expect("a test reads every rule"), rule_of_keyword }
    }

    /// The rules whose keywords come last, since the word is at the window's end.
    fn mentioned_in(&self, window: &str) -> impl Iterator<Item = &Rule> {
        let hits = self.keywords.find_overlapping_iter(window);
        let mut rules: Vec<usize> = Vec::new();
        for rule in hits.map(|hit| self.rule_of_keyword[hit.pattern().as_usize()]) {
            rules.retain(|&earlier| earlier != rule);
            rules.push(rule);
        }
        rules.into_iter().rev().take(MOST_RULES_PER_WORD).map(|rule| &self.rules[rule])
    }
}

impl Rule {
    /// As in gitleaks, the key is the first group that matched, or else the whole match.
    fn keys_in(&self, window: &str) -> impl Iterator<Item = Range<usize>> {
        let regex = self.compiled.get_or_init(|| Regex::new(self.pattern).expect("a test compiles every rule"));
        let keys = regex.captures_iter(window).filter_map(|all| all.iter().skip(1).flatten().next().or(all.get(0)));
        keys.filter(|key| entropy(key.as_str()) >= self.least_entropy).map(|key| key.range())
    }
}

/// Shannon's, in bits for each byte. It tells a key from a placeholder such as `xxxx`.
fn entropy(key: &str) -> f32 {
    let mut bytes = key.as_bytes().to_vec();
    bytes.sort_unstable();
    let shares = bytes.chunk_by(|a, b| a == b).map(|same| same.len() as f32 / key.len() as f32);
    shares.map(|share| -share * share.log2()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_compiles() {
        let broken = RULES.rules.iter().filter_map(|rule| Some((rule.pattern, Regex::new(rule.pattern).err()?)));
        assert_eq!(broken.collect::<Vec<_>>(), []);
        assert!(RULES.rules.len() > 200);
    }
}
