//! All that is stored, to see and to delete.

use guide_i18n::say;
use guide_protocol::panel::{Data, Intent, Stored, Turn};
use leptos::prelude::*;

use crate::bridge;
use crate::files;
use crate::offers::offers;
use crate::state::{File, State};
use crate::widgets::{Button, SLOT, all, block, code, heading, live_text, memo, redrawn, sentence, text};

pub fn data(state: State) -> AnyView {
    let stored = state.part(|view| view.stored.clone());
    let line =
        |data, id, label, count: fn(&Stored) -> usize| erasable(data, id, label, memo(move || count(&stored.read())));
    let lines = [
        line(Data::Notes, "erase-notes", say!("panel-notes"), |stored| stored.notes),
        line(Data::Recordings, "erase-recordings", say!("panel-recordings"), |stored| stored.recordings),
        line(Data::Signals, "erase-signals", say!("panel-signals"), |stored| stored.signals),
        line(Data::Transcripts, "erase-transcripts", say!("panel-questions"), |stored| stored.questions),
    ];
    let size = memo(move || say!("panel-stored-size", size = stored.read().bytes.div_ceil(1000)));
    let folder = state.status(|status| status.data_folder.clone());
    let folder = redrawn(move || match folder.get() {
        folder if folder.is_empty() => all([]),
        folder => sentence(say!("panel-data-folder", folder = SLOT), code(folder)),
    });
    all([
        heading(say!("panel-stored")),
        block("entries", lines),
        live_text("hint", Some("stored-size"), size),
        folder,
        files::transfer(),
        offers("backup", state.part(|view| view.backups.clone())),
        transcript(state),
    ])
}

/// It takes a second press, with the focus still on the button.
fn erasable(data: Data, id: &'static str, label: String, count: Memo<usize>) -> AnyView {
    let is_armed = RwSignal::new(false);
    let words = memo(move || if is_armed.get() { say!("panel-erase-confirm") } else { say!("panel-delete") });
    let erase = Button::changing("chip erase", id, words).disabled(move || count.get() == 0).does(move || {
        if is_armed.get() {
            bridge::send(&Intent::Erase { data });
        }
        is_armed.set(!is_armed.get());
    });
    let parts =
        all([text("grow", label.clone()), live_text("hint", None, memo(move || count.get().to_string())), erase]);
    view! {
        <div class="row" class:armed=is_armed role="group" aria-label=label on:focusout=move |_| is_armed.set(false)>
            {parts}
        </div>
    }
    .into_any()
}

fn transcript(state: State) -> AnyView {
    let turns = state.part(|view| view.turns.clone());
    redrawn(move || {
        if turns.read().is_empty() {
            return all([]);
        }
        let file = File { name: "browser-guide-transcript.txt".to_owned(), text: as_text(&turns.read()) };
        let save = files::save_link("option", "save", say!("panel-transcript-save"), &file);
        all([heading(say!("panel-transcript")), block("buttons", [save])])
    })
}

fn as_text(turns: &[Turn]) -> String {
    // Further lines are indented, so that no answer can pose as a question.
    let entry = |speaker: String, text: &str| format!("{speaker}: {}\n", text.replace('\n', "\n  "));
    let exchange = |turn: &Turn| {
        entry(say!("panel-speaker-you"), &turn.question) + &entry(say!("panel-speaker-guide"), &turn.answer_text())
    };
    turns.iter().map(exchange).collect::<Vec<_>>().join("\n")
}
