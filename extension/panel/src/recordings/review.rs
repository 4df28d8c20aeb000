//! Before an export: every string that it would hold, and the formats.

use guide_core::library::ItemId;
use guide_core::messages::panel::{Place, Section};
use guide_core::messages::tours::{RecordingIntent, Review};
use guide_words::say;
use leptos::prelude::*;

use super::intent;
use crate::state::State;
use crate::widgets::{Button, group, heading, hint, item, list, live_text, memo, pane, rows};
use crate::{bridge, icon};

pub fn review(state: State, id: ItemId) -> AnyView {
    let review = state.part(|view| match &view.section {
        Section::Review(review) => review.clone(),
        _ => Review::default(),
    });
    let export = |format: &str, label, about| {
        Button::new("entry", format!("export-{format}"), label)
            .aside(about)
            .sends(intent(RecordingIntent::Export { format: format.to_owned() }))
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
        heading(say!("panel-export-as")),
        group("entries", say!("panel-export-as"), formats),
    ];
    pane("", say!("panel-review-title"), parts)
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
