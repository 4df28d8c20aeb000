//! All that the library holds. As one JSON text, it is the format of a backup, and of what version 0.1 stored.

use std::collections::HashSet;

use guide_tasks::library::{Item, ItemId, Library};
use guide_tasks::notes::Note;
use guide_tasks::recording::Recording;
use serde::{Deserialize, Serialize};

use crate::boundary::to_json;

pub(super) const VERSION: u32 = 1;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(super) struct Contents {
    #[serde(flatten)]
    pub header: Header,
    pub library: Library,
    /// Stored text that could not be read, kept until the user deletes it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub damaged: Vec<String>,
}

#[derive(Clone, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Header {
    pub version: u32,
    pub last_id: u32,
    /// Tells this profile's copy for agents from another's. Empty until it first shares.
    pub profile: String,
    pub shares_with_agents: bool,
    /// No helper has been told yet, so an earlier install's copy for agents may still be there.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_new_install: bool,
    /// Names this library's backup: the time of the first, in hexadecimal. Empty until then.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub backup: String,
    /// The other backups that the user does not want to be offered.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub declined: Vec<String>,
}

impl Default for Header {
    fn default() -> Self {
        Self {
            version: VERSION,
            last_id: 0,
            profile: String::new(),
            shares_with_agents: false,
            is_new_install: false,
            backup: String::new(),
            declined: Vec::new(),
        }
    }
}

impl Contents {
    pub fn has_only_images(&self) -> bool {
        let Library { notes, recordings, signals, images: _ } = &self.library;
        notes.is_empty() && recordings.is_empty() && signals.is_empty() && self.damaged.is_empty()
    }

    /// Adds what it lacks of another library, and gives how many notes and recordings that was.
    pub fn absorb(&mut self, other: Self) -> (usize, usize) {
        let notes = missing(&self.library.notes, other.library.notes);
        let recordings = missing(&self.library.recordings, other.library.recordings);
        let added = (notes.len(), recordings.len());
        for note in notes {
            self.put_note(None, note);
        }
        for recording in recordings {
            self.put_recording(None, recording);
        }
        let mut images = other.library.images;
        images.retain(|new| self.library.images.iter().all(|own| own.page_id() != new.page_id()));
        self.library.images.extend(images);
        let mut damaged = other.damaged;
        damaged.retain(|text| !self.damaged.contains(text));
        self.damaged.extend(damaged);
        added
    }

    /// With no `id`, it is a new one.
    pub fn put_note(&mut self, id: Option<ItemId>, body: Note) -> ItemId {
        let id = id.unwrap_or_else(|| self.next_id());
        put(&mut self.library.notes, Item { id, body })
    }

    pub fn put_recording(&mut self, id: Option<ItemId>, body: Recording) -> ItemId {
        let id = id.unwrap_or_else(|| self.next_id());
        put(&mut self.library.recordings, Item { id, body })
    }

    fn next_id(&mut self) -> ItemId {
        self.header.last_id += 1;
        ItemId(self.header.last_id)
    }

    /// Items are listed as they were made, and no id is used twice, whatever was read.
    pub fn put_in_order(&mut self) {
        let Library { notes, recordings, .. } = &mut self.library;
        notes.sort_by_cached_key(|note| note.id);
        recordings.sort_by_cached_key(|recording| recording.id);
        let last = [notes.last().map(|note| note.id.0), recordings.last().map(|recording| recording.id.0)];
        self.header.last_id = last.into_iter().flatten().fold(self.header.last_id, u32::max);
        // Each item has a record under its id, so two with one id would cost one of them.
        let mut seen = HashSet::new();
        let twin_notes: Vec<_> = notes.extract_if(.., |note| !seen.insert(note.id)).collect();
        let twin_recordings: Vec<_> = recordings.extract_if(.., |recording| !seen.insert(recording.id)).collect();
        for note in twin_notes {
            self.put_note(None, note.body);
        }
        for recording in twin_recordings {
            self.put_recording(None, recording.body);
        }
    }
}

/// `items` are in the order of their ids.
pub(super) fn find<T>(items: &[Item<T>], id: ItemId) -> Option<&T> {
    items.binary_search_by_key(&id, |item| item.id).ok().map(|at| &items[at].body)
}

fn put<T>(items: &mut Vec<Item<T>>, item: Item<T>) -> ItemId {
    let id = item.id;
    match items.binary_search_by_key(&id, |other| other.id) {
        Ok(at) => items[at] = item,
        Err(at) => items.insert(at, item),
    }
    id
}

fn missing<T: Serialize>(own: &[Item<T>], other: Vec<Item<T>>) -> Vec<T> {
    let known: HashSet<String> = own.iter().map(|item| to_json(&item.body)).collect();
    other.into_iter().map(|item| item.body).filter(|body| !known.contains(&to_json(body))).collect()
}
