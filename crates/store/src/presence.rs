//! A lock file that shows that a helper is running. The system releases the lock however the helper
//! ends, so a file that a crash leaves behind is seen to be stale.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use guide_paths::Access;

use crate::error::StoreError;
use crate::file::Locked;
use crate::folder::Folder;

const SUFFIX: &str = ".lock";

/// Dropping it removes its file.
pub(crate) struct PresenceLock {
    pub name: String,
    folder: PathBuf,
    _lock: File,
}

impl PresenceLock {
    /// It needs the lock of the file that it is for, or a sweep could remove it before it is held.
    pub fn take(locked: &Locked, prefix: &str) -> Result<Self, StoreError> {
        let name = format!("{prefix}{:016x}{SUFFIX}", RandomState::new().hash_one(SystemTime::now()));
        Ok(Self { _lock: locked.folder.lock(&name)?, name, folder: locked.folder.path().to_owned() })
    }
}

impl Drop for PresenceLock {
    fn drop(&mut self) {
        if let Ok(Some(folder)) = Folder::open(&self.folder) {
            // A file that stays is no longer locked, and the next sweep removes it.
            let _ = folder.remove(&self.name);
        }
    }
}

/// The names of the presence locks that start with one prefix.
#[derive(Default)]
pub(crate) struct PresenceLocks {
    pub live: BTreeSet<String>,
    pub stale: BTreeSet<String>,
}

impl PresenceLocks {
    pub fn at(folder: &Path, prefix: &str) -> Result<Self, StoreError> {
        Folder::open(folder)?.map_or(Ok(Self::default()), |folder| Self::list(&folder, prefix))
    }

    pub fn list(folder: &Folder, prefix: &str) -> Result<Self, StoreError> {
        let is_held = |name: &String| {
            let file = folder.open_file(name, Access::Read);
            file.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
        };
        let (live, stale) = folder.file_names(prefix, SUFFIX)?.into_iter().partition(is_held);
        Ok(Self { live, stale })
    }

    /// Removes the stale ones.
    pub fn sweep(&self, folder: &Folder) -> Result<(), StoreError> {
        self.stale.iter().try_for_each(|name| folder.remove(name))
    }
}
