//! Splits text in any script into pieces that can be compared.

use guide_page::unicode;
use unicode_script::{Script, UnicodeScript};

/// How a script marks where its words end.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Writing {
    Spaced,
    Digits,
    /// Chinese, Japanese, Thai and their kin. Korean too, whose particles join the word before.
    Unspaced,
    Symbol,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Piece {
    pub text: String,
    pub writing: Writing,
}

pub(crate) fn pieces(text: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut is_open = false;
    for c in fold(text).chars() {
        let last = pieces.last_mut();
        let writing = match &last {
            Some(last) if is_open && is_mark(c) => Some(last.writing),
            _ => writing_of(c),
        };
        match (writing, last) {
            (None, _) => {}
            // Two-character Chinese labels are often spaced out for looks.
            (Some(Writing::Unspaced), Some(last))
                if !is_open && is_lone_han(&last.text) && c.script() == Script::Han =>
            {
                last.text.push(c);
            }
            (Some(writing), Some(last)) if is_open && last.writing == writing && writing != Writing::Symbol => {
                last.text.push(c);
            }
            (Some(writing), _) => pieces.push(Piece { text: c.to_string(), writing }),
        }
        is_open = writing.is_some();
    }
    pieces
}

fn is_lone_han(text: &str) -> bool {
    let mut chars = text.chars();
    chars.next().is_some_and(|c| c.script() == Script::Han) && chars.next().is_none()
}

fn is_mark(c: char) -> bool {
    !c.is_ascii() && unicode::is_combining_mark(c)
}

fn writing_of(c: char) -> Option<Writing> {
    if c.is_numeric() {
        Some(Writing::Digits)
    } else if c.is_ascii_alphabetic() {
        Some(Writing::Spaced)
    } else if c.is_alphabetic() {
        use Script::*;
        let unspaced = matches!(script_of(c), Han | Hiragana | Katakana | Hangul | Thai | Lao | Khmer | Myanmar);
        Some(if unspaced { Writing::Unspaced } else { Writing::Spaced })
    } else {
        (!c.is_whitespace()).then_some(Writing::Symbol)
    }
}

/// Unicode gives the long-vowel mark no script, though it is part of katakana words.
pub(crate) fn script_of(c: char) -> Script {
    if c == 'ー' { Script::Katakana } else { c.script() }
}

/// Removes the differences that people do not type or hear: case, width, accents and vowel points.
fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let is_optional = |c: char| {
        matches!(c, '\u{300}'..='\u{36F}' | '\u{591}'..='\u{5C7}' | '\u{640}' | '\u{64B}'..='\u{65F}' | '\u{670}'
            | '\u{200C}' | '\u{200D}' | '\u{FE0F}')
    };
    let folded: String = unicode::folded(text, is_optional).chars().flat_map(char::to_lowercase).collect();
    folded.replace('ß', "ss")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(text: &str) -> Vec<String> {
        pieces(text).into_iter().filter(|piece| piece.writing != Writing::Symbol).map(|piece| piece.text).collect()
    }

    #[test]
    fn case_width_and_accents_are_folded() {
        assert_eq!(texts("Größe ÄNDERN, ＰＤＦ２"), ["grosse", "andern", "pdf", "2"]);
        assert_eq!(texts("كِتَاب"), ["كتاب"]);
    }

    #[test]
    fn marks_that_change_a_word_are_kept() {
        assert_eq!(texts("ﾊﾟｽﾜｰﾄﾞ"), ["パスワード"]);
        assert_eq!(texts("सेटिंग्स खोलें"), ["सेटिंग्स", "खोलें"]);
    }

    #[test]
    fn a_spaced_out_chinese_label_is_one_word() {
        assert_eq!(texts("提 交"), ["提交"]);
    }
}
