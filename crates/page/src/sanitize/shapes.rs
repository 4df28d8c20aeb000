//! What a value of each class looks like.

use super::random::is_choppy;
use super::scan::{BESIDE, digits_in, is_break, is_group_gap, is_key_byte, is_spaced_script, run_end};
use super::vocabulary::{Class, describes_password};

/// A longer value is random enough to be found without its label.
const LONGEST: usize = 400;

/// How little else a value could be.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Fit {
    /// It could as well be a word of the page, or a year.
    Plain,
    Likely,
    Sure,
}

/// The length and fit of the value that a text begins with.
pub(super) fn measure(class: Class, text: &str) -> Option<(usize, Fit)> {
    let text = &text[..text.floor_char_boundary(LONGEST)];
    if class != Class::Password && begins_as_prose(text) {
        return None;
    }
    match class {
        Class::Password => grouped_key(text).or_else(|| plain_words(text)).or_else(|| password(text)),
        Class::Key => grouped_key(text).or_else(|| key(text)),
        Class::Code => grouped_key(text).or_else(|| digit_code(text)).or_else(|| lettered_code(text)),
        Class::Number => number(text),
        Class::Phrase => None,
    }
}

/// A short word in small letters, and then one of another length. Most of what follows a label is this.
fn begins_as_prose(text: &str) -> bool {
    let length = run_end(text, 0, |b| b.is_ascii_lowercase());
    (1..8).contains(&length)
        && text[length..].starts_with(' ')
        && run_end(text, length + 1, |b| b.is_ascii_alphanumeric()) != 2 * length + 1
        && !text[length..].starts_with(" - ")
}

fn first_word(text: &str) -> &str {
    let word = text.split(|c: char| c.is_whitespace() || c == '»' || !(is_spaced_script(c) || c == '€')).next();
    // A quote ends a value in code, and is one more character inside a password.
    let word = word.unwrap_or_default();
    let is_closed = |&(at, _): &(usize, &str)| word[at + 1..].starts_with([',', ';', ')', '}']);
    let quoted = word.match_indices(['"', '\'']).find(is_closed).map(|(at, _)| at);
    word[..quoted.unwrap_or(word.len())].trim_end_matches(['.', ',', ';', ':', ')', ']', '"', '\'', '`'])
}

/// Whether its box, its sentence or its clause ends where this text begins.
pub(super) fn is_end(rest: &str) -> bool {
    let rest = rest.trim_start_matches(' ');
    let is_stop = |c: char| is_break(c) || !is_spaced_script(c) || ".,;!)\"'`»".contains(c);
    rest.is_empty() || rest.starts_with(is_stop) || rest.starts_with("and ") || rest.starts_with("but ")
}

/// A date, a time, a version, a price or a network address: short groups of digits.
pub(super) fn is_quantity(word: &str) -> bool {
    if !word.trim_start_matches(['v', '$', '€', '£']).bytes().all(|b| b.is_ascii_digit() || b"-/.:,TZ+%".contains(&b))
    {
        return false;
    }
    let groups: Vec<&str> = word.split(['-', '/', '.', ':', 'T']).collect();
    let is_short = |group: &str| matches!(group.len(), 1 | 2);
    match groups[..] {
        [year, month, day, ..] if is_year(year) && is_short(month) && is_short(day) => true,
        [day, month, year] if is_year(year) && is_short(month) && is_short(day) => true,
        [first, second] if is_year(first) && is_year(second) => true,
        [_, _, _, _] if !word.contains('-') => groups.iter().all(|group| group.parse::<u8>().is_ok()),
        _ => word.contains([':', ',', '$', '€', '£', '%']) || (word.contains('.') && digits_in(word) < 8),
    }
}

pub(super) fn is_year(word: &str) -> bool {
    word.len() == 4 && digits_in(word) == 4 && (word.starts_with("19") || word.starts_with("20"))
}

