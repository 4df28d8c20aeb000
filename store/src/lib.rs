//! The helper's private files. Each browser profile starts its own helper, so every change is a
//! locked read, edit and atomic write, and whatever this version does not know is written back.

mod codex;
mod credentials;
mod file;
mod memory;
mod settings;

use std::path::PathBuf;

pub use codex::{CodexError, codex_key};
pub use credentials::{Credential, Source};
pub use file::StoreError;
pub use settings::Settings;

use file::JsonFile;

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    fn file(&self, name: &str) -> JsonFile {
        JsonFile(self.folder.join(name))
    }
}
