//! The settings that the extension keeps for itself, which need no helper.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Ja,
    Ko,
    /// Simplified.
    Zh,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::En, Self::Ja, Self::Ko, Self::Zh];

    pub fn tag(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Ja => "ja",
            Self::Ko => "ko",
            Self::Zh => "zh-Hans",
        }
    }

    pub fn own_name(self) -> &'static str {
        match self {
            Self::En => "English",
            Self::Ja => "日本語",
            Self::Ko => "한국어",
            Self::Zh => "简体中文",
        }
    }

    /// The nearest to a locale such as `zh-TW` or `ja_JP.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        let primary = locale.split(['-', '_', '.']).next();
        Self::ALL.into_iter().find(|language| language.tag().split('-').next() == primary).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Preferences {
    /// Absent, it follows the browser.
    pub language: Option<Language>,
    /// In percent, for the panel and for cards.
    pub text_size: u16,
}

impl Preferences {
    pub const TEXT_SIZES: [u16; 4] = [90, 100, 125, 150];
}

impl Default for Preferences {
    fn default() -> Self {
        Self { language: None, text_size: 100 }
    }
}
