//! The helper's private files. Each browser profile starts its own helper, so every change is a
//! locked read, edit and atomic write, and whatever this version does not know is written back.

mod backup;
mod codex;
mod copies;
mod credentials;
mod eyes;
mod file;
mod lease;
mod memory;
mod mirror;
mod profile;
mod purge;
mod settings;

use std::path::{Path, PathBuf};

pub use backup::Backup;
pub use codex::{CodexError, codex_key};
pub use credentials::{Credential, Source};
pub use eyes::{Eyes, EyesStamp};
pub use file::StoreError;
pub use mirror::Mirror;
pub use profile::Profile;
pub use purge::Ownership;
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

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A helper starts its log before anything else.
    pub fn has_helper_run(&self) -> bool {
        self.folder.join("helper.log").exists()
    }

    fn file(&self, name: &str) -> JsonFile {
        JsonFile(self.folder.join(name))
    }
}
