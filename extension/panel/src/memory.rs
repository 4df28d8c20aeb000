//! What was asked on this site on earlier visits.

use guide_core::messages::conversation::Exchange;
use guide_core::messages::settings::Change;
use leptos::prelude::*;

use crate::bridge;
use crate::state::State;

#[component]
pub fn Remembered(state: State) -> impl IntoView {
    let remembered = state.part(|view| view.remembered.clone());
    let exchange =
        |Exchange { question, answer }| view! { <dt dir="auto">{question}</dt> <dd dir="auto">{answer}</dd> };
    view! {
        <Show when=move || !remembered.read().is_empty()>
            <details class="remembered" data-testid="remembered" open>
                <summary>"Earlier on this site"</summary>
                <dl>{move || remembered.get().into_iter().map(exchange).collect_view()}</dl>
                <div class="actions"><ForgetSite state class="quiet" /></div>
            </details>
        </Show>
    }
}

#[component]
pub fn ForgetSite(state: State, class: &'static str) -> impl IntoView {
    let origin = state.part(|view| view.origin.clone());
    move || {
        let forget = origin.get().map(|site| move |_| bridge::change(Change::Forget { site: Some(site.clone()) }))?;
        Some(view! { <button class=class data-testid="forget-site" on:click=forget>"Forget this site"</button> })
    }
}
