//! Before an export: every string that it would hold, and the formats.

use guide_i18n::say;
use guide_protocol::panel::{Place, Section};
use guide_protocol::walkthroughs::{RecordingIntent, Review};
use guide_tasks::library::ItemId;
use leptos::prelude::*;

use super::intent;
use crate::state::State;
use crate::widgets::{Button, all, group, heading, hint, item, list, live_text, memo, pane, rows, when};
use crate::{bridge, icon};

pub fn review(state: State, id: ItemId) -> AnyView {
    let review = state.part(|view| match &view.section {
        Section::Review(review) => review.clone(),
        _ => Review::default(),
    });
    let allows_risks = RwSignal::new(false);
    let export = |format: &'static str, label, about| {
        let export = move || RecordingIntent::Export { format: format.to_owned(), allows_risks: allows_risks.get() };
        Button::new("entry", format!("export-{format}"), label)
            .aside(about)
            .does(move || bridge::send(&intent(export())))
    };
    let formats = [
        export("guide", say!("panel-export-guide"), say!("panel-export-guide-about")),
        export("markdown", say!("panel-export-markdown"), say!("panel-export-markdown-about")),
        export("plan", say!("panel-export-plan"), say!("panel-export-plan-about")),
        export("playwright", say!("panel-export-playwright"), say!("panel-export-playwright-about")),
        export("recorder", say!("panel-export-recorder"), say!("panel-export-recorder-about")),
    ];
    let parts = [
        Button::changing("chip back", "back", memo(move || review.read().title.clone()))
            .icon(icon::BACK)
            .does(move || state.browse(Place::Recording(id))),
        heading(say!("panel-review-title")),
        hint(say!("panel-review-about")),
        list("entries", rows(memo(move || review.read().strings.clone()), move |_, text| string(state, text))),
        risks(state, memo(move || review.read().risks.clone()), allows_risks),
        heading(say!("panel-export-as")),
        group("entries", say!("panel-export-as"), formats),
    ];
    pane("", say!("panel-review-title"), parts)
}

fn risks(state: State, steps: Memo<Vec<String>>, is_allowed: RwSignal<bool>) -> AnyView {
    when(memo(move || !steps.read().is_empty()), move || {
        let line = |_, words| item("row string", "review-risk", [live_text("grow lines", None, words)]);
        let allow = Button::switch("allow-risky", say!("review-risks-allow"), memo(move || is_allowed.get()));
        let switch = move || {
            // A file that is waiting was made the other way.
            state.file.set(None);
            is_allowed.update(|is_allowed| *is_allowed = !*is_allowed);
        };
        all([heading(say!("review-risks-title")), list("entries", rows(steps, line)), allow.does(switch)])
    })
}

fn string(state: State, text: Memo<String>) -> AnyView {
    let redact = move |as_parameter| {
        // A file that is waiting still holds the text.
        state.file.set(None);
        bridge::send(&intent(RecordingIntent::Redact { text: text.get(), as_parameter }));
    };
    let parts = [
        live_text("grow lines", None, text),
        Button::bare("review-parameter", icon::CODE, say!("panel-review-parameter")).does(move || redact(true)),
        Button::bare("review-remove", icon::TRASH, say!("panel-review-remove")).does(move || redact(false)),
    ];
    item("row string", "review-string", parts)
}
