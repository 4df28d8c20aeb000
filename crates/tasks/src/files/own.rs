//! Our own two files: a guide, which is one recording, and a library.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::json::Json;
use super::limits::{MOST_ITEMS, MOST_PARAMETERS};
use super::serialize::pretty;
use super::{FileNotice, ImportError, Imported, LARGEST_FILE};
use super::{tidy, validate};
use crate::library::Library;
use crate::notes::Note;
use crate::recording::{MOST_STEPS, Parameter, Recording, Step};

const GUIDE: &str = "browser-guide/guide";
const LIBRARY: &str = "browser-guide/library";
const VERSION: u64 = 1;

#[derive(Serialize)]
struct File<T> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    body: T,
}

pub(super) fn export_guide(recording: &Recording) -> String {
    written(GUIDE, recording)
}

/// Indented, unless that alone would make it too large to import.
fn written(format: &'static str, body: impl Serialize) -> String {
    let file = File { format, version: VERSION, body };
    let text = pretty(&file);
    if text.len() <= LARGEST_FILE { text } else { serde_json::to_string(&file).unwrap_or(text) }
}

/// Every note and recording, without ids, signals or images.
pub fn export_library(library: &Library) -> String {
    #[derive(Serialize)]
    struct Body {
        notes: Vec<Note>,
        recordings: Vec<Recording>,
    }
    let notes = library.notes.iter().map(|item| item.body.outgoing()).collect();
    let recordings = library.recordings.iter().map(|item| item.body.outgoing()).collect();
    written(LIBRARY, Body { notes, recordings })
}

pub(super) fn read(file: Json, format: Json, version: Option<Json>) -> Result<Imported, ImportError> {
    let format =
        format.text().filter(|format| [GUIDE, LIBRARY].contains(&&**format)).ok_or(ImportError::UnknownKind)?;
    match version.and_then(Json::value).and_then(|version| version.as_u64()) {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(ImportError::NewerVersion { version }),
        _ => return Err(ImportError::UnknownKind),
    }
    if format == LIBRARY {
        return read_library(file);
    }
    let mut notices = Vec::new();
    let recordings = vec![read_recording(file, 0, &mut notices)?];
    Ok(Imported { recordings, notes: Vec::new(), notices })
}

fn read_library(file: Json) -> Result<Imported, ImportError> {
    let [notes, recordings] = file.fields(["notes", "recordings"]);
    notes.or(recordings).ok_or(ImportError::UnknownKind)?;
    let notes = list(notes, MOST_ITEMS, ImportError::UnknownKind)?;
    let recordings = list(recordings, MOST_ITEMS, ImportError::UnknownKind)?;
    let mut imported = Imported::default();
    let mut faults = Vec::new();
    for (number, part) in (1..).zip(notes) {
        let note = parse::<Note>(part, "text").map(|mut note| {
            tidy::tidy_page(&mut note.page, &mut note.query);
            note
        });
        match note.filter(validate::is_note) {
            Some(note) => imported.notes.push(note),
            None => faults.push(ImportError::BadNote { note: number }),
        }
    }
    for (number, part) in (1..).zip(recordings) {
        match read_recording(part, number, &mut imported.notices) {
            Ok(recording) => imported.recordings.push(recording),
            Err(ImportError::TooMany) => faults.push(ImportError::BadRecording { recording: number }),
            Err(fault) => faults.push(fault),
        }
    }
    if let Some(fault) = faults.first().filter(|_| imported.notes.is_empty() && imported.recordings.is_empty()) {
        return Err(fault.clone());
    }
    imported.notices.splice(..0, faults.into_iter().map(FileNotice::ItemDropped));
    Ok(imported)
}

/// Part by part, so that an error can say which one is at fault.
fn read_recording(whole: Json, recording: usize, notices: &mut Vec<FileNotice>) -> Result<Recording, ImportError> {
    let malformed = || ImportError::BadRecording { recording };
    let [title, description, parameters, steps] = whole.fields(["title", "description", "parameters", "steps"]);
    let steps = steps.ok_or_else(malformed)?.items(MOST_STEPS, malformed())?;
    let parameters = list(parameters, MOST_PARAMETERS, malformed())?;
    let text = |part: Option<Json>, keeps_lines| match part {
        Some(part) => part.text().map(|text| tidy::visible(&text, keeps_lines)).ok_or_else(malformed),
        None => Ok(String::new()),
    };
    let mut whole =
        Recording { title: text(title, false)?, description: text(description, true)?, ..Recording::default() };
    for (parameter, part) in (1..).zip(parameters) {
        let mut body: Parameter = parse(part, "").ok_or(ImportError::BadParameter { recording, parameter })?;
        if body.secret && !body.example.is_empty() {
            body.example.clear();
            notices.push(FileNotice::SecretLeftOut { name: body.name.clone() });
        }
        whole.parameters.push(body);
    }
    for (step, part) in (1..).zip(steps) {
        let mut body: Step = parse(part, "note").ok_or(ImportError::BadStep { recording, step })?;
        tidy::tidy_page(&mut body.page, &mut body.query);
        whole.steps.push(body);
    }
    validate::check_numbered(&whole, recording)?;
    Ok(whole)
}

fn list(part: Option<Json>, most: usize, malformed: ImportError) -> Result<Vec<Json>, ImportError> {
    part.map_or(Ok(Vec::new()), |part| part.items(most, malformed))
}

fn parse<T: DeserializeOwned>(part: Json, prose: &str) -> Option<T> {
    let mut value = part.value().filter(|value| value.is_object())?;
    tidy::tidy(&mut value, prose);
    // `from_value` would compile a second reader for each of these types into the overlay.
    serde_json::from_str(&value.to_string()).ok()
}
