//! Which files of the data folder are ours to delete. Another program writes three of the same names.

use crate::file::{JsonFile, Object};
use crate::folder::Folder;
use crate::{Store, StoreError, backup, credentials, eyes, log, memory, mirror, settings};

const SHARED_FILES: [&str; 3] = [credentials::FILE, memory::FILE, Store::EYES_FILE];
const OWN_FILES: [&str; 4] = [settings::FILE, mirror::FILE, log::FILE, log::PREVIOUS];

/// What a purge is to do with a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ownership {
    Own,
    /// It holds entries of another program, and perhaps some of ours.
    Shared,
    /// Both programs write it, and it is damaged or newer.
    Unknown,
    Foreign,
}

impl Store {
    /// Whether we write a file of this name. That includes its lock, its draft and any that was set aside.
    pub fn is_data_file(name: &str) -> bool {
        let is_presence_lock = [eyes::LOCK_PREFIX, mirror::LOCK_PREFIX].iter().any(|prefix| name.starts_with(prefix));
        let mut endings = SHARED_FILES.iter().chain(&OWN_FILES).filter_map(|file| name.strip_prefix(file));
        is_presence_lock && name.ends_with(".lock")
            || backup::is_backup_file(name)
            || endings.any(JsonFile::is_own_ending)
    }

    /// It only reads. Ask about every file before deleting any, since the settings bear on the answer.
    pub fn ownership(&self, name: &str) -> Ownership {
        let is_set_aside = SHARED_FILES.iter().any(|file| name.starts_with(&format!("{file}.damaged-")));
        match name {
            _ if !Self::is_data_file(name) => Ownership::Foreign,
            _ if is_set_aside => Ownership::Unknown,
            Self::EYES_FILE if self.eyes_file().has_foreign_fields() => Ownership::Shared,
            credentials::FILE | memory::FILE => match self.file(name).peek() {
                Some(file) => {
                    if self.holds_only_own(name, file) {
                        Ownership::Own
                    } else {
                        Ownership::Shared
                    }
                }
                None => Ownership::Unknown,
            },
            _ => Ownership::Own,
        }
    }

    /// For a file that is [`Ownership::Shared`]. One that has nothing of ours is not written.
    pub fn remove_own_entries(&self, name: &str) -> Result<(), StoreError> {
        match name {
            credentials::FILE | memory::FILE => self.file(name).update(|file| {
                self.remove_own(name, file);
                Ok(())
            }),
            _ => self.eyes_file().rewrite::<()>(&self.eyes_file().file.lock()?, None, |_| false),
        }
    }

    /// For a file that is [`Ownership::Own`].
    pub fn remove_file(&self, name: &str) -> Result<(), StoreError> {
        Folder::open(self.folder())?.map_or(Ok(()), |folder| folder.remove(name))
    }

    fn holds_only_own(&self, name: &str, mut file: Object) -> bool {
        self.remove_own(name, &mut file);
        file.keys().all(|key| key == "version" || key == memory::MARKED)
    }

    fn remove_own(&self, name: &str, file: &mut Object) {
        if name == memory::FILE { memory::remove_own(file, None) } else { self.owner().remove_own(file) }
    }
}
