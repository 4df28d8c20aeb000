//! The bottom of the panel: the question box, the talk button and any notice.

use guide_core::messages::panel::{Intent, Notice, Voice};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use crate::bridge;
use crate::icon::{self, Icon};
use crate::state::State;

const METER_BARS: usize = 9;

#[component]
pub fn Composer(state: State) -> impl IntoView {
    let voice = state.part(|view| view.voice);
    let talk_keys = state.part(|view| view.shortcuts.talk.clone());
    let is_recording = move || matches!(voice.get(), Voice::Starting | Voice::Listening);
    let talk_label = move || if is_recording() { "Send what you said" } else { "Ask by voice" };
    let talk_tooltip = move || match talk_keys.get() {
        Some(keys) => format!("{} ({keys})", talk_label()),
        None => talk_label().to_owned(),
    };
    let draft = RwSignal::new(String::new());
    let is_blank = Memo::new(move |_| draft.read().trim().is_empty());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if !is_blank.get() {
            bridge::send(&Intent::Ask { question: std::mem::take(&mut draft.write()) });
        }
    };
    view! {
        <form class="composer" class:live=is_recording on:submit=submit>
            <VoiceStatus state voice />
            <input
                data-testid="question"
                aria-label="Your question"
                placeholder="Where do I…?"
                autocomplete="off"
                autofocus
                dir="auto"
                hidden=move || voice.get() != Voice::Idle
                bind:value=draft
            />
            <div class="controls">
                <div class="modes" role="group" aria-label="Mode">
                    <button type="button" class="chip" data-testid="mode-find" aria-pressed="true">
                        <Icon path=icon::TARGET />
                        "Find"
                    </button>
                </div>
                <button
                    class="round send"
                    aria-label="Send"
                    hidden=move || is_blank.get() || voice.get() != Voice::Idle
                >
                    <Icon path=icon::ARROW_UP />
                </button>
                <button
                    type="button"
                    class="round talk"
                    data-testid="talk"
                    data-voice=move || format!("{:?}", voice.get()).to_lowercase()
                    aria-label=talk_label
                    title=talk_tooltip
                    on:click=|_| bridge::send(&Intent::Talk)
                >
                    // Both stay in the page, so that a press never lands on one that is leaving.
                    <span hidden=is_recording><Icon path=icon::MICROPHONE /></span>
                    <span hidden=move || !is_recording()><Icon path=icon::ARROW_UP /></span>
                </button>
            </div>
        </form>
    }
}

#[component]
fn VoiceStatus(state: State, voice: Memo<Voice>) -> impl IntoView {
    let words = move || match voice.get() {
        Voice::Idle => "",
        Voice::Starting => "Opening the microphone…",
        Voice::Listening => "Listening…",
        Voice::Transcribing => "Working out your words…",
    };
    let level = move || if voice.get() == Voice::Listening { state.level.get() } else { 0.0 }.to_string();
    view! {
        <div class="voice" class:idle=move || voice.get() == Voice::Idle>
            <div class="meter" data-testid="meter" aria-hidden="true" style=("--level", level)>
                {(0..METER_BARS).map(|_| view! { <span></span> }).collect_view()}
            </div>
            <span role="status">{words}</span>
            <button type="button" class="quiet" title="Cancel (Esc)" on:click=|_| bridge::send(&Intent::Cancel)>
                "Cancel"
            </button>
        </div>
    }
}

#[component]
pub fn NoticeBanner(state: State) -> impl IntoView {
    let notice = state.part(|view| view.notice.clone());
    let banner = |Notice { text, command }| {
        view! {
            <div class="notice" role="alert" data-testid="notice">
                <p>{text} " " {command.map(|command| view! { <code>{command}</code> })}</p>
                <button class="round" aria-label="Dismiss this notice" on:click=|_| bridge::send(&Intent::DismissNotice)>
                    <Icon path=icon::CLOSE />
                </button>
            </div>
        }
    };
    move || notice.get().map(banner)
}
