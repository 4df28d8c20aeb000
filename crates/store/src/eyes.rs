//! `eyes.json`: the pages that are lent to agents.
//!
//! Each helper's entry is named after its lease, and counts only while that is held.

use std::collections::BTreeSet;
use std::fs;
use std::time::SystemTime;

use guide_protocol::eyes::EyesPage;
use serde::{Deserialize, Serialize};

use crate::copies::Copies;
use crate::lease::{Lease, Leases};
use crate::{Store, StoreError};

pub(crate) const LEASE_PREFIX: &str = "eyes-";

#[derive(Default, Deserialize, Serialize)]
struct Lent {
    pages: Vec<EyesPage>,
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

impl Store {
    pub const EYES_FILE: &str = "eyes.json";

    pub(crate) fn eyes_file(&self) -> Copies {
        Copies { file: self.file(Self::EYES_FILE), is_durable: false }
    }

    /// Sweeps up after helpers that died. If none did, no file is touched until something is lent.
    pub fn open_eyes(&self) -> Eyes {
        let mut eyes = Eyes { store: self.clone(), lent: Lent::default(), lease: None };
        if let Ok(Leases { live, dead }) = self.leases(LEASE_PREFIX)
            && (!dead.is_empty() || live.is_empty() && self.eyes_file().exists())
        {
            // What stays is still off to every reader, and the first page lent reports the cause.
            let _ = eyes.publish();
        }
        eyes
    }

    /// The pages of every live helper, as the file has them: their indexes are unchecked. It only reads.
    pub fn lent(&self) -> Result<Vec<EyesPage>, StoreError> {
        let entries = self.eyes_file().read::<Lent>();
        let live = self.leases(LEASE_PREFIX)?.live;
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
            lenders: self.leases(LEASE_PREFIX).unwrap_or_default().live,
        }
    }
}

impl Eyes {
    /// Replaces that tab's page. One that does not fit is lent as unread, so the old one is not
    /// taken for it.
    pub fn lend(&mut self, page: EyesPage) -> Result<(), StoreError> {
        let unread = EyesPage { snapshot: None, is_stale: true, ..page.clone() };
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

    fn replace(&mut self, page: EyesPage) {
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
        } else if !self.lease.as_ref().is_some_and(Lease::exists) {
            self.lease = Some(Lease::take(&self.store, LEASE_PREFIX).map_err(|error| copies.file.disk(error))?);
        }
        let leases = self.store.leases(LEASE_PREFIX)?;
        let own = self.lease.as_ref().map(|lease| (&*lease.name, &self.lent));
        copies.rewrite(own, |name| leases.live.contains(name))?;
        self.store.sweep(&leases)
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
