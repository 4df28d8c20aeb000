//! A JSON file, taken apart one piece at a time. As a whole tree it could need a hundred times its size.

use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use super::ImportError;

/// The most bytes and brackets of one note or step. A drawing of fifty long strokes has less than half of either.
const LARGEST_PIECE: usize = 2 << 20;
const MOST_BRACKETS: usize = 40_000;

/// The text of one value, which is known to be well formed.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    pub fn new(text: &'a str) -> Result<Self, ImportError> {
        // Serde's own messages quote the file, so only the place is kept.
        match serde_json::from_str::<IgnoredAny>(text) {
            Ok(_) => Ok(Self(text.trim())),
            Err(error) => Err(ImportError::NotJson { line: error.line(), column: error.column() }),
        }
    }

    /// The items of a list, or the keys and values of an object in turn.
    fn parts(self, opening: char) -> Option<impl Iterator<Item = Self>> {
        let mut rest = self.0.strip_prefix(opening)?;
        Some(std::iter::from_fn(move || {
            rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
            let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            values.next()?.ok()?;
            let (part, after) = rest.split_at(values.byte_offset());
            rest = after;
            Some(Self(part))
        }))
    }

    /// Those fields of an object. One that is `null` counts as absent.
    pub fn fields<const N: usize>(self, keys: [&str; N]) -> [Option<Self>; N] {
        let mut found = [None; N];
        let mut parts = self.parts('{').into_iter().flatten();
        while let Some((key, value)) = parts.next().zip(parts.next()) {
            let key = key.text().unwrap_or_default();
            if let Some(at) = keys.iter().position(|&wanted| wanted == key) {
                found[at] = Some(value).filter(|value| value.0 != "null");
            }
        }
        found
    }

    pub fn items(self, most: usize, malformed: ImportError) -> Result<Vec<Self>, ImportError> {
        let items: Vec<Self> = self.parts('[').ok_or(malformed)?.take(most + 1).collect();
        if items.len() > most { Err(ImportError::TooMany) } else { Ok(items) }
    }

    pub fn text(self) -> Option<String> {
        serde_json::from_str(self.0).ok()
    }

    /// Parses the value. Gives nothing if it is too large or too deep.
    pub fn value(self) -> Option<Value> {
        let is_small = self.0.len() <= LARGEST_PIECE && self.0.matches(['{', '[']).count() <= MOST_BRACKETS;
        is_small.then(|| serde_json::from_str(self.0).ok()).flatten()
    }
}
