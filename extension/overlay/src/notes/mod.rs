//! Notes, drawings and cue buttons: the one that is being made, and where the saved ones are on each page.

mod draft;
mod visit;

use guide_i18n::say;
use guide_page::anchor::MarkerFault;
use guide_page::raw::ElementId;
use guide_page::sanitize::PageId;
use guide_protocol::notes::{DraftView, NoteForm, NoteLine, Presence, Purpose};
use guide_protocol::panel::Place;
use guide_protocol::probe::{Mark, Shield};
use guide_tasks::digest;
use guide_tasks::library::{Item, ItemId};
use guide_tasks::notes::{Colour, Cue, Layout, Look, NOTE_LIMIT, Note, Shape};
use serde::{Deserialize, Serialize, Serializer};

use self::draft::{Draft, PendingPick};
use self::visit::{MOST_NOTES_ON_A_PAGE, Visit};
use crate::boundary::ByTab;
use crate::library::LibraryStore;
use crate::moment::Moment;
use crate::outbox::{Outbox, Want};
use crate::spotlight::Spotlight;
use crate::tabs::{Tab, Tabs};
use crate::wording::about_note;
use crate::{Millis, TabId};

/// The notes that a question takes along, in bytes.
const NOTES_SENT: usize = 4000;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Notes {
    #[serde(serialize_with = "only_begun")]
    visits: ByTab<Visit>,
    draft: Option<Draft>,
    last_draft: u32,
}

fn only_begun<S: Serializer>(visits: &ByTab<Visit>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(visits.iter().filter(|(_, visit)| visit.has_begun()))
}

/// How a draft is to get an element.
pub(crate) enum Pick {
    ByHand(Purpose),
    ByFind(String),
    ByDrawing(Shape, Colour),
    /// A new note with the words of an answer, on what that points at.
    FromAnswer(String, Option<ElementId>),
}

impl Notes {
    pub fn has_draft(&self) -> bool {
        self.draft.is_some()
    }

    fn draft_on(&self, tab: TabId) -> Option<&Draft> {
        self.draft.as_ref().filter(|draft| draft.tab == tab)
    }

    pub fn has_notes_for(&self, tab: TabId) -> bool {
        self.visits.get(&tab).is_some_and(Visit::has_notes)
    }

    pub fn needs_elements(&self, tab: TabId) -> bool {
        self.has_notes_for(tab) || self.draft_on(tab).is_some()
    }

    /// The element whose layout is wanted.
    pub fn to_examine(&self, tab: TabId) -> Option<ElementId> {
        self.draft_on(tab)?.to_examine
    }

