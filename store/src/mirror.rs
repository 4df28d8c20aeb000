//! `notes.json`: the library of each browser profile that has "Share with agents" on.

use std::cmp::Reverse;
use std::collections::HashSet;

use guide_core::library::{Item, ItemId, Library};

use crate::copies::Copies;
use crate::{Store, StoreError};

impl Store {
    fn mirror_file(&self) -> Copies {
        Copies { file: self.file("notes.json"), is_durable: true }
    }

    /// With no `library` the profile shares nothing, and the last such profile deletes the file.
    pub fn mirror(&self, profile: &str, library: Option<&Library>) -> Result<(), StoreError> {
        let copies = self.mirror_file();
        if library.is_none() && !copies.exists() {
            return Ok(());
        }
        let _lock = copies.file.lock()?;
        copies.rewrite(library.map(|library| (profile, library)), |name| name != profile)
    }

    /// For the copy of a profile that has gone, which no switch can reach. Says whether there was any.
    pub fn clear_mirror(&self) -> Result<bool, StoreError> {
        let copies = self.mirror_file();
        if !copies.exists() {
            return Ok(false);
        }
        let _lock = copies.file.lock()?;
        copies.rewrite::<Library>(None, |_| false).map(|()| true)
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
