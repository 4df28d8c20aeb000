//! The settings for speaking and listening: microphone, speech model, voice and rate.

use std::collections::BTreeSet;

use guide_i18n::say;
use guide_protocol::panel::Intent;
use guide_protocol::settings::{Change, Microphone, SpeechModelStatus, VoiceSettings};
use leptos::prelude::*;

use crate::bridge;
use crate::state::State;
use crate::widgets::{Button, SLOT, all, choices, code, group, heading, hint, redrawn, select, sentence};

/// In percent.
const RATES: [u16; 5] = [75, 100, 125, 150, 200];

pub fn voice(state: State) -> AnyView {
    described(state, |settings| {
        all([heading(say!("panel-microphone")), microphone_list(settings), models(settings), reading_aloud(settings)])
    })
}

pub fn microphones(state: State) -> AnyView {
    described(state, microphone_list)
}

fn described(state: State, draw: fn(&VoiceSettings) -> AnyView) -> AnyView {
    // Devices come and go, so they are listed anew each time that they are shown.
    bridge::send(&Intent::DescribeVoice);
    let settings = state.part(|view| view.voice_settings.clone());
    redrawn(move || all(settings.read().as_ref().map(draw)))
}

fn microphone_list(settings: &VoiceSettings) -> AnyView {
    let chosen = settings.microphone.as_ref();
    let is_chosen = |microphone: &Microphone| chosen.is_some_and(|chosen| chosen.id == microphone.id);
    let absent = chosen.filter(|_| !settings.microphones.iter().any(is_chosen));
    let entry = |microphone: Option<&Microphone>, note| {
        let name = microphone.map_or_else(|| say!("panel-system-default"), |microphone| microphone.name.clone());
        let change = Change::Microphone { microphone: microphone.cloned() };
        pick("microphone", name, note, microphone.map_or(chosen.is_none(), is_chosen), Some(change))
    };
    let present = settings.microphones.iter().map(|microphone| entry(Some(microphone), String::new()));
    let absent = absent.map(|absent| entry(Some(absent), say!("panel-microphone-absent")));
    group("picks", say!("panel-microphone"), [entry(None, String::new())].into_iter().chain(present).chain(absent))
}

fn models(settings: &VoiceSettings) -> AnyView {
    let title = heading(say!("panel-speech-model"));
    if settings.lacks_processor {
        return all([title, hint(say!("panel-speech-unavailable"))]);
    }
    let entry = |SpeechModelStatus { name, is_here }| {
        let note = match name.as_str() {
            _ if !is_here => say!("panel-speech-model-absent"),
            "whisper-tiny" => say!("panel-speech-model-tiny"),
            "whisper-base" => say!("panel-speech-model-base"),
            "whisper-small" => say!("panel-speech-model-small"),
            _ => say!("panel-speech-model-own"),
        };
        let (is_chosen, change) = (name == settings.model, Change::SpeechModel { name: name.clone() });
        pick("speech-model", name, note, is_chosen, is_here.then_some(change))
    };
    all([
        title,
        group("picks", say!("panel-speech-model"), settings.models.iter().cloned().map(entry)),
        sentence(say!("panel-speech-model-add", command = SLOT), code("browser-guide models pull NAME")),
    ])
}

/// An older helper offers none of these.
fn reading_aloud(settings: &VoiceSettings) -> AnyView {
    let named = |names: &[String]| names.iter().map(|name| (name.clone(), name.clone())).collect::<Vec<_>>();
    let mut parts = Vec::new();
    if !settings.voices.is_empty() {
        let options = [vec![(String::new(), say!("panel-system-default"))], named(&settings.voices)].concat();
        let choose = |name: String| bridge::change(Change::Voice { name: (!name.is_empty()).then_some(name) });
        parts.push(select(
            "voice",
            say!("panel-voice"),
            options,
            settings.voice.as_deref().unwrap_or_default(),
            choose,
        ));
    }
    if !settings.realtime_voices.is_empty() {
        let (label, options) = (say!("panel-realtime-voice"), named(&settings.realtime_voices));
        let choose = |name| bridge::change(Change::RealtimeVoice { name });
        parts.push(select("realtime-voice", label, options, &settings.realtime_voice, choose));
    }
    if settings.rate > 0 {
        let now = settings.rate;
        let rate = |percent| {
            Button::new("option", format!("rate-{percent}"), format!("{percent}%"))
                .pressed(move || percent == now)
                .changes(Change::Rate { percent })
        };
        parts.push(choices(
            say!("panel-rate"),
            BTreeSet::from_iter(RATES.into_iter().chain([now])).into_iter().map(rate),
        ));
    }
    all((!parts.is_empty()).then(|| all([heading(say!("panel-reading-aloud")), all(parts)])))
}

/// With no `change`, it cannot be chosen.
fn pick(id: &'static str, name: String, note: String, is_chosen: bool, change: Option<Change>) -> AnyView {
    let is_disabled = change.is_none();
    Button::new("", id, name)
        .aside(note)
        .pressed(move || is_chosen)
        .disabled(move || is_disabled)
        .does(move || change.iter().filter(|_| !is_chosen).cloned().for_each(bridge::change))
}
