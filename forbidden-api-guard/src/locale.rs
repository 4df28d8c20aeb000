//! The translations of the manifest's words: plain messages, for listed locales.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Finding;
use crate::policy::ManifestPolicy;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    #[serde(rename = "message")]
    _message: String,
}

pub(crate) fn is_listed(file: &str, policy: &ManifestPolicy) -> bool {
    let locale = file.strip_prefix("_locales/").and_then(|rest| rest.strip_suffix("/messages.json"));
    locale.is_some_and(|locale| policy.locales.has(locale))
}

pub(crate) fn check(file: &str, text: &str) -> Vec<Finding> {
    match serde_json::from_str::<BTreeMap<String, Entry>>(text.trim_start_matches('\u{FEFF}')) {
        Ok(_) => Vec::new(),
        Err(error) => {
            vec![Finding::new(file, Some(error.line()), "locale", format!("it may hold only messages: {error}"))]
        }
    }
}
