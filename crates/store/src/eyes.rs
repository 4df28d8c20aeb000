//! `eyes.json`: the pages of the tabs that have Eyes on, for agents to read.
//!
//! Each helper's entry is named after its presence lock, and counts only while that is held.

use std::collections::BTreeSet;
use std::time::SystemTime;

use guide_paths::Access;
use guide_protocol::eyes::EyesPage;
use guide_protocol::notice::FileProblem;
use serde::{Deserialize, Serialize};

use crate::agent_file::AgentFile;
use crate::folder::Folder;
use crate::presence::{PresenceLock, PresenceLocks};
use crate::{Store, StoreError};

pub(crate) const LOCK_PREFIX: &str = "eyes-";

#[derive(Default, Deserialize, Serialize)]
struct Entry {
    pages: Vec<EyesPage>,
}

/// The pages that one helper shows to agents. Dropping it removes them all.
pub struct Eyes {
    store: Store,
    entry: Entry,
    /// Held while there is a page.
    presence: Option<PresenceLock>,
}

/// Differs once the file has been written again or a helper has ended. Taking one reads no page.
#[derive(Default, PartialEq)]
pub struct EyesStamp {
    written: Option<(SystemTime, u64)>,
    helpers: BTreeSet<String>,
}

impl Store {
    pub const EYES_FILE: &str = "eyes.json";

    pub(crate) fn eyes_file(&self) -> AgentFile {
        AgentFile { file: self.file(Self::EYES_FILE), is_durable: false }
    }

    /// Removes the pages of helpers that died. If none did, no file is touched until a page is shown.
    pub fn open_eyes(&self) -> Eyes {
        let mut eyes = Eyes { store: self.clone(), entry: Entry::default(), presence: None };
        if let Ok(PresenceLocks { live, stale }) = PresenceLocks::at(self.folder(), LOCK_PREFIX)
            && (!stale.is_empty() || live.is_empty() && self.eyes_file().file.exists() == Ok(true))
        {
            // Readers ignore a dead helper's pages anyway, and the first `show` reports the cause.
            let _ = eyes.publish();
        }
        eyes
    }

    /// The pages of every live helper, as the file has them: their indexes are unchecked. It only reads.
    pub fn eyes_pages(&self) -> Result<Vec<EyesPage>, StoreError> {
        let entries = self.eyes_file().read::<Entry>();
        let live = PresenceLocks::at(self.folder(), LOCK_PREFIX)?.live;
        match entries {
            // A power cut can leave half a file. With no helper running, there are no pages.
            Err(StoreError { problem: FileProblem::Damaged { .. }, .. }) if live.is_empty() => Ok(Vec::new()),
            entries => Ok(entries?
                .into_iter()
                .filter(|(name, _)| live.contains(name))
                .flat_map(|(_, entry)| entry.pages)
                .collect()),
        }
    }

    pub fn eyes_stamp(&self) -> EyesStamp {
        let Ok(Some(folder)) = Folder::open(self.folder()) else { return EyesStamp::default() };
        let file = folder.open_file(Self::EYES_FILE, Access::Read).ok().and_then(|file| file.metadata().ok());
        EyesStamp {
            written: file.and_then(|file| Some((file.modified().ok()?, file.len()))),
            helpers: PresenceLocks::list(&folder, LOCK_PREFIX).unwrap_or_default().live,
        }
    }
}

impl Eyes {
    /// Replaces that tab's page. One that does not fit is shown as unread, so the old one is not
    /// taken for it.
    pub fn show(&mut self, page: EyesPage) -> Result<(), StoreError> {
        let unread = EyesPage { snapshot: None, is_stale: true, ..page.clone() };
        self.replace(page);
        match self.write() {
            Err(error @ StoreError { problem: FileProblem::Full { .. }, .. }) => {
                self.replace(unread);
                self.publish().and(Err(error))
            }
            written => written.inspect_err(|_| self.presence = None),
        }
    }

    pub fn hide(&mut self, tab: i32) -> Result<(), StoreError> {
        let before = self.entry.pages.len();
        self.entry.pages.retain(|page| page.tab != tab);
        if self.entry.pages.len() == before { Ok(()) } else { self.publish() }
    }

    fn replace(&mut self, page: EyesPage) {
        self.entry.pages.retain(|shown| shown.tab != page.tab);
        self.entry.pages.push(page);
    }

    /// If the file cannot be written, the presence lock is released, which hides all of this helper's
    /// pages: a full disk must not keep a hidden page in view. The next write restores the rest.
    fn publish(&mut self) -> Result<(), StoreError> {
        self.write().inspect_err(|_| self.presence = None)
    }

    fn write(&mut self) -> Result<(), StoreError> {
        let agent_file = self.store.eyes_file();
        let locked = agent_file.file.lock()?;
        // The data folder may have been deleted under a running helper, and the lock's file with it.
        let is_present = self.presence.as_ref().is_some_and(|lock| locked.folder.contains(&lock.name));
        if self.entry.pages.is_empty() {
            self.presence = None;
        } else if !is_present {
            self.presence = Some(PresenceLock::take(&locked, LOCK_PREFIX)?);
        }
        let locks = PresenceLocks::list(&locked.folder, LOCK_PREFIX)?;
        let own = self.presence.as_ref().map(|lock| (&*lock.name, &self.entry));
        agent_file.rewrite(&locked, own, |name| locks.live.contains(name))?;
        locks.sweep(&locked.folder)
    }
}

impl Drop for Eyes {
    fn drop(&mut self) {
        if !std::mem::take(&mut self.entry.pages).is_empty() {
            // If this fails, the pages are hidden all the same.
            let _ = self.publish();
        }
    }
}
