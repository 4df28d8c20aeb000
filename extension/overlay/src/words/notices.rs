//! What is said about the tab, the microphone and the helper.

use guide_i18n::say;
use guide_protocol::conversation::Fault;
use guide_protocol::helper::{Reminder, VoiceProblem};
use guide_protocol::panel::{Notice, Sharing, Shortcuts, Voice};
use guide_protocol::probe::Card;

use super::answers::fault_text;
use crate::blocked::BlockedSites;
use crate::tab::{Access, Tab};
use crate::voice::VoiceTurn;

pub(crate) fn voice_card(voice: &VoiceTurn, shortcuts: &Shortcuts) -> Card {
    let (title, body) = match (voice.phase, &shortcuts.talk) {
        (Voice::Transcribing, _) => (say!("voice-transcribing"), say!("voice-escape")),
        _ if voice.reminder.is_some() => (say!("voice-still-listening"), reminder(voice, shortcuts)),
        (_, Some(keys)) => (say!("voice-listening"), say!("voice-send-keys", keys = keys)),
        (_, None) => (say!("voice-listening"), say!("voice-send")),
    };
    Card { title, body, dismiss_label: say!("voice-cancel"), ..Card::default() }
}

pub(crate) fn reminder(voice: &VoiceTurn, shortcuts: &Shortcuts) -> String {
    match (voice.reminder, &shortcuts.talk) {
        (None, _) => String::new(),
        (Some(Reminder::Send), Some(keys)) => say!("reminder-send-keys", keys = keys),
        (Some(Reminder::Send), None) => say!("reminder-send"),
        (Some(Reminder::Muted), _) => say!("reminder-muted"),
        (Some(Reminder::NothingHeard), _) => say!("reminder-nothing-heard"),
    }
}

pub(crate) fn not_shared(tab: &Tab, blocked: &BlockedSites, shortcuts: &Shortcuts) -> Sharing {
    let button = share_button(shortcuts);
    let is_file = tab.address.as_ref().is_some_and(|address| address.site.scheme == "file");
    let (headline, advice) = match &tab.access {
        Access::Unshared | Access::Stopped => (say!("tab-unshared"), say!("tab-unshared-advice", button = button)),
        Access::Left(site) => (say!("tab-left", site = site.label()), say!("tab-left-advice", button = button)),
        Access::Shared if is_file => (say!("tab-file"), say!("tab-file-advice", button = button)),
        Access::Shared => (say!("tab-unreadable"), say!("tab-unreadable-advice")),
        Access::Blocked if blocked.is_unreadable() => (say!("tab-all-blocked"), say!("tab-all-blocked-advice")),
        Access::Blocked => (say!("tab-blocked"), say!("tab-blocked-advice")),
        Access::Restricted => (say!("tab-restricted"), say!("tab-restricted-advice", button = button)),
    };
    Sharing::NotShared { headline, advice }
}

pub(crate) fn press_to_share(shortcuts: &Shortcuts) -> String {
    say!("press-to-share", button = share_button(shortcuts))
}

fn share_button(shortcuts: &Shortcuts) -> String {
    match &shortcuts.share {
        Some(keys) => say!("share-button-or-keys", keys = keys),
        None => say!("share-button"),
    }
}

pub(crate) fn all_sites() -> String {
    say!("kept-all-sites")
}

pub(crate) fn with_subdomains(domain: &str) -> String {
    say!("kept-with-subdomains", domain = domain)
}

pub(crate) fn notice(text: &str, command: Option<&str>) -> Notice {
    Notice { text: text.to_owned(), command: command.map(str::to_owned), is_good_news: false }
}

pub(crate) fn meaning_was_late() -> Notice {
    notice(&say!("meaning-was-late"), None)
}

pub(crate) fn sandboxed_page() -> Notice {
    notice(&say!("sandboxed-page"), None)
}

pub(crate) fn voice_problem(problem: VoiceProblem) -> Notice {
    const PULL: Option<&str> = Some("browser-guide models pull");
    match problem {
        VoiceProblem::NoMicrophone => notice(&say!("voice-no-microphone"), None),
        VoiceProblem::MicrophoneFailed => notice(&say!("voice-microphone-failed"), None),
        VoiceProblem::NoModel => notice(&say!("voice-no-model"), PULL),
        VoiceProblem::DamagedModel => notice(&say!("voice-damaged-model"), PULL),
        VoiceProblem::OwnModel => notice(&say!("voice-own-model"), Some("browser-guide models use FILE")),
        VoiceProblem::UnsupportedProcessor => notice(&say!("voice-unsupported-processor"), None),
        VoiceProblem::Silence => notice(&say!("voice-silence"), None),
        VoiceProblem::Muted => notice(&say!("voice-muted"), None),
        VoiceProblem::Noise => notice(&say!("voice-noise"), None),
        VoiceProblem::Unknown => notice(&say!("voice-unknown"), None),
    }
}

/// Chrome gives the cause only as a sentence.
pub(crate) fn helper_did_not_start(chrome_error: &str) -> Notice {
    const INIT: Option<&str> = Some("browser-guide init");
    if chrome_error.contains("not found") {
        notice(&say!("helper-missing"), INIT)
    } else if chrome_error.contains("administrator") {
        notice(&say!("helper-not-allowed"), None)
    } else if chrome_error.contains("forbidden") {
        notice(&say!("helper-for-other-copy"), INIT)
    } else {
        notice(&say!("helper-did-not-start"), INIT)
    }
}

pub(crate) fn helper_died(was_restarted: bool, lost_question: bool) -> Notice {
    let text = match (was_restarted, lost_question) {
        (true, true) => say!("helper-restarted-question-lost"),
        (true, false) => say!("helper-restarted"),
        (false, _) => say!("helper-stopped-again"),
    };
    notice(&text, None)
}

pub(crate) fn helper_not_answering() -> Notice {
    notice(&say!("helper-not-answering"), None)
}

pub(crate) fn helper_never_greeted() -> Notice {
    notice(&say!("helper-never-greeted"), Some("browser-guide doctor"))
}

pub(crate) fn helper_is_other_version() -> Notice {
    notice(&say!("helper-is-older"), Some("browser-guide init"))
}

pub(crate) fn model_failed_find(fault: Fault) -> Notice {
    notice(&say!("model-failed-find", fault = fault_text(fault)), None)
}

pub(crate) fn not_a_site() -> Notice {
    notice(&say!("not-a-site"), None)
}

pub(crate) fn goal_dropped(is_blocked: bool) -> Notice {
    notice(&if is_blocked { say!("tab-blocked") } else { say!("asked-elsewhere-advice") }, None)
}
