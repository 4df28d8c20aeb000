//! What an import demands. Strings and numbers are judged as JSON, so that no field is ever missed.

use serde::Serialize;
use serde_json::Value;

use super::errors::ImportError;
use super::limits::{
    LARGEST_NUMBER, LATEST_TIME, LONGEST_LIST, LONGEST_NAME, LONGEST_TEXT, MOST_PARAMETERS, MOST_POINTS,
};
use crate::notes::{Look, NOTE_LIMIT, Note};
use crate::recording::placeholders;
use crate::recording::{MOST_STEPS, Recording, Step};
use guide_page::sanitize::Address;

/// What `import` demands of a recording.
pub fn check(recording: &Recording) -> Result<(), ImportError> {
    check_numbered(recording, 0)
}

pub(super) fn check_numbered(whole: &Recording, recording: usize) -> Result<(), ImportError> {
    if whole.steps.len() > MOST_STEPS || whole.parameters.len() > MOST_PARAMETERS {
        return Err(ImportError::TooMany);
    }
    if !fits(&[&whole.title, &whole.description]) {
        return Err(ImportError::BadRecording { recording });
    }
    for (index, parameter) in whole.parameters.iter().enumerate() {
        let is_repeated = whole.parameters[..index].iter().any(|earlier| earlier.name == parameter.name);
        if is_repeated || !is_name(&parameter.name) || !fits(parameter) {
            return Err(ImportError::BadParameter { recording, parameter: index + 1 });
        }
    }
    for (step, body) in (1..).zip(&whole.steps) {
        if !fits(body) || (body.action.requires_target() && body.target.is_none()) || !fits_filled(whole, body) {
            return Err(ImportError::BadStep { recording, step });
        }
        if body.action.parameter().is_some_and(|name| whole.parameter(name).is_none()) {
            return Err(ImportError::MissingParameter { recording, step });
        }
        if !is_page(whole, &body.page) {
            return Err(ImportError::BadAddress { recording, step });
        }
    }
    Ok(())
}

/// Many placeholders for one long example would make a small file into a huge one.
fn fits_filled(recording: &Recording, step: &Step) -> bool {
    const MOST_ADDED_BYTES: usize = 16 * LONGEST_TEXT;
    let mut step = step.clone();
    let uses = placeholders::strings_of(&mut step).flat_map(|text| placeholders::find(&recording.parameters, text));
    uses.map(|(_, parameter)| parameter.example.len()).sum::<usize>() <= MOST_ADDED_BYTES
}

pub(super) fn is_note(note: &Note) -> bool {
    let has_strokes = match &note.look {
        Look::Drawing { strokes } => !strokes.is_empty() && strokes.iter().all(|stroke| !stroke.points.is_empty()),
        _ => true,
    };
    let has_page = note.page.is_empty() || Address::parse(&note.page).is_some();
    has_strokes && has_page && note.text.chars().count() <= NOTE_LIMIT && fits(note)
}

pub(super) fn is_name(name: &str) -> bool {
    (1..=LONGEST_NAME).contains(&name.chars().count()) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Whether a step's address is valid. Empty is allowed, since the author may remove an address.
pub(super) fn is_page(recording: &Recording, page: &str) -> bool {
    if placeholders::find(&recording.parameters, page).is_empty() {
        return page.is_empty() || Address::parse(page).is_some();
    }
    let page = placeholders::fill(recording, page);
    has_scheme(&page) || placeholders::find(&recording.parameters, &page).first().is_some_and(|(at, _)| at.start == 0)
}

pub(super) fn has_scheme(page: &str) -> bool {
    ["http://", "https://", "file://"].iter().any(|scheme| page.starts_with(scheme))
}

fn fits(part: &impl Serialize) -> bool {
    serde_json::to_string(part).and_then(|json| serde_json::from_str(&json)).is_ok_and(|value| is_bounded("", &value))
}

fn is_bounded(key: &str, value: &Value) -> bool {
    match value {
        // A number that is not finite is written as null, and no list has a use for one.
        Value::Null => !matches!(key, "points" | "viewport" | "bounds" | "pixelRatio"),
        Value::Bool(_) => true,
        Value::Number(number) => {
            let largest = if key == "madeAt" { LATEST_TIME } else { LARGEST_NUMBER };
            number.as_f64().is_some_and(|number| number.abs() <= largest)
        }
        Value::String(text) => text.chars().nth(LONGEST_TEXT).is_none(),
        Value::Array(items) => {
            let most = if key == "points" { MOST_POINTS } else { LONGEST_LIST };
            items.len() <= most && items.iter().all(|item| is_bounded(key, item))
        }
        Value::Object(fields) => fields.iter().all(|(key, field)| is_bounded(key, field)),
    }
}
