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
    rewrite: Rewrite,
    /// Every key that may be stored and should not be, since the write that deleted it may have failed.
    obsolete: Vec<String>,
    /// What version 0.1 stored may still be there.
    is_migrating: bool,
}

/// Why what is stored is never written over.
enum Lock {
    /// It is from a newer version, and this is its text.
    Foreign(String),
    Unreadable,
}

/// When all the records are to be written anew.
#[derive(Default, PartialEq)]
enum Rewrite {
    #[default]
    Never,
    /// They were migrated or repaired.
    Now,
    /// A write has failed, so some may be missing.
    WithNextChange,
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
            rewrite: if is_rewritten { Rewrite::Now } else { Rewrite::Never },
            obsolete: stored.records.keys().filter(|_| is_rewritten).cloned().collect(),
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
        self.obsolete.extend_from_slice(&delete);
        if self.rewrite == Rewrite::Never {
            out.push(Effect::WriteRecords { put, delete, is_migration: false });
        } else {
            self.write_all(out);
        }
        Ok(outcome)
    }

    pub fn on_write_failed(&mut self) {
        self.rewrite = Rewrite::WithNextChange;
    }

    pub fn advance(&mut self, out: &mut Outbox) {
        if self.rewrite == Rewrite::Now {
            self.write_all(out);
        }
    }

    fn write_all(&mut self, out: &mut Outbox) {
        let put = records::all(&self.contents);
        self.size = Size::of(put.iter().map(|(key, json)| (key, json)));
        self.rewrite = Rewrite::Never;
        // `put` is in the order of its keys.
        self.obsolete.retain(|key| put.binary_search_by(|(own, _)| own.cmp(key)).is_err());
        out.push(Effect::WriteRecords { put, delete: self.obsolete.clone(), is_migration: self.is_migrating });
    }
}
