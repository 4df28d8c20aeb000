//! The words in a class, an id or another name that an author wrote for code.

/// In lower case. A part with a digit in it is a hash or a size, and is left out.
pub(super) fn words_of(identifier: &str) -> impl Iterator<Item = String> {
    let parts = identifier.split(|c: char| !c.is_alphanumeric());
    parts.filter(|part| !part.is_empty() && !part.contains(char::is_numeric)).flat_map(|part| {
        let words = part.as_bytes().chunk_by(|a, b| !(a.is_ascii_lowercase() && b.is_ascii_uppercase()));
        words.map(|word| String::from_utf8_lossy(word).to_lowercase())
    })
}

/// `list` has a space between its words.
pub(super) fn is_listed(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|known| known == word.as_bytes())
}