/// Code, a placeholder, an address or what the page has hidden itself.
fn is_reference(word: &str) -> bool {
    let is_variable = word.contains('_') && !word.contains(char::is_lowercase) && changes(word) < 3;
    let is_email = word
        .split_once('@')
        .and_then(|(_, host)| host.rsplit_once('.'))
        .is_some_and(|(_, ending)| ending.len() >= 2 && ending.bytes().all(|b| b.is_ascii_lowercase()));
    let is_code = word.starts_with(['<', '{', '[', '(', '/', '.', '$', '%'])
        || word.starts_with("--")
        || word.contains(['(', '[', '='])
        || (word.contains(['.', '_']) && digits_in(word) == 0);
    is_email || is_variable || word.contains("://") || word.contains("***") || (is_code && !is_jumbled(word))
}

/// How often it goes between letters and digits.
pub(super) fn changes(word: &str) -> usize {
    let kinds = word.bytes().filter(u8::is_ascii_alphanumeric).map(|b| b.is_ascii_digit());
    kinds.clone().zip(kinds.skip(1)).filter(|(one, next)| one != next).count()
}

/// Made by a generator: it seldom stays with one kind of character for long.
fn is_jumbled(word: &str) -> bool {
    let kind = |c: &u8| (c.is_ascii_lowercase(), c.is_ascii_uppercase(), c.is_ascii_digit());
    let runs = word.as_bytes().chunk_by(|a, b| kind(a) == kind(b)).count();
    let has_both_cases = word.contains(char::is_uppercase) && word.contains(char::is_lowercase);
    word.len() >= 8 && ((runs * 2 > word.len() && has_both_cases) || changes(word) * 4 > word.len())
}

/// Letters that no one could say, or letters mixed with digits.
pub(super) fn is_unlike_word(word: &str) -> bool {
    let is_vowel = |b: &u8| b"aeiouy".contains(&b.to_ascii_lowercase());
    let clusters = word.as_bytes().split(|b| is_vowel(b) || !b.is_ascii_alphabetic());
    let vowels = word.bytes().filter(is_vowel).count();
    digits_in(word) > 0 || vowels * 5 < word.len() || clusters.map(<[u8]>::len).any(|length| length >= 5)
}

fn password(text: &str) -> Option<(usize, Fit)> {
    let word = first_word(text);
    if word.len() < 4 || is_quantity(word) || is_reference(word) || !word.contains(char::is_alphanumeric) {
        return None;
    }
    let has_symbol = word.trim_end_matches(['!', '?', '*']).contains(|c| "!@#$%^&*+?~".contains(c));
    let has_digit = digits_in(word) > 0;
    let is_joined_words = word.split(['-', '_']).filter(|part| part.len() >= 3).count() >= 3;
    let has_humps = word.len() >= 10
        && !word.contains(['-', '/'])
        && word.chars().skip(1).any(char::is_uppercase)
        && word.contains(char::is_lowercase);
    let is_mixed = word.contains(char::is_alphabetic)
        && has_digit
        && (has_symbol || (word.contains(char::is_uppercase) && changes(word) >= 2));
    let is_alone = is_end(&text[word.len()..]);
    let fit = if is_jumbled(word) || (is_mixed && word.len() >= 8) {
        Fit::Sure
    } else if word.len() >= 6 && (has_digit || has_symbol || (is_alone && (is_joined_words || has_humps))) {
        Fit::Likely
    } else if (has_digit || has_symbol || (is_alone && word.is_ascii())) && !word.split('-').any(describes_password) {
        Fit::Plain
    } else {
        return None;
    };
    // It may have a space in it, and then its second part is no word either.
    let rest = text[word.len()..].strip_prefix(' ').unwrap_or_default();
    let second = first_word(rest);
    let goes_on =
        changes(second) >= 2 && !is_reference(second) && !second.contains('=') && is_end(&rest[second.len()..]);
    if goes_on { Some((word.len() + 1 + second.len(), fit.max(Fit::Likely))) } else { Some((word.len(), fit)) }
}

