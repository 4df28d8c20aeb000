//! The latest word from the overlay, as signals.

use guide_core::messages::panel::{Intent, Sharing, ToPanel, View};
use leptos::prelude::*;

use crate::bridge;

#[derive(Clone, Copy, Default)]
pub struct State {
    pub is_connected: RwSignal<bool>,
    pub level: RwSignal<f32>,
    pub preview_is_open: RwSignal<bool>,
    pub preview: RwSignal<Option<String>>,
    pub picture: RwSignal<Option<String>>,
    pub settings_are_open: RwSignal<bool>,
    view: RwSignal<View>,
}

impl State {
    pub fn connect() -> Self {
        let state = Self::default();
        let opened = move || {
            state.picture.set(None);
            state.set_preview(state.preview_is_open.get_untracked());
        };
        bridge::connect(opened, move |message| match message {
            ToPanel::View(view) => {
                state.view.set(*view);
                state.is_connected.set(true);
            }
            ToPanel::Picture(url) => state.picture.set(url),
            ToPanel::Level(level) => state.level.set(level),
            ToPanel::Preview(text) => state.preview.set(text),
        });
        state
    }

    pub fn set_preview(self, open: bool) {
        self.preview_is_open.set(open);
        self.preview.set(None);
        bridge::send(&Intent::Preview { open });
    }

    pub fn is_shared(self) -> Memo<bool> {
        self.part(|view| matches!(view.sharing, Sharing::Shared { .. }))
    }

    /// One part of the view, which wakes its readers only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(
        self,
        pick: impl Fn(&View) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        Memo::new(move |_| self.view.with(&pick))
    }
}
