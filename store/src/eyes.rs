//! `eyes.json`: the pages that are lent to agents.
//!
//! Each helper's entry is named after a file that it keeps locked. The system lets go of that lock
//! however the helper ends, so what a crash leaves behind counts for nothing.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use guide_core::messages::eyes::LentPage;
use serde::{Deserialize, Serialize};

use crate::copies::{Copies, remove};
use crate::{Store, StoreError};

const LEASE_PREFIX: &str = "eyes-";
const LEASE_SUFFIX: &str = ".lock";

#[derive(Default, Deserialize, Serialize)]
struct Lent {
    pages: Vec<LentPage>,
}

/// What one helper lends. Dropping it withdraws everything.
pub struct Eyes {
    store: Store,
    lent: Lent,
    /// Held while something is lent.
    lease: Option<Lease>,
}

/// Differs once the file has been written again or a helper has ended. It costs no reading of pages.
#[derive(PartialEq)]
pub struct EyesStamp {
    written: Option<(SystemTime, u64)>,
    lenders: BTreeSet<String>,
}

struct Lease {
    name: String,
    path: PathBuf,
    _lock: File,
}

impl Lease {
    /// Needs the lock of `eyes.json`, or a sweep could take the file away before it is held.
    fn take(store: &Store) -> io::Result<Self> {
        let name = format!("{LEASE_PREFIX}{:016x}{LEASE_SUFFIX}", RandomState::new().hash_one(SystemTime::now()));
        let path = store.folder.join(&name);
        let lock = guide_home::open_private(&path)?;
        lock.lock()?;
        Ok(Self { name, path, _lock: lock })
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // One that stays is no longer locked, and the next sweep takes it.
        let _ = remove(&self.path);
    }
}

impl Store {
    pub const EYES_FILE: &str = "eyes.json";

    fn eyes_file(&self) -> Copies {
        Copies { file: self.file(Self::EYES_FILE), is_durable: false }
    }

    /// Sweeps up after helpers that died. If none did, no file is touched until something is lent.
    pub fn open_eyes(&self) -> Eyes {
        let mut eyes = Eyes { store: self.clone(), lent: Lent::default(), lease: None };
        if let Ok((live, dead)) = self.leases()
            && (!dead.is_empty() || live.is_empty() && self.eyes_file().exists())
        {
            // What stays is still off to every reader, and the first page lent reports the cause.
            let _ = eyes.publish();
        }
        eyes
    }

    /// The pages of every live helper, as the file has them: their indexes are unchecked. It only reads.
    pub fn lent(&self) -> Result<Vec<LentPage>, StoreError> {
        let entries = self.eyes_file().read::<Lent>();
        let (live, _) = self.leases()?;
        match entries {
            // A power cut can leave half a file, and then nothing is lent.
            Err(StoreError::Damaged(..)) if live.is_empty() => Ok(Vec::new()),
            entries => Ok(entries?
                .into_iter()
                .filter(|(name, _)| live.contains(name))
                .flat_map(|(_, lent)| lent.pages)
                .collect()),
        }
    }

    pub fn eyes_stamp(&self) -> EyesStamp {
        let file = fs::metadata(self.eyes_file().file.0).ok();
        EyesStamp {
            written: file.and_then(|file| Some((file.modified().ok()?, file.len()))),
            lenders: self.leases().unwrap_or_default().0,
        }
    }

    /// The names of those that are held, and of those that are not.
    fn leases(&self) -> Result<(BTreeSet<String>, BTreeSet<String>), StoreError> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Default::default()),
            entries => entries.map_err(|error| StoreError::Disk(self.folder.clone(), error))?,
        };
        let is_held = |name: &String| {
            let lease = File::open(self.folder.join(name));
            lease.is_ok_and(|lease| matches!(lease.try_lock_shared(), Err(TryLockError::WouldBlock)))
        };
        Ok(entries
            .flatten()
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| name.starts_with(LEASE_PREFIX) && name.ends_with(LEASE_SUFFIX))
            .partition(is_held))
    }
}

impl Eyes {
    /// Replaces that tab's page. One that does not fit is lent as unread, so the old one is not
    /// taken for it.
    pub fn lend(&mut self, page: LentPage) -> Result<(), StoreError> {
        let unread = LentPage { snapshot: None, is_stale: true, ..page };
        self.replace(page);
        match self.write() {
            Err(error @ StoreError::TooLarge(..)) => {
                self.replace(unread);
                self.publish().and(Err(error))
            }
            written => written.inspect_err(|_| self.lease = None),
        }
    }

    pub fn withdraw(&mut self, tab: i32) -> Result<(), StoreError> {
        let before = self.lent.pages.len();
        self.lent.pages.retain(|page| page.tab != tab);
        if self.lent.pages.len() == before { Ok(()) } else { self.publish() }
    }

    fn replace(&mut self, page: LentPage) {
        self.lent.pages.retain(|lent| lent.tab != page.tab);
        self.lent.pages.push(page);
    }

    /// When the file cannot be brought up to date, giving up the lease turns off all that it holds
    /// of this helper: a full disk must not keep a withdrawn page in view. The next write restores the rest.
    fn publish(&mut self) -> Result<(), StoreError> {
        self.write().inspect_err(|_| self.lease = None)
    }

    fn write(&mut self) -> Result<(), StoreError> {
        let copies = self.store.eyes_file();
        let _lock = copies.file.lock()?;
        if self.lent.pages.is_empty() {
            self.lease = None;
        } else if !self.lease.as_ref().is_some_and(|lease| lease.path.exists()) {
            self.lease = Some(Lease::take(&self.store).map_err(|error| copies.file.disk(error))?);
        }
        let (live, dead) = self.store.leases()?;
        copies.rewrite(self.lease.as_ref().map(|lease| (&*lease.name, &self.lent)), |name| live.contains(name))?;
        dead.iter().try_for_each(|name| remove(&self.store.folder.join(name))).map_err(|error| copies.file.disk(error))
    }
}

impl Drop for Eyes {
    fn drop(&mut self) {
        if !std::mem::take(&mut self.lent.pages).is_empty() {
            // If this fails, the pages are off all the same.
            let _ = self.publish();
        }
    }
}
