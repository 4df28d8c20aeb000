//! Copying, and saying whether it worked.

use guide_i18n::say;
use leptos::prelude::*;
use wasm_bindgen::closure::Closure;

use crate::bridge;
use crate::widgets::{all, announced, memo, switch, text};

#[derive(Clone, Copy)]
pub struct Clipboard {
    /// How many copies have been tried, and whether the last one worked.
    outcome: RwSignal<(usize, bool)>,
    done: StoredValue<Closure<dyn Fn(bool)>, LocalStorage>,
}

impl Default for Clipboard {
    fn default() -> Self {
        let outcome = RwSignal::new((0, false));
        let done = Closure::new(move |is_copied| outcome.update(|last| *last = (last.0 + 1, is_copied)));
        Self { outcome, done: StoredValue::new_local(done) }
    }
}

impl Clipboard {
    pub fn copy(self, text: &str) {
        bridge::copy_text(text, &self.done.read_value());
    }

    pub fn copy_image(self, data_url: &str) {
        bridge::copy_image(data_url.split_once(',').unwrap_or_default().1, &self.done.read_value());
    }

    /// The style sheet hides it again after a moment.
    pub fn toast(self) -> AnyView {
        let earlier = self.outcome.get_untracked().0;
        let words = move |(count, is_copied)| match is_copied {
            _ if count == earlier => all([]),
            true => text("toast", say!("panel-copied")),
            false => text("toast failed", say!("panel-not-copied")),
        };
        announced("toasts", [switch(memo(move || self.outcome.get()), words)])
    }
}
