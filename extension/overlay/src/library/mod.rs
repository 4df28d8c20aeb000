//! The user's notes, recordings and images: each change to them, and what leaves and enters as a file.
//!
//! A change that is refused tells the user why, beside the tab that it was asked for on, and gives `None`.

mod contents;
mod file_messages;
mod records;
mod review;
mod storage;
mod view;
mod whole;

use guide_i18n::say;
use guide_page::sanitize::Clean;
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::{Data, Offer, Place, Recovery, Stored, ToPanel};
use guide_protocol::walkthroughs::{RecordingDetail, RecordingLine};
use guide_tasks::files::{self, LARGEST_FILE};
use guide_tasks::library::{CuePress, Image, Item, ItemId, Library};
use guide_tasks::notes::Note;
use guide_tasks::recording::{Edit, Recording};
use serde::{Deserialize, Serialize};

use self::contents::{Contents, Header};
pub(crate) use self::review::ExportReview;
use self::storage::Storage;
pub(crate) use self::view::edit_refused;
use crate::boundary::to_json;
use crate::outbox::{Outbox, Want};
use crate::spotlight::Spotlight;
use crate::wording::about_note;
use crate::{Millis, PanelId, Stores, TabId};

const LIBRARY_FILE: &str = "browser-guide-library.json";
const DAMAGED_FILE: &str = "browser-guide-damaged.txt";
const PRESSES_KEPT: usize = 100;
/// In characters.
const NAME_LIMIT: usize = 40;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct LibraryStore {
    /// An item as it was before the last change, and whether that deleted it.
    undo: Option<(Earlier, bool)>,
    #[serde(skip)]
    storage: Storage,
}

#[derive(Clone, Deserialize, Serialize)]
enum Earlier {
    Note(Box<Item<Note>>),
    Recording(Item<Recording>),
}

impl LibraryStore {
    pub fn restore(&mut self, stored: &Stores) {
        self.storage = Storage::restore(stored);
    }

    pub fn advance(&mut self, out: &mut Outbox) {
        self.storage.advance(out);
    }

    pub fn on_write_failed(&mut self, keys: Vec<String>, was_migration: bool) {
        self.storage.on_write_failed(keys, was_migration);
    }

    pub fn items(&self) -> &Library {
        &self.storage.contents().library
    }

    fn header(&self) -> &Header {
        &self.storage.contents().header
    }

    /// Rises with each change.
    pub fn revision(&self) -> u32 {
        self.storage.revision()
    }

    pub fn note(&self, id: ItemId) -> Option<&Note> {
        contents::find(&self.items().notes, id)
    }

    pub fn recording(&self, id: ItemId) -> Option<&Recording> {
        contents::find(&self.items().recordings, id)
    }

    pub fn recording_titled(&self, title: &str) -> Option<ItemId> {
        self.items().recordings.iter().find(|recording| recording.body.title == title).map(|recording| recording.id)
    }

    /// For someone who opens a list that is empty only because nothing can be read.
    pub fn warn_if_locked(&self, tab: TabId, out: &mut Outbox) {
        if let Some(refusal) = self.storage.refusal() {
            out.notify(tab, refusal);
        }
    }

    fn change<T>(&mut self, tab: TabId, out: &mut Outbox, change: impl FnOnce(&mut Contents) -> T) -> Option<T> {
        out.want(Want::ClearNotice(tab));
        self.storage.change(out, change).map_err(|refusal| out.notify(tab, refusal)).ok()
    }

    fn earlier(&self, id: ItemId) -> Option<Earlier> {
        let note = self.note(id).map(|note| Earlier::Note(Box::new(Item { id, body: note.clone() })));
        note.or_else(|| self.recording(id).map(|recording| Earlier::Recording(Item { id, body: recording.clone() })))
    }

    /// With no `id`, it is a new one.
    pub fn put_note(&mut self, tab: TabId, id: Option<ItemId>, note: Note, out: &mut Outbox) -> Option<ItemId> {
        let undo = id.and_then(|id| self.earlier(id)).map(|earlier| (earlier, false));
        self.change(tab, out, |contents| contents.put_note(id, note)).inspect(|_| self.undo = undo)
    }

    pub fn put_recording(
        &mut self,
        tab: TabId,
        id: Option<ItemId>,
        recording: Recording,
        out: &mut Outbox,
    ) -> Option<ItemId> {
        let undo = id.and_then(|id| self.earlier(id)).map(|earlier| (earlier, false));
        self.change(tab, out, |contents| contents.put_recording(id, recording)).inspect(|_| self.undo = undo)
    }

