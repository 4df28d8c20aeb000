//! The bottom of the panel: the question box, the talk button and any notice.

use guide_core::messages::conversation::Mode;
use guide_core::messages::panel::{Intent, Notice, Voice};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::prelude::*;

use crate::bridge;
use crate::history::History;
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
    let history = StoredValue::new(History::default());
    let is_blank = Memo::new(move |_| draft.read().trim().is_empty());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if !is_blank.get() {
            let question = std::mem::take(&mut *draft.write());
            history.set_value(History::default());
            state.settings_are_open.set(false);
            bridge::send(&Intent::Ask { question });
        }
    };
    let asked = state.part(|view| view.turns.iter().map(|turn| turn.question.clone()).collect::<Vec<_>>());
    let recall = move |key: KeyboardEvent| {
        let is_back = key.key() == "ArrowUp";
        if (is_back || key.key() == "ArrowDown") && !key.is_composing() {
            key.prevent_default();
            draft.set(history.write_value().step(is_back, &asked.read(), draft.get()));
        }
    };
    let is_busy = state.part(|view| {
        view.voice == Voice::Idle && (view.is_speaking || view.turns.last().is_some_and(|turn| turn.answer.is_none()))
    });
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
                on:keydown=recall
            />
            <div class="controls">
                <Modes state />
                <button
                    type="button"
                    class="round send"
                    data-testid="halt"
                    aria-label="Stop"
                    title="Stop (Esc)"
                    hidden=move || !is_busy.get() || !is_blank.get()
                    on:click=|_| bridge::send(&Intent::Cancel)
                >
                    <Icon path=icon::STOP />
                </button>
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

/// A screenshot can go only to a model.
#[component]
fn Modes(state: State) -> impl IntoView {
    let mode = state.part(|view| view.mode);
    let has_model = state.part(|view| view.status.as_ref().is_some_and(|status| status.active().is_some()));
    let takes_screenshots = state.part(|view| view.takes_screenshots);
    let choice = move |own: Mode, id: &'static str, path: &'static str, label: &'static str| {
        view! {
            <button
                type="button"
                class="chip"
                data-testid=id
                aria-pressed=move || (mode.get() == own).to_string()
                on:click=move |_| bridge::send(&Intent::Choose { mode: own })
            >
                <Icon path />
                {label}
            </button>
        }
    };
    view! {
        <div class="modes" role="group" aria-label="Mode">
            {choice(Mode::Ask, "mode-ask", icon::CHAT, "Ask")}
            {choice(Mode::Find, "mode-find", icon::TARGET, "Find")}
            <button
                type="button"
                class="chip bare"
                data-testid="screenshots"
                aria-label="Send a screenshot with each question"
                title="Send a screenshot with each question"
                aria-pressed=move || takes_screenshots.get().to_string()
                hidden=move || mode.get() != Mode::Ask || !has_model.get()
                on:click=move |_| bridge::send(&Intent::Screenshots { on: !takes_screenshots.get() })
            >
                <Icon path=icon::CAMERA />
            </button>
        </div>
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
    let hearing = state.part(|view| view.hearing.clone());
    let reminder = state.part(|view| view.reminder.clone());
    let level = move || if voice.get() == Voice::Listening { state.level.get() } else { 0.0 }.to_string();
    view! {
        <p class="hearing" data-testid="hearing" dir="auto" hidden=move || hearing.read().is_empty()>{hearing}</p>
        <div class="voice" class:idle=move || voice.get() == Voice::Idle>
            <div class="meter" data-testid="meter" aria-hidden="true" style=("--level", level)>
                {(0..METER_BARS).map(|_| view! { <span></span> }).collect_view()}
            </div>
            <span role="status">{words}</span>
            <button type="button" class="quiet" title="Cancel (Esc)" on:click=|_| bridge::send(&Intent::Cancel)>
                "Cancel"
            </button>
        </div>
        <p class="reminder" data-testid="reminder" role="status">{reminder}</p>
    }
}

#[component]
pub fn NoticeBanner(state: State) -> impl IntoView {
    let notice = state.part(|view| view.notice.clone());
    let banner = |Notice { text, command, is_good_news }| {
        view! {
            <div class="notice" class:good=is_good_news role="alert" data-testid="notice">
                <p>{text} " " {command.map(|command| view! { <code>{command}</code> })}</p>
                <button class="round" aria-label="Dismiss this notice" on:click=|_| bridge::send(&Intent::DismissNotice)>
                    <Icon path=icon::CLOSE />
                </button>
            </div>
        }
    };
    move || notice.get().map(banner)
}