    fn shown<'a>(
        &'a self,
        tab: TabId,
        library: &'a LibraryStore,
    ) -> impl Iterator<Item = (ItemId, &'a Note, &'a [ElementId])> {
        self.visits.get(&tab).into_iter().flat_map(|visit| visit.shown(library))
    }

    fn presence(&self, tab: TabId, id: ItemId) -> Presence {
        self.visits.get(&tab).map_or(Presence::Elsewhere, |visit| visit.presence(id))
    }

    /// Goes on with the draft that is under way, or else starts one.
    pub fn pick(&mut self, now: Millis, id: TabId, pick: Pick, tabs: &Tabs, out: &mut Outbox) {
        self.draft.take_if(|_| matches!(pick, Pick::FromAnswer(..)));
        let Some(tab) = tabs.require_readable(id, out) else { return };
        out.want(Want::ClearNotice(id));
        out.want(Want::ClearCards(id));
        let draft = self.draft.get_or_insert_with(|| {
            self.last_draft += 1;
            let look =
                if matches!(pick, Pick::ByDrawing(..)) { Look::Drawing { strokes: Vec::new() } } else { Look::Pin };
            Draft::new(self.last_draft, id, None, Note { look, made_at: now, ..Note::default() })
        });
        if draft.id.is_none() && draft.note.target.is_none() {
            draft.note.move_to(&tab.page_id());
        }
        draft.to_examine.take_if(|_| draft.tab != id);
        draft.tab = id;
        match pick {
            Pick::ByHand(purpose) => {
                draft.picking = Some(purpose);
                draft.tool = None;
            }
            Pick::ByFind(words) => draft.pending = Some(PendingPick::Find(words)),
            Pick::ByDrawing(shape, colour) if matches!(draft.note.look, Look::Drawing { .. }) => {
                draft.picking = None;
                draft.tool = Some((shape, colour));
            }
            Pick::ByDrawing(..) => {}
            Pick::FromAnswer(text, element) => {
                draft.note.text = text.trim().chars().take(NOTE_LIMIT).collect();
                draft.picking = Some(Purpose::Target);
                draft.pending = element.map(PendingPick::Element);
            }
        }
    }

    pub fn edit(&mut self, tab: TabId, id: ItemId, library: &LibraryStore) {
        if let Some(note) = library.note(id) {
            self.last_draft += 1;
            self.draft = Some(Draft::new(self.last_draft, tab, Some(id), note.clone()));
        }
    }

    pub fn clear(&mut self, purpose: Purpose) {
        if let Some(draft) = &mut self.draft {
            draft.set(purpose, None);
        }
    }

    pub fn undo_stroke(&mut self) {
        if let Some(draft) = &mut self.draft {
            draft.undo_stroke();
        }
    }

    pub fn amend(&mut self, serial: u32, form: NoteForm) {
        if let Some(draft) = self.draft.as_mut().filter(|draft| draft.serial == serial) {
            draft.form = Some(form);
        }
    }

    pub fn save(&mut self, tab: TabId, form: NoteForm, library: &mut LibraryStore, out: &mut Outbox) {
        let Some(draft) = &self.draft else { return };
        match draft.finished(form).map(|note| library.put_note(tab, draft.id, note, out)) {
            Ok(Some(id)) => {
                self.draft = None;
                self.visits.entry(tab).or_default().waive_wait(id);
                out.want(Want::Open(tab, Place::Notes));
            }
            Ok(None) => {}
            Err(error) => out.notify(tab, error.message()),
        }
    }

    pub fn discard_draft(&mut self) {
        self.draft = None;
    }

    /// Says whether the shield was over the page.
    pub fn lift_shield(&mut self) -> bool {
        self.draft.as_mut().is_some_and(Draft::lift_shield)
    }

    /// For a pick or a stroke on the shield.
    pub fn on_gesture(&mut self, tab: TabId, moment: &Moment, here: &PageId, out: &mut Outbox) {
        match self.draft.as_mut().filter(|draft| draft.tab == tab).map(|draft| draft.on_gesture(moment, here)) {
            Some(Err(error)) => out.notify(tab, error.message()),
            _ => out.want(Want::ClearNotice(tab)),
        }
    }

    pub fn on_examined(&mut self, element: ElementId, layout: Option<Layout>) {
        if let Some(draft) = self.draft.as_mut().filter(|draft| draft.to_examine == Some(element)) {
            draft.to_examine = None;
            draft.note.layout = layout;
        }
    }

    pub fn on_page_gone(&mut self, tab: TabId) {
        if let Some(draft) = self.draft.as_mut().filter(|draft| draft.tab == tab) {
            draft.to_examine = None;
        }
    }

    pub fn on_tab_closed(&mut self, tab: TabId) {
        self.visits.remove(&tab);
    }

    /// Finds which notes are for the tab's page. That needs only its address, and may be a reason to share it.
    pub fn choose(&mut self, id: TabId, tabs: &Tabs, library: &LibraryStore) {
        self.visits.entry(id).or_default().choose(library, tabs.get(id), tabs.is_kept(id));
    }

    pub fn advance(&mut self, now: Millis, tabs: &Tabs, library: &LibraryStore, out: &mut Outbox) {
        for (&id, visit) in &mut self.visits {
            visit.place(now, library, tabs.get(id));
        }
        let Some(draft) = &mut self.draft else { return };
        let tab = tabs.get(draft.tab);
        if !tab.is_readable() {
            draft.lift_shield();
        } else if let Err(error) = draft.advance(&tab.page_id(), tab.link()) {
            out.notify(draft.tab, error.message());
        }
    }

    /// Only a button that is on the page can be pressed. Gives its label, and what it does.
    pub fn cue(&self, tab: TabId, id: ItemId, tabs: &Tabs, library: &LibraryStore) -> Option<(String, Cue)> {
        let is_shown = self.presence(tab, id) == Presence::Shown && tabs.get(tab).is_readable();
        let Note { text, look: Look::Cue { cue }, .. } = library.note(id).filter(|_| is_shown)? else { return None };
        Some((text.clone(), cue.clone()))
    }

    pub fn spotlight(&self, tab: TabId, id: ItemId, library: &LibraryStore) -> Option<Spotlight> {
        let (_, note, elements) = self.shown(tab, library).find(|(own, ..)| *own == id)?;
        Some(Spotlight { element: elements.first().copied(), title: about_note(note), body: String::new() })
    }

    /// One line for each of the user's own notes on the page, as far as there is room.
    pub fn for_model(&self, tab: TabId, library: &LibraryStore) -> Vec<String> {
        let mut room = NOTES_SENT;
        let own = self.shown(tab, library).filter(|(_, note, _)| !note.is_imported);
        let lines = own.map(|(_, note, _)| digest::note_line(note));
        lines.filter(|line| room.checked_sub(line.len()).map(|left| room = left).is_some()).collect()
    }

    /// What "Copy for AI" copies. Nothing until the reading is current.
    pub fn digest(&self, id: TabId, tab: &Tab, library: &LibraryStore) -> Option<String> {
        let reading = tab.link().reading().filter(|reading| reading.elements().is_some() && tab.link().is_settled())?;
        Some(digest::digest(reading.snapshot(), self.shown(id, library).map(|(_, note, _)| note)))
    }

    pub fn shield(&self, tab: TabId) -> Option<Shield> {
        self.draft_on(tab)?.shield()
    }

    /// A note that is being changed is drawn as its draft.
    pub fn marks(&self, id: TabId, tab: &Tab, library: &LibraryStore) -> Vec<Mark> {
        let draft = self.draft_on(id);
        let saved = self.shown(id, library).filter(|(note, ..)| draft.is_none_or(|draft| draft.id != Some(*note)));
        let drafted = draft.zip(tab.link().elements()).map(|(draft, elements)| draft.marks(elements));
        saved.flat_map(|(id, note, at)| visit::marks(id, note, at)).chain(drafted.into_iter().flatten()).collect()
    }

    pub fn draft_view(&self, library: &LibraryStore) -> Option<DraftView> {
        let titles = library.items().recordings.iter().map(|recording| recording.body.title.clone());
        self.draft.as_ref().map(|draft| draft.view(titles.collect()))
    }

    /// Those for this page come first.
    pub fn lines(&self, tab: TabId, library: &LibraryStore) -> Vec<NoteLine> {
        let line = |Item { id, body: note }: &Item<Note>| NoteLine {
            id: *id,
            text: note.text.clone(),
            about: about_note(note),
            page: note.page_id().to_string(),
            is_cue: matches!(note.look, Look::Cue { .. }),
            has_target: note.target.is_some(),
            presence: self.presence(tab, *id),
        };
        let mut lines: Vec<_> = library.items().notes.iter().map(line).collect();
        lines.sort_by_key(|line| line.presence == Presence::Elsewhere);
        lines
    }

    /// What is wrong with the page's markers, and whether it has too many notes.
    pub fn warnings(&self, id: TabId, tab: &Tab) -> Vec<String> {
        let faults = tab.link().elements().map(|elements| elements.marker_faults());
        let warning = |fault: &MarkerFault| match fault {
            MarkerFault::Malformed(marker) => say!("marker-malformed", marker = marker.as_str()),
            MarkerFault::Duplicate(marker) => say!("marker-duplicate", marker = marker.as_str()),
        };
        let is_full = self.visits.get(&id).is_some_and(Visit::is_full);
        let full = is_full.then(|| say!("notes-page-full", notes = MOST_NOTES_ON_A_PAGE));
        faults.iter().flatten().map(warning).chain(full).collect()
    }
}
