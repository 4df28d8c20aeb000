//! The data folder, opened for one operation. Its errors name the file that they are about.
//!
//! It is opened afresh each time, because it may be deleted or moved under a running helper.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use guide_paths::{Access, FolderError, PrivateFolder};

use crate::error::StoreError;

pub(crate) struct Folder {
    path: PathBuf,
    private: PrivateFolder,
}

impl Folder {
    /// Absent if nothing has been stored yet.
    pub fn open(path: &Path) -> Result<Option<Self>, StoreError> {
        match PrivateFolder::open(path) {
            Ok(private) => Ok(Some(Self { path: path.to_owned(), private })),
            Err(error) if error.is_not_found() => Ok(None),
            Err(error) => Err(StoreError::disk(path.to_owned(), error)),
        }
    }

    pub fn create(path: &Path) -> Result<Self, StoreError> {
        let private = PrivateFolder::create(path).map_err(|error| StoreError::disk(path.to_owned(), error))?;
        Ok(Self { path: path.to_owned(), private })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn contains(&self, name: &str) -> bool {
        self.private.contains(name)
    }

    pub fn file_names(&self, prefix: &str, suffix: &str) -> Result<Vec<String>, StoreError> {
        let mut names = self.private.file_names().map_err(|error| StoreError::disk(self.path.clone(), error))?;
        names.retain(|name| name.starts_with(prefix) && name.ends_with(suffix));
        Ok(names)
    }

    pub fn open_file(&self, name: &str, access: Access) -> Result<File, StoreError> {
        self.private.open_file(name, access).map_err(|error| self.error(name, error))
    }

    /// Absent if there is no such file. It stops one byte past `limit`, so the caller can tell one too large.
    pub fn read(&self, name: &str, limit: u64) -> Result<Option<Vec<u8>>, StoreError> {
        let file = match self.private.open_file(name, Access::Read) {
            Err(error) if error.is_not_found() => return Ok(None),
            opened => opened.map_err(|error| self.error(name, error))?,
        };
        let mut bytes = Vec::new();
        file.take(limit + 1).read_to_end(&mut bytes).map_err(|error| self.error(name, error))?;
        Ok(Some(bytes))
    }

    /// Waits for an exclusive lock. The system releases it when the file is dropped or the process ends.
    pub fn lock(&self, name: &str) -> Result<File, StoreError> {
        let file = self.open_file(name, Access::Write)?;
        file.lock().map_err(|error| self.error(name, error))?;
        Ok(file)
    }

    /// Replaces a file atomically, under its lock. `is_durable` is whether it must outlast a power cut.
    pub fn write(&self, name: &str, bytes: &[u8], is_durable: bool) -> Result<(), StoreError> {
        let draft = draft_of(name);
        let write = || {
            self.private.remove(&draft)?;
            let mut file = self.private.open_file(&draft, Access::Append)?;
            file.write_all(bytes)?;
            if is_durable {
                file.sync_all()?;
            }
            self.private.rename(&draft, name)
        };
        write().map_err(|error| {
            // Half a draft would keep a full disk full.
            let _ = self.private.remove(&draft);
            self.error(name, error)
        })
    }

    pub fn rename(&self, from: &str, to: &str) -> Result<(), StoreError> {
        self.private.rename(from, to).map_err(|error| self.error(from, error))
    }

    /// A file that is not there counts as removed.
    pub fn remove(&self, name: &str) -> Result<(), StoreError> {
        self.private.remove(name).map_err(|error| self.error(name, error))
    }

    pub fn error(&self, name: &str, error: impl Into<FolderError>) -> StoreError {
        StoreError::disk(self.path.join(name), error)
    }
}

/// The name is fixed, so a draft that a killed helper leaves, with any key in it, goes at the next write.
pub(crate) fn draft_of(name: &str) -> String {
    format!("{name}.draft")
}
