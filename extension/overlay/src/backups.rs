//! The helper's private copies of libraries, which outlive the extension. No agent reads them.

use guide_i18n::say;
use guide_protocol::helper::{BackupInfo, ToHelper};
use guide_protocol::panel::{Notice, Offer, Recovery};

use crate::helper_link::HelperLink;
use crate::library::LibraryStore;
use crate::outbox::Outbox;
use crate::{Millis, TabId};

const DAY: Millis = 24 * 60 * 60 * 1000;

#[derive(Default)]
pub(crate) struct Backups {
    /// The library's revision that needs no sending. A worker that starts takes the backup to be as it left it.
    sent: u32,
    is_helper_new: bool,
    listed: Vec<BackupInfo>,
    fetching: Option<Fetch>,
}

/// A backup that arrives in parts.
struct Fetch {
    profile: String,
    text: String,
    /// The tab beside which the user asked for it.
    tab: TabId,
}

impl Backups {
    fn is_due(&self, library: &LibraryStore) -> bool {
        self.is_helper_new || self.sent != library.revision()
    }

    /// The wizard may be closed before the helper has heard of the install.
    pub fn wants_helper(&self, library: &LibraryStore, helper: &HelperLink) -> bool {
        self.is_due(library) || (library.is_new_install() && helper.is_unknown())
    }

    pub fn on_new_helper(&mut self, library: &mut LibraryStore, out: &mut Outbox) {
        if library.take_new_install(out) {
            out.tell_helper(&ToHelper::Installed);
        }
        *self = Self { is_helper_new: true, ..Self::default() };
        out.tell_helper(&ToHelper::ListBackups);
    }

    /// The list also ends a fetch that failed.
    pub fn on_list(&mut self, backups: Vec<BackupInfo>) {
        self.listed = backups;
        self.fetching = None;
    }

    pub fn advance(&mut self, now: Millis, library: &mut LibraryStore, helper: &mut HelperLink, out: &mut Outbox) {
        if helper.is_ready() {
            library.name_backup(now, out);
            if let Some(backup) = self.is_due(library).then(|| library.backup()).flatten() {
                out.tell_helper(&backup);
                helper.linger(now);
            }
        }
        if helper.is_ready() || helper.has_failed() {
            self.sent = library.revision();
            self.is_helper_new = false;
        }
    }

    pub fn restore(&mut self, profile: String, tab: TabId, out: &mut Outbox) {
        if self.fetching.is_none() {
            out.tell_helper(&ToHelper::ReadBackup { profile: profile.clone() });
            self.fetching = Some(Fetch { profile, text: String::new(), tab });
        }
    }

    pub fn on_part(&mut self, profile: &str, text: &str) {
        if let Some(fetch) = self.fetching.as_mut().filter(|fetch| fetch.profile == profile) {
            fetch.text.push_str(text);
        }
    }

    /// The old backup goes only after the new one that holds it has been sent.
    pub fn on_last_part(
        &mut self,
        now: Millis,
        profile: &str,
        library: &mut LibraryStore,
        helper: &mut HelperLink,
        out: &mut Outbox,
    ) {
        let Some(Fetch { profile, text, tab }) = self.fetching.take_if(|fetch| fetch.profile == profile) else {
            return;
        };
        if let Some((notes, recordings)) = library.restore_backup(tab, &text, out) {
            self.advance(now, library, helper, out);
            out.tell_helper(&ToHelper::DropBackup { profile });
            out.notify(tab, Notice::good_news(say!("backup-restored", notes = notes, recordings = recordings)));
        }
    }

    fn of_other_libraries(&self, library: &LibraryStore) -> impl Iterator<Item = &BackupInfo> {
        self.listed.iter().filter(|backup| backup.profile != library.backup_name())
    }

    /// A backup that was saved since this library's first belongs to another browser profile that is still in use.
    pub fn offer(&self, now: Millis, library: &LibraryStore) -> Option<Offer> {
        let began = u64::from_str_radix(library.backup_name(), 16).unwrap_or(u64::MAX);
        let is_left_behind = |backup: &&BackupInfo| backup.saved_at <= began && !library.has_declined(&backup.profile);
        let newest = self.of_other_libraries(library).find(is_left_behind)?;
        Some(offer(now, newest, (say!("offer-backup-decline"), Recovery::Decline { profile: newest.profile.clone() })))
    }

    /// For the settings.
    pub fn list(&self, now: Millis, library: &LibraryStore) -> Vec<Offer> {
        let line = |backup: &BackupInfo| {
            offer(
                now,
                backup,
                (say!("offer-backup-delete"), Recovery::DeleteBackup { profile: backup.profile.clone() }),
            )
        };
        self.of_other_libraries(library).map(line).collect()
    }
}

fn offer(now: Millis, backup: &BackupInfo, other_choice: (String, Recovery)) -> Offer {
    let days = now.saturating_sub(backup.saved_at) / DAY;
    let restore = (say!("offer-backup-restore"), Recovery::Restore { profile: backup.profile.clone() });
    Offer {
        text: say!("offer-backup", days = days, notes = backup.notes, recordings = backup.recordings),
        choices: vec![restore, other_choice],
    }
}
