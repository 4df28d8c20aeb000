//! What is said in answer to a question.

use guide_core::trace::Trace;
use guide_core::find::{Finding, Hit, QUESTION_LIMIT};
use guide_core::messages::conversation::{Fault, Mode, Pointing};
use guide_core::messages::panel::{Answer, Outcome, Screenshot};
use guide_core::messages::probe::Card;
use guide_core::raw::RawError;
use guide_core::sanitize::Clean;
use guide_core::snapshot::{Node, Role, Snapshot, State};

use crate::screenshot::Obstacle;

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
        Finding::NotFound => return not_here(snapshot, None),
    };
    Answer { outcome, title, body, choices }
}

pub(crate) fn not_here(snapshot: &Snapshot, near_miss: Option<usize>) -> Answer {
    let nearest = near_miss.map(|node| format!("The nearest thing here is “{}”. ", caption(&snapshot.nodes[node])));
    let body = nearest.unwrap_or_default() + &not_found(snapshot);
    Answer { outcome: Outcome::NotFound, title: "Not on this page".to_owned(), body, choices: vec![] }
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
    let has_twins = Trace::new(snapshot, node).is_some_and(|trace| trace.has_twins());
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

pub(super) fn not_found(snapshot: &Snapshot) -> String {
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
