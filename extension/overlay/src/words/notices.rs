//! What is said about the tab, the microphone and the helper.

use guide_core::messages::conversation::Fault;
use guide_core::messages::helper::{Reminder, VoiceProblem};
use guide_core::messages::panel::{Notice, Sharing, Shortcuts, Voice};
use guide_core::messages::probe::{Card, Scene};

use crate::tab::{Access, Tab};
use crate::voice::VoiceTurn;
use crate::{Effect, TabId};

pub(crate) fn voice_scene(voice: &VoiceTurn, shortcuts: &Shortcuts) -> Scene {
    let (title, body) = match (voice.phase, &shortcuts.talk) {
        (Voice::Transcribing, _) => ("Working out your words…", "Esc cancels.".to_owned()),
        _ if voice.reminder.is_some() => ("Still listening…", reminder(voice, shortcuts)),
        (_, Some(keys)) => ("Listening…", format!("Press {keys} to send. Esc cancels.")),
        (_, None) => ("Listening…", "Press the button in the panel to send. Esc cancels.".to_owned()),
    };
    let card = Card {
        title: title.to_owned(),
        body,
        choices: vec![],
        reveal_label: String::new(),
        dismiss_label: "Cancel".to_owned(),
    };
    Scene { card: Some(card), ..Scene::default() }
}

pub(crate) fn reminder(voice: &VoiceTurn, shortcuts: &Shortcuts) -> String {
    let button = shortcuts.talk.as_deref().unwrap_or("the button in the panel");
    match voice.reminder {
        None => String::new(),
        Some(Reminder::Send) => format!("The microphone is still open. Press {button} to send, or Esc to cancel."),
        Some(Reminder::Muted) => "The microphone gives no sound. Check that it isn’t muted.".to_owned(),
        Some(Reminder::NothingHeard) => "No speech has been heard yet. Speak, or press Esc to cancel.".to_owned(),
    }
}

pub(crate) fn not_shared(tab: &Tab, shortcuts: &Shortcuts) -> Sharing {
    let press = match &shortcuts.share {
        Some(keys) => format!("press the Browser Guide toolbar button or {keys}"),
        None => "press the Browser Guide toolbar button".to_owned(),
    };
    let is_file = tab.address.as_ref().is_some_and(|address| address.site.scheme == "file");
    let (headline, advice) = match &tab.access {
        Access::Unshared | Access::Stopped => {
            ("This tab isn’t shared".to_owned(), format!("To ask about it, {press}."))
        }
        Access::Left(site) => {
            (format!("This tab has left {}", site.label()), format!("To share the new site, {press}."))
        }
        Access::Shared if is_file => (
            "The guide can’t read this file".to_owned(),
            format!("Turn on “Allow access to file URLs” in the extension’s details, then {press}."),
        ),
        Access::Shared => (
            "The guide can’t read this page".to_owned(),
            "Reload it, or go to an ordinary web page if it’s a store, an error or a PDF.".to_owned(),
        ),
        Access::Blocked => (
            "The guide never runs on this site".to_owned(),
            "To change that, take it off the list in the settings.".to_owned(),
        ),
        Access::Restricted => (
            "The browser keeps extensions off this page".to_owned(),
            format!("Go to an ordinary web page, then {press}."),
        ),
    };
    Sharing::NotShared { headline, advice }
}

pub(crate) fn mark(tab: TabId, is_shared: bool) -> Effect {
    // An empty tooltip brings back the manifest's own.
    let (badge, tooltip) = if is_shared { ("ON", "This tab is shared with Browser Guide") } else { ("", "") };
    Effect::MarkTab { tab, badge: badge.to_owned(), tooltip: tooltip.to_owned() }
}

pub(crate) fn notice(text: &str, command: Option<&str>) -> Notice {
    Notice { text: text.to_owned(), command: command.map(str::to_owned), is_good_news: false }
}

