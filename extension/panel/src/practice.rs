//! The pretend shop that the practice tour runs on. The tour finds its controls by their markers.

use guide_i18n::say;
use leptos::prelude::*;

use crate::widgets::{all, announced, block, heading, hint, memo, text, when};

pub fn practice() -> AnyView {
    let profile = [
        (say!("practice-member"), say!("practice-member-value")),
        (say!("practice-currency"), say!("practice-currency-value")),
    ];
    let orders = [
        (say!("practice-mugs"), say!("practice-on-its-way")),
        (say!("practice-teapot"), say!("practice-delivered")),
        (say!("practice-tea"), say!("practice-delivered")),
    ];
    let letters =
        [(say!("practice-news"), say!("practice-monthly")), (say!("practice-offers"), say!("practice-never"))];
    let cards = [
        facts(say!("practice-profile"), profile),
        delivery(),
        facts(say!("practice-orders"), orders),
        facts(say!("practice-letters"), letters),
    ];
    view! {
        <header>
            <strong>{say!("practice-shop")}</strong>
            {hint(say!("practice-about"))}
        </header>
        <main>
            <h1>{say!("practice-heading")}</h1>
            {block("fold", cards)}
            {save()}
        </main>
    }
    .into_any()
}

fn facts(title: String, lines: impl IntoIterator<Item = (String, String)>) -> AnyView {
    let line = |(label, value)| block("row", [text("grow", label), hint(value)]);
    block("sheet", [heading(title), all(lines.into_iter().map(line))])
}

fn delivery() -> AnyView {
    view! {
        <details class="sheet">
            <summary data-agent-id="@agent:practice-open">{say!("practice-delivery")}</summary>
            <label class="row">
                <span class="grow">{say!("practice-name")}</span>
                <input type="text" data-agent-id="@agent:practice-name" autocomplete="off" spellcheck="false" />
            </label>
            <label class="row">
                <span class="grow">{say!("practice-gift")}</span>
                <input type="checkbox" data-agent-id="@agent:practice-gift" />
            </label>
        </details>
    }
    .into_any()
}

fn save() -> AnyView {
    let is_saved = RwSignal::new(false);
    let button = view! {
        <button class="primary" data-agent-id="@agent:practice-save" on:click=move |_| is_saved.set(true)>
            {say!("practice-save")}
        </button>
    };
    let saved = when(memo(move || is_saved.get()), || text("title", say!("practice-saved")));
    block("row saving", [button.into_any(), announced("grow", [saved])])
}
