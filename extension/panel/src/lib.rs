//! The side panel. It draws the overlay's view and sends intents, and owns nothing that matters
//! once it closes.

mod bridge;
mod composer;
mod engines;
mod history;
mod icon;
mod memory;
mod settings;
mod sharing;
mod state;
mod transcript;
mod voice;

use guide_core::messages::panel::Intent;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

use composer::{Composer, NoticeBanner};
use engines::EngineLine;
use settings::Settings;
use sharing::{Preview, SharingBar};
use state::State;
use transcript::Transcript;

#[wasm_bindgen(start)]
fn start() {
    leptos::mount::mount_to_body(Panel);
}

#[component]
fn Panel() -> impl IntoView {
    let state = State::connect();
    // The listener lasts as long as the page does.
    let _ = window_event_listener(ev::keydown, |key| {
        // In an input method, Esc only drops the word being composed.
        if key.key() == "Escape" && !key.is_composing() {
            bridge::send(&Intent::Cancel);
        }
    });
    view! {
        <Show when=move || state.is_connected.get()>
            <SharingBar state />
            <Preview state />
            <Show when=move || state.settings_are_open.get() fallback=move || view! { <Transcript state /> }>
                <Settings state />
            </Show>
            <footer>
                <NoticeBanner state />
                <Composer state />
                <EngineLine state />
            </footer>
        </Show>
    }
}
