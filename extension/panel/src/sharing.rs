//! The top of the panel: which tab is shared, and what the guide sees of it.

use guide_core::messages::panel::{Grant, Intent, Keep, Sharing};
use leptos::prelude::*;

use crate::bridge;
use crate::icon::{self, Icon};
use crate::state::State;

#[component]
pub fn SharingBar(state: State) -> impl IntoView {
    let sharing = state.part(|view| view.sharing.clone());
    let also_shared = state.part(|view| view.also_shared.join(", "));
    let keep = state.part(|view| match &view.sharing {
        Sharing::Shared { keep, .. } => Some(keep.clone()),
        Sharing::NotShared { .. } => None,
    });
    let is_shared = state.is_shared();
    let keep_is_open = RwSignal::new(false);
    let status = move || match sharing.get() {
        Sharing::Shared { title, site, .. } => view! {
            <div class="status-text">
                <strong class="one-line" dir="auto">{title}</strong>
                <span class="one-line">"Sharing this tab · " {site}</span>
            </div>
        }
        .into_any(),
        Sharing::NotShared { headline, advice } => view! {
            <div class="status-text">
                <strong>{headline}</strong>
                <span>{advice}</span>
            </div>
        }
        .into_any(),
    };
    view! {
        <header class:shared=is_shared>
            <div class="status">
                <span class="lamp"></span>
                <div role="status" data-testid="sharing">{status}</div>
                <button
                    class="quiet"
                    data-testid="stop"
                    aria-label="Stop sharing this tab"
                    hidden=move || !is_shared.get()
                    on:click=|_| bridge::send(&Intent::StopSharing)
                >
                    "Stop"
                </button>
            </div>
            <p class="also one-line" data-testid="also-shared" hidden=move || also_shared.read().is_empty()>
                {move || if is_shared.get() { "Also shared: " } else { "Shared: " }}
                {also_shared}
            </p>
            <div class="tools" hidden=move || !is_shared.get()>
                <button
                    class="chip"
                    data-testid="preview"
                    aria-expanded=move || state.preview_is_open.get().to_string()
                    on:click=move |_| state.set_preview(!state.preview_is_open.get())
                >
                    <Icon path=icon::EYE />
                    "What the guide sees"
                </button>
                <button
                    class="chip"
                    data-testid="keep"
                    hidden=move || keep.get() == Some(Keep::Offered(Vec::new()))
                    aria-expanded=move || keep_is_open.get().to_string()
                    on:click=move |_| keep_is_open.update(|is_open| *is_open = !*is_open)
                >
                    <Icon path=icon::PIN />
                    {move || if matches!(keep.get(), Some(Keep::Kept(_))) { "Kept on this site" } else { "Keep on this site" }}
                </button>
            </div>
            {move || keep.get().filter(|_| keep_is_open.get()).map(|keep| view! { <KeepChoices keep /> })}
        </header>
    }
}

#[component]
fn KeepChoices(keep: Keep) -> impl IntoView {
    let offer = |Grant { pattern, label }| {
        view! {
            <button class="option" data-testid="keep-offer" on:click=move |_| bridge::request_grant(&pattern)>
                {label}
            </button>
        }
    };
    let choices = match keep {
        Keep::Offered(grants) => view! {
            <p>"Follow me with no toolbar press on:"</p>
            {grants.into_iter().map(offer).collect_view()}
        }
        .into_any(),
        Keep::Kept(Grant { pattern, label }) => view! {
            <p>"The guide follows you on " {label} "."</p>
            <button
                class="option"
                data-testid="forget"
                on:click=move |_| bridge::send(&Intent::Forget { pattern: pattern.clone() })
            >
                "Stop keeping it"
            </button>
        }
        .into_any(),
    };
    view! { <div class="keep">{choices}</div> }
}

#[component]
pub fn Preview(state: State) -> impl IntoView {
    let is_shared = state.is_shared();
    let is_current = Memo::new(move |_| state.preview.read().is_some());
    view! {
        <Show when=move || state.preview_is_open.get() && is_shared.get()>
            <section class="preview" aria-label="What the guide sees">
                <p>"This is all that the guide knows of the page. It never reads what is in a field."</p>
                <Show when=move || is_current.get() fallback=|| view! { <p>"Reading the page…"</p> }>
                    <pre data-testid="preview-text" tabindex="0">{move || state.preview.get()}</pre>
                </Show>
            </section>
        </Show>
    }
}
