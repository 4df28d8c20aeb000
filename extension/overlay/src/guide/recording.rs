//! Records what the person does, on whichever shared tab is in front.

use guide_page::sanitize::PageId;
use guide_protocol::panel::Place;
use guide_tasks::library::ItemId;
use guide_tasks::recording::{Action, Location, Recorder};
use serde::{Deserialize, Serialize};

use super::Guide;
use crate::tab::Tab;
use crate::{Millis, TabId, view, words};

#[derive(Deserialize, Serialize)]
pub(crate) struct Session {
    pub recorder: Recorder,
    pub(super) splice: Option<Splice>,
}

impl Session {
    /// More than the page that it began on.
    pub fn has_steps(&self) -> bool {
        let steps = &self.recorder.recording.steps;
        steps.len() > usize::from(self.splice.is_none()) || steps.iter().any(|step| step.action != Action::Open)
    }
}

/// Where in an older recording the steps go.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct Splice {
    pub id: ItemId,
    pub step: usize,
    pub replace: bool,
}

fn whereabouts<'a>(tab: &Tab, page: &'a PageId) -> Location<'a> {
    let document = tab.page.reading().map(|reading| reading.snapshot.document);
    Location { page, place: tab.place, document, is_loading: tab.loading }
}

impl Guide {
    pub(super) fn start_recording(&mut self, id: TabId, splice: Option<Splice>) {
        // The new recording takes its place in the store.
        if !self.keep_interrupted(id) {
            return;
        }
        let tab = self.tabs.entry(id).or_default();
        let Some(page) = tab.readable_address().map(|_| tab.page_id()) else {
            return self.notify(Some(id), &words::share_first(&self.shortcuts));
        };
        if self.lasting.session.is_none() {
            let mut recorder = Recorder::start(id.0, &whereabouts(tab, &page), splice.is_none());
            recorder.recording.title = view::title(tab);
            (tab.notice, tab.page.guidance, tab.page.spotlight) = (None, None, None);
            self.lasting.session = Some(Session { recorder, splice });
            self.end_walk();
        }
    }

    /// If it cannot be saved, the recording goes on, so that nothing is lost.
    pub(super) fn stop_recording(&mut self, tab: TabId) {
        let Some(session @ Session { recorder, splice }) = &self.lasting.session else { return };
        let mut recording = recorder.recording.clone();
        if !session.has_steps() {
            self.lasting.session = None;
            return self.notify(Some(tab), &words::nothing_recorded());
        }
        // Steps for a recording that was deleted meanwhile become one of their own.
        let target = splice.and_then(|splice| Some((splice, self.shelf.recording(splice.id)?.clone())));
        let id = target.as_ref().map(|(splice, _)| splice.id);
        if let Some((Splice { step, replace, .. }, mut whole)) = target {
            let (step, replace) = (step.min(whole.steps.len()), replace && step < whole.steps.len());
            if let Err(error) = whole.splice(step, replace, recording) {
                return self.notify(Some(tab), &words::edit_refused(error));
            }
            recording = whole;
        }
        let earlier = id.and_then(|id| self.shelf.earlier(id));
        if let Some(id) = self.store(tab, |contents| contents.put_recording(id, recording)) {
            self.lasting.session = None;
            self.offer_undo(earlier, false);
            self.take_panels_to(tab, Place::Recording(id));
        }
    }

    pub(super) fn advance_recording(&mut self, now: Millis) {
        let Some((front, Session { recorder, .. })) = self.front_tab().zip(self.lasting.session.as_mut()) else {
            return;
        };
        let tab = self.tabs.entry(front).or_default();
        match tab.readable_address() {
            Some(_) => recorder.on_location(now, front.0, &whereabouts(tab, &tab.page_id())),
            None => recorder.on_unshared_tab(now, front.0, tab.loading),
        }
    }
}
