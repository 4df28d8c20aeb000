//! The files that recordings and notes travel in. `docs/formats.md` says what each keeps and drops.

mod errors;
mod from_recorder;
mod json;
mod limits;
mod markdown;
mod outgoing;
mod own;
mod placeholders;
mod plan;
mod playwright;
mod review;
mod target;
mod to_recorder;
mod typed;
mod xpath;

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

pub use errors::{ExportError, FileNotice, ImportError};
pub use limits::{LONGEST_TEXT, MOST_ITEMS, MOST_PARAMETERS, check};
pub use own::export_library;
pub use placeholders::filled;
pub(crate) use placeholders::{placeholder, strings_of};
pub use plan::plan;
pub use review::{make_parameter, remove_string, strings};

use self::json::Json;
use crate::library::Library;
use crate::notes::Note;
use crate::recording::{Recording, Step, parameter_name};

/// In bytes.
pub const LARGEST_FILE: usize = 16 * 1024 * 1024;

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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exported {
    pub text: String,
    pub notices: Vec<FileNotice>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    pub recordings: Vec<Recording>,
    pub notes: Vec<Note>,
    pub notices: Vec<FileNotice>,
}

impl Imported {
    /// An item is the same as the one that it was exported from, though it holds less.
    pub fn leave_out_known(&mut self, library: &Library) {
        let note = |note: &Note| serde_json::to_string(&Note { is_imported: false, ..note.outgoing() }).ok();
        let known: HashSet<_> = library.notes.iter().map(|own| note(&own.body)).collect();
        self.notes.retain(|new| !known.contains(&note(new)));
        let recording = |recording: &Recording| serde_json::to_string(&recording.outgoing()).ok();
        let known: HashSet<_> = library.recordings.iter().map(|own| recording(&own.body)).collect();
        self.recordings.retain(|new| !known.contains(&recording(new)));
    }
}

/// What the author has chosen for one export.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices<'a> {
    /// These override the examples.
    pub values: &'a [(String, String)],
    /// A script may perform the steps that delete, pay or send.
    pub allows_risks: bool,
}

/// `describe` words one step as plain text, for Markdown only.
pub fn export(
    recording: &Recording,
    format: Format,
    Choices { values, allows_risks }: Choices,
    describe: &dyn Fn(&Recording, &Step) -> String,
) -> Result<Exported, ExportError> {
    let runs = matches!(format, Format::Recorder | Format::Playwright);
    if runs && recording.steps.is_empty() {
        return Err(ExportError::NoSteps);
    }
    let mut recording = recording.outgoing();
    let mut notices = if runs { target::ask_for_hidden_parts(&mut recording) } else { Vec::new() };
    let is_given = |name: &String| values.iter().any(|(given, value)| given == name && !value.is_empty());
    notices.retain(|notice| !matches!(notice, FileNotice::HiddenAddress { name, .. } if is_given(name)));
    let recording = with_values(recording, values, runs, &mut notices)?;
    let text = match format {
        Format::Guide => own::export_guide(&recording),
        Format::Plan => plan(&recording),
        Format::Recorder => to_recorder::write(&recording, allows_risks, &mut notices),
        Format::Playwright => playwright::write(&recording, allows_risks, &mut notices),
        Format::Markdown => markdown::write(&recording, describe, &mut notices),
    };
    notices.dedup();
    // The panel shows only the first few.
    notices.sort_by_key(|notice| !matches!(notice, FileNotice::SecretWritten { .. } | FileNotice::StopsBefore { .. }));
    Ok(Exported { text, notices })
}

/// Only a file that `runs` is given a secret, and then only one from `values`.
fn with_values(
    mut recording: Recording,
    values: &[(String, String)],
    runs: bool,
    notices: &mut Vec<FileNotice>,
) -> Result<Recording, ExportError> {
    let known: Vec<String> = recording.parameters.iter().map(|parameter| parameter.name.clone()).collect();
    for (name, value) in values {
        // Text from macOS may have its accents apart from their letters.
        let name = &name.nfc().collect::<String>();
        let Some(parameter) = recording.parameters.iter_mut().find(|parameter| parameter.name.nfc().eq(name.chars()))
        else {
            let name = if limits::is_name(name) { name.clone() } else { parameter_name(name) };
            return Err(ExportError::UnknownParameter { name, known });
        };
        let name = name.clone();
        if value.chars().count() > LONGEST_TEXT {
            return Err(ExportError::ValueTooLong { name });
        }
        if parameter.secret && !runs {
            notices.push(FileNotice::SecretLeftOut { name });
            continue;
        }
        if parameter.secret && !value.is_empty() {
            notices.push(FileNotice::SecretWritten { name });
        }
        parameter.example.clone_from(value);
        // From here on it is a value like any other.
        parameter.secret = false;
    }
    match recording.steps.iter().position(|step| !limits::is_page(&recording, &step.page)) {
        Some(index) => Err(ExportError::BadAddress { step: index + 1 }),
        None => Ok(recording),
    }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, ImportError> {
    if bytes.len() > LARGEST_FILE {
        return Err(ImportError::TooLarge);
    }
    let from_utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, []) = bytes.as_chunks() else { return None };
        char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect::<Result<String, _>>().ok()
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8(rest.to_vec()).ok(),
    };
    text.filter(|text| !text.contains('\0')).ok_or(ImportError::NotText)
}

/// Reads a guide, a library or a Chrome DevTools Recorder file. A damaged item of a library is left out.
pub fn import(text: &str) -> Result<Imported, ImportError> {
    if text.len() > LARGEST_FILE {
        return Err(ImportError::TooLarge);
    }
    let file = Json::new(text.trim_start_matches('\u{FEFF}'))?;
    match file.fields(["format", "version", "title", "steps"]) {
        [Some(format), version, ..] => own::read(file, format, version),
        [None, _, Some(title), Some(steps)] => from_recorder::read(title, steps),
        _ => Err(ImportError::UnknownKind),
    }
}

/// A string literal of JSON and JavaScript. It stays on one line, so it is safe in a comment too.
fn quoted(text: &str) -> String {
    Value::from(text).to_string().replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}

fn pretty(file: &impl Serialize) -> String {
    // Only a map whose keys are not strings can fail, and these types have none.
    serde_json::to_string_pretty(file).unwrap_or_default() + "\n"
}
