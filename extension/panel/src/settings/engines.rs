//! Which engine answers and where the page goes, and connecting another.

use guide_i18n::{connection as connection_words, destination, engine_name as label, say};
use guide_protocol::settings::{Change, Connection, Engine, Key, Login, Provider, Status};
use leptos::prelude::*;

use crate::state::State;
use crate::widgets::{Button, Field, SLOT, all, block, follow, hint, link_to, live_text, memo, sentence, when};
use crate::{bridge, icon};

pub fn engine_line(state: State) -> AnyView {
    let has_helper = state.has_helper();
    let speaks = state.status(|status| status.speak);
    let parts = [
        live_text("", Some("engine"), state.part(|view| summary(view.status.as_ref()))),
        Button::bare("speak", icon::SPEAKER, say!("panel-speak"))
            .pressed(move || speaks.get())
            .hidden(move || !has_helper.get())
            .does(move || bridge::change(Change::Speak { on: !speaks.get() })),
        Button::bare("settings", icon::SLIDERS, say!("panel-settings"))
            .expanded(move || state.settings_are_open.get())
            .does(move || state.settings_are_open.set(!state.settings_are_open.get())),
    ];
    block("engine-line", parts)
}

fn summary(status: Option<&Status>) -> String {
    let Some(status) = status else { return say!("panel-engine-none") };
    match status.active() {
        Some(active) if active.connection == Connection::Rejected => {
            say!("panel-engine-rejected", engine = label(active.engine))
        }
        Some(active) => {
            say!("panel-engine-active", engine = label(active.engine), destination = destination(&active.destination))
        }
        None if status.has_embeddings => say!("panel-engine-embeddings"),
        None => say!("panel-engine-no-embeddings"),
    }
}

fn description(engine: Engine) -> String {
    match engine {
        Engine::Realtime => say!("panel-about-realtime"),
        Engine::Compatible => say!("panel-about-compatible"),
        Engine::ClaudeCode => say!("panel-about-claude-code"),
        _ => say!("panel-about-text-engine"),
    }
}

pub fn engines(state: State) -> AnyView {
    let has_model = state.has_model();
    let use_none = Button::new("option", "use-none", say!("panel-use-none"))
        .hidden(move || !has_model.get())
        .changes(Change::Choose { engine: Engine::None });
    all([
        hint(say!("panel-engines-about")),
        all(Engine::ALL.map(|engine| card(state, engine))),
        block("buttons", [use_none]),
    ])
}

fn card(state: State, engine: Engine) -> AnyView {
    let status =
        state.status(move |status| status.engines.iter().find(|one| one.engine == engine).cloned().unwrap_or_default());
    let is_active = state.status(move |status| status.active == engine);
    let is_set_up = memo(move || status.read().connection != Connection::Absent);
    let is_offered = state.status(move |status| status.offers_crawlio && engine.provider() == Some(Provider::Openai));
    let summary = memo(move || match connection_words(status.read().connection) {
        words if is_active.get() => say!("panel-in-use", connection = words),
        _ if is_offered.get() => say!("panel-key-found"),
        words => words,
    });
    let model = move || {
        Field::new(format!("model-{engine}"), say!("panel-model-name"))
            .edits(memo(move || status.read().model.clone()), move |name| {
                bridge::change(Change::Model { engine, name })
            })
    };
    // A server may have no model that the helper would pick, so one can be named before connecting.
    let takes_model = memo(move || is_set_up.get() || engine == Engine::Compatible);
    let choose = move || {
        let choose =
            Button::new("primary", format!("use-{engine}"), say!("panel-use-engine")).hidden(move || is_active.get());
        block("buttons", [choose.changes(Change::Choose { engine })])
    };
    let account = engine
        .provider()
        .map_or_else(|| claude_code(is_set_up), |provider| account(engine, provider, is_set_up, is_offered));
    view! {
        <details class="engine" class:active=follow(is_active)>
            <summary data-testid=format!("engine-{engine}")>{label(engine)} " " <small>{follow(summary)}</small></summary>
            {block("", [hint(description(engine)), account, when(takes_model, model), when(is_set_up, choose)])}
        </details>
    }
    .into_any()
}

fn account(engine: Engine, provider: Provider, is_set_up: Memo<bool>, is_offered: Memo<bool>) -> AnyView {
    let is_own_server = provider == Provider::Compatible;
    let (key, address) = (RwSignal::new(String::new()), RwSignal::new("http://localhost:11434/v1".to_owned()));
    let workspace = RwSignal::new(String::new());
    let login = move || {
        let key = Key::new(&std::mem::take(&mut *key.write()));
        let address = is_own_server.then(|| address.get());
        bridge::change(Change::Login(Login { provider, key, address, workspace: Some(workspace.get()) }));
    };
    let key_label = if is_own_server { say!("panel-key-optional") } else { say!("panel-key") };
    let offer = move || {
        let accept = Button::new("option", format!("crawlio-{engine}"), say!("panel-crawlio"));
        all([hint(say!("panel-crawlio-about")), block("buttons", [accept.changes(Change::ImportCrawlio)])])
    };
    let buttons = [
        Button::new("option", format!("connect-{engine}"), say!("panel-connect")).does(login),
        Button::new("option", format!("codex-{engine}"), say!("panel-codex"))
            .hidden(move || provider != Provider::Openai)
            .changes(Change::ImportCodex),
        Button::new("option", format!("logout-{engine}"), say!("panel-disconnect"))
            .hidden(move || !is_set_up.get())
            .changes(Change::Logout { provider }),
    ];
    all([
        all(is_own_server.then(|| Field::new("address", say!("panel-address")).submits(address, login))),
        Field::new(format!("key-{engine}"), key_label).secret().submits(key, login),
        all((provider == Provider::Anthropic)
            .then(|| Field::new("workspace", say!("panel-workspace")).submits(workspace, login))),
        block("buttons", buttons),
        when(is_offered, offer),
    ])
}

fn claude_code(is_on: Memo<bool>) -> AnyView {
    let terms = link_to(
        "link",
        "claude-terms",
        "https://code.claude.com/docs/en/legal-and-compliance",
        say!("panel-claude-terms-link"),
    );
    all([
        sentence(say!("panel-claude-terms", link = SLOT), terms),
        Button::switch("claude-code", say!("panel-claude-code"), is_on)
            .does(move || bridge::change(Change::ClaudeCode { on: !is_on.get() })),
    ])
}
