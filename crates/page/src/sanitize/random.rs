//! Long tokens that look random, whoever issued them.
//!
//! An identifier is made of words, so it seldom changes between letters, capitals and digits.
//! A random token changes at about every second character.

use std::ops::Range;

use super::scan::{is_key_byte, long_runs, run_end, runs};

const SHORTEST_TOKEN: usize = 20;

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    for run in long_runs(text, SHORTEST_TOKEN, |b| is_key_byte(b) || matches!(b, b'+' | b'/')) {
        let padded = |token: Range<usize>| token.start..run_end(text, token.end, |b| b == b'=');
        let run = without_folders(text, run);
        if is_base64(&text[run.clone()]) {
            found.push(padded(run));
            continue;
        }
        let parts = runs(&text[run.clone()], is_key_byte).map(|part| run.start + part.start..run.start + part.end);
        found.extend(parts.filter(|part| text[part.clone()].split(['-', '_']).any(is_random)).map(padded));
    }
}

pub(super) fn is_in(text: &str) -> bool {
    let mut found = Vec::new();
    find(text, &mut found);
    !found.is_empty()
}

/// A slash is a digit of Base64, but the words of a path around a token are no part of it.
fn without_folders(text: &str, run: Range<usize>) -> Range<usize> {
    let is_folder = |part: &&str| part.bytes().all(|b| b.is_ascii_lowercase() || b"/-".contains(&b));
    let before: usize = text[run.clone()].split_inclusive('/').take_while(is_folder).map(str::len).sum();
    let start = run.start + before;
    let after: usize = text[start..run.end].rsplit('/').take_while(is_folder).map(|part| part.len() + 1).sum();
    start..run.end.saturating_sub(after).max(start)
}

/// Whether a run of letters and digits alone looks random.
fn is_random(piece: &str) -> bool {
    if piece.len() < SHORTEST_TOKEN {
        return false;
    }
    let changes = piece.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
    changes.count() >= (piece.len() / 8).max(5) || is_choppy(piece)
}

fn is_base64(run: &str) -> bool {
    let marks = run.bytes().filter(|b| !b.is_ascii_alphanumeric()).count();
    let is_word = |part: &str| part.bytes().all(|b| b.is_ascii_lowercase()) && can_be_spoken(part.as_bytes());
    let is_compound = run.split(['-', '_']).any(is_word);
    run.len() - marks >= SHORTEST_TOKEN && marks * 7 <= run.len() && !is_compound && is_choppy(run)
}

/// Has plenty of both cases, and its "words" are short and cannot be spoken.
pub(super) fn is_choppy(token: &str) -> bool {
    let same_word = |a: &u8, b: &u8| match b {
        b'a'..=b'z' => a.is_ascii_alphabetic(),
        b'A'..=b'Z' => a.is_ascii_uppercase(),
        _ => a.is_ascii_digit() && b.is_ascii_digit(),
    };
    let words = || token.as_bytes().chunk_by(same_word).filter(|word| word[0].is_ascii_alphanumeric());
    let length: usize = words().map(<[u8]>::len).sum();
    let spoken: usize = words().filter(|word| can_be_spoken(word)).map(<[u8]>::len).sum();
    let count_of = |case: fn(&u8) -> bool| token.bytes().filter(case).count();
    let rarer_case = count_of(u8::is_ascii_lowercase).min(count_of(u8::is_ascii_uppercase));
    rarer_case * 6 >= length && length * 2 < words().count() * 7 && spoken * 5 < length * 2
}

fn can_be_spoken(word: &[u8]) -> bool {
    let vowels = word.iter().filter(|b| b"aeiouy".contains(&b.to_ascii_lowercase())).count();
    word.len() >= 4 && word[1].is_ascii_lowercase() && vowels * 4 >= word.len()
}
