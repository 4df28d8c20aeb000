//! Reads a file of any kind that can be imported.

use encoding_rs::UTF_8;

use super::errors::ImportError;
use super::imported::Imported;
use super::json::Json;
use super::limits::LARGEST_FILE;
use super::{from_recorder, own};

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark, as Windows tools save it.
pub fn decode(bytes: &[u8]) -> Result<String, ImportError> {
    if bytes.len() > LARGEST_FILE {
        return Err(ImportError::TooLarge);
    }
    let (text, _, is_malformed) = UTF_8.decode(bytes);
    if is_malformed { Err(ImportError::NotText) } else { Ok(text.into_owned()) }
}

/// Reads a guide, a library or a Chrome DevTools Recorder file. A damaged item of a library is left out.
pub fn import(text: &str) -> Result<Imported, ImportError> {
    if text.len() > LARGEST_FILE {
        return Err(ImportError::TooLarge);
    }
    // No JSON holds a NUL, and a line and column would be no help in a binary file.
    if text.contains('\0') {
        return Err(ImportError::NotText);
    }
    let file = Json::new(text)?;
    match file.fields(["format", "version", "title", "steps"]) {
        [Some(format), version, ..] => own::read(file, format, version),
        [None, _, Some(title), Some(steps)] => from_recorder::read(title, steps),
        _ => Err(ImportError::UnknownKind),
    }
}
