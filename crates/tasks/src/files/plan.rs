//! A recording in few tokens, for an agent. Whatever a page or an author wrote is in quotes.

use super::serialize::quoted;
use super::target::role_name;
use crate::recording::placeholders::{example, placeholder};
use crate::recording::{Action, Recording, Step};
use guide_page::anchor::Anchor;
use guide_page::sanitize::{Address, one_line};

pub fn plan(recording: &Recording) -> String {
    let mut lines = vec![format!("Task {}", quote(&recording.title))];
    if !recording.description.is_empty() {
        lines.push(format!("About {}", quote(&recording.description)));
    }
    for parameter in &recording.parameters {
        let name = one_line(&parameter.name);
        match example(parameter) {
            Some(example) => lines.push(format!("Parameter {name} = {}", quote(example))),
            None if parameter.secret => lines.push(format!("Parameter {name} is secret")),
            None => {}
        }
    }
    lines.extend((1..).zip(&recording.steps).map(|(number, step)| format!("[{number}] {}", line(step))));
    lines.join("\n") + "\n"
}

pub(super) fn line(step: &Step) -> String {
    let with = |verb: &str, name: &str| format!("{verb} {}", placeholder(&one_line(name)));
    let mut parts = vec![match &step.action {
        Action::Open => format!("open {}", quote(&step.address())),
        Action::Click => "click".to_owned(),
        Action::DoubleClick => "double-click".to_owned(),
        Action::Type { parameter } => with("type", parameter),
        Action::Choose { parameter } => with("choose", parameter),
        Action::Pick { parameter } => with("pick", parameter),
        Action::Upload { parameter } => with("upload", parameter),
        Action::Check { on } => if *on { "check" } else { "uncheck" }.to_owned(),
        Action::PressKey { key } => format!("press {key:?}"),
        Action::Scroll { x, y } => format!("scroll to {x},{y}"),
        Action::Switch => format!("switch to tab {} {}", step.tab, quote(&step.address())),
        Action::Close => format!("close tab {}", step.tab),
        Action::Read => "read".to_owned(),
    }];
    parts.extend(step.target.as_ref().map(|anchor| format!("→ {}", target(anchor))));
    if !matches!(step.action, Action::Open | Action::Switch | Action::Close) {
        parts.extend(Address::parse(&step.page).map(|address| format!("@{}", address.site.label())));
    }
    parts.extend(step.opens_tab.map(|tab| format!("(opens tab {tab})")));
    parts.extend(step.after_gap.then(|| "(after unrecorded steps)".to_owned()));
    parts.extend((!step.note.is_empty()).then(|| format!("note {}", quote(&step.note))));
    parts.join(" ")
}

fn target(anchor: &Anchor) -> String {
    let mut parts = vec![anchor.role.map_or("element".to_owned(), role_name)];
    let css = anchor.selector.css.join(" >>> ");
    let names =
        [("", anchor.caption()), ("marker=", &anchor.marker), ("testid=", &anchor.test_id), ("id=", &anchor.id)];
    let name = names.into_iter().chain([("css=", css.as_str())]).find(|(_, name)| !name.is_empty());
    parts.extend(name.map(|(kind, name)| format!("{kind}{}", quote(name))));
    if anchor.twins > 0 && !anchor.row.is_empty() {
        parts.push(format!("in {}", quote(&anchor.row)));
    }
    if !anchor.selector.frames.is_empty() {
        parts.push("(in a frame)".to_owned());
    }
    parts.join(" ")
}

fn quote(text: &str) -> String {
    quoted(&one_line(text))
}
