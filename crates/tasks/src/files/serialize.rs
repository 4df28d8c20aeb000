//! JSON text for the exporters.

use serde::Serialize;
use serde_json::Value;

/// A string literal of JSON and JavaScript. It stays on one line, so it is safe in a comment too.
pub(super) fn quoted(text: &str) -> String {
    Value::from(text).to_string().replace('\u{2028}', "\\u2028").replace('\u{2029}', "\\u2029")
}

pub(super) fn pretty(file: &impl Serialize) -> String {
    // Only a map whose keys are not strings can fail, and these types have none.
    serde_json::to_string_pretty(file).unwrap_or_default() + "\n"
}
