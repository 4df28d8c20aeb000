//! Routes what a page's probe replies, and what it says unasked.

use guide_i18n::say;
use guide_protocol::probe::{Manner, ProbeNotice};
use guide_tasks::gesture::GestureKind;

use super::features::Guide;
use crate::moment::Moment;
use crate::probe_link::Reply;
use crate::questions::{Conversation, Failure};
use crate::screenshot::Capture;
use crate::{Millis, TabId};

impl Guide {
    /// The screenshot that is being taken of a tab. A question's goes before the user's own.
    pub(super) fn capture(&mut self, tab: TabId) -> Option<&mut Capture> {
        self.questions.of_mut(tab).and_then(Conversation::capture).or(self.images.capture(tab))
    }

    pub(super) fn on_probe_reply(&mut self, now: Millis, id: TabId, reply: Reply) {
        let out = &mut self.out;
        match reply {
            Reply::Read { question, raw } => {
                let tab = self.tabs.get(id);
                let Some(reading) = tab.link().reading() else { return };
                if let Some(raw) = &raw {
                    self.images.on_reading(id, raw, out);
                }
                self.voice.on_reading(id, reading.snapshot(), out);
                self.spotlights.on_reading(id, reading.snapshot().document);
                self.warm_up.on_reading(id, tab);
                self.maps.on_reading(now, id, tab);
                if let Some(conversation) = self.questions.of_mut(id) {
                    let journey = question.and_then(|question| self.walkthrough.journey_for(question));
                    let journey = journey.map(|journey| (journey, self.maps.of(tab)));
                    conversation.on_reading(now, reading, question, raw.as_deref(), journey, self.helper.has_model());
                }
            }
            Reply::Unreadable(cause) => self.questions.fail(Some(id), &Failure::Unreadable(cause), out),
            Reply::Unpressable => out.notify(id, say!("sandboxed-page")),
            Reply::Stale => _ = self.clear_cards(id),
            Reply::Examined(element, layout) => self.notes.on_examined(element, layout),
            Reply::Screenshot(progress) => {
                match self.questions.of_mut(id).and_then(|it| it.capture().is_some().then_some(it)) {
                    Some(conversation) => conversation.on_capture_progress(progress),
                    None => self.images.on_progress(id, progress, out),
                }
            }
        }
    }

    pub(super) fn on_probe_notice(&mut self, now: Millis, id: TabId, frame: Option<&str>, notice: ProbeNotice) {
        let is_shared = self.tabs.get(id).is_shared();
        let Some(link) = self.tabs.link_mut(id).filter(|_| is_shared) else { return };
        if frame.is_some_and(|frame| !link.knows_frame(frame)) {
            return;
        }
        link.revive();
        let (has_shield, card) = (link.painted().shield.is_some(), link.painted().manner());
        match notice {
            ProbeNotice::Changed => link.on_change(),
            ProbeNotice::TargetLost => {
                link.on_change();
                self.spotlights.clear(id);
            }
            ProbeNotice::Moved(spots) => link.on_moved(frame.unwrap_or_default(), spots),
            ProbeNotice::Gestured(gesture) => match gesture.kind {
                GestureKind::Depart | GestureKind::Reroute if frame.is_some() => link.on_change(),
                GestureKind::EnterFrame if gesture.element.is_some_and(|holder| link.hears_frame(holder)) => {}
                _ => {
                    if let Some(moment) = Moment::of(*gesture, frame, link) {
                        self.on_gesture(now, id, &moment);
                    }
                }
            },
            // A frame has no card, and nothing else to press.
            _ if frame.is_some() => {}
            ProbeNotice::Sought(rank) if link.is_in_frame(rank) => link.reveal(id, rank, &mut self.out),
            ProbeNotice::Sought(_) => {}
            ProbeNotice::Cued(note) => self.press_cue(now, id, note),
            ProbeNotice::Proceeded => match card {
                Some(Manner::Walkthrough) => self.walkthrough.proceed(now),
                Some(Manner::Recording) => self.recorder.stop(id, &mut self.library, &mut self.out),
                Some(Manner::Answer) | None => {}
            },
            ProbeNotice::Dismissed => {
                link.on_dismissed();
                self.walkthrough.on_dismissed(now);
                if has_shield && !self.voice.is_on() {
                    self.notes.lift_shield();
                } else if card == Some(Manner::Walkthrough) {
                    self.walkthrough.end();
                } else {
                    // The probe has cleared the page, whatever else this undoes.
                    if !self.voice.is_on() {
                        self.clear_cards(id);
                    }
                    self.cancel_question(id);
                }
            }
        }
    }

    fn on_gesture(&mut self, now: Millis, id: TabId, moment: &Moment) {
        let tab = self.tabs.get(id);
        let page = moment.page_id().cloned().unwrap_or_else(|| tab.page_id());
        if matches!(moment.gesture.kind, GestureKind::Pick | GestureKind::Stroke { .. }) {
            self.notes.on_gesture(id, moment, &page, &mut self.out);
        } else {
            if matches!(moment.gesture.kind, GestureKind::Press { .. }) {
                self.maps.on_press(now, id, tab, moment);
            }
            self.recorder.on_gesture(now, moment, &page);
            self.walkthrough.on_gesture(now, moment, tab);
        }
    }
}
