//! Keeps the library in the browser. A change is made whole or not at all.

use guide_i18n::say;

use super::contents::Contents;
use super::records::{self, Difference, Size};
use super::whole;
use crate::boundary::to_json;
use crate::outbox::Outbox;
use crate::{Effect, Stores};

/// Chrome gives an extension 10 MB for all that it keeps in its own storage.
const TEXT_MEGABYTES: usize = 9;
/// Together with the text, they must fit in one message to the helper.
const IMAGE_MEGABYTES: usize = 32;

#[derive(Default)]
pub(super) struct Storage {
    contents: Contents,
    size: Size,
    revision: u32,
    lock: Option<Lock>,
    /// Their database could not be read, so they are neither changed nor backed up.
    lacks_images: bool,
    /// The records were migrated or repaired, and are all to be written anew.
    needs_rewrite: bool,
    /// The keys whose stored records may differ from the contents, since a write of theirs has failed or is yet to come.
    unsaved: Vec<String>,
    /// What version 0.1 stored is still there, until a write of all the records takes its place.
    is_migrating: bool,
}

/// Why what is stored is never written over.
enum Lock {
    /// It is from a newer version, and this is its text.
    Foreign(String),
    Unreadable,
}

impl Storage {
    pub fn restore(stored: &Stores) -> Self {
        let foreign = |text: String| Self { lock: Some(Lock::Foreign(text)), ..Self::default() };
        let Some((mut contents, needs_repair)) = records::read(&stored.records, !stored.lacks_images) else {
            return foreign(to_json(&stored.records));
        };
        match stored.library.as_deref().map(|old| whole::read(old).ok_or(old)) {
            // Images are written first, so they may be all that an earlier migration left.
            Some(Ok(mut old)) if contents.has_only_images() => {
                old.absorb(contents);
                contents = old;
            }
            Some(Ok(old)) => _ = contents.absorb(old),
            Some(Err(old)) => return foreign(old.to_owned()),
            None => {}
        }
        let is_migrating = stored.library.is_some();
        let is_rewritten = (needs_repair || is_migrating) && !stored.lacks_images;
        Self {
            contents,
            size: Size::of(&stored.records),
            revision: 0,
            // A migration must be able to write the images too.
            lock: (stored.lacks_images && is_migrating).then_some(Lock::Unreadable),
            lacks_images: stored.lacks_images,
            needs_rewrite: is_rewritten,
            unsaved: stored.records.keys().filter(|_| is_rewritten).cloned().collect(),
            is_migrating,
        }
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    /// Rises with each change.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn bytes(&self) -> usize {
        self.size.text + self.size.images
    }

    pub fn spare_bytes(&self) -> usize {
        (TEXT_MEGABYTES << 20).saturating_sub(self.size.text)
    }

    pub fn foreign(&self) -> Option<&str> {
        if let Some(Lock::Foreign(text)) = &self.lock { Some(text) } else { None }
    }

    pub fn is_whole(&self) -> bool {
        self.lock.is_none() && !self.lacks_images
    }

    /// Why nothing can be stored, if that is so.
    pub fn refusal(&self) -> Option<String> {
        Some(match self.lock.as_ref()? {
            Lock::Foreign(_) => say!("library-foreign"),
            Lock::Unreadable => say!("library-closed"),
        })
    }

    /// An error is the sentence for the user, and nothing has changed then.
    pub fn change<T>(&mut self, out: &mut Outbox, change: impl FnOnce(&mut Contents) -> T) -> Result<T, String> {
        if let Some(refusal) = self.refusal() {
            return Err(refusal);
        }
        let mut changed = self.contents.clone();
        let outcome = change(&mut changed);
        if self.lacks_images && !changed.library.images.is_empty() {
            return Err(say!("library-closed"));
        }
        let (Difference { put, delete }, size) = records::difference(&self.contents, &changed, self.size);
        // An import marks each note, which must not keep a full library's own export out.
        let marks = changed.library.notes.iter().filter(|note| note.body.is_imported).count();
        if size.text > self.size.text.max((TEXT_MEGABYTES << 20) + marks * r#","isImported":true"#.len()) {
            return Err(say!("library-full", megabytes = TEXT_MEGABYTES));
        }
        if size.images > self.size.images.max(IMAGE_MEGABYTES << 20) {
            return Err(say!("library-images-full", megabytes = IMAGE_MEGABYTES));
        }
        self.contents = changed;
        self.size = size;
        self.revision += 1;
        if self.unsaved.is_empty() && !self.is_migrating {
            out.push(Effect::WriteRecords { put, delete, is_migration: false });
        } else {
            self.unsaved.extend(put.into_iter().map(|(key, _)| key).chain(delete));
            self.write_unsaved(out);
        }
        Ok(outcome)
    }

    /// Those records are written again with the next change.
    pub fn on_write_failed(&mut self, keys: Vec<String>, was_migration: bool) {
        self.unsaved.extend(keys);
        self.is_migrating |= was_migration;
    }

    pub fn advance(&mut self, out: &mut Outbox) {
        if self.needs_rewrite {
            self.write_unsaved(out);
        }
    }

    fn write_unsaved(&mut self, out: &mut Outbox) {
        let mut put = records::all(&self.contents);
        self.size = Size::of(put.iter().map(|(key, json)| (key, json)));
        let mut delete = std::mem::take(&mut self.unsaved);
        let is_migration = std::mem::take(&mut self.is_migrating);
        if !std::mem::take(&mut self.needs_rewrite) && !is_migration {
            delete.sort();
            put.retain(|(key, _)| delete.binary_search(key).is_ok());
        }
        // `put` is in the order of its keys.
        delete.retain(|key| put.binary_search_by(|(own, _)| own.cmp(key)).is_err());
        out.push(Effect::WriteRecords { put, delete, is_migration });
    }
}
