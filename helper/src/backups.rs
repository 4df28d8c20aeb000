//! Keeps the backups of libraries, and hands them back.

use std::cmp::Reverse;
use std::time::SystemTime;

use guide_protocol::helper::{BackupInfo, FromHelper};
use guide_protocol::notice::{FileProblem, HelperNotice};
use guide_store::{Backup, Profile, Store, StoreError};

use crate::events::{Event, EventSender};
use crate::queue::Worker;

/// JSON writes a byte as at most six, so a part fits the 1 MiB that Chrome takes.
const PART_BYTES: usize = 160 << 10;
/// A list of this many backups fits one frame too.
const MOST_LISTED: usize = 1000;

#[derive(Debug)]
pub enum BackupJob {
    Save { profile: Profile, library: String, notes: u32, recordings: u32 },
    List,
    Read(Profile),
    Drop(Profile),
}

pub struct Backups {
    store: Store,
    events: EventSender,
    /// The user hears of a failed write once, and again only after one has worked.
    is_failing: bool,
}

impl Worker for Backups {
    type Job = BackupJob;

    fn replaces(later: &BackupJob, earlier: &BackupJob) -> bool {
        match (later, earlier) {
            (BackupJob::Save { profile, .. }, BackupJob::Save { profile: other, .. }) => profile == other,
            _ => false,
        }
    }

    fn work(&mut self, job: BackupJob) {
        match job {
            BackupJob::Save { profile, notes: 0, recordings: 0, .. } => self.report(self.store.drop_backup(&profile)),
            BackupJob::Save { profile, library, notes, recordings } => {
                let saved_at = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64;
                self.report(self.store.save_backup(&profile, &Backup { saved_at, notes, recordings, library }));
            }
            BackupJob::List => self.list(),
            BackupJob::Read(profile) => self.read(&profile),
            BackupJob::Drop(profile) => {
                self.events.or_notice(self.store.drop_backup(&profile));
                self.list();
            }
        }
    }
}

impl Backups {
    pub fn new(store: Store, events: EventSender) -> Self {
        Self { store, events, is_failing: false }
    }

    fn report(&mut self, written: Result<(), StoreError>) {
        let was_failing = std::mem::replace(&mut self.is_failing, written.is_err());
        match written {
            Err(error @ StoreError { problem: FileProblem::Newer, .. }) if !was_failing => self.events.notice(error),
            Err(error) if !was_failing => {
                tracing::warn!(%error, "a backup was not written");
                self.events.notice(HelperNotice::BackupNotWritten);
            }
            _ => {}
        }
    }

    fn list(&self) {
        let found = self.events.or_notice(self.store.backups()).unwrap_or_default();
        let mut backups: Vec<BackupInfo> = found.into_iter().filter_map(|one| self.events.or_notice(one)).collect();
        backups.sort_by_key(|backup| Reverse(backup.saved_at));
        backups.truncate(MOST_LISTED);
        self.events.send(Event::News(FromHelper::Backups { backups }));
    }

    fn read(&self, profile: &Profile) {
        let found = self.events.or_notice(self.store.backup(profile));
        let Some(backup) = found.and_then(|backup| self.events.or_notice(backup.ok_or(HelperNotice::BackupGone)))
        else {
            return self.list();
        };
        let mut rest = backup.library.as_str();
        loop {
            let (text, after) = rest.split_at(rest.floor_char_boundary(PART_BYTES));
            let is_last = after.is_empty();
            let part = FromHelper::BackupPart { profile: profile.name().to_owned(), text: text.to_owned(), is_last };
            self.events.send(Event::News(part));
            if is_last {
                return;
            }
            rest = after;
        }
    }
}