pub(crate) fn meaning_was_late() -> Notice {
    notice("The helper was slow, so that answer went by words alone. Ask again to search by meaning too.", None)
}

pub(crate) fn sandboxed_page() -> Notice {
    notice("This page is sandboxed, so the card on it has no buttons. Use the ones in this panel.", None)
}

pub(crate) fn voice_problem(problem: VoiceProblem) -> Notice {
    const PULL: Option<&str> = Some("browser-guide models pull");
    match problem {
        VoiceProblem::NoMicrophone => {
            notice("No microphone was found. Connect one and try again, or type your question.", None)
        }
        VoiceProblem::MicrophoneFailed => notice(
            "The microphone isn’t delivering sound. Check that it’s connected, allowed and not in use, then try again.",
            None,
        ),
        VoiceProblem::NoModel => {
            notice("The speech model isn’t on this computer yet. To download it, run this in a terminal:", PULL)
        }
        VoiceProblem::DamagedModel => {
            notice("The speech model is damaged. To replace it, run this in a terminal:", PULL)
        }
        VoiceProblem::OwnModel => notice(
            "Your speech model’s file is missing, or isn’t a whole ggml file. Choose another in the settings, or run:",
            Some("browser-guide models use FILE"),
        ),
        VoiceProblem::UnsupportedProcessor => notice(
            "On-device speech is unavailable: this computer’s processor lacks AVX2. Type your question instead.",
            None,
        ),
        VoiceProblem::Silence => {
            notice("No speech was heard. Speak nearer to the microphone, or choose another in the settings.", None)
        }
        VoiceProblem::Muted => notice(
            "No speech was heard: the microphone gave no sound at all. Unmute it, or choose another in the settings.",
            None,
        ),
        VoiceProblem::Noise => {
            notice("No speech was heard, only noise. Speak nearer to the microphone, or somewhere quieter.", None)
        }
        VoiceProblem::Unknown => notice("The helper couldn’t take that question. Try again, or type it.", None),
    }
}

/// Chrome gives the cause only as a sentence.
pub(crate) fn helper_did_not_start(chrome_error: &str) -> Notice {
    const INIT: Option<&str> = Some("browser-guide init");
    if chrome_error.contains("not found") {
        notice(
            "Speaking needs the helper program; typing works without it. To set it up, run this in a terminal:",
            INIT,
        )
    } else if chrome_error.contains("administrator") {
        notice(
            "Your administrator doesn’t allow helper programs, so speaking is unavailable. Type your question instead.",
            None,
        )
    } else if chrome_error.contains("forbidden") {
        notice("The helper is registered for another copy of the extension. To register it again, run:", INIT)
    } else {
        notice("The helper program couldn’t start. To set it up again, run this in a terminal:", INIT)
    }
}

pub(crate) fn helper_died(was_restarted: bool, lost_question: bool) -> Notice {
    let text = match (was_restarted, lost_question) {
        (true, true) => "The helper stopped unexpectedly and was restarted. Please say that again.",
        (true, false) => "The helper stopped unexpectedly and was restarted.",
        (false, _) => "The helper stopped again. Press the microphone button to restart it, or type your question.",
    };
    notice(text, None)
}

pub(crate) fn helper_not_answering() -> Notice {
    notice("The helper stopped answering and was restarted. Please say that again.", None)
}

pub(crate) fn helper_is_other_version() -> Notice {
    notice(
        "The helper is older than this extension and didn’t understand it. Update the helper, then run:",
        Some("browser-guide init"),
    )
}

pub(crate) fn model_failed_find(fault: Fault) -> Notice {
    notice(&format!("{fault} This answer is the guide’s own, with no model."), None)
}

pub(crate) fn not_a_site() -> Notice {
    notice("That isn’t a site’s address. Enter one such as bank.example.", None)
}

pub(crate) fn blocked_list_unreadable() -> Notice {
    notice(
        "The list of blocked sites is from a newer version or damaged, so it is left as it is. Update the extension.",
        None,
    )
}
