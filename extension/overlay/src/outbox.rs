//! Collects what the features want, during one event.

use std::collections::VecDeque;

use guide_protocol::helper::ToHelper;
use guide_protocol::panel::{Notice, Place, ToPanel};

use crate::boundary::to_json;
use crate::{CallId, Effect, PanelId, Store, TabId};

/// What one feature wants of another. The router delivers it before the event is over.
pub(crate) enum Want {
    /// For one tab, or else for each that has a panel beside it.
    Notify(Option<TabId>, Notice),
    ClearNotice(TabId),
    /// Takes away the answer or the spotlight that would be in front of a task.
    ClearCards(TabId),
    /// Takes the panels beside the tab there.
    Open(TabId, Place),
    /// Reads an answer aloud, if the user has switched that on.
    Speak(String),
}

#[derive(Default)]
pub(crate) struct Outbox {
    effects: Vec<Effect>,
    wants: VecDeque<Want>,
    calls: i32,
}

impl Outbox {
    pub fn push(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub fn want(&mut self, want: Want) {
        self.wants.push_back(want);
    }

    pub fn notify(&mut self, tab: TabId, notice: impl Into<Notice>) {
        self.want(Want::Notify(Some(tab), notice.into()));
    }

    pub fn notify_all(&mut self, notice: impl Into<Notice>) {
        self.want(Want::Notify(None, notice.into()));
    }

    pub fn tell_helper(&mut self, message: &ToHelper) {
        self.push(Effect::TellHelper { json: to_json(message) });
    }

    pub fn tell_panel(&mut self, panel: PanelId, message: &ToPanel) {
        self.push(Effect::TellPanel { panel, json: to_json(message) });
    }

    pub fn store(&mut self, store: Store, json: String) {
        self.push(Effect::Store { store, json });
    }

    /// For an effect that is answered by an event with the same id.
    pub fn call(&mut self, effect: impl FnOnce(CallId) -> Effect) -> CallId {
        self.calls = self.calls.wrapping_add(1);
        self.push(effect(CallId(self.calls)));
        CallId(self.calls)
    }

    pub fn next_want(&mut self) -> Option<Want> {
        self.wants.pop_front()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