/// A passphrase with spaces in it.
fn plain_words(text: &str) -> Option<(usize, Fit)> {
    let all = text.split(is_break).next()?.trim_end();
    let is_plain = |word: &str| word.len() >= 4 && word.bytes().all(|b| b.is_ascii_lowercase());
    let is_phrase = all.split(' ').all(|word| is_plain(word) && !describes_password(word));
    (is_phrase && all.split(' ').count() >= 4).then_some((all.len(), Fit::Plain))
}

fn key(text: &str) -> Option<(usize, Fit)> {
    let word = first_word(text);
    let shortest = if digits_in(word) == word.len() { 8 } else { 6 };
    if word.len() < shortest || !word.is_ascii() || is_quantity(word) || is_reference(word.trim_end_matches('=')) {
        return None;
    }
    let is_one_case = !word.contains(char::is_uppercase) || !word.contains(char::is_lowercase);
    let is_letters = word.bytes().all(|b| b.is_ascii_alphabetic());
    let is_hex = word.len() >= 32 && word.bytes().all(|b| b.is_ascii_hexdigit() || b == b'-');
    let is_random = word.len() >= 12 && (changes(word) >= 4 || is_choppy(word) || is_base32(word));
    let fit = if is_hex || is_random || (is_jumbled(word) && digits_in(word) > 0) {
        Fit::Sure
    } else if word.len() >= 8 && (digits_in(word) >= 2 || (is_letters && is_one_case && is_unlike_word(word))) {
        Fit::Likely
    } else if digits_in(word) > 0 || (word.len() >= 12 && !describes_password(word) && is_end(&text[word.len()..])) {
        Fit::Plain
    } else {
        return None;
    };
    Some((word.len(), fit))
}

/// The key of an authenticator app, at one of the lengths in use.
pub(super) fn is_base32(word: &str) -> bool {
    let is_in = |letters: fn(&u8) -> bool| word.bytes().all(|b| letters(&b) || (b'2'..=b'7').contains(&b));
    matches!(word.len(), 16 | 20 | 24 | 26 | 32 | 52 | 64)
        && word.contains(char::is_alphabetic)
        && (is_in(u8::is_ascii_uppercase) || (is_in(u8::is_ascii_lowercase) && is_unlike_word(word)))
}

/// The groups of one length and one case that a text begins with, and where they end. The last may be shorter.
pub(super) fn equal_groups(text: &str) -> (Vec<&str>, usize) {
    const MOST: usize = 32;
    let (mut groups, mut start, mut end) = (Vec::<&str>::new(), 0, 0);
    let (mut has_small, mut has_capital) = (false, false);
    while groups.len() < MOST {
        let group = &text[start..run_end(text, start, |b| b.is_ascii_alphanumeric())];
        let length = groups.first().map_or(group.len(), |first| first.len());
        has_small |= group.contains(char::is_lowercase);
        has_capital |= group.contains(char::is_uppercase);
        let is_tail = group.len() < length && !group.is_empty() && is_end(&text[start + group.len()..]);
        if !(3..=8).contains(&length) || (has_small && has_capital) || !(group.len() == length || is_tail) {
            break;
        }
        groups.push(group);
        end = start + group.len();
        // A long key wraps, or is set out in rows.
        let is_gap = |&c: &char| is_group_gap(c) || (c == '\n' && groups.len() >= 4 && length == 4);
        start = end + text[end..].chars().take(3).take_while(is_gap).map(char::len_utf8).sum::<usize>();
        if is_tail || start == end {
            break;
        }
    }
    // The sentence may go on with a word of the same length.
    if let Some(word) = groups.pop_if(|last| !is_unlike_word(last) && !has_capital && !is_end(&text[end..])) {
        end = text[..end - word.len()].trim_end_matches(|c| is_group_gap(c) || c == '\n').len();
    }
    (groups, end)
}

