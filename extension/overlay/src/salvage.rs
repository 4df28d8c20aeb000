//! Takes what is still whole out of a stored library that no longer parses.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::shelf::Contents;

/// Damage may be to the JSON itself, so each object is tried where it stands. All that is left over is kept as text.
/// The backup's name is not kept: the last good backup is then offered, and not written over.
pub(crate) fn contents(json: &str) -> Contents {
    let mut contents = Contents::default();
    let mut left_over = String::new();
    let mut rest = json;
    while let Some(start) = rest.find('{') {
        let length = first_value(&rest[start..]).and_then(|(item, length)| take(&mut contents, item).map(|()| length));
        left_over.push_str(&rest[..start + usize::from(length.is_none())]);
        rest = &rest[start + length.unwrap_or(1)..];
    }
    left_over.push_str(rest);

    let library = &contents.library;
    let ids = library.notes.iter().map(|note| note.id.0).chain(library.recordings.iter().map(|it| it.id.0));
    contents.last_id = ids.chain(member(&left_over, "lastId")).max().unwrap_or_default();
    contents.profile = member(&left_over, "profile").unwrap_or_default();
    contents.shares_with_agents = !contents.profile.is_empty() && member(&left_over, "sharesWithAgents") == Some(true);
    // With its name lost, a copy for agents could never be removed otherwise.
    contents.is_new_install = contents.profile.is_empty();
    contents.damaged.push(left_over);
    contents
}

fn take(contents: &mut Contents, item: Value) -> Option<()> {
    let library = &mut contents.library;
    let has = |key: &str| item.get(key).is_some();
    match (item["id"].is_u64(), has("steps")) {
        (true, true) => library.recordings.push(serde_json::from_value(item).ok()?),
        (true, false) if has("page") => library.notes.push(serde_json::from_value(item).ok()?),
        _ if has("jpeg") => library.images.push(serde_json::from_value(item).ok()?),
        _ if has("label") && has("at") => library.signals.push(serde_json::from_value(item).ok()?),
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
