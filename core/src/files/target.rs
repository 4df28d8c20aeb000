//! Which signals of an anchor another tool can rely on.

use super::{placeholders, quoted};
use crate::anchor::Anchor;
use crate::recording::{Action, Parameter, Recording, Step};
use crate::snapshot::Role;

pub(super) struct Ways<'a> {
    /// Through shadow hosts. Empty when there is none.
    pub css: Vec<String>,
    /// Its role, when that and its name find it.
    pub role: Option<String>,
    /// Its words, when it has no role that a tool knows.
    pub text: Option<&'a str>,
    /// The parameters whose values single out its row.
    pub row: Vec<&'a Parameter>,
}

pub(super) fn ways<'a>(recording: &'a Recording, anchor: &'a Anchor) -> Ways<'a> {
    let parameters_in = |text: &str| placeholders::find(&recording.parameters, text);
    let in_name = !parameters_in(anchor.caption()).is_empty();
    let in_row = parameters_in(if anchor.twins > 0 && !anchor.caption().is_empty() { &anchor.row } else { "" });
    let row: Vec<_> = in_row.into_iter().map(|(_, parameter)| parameter).collect();
    // The recorded path leads to the author's choice, and a parameter asks for another.
    let css = if in_name || !row.is_empty() { Vec::new() } else { css(anchor) };
    let is_named = !anchor.caption().is_empty() && (anchor.twins == 0 || in_name || !row.is_empty());
    // A label that stands in for a hidden input has that input's role, by which it cannot be pressed.
    let role = anchor.role.filter(|role| role.is_control() && !anchor.name.is_empty() && anchor.tag != "label");
    let text = (is_named && role.is_none() && css.is_empty()).then(|| anchor.caption());
    Ways { css, role: role.filter(|_| is_named).map(role_name), text, row }
}

fn css(anchor: &Anchor) -> Vec<String> {
    if !anchor.selector.css.is_empty() {
        return anchor.selector.css.clone();
    }
    let attributes = [("data-agent-id", &anchor.marker), ("id", &anchor.id), ("data-testid", &anchor.test_id)];
    let known = attributes.into_iter().find(|(_, value)| !value.is_empty());
    known.map(|(name, value)| format!("[{name}={}]", quoted(value))).into_iter().collect()
}

pub(super) fn role_name(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}

/// One that the page draws itself, and that takes keys instead of a value.
pub(super) fn is_drawn_slider(step: &Step) -> bool {
    let is_drawn = |anchor: &Anchor| anchor.role == Some(Role::Slider) && !matches!(&*anchor.tag, "" | "input");
    matches!(step.action, Action::Type { .. }) && step.target.as_ref().is_some_and(is_drawn)
}

/// Whether a tab that is already open must be sent to this step's address. Loading the page again would empty its
/// form, so a gap is a reason only if nothing else leads there.
pub(super) fn needs_visit(recording: &Recording, index: usize) -> bool {
    let step = &recording.steps[index];
    let before = recording.steps[..index].iter().rfind(|before| before.tab == step.tab);
    let is_led_there = before.is_some_and(|before| before.page == step.page || before.navigates);
    step.action == Action::Open || (step.after_gap && step.action != Action::Switch && !is_led_there)
}

/// The parameters that running the recording needs, in their own order.
pub(super) fn needed(recording: &Recording) -> Vec<&Parameter> {
    let used = recording.steps.iter().flat_map(|step| placeholders::needed(recording, step));
    let names: std::collections::HashSet<&str> = used.map(|parameter| parameter.name.as_str()).collect();
    recording.parameters.iter().filter(|parameter| names.contains(parameter.name.as_str())).collect()
}
