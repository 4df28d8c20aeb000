//! Records what the person does, on whichever shared tab is in front.

mod unfinished;

use guide_i18n::{describe_step, say};
use guide_page::sanitize::PageId;
use guide_protocol::panel::{Offer, Place, Recovery};
use guide_protocol::probe::{Card, Manner};
use guide_protocol::walkthroughs::RecorderView;
use guide_tasks::library::ItemId;
use guide_tasks::recording::{Action, Location, MOST_STEPS, Recorder};
use serde::{Deserialize, Serialize};

use self::unfinished::Unfinished;
use crate::library::{LibraryStore, edit_refused};
use crate::moment::Moment;
use crate::outbox::{Outbox, Want};
use crate::tabs::{Tab, Tabs};
use crate::{Millis, TabId};

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct TaskRecorder {
    active: Option<ActiveRecording>,
    #[serde(skip)]
    unfinished: Unfinished,
}

#[derive(Deserialize, Serialize)]
struct ActiveRecording {
    recorder: Recorder,
    splice: Option<Splice>,
}

/// Where in an older recording the steps go.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub(crate) struct Splice {
    pub id: ItemId,
    pub step: usize,
    pub replace: bool,
}

impl ActiveRecording {
    /// More than the page that it began on.
    fn has_steps(&self) -> bool {
        let steps = &self.recorder.recording.steps;
        steps.len() > usize::from(self.splice.is_none()) || steps.iter().any(|step| step.action != Action::Open)
    }
}

fn location<'a>(tab: &Tab, page: &'a PageId) -> Location<'a> {
    Location { page, url_hash: tab.url_hash(), document: tab.link().document(), is_loading: tab.is_loading() }
}

impl TaskRecorder {
    /// `json` is the recording that was under way when it was last stored.
    pub fn restore(&mut self, json: Option<&str>) {
        self.unfinished = Unfinished::restore(json, self.is_on());
        if let Some(active) = &mut self.active {
            active.recorder.resume();
        }
    }

    pub fn is_on(&self) -> bool {
        self.active.is_some()
    }

    pub fn is_on_tab(&self, id: TabId, tabs: &Tabs) -> bool {
        self.is_on() && tabs.front() == Some(id)
    }

    /// A splice knows its place by a step's number, so the older recording must not be reordered meanwhile.
    pub fn is_splicing(&self) -> bool {
        self.active.as_ref().is_some_and(|active| active.splice.is_some())
    }

    pub fn tell_to_stop_first(&self, tab: TabId, out: &mut Outbox) {
        out.notify(tab, say!("recorder-busy"));
    }

    pub fn start(
        &mut self,
        id: TabId,
        splice: Option<Splice>,
        tabs: &Tabs,
        library: &mut LibraryStore,
        out: &mut Outbox,
    ) {
        if self.is_on() && splice.is_some() {
            return self.tell_to_stop_first(id, out);
        }
        // The new recording takes the place in the store of one that was interrupted.
        if self.keep_interrupted(id, library, out)
            && let Some(tab) = tabs.require_readable(id, out)
            && !self.is_on()
        {
            let mut recorder = Recorder::start(id.0, &location(tab, &tab.page_id()), splice.is_none());
            recorder.recording.title = tab.title();
            self.active = Some(ActiveRecording { recorder, splice });
            out.want(Want::ClearNotice(id));
            out.want(Want::ClearCards(id));
        }
    }

    /// If it cannot be saved, the recording goes on, so that nothing is lost.
    pub fn stop(&mut self, tab: TabId, library: &mut LibraryStore, out: &mut Outbox) {
        if self.active.take_if(|active| !active.has_steps()).is_some() {
            return out.notify(tab, say!("recorder-nothing"));
        }
        let Some(ActiveRecording { recorder, splice }) = &self.active else { return };
        let mut recording = recorder.recording.clone();
        // Steps for a recording that was deleted meanwhile become one of their own.
        let target = splice.and_then(|splice| Some((splice, library.recording(splice.id)?.clone())));
        let id = target.as_ref().map(|(splice, _)| splice.id);
        if let Some((Splice { step, replace, .. }, mut whole)) = target {
            let (step, replace) = (step.min(whole.steps.len()), replace && step < whole.steps.len());
            if let Err(error) = whole.splice(step, replace, recording) {
                return out.notify(tab, edit_refused(error));
            }
            recording = whole;
        }
        if let Some(id) = library.put_recording(tab, id, recording, out) {
            self.active = None;
            out.want(Want::Open(tab, Place::Recording(id)));
        }
    }

