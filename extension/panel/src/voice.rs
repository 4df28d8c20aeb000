//! The settings for speaking: which microphone, and which speech model.

use guide_core::messages::panel::Intent;
use guide_core::messages::settings::{Change, Microphone, SpeechModelStatus, VoiceSettings};
use leptos::prelude::*;

use crate::bridge;
use crate::state::State;

#[component]
pub fn VoiceChoices(state: State) -> impl IntoView {
    // Devices come and go, so they are listed anew each time the settings open.
    bridge::send(&Intent::DescribeVoice);
    let settings = state.part(|view| view.voice_settings.clone());
    move || settings.get().map(|settings| view! { {microphones(&settings)} {models(settings)} })
}

fn microphones(settings: &VoiceSettings) -> impl IntoView + use<> {
    let chosen = settings.microphone.as_ref();
    let is_chosen = |microphone: &Microphone| chosen.is_some_and(|chosen| chosen.id == microphone.id);
    let absent = chosen.filter(|_| !settings.microphones.iter().any(is_chosen));
    let entry = |microphone: Option<&Microphone>, note: &'static str| {
        let name = microphone.map_or("The system’s default", |microphone| &microphone.name).to_owned();
        let change = Change::Microphone { microphone: microphone.cloned() };
        choice("microphone", name, note, microphone.map_or(chosen.is_none(), is_chosen), Some(change))
    };
    let present = settings.microphones.iter().map(|microphone| entry(Some(microphone), ""));
    let entries =
        [entry(None, "")].into_iter().chain(present).chain(absent.map(|absent| entry(Some(absent), "Not connected")));
    view! {
        <h2>"Microphone"</h2>
        <div class="picks" role="group" aria-label="Microphone">{entries.collect_view()}</div>
    }
}

fn models(settings: VoiceSettings) -> impl IntoView {
    let entry = |SpeechModelStatus { name, is_here }| {
        let note = match name.as_str() {
            _ if !is_here => "Not on this computer",
            "whisper-tiny" => "Fastest",
            "whisper-base" => "Balanced",
            "whisper-small" => "Most accurate",
            _ => "Your own file",
        };
        let (is_chosen, change) = (name == settings.model, Change::SpeechModel { name: name.clone() });
        choice("speech-model", name, note, is_chosen, is_here.then_some(change))
    };
    let lacks_processor = settings.lacks_processor;
    view! {
        <h2>"Speech model"</h2>
        <p hidden=!lacks_processor>"On-device speech is unavailable: this computer’s processor lacks AVX2."</p>
        <div class="picks" role="group" aria-label="Speech model" hidden=lacks_processor>
            {settings.models.iter().cloned().map(entry).collect_view()}
        </div>
        <p hidden=lacks_processor>"To add one, run " <code>"browser-guide models pull NAME"</code> "."</p>
    }
}

/// With no `change`, it cannot be chosen.
fn choice(id: &'static str, name: String, note: &'static str, is_chosen: bool, change: Option<Change>) -> AnyView {
    let is_disabled = change.is_none();
    view! {
        <button
            data-testid=id
            aria-pressed=is_chosen.to_string()
            disabled=is_disabled
            on:click=move |_| change.iter().filter(|_| !is_chosen).cloned().for_each(bridge::change)
        >
            <span dir="auto">{name}</span>
            <small>{note}</small>
        </button>
    }
    .into_any()
}
