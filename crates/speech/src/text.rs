//! Tidies what Whisper wrote.

/// Drops Whisper's notes on other sounds, such as `[BLANK_AUDIO]`, its quotation marks, and what it repeats.
pub(crate) fn spoken_words(heard: &str) -> String {
    let mut closer = None;
    let mut is_spoken = |c: char| match (closer, c) {
        (None, '[' | '(' | '（' | '*' | '♪') => {
            closer = Some(closer_of(c));
            false
        }
        (None, _) => true,
        (Some(awaited), _) => {
            closer = Some(awaited).filter(|&awaited| awaited != c);
            false
        }
    };
    let spoken: String = heard.chars().filter(|&c| is_spoken(c) && c != '"').collect();
    let mut sentences = sentences(&spoken);
    sentences.dedup_by_key(|sentence| sentence.trim());
    let spoken = sentences.concat();
    let words: Vec<&str> = spoken.split_whitespace().collect();
    // With no full stop after it, a word or two may come round again too.
    let bare = |word: &&str| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let bare: Vec<String> = words.iter().map(bare).collect();
    let is_round = |&length: &usize| bare.chunks(length).all(|round| round == &bare[..length]);
    let once = words[..(1..words.len()).find(is_round).unwrap_or(words.len())].join(" ");
    once.trim_end_matches(',').to_owned()
}

/// The dots of `127.0.0.1` end nothing.
fn sentences(text: &str) -> Vec<&str> {
    let ends = text.match_indices(['.', '?', '!', '。', '？']).map(|(at, mark)| at + mark.len());
    let is_inner = |end: usize| text[..end].ends_with('.') && text[end..].starts_with(char::is_alphanumeric);
    let mut start = 0;
    let ends = ends.filter(|&end| !is_inner(end)).chain([text.len()]);
    ends.map(|end| &text[std::mem::replace(&mut start, end)..end]).collect()
}

fn closer_of(opener: char) -> char {
    match opener {
        '[' => ']',
        '(' => ')',
        '（' => '）',
        same => same,
    }
}

/// Chinese, Japanese and Thai put no space between words.
pub(crate) fn join(before: &str, after: &str) -> String {
    let is_spaced = |c: char| !matches!(c, '\u{E00}'..='\u{EFF}' | '\u{3000}'..='\u{9FFF}' | '\u{FF00}'..='\u{FFEF}');
    let has_space = before.ends_with(is_spaced) && after.starts_with(is_spaced);
    [before, after].join(if has_space { " " } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_on_sounds_and_repeats_are_dropped() {
        assert_eq!(spoken_words(" [BLANK_AUDIO]"), "");
        assert_eq!(spoken_words(" (coughs) Where is billing? *door* Where is billing? [Music"), "Where is billing?");
        assert_eq!(spoken_words(" \"Sign out, sign out\""), "Sign out");
        assert_eq!(spoken_words(" Sign out or sign in"), "Sign out or sign in");
        assert_eq!(spoken_words(" Open 127.0.0.1 in 2.0.0."), "Open 127.0.0.1 in 2.0.0.");
    }

    #[test]
    fn pieces_are_joined_as_their_script_joins_words() {
        assert_eq!([join("", "a"), join("a.", "b"), join("請求は", "どこ")], ["a", "a. b", "請求はどこ"]);
    }
}
