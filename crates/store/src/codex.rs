//! The API key that Codex keeps. Its sign-in tokens are never used.

use std::io;
use std::path::PathBuf;

use guide_protocol::settings::Key;

use crate::file::{parse_object, read_bounded};

#[derive(Debug, thiserror::Error)]
pub enum CodexError {
    #[error("There is no {}: Codex isn’t signed in, or keeps its key in the system keyring. Paste an OpenAI key instead.", .0.display())]
    Missing(PathBuf),
    #[error("Codex is signed in with a ChatGPT plan, which has no API key. Paste an OpenAI key instead.")]
    PlanOnly,
    #[error("{} has no API key that can be read. Sign in to Codex again, or paste an OpenAI key.", .0.display())]
    Unreadable(PathBuf),
}

pub fn codex_key() -> Result<Key, CodexError> {
    let chosen = std::env::var_os("CODEX_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    let path = chosen.unwrap_or_else(|| std::env::home_dir().unwrap_or_default().join(".codex")).join("auth.json");
    let auth = match read_bounded(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(CodexError::Missing(path)),
        bytes => bytes.ok().and_then(|bytes| parse_object(&bytes).ok()).unwrap_or_default(),
    };
    match auth.get("OPENAI_API_KEY").and_then(|key| key.as_str()).map(Key::new) {
        Some(key) if !key.reveal().is_empty() => Ok(key),
        _ if auth.get("tokens").is_some_and(|tokens| tokens.is_object()) => Err(CodexError::PlanOnly),
        _ => Err(CodexError::Unreadable(path)),
    }
}
