//! The elements of the page that can be operated.

use guide_i18n::say;
use guide_protocol::notes::ElementLine;
use guide_protocol::panel::{Intent, Place, Section};
use leptos::prelude::*;

use crate::icon;
use crate::state::State;
use crate::widgets::{Button, all, heading, hint, list, pane, redrawn};

pub fn elements(state: State) -> AnyView {
    let found = state.part(|view| match &view.section {
        Section::Elements(found) => found.clone(),
        _ => None,
    });
    let line = |ElementLine { element, kind, words }| {
        let words = if words.is_empty() { say!("panel-element-unlabelled") } else { words };
        let button = Button::new("entry brief", "element", words).aside(kind);
        view! { <li>{button.sends(Intent::PointAt { element })}</li> }.into_any()
    };
    let content = redrawn(move || match found.get() {
        None => hint(say!("panel-reading")),
        Some((lines, _)) if lines.is_empty() => hint(say!("panel-no-elements")),
        Some((lines, left_out)) => all([
            hint(say!("panel-elements-about")),
            list("entries", all(lines.into_iter().map(line))),
            all((left_out > 0).then(|| hint(say!("panel-elements-left-out", count = left_out)))),
        ]),
    });
    let back =
        Button::new("chip back", "back", say!("panel-notes")).icon(icon::BACK).does(move || state.browse(Place::Notes));
    pane("", say!("panel-elements"), [back, heading(say!("panel-elements")), content])
}
