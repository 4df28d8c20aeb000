//! What an import demands. Strings and numbers are judged as JSON, so that no field is ever missed.

use serde::Serialize;
use serde_json::Value;
use url::Url;

use super::{ImportError, placeholders};
use crate::notes::{Look, NOTE_LIMIT, Note};
use crate::recording::{Action, MOST_STEPS, Recording, Step};
use guide_page::sanitize::{Address, PageId, Query, one_line};

/// In characters, for any string.
pub const LONGEST_TEXT: usize = 4000;
pub const MOST_PARAMETERS: usize = 2 * MOST_STEPS;
/// Of notes, and of recordings, in one file. A full store has fewer, however short they are.
pub const MOST_ITEMS: usize = 100_000;
const LONGEST_NAME: usize = 64;
const LONGEST_LIST: usize = 1000;
const MOST_POINTS: usize = 10_000;
/// No browser lays out a page that is longer, in pixels.
pub(super) const LARGEST_NUMBER: f64 = 1e8;
/// The last that a JavaScript date can hold.
const LATEST_TIME: f64 = 8.64e15;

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
        let needs_target = body.action.parameter().is_some()
            || matches!(body.action, Action::Click | Action::DoubleClick | Action::Check { .. });
        if !fits(body) || (needs_target && body.target.is_none()) || !fits_filled(whole, body) {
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

/// Empty is allowed, since the author may remove an address.
pub(super) fn is_page(recording: &Recording, page: &str) -> bool {
    if placeholders::find(&recording.parameters, page).is_empty() {
        return page.is_empty() || Address::parse(page).is_some();
    }
    let page = placeholders::fill(recording, page);
    has_scheme(&page) || placeholders::find(&recording.parameters, &page).first().is_some_and(|(at, _)| at.start == 0)
}

fn has_scheme(page: &str) -> bool {
    ["http://", "https://", "file://"].iter().any(|scheme| page.starts_with(scheme))
}

/// An address that is already bare stays as it is: sanitizing twice would decode it twice.
pub(super) fn tidy_page(page: &mut String, query: &mut Option<Query>) {
    let Ok(url) = Url::parse(page) else {
        page.truncate(page.find('?').unwrap_or(page.len()));
        return;
    };
    let is_route = url.fragment().is_none_or(|route| route.starts_with(['/', '!']) && !route.contains(['=', '&']));
    let has_user = !url.username().is_empty() || url.password().is_some();
    let is_bare = has_scheme(page) && is_route && !has_user && !page.contains(['?', ';']);
    let written = if is_bare { PageId::default() } else { PageId::written(page) };
    if !written.page.is_empty() {
        *page = written.page;
        *query = written.query.filter(|query| !query.is_empty()).or(query.take());
    }
}

fn fits(part: &impl Serialize) -> bool {
    serde_json::to_value(part).is_ok_and(|value| is_bounded("", &value))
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

/// Makes every string one visible line. Only the field `prose`, at the top, keeps its line breaks.
pub(super) fn tidy(value: &mut Value, prose: &str) {
    match value {
        Value::String(text) => *text = visible(text, false),
        Value::Array(items) => items.iter_mut().for_each(|item| tidy(item, "")),
        Value::Object(fields) => {
            for (key, field) in fields {
                match field {
                    Value::String(text) if key == prose && !prose.is_empty() => *text = visible(text, true),
                    _ => tidy(field, ""),
                }
            }
        }
        _ => {}
    }
}

/// Unlike `one_line` it leaves spaces alone, which matter in a selector and in an example.
pub(super) fn visible(text: &str, keeps_lines: bool) -> String {
    let shown = |c: char| match c {
        ' '..='~' => Some(c),
        '\n' | '\t' if keeps_lines => Some(c),
        '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(' '),
        _ => (c.is_whitespace() || !one_line(c.encode_utf8(&mut [0; 4])).is_empty()).then_some(c),
    };
    text.replace("\r\n", "\n").chars().filter_map(shown).collect()
}
