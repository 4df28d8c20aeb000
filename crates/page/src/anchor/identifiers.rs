//! Which names in the markup a person chose, and so may outlast a release.

const MARKER_PREFIX: &str = "@agent:";
const MARKER_NAME_LIMIT: usize = 64;

pub(super) fn is_marker(value: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.' | ':' | '/');
    let is_name = |name: &str| (1..=MARKER_NAME_LIMIT).contains(&name.chars().count()) && name.chars().all(is_allowed);
    value.strip_prefix(MARKER_PREFIX).is_some_and(is_name)
}

/// A counter, a hash, or a name with punctuation that nobody would type into a style sheet.
pub(super) fn looks_generated(name: &str) -> bool {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_' | '.');
    !name.chars().all(is_plain) || !name.contains(char::is_alphabetic) || name.split(['-', '_', '.']).any(is_random)
}

fn is_random(part: &str) -> bool {
    let pairs = || part.as_bytes().windows(2);
    let digits = part.bytes().filter(u8::is_ascii_digit).count();
    let digit_then_letter = pairs().any(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic());
    // Words in camel case are longer than two letters.
    let humps = pairs().filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()).count();
    digits >= 3 || (digit_then_letter && part.len() >= 5) || (humps >= 2 && part.len() <= humps * 3 + 1)
}

/// Such as `row-2` and `row-3`, whose numbers may pass to other elements when one goes.
pub(super) fn are_in_series(one: &str, other: &str) -> bool {
    fn stem(name: &str) -> impl Iterator<Item = &str> {
        name.split(|c: char| c.is_ascii_digit()).filter(|part| !part.is_empty())
    }
    let is_numbered = |name: &str| name.bytes().any(|byte| byte.is_ascii_digit());
    one != other && is_numbered(one) && is_numbered(other) && stem(one).eq(stem(other))
}
