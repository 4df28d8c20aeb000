//! The library as it is kept in Chrome's storage. A change is made whole or not at all.

use guide_core::library::{Item, ItemId, Library};
use guide_core::notes::Note;
use guide_core::recording::Recording;
use serde::{Deserialize, Serialize};

use crate::Effect;
use crate::boundary::{Outbox, to_json};

const VERSION: u32 = 1;
/// Chrome gives an extension 10 MB for all that it keeps.
pub(crate) const CAPACITY_MEGABYTES: usize = 9;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Contents {
    version: u32,
    last_id: u32,
    /// Tells this profile's mirror from another's. Empty until it first shares.
    pub profile: String,
    pub shares_with_agents: bool,
    pub library: Library,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ShelfError {
    Full,
    /// What is stored is damaged or from a newer version, and is never written over.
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
    pub is_foreign: bool,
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
        let Some(json) = json else { return Self::default() };
        let contents = serde_json::from_str(json).ok().filter(|contents: &Contents| contents.version == VERSION);
        Self {
            revision: 0,
            bytes: stored_size(json),
            is_foreign: contents.is_none(),
            contents: contents.unwrap_or_default(),
        }
    }

    pub fn change<T>(&mut self, out: &mut Outbox, change: impl FnOnce(&mut Contents) -> T) -> Result<T, ShelfError> {
        if self.is_foreign {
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
        out.push(Effect::SaveLibrary { json });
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
