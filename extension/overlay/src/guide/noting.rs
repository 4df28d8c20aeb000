//! Notes, drawings, cue buttons, and what is copied from a page.

use guide_page::raw::ElementId;
use guide_page::sanitize::PageId;
use guide_protocol::notes::{NoteForm, NoteIntent, Presence, Purpose};
use guide_protocol::panel::{Place, ToPanel};
use guide_protocol::probe::Card;
use guide_protocol::walkthroughs::WalkthroughIntent;
use guide_tasks::digest::{digest, operable};
use guide_tasks::library::{CuePress, Image, ItemId};
use guide_tasks::notes::{Cue, Look, NOTE_LIMIT, Note};

use super::Guide;
use crate::draft::{Draft, Errand};
use crate::page::{ImageCopy, Spotlight};
use crate::{Millis, TabId, words};

const SIGNALS_KEPT: usize = 100;

impl Guide {
    pub(super) fn obey_about_note(&mut self, now: Millis, tab: TabId, intent: NoteIntent) {
        match intent {
            NoteIntent::Pick { purpose } => {
                if let Some(draft) = self.draft_on(now, tab, Look::Pin) {
                    (draft.picking, draft.tool) = (Some(purpose), None);
                }
            }
            NoteIntent::PickByFind { words } => {
                self.draft_on(now, tab, Look::Pin)
                    .into_iter()
                    .for_each(|draft| draft.errand = Some(Errand::Find(words.clone())));
            }
            NoteIntent::Draw { shape, colour } => {
                let draft = self.draft_on(now, tab, Look::Drawing { strokes: Vec::new() });
                if let Some(draft) = draft.filter(|draft| matches!(draft.note.look, Look::Drawing { .. })) {
                    (draft.picking, draft.tool) = (None, Some((shape, colour)));
                }
            }
            NoteIntent::Clear { purpose } => self.lasting.draft.iter_mut().for_each(|draft| draft.set(purpose, None)),
            NoteIntent::UndoStroke => self.lasting.draft.iter_mut().for_each(Draft::undo_stroke),
            NoteIntent::Keep { rank } => self.keep_guidance(now, tab, rank),
            NoteIntent::Edit { id } => {
                if let Some(note) = self.shelf.note(id).cloned() {
                    self.lasting.last_draft += 1;
                    self.lasting.draft = Some(Draft::new(self.lasting.last_draft, tab, Some(id), note));
                }
            }
            NoteIntent::Amend { serial, form } => {
                if let Some(draft) = self.lasting.draft.as_mut().filter(|draft| draft.serial == serial) {
                    draft.form = Some(form);
                }
            }
            NoteIntent::Save { form } => self.save_draft(tab, form),
            NoteIntent::Cancel => self.lasting.draft = None,
            NoteIntent::Show { id } => {
                let mut shown = self.tabs.get(&tab).into_iter().flat_map(|own| own.visit.shown(&self.shelf));
                let found = shown
                    .find(|(own, ..)| *own == id)
                    .map(|(_, note, at)| (words::note_card(note), at.first().copied()));
                drop(shown);
                found.into_iter().for_each(|(card, element)| self.spotlight(tab, element, card));
            }
            NoteIntent::Press { id } => self.press_cue(now, tab, id),
        }
    }

    /// The draft that is under way, or else a new one. An element can be picked only on a shared tab.
    fn draft_on(&mut self, now: Millis, id: TabId, look: Look) -> Option<&mut Draft> {
        let tab = self.tabs.entry(id).or_default();
        let Some(here) = tab.readable_address().map(|_| tab.page_id()) else {
            tab.notice = Some(words::share_first(&self.shortcuts));
            return None;
        };
        (tab.notice, tab.page.guidance, tab.page.spotlight, tab.page.examined) = (None, None, None, None);
        self.lasting.last_draft += u32::from(self.lasting.draft.is_none());
        let note = Note { look, made_at: now, ..Note::default() };
        let draft = self.lasting.draft.get_or_insert_with(|| Draft::new(self.lasting.last_draft, id, None, note));
        if draft.id.is_none() && draft.note.target.is_none() {
            draft.note.move_to(&here);
        }
        draft.tab = id;
        Some(draft)
    }

    fn keep_guidance(&mut self, now: Millis, tab: TabId, rank: u8) {
        let Some(guidance) = self.tabs.get(&tab).and_then(|tab| tab.page.guidance.as_ref()) else { return };
        let element = guidance.elements().get(usize::from(rank.saturating_sub(1))).copied();
        let text =
            format!("{}\n{}", guidance.answer.title, guidance.answer.body).trim().chars().take(NOTE_LIMIT).collect();
        self.lasting.draft = None;
        if let Some(draft) = self.draft_on(now, tab, Look::Pin) {
            (draft.note.text, draft.picking, draft.errand) = (text, Some(Purpose::Target), element.map(Errand::Take));
        }
    }

