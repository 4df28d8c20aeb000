//! The library as it is stored: one record for each thing, each a JSON text under a key such as `note/7`.

use std::collections::{BTreeMap, HashMap};

use guide_tasks::library::{CuePress, Image, Item};
use guide_tasks::notes::Note;
use guide_tasks::recording::Recording;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::contents::{Contents, Header, VERSION};
use super::whole::salvage_header;
use crate::boundary::{is_newer_than, to_json};

const HEADER: &str = "library/header";
const PRESSES: &str = "library/presses";
/// Chrome may evict the database that holds the images, and only this then tells that there were any.
const IMAGE_COUNT: &str = "library/images";
const DAMAGED: &str = "library/damaged";
const IMAGE: &str = "image/";

#[derive(PartialEq, Serialize)]
#[serde(untagged)]
enum Record<'a> {
    Header(&'a Header),
    Note(&'a Item<Note>),
    Recording(&'a Item<Recording>),
    Image(&'a Image),
    ImageCount(usize),
    CuePresses(&'a [CuePress]),
    Damaged(&'a [String]),
}

/// What must be written to get from one state of the library to another.
#[derive(Default)]
pub(super) struct Difference {
    pub put: Vec<(String, String)>,
    pub delete: Vec<String>,
}

/// In bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub text: usize,
    pub images: usize,
}

fn records(contents: &Contents) -> BTreeMap<String, Record<'_>> {
    let Contents { header, library, damaged } = contents;
    let mut all = BTreeMap::from([(HEADER.to_owned(), Record::Header(header))]);
    all.extend(library.notes.iter().map(|note| (format!("note/{}", note.id.0), Record::Note(note))));
    all.extend(library.recordings.iter().map(|it| (format!("recording/{}", it.id.0), Record::Recording(it))));
    let mut made_at = HashMap::new();
    for image in &library.images {
        let twins = made_at.entry(image.at).and_modify(|twins| *twins += 1).or_insert(0);
        all.insert(format!("{IMAGE}{}/{twins}", image.at), Record::Image(image));
    }
    all.extend(
        (!library.images.is_empty()).then(|| (IMAGE_COUNT.to_owned(), Record::ImageCount(library.images.len()))),
    );
    all.extend((!library.signals.is_empty()).then(|| (PRESSES.to_owned(), Record::CuePresses(&library.signals))));
    all.extend((!damaged.is_empty()).then(|| (DAMAGED.to_owned(), Record::Damaged(damaged))));
    all
}

pub(super) fn all(contents: &Contents) -> Vec<(String, String)> {
    records(contents).into_iter().map(|(key, record)| (key, to_json(&record))).collect()
}

/// Gives the difference, and what `size` becomes with it. Only what has changed is serialized.
pub(super) fn difference(before: &Contents, after: &Contents, mut size: Size) -> (Difference, Size) {
    let mut difference = Difference::default();
    let mut old = records(before);
    for (key, record) in records(after) {
        let earlier = old.remove(&key);
        // A new library has not stored its header yet, so that goes with every change.
        if earlier.as_ref() != Some(&record) || key == HEADER {
            let json = to_json(&record);
            size.replace(&key, earlier.map(|earlier| to_json(&earlier)).as_deref(), Some(&json));
            difference.put.push((key, json));
        }
    }
    for (key, record) in old {
        size.replace(&key, Some(&to_json(&record)), None);
        difference.delete.push(key);
    }
    (difference, size)
}

impl Size {
    pub fn of<'a>(records: impl IntoIterator<Item = (&'a String, &'a String)>) -> Self {
        let mut size = Self::default();
        for (key, json) in records {
            size.replace(key, None, Some(json));
        }
        size
    }

    /// The header is not counted, so a library that is full can still be shared and backed up.
    fn replace(&mut self, key: &str, before: Option<&str>, after: Option<&str>) {
        // Chrome counts the key too, and writes each `<` as six characters.
        let bytes = |json: Option<&str>| json.map_or(0, |json| key.len() + json.len() + 5 * json.matches('<').count());
        let total = if key.starts_with(IMAGE) { &mut self.images } else { &mut self.text };
        if key != HEADER {
            *total = (*total + bytes(after)).saturating_sub(bytes(before));
        }
    }
}

/// Gives nothing for what a newer version stored. Otherwise it also says whether the records must be written anew,
/// since one was damaged or is missing. That costs only the thing that it held, and damaged text is kept.
/// `has_images` says that their database could be read.
pub(super) fn read(stored: &BTreeMap<String, String>, has_images: bool) -> Option<(Contents, bool)> {
    fn parse<T: DeserializeOwned>(json: &str) -> Option<T> {
        serde_json::from_str(json).ok()
    }
    if stored.get(HEADER).is_some_and(|header| is_newer_than(header, VERSION)) {
        return None;
    }
    let mut contents = Contents::default();
    contents.header.is_new_install = !stored.contains_key(HEADER);
    let mut images_stored = 0;
    let mut unreadable = Vec::new();
    for (key, json) in stored {
        let Contents { header, library, damaged } = &mut contents;
        let read = match key.as_str() {
            HEADER => {
                let whole = parse(json);
                *header = whole.clone().unwrap_or_else(|| salvage_header(json));
                whole.map(drop)
            }
            _ if key.starts_with("note/") => parse(json).map(|note| library.notes.push(note)),
            _ if key.starts_with("recording/") => parse(json).map(|recording| library.recordings.push(recording)),
            _ if key.starts_with(IMAGE) => parse(json).map(|image| library.images.push(image)),
            IMAGE_COUNT => parse(json).map(|count| images_stored = count),
            PRESSES => parse(json).map(|presses| library.signals = presses),
            DAMAGED => parse(json).map(|texts| *damaged = texts),
            _ => None,
        };
        unreadable.extend(read.is_none().then(|| json.clone()));
    }
    let is_damaged = !unreadable.is_empty() || (has_images && contents.library.images.len() < images_stored);
    if is_damaged {
        // The last good backup is then offered, and not written over.
        contents.header.backup.clear();
        contents.damaged.extend(unreadable);
    }
    contents.put_in_order();
    let is_misfiled = !stored.is_empty() && !records(&contents).keys().eq(stored.keys());
    Some((contents, is_damaged || is_misfiled))
}
