//! The manifest that tells a browser where the helper is, and which extensions may start it.

use std::path::PathBuf;

use guide_protocol::helper::{EXTENSION_ID, HOST_NAME};
use serde::{Deserialize, Serialize};

const STDIO: &str = "stdio";

#[derive(Deserialize, Serialize)]
pub struct HostManifest {
    name: String,
    description: String,
    pub path: PathBuf,
    r#type: String,
    pub allowed_origins: Vec<String>,
}

impl HostManifest {
    pub fn new(helper: &str, other_ids: &[String]) -> Self {
        Self {
            name: HOST_NAME.to_owned(),
            description: "The helper of Browser Guide".to_owned(),
            path: helper.into(),
            r#type: STDIO.to_owned(),
            allowed_origins: origins(other_ids),
        }
    }

    /// Gives nothing for one that a browser would refuse.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let manifest: Self = serde_json::from_slice(bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes)).ok()?;
        (manifest.name == HOST_NAME && manifest.r#type == STDIO && manifest.path.is_absolute()).then_some(manifest)
    }
}

/// The origin of our own extension, and those of any ids given to `init`.
pub fn origins(other_ids: &[String]) -> Vec<String> {
    let others = other_ids.iter().map(String::as_str).filter(|&id| id != EXTENSION_ID);
    [EXTENSION_ID].into_iter().chain(others).map(|id| format!("chrome-extension://{id}/")).collect()
}

pub fn parse_extension_id(text: &str) -> Result<String, &'static str> {
    let is_id = text.len() == EXTENSION_ID.len() && text.bytes().all(|letter| matches!(letter, b'a'..=b'p'));
    is_id.then(|| text.to_owned()).ok_or("an id is 32 letters from a to p, as chrome://extensions shows it")
}
