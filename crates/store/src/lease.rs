//! A lock file that shows that a helper is running. The system lets go of it however the helper
//! ends, so what a crash leaves behind counts for nothing.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::file::remove;
use crate::{Store, StoreError};

const SUFFIX: &str = ".lock";

pub(crate) struct Lease {
    pub name: String,
    path: PathBuf,
    _lock: File,
}

/// By the names of their files.
#[derive(Default)]
pub(crate) struct Leases {
    pub live: BTreeSet<String>,
    pub dead: BTreeSet<String>,
}

impl Lease {
    /// Needs the lock of the file that it is for, or a sweep could take it away before it is held.
    pub fn take(store: &Store, prefix: &str) -> io::Result<Self> {
        let name = format!("{prefix}{:016x}{SUFFIX}", RandomState::new().hash_one(SystemTime::now()));
        let path = store.folder.join(&name);
        let lock = guide_paths::open_private(&path)?;
        lock.lock()?;
        Ok(Self { name, path, _lock: lock })
    }

    /// The data folder may have been deleted under a running helper.
    pub fn exists(&self) -> bool {
        self.path.exists()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // One that stays is no longer locked, and the next sweep takes it.
        let _ = remove(&self.path);
    }
}

impl Store {
    pub(crate) fn leases(&self, prefix: &str) -> Result<Leases, StoreError> {
        let is_held = |name: &String| {
            let lease = File::open(self.folder.join(name));
            lease.is_ok_and(|lease| matches!(lease.try_lock_shared(), Err(TryLockError::WouldBlock)))
        };
        let (live, dead) = self.file_names(prefix, SUFFIX)?.into_iter().partition(is_held);
        Ok(Leases { live, dead })
    }

    pub(crate) fn sweep(&self, leases: &Leases) -> Result<(), StoreError> {
        let mut dead = leases.dead.iter().map(|name| self.folder.join(name));
        dead.try_for_each(|path| remove(&path).map_err(|error| StoreError::Disk(path, error)))
    }

    pub(crate) fn file_names(&self, prefix: &str, suffix: &str) -> Result<Vec<String>, StoreError> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| StoreError::Disk(self.folder.clone(), error))?,
        };
        Ok(entries
            .flatten()
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| name.starts_with(prefix) && name.ends_with(suffix))
            .collect())
    }
}
