//! What the person does on a page: to our card and notes, and to the page itself.

use guide_protocol::probe::{Manner, ProbeNotice};
use guide_protocol::walkthroughs::WalkthroughIntent;
use guide_tasks::gesture::GestureKind;

use super::Guide;
use crate::moment::Moment;
use crate::page::Shown;
use crate::{Millis, TabId, words};

/// One press of Esc is reported twice within this time: as a dismissal, and as a gesture.
const SAME_PRESS: Millis = 500;

impl Guide {
    pub(super) fn probe_said(&mut self, now: Millis, id: TabId, notice: ProbeNotice) {
        let Some(tab) = self.tabs.get_mut(&id).filter(|tab| tab.is_shared()) else { return };
        tab.page.heard_from();
        match (notice, tab.page.shown()) {
            (ProbeNotice::Changed, _) => tab.page.changed(),
            (ProbeNotice::TargetLost, _) => tab.page.target_lost(),
            (ProbeNotice::Gestured(gesture), _) => {
                Moment::of(*gesture).iter().for_each(|moment| self.hear(now, id, moment))
            }
            (ProbeNotice::Cued(note), _) => self.press_cue(now, id, note),
            (ProbeNotice::Proceeded, Some(Shown::Card(Manner::Walkthrough))) => {
                self.steer(now, id, WalkthroughIntent::Next)
            }
            (ProbeNotice::Proceeded, Some(Shown::Card(Manner::Recording))) => self.stop_recording(id),
            (ProbeNotice::Proceeded, _) => {}
            (ProbeNotice::Dismissed, shown) => {
                tab.page.dismissed();
                self.lasting.walk.iter_mut().for_each(|walk| walk.escape_after = now + SAME_PRESS);
                match shown {
                    Some(Shown::Shield) if self.voice.is_none() => {
                        self.lasting.draft.iter_mut().for_each(|draft| _ = draft.lift_shield())
                    }
                    Some(Shown::Card(Manner::Walkthrough)) => _ = self.end_walk(),
                    _ => {
                        // The probe has cleared the page, whatever else this undoes.
                        if self.voice.is_none() {
                            (tab.page.guidance, tab.page.spotlight) = (None, None);
                        }
                        self.cancel_question(id);
                    }
                }
            }
        }
    }

    fn hear(&mut self, now: Millis, id: TabId, moment: &Moment) {
        let tab = self.tabs.entry(id).or_default();
        // The tab may be at its next address already.
        let own = Some(moment.elements.page_id()).filter(|own| !own.page.is_empty());
        let here = own.cloned().unwrap_or_else(|| tab.page_id());
        if matches!(moment.gesture.kind, GestureKind::Pick | GestureKind::Stroke { .. }) {
            let draft = self.lasting.draft.as_mut().filter(|draft| draft.tab == id);
            tab.notice =
                draft.and_then(|draft| draft.hear(moment, &here, &mut tab.page).err()).map(words::draft_refused);
        } else if let Some(session) = &mut self.lasting.session {
            session.recorder.on_gesture(now, &moment.gesture, &moment.elements, &here);
        } else if let Some(walk) = &mut self.lasting.walk {
            // It need not be the tour's tab: a press that opens another may be heard after a replay has gone there.
            let is_escaped = walk.hear(now, moment);
            if is_escaped && tab.page.shown() == Some(Shown::Card(Manner::Walkthrough)) {
                self.end_walk();
            }
        }
    }
}