    pub fn discard(&mut self) {
        self.active = None;
    }

    /// Says whether no interrupted recording is left waiting.
    pub fn keep_interrupted(&mut self, tab: TabId, library: &mut LibraryStore, out: &mut Outbox) -> bool {
        let Some(recording) = self.unfinished.interrupted().cloned() else { return true };
        let Some(id) = library.add_recovered(tab, recording, out) else { return false };
        self.unfinished.release();
        out.want(Want::Open(tab, Place::Recording(id)));
        true
    }

    pub fn discard_interrupted(&mut self) {
        self.unfinished.release();
    }

    pub fn on_tab_opened(&mut self, now: Millis, tab: TabId) {
        if let Some(active) = &mut self.active {
            active.recorder.tab_opened(now, tab.0);
        }
    }

    pub fn on_tab_closed(&mut self, tab: TabId) {
        if let Some(active) = &mut self.active {
            active.recorder.tab_closed(tab.0);
        }
    }

    pub fn on_gesture(&mut self, now: Millis, moment: &Moment, page: &PageId) {
        if let Some(active) = &mut self.active {
            active.recorder.on_gesture(now, &moment.gesture, &moment.elements, page);
        }
    }

    pub fn advance(&mut self, now: Millis, tabs: &Tabs, out: &mut Outbox) {
        if let Some((front, ActiveRecording { recorder, .. })) = tabs.front().zip(self.active.as_mut()) {
            let tab = tabs.get(front);
            if tab.is_readable() {
                recorder.on_location(now, front.0, &location(tab, &tab.page_id()));
            } else {
                recorder.on_unshared_tab(now, front.0, tab.is_loading());
            }
        }
        let active = self.active.as_ref().filter(|active| active.has_steps());
        self.unfinished.advance(active.map(|active| &active.recorder.recording), out);
    }

    pub fn card(&self, id: TabId, tabs: &Tabs) -> Option<Card> {
        let recorder = &self.active.as_ref().filter(|_| self.is_on_tab(id, tabs))?.recorder;
        Some(Card {
            title: if recorder.is_full() { say!("recorder-full-title") } else { say!("recorder-title") },
            body: say!("recorder-steps", steps = recorder.recording.steps.len()),
            manner: Manner::Recording,
            reveal_label: say!("recorder-move"),
            proceed_label: say!("recorder-stop"),
            ..Card::default()
        })
    }

    pub fn view(&self, tabs: &Tabs) -> Option<RecorderView> {
        let recorder = &self.active.as_ref()?.recorder;
        let recording = &recorder.recording;
        let full = recorder.is_full().then(|| say!("recorder-full", steps = MOST_STEPS));
        let is_paused = tabs.front().is_none_or(|front| !tabs.get(front).is_readable());
        Some(RecorderView {
            steps: recording.steps.len(),
            last_step: recording.steps.last().map(|step| describe_step(recording, step)).unwrap_or_default(),
            paused: full.or_else(|| is_paused.then(|| say!("recorder-paused", press = tabs.press_to_share()))),
        })
    }

    pub fn offer(&self) -> Option<Offer> {
        let recording = self.unfinished.interrupted()?;
        Some(Offer {
            text: say!("offer-recording", title = recording.title.as_str(), steps = recording.steps.len()),
            choices: vec![
                (say!("offer-recording-keep"), Recovery::KeepRecording),
                (say!("offer-recording-discard"), Recovery::DiscardRecording),
            ],
        })
    }
}
