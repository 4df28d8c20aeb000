//! The settings, in place of the transcript.

use guide_core::messages::panel::{Intent, Turn};
use guide_core::messages::settings::Change;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::bridge;
use crate::engines::Engines;
use crate::memory::ForgetSite;
use crate::state::State;
use crate::voice::VoiceChoices;

#[component]
pub fn Settings(state: State) -> impl IntoView {
    let has_helper = state.part(|view| view.status.is_some());
    let remembers = state.part(|view| view.status.as_ref().is_some_and(|status| status.memory));
    let turns = state.part(|view| view.turns.clone());
    let no_helper = || view! { <p>"Conversation needs the helper program. Run " <code>"browser-guide init"</code> ", then reopen this panel."</p> };
    view! {
        <main class="settings" aria-label="Settings">
            <h2>"Model"</h2>
            <Show when=move || has_helper.get() fallback=no_helper>
                <Engines state />
                <VoiceChoices state />
                <h2>"Site memory"</h2>
                <Switch id="memory" label="Remember the last ten answers on each site" is_on=remembers set=|on| Change::Memory { on } />
                <div class="buttons">
                    <ForgetSite state class="option" />
                    <button class="option" data-testid="forget-all" on:click=|_| bridge::change(Change::Forget { site: None })>
                        "Forget all sites"
                    </button>
                </div>
            </Show>
            <BlockedSites state />
            <h2 hidden=move || turns.read().is_empty()>"Transcript"</h2>
            <div class="buttons" hidden=move || turns.read().is_empty()>
                <a class="option" data-testid="save" download="browser-guide-transcript.txt" href=move || as_file(&transcript(&turns.read()))>
                    "Save as a text file"
                </a>
            </div>
        </main>
    }
}

/// The user presses a real link, so that no script of ours has to click one.
fn as_file(text: &str) -> String {
    format!("data:text/plain;charset=utf-8,{}", utf8_percent_encode(text, NON_ALPHANUMERIC))
}

fn transcript(turns: &[Turn]) -> String {
    // Further lines are indented, so that no answer can pose as a question.
    let entry = |speaker: &str, text: &str| format!("{speaker}: {}\n", text.replace('\n', "\n  "));
    turns
        .iter()
        .map(|turn| entry("You", &turn.question) + &entry("Guide", &turn.answer_text()))
        .collect::<Vec<_>>()
        .join("\n")
}

#[component]
fn BlockedSites(state: State) -> impl IntoView {
    let blocked = state.part(|view| view.blocked.clone());
    let origin = state.part(|view| view.origin.clone());
    let typed = RwSignal::new(String::new());
    let block = |site: String, on| bridge::send(&Intent::Block { site, on });
    let add = move || block(std::mem::take(&mut *typed.write()), true);
    let entry = move |host: String| {
        let label = format!("{host} ✕");
        view! { <button class="option" data-testid="unblock" title="Allow it again" on:click=move |_| block(host.clone(), false)>{label}</button> }
    };
    view! {
        <h2>"Sites where the guide never runs"</h2>
        <div class="buttons">{move || blocked.get().into_iter().map(entry).collect_view()}</div>
        <Field id="blocked-site" label="A site, with its sub-domains" placeholder="bank.example" value=typed submit=add />
        <div class="buttons">
            <button class="option" on:click=move |_| add()>"Add"</button>
            <button
                class="option"
                data-testid="block"
                hidden=move || origin.read().is_none()
                on:click=move |_| block(origin.get().unwrap_or_default(), true)
            >
                "Add this site"
            </button>
        </div>
    }
}

#[component]
pub fn Switch(id: &'static str, label: &'static str, is_on: Memo<bool>, set: fn(bool) -> Change) -> impl IntoView {
    view! {
        <button
            class="switch"
            role="switch"
            data-testid=id
            aria-checked=move || is_on.get().to_string()
            on:click=move |_| bridge::change(set(!is_on.get()))
        >
            {label}
        </button>
    }
}

/// It is in no form, so that Chrome never offers to save what is typed in it.
#[component]
pub fn Field(
    #[prop(into)] id: String,
    label: &'static str,
    value: RwSignal<String>,
    submit: impl Fn() + 'static,
    #[prop(optional)] placeholder: &'static str,
    #[prop(optional)] is_secret: bool,
) -> impl IntoView {
    let on_key = move |key: KeyboardEvent| {
        if key.key() == "Enter" && !key.is_composing() {
            submit();
        }
    };
    view! {
        <label class="field">
            {label}
            <input
                type=if is_secret { "password" } else { "text" }
                data-testid=id
                placeholder=placeholder
                autocomplete="off"
                spellcheck="false"
                bind:value=value
                on:keydown=on_key
            />
        </label>
    }
}
