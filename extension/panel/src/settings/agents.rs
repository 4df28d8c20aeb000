//! How to register the MCP server with each coding agent.

use guide_i18n::say;
use guide_protocol::registration::{Client, registration};
use leptos::prelude::*;

use crate::icon;
use crate::state::State;
use crate::widgets::{Button, INSTALL_COMMAND, SLOT, all, block, code, heading, hint, sentence, switch};

pub fn agents(state: State) -> AnyView {
    let cards = switch(state.status(|status| status.command.clone()), move |command| match command {
        Some(command) => all(Client::ALL.map(|client| card(state, client, &command))),
        None => sentence(say!("panel-agents-no-command", command = SLOT), code(INSTALL_COMMAND)),
    });
    all([heading(say!("panel-agents")), hint(say!("panel-agents-about")), cards])
}

fn card(state: State, client: Client, command: &str) -> AnyView {
    let (text, name) = (registration(client, command), format!("{client:?}").to_lowercase());
    let how = match client.file() {
        Some(file) => sentence(say!("panel-agents-file", file = SLOT), code(file)),
        None => hint(say!("panel-agents-run")),
    };
    let shown = view! { <pre class="snippet" data-testid=format!("registration-{name}")>{text.clone()}</pre> };
    let copy = Button::new("option", format!("registration-copy-{name}"), say!("panel-copy"))
        .icon(icon::COPY)
        .does(move || state.clipboard.copy(&text));
    view! {
        <details class="engine">
            <summary data-testid=format!("agent-{name}")>{client.label()}</summary>
            {block("", [how, shown.into_any(), block("buttons", [copy])])}
        </details>
    }
    .into_any()
}
