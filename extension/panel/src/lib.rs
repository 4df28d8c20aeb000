//! The side panel, the wizard and the practice page. Each draws the overlay's view and sends intents,
//! and owns nothing that matters once it closes.

mod bridge;
mod clipboard;
mod composer;
mod files;
mod history;
mod icon;
mod memory;
mod notes;
mod offers;
mod panel;
mod practice;
mod recordings;
mod settings;
mod sharing;
mod state;
mod transcript;
mod walkthrough;
mod widgets;
mod wizard;

use guide_i18n::say;
use guide_protocol::panel::{Intent, Surface};
use guide_protocol::preferences::Language;
use leptos::ev;
use leptos::prelude::*;
use leptos::web_sys::HtmlElement;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::wasm_bindgen;

use state::State;
use widgets::{switch, when};

#[wasm_bindgen(start)]
fn start() {
    leptos::mount::mount_to_body(page);
}

fn page() -> AnyView {
    let body = document().body().expect("each page has a body");
    let root: HtmlElement = body.parent_node().expect("a body is in the root").unchecked_into();
    let surface = match body.id().as_str() {
        "welcome" => Surface::Welcome,
        "practice" => Surface::Practice,
        _ => Surface::Panel,
    };
    let state = State::connect();
    // On the practice page the probe hears Esc, as it does on any other page.
    if surface != Surface::Practice {
        cancel_on_escape();
    }
    let (language, text_size) = (state.part(|view| view.language), state.part(|view| view.preferences.text_size));
    Effect::new(move || {
        // Neither can fail: both names are fixed and allowed.
        let _ = root.set_attribute("lang", language.get().tag());
        let _ = HtmlElement::style(&root).set_property("font-size", &format!("{}%", text_size.get()));
    });
    when(state.is_connected(), move || switch(language, move |language| draw(state, surface, language)))
}

fn draw(state: State, surface: Surface, language: Language) -> AnyView {
    guide_i18n::set_language(language);
    let (title, page) = match surface {
        Surface::Panel => (say!("panel-name"), panel::panel(state)),
        Surface::Welcome => (say!("wizard-title"), wizard::wizard(state)),
        Surface::Practice => (say!("practice-title"), practice::practice()),
    };
    document().set_title(&title);
    page
}

fn cancel_on_escape() {
    // The listener lasts as long as the page does.
    let _ = window_event_listener(ev::keydown, |key| {
        // In an input method, Esc only drops the word being composed.
        if key.key() == "Escape" && !key.is_composing() {
            bridge::send(&Intent::Cancel);
        }
    });
}
