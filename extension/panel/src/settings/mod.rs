//! The settings, in place of the transcript.

mod agents;
mod appearance;
mod data;
mod engines;
mod maps;
mod models;
mod sites;
mod voice;

use guide_i18n::say;
use leptos::prelude::*;

pub use appearance::languages;
pub use engines::{engine_line, engines};
pub use models::models;
pub use voice::microphones;

use crate::state::State;
use crate::widgets::{
    INSTALL_COMMAND, SLOT, all, block, code, heading, hint, keys, link_to, pane, sentence, switch, text, when,
};

pub fn settings(state: State) -> AnyView {
    let with_helper = switch(state.has_helper(), move |has_helper| {
        if has_helper {
            all([engines(state), heading(say!("panel-models")), models(state), voice::voice(state)])
        } else {
            sentence(say!("panel-no-helper", command = SLOT), code(INSTALL_COMMAND))
        }
    });
    let parts = [
        heading(say!("panel-appearance")),
        languages(state),
        appearance::text_sizes(state),
        heading(say!("panel-model")),
        with_helper,
        shortcuts(state),
        sites::kept(state),
        sites::blocked(state),
        maps::maps(state),
        when(state.has_helper(), move || all([sites::remembered(state), agents::agents(state)])),
        data::data(state),
        heading(say!("panel-setup")),
        block("buttons", [link_to("option", "open-wizard", "welcome.html", say!("panel-open-wizard"))]),
    ];
    pane("settings", say!("panel-settings"), parts)
}

fn shortcuts(state: State) -> AnyView {
    let line = |label, bound: Option<String>| {
        block("row", [text("grow", label), bound.map_or_else(|| hint(say!("panel-shortcut-none")), keys)])
    };
    let lines = switch(state.part(|view| view.shortcuts.clone()), move |bound| {
        let lines = [
            line(say!("panel-shortcut-share"), bound.share),
            line(say!("panel-talk"), bound.talk),
            line(say!("panel-shortcut-next"), bound.next),
            line(say!("panel-shortcut-back"), bound.back),
        ];
        block("entries", lines)
    });
    let change = sentence(say!("panel-shortcuts-change", address = SLOT), code("chrome://extensions/shortcuts"));
    all([heading(say!("panel-shortcuts")), lines, change])
}
