//! What is said about something that was damaged, interrupted or left behind.

use guide_i18n::say;
use guide_protocol::helper::BackupInfo;
use guide_protocol::panel::{Notice, Offer, Recovery};
use guide_tasks::recording::Recording;

use super::good_news;
use crate::Millis;

const DAY: Millis = 24 * 60 * 60 * 1000;

pub(crate) fn offer_to_repair_blocked(hosts: &[String]) -> Offer {
    let text =
        if hosts.is_empty() { say!("offer-blocked") } else { say!("offer-blocked-some", sites = hosts.join(", ")) };
    Offer { text, choices: vec![(say!("offer-blocked-repair"), Recovery::RepairBlocked)] }
}

pub(crate) fn offer_of_recording(recording: &Recording) -> Offer {
    Offer {
        text: say!("offer-recording", title = recording.title.as_str(), steps = recording.steps.len()),
        choices: vec![
            (say!("offer-recording-keep"), Recovery::KeepRecording),
            (say!("offer-recording-discard"), Recovery::DiscardRecording),
        ],
    }
}

pub(crate) fn offer_of_damaged() -> Offer {
    Offer {
        text: say!("offer-damaged"),
        choices: vec![
            (say!("offer-damaged-save"), Recovery::SaveDamaged),
            (say!("offer-damaged-delete"), Recovery::DeleteDamaged),
        ],
    }
}

pub(crate) fn offer_of_backup(now: Millis, backup: &BackupInfo) -> Offer {
    about_backup(now, backup, (say!("offer-backup-decline"), Recovery::Decline { profile: backup.profile.clone() }))
}

/// In the settings.
pub(crate) fn backup_line(now: Millis, backup: &BackupInfo) -> Offer {
    about_backup(now, backup, (say!("offer-backup-delete"), Recovery::DeleteBackup { profile: backup.profile.clone() }))
}

fn about_backup(now: Millis, backup: &BackupInfo, other: (String, Recovery)) -> Offer {
    let days = now.saturating_sub(backup.saved_at) / DAY;
    let restore = (say!("offer-backup-restore"), Recovery::Restore { profile: backup.profile.clone() });
    Offer {
        text: say!("offer-backup", days = days, notes = backup.notes, recordings = backup.recordings),
        choices: vec![restore, other],
    }
}

pub(crate) fn backup_restored(notes: usize, recordings: usize) -> Notice {
    good_news(say!("backup-restored", notes = notes, recordings = recordings))
}
