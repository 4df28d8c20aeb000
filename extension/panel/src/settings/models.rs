//! Downloading the models for speech and for meaning.

use guide_i18n::say;
use guide_protocol::panel::Intent;
use leptos::prelude::*;

use crate::icon;
use crate::state::State;
use crate::widgets::{Button, all, announced, block, follow, hint, live_text, memo, when};

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1_000_000)
}

pub fn models(state: State) -> AnyView {
    let missing = state.status(|status| megabytes(status.missing_bytes));
    let download = state.part(|view| view.download.filter(|download| !download.is_over));
    let is_downloading = memo(move || download.get().is_some());
    let summary = memo(move || match missing.get() {
        _ if is_downloading.get() => say!("panel-models-downloading"),
        0 => say!("panel-models-here"),
        _ => String::new(),
    });
    let pull =
        Button::changing("primary", "pull-models", memo(move || say!("panel-models-pull", size = missing.get())))
            .icon(icon::DOWNLOAD)
            .hidden(move || missing.get() == 0 || is_downloading.get())
            .sends(Intent::PullModels);
    let progress = move || {
        let now = memo(move || download.get().unwrap_or_default());
        // With no value, the bar shows that the size is not known yet.
        let share =
            memo(move || now.with(|now| (now.total > 0).then(|| (now.fetched as f64 / now.total as f64).to_string())));
        let words = memo(move || {
            say!("panel-models-progress", fetched = megabytes(now.get().fetched), total = megabytes(now.get().total))
        });
        let bar = view! { <progress data-testid="download" aria-label=say!("panel-models-downloading") value=follow(share) /> };
        all([bar.into_any(), live_text("hint", None, words)])
    };
    all([
        hint(say!("panel-models-about")),
        announced("slot", [live_text("title", Some("models"), summary)]),
        block("buttons", [pull]),
        when(is_downloading, progress),
    ])
}
