//! The helper's private copies of libraries, which outlive the extension. No agent reads them.

use guide_protocol::helper::{BackupInfo, ToHelper};

use crate::TabId;
use crate::boundary::{Outbox, to_json};
use crate::shelf::{Contents, Shelf};

#[derive(Default)]
pub(crate) struct Backups {
    /// The shelf's revision that needs no sending. Absent when a new helper must be told.
    sent: Option<u32>,
    listed: Vec<BackupInfo>,
    fetching: Option<Fetch>,
}

/// A backup that arrives in parts.
pub(crate) struct Fetch {
    pub profile: String,
    pub text: String,
    /// The tab beside which the user asked for it.
    pub tab: TabId,
}

impl Backups {
    /// A worker that has just started takes the backup to be as it left it.
    pub fn restored() -> Self {
        Self { sent: Some(0), ..Self::default() }
    }

    pub fn helper_started(&mut self, out: &mut Outbox) {
        *self = Self::default();
        out.tell_helper(&ToHelper::ListBackups);
    }

    pub fn is_due(&self, shelf: &Shelf) -> bool {
        self.sent != Some(shelf.revision)
    }

    /// For a helper that keeps none.
    pub fn skip(&mut self, shelf: &Shelf) {
        self.sent = Some(shelf.revision);
    }

    /// Says whether anything was sent.
    pub fn send(&mut self, shelf: &Shelf, out: &mut Outbox) -> bool {
        let is_sent = self.sent.replace(shelf.revision) != Some(shelf.revision) && !shelf.backup.is_empty();
        if is_sent {
            let contents: &Contents = shelf;
            out.tell_helper(&ToHelper::Backup {
                profile: contents.backup.clone(),
                library: to_json(contents),
                notes: (contents.library.notes.len() + contents.damaged.len()) as u32,
                recordings: contents.library.recordings.len() as u32,
            });
        }
        is_sent
    }

    /// The list also ends a fetch that failed.
    pub fn list(&mut self, backups: Vec<BackupInfo>) {
        self.listed = backups;
        self.fetching = None;
    }

    /// Those of other libraries, each with whether it is to be offered. One that was saved since this library's
    /// first backup belongs to another browser profile that is still in use.
    pub fn others<'a>(&'a self, own: &'a Contents) -> impl Iterator<Item = (&'a BackupInfo, bool)> {
        let began = u64::from_str_radix(&own.backup, 16).unwrap_or(u64::MAX);
        let others = self.listed.iter().filter(|backup| backup.profile != own.backup);
        others.map(move |backup| (backup, backup.saved_at <= began && !own.declined.contains(&backup.profile)))
    }

    pub fn fetch(&mut self, profile: String, tab: TabId, out: &mut Outbox) {
        if self.fetching.is_none() {
            out.tell_helper(&ToHelper::ReadBackup { profile: profile.clone() });
            self.fetching = Some(Fetch { profile, text: String::new(), tab });
        }
    }

    /// Gives the backup once it is whole.
    pub fn add_part(&mut self, profile: &str, text: &str, is_last: bool) -> Option<Fetch> {
        self.fetching.as_mut().filter(|fetch| fetch.profile == profile)?.text.push_str(text);
        self.fetching.take_if(|_| is_last)
    }
}
