//! Which engine answers and where the page goes, and connecting another.

use guide_core::messages::settings::{Change, Connection, Engine, EngineStatus, Key, Provider};
use leptos::prelude::*;

use crate::bridge;
use crate::icon::{self, Icon};
use crate::settings::{Field, Switch};
use crate::state::State;

#[component]
pub fn EngineLine(state: State) -> impl IntoView {
    let sentence = state.part(|view| match view.status.as_ref().and_then(|status| status.active()) {
        Some(active) if active.connection == Connection::Rejected => {
            format!("{}: the key was rejected.", active.engine.label())
        }
        Some(active) => format!("{}. When you ask, the page goes to {}.", active.engine.label(), active.destination),
        None => match view.status.as_ref().map(|status| status.meaning) {
            Some(true) => "No model. Find goes by meaning, and the page stays on this computer.",
            Some(false) => {
                "No model. The page stays on this computer. For a better Find, run “browser-guide models pull”."
            }
            None => "No model. The page stays on this computer.",
        }
        .to_owned(),
    });
    let speaks = state.part(|view| view.status.as_ref().map(|status| status.speak));
    view! {
        <div class="engine-line">
            <p data-testid="engine">{sentence}</p>
            <button
                class="chip bare"
                data-testid="speak"
                aria-label="Speak: read answers aloud"
                title="Speak: read answers aloud"
                aria-pressed=move || (speaks.get() == Some(true)).to_string()
                hidden=move || speaks.get().is_none()
                on:click=move |_| bridge::change(Change::Speak { on: speaks.get() != Some(true) })
            >
                <Icon path=icon::SPEAKER />
            </button>
            <button
                class="chip bare"
                data-testid="settings"
                aria-label="Settings"
                title="Settings"
                aria-expanded=move || state.settings_are_open.get().to_string()
                on:click=move |_| state.settings_are_open.update(|are_open| *are_open = !*are_open)
            >
                <Icon path=icon::SLIDERS />
            </button>
        </div>
    }
}

#[component]
pub fn Engines(state: State) -> impl IntoView {
    let has_model = state.part(|view| view.status.as_ref().is_some_and(|status| status.active().is_some()));
    view! {
        <p>"With a model the guide can explain a page and answer follow-ups. Keys are kept by the helper, never by the browser."</p>
        {Engine::ALL.map(|engine| view! { <EngineCard state engine /> })}
        <div class="buttons" hidden=move || !has_model.get()>
            <button class="option" data-testid="use-none" on:click=|_| bridge::change(Change::Choose { engine: Engine::None })>
                "Use no model"
            </button>
        </div>
    }
}

#[component]
fn EngineCard(state: State, engine: Engine) -> impl IntoView {
    let status: Memo<EngineStatus> = state.part(move |view| {
        view.status
            .iter()
            .flat_map(|status| &status.engines)
            .find(|status| status.engine == engine)
            .cloned()
            .unwrap_or_default()
    });
    let is_active = state.part(move |view| view.status.as_ref().is_some_and(|status| status.active == engine));
    let connection = Memo::new(move |_| status.read().connection);
    let is_set_up = Memo::new(move |_| connection.get() != Connection::Absent);
    let standing =
        move || if is_active.get() { format!("In use · {}", connection.get()) } else { connection.get().to_string() };
    let model = RwSignal::new(String::new());
    let saved_model = Memo::new(move |_| status.read().model.clone());
    Effect::new(move || model.set(saved_model.get()));
    let save_model = move || bridge::change(Change::Model { engine, name: model.get() });
    let account = match engine.provider() {
        Some(provider) => view! { <Account engine provider is_set_up /> }.into_any(),
        None => view! { <ClaudeCode is_on=is_set_up /> }.into_any(),
    };
    view! {
        <details class="engine" class:active=is_active>
            <summary data-testid=format!("engine-{engine}")>{engine.label()} " " <small>{standing}</small></summary>
            <div>
                <p>{description(engine)}</p>
                {account}
                <Show when=move || is_set_up.get()>
                    <Field id=format!("model-{engine}") label="Model (Enter saves; empty for the default)" value=model submit=save_model />
                    <div class="buttons" hidden=is_active>
                        <button class="primary" data-testid=format!("use-{engine}") on:click=move |_| bridge::change(Change::Choose { engine })>
                            "Use this one"
                        </button>
                    </div>
                </Show>
            </div>
        </details>
    }
}

fn description(engine: Engine) -> &'static str {
    match engine {
        Engine::Realtime => "Hears your voice and answers in its own. Your voice and the page go to OpenAI.",
        Engine::Compatible => "Ollama, llama.cpp, LM Studio or any server with OpenAI’s chat completions.",
        Engine::ClaudeCode => {
            "Runs the claude that you have installed and signed in to, with no tools. Its sign-in is never read."
        }
        _ => "Answers in text. Your voice is turned into words on this computer.",
    }
}

#[component]
fn Account(engine: Engine, provider: Provider, is_set_up: Memo<bool>) -> impl IntoView {
    let is_own_server = provider == Provider::Compatible;
    let (key, address) = (RwSignal::new(String::new()), RwSignal::new("http://localhost:11434/v1".to_owned()));
    let login = move || {
        let key = Key::new(&std::mem::take(&mut *key.write()));
        bridge::change(Change::Login { provider, key, address: is_own_server.then(|| address.get()) });
    };
    let key_label = if is_own_server { "API key, if it needs one" } else { "API key" };
    view! {
        {is_own_server.then(|| view! { <Field id="address" label="Address" value=address submit=login /> })}
        <Field id=format!("key-{engine}") label=key_label is_secret=true value=key submit=login />
        <div class="buttons">
            <button class="option" on:click=move |_| login()>"Connect"</button>
            <button
                class="option"
                data-testid=format!("codex-{engine}")
                hidden=provider != Provider::Openai
                on:click=|_| bridge::change(Change::ImportCodex)
            >
                "Use Codex’s key"
            </button>
            <button
                class="option"
                data-testid=format!("logout-{engine}")
                hidden=move || !is_set_up.get()
                on:click=move |_| bridge::change(Change::Logout { provider })
            >
                "Disconnect"
            </button>
        </div>
    }
}

#[component]
fn ClaudeCode(is_on: Memo<bool>) -> impl IntoView {
    view! {
        <p>
            "Anthropic limits how other programs may use a Claude plan. Read "
            <a class="link" href="https://code.claude.com/docs/en/legal-and-compliance" target="_blank" rel="noreferrer">"its terms"</a> " first."
        </p>
        <Switch id="claude-code" label="Use my Claude Code" is_on set=|on| Change::ClaudeCode { on } />
    }
}
