//! Secrets that announce themselves: private keys in armour, JSON web tokens and passwords in URLs and commands.

use std::ops::Range;

use super::scan::{is_key_byte, run_end, runs};

pub(super) fn find(text: &str, found: &mut Vec<Range<usize>>) {
    if places(text, "PRIVATE KEY", 'K').next().is_some() {
        found.extend(places(text, "BEGIN ", 'G').filter_map(|at| private_key(text, at)));
    }
    if text.contains('@') {
        found.extend(places(text, "://", ':').filter_map(|at| url_password(text, at + "://".len())));
    }
    for option in [" -u ", " --user "] {
        let mut options = places(text, option, '-').peekable();
        if options.peek().is_some() && text.contains("curl ") {
            found.extend(options.filter_map(|at| curl_password(text, at + option.len())));
        }
    }
    if places(text, "eyJ", 'J').next().is_some() {
        found.extend(runs(text, |b| is_key_byte(b) || b == b'.').filter_map(|run| web_token(text, run)));
    }
}

/// Where a word is, by way of its rarest character. One character is found far faster than a word.
fn places<'a>(text: &'a str, word: &'a str, rarest: char) -> impl Iterator<Item = usize> + 'a {
    let before = word.find(rarest).unwrap_or_default();
    let starts = text.match_indices(rarest).filter_map(move |(at, _)| at.checked_sub(before));
    starts.filter(move |&start| text.as_bytes()[start..].starts_with(word.as_bytes()))
}

/// The body of a private key. It needs no closing line, which a limit or the page may have cut off.
fn private_key(text: &str, begin: usize) -> Option<Range<usize>> {
    const LONGEST_HEADER: usize = 60;
    const SHORTEST_LINE: usize = 16;
    let header = &text[begin..text.floor_char_boundary(begin + LONGEST_HEADER)];
    let header = header.split_once("--").map(|(title, _)| title).filter(|title| title.contains("PRIVATE KEY"))?;
    let start = run_end(text, begin + header.len(), |b| b == b'-' || b.is_ascii_whitespace());
    let is_body = |b: u8| b.is_ascii_alphanumeric() || b.is_ascii_whitespace() || b"+/=\\".contains(&b);
    let body = text[start..run_end(text, start, is_body)].trim_end();
    // A manual names the header and goes on in words.
    (body.split_whitespace().next()?.len() >= SHORTEST_LINE).then_some(start..start + body.len())
}

fn url_password(text: &str, start: usize) -> Option<Range<usize>> {
    let authority = &text[start..run_end(text, start, |b| b.is_ascii_graphic() && b != b'/')];
    let credentials = &authority[..authority.rfind('@')?];
    Some(start + credentials.find(':')? + 1..start + credentials.len()).filter(|password| !password.is_empty())
}

fn curl_password(text: &str, start: usize) -> Option<Range<usize>> {
    let credentials = text[start..run_end(text, start, |b| b.is_ascii_graphic())].trim_end_matches(['"', '\'']);
    let (user, password) = credentials.split_once(':')?;
    let is_given = !password.is_empty() && !password.starts_with(['$', '<', '{']);
    is_given.then_some(start + user.len() + 1..start + credentials.len())
}

/// `eyJ` is how `{"` begins in Base64.
fn web_token(text: &str, run: Range<usize>) -> Option<Range<usize>> {
    const SHORTEST_HEADER: usize = 16;
    let start = run.start + text[run.clone()].find("eyJ")?;
    let token = text[start..run.end].trim_end_matches('.');
    (token.find('.')? >= SHORTEST_HEADER).then_some(start..start + token.len())
}
