//! The library as it is kept in Chrome's storage. A change is made whole or not at all.

use guide_tasks::library::{Item, ItemId, Library};
use guide_tasks::notes::Note;
use guide_tasks::recording::Recording;
use serde::{Deserialize, Serialize};

use crate::boundary::{Outbox, is_newer_than, to_json};
use crate::{Store, salvage};

const VERSION: u32 = 1;
/// Chrome gives an extension 10 MB for all that it keeps.
pub(crate) const CAPACITY_MEGABYTES: usize = 9;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Contents {
    version: u32,
    pub last_id: u32,
    /// Tells this profile's mirror from another's. Empty until it first shares.
    pub profile: String,
    pub shares_with_agents: bool,
    pub library: Library,
    /// No helper has been told yet, so an earlier install's copy for agents may still be there.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_new_install: bool,
    /// Names this library's backup: the time of the first, in hexadecimal. Empty until then.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub backup: String,
    /// The other backups that the user does not want to be offered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub declined: Vec<String>,
    /// Stored text that could not be read, kept until the user deletes it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub damaged: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ShelfError {
    Full,
    /// What is stored is from a newer version, and is never written over.
    Foreign,
}

/// An item as it was before it was deleted or changed, and its place in its list.
#[derive(Clone, Deserialize, Serialize)]
pub(crate) enum Earlier {
    Note(usize, Box<Item<Note>>),
    Recording(usize, Item<Recording>),
}

#[derive(Default)]
pub(crate) struct Shelf {
    /// Rises with each change.
    pub revision: u32,
    pub bytes: usize,
    /// What a newer version stored.
    foreign: Option<String>,
    contents: Contents,
}

impl std::ops::Deref for Shelf {
    type Target = Contents;

    fn deref(&self) -> &Contents {
        &self.contents
    }
}

impl Shelf {
    pub fn restore(json: Option<&str>) -> Self {
        let Some(json) = json else {
            return Self { contents: Contents { is_new_install: true, ..Contents::default() }, ..Self::default() };
        };
        let contents = Contents::read(json);
        let foreign = contents.is_none().then(|| json.to_owned());
        Self { revision: 0, bytes: stored_size(json), foreign, contents: contents.unwrap_or_default() }
    }

    pub fn foreign(&self) -> Option<&str> {
        self.foreign.as_deref()
    }

    pub fn change<T>(&mut self, out: &mut Outbox, change: impl FnOnce(&mut Contents) -> T) -> Result<T, ShelfError> {
        if self.foreign.is_some() {
            return Err(ShelfError::Foreign);
        }
        let mut changed = Contents { version: VERSION, ..self.contents.clone() };
        let outcome = change(&mut changed);
        let json = to_json(&changed);
        let bytes = stored_size(&json);
        // An import marks each note, which must not keep a full library's own backup out.
        let marks = changed.library.notes.iter().filter(|note| note.body.is_imported).count();
        if bytes > self.bytes.max((CAPACITY_MEGABYTES << 20) + marks * stored_size(r#","isImported":true"#)) {
            return Err(ShelfError::Full);
        }
        (self.contents, self.bytes, self.revision) = (changed, bytes, self.revision + 1);
        out.store(Store::Library, json);
        Ok(outcome)
    }
}

/// Chrome measures the text as a JSON string, in which it also escapes `<`.
fn stored_size(json: &str) -> usize {
    let cost = |byte: u8| match byte {
        b'"' | b'\\' => 2,
        b'<' => 6,
        _ => 1,
    };
    json.bytes().map(cost).sum()
}

impl Contents {
    /// Gives nothing for what a newer version stored. Damage costs only the items that it touches.
    pub fn read(json: &str) -> Option<Self> {
        match serde_json::from_str::<Self>(json) {
            Ok(contents) => (contents.version <= VERSION).then_some(contents),
            Err(_) => (!is_newer_than(json, VERSION)).then(|| salvage::contents(json)),
        }
    }

    /// Adds what it lacks of another library, and gives how many notes and recordings that was.
    pub fn absorb(&mut self, other: Self) -> (usize, usize) {
        let Library { mut notes, mut recordings, mut images, .. } = other.library;
        notes.retain(|new| self.library.notes.iter().all(|own| own.body != new.body));
        recordings.retain(|new| self.library.recordings.iter().all(|own| own.body != new.body));
        images.retain(|new| self.library.images.iter().all(|own| own.page_id() != new.page_id()));
        let added = (notes.len(), recordings.len());
        for note in notes {
            self.put_note(None, note.body);
        }
        for recording in recordings {
            self.put_recording(None, recording.body);
        }
        self.library.images.extend(images);
        self.damaged.extend(other.damaged);
        added
    }

    pub fn note(&self, id: ItemId) -> Option<&Note> {
        self.library.notes.iter().find(|note| note.id == id).map(|note| &note.body)
    }

    pub fn recording(&self, id: ItemId) -> Option<&Recording> {
        self.library.recordings.iter().find(|recording| recording.id == id).map(|recording| &recording.body)
    }

    /// With no `id`, it is a new one.
    pub fn put_note(&mut self, id: Option<ItemId>, body: Note) -> ItemId {
        let id = id.unwrap_or_else(|| self.next_id());
        put(&mut self.library.notes, usize::MAX, Item { id, body });
        id
    }

    pub fn put_recording(&mut self, id: Option<ItemId>, body: Recording) -> ItemId {
        let id = id.unwrap_or_else(|| self.next_id());
        put(&mut self.library.recordings, usize::MAX, Item { id, body });
        id
    }

    pub fn remove(&mut self, id: ItemId) {
        self.library.notes.retain(|note| note.id != id);
        self.library.recordings.retain(|recording| recording.id != id);
    }

    pub fn earlier(&self, id: ItemId) -> Option<Earlier> {
        let Library { notes, recordings, .. } = &self.library;
        let note = notes.iter().position(|note| note.id == id).map(|at| Earlier::Note(at, Box::new(notes[at].clone())));
        let recording = recordings.iter().position(|recording| recording.id == id);
        note.or(recording.map(|at| Earlier::Recording(at, recordings[at].clone())))
    }

    pub fn bring_back(&mut self, earlier: Earlier) {
        match earlier {
            Earlier::Note(at, note) => put(&mut self.library.notes, at, *note),
            Earlier::Recording(at, recording) => put(&mut self.library.recordings, at, recording),
        }
    }

    fn next_id(&mut self) -> ItemId {
        self.last_id += 1;
        ItemId(self.last_id)
    }
}

fn put<T>(items: &mut Vec<Item<T>>, at: usize, item: Item<T>) {
    match items.iter_mut().find(|other| other.id == item.id) {
        Some(other) => *other = item,
        None => items.insert(at.min(items.len()), item),
    }
}