    /// It leaves what can be undone as it is.
    pub fn add_recovered(&mut self, tab: TabId, recording: Recording, out: &mut Outbox) -> Option<ItemId> {
        self.change(tab, out, |contents| contents.put_recording(None, recording))
    }

    pub fn edit_recording(&mut self, tab: TabId, id: ItemId, edit: Edit, out: &mut Outbox) {
        let Some(mut recording) = self.recording(id).cloned() else { return };
        let removes = matches!(edit, Edit::Remove { .. });
        match recording.edit(edit) {
            Err(error) => out.notify(tab, edit_refused(error)),
            Ok(()) if Some(&recording) == self.recording(id) && !removes => {}
            Ok(()) => _ = self.put_recording(tab, Some(id), recording, out),
        }
    }

    /// Says whether it took the place of an earlier image of the same page.
    pub fn put_image(&mut self, tab: TabId, image: Image, out: &mut Outbox) -> Option<bool> {
        self.change(tab, out, |contents| contents.library.put_image(image))
    }

    /// Gives the card that tells the person what became of their press.
    pub fn add_press(&mut self, tab: TabId, press: CuePress, out: &mut Outbox) -> Option<Spotlight> {
        let title = say!("signal-title", label = press.label.as_str());
        self.change(tab, out, |contents| {
            let presses = &mut contents.library.signals;
            presses.push(press);
            presses.drain(..presses.len().saturating_sub(PRESSES_KEPT));
        })?;
        let body = if self.shares_with_agents() { say!("signal-shared") } else { say!("signal-unshared") };
        Some(Spotlight { element: None, title, body })
    }

    pub fn delete(&mut self, tab: TabId, id: ItemId, out: &mut Outbox) {
        let Some(earlier) = self.earlier(id) else { return };
        let deleted = self.change(tab, out, |contents| {
            contents.library.notes.retain(|note| note.id != id);
            contents.library.recordings.retain(|recording| recording.id != id);
        });
        if deleted.is_some() {
            self.undo = Some((earlier, true));
        }
    }

    pub fn undo(&mut self, tab: TabId, out: &mut Outbox) {
        let Some((earlier, _)) = self.undo.clone() else { return };
        let restored = self.change(tab, out, |contents| match earlier {
            Earlier::Note(note) => contents.put_note(Some(note.id), note.body),
            Earlier::Recording(recording) => contents.put_recording(Some(recording.id), recording.body),
        });
        self.undo.take_if(|_| restored.is_some());
    }

    /// What is erased cannot be undone, and nothing of it stays behind for that.
    pub fn erase(&mut self, tab: TabId, data: Data, out: &mut Outbox) {
        self.undo = None;
        match data {
            Data::Notes => self.change(tab, out, |contents| contents.library.notes.clear()),
            Data::Recordings => self.change(tab, out, |contents| contents.library.recordings.clear()),
            Data::Signals if !self.storage.is_whole() => return out.notify(tab, say!("library-closed")),
            Data::Signals => self.change(tab, out, |contents| {
                contents.library.signals.clear();
                contents.library.images.clear();
            }),
            Data::Transcripts => None,
        };
    }

    pub fn export_all(&self, panel: PanelId, out: &mut Outbox) {
        // What a newer version stored is handed over as it is.
        let text = self.storage.foreign().map_or_else(|| files::export_library(self.items()), str::to_owned);
        out.tell_panel(panel, &ToPanel::File { name: LIBRARY_FILE.to_owned(), text });
    }

    /// What the library already holds is not added twice. `text` is absent if the file could not be read.
    pub fn import(&mut self, tab: TabId, text: Option<&str>, out: &mut Outbox) {
        let Some(text) = text else {
            return out.notify(tab, say!("library-unreadable", megabytes = LARGEST_FILE >> 20));
        };
        let mut imported = match files::import(text) {
            Ok(imported) => imported,
            Err(error) => return out.notify(tab, file_messages::import_error(&error)),
        };
        imported.leave_out_known(self.items());
        let notice = view::imported(&imported);
        let added = self.change(tab, out, |contents| {
            for note in imported.notes {
                contents.put_note(None, Note { is_imported: true, ..note });
            }
            imported.recordings.into_iter().map(|recording| contents.put_recording(None, recording)).collect::<Vec<_>>()
        });
        let Some(recordings) = added else { return };
        out.notify(tab, notice);
        if let [only] = recordings[..] {
            out.want(Want::Open(tab, Place::Recording(only)));
        }
    }