fn grouped_key(text: &str) -> Option<(usize, Fit)> {
    let (groups, end) = equal_groups(text);
    let odd = groups.iter().filter(|group| is_unlike_word(group) && !is_year(group)).count();
    let is_whole = !text.as_bytes().get(end).is_some_and(|&b| is_key_byte(b));
    let is_long = groups.len() >= 4 && groups[0].len() == 4 && is_end(&text[end..]);
    let is_numbers = !text[..end].contains(char::is_alphabetic);
    let is_key = (groups.len() >= 3 && odd * 2 >= groups.len()) || (is_long && odd > 0);
    (is_whole && is_key && !(is_numbers && groups.len() == 3)).then_some((end, Fit::Sure))
}

/// Groups that hold digits, with the odd capital or two among them as in "QQ 12 34 56 C".
fn grouped_number(text: &str) -> &str {
    let (mut start, mut end) = (0, 0);
    for piece in text.split_inclusive(|c| c == '\t' || (c != '-' && is_group_gap(c))) {
        let length = piece.find(|c: char| !c.is_ascii_alphanumeric() && !"-./,:".contains(c)).unwrap_or(piece.len());
        // Chinese puts no space after a comma, and no amount has four digits before one.
        let length = piece[..length].find(',').filter(|&comma| comma > 3 || end > 0).unwrap_or(length);
        let group = piece[..length].trim_end_matches(['-', '.', '/', ',', ':']);
        let is_capitals = (1..=2).contains(&group.len()) && group.bytes().all(|b| b.is_ascii_uppercase());
        let is_dash = end > 0 && matches!(piece.trim_end(), "" | "-" | "–" | "·" | "•");
        if !(is_capitals || is_dash || digits_in(group) > 0) || is_quantity(group) {
            break;
        }
        if !is_dash {
            end = start + group.len();
        }
        // A box may hold one group of a number, and a cell one digit. A longer one holds it all.
        let goes_on = |c: char| match c {
            '\t' => group.len() == 1,
            BESIDE => group.len() <= 4,
            _ => is_group_gap(c),
        };
        if !is_dash && !piece[group.len()..].chars().all(goes_on) {
            break;
        }
        start += piece.len();
    }
    &text[..end]
}

fn number(text: &str) -> Option<(usize, Fit)> {
    let value = grouped_number(text);
    (digits_in(value) >= 6 && !value.split(is_group_gap).all(is_year)).then_some((value.len(), Fit::Sure))
}

fn digit_code(text: &str) -> Option<(usize, Fit)> {
    let mut value = grouped_number(text);
    if let Some((first, _)) = value.split_once(' ').filter(|(first, _)| digits_in(first) >= 6) {
        value = first;
    }
    // "G-123456" is a code, and "1080p" is not.
    let digits = value.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '-');
    if digits.contains(char::is_alphabetic) {
        return None;
    }
    let fit = match digits_in(value) {
        3 => Fit::Plain,
        4 if is_year(value) => Fit::Plain,
        4 | 5 => Fit::Likely,
        6..=8 => Fit::Sure,
        9..=24 => Fit::Plain,
        _ => return None,
    };
    Some((value.len(), fit))
}

fn lettered_code(text: &str) -> Option<(usize, Fit)> {
    let word = first_word(text);
    let is_capitals =
        word.len() >= 5 && word.bytes().all(|b| b.is_ascii_uppercase() || b.is_ascii_digit() || b == b'-');
    let (groups, end) = equal_groups(text);
    if is_quantity(word) {
        None
    } else if groups.len() == 2 && groups[0].len() == groups[1].len() && groups.iter().all(|it| changes(it) > 0) {
        Some((end, Fit::Sure))
    } else if is_capitals && changes(word) >= 2 {
        Some((word.len(), Fit::Sure))
    } else if is_capitals && is_unlike_word(word) {
        Some((word.len(), Fit::Likely))
    } else {
        let surest = if changes(word) >= 3 { Fit::Sure } else { Fit::Likely };
        key(text)
            .filter(|&(_, fit)| fit > Fit::Plain || digits_in(word) > 0)
            .map(|(length, fit)| (length, fit.min(surest)))
    }
}
