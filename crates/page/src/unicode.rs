//! Unicode's normal forms, from the tables that `url` brings along anyway.

use std::borrow::Cow;

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

/// NFC.
pub fn composed(text: &str) -> Cow<'_, str> {
    ComposingNormalizerBorrowed::new_nfc().normalize(text)
}

/// NFKC, less the characters of the decomposed text that `is_dropped` picks, such as accents.
pub fn folded(text: &str, is_dropped: impl Fn(char) -> bool) -> String {
    let decomposed = DecomposingNormalizerBorrowed::new_nfkd().normalize(text);
    composed(&decomposed.replace(is_dropped, "")).into_owned()
}

/// The letter that an accented one is built on.
pub fn base_letter(c: char) -> char {
    DecomposingNormalizerBorrowed::new_nfd().normalize_iter(std::iter::once(c)).next().unwrap_or(c)
}

pub fn is_combining_mark(c: char) -> bool {
    GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}
