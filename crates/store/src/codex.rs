//! The API key that Codex keeps. Its sign-in tokens are never used.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::PathBuf;

use guide_protocol::notice::HelperNotice;
use guide_protocol::settings::Key;

use crate::file::{LARGEST, parse_object};

/// The file is in Codex's folder and not in ours, so it may be a link.
pub fn codex_key() -> Result<Key, HelperNotice> {
    let chosen = std::env::var_os("CODEX_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let path = chosen.unwrap_or_else(|| std::env::home_dir().unwrap_or_default().join(".codex")).join("auth.json");
    let file = path.display().to_string();
    let mut bytes = Vec::new();
    let auth = match File::open(&path).and_then(|auth| auth.take(LARGEST).read_to_end(&mut bytes)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Err(HelperNotice::CodexAbsent { file }),
        read => read.ok().and_then(|_| parse_object(&bytes).ok()).unwrap_or_default(),
    };
    match auth.get("OPENAI_API_KEY").and_then(|key| key.as_str()).map(Key::new) {
        Some(key) if !key.reveal().is_empty() => Ok(key),
        _ if auth.get("tokens").is_some_and(|tokens| tokens.is_object()) => Err(HelperNotice::CodexPlanOnly),
        _ => Err(HelperNotice::CodexUnreadable { file }),
    }
}
