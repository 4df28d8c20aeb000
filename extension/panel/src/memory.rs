//! What was asked on this site on earlier visits.

use guide_i18n::say;
use guide_protocol::conversation::Exchange;
use guide_protocol::settings::Change;
use leptos::prelude::*;

use crate::state::State;
use crate::widgets::{Button, all, block, memo, redrawn, when};

pub fn remembered(state: State) -> AnyView {
    let remembered = state.part(|view| view.remembered.clone());
    let exchange = |Exchange { question, answer }| {
        view! { <dt dir="auto">{question}</dt> <dd dir="auto">{answer}</dd> }.into_any()
    };
    when(memo(move || !remembered.read().is_empty()), move || {
        view! {
            <details class="remembered" data-testid="remembered" open>
                <summary>{say!("panel-remembered")}</summary>
                <dl>{redrawn(move || all(remembered.get().into_iter().map(exchange)))}</dl>
                {block("actions", [forget_site(state, "quiet")])}
            </details>
        }
        .into_any()
    })
}

pub fn forget_site(state: State, class: &'static str) -> AnyView {
    let origin = state.part(|view| view.origin.clone());
    let button = move |site| {
        Button::new(class, "forget-site", say!("panel-forget-site")).changes(Change::Forget { site: Some(site) })
    };
    redrawn(move || all(origin.get().map(button)))
}
