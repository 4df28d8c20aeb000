//! What was damaged, interrupted or left behind, and the offers to put it right.

use guide_protocol::helper::ToHelper;
use guide_protocol::panel::{Offer, Place, Recovery, ToPanel};

use super::Guide;
use crate::backups::Fetch;
use crate::blocked::BlockedSites;
use crate::shelf::{Contents, ShelfError};
use crate::{Millis, PanelId, TabId, words};

const DAMAGED_FILE: &str = "browser-guide-damaged.txt";

impl Guide {
    pub(super) fn offers(&self, now: Millis) -> Vec<Offer> {
        let blocked = self.blocked.is_unreadable().then(|| words::offer_to_repair_blocked(self.blocked.hosts()));
        let recording = self.unfinished.interrupted().map(words::offer_of_recording);
        let damaged = (!self.shelf.damaged.is_empty()).then(words::offer_of_damaged);
        let newest = self.backups.others(&self.shelf).find(|&(_, is_offered)| is_offered);
        let backup = newest.map(|(backup, _)| words::offer_of_backup(now, backup));
        [blocked, recording, backup, damaged].into_iter().flatten().collect()
    }

    pub(super) fn recover(&mut self, panel: PanelId, tab: TabId, intent: Recovery) {
        match intent {
            Recovery::RepairBlocked => self.change_blocked(tab, BlockedSites::repair),
            Recovery::KeepRecording => _ = self.keep_interrupted(tab),
            Recovery::DiscardRecording => self.unfinished.release(),
            Recovery::SaveDamaged => {
                let file = ToPanel::File { name: DAMAGED_FILE.to_owned(), text: self.shelf.damaged.join("\n\n") };
                self.tell_panel(panel, &file);
            }
            Recovery::DeleteDamaged => _ = self.store(tab, |contents| contents.damaged.clear()),
            Recovery::Restore { profile } => self.backups.fetch(profile, tab, &mut self.out),
            Recovery::Decline { profile } => _ = self.store(tab, |contents| contents.declined.push(profile)),
            Recovery::DeleteBackup { profile } => self.out.tell_helper(&ToHelper::DropBackup { profile }),
        }
    }

    /// Says whether no interrupted recording is left waiting.
    pub(super) fn keep_interrupted(&mut self, tab: TabId) -> bool {
        let Some(recording) = self.unfinished.interrupted().cloned() else { return true };
        let Some(id) = self.store(tab, |contents| contents.put_recording(None, recording)) else { return false };
        self.unfinished.release();
        self.take_panels_to(tab, Place::Recording(id));
        true
    }

    /// A helper has just started.
    pub(super) fn begin_backups(&mut self) {
        if !self.helper.has_backup_protocol() {
            return;
        }
        if self.shelf.is_new_install && self.shelf.change(&mut self.out, |own| own.is_new_install = false).is_ok() {
            self.out.tell_helper(&ToHelper::Installed);
        }
        self.backups.helper_started(&mut self.out);
    }

    pub(super) fn advance_backup(&mut self, now: Millis) {
        if !self.helper.has_backup_protocol() {
            if self.helper.status.is_some() || self.helper.has_failed() {
                self.backups.skip(&self.shelf);
            }
            return;
        }
        let library = &self.shelf.library;
        if self.shelf.backup.is_empty() && library.notes.len() + library.recordings.len() > 0 {
            // It fails only for a store that is full to the byte, and the next deletion tries again.
            _ = self.shelf.change(&mut self.out, |contents| contents.backup = format!("{now:x}"));
        }
        if self.backups.send(&self.shelf, &mut self.out) {
            self.mirror.linger(now);
        }
    }

    /// The old backup goes only after the new one that holds it has been sent.
    pub(super) fn restore_backup(&mut self, now: Millis, Fetch { profile, text, tab }: Fetch) {
        let Some(backup) = Contents::read(&text) else {
            return self.notify(Some(tab), &words::not_stored(ShelfError::Foreign));
        };
        if let Some((notes, recordings)) = self.store(tab, |contents| contents.absorb(backup)) {
            self.advance_backup(now);
            self.out.tell_helper(&ToHelper::DropBackup { profile });
            self.notify(Some(tab), &words::backup_restored(notes, recordings));
        }
    }
}