    pub fn save_damaged(&self, panel: PanelId, out: &mut Outbox) {
        let text = self.storage.contents().damaged.join("\n\n");
        out.tell_panel(panel, &ToPanel::File { name: DAMAGED_FILE.to_owned(), text });
    }

    pub fn delete_damaged(&mut self, tab: TabId, out: &mut Outbox) {
        self.change(tab, out, |contents| contents.damaged.clear());
    }

    pub fn shares_with_agents(&self) -> bool {
        self.header().shares_with_agents
    }

    /// Names this profile's copy for agents. Empty until it first shares.
    pub fn profile(&self) -> &str {
        &self.header().profile
    }

    pub fn share_with_agents(&mut self, now: Millis, tab: TabId, on: bool, out: &mut Outbox) -> Option<()> {
        self.change(tab, out, |Contents { header, .. }| {
            header.shares_with_agents = on;
            if header.profile.is_empty() {
                header.profile = format!("{now:x}");
            }
        })
    }

    pub fn is_new_install(&self) -> bool {
        self.header().is_new_install
    }

    /// Says once that this is a new install.
    pub fn take_new_install(&mut self, out: &mut Outbox) -> bool {
        self.is_new_install() && self.storage.change(out, |contents| contents.header.is_new_install = false).is_ok()
    }

    /// The time of the first backup, in hexadecimal. Empty until then.
    pub fn backup_name(&self) -> &str {
        &self.header().backup
    }

    /// Does nothing until there is something to back up, or while the library is locked.
    pub fn name_backup(&mut self, now: Millis, out: &mut Outbox) {
        if self.backup_name().is_empty() && self.items().notes.len() + self.items().recordings.len() > 0 {
            _ = self.storage.change(out, |contents| contents.header.backup = format!("{now:x}"));
        }
    }

    /// A library that could be read only in part must not take the place of its backup.
    pub fn backup(&self) -> Option<ToHelper> {
        let contents = self.storage.contents();
        (!self.backup_name().is_empty() && self.storage.is_whole()).then(|| ToHelper::Backup {
            profile: self.backup_name().to_owned(),
            library: to_json(contents),
            notes: (contents.library.notes.len() + contents.damaged.len()) as u32,
            recordings: contents.library.recordings.len() as u32,
        })
    }

    /// Gives how many notes and recordings were new.
    pub fn restore_backup(&mut self, tab: TabId, json: &str, out: &mut Outbox) -> Option<(usize, usize)> {
        let Some(backup) = whole::read(json) else {
            out.notify(tab, say!("library-foreign"));
            return None;
        };
        self.change(tab, out, |contents| contents.absorb(backup))
    }

    pub fn has_declined(&self, backup: &str) -> bool {
        self.header().declined.iter().any(|declined| declined == backup)
    }

    pub fn decline(&mut self, tab: TabId, backup: String, out: &mut Outbox) {
        self.change(tab, out, |contents| contents.header.declined.push(backup));
    }

    pub fn offer(&self) -> Option<Offer> {
        (!self.storage.contents().damaged.is_empty()).then(|| Offer {
            text: say!("offer-damaged"),
            choices: vec![
                (say!("offer-damaged-save"), Recovery::SaveDamaged),
                (say!("offer-damaged-delete"), Recovery::DeleteDamaged),
            ],
        })
    }

    /// What an undo would take back.
    pub fn undo_offer(&self) -> Option<String> {
        let (earlier, was_deleted) = self.undo.as_ref()?;
        let name = match earlier {
            Earlier::Note(note) if note.body.text.is_empty() => about_note(&note.body),
            Earlier::Note(note) => note.body.text.clone(),
            Earlier::Recording(recording) => recording.body.title.clone(),
        };
        let name = Clean::new(&name, NAME_LIMIT).to_string();
        Some(if *was_deleted { say!("library-deleted", name = name) } else { say!("library-changed", name = name) })
    }

    /// Newest first.
    pub fn recording_lines(&self) -> Vec<RecordingLine> {
        self.items().recordings.iter().rev().map(view::recording_line).collect()
    }

    pub fn recording_detail(&self, id: ItemId) -> Option<RecordingDetail> {
        self.recording(id).map(|recording| view::recording_detail(id, recording))
    }

    /// How much of its own limit it leaves unused.
    pub fn spare_bytes(&self) -> usize {
        self.storage.spare_bytes()
    }

    pub fn stored(&self, questions: usize) -> Stored {
        let Library { notes, recordings, signals, images } = self.items();
        let signals = signals.len() + images.len();
        Stored { notes: notes.len(), recordings: recordings.len(), signals, bytes: self.storage.bytes(), questions }
    }
}
