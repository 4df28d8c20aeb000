//! The language, and the size of text.

use guide_i18n::say;
use guide_protocol::panel::Intent;
use guide_protocol::preferences::{Language, Preferences};
use leptos::prelude::*;

use crate::bridge;
use crate::state::State;
use crate::widgets::{Button, choices};

pub fn languages(state: State) -> AnyView {
    let now = state.part(|view| view.preferences);
    let choice = move |id: &str, label, language| {
        Button::new("option", format!("language-{id}"), label)
            .pressed(move || now.get().language == language)
            .does(move || prefer(Preferences { language, ..now.get() }))
    };
    // `lang` has a screen reader say each name in its own tongue.
    let named = Language::ALL.map(|language| {
        let id = language.tag().split('-').next().unwrap_or_default();
        view! { <span lang=language.tag()>{choice(id, language.own_name().to_owned(), Some(language))}</span> }
            .into_any()
    });
    choices(say!("panel-language"), [choice("auto", say!("panel-language-auto"), None)].into_iter().chain(named))
}

pub fn text_sizes(state: State) -> AnyView {
    let now = state.part(|view| view.preferences);
    let choice = |text_size| {
        Button::new("option", format!("text-size-{text_size}"), format!("{text_size}%"))
            .pressed(move || now.get().text_size == text_size)
            .does(move || prefer(Preferences { text_size, ..now.get() }))
    };
    choices(say!("panel-text-size"), Preferences::TEXT_SIZES.map(choice))
}

fn prefer(preferences: Preferences) {
    bridge::send(&Intent::Prefer { preferences });
}
