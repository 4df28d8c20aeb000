//! Buttons, switches, and links that look like buttons.

use std::rc::Rc;

use guide_protocol::panel::Intent;
use guide_protocol::settings::Change;
use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::{follow, memo};
use crate::bridge;
use crate::icon::icon;

#[derive(Default)]
pub struct Button {
    class: &'static str,
    id: String,
    label: Option<Memo<String>>,
    /// What it is called, where the label is absent or does not say enough.
    name: Option<String>,
    icon: Option<&'static str>,
    aside: Option<String>,
    hidden: Option<Memo<bool>>,
    disabled: Option<Memo<bool>>,
    pressed: Option<Memo<bool>>,
    expanded: Option<Memo<bool>>,
    checked: Option<Memo<bool>>,
    current: Option<Memo<bool>>,
    needs_trust: bool,
}

impl Button {
    /// `id` is its test id.
    pub fn new(class: &'static str, id: impl Into<String>, label: String) -> Self {
        Self::changing(class, id, memo(move || label.clone()))
    }

    pub fn changing(class: &'static str, id: impl Into<String>, label: Memo<String>) -> Self {
        Self { class, id: id.into(), label: Some(label), ..Self::default() }
    }

    /// One that shows only an icon.
    pub fn bare(id: impl Into<String>, path: &'static str, name: String) -> Self {
        Self { class: "chip bare", id: id.into(), ..Self::default() }.icon(path).named(name)
    }

    pub fn switch(id: &'static str, label: String, is_on: Memo<bool>) -> Self {
        Self { checked: Some(is_on), ..Self::new("switch", id, label) }
    }

    pub fn class(self, class: &'static str) -> Self {
        Self { class, ..self }
    }

    pub fn icon(self, path: &'static str) -> Self {
        Self { icon: Some(path), ..self }
    }

    pub fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Small words after the label.
    pub fn aside(self, words: String) -> Self {
        Self { aside: Some(words), ..self }
    }

    pub fn hidden(self, read: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { hidden: Some(memo(read)), ..self }
    }

    /// It can still hold the focus, so that someone on a keyboard does not lose their place.
    pub fn disabled(self, read: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { disabled: Some(memo(read)), ..self }
    }

    pub fn pressed(self, read: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { pressed: Some(memo(read)), ..self }
    }

    pub fn expanded(self, read: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { expanded: Some(memo(read)), ..self }
    }

    pub fn current(self, read: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { current: Some(memo(read)), ..self }
    }

    /// Only a press that really came from the user may move the page or let a screenshot out.
    pub fn trusted(self) -> Self {
        Self { needs_trust: true, ..self }
    }

    pub fn sends(self, intent: Intent) -> AnyView {
        self.does(move || bridge::send(&intent))
    }

    pub fn changes(self, change: Change) -> AnyView {
        self.sends(Intent::Change { change })
    }

    pub fn does(self, act: impl Fn() + 'static) -> AnyView {
        self.draw(Rc::new(act))
    }

    fn draw(self, act: Rc<dyn Fn()>) -> AnyView {
        let Self { disabled, needs_trust, .. } = self;
        let on_press = move |press: MouseEvent| {
            if (press.is_trusted() || !needs_trust) && !disabled.is_some_and(|disabled| disabled.get()) {
                act();
            }
        };
        let spelled = |state: Option<Memo<bool>>| state.map(follow).map(|read| move || read().to_string());
        view! {
            <button
                type="button"
                class=self.class
                data-testid=self.id
                role=self.checked.map(|_| "switch")
                title=self.name.clone()
                aria-label=self.name
                aria-checked=spelled(self.checked)
                aria-current=spelled(self.current)
                aria-disabled=spelled(disabled)
                aria-expanded=spelled(self.expanded)
                aria-pressed=spelled(self.pressed)
                hidden=self.hidden.map(follow)
                on:click=on_press
            >
                {self.icon.map(icon)}
                {self.label.map(|label| view! { <span dir="auto">{follow(label)}</span> })}
                {self.aside.map(|words| view! { <small>{words}</small> })}
            </button>
        }
        .into_any()
    }
}

/// It opens in a new tab. `confined.ts` lists the addresses that may be linked to.
pub fn link_to(class: &'static str, id: &'static str, address: &'static str, label: String) -> AnyView {
    view! { <a class=class data-testid=id href=address target="_blank" rel="noreferrer">{label}</a> }.into_any()
}
