//! The side panel's layout, and the way between its places.

use guide_i18n::say;
use guide_protocol::notes::ImageCopy;
use guide_protocol::panel::{Intent, Place};
use leptos::prelude::*;

use crate::composer::{composer, notice};
use crate::offers::offers;
use crate::settings::{engine_line, settings};
use crate::state::State;
use crate::widgets::{Button, all, announced, block, live_text, memo, switch, when};
use crate::{files, notes, recordings, sharing, transcript, walkthrough};

pub fn panel(state: State) -> AnyView {
    let is_taken_over = state.part(|view| view.draft.is_some() || view.image_copy != ImageCopy::None);
    let is_shared = state.is_shared();
    let place = state.part(|view| view.section.place());
    let shown = memo(move || (!state.settings_are_open.get() && !is_taken_over.get()).then(|| place.get()));
    let header = all([
        sharing::status(state),
        block("places", [navigation(state, place, is_taken_over), sharing::eyes_switch(state)]),
    ]);
    let middle = all([
        sharing::eyes_status(state),
        recordings::recorder(state),
        sharing::preview(state),
        walkthrough::walkthrough(state),
        notes::image(state),
        notes::draft(state),
        when(memo(move || state.settings_are_open.get()), move || settings(state)),
        switch(shown, move |place| all(place.map(|place| section(state, place)))),
    ]);
    let footer = all([
        state.clipboard.toast(),
        files::ready_file(state),
        offers("offer", state.part(|view| view.offers.iter().take(1).cloned().collect())),
        undo(state),
        notice(state),
        composer(state),
        engine_line(state),
    ]);
    view! {
        <header class:shared=is_shared>
            <h1 class="unseen">{say!("panel-name")}</h1>
            {header}
        </header>
        <main>{middle}</main>
        <footer>{footer}</footer>
    }
    .into_any()
}

fn section(state: State, place: Place) -> AnyView {
    match place {
        Place::Guide => transcript::transcript(state),
        Place::Notes => notes::notes(state),
        Place::Elements => notes::elements(state),
        Place::Recordings => recordings::recordings(state),
        Place::Recording(id) => recordings::detail(state, id),
        Place::Review(id) => recordings::review(state, id),
    }
}

fn navigation(state: State, place: Memo<Place>, is_taken_over: Memo<bool>) -> AnyView {
    let top = move || match place.get() {
        Place::Guide => Place::Guide,
        Place::Notes | Place::Elements => Place::Notes,
        Place::Recordings | Place::Recording(_) | Place::Review(_) => Place::Recordings,
    };
    let tab = |id, own, label| {
        Button::new("tab", id, label)
            .current(move || top() == own && !state.settings_are_open.get() && !is_taken_over.get())
            .disabled(move || is_taken_over.get())
            .does(move || state.browse(own))
    };
    let tabs = all([
        tab("nav-guide", Place::Guide, say!("panel-guide")),
        tab("nav-notes", Place::Notes, say!("panel-notes")),
        tab("nav-recordings", Place::Recordings, say!("panel-recordings")),
    ]);
    view! { <nav>{tabs}</nav> }.into_any()
}

fn undo(state: State) -> AnyView {
    let bar = move || {
        let what = live_text("grow", Some("undo-text"), state.part(|view| view.undo.clone().unwrap_or_default()));
        block("undo", [what, Button::new("link", "undo", say!("panel-undo")).sends(Intent::Undo)])
    };
    announced("slot", [when(state.part(|view| view.undo.is_some()), bar)])
}
