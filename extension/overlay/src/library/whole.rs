//! Reads a library that is one JSON text: a backup, or what version 0.1 stored.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::contents::{Contents, Header, VERSION};
use crate::boundary::is_newer_than;

/// Gives nothing for what a newer version wrote. Damage costs only the items that it touches.
pub(super) fn read(json: &str) -> Option<Contents> {
    let mut contents = match serde_json::from_str::<Contents>(json) {
        Ok(contents) => (contents.header.version <= VERSION).then_some(contents),
        Err(_) => (!is_newer_than(json, VERSION)).then(|| salvage(json)),
    }?;
    contents.header.version = VERSION;
    contents.put_in_order();
    Some(contents)
}

/// Damage may be to the JSON itself, so each object is tried where it stands. All that is left over is kept as text.
fn salvage(json: &str) -> Contents {
    let mut contents = Contents::default();
    let mut left_over = String::new();
    let mut rest = json;
    while let Some(start) = rest.find('{') {
        let length = first_value(&rest[start..])
            .and_then(|(item, length)| take(&mut contents, &item, &rest[start..][..length]).map(|()| length));
        left_over.push_str(&rest[..start + usize::from(length.is_none())]);
        rest = &rest[start + length.unwrap_or(1)..];
    }
    left_over.push_str(rest);
    contents.header = salvage_header(&left_over);
    contents.damaged.push(left_over);
    contents
}

/// The backup's name is not kept: the last good backup is then offered, and not written over.
pub(super) fn salvage_header(text: &str) -> Header {
    let profile: String = member(text, "profile").unwrap_or_default();
    Header {
        last_id: member(text, "lastId").unwrap_or_default(),
        shares_with_agents: !profile.is_empty() && member(text, "sharesWithAgents") == Some(true),
        // With its name lost, a copy for agents could never be removed otherwise.
        is_new_install: profile.is_empty(),
        profile,
        ..Header::default()
    }
}

fn take(contents: &mut Contents, item: &Value, json: &str) -> Option<()> {
    let library = &mut contents.library;
    let has = |key: &str| item.get(key).is_some();
    match (item["id"].is_u64(), has("steps")) {
        (true, true) => library.recordings.push(serde_json::from_str(json).ok()?),
        (true, false) if has("page") => library.notes.push(serde_json::from_str(json).ok()?),
        _ if has("jpeg") => library.images.push(serde_json::from_str(json).ok()?),
        _ if has("label") && has("at") => library.signals.push(serde_json::from_str(json).ok()?),
        _ => return None,
    }
    Some(())
}

/// With its length in bytes.
fn first_value<T: DeserializeOwned>(text: &str) -> Option<(T, usize)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    Some((values.next()?.ok()?, values.byte_offset()))
}

fn member<T: DeserializeOwned>(text: &str, key: &str) -> Option<T> {
    first_value(text.split_once(&format!("\"{key}\":"))?.1).map(|(value, _)| value)
}