    fn save_draft(&mut self, tab: TabId, form: NoteForm) {
        let Some(draft) = &self.lasting.draft else { return };
        let (id, earlier) = (draft.id, draft.id.and_then(|id| self.shelf.earlier(id)));
        let note = match draft.finished(form) {
            Ok(note) => note,
            Err(error) => return self.notify(Some(tab), &words::draft_refused(error)),
        };
        if let Some(id) = self.store(tab, |contents| contents.put_note(id, note)) {
            self.lasting.draft = None;
            self.offer_undo(earlier, false);
            self.tabs.entry(tab).or_default().visit.welcome(id);
            self.take_panels_to(tab, Place::Notes);
        }
    }

    /// Only a button that is on the page can be pressed.
    pub(super) fn press_cue(&mut self, now: Millis, tab: TabId, id: ItemId) {
        let showing = self.tabs.get(&tab).filter(|own| own.visit.presence(id) == Presence::Shown);
        let Some(page) = showing.and_then(|own| own.readable_address()).map(ToString::to_string) else { return };
        let Some(Note { text: label, look: Look::Cue { cue }, .. }) = self.shelf.note(id).cloned() else { return };
        match cue {
            Cue::Ask { question } => {
                let turn = self.next_turn();
                self.ask(tab, self.new_turn(turn, &question), false);
            }
            Cue::Walkthrough { subject } => {
                let recording = self.shelf.library.recordings.iter().find(|recording| recording.body.title == subject);
                match recording.map(|recording| recording.id) {
                    Some(id) => self.steer(now, tab, WalkthroughIntent::Replay { id }),
                    None if subject.trim().is_empty() => self.tour_page(now, tab),
                    None => {
                        let turn = self.next_turn();
                        self.pursue(now, tab, self.new_turn(turn, &subject), false);
                    }
                }
            }
            Cue::Signal => {
                let card = words::signal_card(&label, self.shelf.shares_with_agents);
                let stored = self.store(tab, |contents| {
                    let signals = &mut contents.library.signals;
                    signals.push(CuePress { label, page, at: now });
                    signals.drain(..signals.len().saturating_sub(SIGNALS_KEPT));
                });
                return stored.into_iter().for_each(|()| self.spotlight(tab, None, card.clone()));
            }
        }
        self.take_panels_to(tab, Place::Guide);
    }

    pub(super) fn point_at(&mut self, tab: TabId, element: ElementId) {
        let reading = self.tabs.get(&tab).and_then(|tab| tab.page.reading());
        let node = reading.and_then(|reading| operable(&reading.snapshot).find(|node| node.element == Some(element)));
        if let Some(card) = node.map(words::element_card) {
            self.spotlight(tab, Some(element), card);
        }
    }

    fn spotlight(&mut self, tab: TabId, element: Option<ElementId>, card: Card) {
        let page = &mut self.tabs.entry(tab).or_default().page;
        let document = page.reading().map(|reading| reading.snapshot.document);
        (page.guidance, page.spotlight) = (None, document.map(|document| Spotlight { document, element, card }));
    }

    pub(super) fn end_photo(&mut self, now: Millis, id: TabId, share: bool) {
        let tab = self.tabs.entry(id).or_default();
        if let Some(jpeg) = tab.page.photo.jpeg().filter(|_| share && tab.address.is_some()) {
            let PageId { page, record, query } = tab.page_id();
            let image = Image { page, record, query, jpeg: jpeg.to_owned(), at: now };
            let Some(has_replaced) = self.store(id, |contents| contents.library.put_image(image)) else { return };
            self.notify(Some(id), &words::image_kept(self.shelf.shares_with_agents, has_replaced));
        }
        self.tabs.entry(id).or_default().page.photo = ImageCopy::None;
    }

    pub(super) fn advance_notes(&mut self, now: Millis) {
        for tab in self.tabs.values_mut() {
            tab.visit.place(now, &self.shelf, tab.place, tab.page.anchored_reading());
        }
        if let Some(draft) = &mut self.lasting.draft {
            let tab = self.tabs.entry(draft.tab).or_default();
            match tab.readable_address().map(|_| tab.page_id()).map(|here| draft.advance(&here, &mut tab.page)) {
                None => _ = draft.lift_shield(),
                Some(Err(error)) => tab.notice = Some(words::draft_refused(error)),
                Some(Ok(())) => {}
            }
        }
        for at in 0..self.panels.len() {
            let Some(tab) = self.tab_of(&self.panels[at]).and_then(|id| self.tabs.get(&id)) else { continue };
            let panel = &mut self.panels[at];
            panel.wants_digest &= tab.readable_address().is_some();
            if let Some((reading, _)) =
                tab.page.anchored_reading().filter(|_| panel.wants_digest && tab.page.is_settled())
            {
                panel.wants_digest = false;
                let notes = tab.visit.shown(&self.shelf).map(|(_, note, _)| note);
                panel.tell(&ToPanel::Clipboard(digest(&reading.snapshot, notes)), &mut self.out);
            }
        }
    }
}
