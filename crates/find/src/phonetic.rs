//! Whether two words in Latin letters sound alike, for what speech recognition misheard.

/// The similarity of two words with the same consonants.
pub(crate) const SAME: f32 = 0.8;

/// Spellings of one sound, longest first, with the consonants that they stand for.
const SPELLINGS: [(&str, &str); 17] = [
    ("tion", "Sn"),
    ("sion", "Sn"),
    ("tch", "S"),
    ("dge", "S"),
    ("ght", "t"),
    ("sch", "sk"),
    ("ch", "S"),
    ("sh", "S"),
    ("ph", "f"),
    ("th", "t"),
    ("ng", "n"),
    ("kn", "n"),
    ("ce", "s"),
    ("ci", "s"),
    ("cy", "s"),
    ("qu", "k"),
    ("x", "ks"),
];

/// The consonants, with those that are easily confused made one. An opening vowel is kept as `a`.
fn phonetic_key(word: &str) -> String {
    let mut sounds = String::new();
    let mut rest = word;
    while let Some(letter) = rest.chars().next() {
        if let Some((spelling, sound)) = SPELLINGS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
            sounds.push_str(sound);
            rest = &rest[spelling.len()..];
            continue;
        }
        rest = &rest[letter.len_utf8()..];
        sounds.extend(match letter {
            'a' | 'e' | 'i' | 'o' | 'u' | 'y' | 'h' | 'w' | ' ' => sounds.is_empty().then_some('a'),
            'b' => Some('p'),
            'c' | 'g' | 'q' => Some('k'),
            'd' => Some('t'),
            'j' => Some('S'),
            'm' => Some('n'),
            'v' => Some('f'),
            'z' => Some('s'),
            other => Some(other),
        });
    }
    let mut sounds: Vec<char> = sounds.chars().collect();
    sounds.dedup();
    sounds.into_iter().collect()
}

/// How alike two words sound, from 0 to 1. Short words must be spelt alike too, since many share two consonants.
pub(crate) fn similarity(heard: &str, written: &str) -> f32 {
    if heard.len().min(written.len()) < 3 || heard.len().abs_diff(written.len()) > 4 {
        return 0.0;
    }
    let (a, b) = (phonetic_key(heard), phonetic_key(written));
    let length = a.len().max(b.len());
    let spelling = || strsim::normalized_levenshtein(heard, written);
    match strsim::levenshtein(&a, &b) {
        0 if length >= 4 || spelling() >= 0.5 => SAME,
        1 if length >= 6 || (length >= 4 && spelling() >= 0.65) => 0.7,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mishearings_match_and_other_words_do_not() {
        for (heard, written) in
            [("building", "billing"), ("cash", "cache"), ("jupiter", "jupyter"), ("koobernetties", "kubernetes")]
        {
            assert!(similarity(heard, written) > 0.0, "{heard}");
        }
        for (heard, written) in [("save", "share"), ("cart", "credit card"), ("bold", "pilot light"), ("log", "lake")] {
            assert_eq!(similarity(heard, written), 0.0, "{heard}");
        }
    }
}
