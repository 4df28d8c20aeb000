//! `notes.json`: the library of each browser profile that has "Share with agents" on.

use std::cmp::Reverse;
use std::collections::HashSet;

use guide_protocol::notice::FileProblem;
use guide_tasks::library::{Item, ItemId, Library};

use crate::agent_file::AgentFile;
use crate::folder::Folder;
use crate::presence::{PresenceLock, PresenceLocks};
use crate::{Profile, Store, StoreError};

pub(crate) const FILE: &str = "notes.json";
pub(crate) const LOCK_PREFIX: &str = "notes-";

/// What one helper shares. The copy outlasts it, and its presence lock shows that the profile still exists.
pub struct Mirror {
    store: Store,
    presence: Option<PresenceLock>,
}

fn lock_prefix(profile: &str) -> String {
    format!("{LOCK_PREFIX}{profile}.")
}

impl Mirror {
    /// If it fails, the profile's old copy is taken away, since it may hold what has been deleted.
    /// The outer error says that even this failed.
    pub fn share(&mut self, profile: &Profile, library: &Library) -> Result<Result<(), StoreError>, StoreError> {
        match self.write(profile.name(), library) {
            Ok(()) => Ok(Ok(())),
            Err(error) => self.end(profile).map(|()| Err(error)),
        }
    }

    /// The last profile to stop sharing deletes the file.
    pub fn end(&mut self, profile: &Profile) -> Result<(), StoreError> {
        self.presence = None;
        self.store.retain_mirrors(|name| name != profile.name())
    }

    /// A new install cannot know the name that it had before. A profile that is only idle loses its
    /// copy too, and makes it again when its helper next starts.
    pub fn end_abandoned(&self) -> Result<(), StoreError> {
        let is_shared = |name: &str| {
            PresenceLocks::at(self.store.folder(), &lock_prefix(name)).is_ok_and(|locks| !locks.live.is_empty())
        };
        self.store.retain_mirrors(is_shared)
    }

    fn write(&mut self, profile: &str, library: &Library) -> Result<(), StoreError> {
        let agent_file = self.store.mirror_file();
        let locked = agent_file.file.lock()?;
        let prefix = lock_prefix(profile);
        if !self
            .presence
            .as_ref()
            .is_some_and(|lock| locked.folder.contains(&lock.name) && lock.name.starts_with(&prefix))
        {
            PresenceLocks::list(&locked.folder, LOCK_PREFIX)?.sweep(&locked.folder)?;
            self.presence = Some(PresenceLock::take(&locked, &prefix)?);
        }
        agent_file.rewrite(&locked, Some((profile, library)), |_| true)
    }
}

impl Store {
    fn mirror_file(&self) -> AgentFile {
        AgentFile { file: self.file(FILE), is_durable: true }
    }

    pub fn open_mirror(&self) -> Mirror {
        Mirror { store: self.clone(), presence: None }
    }

    /// Removes every profile's copy, and says whether there was any.
    pub fn clear_mirror(&self) -> Result<bool, StoreError> {
        let existed = self.mirror_file().file.exists()?;
        self.retain_mirrors(|_| false).map(|()| existed)
    }

    /// On a full disk the rest cannot be written back. The whole file then goes, since the browsers
    /// have the originals.
    fn retain_mirrors(&self, keep: impl Fn(&str) -> bool) -> Result<(), StoreError> {
        let agent_file = self.mirror_file();
        if !agent_file.file.exists()? {
            return Ok(());
        }
        let Ok(locked) = agent_file.file.lock() else {
            // The file must go even if its lock cannot be made.
            return Folder::open(self.folder())?.map_or(Ok(()), |folder| agent_file.discard(&folder));
        };
        match agent_file.rewrite::<Library>(&locked, None, keep) {
            Err(StoreError { problem: FileProblem::Disk { .. }, .. }) => agent_file.discard(&locked.folder),
            rewritten => rewritten,
        }
    }

    /// All profiles together, or nothing if none shares. It only reads.
    pub fn mirrored(&self) -> Result<Option<Library>, StoreError> {
        Ok(self.mirror_file().read()?.into_values().reduce(merged))
    }
}

fn merged(mut all: Library, other: Library) -> Library {
    append(&mut all.notes, other.notes);
    append(&mut all.recordings, other.recordings);
    all.signals.extend(other.signals);
    all.signals.sort_by_key(|press| press.at);
    all.images.extend(other.images);
    all.images.sort_by_key(|image| Reverse(image.at));
    let mut pages = HashSet::new();
    all.images.retain(|image| pages.insert((image.page.clone(), image.record)));
    all
}

/// Each profile numbers its own items, so one whose id is taken gets a free one.
fn append<T>(all: &mut Vec<Item<T>>, more: Vec<Item<T>>) {
    let taken: HashSet<ItemId> = all.iter().map(|item| item.id).collect();
    let used: HashSet<ItemId> = all.iter().chain(&more).map(|item| item.id).collect();
    let mut free = (1..=u32::MAX).map(ItemId).filter(|id| !used.contains(id));
    for item in more {
        let id = if taken.contains(&item.id) { free.next().unwrap_or(item.id) } else { item.id };
        all.push(Item { id, ..item });
    }
}
