//! The latest word from the overlay, as signals.

use guide_protocol::panel::{Intent, Place, Section, Sharing, ToPanel, View};
use guide_protocol::settings::Status;
use leptos::prelude::*;

use crate::bridge;
use crate::clipboard::Clipboard;
use crate::widgets::memo;

#[derive(Clone, PartialEq)]
pub struct File {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    /// What is in the question box.
    pub unsent: RwSignal<String>,
    pub level: RwSignal<f32>,
    pub preview_is_open: RwSignal<bool>,
    pub preview: RwSignal<Option<String>>,
    pub screenshot: RwSignal<Option<String>>,
    pub settings_are_open: RwSignal<bool>,
    /// An export that waits to be saved or copied.
    pub file: RwSignal<Option<File>>,
    pub clipboard: Clipboard,
    is_connected: RwSignal<bool>,
    /// A restarted worker has been asked for the place that is shown, and has not sent it yet.
    is_resuming: StoredValue<bool>,
    view: RwSignal<View>,
}

impl State {
    pub fn connect() -> Self {
        let state = Self::default();
        let opened = move || {
            if state.is_connected.get_untracked() {
                state.is_resuming.set_value(state.place() != Place::Guide);
                bridge::send(&Intent::Browse { place: state.place() });
            }
            state.screenshot.set(None);
            state.set_preview(state.preview_is_open.get_untracked());
        };
        bridge::connect(opened, move |message| match message {
            ToPanel::View(view) => state.show(*view),
            ToPanel::Screenshot(url) => state.screenshot.set(url),
            ToPanel::Unsent(text) => state.unsent.set(text),
            ToPanel::Level(level) => state.level.set(level),
            ToPanel::Preview(text) => state.preview.set(text),
            ToPanel::File { name, text } => state.file.set(Some(File { name, text })),
            ToPanel::Clipboard(text) => state.clipboard.copy(&text),
        });
        state
    }

    fn show(self, mut view: View) {
        // Chrome restarts an idle worker, and its first view must not take away a field that is being typed in.
        if self.is_resuming.get_value() && view.section == Section::Guide {
            view.section = self.view.read_untracked().section.clone();
        } else {
            self.is_resuming.set_value(false);
        }
        self.view.set(view);
        self.is_connected.set(true);
    }

    pub fn set_preview(self, open: bool) {
        self.preview_is_open.set(open);
        self.preview.set(None);
        bridge::send(&Intent::Preview { open });
    }

    pub fn browse(self, place: Place) {
        self.settings_are_open.set(false);
        if place != self.place() {
            self.is_resuming.set_value(false);
            self.file.set(None);
            bridge::send(&Intent::Browse { place });
        }
    }

    fn place(self) -> Place {
        self.view.read_untracked().section.place()
    }

    pub fn is_connected(self) -> Memo<bool> {
        memo(move || self.is_connected.get())
    }

    pub fn is_shared(self) -> Memo<bool> {
        self.part(|view| matches!(view.sharing, Sharing::Shared { .. }))
    }

    pub fn has_helper(self) -> Memo<bool> {
        self.status(|_| true)
    }

    pub fn has_model(self) -> Memo<bool> {
        self.status(|status| status.active().is_some())
    }

    /// One part of the view, which wakes its readers only when that part changes.
    pub fn part<T: PartialEq + Send + Sync + 'static>(
        self,
        pick: impl Fn(&View) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        memo(move || pick(&self.view.read()))
    }

    /// One part of the helper's status, or with no helper its default.
    pub fn status<T: Default + PartialEq + Send + Sync + 'static>(
        self,
        pick: impl Fn(&Status) -> T + Send + Sync + 'static,
    ) -> Memo<T> {
        self.part(move |view| view.status.as_ref().map(&pick).unwrap_or_default())
    }
}
