//! Keeps the backups of libraries, and hands them back.

use std::cmp::Reverse;
use std::time::SystemTime;

use guide_protocol::helper::{BackupInfo, FromHelper};
use guide_store::{Backup, Profile, Store, StoreError};

use crate::queue::Worker;
use crate::reporter::Reporter;
use crate::session::Event;

/// JSON writes a byte as at most six, so a part fits the 1 MiB that Chrome takes.
const PART_BYTES: usize = 160 << 10;
/// So does a list of this many.
const MOST_LISTED: usize = 1000;

#[derive(Debug)]
pub enum Errand {
    Save { profile: Profile, library: String, notes: u32, recordings: u32 },
    List,
    Read(Profile),
    Drop(Profile),
}

pub struct Keeper {
    store: Store,
    reporter: Reporter,
    /// The user hears of a failed write once, and again only after one has worked.
    is_failing: bool,
}

impl Worker for Keeper {
    type Job = Errand;

    fn replaces(later: &Errand, earlier: &Errand) -> bool {
        matches!((later, earlier), (Errand::Save { profile, .. }, Errand::Save { profile: other, .. }) if profile == other)
    }

    fn work(&mut self, errand: Errand) {
        match errand {
            Errand::Save { profile, notes: 0, recordings: 0, .. } => self.report(self.store.drop_backup(&profile)),
            Errand::Save { profile, library, notes, recordings } => {
                let saved_at = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
                self.report(self.store.save_backup(&profile, &Backup { saved_at, notes, recordings, library }));
            }
            Errand::List => self.list(),
            Errand::Read(profile) => self.read(&profile),
            Errand::Drop(profile) => {
                self.reporter.or_notice(self.store.drop_backup(&profile));
                self.list();
            }
        }
    }
}

impl Keeper {
    pub fn new(store: Store, reporter: Reporter) -> Self {
        Self { store, reporter, is_failing: false }
    }

    fn report(&mut self, written: Result<(), StoreError>) {
        let was_failing = std::mem::replace(&mut self.is_failing, written.is_err());
        match written {
            Err(error @ StoreError::Newer(_)) if !was_failing => self.reporter.notice(error),
            Err(error) if !was_failing => {
                tracing::warn!(%error, "a backup was not written");
                self.reporter.notice(
                    "Your latest notes and recordings aren’t backed up, because the helper couldn’t write its file. Free some disk space, or use Export all.",
                );
            }
            _ => {}
        }
    }

    fn list(&self) {
        let found = self.reporter.or_notice(self.store.backups()).unwrap_or_default();
        let mut backups: Vec<BackupInfo> = found.into_iter().filter_map(|one| self.reporter.or_notice(one)).collect();
        backups.sort_by_key(|backup| Reverse(backup.saved_at));
        backups.truncate(MOST_LISTED);
        self.reporter.send(Event::News(FromHelper::Backups { backups }));
    }

    fn read(&self, profile: &Profile) {
        let gone = "That backup is no longer on this computer. Import a file from Export all, if you have one.";
        let found = self.reporter.or_notice(self.store.backup(profile));
        let Some(backup) = found.and_then(|backup| self.reporter.or_notice(backup.ok_or(gone))) else {
            return self.list();
        };
        let mut rest = backup.library.as_str();
        loop {
            let (text, after) = rest.split_at(rest.floor_char_boundary(PART_BYTES));
            let is_last = after.is_empty();
            let part = FromHelper::BackupPart { profile: profile.name().to_owned(), text: text.to_owned(), is_last };
            self.reporter.send(Event::News(part));
            if is_last {
                return;
            }
            rest = after;
        }
    }
}
