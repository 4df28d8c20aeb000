//! What is said in answer to a question.

use guide_find::{Finding, Hit, QUESTION_LIMIT};
use guide_i18n::{kind, say};
use guide_page::raw::RawError;
use guide_page::sanitize::Clean;
use guide_page::snapshot::{Node, Snapshot, State};
use guide_page::trace::Trace;
use guide_protocol::conversation::{Fault, Mode, Pointing};
use guide_protocol::panel::{Answer, Outcome, Screenshot};
use guide_protocol::probe::Card;

use crate::screenshot::Obstacle;
use crate::wording::node_caption;

pub(super) fn answer(snapshot: &Snapshot, finding: &Finding) -> Answer {
    let (outcome, title, body, choices) = match finding {
        Finding::Sure(hit) => {
            let named = if snapshot.nodes[hit.node].is(State::OnHover) { hit.node } else { hit.target };
            (Outcome::Pointed, node_caption(&snapshot.nodes[named]), directions(snapshot, *hit), vec![])
        }
        Finding::Unsure(hits) => {
            let title = if hits.len() == 1 { say!("unsure-one") } else { say!("unsure-several") };
            let partly_read = snapshot.cut.map(|_| say!("unsure-partly-read"));
            let first = hits.first().map(|hit| &snapshot.nodes[hit.target]);
            let body = first.and_then(|it| hindrance(it).or_else(|| about_frame(it))).or(partly_read);
            let body = body.or_else(|| more_rows(snapshot));
            (Outcome::Unsure, title, body.unwrap_or_default(), hits.iter().map(|&hit| choice(snapshot, hit)).collect())
        }
        Finding::NotFound => return not_here(snapshot, None),
    };
    Answer { choices, ..Answer::new(outcome, title, body) }
}

pub(super) fn not_here(snapshot: &Snapshot, near_miss: Option<usize>) -> Answer {
    let advice = not_found(snapshot);
    let body = match near_miss {
        Some(node) => say!("not-here-nearest", name = node_caption(&snapshot.nodes[node]), advice = advice),
        None => advice,
    };
    let title = if snapshot.partly_drawn().next().is_some() { say!("not-drawn") } else { say!("not-here") };
    Answer::new(Outcome::NotFound, title, body)
}

pub(super) fn nothing_else(snapshot: &Snapshot) -> Answer {
    Answer { title: say!("nothing-else"), ..not_here(snapshot, None) }
}

/// The card for a model's beacons. A target in a closed menu keeps the guide's own directions.
pub(super) fn model_answer(snapshot: &Snapshot, finding: &Finding, pointing: &Pointing) -> Answer {
    let own = answer(snapshot, finding);
    let is_closed = matches!(finding, Finding::Sure(hit) if hit.node != hit.target);
    let words = if is_closed { &own.body } else { &pointing.body };
    let body = match pointing.progress {
        Some((step, steps)) => say!("pointing-step", step = step, steps = steps, body = words),
        None => words.clone(),
    };
    Answer { title: pointing.title.clone(), body, ..own }
}

/// For a model's answer that came with no beacon. Its words are the turn's reply.
pub(super) fn nothing_shown(mode: Mode) -> Answer {
    let outcome = if mode == Mode::Find { Outcome::NotFound } else { Outcome::Answered };
    Answer::new(outcome, String::new(), String::new())
}

pub(super) fn fault(fault: Fault) -> Answer {
    error(String::new(), guide_i18n::fault(fault))
}

pub(super) fn screenshot_left_out(obstacle: Obstacle) -> Screenshot {
    let reason = match obstacle {
        Obstacle::Secret => say!("left-out-secret"),
        Obstacle::Editor => say!("left-out-editor"),
        Obstacle::Field => say!("left-out-field"),
        Obstacle::Code => say!("left-out-code"),
        Obstacle::Picture => say!("left-out-picture"),
        Obstacle::Frame => say!("left-out-frame"),
        Obstacle::Changed => say!("left-out-changed"),
        Obstacle::PartlyRead => say!("left-out-partly-read"),
        Obstacle::NotCaptured => say!("left-out-not-captured"),
    };
    Screenshot::LeftOut { reason, can_black_out: obstacle.can_be_blacked_out() }
}

