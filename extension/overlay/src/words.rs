//! Every sentence that the overlay says to the user.

use guide_core::anchor::Anchor;
use guide_core::find::{Finding, Hit, QUESTION_LIMIT};
use guide_core::messages::conversation::{Fault, Mode, Pointing};
use guide_core::messages::helper::VoiceProblem;
use guide_core::messages::panel::{Answer, Notice, Outcome, Screenshot, Sharing, Shortcuts, Voice};
use guide_core::messages::probe::{Card, Scene};
use guide_core::raw::RawError;
use guide_core::sanitize::Clean;
use guide_core::snapshot::{Node, Role, Snapshot, State};

use crate::screenshot::Obstacle;
use crate::tab::{Access, Tab};
use crate::{Effect, TabId};

/// The longest label that an answer quotes, in characters.
const CAPTION_LIMIT: usize = 60;

pub(crate) fn answer(snapshot: &Snapshot, finding: &Finding) -> Answer {
    let (outcome, title, body, choices) = match finding {
        Finding::Sure(hit) => {
            (Outcome::Pointed, caption(&snapshot.nodes[hit.target]), directions(snapshot, *hit), vec![])
        }
        Finding::Unsure(hits) => {
            let title = if hits.len() == 1 { "It may be this one" } else { "It may be one of these" };
            (Outcome::Unsure, title.to_owned(), String::new(), hits.iter().map(|&hit| choice(snapshot, hit)).collect())
        }
        Finding::NotFound => (Outcome::NotFound, "Not on this page".to_owned(), not_found(snapshot), vec![]),
    };
    Answer { outcome, title, body, choices }
}

/// The card for a model's beacons. A target in a closed menu keeps the guide's own directions.
pub(crate) fn model_answer(snapshot: &Snapshot, finding: &Finding, pointing: &Pointing) -> Answer {
    let own = answer(snapshot, finding);
    let step = pointing.progress.map(|(step, steps)| format!("Step {step} of {steps}. ")).unwrap_or_default();
    let is_closed = matches!(finding, Finding::Sure(hit) if hit.node != hit.target);
    let body = format!("{step}{}", if is_closed { &own.body } else { &pointing.body });
    Answer { title: pointing.title.clone(), body, ..own }
}

/// For a model's answer that came with no beacon. Its words are the turn's reply.
pub(crate) fn nothing_shown(mode: Mode) -> Answer {
    let outcome = if mode == Mode::Find { Outcome::NotFound } else { Outcome::Answered };
    Answer { outcome, title: String::new(), body: String::new(), choices: vec![] }
}

pub(crate) fn fault(fault: Fault) -> Answer {
    error("", fault.to_string())
}

pub(crate) fn model_failed_find(fault: Fault) -> Notice {
    notice(&format!("{fault} This answer is the guide’s own, with no model."), None)
}

pub(crate) fn screenshot_left_out(obstacle: Obstacle) -> Screenshot {
    let reason = match obstacle {
        Obstacle::Secret => "something private is on screen",
        Obstacle::Editor => "an editor is on screen",
        Obstacle::Field => "a field is on screen",
        Obstacle::Code => "code is on screen",
        Obstacle::Frame => "a frame that the guide can’t read is on screen",
        Obstacle::Changed => "the page changed while it was being checked",
        Obstacle::PartlyRead => "the page is too large to check in full",
        Obstacle::NotCaptured => "the browser didn’t allow it; press the toolbar button and ask again",
    };
    Screenshot::LeftOut {
        reason: format!("Screenshot left out: {reason}."),
        can_black_out: obstacle.can_be_blacked_out(),
    }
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

fn caption(node: &Node) -> String {
    if node.caption().is_empty() {
        format!("Unlabelled {}", kind(node))
    } else {
        Clean::new(node.caption(), CAPTION_LIMIT).to_string()
    }
}

fn kind(node: &Node) -> &'static str {
    match node.role {
        Role::Button => "button",
        Role::Link => "link",
        Role::Checkbox => "checkbox",
        Role::Switch => "switch",
        Role::Radio | Role::Option => "option",
        Role::Combobox | Role::Listbox => "list",
        Role::Searchbox => "search box",
        Role::Spinbutton | Role::Textbox => "field",
        Role::Slider => "slider",
        Role::Tab => "tab",
        Role::Menuitem | Role::Menuitemcheckbox | Role::Menuitemradio => "menu item",
        Role::Heading => "section",
        Role::Image => "picture",
        _ => "item",
    }
}

