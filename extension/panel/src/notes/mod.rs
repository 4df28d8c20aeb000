//! The list of notes, and what can be taken from a page for an AI.

mod draft;
mod elements;
mod form;
mod image;

use guide_i18n::say;
use guide_protocol::notes::{NoteIntent, NoteLine, Presence, Purpose};
use guide_protocol::panel::{Intent, Place, Section};
use guide_tasks::notes::{Colour, Shape};
use leptos::prelude::*;

pub use draft::draft;
pub use elements::elements;
pub use image::image;

use crate::state::State;
use crate::widgets::{Button, all, block, empty, heading, hint, item, list, pane, redrawn, text};
use crate::{bridge, files, icon};

fn intent(intent: NoteIntent) -> Intent {
    Intent::Note { intent }
}

pub fn notes(state: State) -> AnyView {
    let lines = state.part(|view| match &view.section {
        Section::Notes(lines) => lines.clone(),
        _ => Vec::new(),
    });
    let is_shared = state.is_shared();
    let needing_page =
        |class, id, path, label| Button::new(class, id, label).icon(path).disabled(move || !is_shared.get());
    let makers = [
        needing_page("primary", "note-add", icon::PLUS, say!("panel-note-add"))
            .sends(intent(NoteIntent::Pick { purpose: Purpose::Target })),
        needing_page("option", "note-draw", icon::SCRIBBLE, say!("panel-note-draw"))
            .sends(intent(NoteIntent::Draw { shape: Shape::default(), colour: Colour::default() })),
    ];
    let for_ai = [
        needing_page("chip", "copy-for-ai", icon::COPY, say!("panel-copy-for-ai")).sends(Intent::CopyForAi),
        needing_page("chip", "copy-image", icon::CAMERA, say!("panel-copy-image")).sends(Intent::CopyImage),
        needing_page("chip", "list-elements", icon::LIST, say!("panel-list-elements"))
            .does(move || state.browse(Place::Elements)),
    ];
    let shares = state.part(|view| view.shares_with_agents);
    let parts = [
        block("buttons", makers),
        block("tools", for_ai),
        marker_warnings(state),
        redrawn(move || groups(lines.get())),
        heading(say!("panel-sharing-notes")),
        Button::switch("share-agents", say!("panel-share-agents"), shares)
            .does(move || bridge::send(&Intent::ShareWithAgents { on: !shares.get() })),
        hint(say!("panel-share-agents-about")),
        files::transfer(),
    ];
    pane("", say!("panel-notes"), parts)
}

fn groups(lines: Vec<NoteLine>) -> AnyView {
    if lines.is_empty() {
        return empty(icon::NOTE, say!("panel-no-notes"), say!("panel-no-notes-advice"));
    }
    let (elsewhere, here): (Vec<_>, Vec<_>) = lines.into_iter().partition(|line| line.presence == Presence::Elsewhere);
    let group = |title, lines: Vec<NoteLine>| {
        all((!lines.is_empty()).then(|| all([heading(title), list("stack", all(lines.into_iter().map(note)))])))
    };
    all([group(say!("panel-notes-here"), here), group(say!("panel-notes-elsewhere"), elsewhere)])
}

fn note(line: NoteLine) -> AnyView {
    let NoteLine { id, presence, .. } = line;
    let summary = match presence {
        Presence::Shown => all([]),
        Presence::Lost => text("caution", say!("panel-note-lost")),
        Presence::Withheld => hint(say!("panel-note-withheld")),
        Presence::Elsewhere => text("hint one-line", line.page),
    };
    let is_shown = presence == Presence::Shown;
    let show = || {
        Button::new("chip", "note-show", say!("panel-note-show"))
            .icon(icon::TARGET)
            .sends(intent(NoteIntent::Show { id }))
    };
    let press = || {
        Button::new("chip", "note-press", say!("panel-note-press"))
            .icon(icon::PLAY)
            .sends(intent(NoteIntent::Press { id }))
    };
    let tools = [
        all((is_shown && line.is_cue).then(press)),
        all((is_shown && line.has_target).then(show)),
        Button::new("chip", "note-edit", say!("panel-edit")).icon(icon::PENCIL).sends(intent(NoteIntent::Edit { id })),
        Button::new("chip", "note-delete", say!("panel-delete")).icon(icon::TRASH).sends(Intent::Delete { id }),
    ];
    let words = (!line.text.is_empty()).then(|| text("lines", line.text));
    let parts = all([all(words), hint(line.about), summary, block("tools", tools)]);
    let presence = format!("{presence:?}").to_lowercase();
    view! { <li class="card note" data-testid="note" data-presence=presence>{parts}</li> }.into_any()
}

fn marker_warnings(state: State) -> AnyView {
    let warnings = state.part(|view| view.marker_warnings.clone());
    let warning = |words| item("caution", "marker-warning", [text("", words)]);
    redrawn(move || match warnings.get() {
        warnings if warnings.is_empty() => all([]),
        warnings => list("stack warnings", all(warnings.into_iter().map(warning))),
    })
}
