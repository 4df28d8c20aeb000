//! The formats that a recording is exported in.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::errors::ExportError;

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Guide,
    Plan,
    Recorder,
    Playwright,
    Markdown,
}

impl Format {
    pub const ALL: [Format; 5] = [Self::Guide, Self::Plan, Self::Recorder, Self::Playwright, Self::Markdown];

    pub fn file_name(self, title: &str) -> String {
        // At four bytes each, this leaves room in the 255 that file systems allow.
        const LONGEST: usize = 56;
        let title = title.to_lowercase();
        let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let stem: String = words.join("-").chars().take(LONGEST).collect();
        let stem = if stem.is_empty() { "recording" } else { stem.trim_end_matches('-') };
        let ending = match self {
            Self::Guide => "guide.json",
            Self::Plan => "plan.txt",
            Self::Recorder => "recorder.json",
            Self::Playwright => "spec.js",
            Self::Markdown => "md",
        };
        format!("{stem}.{ending}")
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl FromStr for Format {
    type Err = ExportError;

    fn from_str(name: &str) -> Result<Self, ExportError> {
        let is_named = |format: &Format| format.to_string().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(is_named).ok_or(ExportError::UnknownFormat)
    }
}
