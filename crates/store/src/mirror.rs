//! `notes.json`: the library of each browser profile that has "Share with agents" on.

use std::cmp::Reverse;
use std::collections::HashSet;

use guide_tasks::library::{Item, ItemId, Library};

use crate::copies::Copies;
use crate::lease::Lease;
use crate::{Profile, Store, StoreError};

pub(crate) const FILE: &str = "notes.json";
pub(crate) const LEASE_PREFIX: &str = "notes-";

/// What one helper shares. The copy outlasts it, and its lease shows that the profile still exists.
pub struct Mirror {
    store: Store,
    lease: Option<Lease>,
}

fn lease_prefix(profile: &str) -> String {
    format!("{LEASE_PREFIX}{profile}.")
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
        self.lease = None;
        self.store.retain_mirrors(|name| name != profile.name())
    }

    /// A new install cannot know the name that it had before. A profile that is only idle loses its
    /// copy too, and makes it again when its helper next starts.
    pub fn end_abandoned(&self) -> Result<(), StoreError> {
        let is_shared = |name: &str| self.store.leases(&lease_prefix(name)).is_ok_and(|leases| !leases.live.is_empty());
        self.store.retain_mirrors(is_shared)
    }

    fn write(&mut self, profile: &str, library: &Library) -> Result<(), StoreError> {
        let copies = self.store.mirror_file();
        let _lock = copies.file.lock()?;
        let prefix = lease_prefix(profile);
        if !self.lease.as_ref().is_some_and(|lease| lease.exists() && lease.name.starts_with(&prefix)) {
            self.store.sweep(&self.store.leases(LEASE_PREFIX)?)?;
            self.lease = Some(Lease::take(&self.store, &prefix).map_err(|error| copies.file.disk(error))?);
        }
        copies.rewrite(Some((profile, library)), |_| true)
    }
}

impl Store {
    fn mirror_file(&self) -> Copies {
        Copies { file: self.file(FILE), is_durable: true }
    }

    pub fn open_mirror(&self) -> Mirror {
        Mirror { store: self.clone(), lease: None }
    }

    /// Removes every profile's copy, and says whether there was any.
    pub fn clear_mirror(&self) -> Result<bool, StoreError> {
        let existed = self.mirror_file().exists();
        self.retain_mirrors(|_| false).map(|()| existed)
    }

    /// On a full disk the rest cannot be written back. The whole file then goes, since the browsers
    /// have the originals.
    fn retain_mirrors(&self, keep: impl Fn(&str) -> bool) -> Result<(), StoreError> {
        let copies = self.mirror_file();
        if !copies.exists() {
            return Ok(());
        }
        // The lock is held until the file has gone. Without one, it goes all the same.
        let lock = copies.file.lock();
        match lock.as_ref().map(|_| copies.rewrite::<Library>(None, keep)) {
            Ok(Err(StoreError::Disk(..))) | Err(_) => copies.discard(),
            Ok(rewritten) => rewritten,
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
    all.signals.sort_by_key(|signal| signal.at);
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