/// What tells the node from its twins, if it has any.
fn distinction(snapshot: &Snapshot, node: usize) -> Option<Clean> {
    let has_twins = Trace::new(snapshot, node).is_some_and(|trace| trace.has_twins());
    has_twins.then(|| snapshot.surroundings(node)).filter(|words| !words.is_empty())
}

pub(super) fn directions(snapshot: &Snapshot, hit: Hit) -> String {
    let target = &snapshot.nodes[hit.target];
    if let Some(words) = about_frame(target) {
        words
    } else if hit.node != hit.target && snapshot.nodes[hit.node].is(State::OnHover) {
        say!("directions-hover", name = node_caption(&snapshot.nodes[hit.node]))
    } else if hit.node != hit.target {
        say!("directions-inside", name = node_caption(&snapshot.nodes[hit.node]))
    } else if let Some(words) = distinction(snapshot, hit.node) {
        say!("directions-by", kind = kind(target.role), words = &*words)
    } else {
        say!("directions-highlighted", kind = kind(target.role))
    }
}

fn about_frame(target: &Node) -> Option<String> {
    target.is_closed_frame().then(|| match &target.site {
        Some(site) => say!("directions-frame", site = site.label()),
        None => say!("directions-frame-unnamed"),
    })
}

/// Which way to scroll the page's largest virtual list.
fn more_rows(snapshot: &Snapshot) -> Option<String> {
    let list = snapshot.partly_drawn().max_by_key(|list| list.descendants)?;
    Some(match (list.is(State::MoreAbove), list.is(State::MoreBelow)) {
        (true, true) => say!("more-both-ways"),
        (true, false) => say!("more-above"),
        (false, _) => say!("more-below"),
    })
}

/// Why it cannot be pressed, if it cannot.
fn hindrance(target: &Node) -> Option<String> {
    if target.is(State::Inert) {
        Some(say!("hindrance-covered"))
    } else if target.is(State::Cropped) {
        Some(say!("hindrance-cropped"))
    } else {
        target.is(State::Disabled).then(|| say!("hindrance-disabled"))
    }
}

fn choice(snapshot: &Snapshot, hit: Hit) -> String {
    let wanted = node_caption(&snapshot.nodes[hit.node]);
    if snapshot.nodes[hit.node].is(State::OnHover) {
        let host = &snapshot.nodes[hit.target];
        let container =
            if host.caption().is_empty() { snapshot.surroundings(hit.node).to_string() } else { node_caption(host) };
        return say!("choice-hover", name = wanted, container = container);
    }
    if hit.node != hit.target {
        return say!("choice-inside", name = wanted, container = node_caption(&snapshot.nodes[hit.target]));
    }
    match distinction(snapshot, hit.node) {
        Some(words) => say!("choice-by", name = wanted, words = &*words),
        None => wanted,
    }
}

pub(super) fn not_found(snapshot: &Snapshot) -> String {
    if snapshot.cut.is_some() {
        say!("not-found-too-large")
    } else if let Some(advice) = more_rows(snapshot) {
        advice
    } else if snapshot.gaps() > 0 {
        say!("not-found-unreadable")
    } else {
        say!("not-found-advice")
    }
}

pub(super) fn card(answer: &Answer) -> Card {
    Card {
        title: answer.title.clone(),
        body: answer.body.clone(),
        choices: answer.choices.clone(),
        reveal_label: say!("answer-reveal"),
        dismiss_label: say!("answer-dismiss"),
        ..Card::default()
    }
}

fn error(title: String, body: String) -> Answer {
    Answer::new(Outcome::Error, title, body)
}

pub(super) fn question_too_long() -> Answer {
    error(say!("question-too-long"), say!("question-too-long-advice", limit = QUESTION_LIMIT))
}

pub(super) fn asked_on_blocked_site() -> Answer {
    error(say!("tab-blocked"), say!("tab-blocked-advice"))
}

pub(super) fn asked_on_another_site() -> Answer {
    error(say!("asked-elsewhere"), say!("asked-elsewhere-advice"))
}

pub(super) fn page_not_answering() -> Answer {
    error(say!("page-not-answering"), say!("page-not-answering-advice"))
}

pub(super) fn unreadable_page(cause: &RawError) -> Answer {
    error(say!("page-unreadable"), say!("page-unreadable-advice", cause = cause.to_string()))
}

pub(super) fn crashed() -> Answer {
    error(say!("crashed"), say!("crashed-advice"))
}
