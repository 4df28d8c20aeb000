//! Labelled fields. None is in a form, so that Chrome never offers to save what is typed in it.

use std::rc::Rc;

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::{follow, memo};

pub struct Field {
    id: Memo<String>,
    label: String,
    placeholder: String,
    kind: &'static str,
    has_lines: bool,
}

impl Field {
    /// `id` is its test id.
    pub fn new(id: impl Into<String>, label: String) -> Self {
        let id = id.into();
        Self::changing(memo(move || id.clone()), label)
    }

    pub fn changing(id: Memo<String>, label: String) -> Self {
        Self { id, label, placeholder: String::new(), kind: "text", has_lines: false }
    }

    pub fn placeholder(self, placeholder: impl Into<String>) -> Self {
        Self { placeholder: placeholder.into(), ..self }
    }

    pub fn secret(self) -> Self {
        Self { kind: "password", ..self }
    }

    /// It grows with its text. Where Enter submits it, Shift+Enter starts a line.
    pub fn with_lines(self) -> Self {
        Self { has_lines: true, ..self }
    }

    pub fn holds(self, value: RwSignal<String>) -> AnyView {
        self.draw(value, None, None)
    }

    /// Enter submits it.
    pub fn submits(self, value: RwSignal<String>, submit: impl Fn() + 'static) -> AnyView {
        self.draw(value, Some(Rc::new(submit)), None)
    }

    /// It shows something that is stored. Enter saves a change, and so does leaving the field.
    pub fn edits(self, stored: Memo<String>, save: impl Fn(String) + 'static) -> AnyView {
        let value = RwSignal::new(stored.get_untracked());
        let settled = StoredValue::new(stored.get_untracked());
        Effect::new(move || {
            let stored = stored.get();
            // The answer to one save must not wipe what has been typed since.
            if *value.read_untracked() == *settled.read_value() {
                value.set(stored.clone());
            }
            settled.set_value(stored);
        });
        let commit: Rc<dyn Fn()> = Rc::new(move || {
            if let Some(typed) = value.try_get().filter(|typed| *typed != *settled.read_value()) {
                settled.set_value(typed.clone());
                save(typed);
            }
        });
        self.draw(value, Some(commit.clone()), Some(commit))
    }

    fn draw(self, value: RwSignal<String>, submit: Option<Rc<dyn Fn()>>, left: Option<Rc<dyn Fn()>>) -> AnyView {
        let Self { id, label, placeholder, kind, has_lines } = self;
        let on_key = move |key: KeyboardEvent| {
            let is_enter = key.key() == "Enter" && !key.is_composing() && !key.shift_key();
            if let Some(submit) = submit.as_ref().filter(|_| is_enter) {
                key.prevent_default();
                submit();
            }
        };
        let on_change = move |_| {
            if let Some(left) = &left {
                left();
            }
        };
        let id = follow(id);
        // Chrome's spelling check can send what is typed to a service.
        let control = if has_lines {
            view! { <textarea data-testid=id placeholder=placeholder dir="auto" spellcheck="false" bind:value=value /> }
                .into_any()
        } else {
            view! {
                <input
                    type=kind
                    data-testid=id
                    placeholder=placeholder
                    dir="auto"
                    autocomplete="off"
                    spellcheck="false"
                    bind:value=value
                />
            }
            .into_any()
        };
        view! { <label class="field" on:keydown=on_key on:change=on_change>{label} {control}</label> }.into_any()
    }
}

/// Each option is a value and its words.
pub fn select(
    id: &'static str,
    label: String,
    options: Vec<(String, String)>,
    chosen: &str,
    choose: impl Fn(String) + 'static,
) -> AnyView {
    let choose: Box<dyn Fn(String)> = Box::new(choose);
    let option = |(value, words): (String, String)| {
        let is_chosen = value == chosen;
        view! { <option value=value prop:selected=is_chosen>{words}</option> }.into_any()
    };
    let options = super::all(options.into_iter().map(option));
    view! {
        <label class="field">
            {label}
            <select data-testid=id on:change=move |event| choose(event_target_value(&event))>{options}</select>
        </label>
    }
    .into_any()
}
