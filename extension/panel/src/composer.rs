//! The bottom of the panel: the question box, the talk button and any notice.

use guide_i18n::say;
use guide_protocol::conversation::Mode;
use guide_protocol::panel::{Intent, Notice, Place, Voice};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::prelude::*;

use crate::bridge;
use crate::history::History;
use crate::icon::{self, icon};
use crate::state::State;
use crate::widgets::{Button, all, code, follow, group, live_text, memo, switch};

const METER_BARS: usize = 9;

pub fn composer(state: State) -> AnyView {
    let voice = state.part(|view| view.voice);
    let is_recording = memo(move || matches!(voice.get(), Voice::Starting | Voice::Listening));
    let draft = state.unsent;
    Effect::new(move || bridge::send(&Intent::Unsent { text: draft.get() }));
    let history = StoredValue::new(History::default());
    let is_blank = memo(move || draft.read().trim().is_empty());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if !is_blank.get() {
            let question = std::mem::take(&mut *draft.write());
            history.set_value(History::default());
            state.browse(Place::Guide);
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
    let placeholder = state.part(|view| match view.mode {
        Mode::Walkthrough => say!("panel-goal-placeholder"),
        _ => say!("panel-question-placeholder"),
    });
    let is_busy = state.part(|view| {
        view.voice == Voice::Idle && (view.is_speaking || view.turns.last().is_some_and(|turn| turn.answer.is_none()))
    });
    let halt = Button::bare("halt", icon::STOP, say!("panel-halt"))
        .class("round send")
        .hidden(move || !is_busy.get() || !is_blank.get())
        .sends(Intent::Cancel);
    let cannot_send = memo(move || is_blank.get() || voice.get() != Voice::Idle);
    let send = view! {
        <button class="round send" aria-label=say!("panel-send") hidden=follow(cannot_send)>{icon(icon::ARROW_UP)}</button>
    };
    let controls = all([modes(state), halt, send.into_any(), talk(state, voice, is_recording)]);
    view! {
        <form class="composer" class:live=follow(is_recording) on:submit=submit>
            {voice_status(state)}
            <input
                data-testid="question"
                aria-label=say!("panel-question")
                placeholder=follow(placeholder)
                autocomplete="off"
                autofocus
                dir="auto"
                hidden=follow(memo(move || voice.get() != Voice::Idle))
                bind:value=draft
                on:keydown=recall
            />
            <div class="controls">{controls}</div>
        </form>
    }
    .into_any()
}

fn talk(state: State, voice: Memo<Voice>, is_recording: Memo<bool>) -> AnyView {
    let label = memo(move || if is_recording.get() { say!("panel-talk-send") } else { say!("panel-talk") });
    let tooltip = state.part(move |view| match &view.shortcuts.talk {
        Some(keys) => format!("{} ({keys})", label.get()),
        None => label.get(),
    });
    view! {
        <button
            type="button"
            class="round talk"
            data-testid="talk"
            data-voice=follow(memo(move || format!("{:?}", voice.get()).to_lowercase()))
            aria-label=follow(label)
            title=follow(tooltip)
            on:click=|_| bridge::send(&Intent::Talk)
        >
            // Both stay in the page, so that a press never lands on one that is leaving.
            <span hidden=follow(is_recording)>{icon(icon::MICROPHONE)}</span>
            <span hidden=follow(memo(move || !is_recording.get()))>{icon(icon::ARROW_UP)}</span>
        </button>
    }
    .into_any()
}

/// A screenshot can go only to a model.
fn modes(state: State) -> AnyView {
    let (mode, has_model) = (state.part(|view| view.mode), state.has_model());
    let takes_screenshots = state.part(|view| view.takes_screenshots);
    let choice = |own, id, path, label| {
        Button::new("chip mode", id, label)
            .icon(path)
            .pressed(move || mode.get() == own)
            .sends(Intent::Choose { mode: own })
    };
    let buttons = [
        choice(Mode::Ask, "mode-ask", icon::CHAT, say!("panel-mode-ask")),
        choice(Mode::Find, "mode-find", icon::TARGET, say!("panel-mode-find")),
        choice(Mode::Walkthrough, "mode-walk", icon::COMPASS, say!("panel-mode-walkthrough")),
        Button::bare("screenshots", icon::CAMERA, say!("panel-screenshots"))
            .pressed(move || takes_screenshots.get())
            .hidden(move || mode.get() != Mode::Ask || !has_model.get())
            .does(move || bridge::send(&Intent::Screenshots { on: !takes_screenshots.get() })),
    ];
    group("modes", say!("panel-mode"), buttons)
}

pub fn voice_status(state: State) -> AnyView {
    let voice = state.part(|view| view.voice);
    let words = memo(move || match voice.get() {
        Voice::Idle => String::new(),
        Voice::Starting => say!("panel-voice-starting"),
        Voice::Listening => say!("panel-voice-listening"),
        Voice::Transcribing => say!("panel-voice-transcribing"),
    });
    let level = memo(move || if voice.get() == Voice::Listening { state.level.get() } else { 0.0 }.to_string());
    let cancel = Button::new("quiet", "voice-cancel", say!("panel-cancel")).named(say!("panel-cancel-key"));
    view! {
        {live_text("hearing", Some("hearing"), state.part(|view| view.hearing.clone()))}
        <div class="voice" class:idle=follow(memo(move || voice.get() == Voice::Idle))>
            <div class="meter" data-testid="meter" aria-hidden="true" style=("--level", follow(level))>
                {(0..METER_BARS).map(|_| view! { <span></span> }).collect_view()}
            </div>
            <span role="status">{follow(words)}</span>
            {cancel.sends(Intent::Cancel)}
        </div>
        <p class="reminder" data-testid="reminder" role="status">{follow(state.part(|view| view.reminder.clone()))}</p>
    }
    .into_any()
}

pub fn notice(state: State) -> AnyView {
    let banner = |Notice { text, command, is_good_news }| {
        let dismiss = Button::bare("notice-dismiss", icon::CLOSE, say!("panel-notice-dismiss")).class("round");
        view! {
            <div class="notice" class:good=is_good_news role="alert" data-testid="notice">
                <p>{text} " " {command.map(code)}</p>
                {dismiss.sends(Intent::DismissNotice)}
            </div>
        }
        .into_any()
    };
    switch(state.part(|view| view.notice.clone()), move |notice| all(notice.map(banner)))
}
