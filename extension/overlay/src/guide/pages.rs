//! Brings each tab up to date: whether it is shared, what is read from it, what is drawn on it, and its badge.

use guide_protocol::helper::ToHelper;
use guide_protocol::panel::{Place, Voice};
use guide_protocol::probe::{Beacon, Card};
use guide_tasks::digest::note_line;
use guide_tasks::walkthrough::Phase;

use super::Guide;
use crate::badge::Badge;
use crate::page::{ImageCopy, Layers, Wants};
use crate::tab::{Access, Tab};
use crate::{Millis, TabId, visit, words};

/// The notes that a question takes along, in bytes.
const NOTES_SENT: usize = 4000;

impl Guide {
    fn is_recording(&self, id: TabId) -> bool {
        self.lasting.session.is_some() && self.front_tab() == Some(id)
    }

    /// Whether a walkthrough or a recording is on this tab.
    fn has_task(&self, id: TabId) -> bool {
        self.is_recording(id) || self.lasting.walk.as_ref().is_some_and(|walk| walk.tab == id)
    }

    pub(super) fn advance_access(&mut self, id: TabId) {
        let is_wanted = self.watched_tabs().contains(&id) || self.has_task(id);
        let tab = self.tabs.entry(id).or_default();
        let is_kept = tab.address.as_ref().is_some_and(|address| self.kept.covers(&address.site));
        tab.visit.choose(&self.shelf, tab.address.as_ref(), &tab.url, is_kept);
        if is_kept && (is_wanted || tab.visit.has_notes()) && tab.access == Access::Unshared {
            tab.share();
        }
        tab.enforce(id, &self.blocked, &mut self.out);
    }

    pub(super) fn wants(&self, id: TabId) -> Wants {
        let no_tab = Tab::default();
        let tab = self.tabs.get(&id).unwrap_or(&no_tab);
        let panels = || self.panels.iter().filter(|panel| self.tab_of(panel) == Some(id));
        let is_asking = tab.page.has_open_turn();
        let mut room = NOTES_SENT;
        let notes = tab
            .visit
            .shown(&self.shelf)
            .filter(|(_, note, _)| is_asking && !note.is_imported)
            .map(|(_, note, _)| note_line(note));
        Wants {
            origin: tab.address.as_ref().filter(|_| !tab.is_practice).map(|address| address.site.origin()),
            preview: panels().any(|panel| panel.preview_is_open),
            follows: tab.eyes.is_some(),
            elements: self.has_task(id)
                || tab.visit.has_notes()
                || self.lasting.draft.as_ref().is_some_and(|draft| draft.tab == id)
                || panels().any(|panel| panel.wants_digest || matches!(panel.place, Place::Notes | Place::Elements)),
            loading: tab.loading,
            is_recording: self.is_recording(id),
            may_have_model: self.helper.is_unknown(),
            has_meaning: self.helper.status.as_ref().is_some_and(|status| status.has_embeddings),
            is_listening: self.voice.is_some(),
            prime: self.voice_to_prime(id),
            model: self.helper.status.as_ref().and_then(|status| Some((status.active()?.engine, status.page_bytes))),
            site: tab.memory_site(),
            notes: notes.filter(|line| room.checked_sub(line.len()).map(|left| room = left).is_some()).collect(),
            steps_done: self.lasting.walk.iter().filter(|_| is_asking).flat_map(|walk| walk.steps_done()).collect(),
        }
    }

    fn task_card(&self, now: Millis, id: TabId) -> Option<(Card, Vec<Beacon>)> {
        if let Some(session) = self.lasting.session.as_ref().filter(|_| self.is_recording(id)) {
            return Some((words::recorder_card(&session.recorder), Vec::new()));
        }
        let (walk, tab) = self.lasting.walk.as_ref().filter(|walk| walk.tab == id).zip(self.tabs.get(&id))?;
        let elements = if let Phase::Pointing(elements) = walk.tour.phase(now) { elements } else { &[] };
        let beacon = |(&element, rank)| Beacon { element, rank, numbered: elements.len() > 1 };
        Some((words::tour_card(now, walk, tab, &self.shortcuts), elements.iter().zip(1..).map(beacon).collect()))
    }

    fn layers(&self, now: Millis, id: TabId) -> Layers {
        let Some(tab) = self.tabs.get(&id).filter(|tab| tab.is_shared()) else { return Layers::default() };
        let voice = self.voice.as_ref().filter(|voice| voice.tab == id && voice.phase != Voice::Starting);
        let draft = self.lasting.draft.as_ref().filter(|draft| draft.tab == id);
        let saved = tab.visit.shown(&self.shelf).filter(|(note, ..)| draft.is_none_or(|draft| draft.id != Some(*note)));
        let drafted = draft.zip(tab.page.anchored_reading()).map(|(draft, (_, elements))| draft.marks(elements));
        Layers {
            voice: voice.map(|voice| words::voice_card(voice, &self.shortcuts)),
            task: self.task_card(now, id),
            marks: saved
                .flat_map(|(id, note, at)| visit::marks(id, note, at))
                .chain(drafted.into_iter().flatten())
                .collect(),
            shield: draft.and_then(|draft| draft.shield()),
            listens: self.has_task(id),
            lettering: self.preferred.lettering(),
        }
    }

    pub(super) fn advance_page(&mut self, now: Millis, id: TabId) {
        let (wants, layers) = (self.wants(id), self.layers(now, id));
        let (has_task, is_recording) = (self.has_task(id), self.is_recording(id));
        let tab = self.tabs.entry(id).or_default();
        if tab.is_shared() {
            tab.page.advance(now, id, &wants, layers, &mut self.out);
        }
        if std::mem::take(&mut tab.page.has_missed_meaning) {
            tab.notice = Some(words::meaning_was_late());
        }
        if let ImageCopy::Failed(obstacle) = tab.page.photo {
            (tab.page.photo, tab.notice) = (ImageCopy::None, Some(words::no_photo(obstacle)));
        }
        let badge = match tab.readable_address() {
            Some(_) if is_recording => Badge::Recording,
            _ if tab.eyes.is_some() => Badge::Eyes,
            Some(_) => Badge::Shared,
            None if has_task => Badge::Paused,
            None => Badge::None,
        };
        let was_never_marked = tab.access == Access::Unshared && tab.marked.is_none() && badge == Badge::None;
        if !was_never_marked && tab.marked.replace(badge) != Some(badge) {
            self.out.push(badge.on(id));
        }

        let status = self.helper.status.as_ref();
        if let Some(text) = tab.page.unspoken.take().filter(|_| status.is_some_and(|status| status.speak)) {
            self.out.tell_helper(&ToHelper::Speak { text });
        }
        let site = wants.site.filter(|_| status.is_some_and(|status| status.memory));
        if site != tab.recalled {
            tab.remembered.clear();
            tab.recalled.clone_from(&site);
            site.into_iter().for_each(|site| self.out.tell_helper(&ToHelper::Recall { site }));
        }
    }
}
