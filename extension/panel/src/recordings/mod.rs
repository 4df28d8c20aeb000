//! The list of recordings, and the indicator of the one being made.

mod detail;
mod review;
mod steps;

use guide_i18n::say;
use guide_protocol::panel::{Intent, Place, Section};
use guide_protocol::walkthroughs::{RecordingIntent, RecordingLine};
use guide_tasks::library::ItemId;
use guide_tasks::recording::Edit;
use leptos::prelude::*;

pub use detail::detail;
pub use review::review;

use crate::state::State;
use crate::widgets::{Button, all, announced, block, empty, follow, list, live_text, memo, pane, redrawn, when};
use crate::{bridge, files, icon};

fn intent(intent: RecordingIntent) -> Intent {
    Intent::Recording { intent }
}

fn edit(id: ItemId, edit: Edit) {
    bridge::send(&intent(RecordingIntent::Edit { id, edit }));
}

fn count(steps: usize) -> String {
    say!("panel-step-count", count = steps)
}

pub fn recordings(state: State) -> AnyView {
    let lines = state.part(|view| match &view.section {
        Section::Recordings(lines) => lines.clone(),
        _ => Vec::new(),
    });
    let is_recording = state.part(|view| view.recorder.is_some());
    let record = Button::new("primary", "record", say!("panel-record"))
        .icon(icon::RECORD)
        .disabled(move || is_recording.get())
        .sends(intent(RecordingIntent::Start));
    let line = move |RecordingLine { id, title, site, steps }| {
        let about = if site.is_empty() { count(steps) } else { format!("{site} · {}", count(steps)) };
        let button = Button::new("entry", "recording", title).aside(about);
        view! { <li>{button.does(move || state.browse(Place::Recording(id)))}</li> }.into_any()
    };
    let content = redrawn(move || match lines.get() {
        lines if lines.is_empty() => {
            empty(icon::RECORD, say!("panel-no-recordings"), say!("panel-no-recordings-advice"))
        }
        lines => list("entries", all(lines.into_iter().map(line))),
    });
    pane("", say!("panel-recordings"), [block("buttons", [record]), content, files::transfer()])
}

pub fn recorder(state: State) -> AnyView {
    when(state.part(|view| view.recorder.is_some()), move || {
        let recorder = state.part(|view| view.recorder.clone().unwrap_or_default());
        let is_paused = memo(move || recorder.read().paused.is_some());
        let title = memo(move || match (is_paused.get(), count(recorder.read().steps)) {
            (true, steps) => say!("panel-recorder-paused", steps = steps),
            (false, steps) => say!("panel-recorder", steps = steps),
        });
        let latest = memo(move || recorder.with(|now| now.paused.clone().unwrap_or_else(|| now.last_step.clone())));
        let words = announced("grow", [live_text("title", None, title), live_text("latest", None, latest)]);
        let buttons = [
            Button::new("primary", "record-stop", say!("panel-stop")).named(say!("panel-record-stop")).does(
                move || {
                    state.settings_are_open.set(false);
                    bridge::send(&intent(RecordingIntent::Stop));
                },
            ),
            Button::bare("record-discard", icon::TRASH, say!("panel-record-discard"))
                .sends(intent(RecordingIntent::Discard)),
        ];
        view! {
            <div class="strip recorder" class:paused=follow(is_paused) data-testid="recorder">
                <span class="dot"></span>
                {words}
                {all(buttons)}
            </div>
        }
        .into_any()
    })
}