/// What tells the node from its twins, if it has any.
fn distinction(snapshot: &Snapshot, node: usize) -> Option<Clean> {
    let has_twins = Anchor::new(snapshot, node).is_some_and(|anchor| anchor.has_twins());
    has_twins.then(|| snapshot.surroundings(node)).filter(|words| !words.is_empty())
}

fn directions(snapshot: &Snapshot, hit: Hit) -> String {
    let target = &snapshot.nodes[hit.target];
    let place = if hit.node != hit.target {
        format!("Open this first. “{}” is inside.", caption(&snapshot.nodes[hit.node]))
    } else if let Some(words) = distinction(snapshot, hit.node) {
        format!("It’s the {} by “{words}”.", kind(target))
    } else {
        format!("It’s the highlighted {}.", kind(target))
    };
    if target.is(State::Inert) {
        format!("{place} Close the dialog in front of it first.")
    } else if target.is(State::Disabled) {
        format!("{place} It’s disabled at the moment.")
    } else {
        place
    }
}

fn choice(snapshot: &Snapshot, hit: Hit) -> String {
    let wanted = caption(&snapshot.nodes[hit.node]);
    if hit.node != hit.target {
        return format!("{wanted} (inside {})", caption(&snapshot.nodes[hit.target]));
    }
    match distinction(snapshot, hit.node) {
        Some(words) => format!("{wanted} ({words})"),
        None => wanted,
    }
}

fn not_found(snapshot: &Snapshot) -> String {
    let advice = "Try other words, or open the page where you expect it.";
    if snapshot.cut.is_some() {
        format!("This page is too large to read in full, so it may be in the part that was left out. {advice}")
    } else if snapshot.gaps() > 0 {
        format!("It may be inside a frame or drawing that the guide can’t read. {advice}")
    } else {
        advice.to_owned()
    }
}

pub(crate) fn card(answer: &Answer) -> Card {
    Card {
        title: answer.title.clone(),
        body: answer.body.clone(),
        choices: answer.choices.clone(),
        reveal_label: "Take me there".to_owned(),
        dismiss_label: "Dismiss".to_owned(),
    }
}

pub(crate) fn voice_scene(phase: Voice, shortcuts: &Shortcuts) -> Scene {
    let (title, body) = match (phase, &shortcuts.talk) {
        (Voice::Transcribing, _) => ("Working out your words…", "Esc cancels.".to_owned()),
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

fn error(title: &str, body: String) -> Answer {
    Answer { outcome: Outcome::Error, title: title.to_owned(), body, choices: vec![] }
}

pub(crate) fn question_too_long() -> Answer {
    error("That question is too long", format!("Shorten it to {QUESTION_LIMIT} characters or fewer and ask again."))
}

pub(crate) fn page_not_answering() -> Answer {
    error("The page didn’t answer", "Close any message it is showing, or reload it, then ask again.".to_owned())
}

pub(crate) fn unreadable_page(cause: &RawError) -> Answer {
    error("The page couldn’t be read", format!("Reload it and ask again. The cause: {cause}."))
}

pub(crate) fn crashed() -> Answer {
    error(
        "The guide ran into a fault",
        "It has started again. If this page causes it every time, please report it.".to_owned(),
    )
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
        VoiceProblem::UnsupportedProcessor => {
            notice("This computer’s processor is too old for on-device speech. Type your question instead.", None)
        }
        VoiceProblem::Silence => {
            notice("No speech was heard. Check that the microphone isn’t muted, then try again.", None)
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
