//! Our own two files: a guide, which is one recording, and a library.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::limits::{self, MOST_ITEMS, MOST_PARAMETERS};
use super::{FileNotice, ImportError, Imported, LARGEST_FILE, pretty};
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
    struct Body<'a> {
        notes: Vec<&'a Note>,
        recordings: Vec<Recording>,
    }
    let notes = library.notes.iter().map(|item| &item.body).collect();
    let recordings = library.recordings.iter().map(|item| without_secrets(&item.body)).collect();
    written(LIBRARY, Body { notes, recordings })
}

pub(super) fn without_secrets(recording: &Recording) -> Recording {
    let mut recording = recording.clone();
    recording.parameters.iter_mut().filter(|parameter| parameter.secret).for_each(|secret| secret.example.clear());
    recording
}

pub(super) fn read(mut file: Value) -> Result<Imported, ImportError> {
    let is_guide = file["format"] == GUIDE;
    match file["version"].as_u64().filter(|_| is_guide || file["format"] == LIBRARY) {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(ImportError::NewerVersion { version }),
        _ => return Err(ImportError::UnknownKind),
    }
    let mut imported = Imported::default();
    if is_guide {
        imported.recordings.push(read_recording(file, 0, &mut imported.notices)?);
        return Ok(imported);
    }
    if file.get("notes").or(file.get("recordings")).is_none() {
        return Err(ImportError::UnknownKind);
    }
    for (number, value) in (1..).zip(take_list(&mut file, "notes", MOST_ITEMS, ImportError::UnknownKind)?) {
        let note = parse::<Note>(value, "text").map(|mut note| {
            limits::tidy_page(&mut note.page);
            note
        });
        imported.notes.push(note.filter(limits::is_note).ok_or(ImportError::BadNote { note: number })?);
    }
    for (number, value) in (1..).zip(take_list(&mut file, "recordings", MOST_ITEMS, ImportError::UnknownKind)?) {
        imported.recordings.push(read_recording(value, number, &mut imported.notices)?);
    }
    Ok(imported)
}

/// Part by part, so that an error can say which one is at fault.
fn read_recording(mut value: Value, recording: usize, notices: &mut Vec<FileNotice>) -> Result<Recording, ImportError> {
    let malformed = || ImportError::BadRecording { recording };
    value.get("steps").ok_or_else(malformed)?;
    let steps = take_list(&mut value, "steps", MOST_STEPS, malformed())?;
    let parameters = take_list(&mut value, "parameters", MOST_PARAMETERS, malformed())?;
    let mut whole: Recording = parse(value, "description").ok_or_else(malformed)?;
    for (parameter, value) in (1..).zip(parameters) {
        let mut body: Parameter = parse(value, "").ok_or(ImportError::BadParameter { recording, parameter })?;
        if body.secret && !body.example.is_empty() {
            body.example.clear();
            notices.push(FileNotice::SecretLeftOut { name: body.name.clone() });
        }
        whole.parameters.push(body);
    }
    for (step, value) in (1..).zip(steps) {
        let mut body: Step = parse(value, "note").ok_or(ImportError::BadStep { recording, step })?;
        limits::tidy_page(&mut body.page);
        whole.steps.push(body);
    }
    limits::check_numbered(&whole, recording)?;
    Ok(whole)
}

fn take_list(owner: &mut Value, key: &str, most: usize, malformed: ImportError) -> Result<Vec<Value>, ImportError> {
    match owner.as_object_mut().and_then(|fields| fields.remove(key)) {
        None => Ok(Vec::new()),
        Some(Value::Array(items)) if items.len() > most => Err(ImportError::TooMany),
        Some(Value::Array(items)) => Ok(items),
        Some(_) => Err(malformed),
    }
}

fn parse<T: DeserializeOwned>(mut value: Value, prose: &str) -> Option<T> {
    value.as_object()?;
    limits::tidy(&mut value, prose);
    serde_json::from_value(value).ok()
}
