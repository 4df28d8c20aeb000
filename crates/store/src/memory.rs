//! `memory.json`: each origin maps to `{"notes": [{"q", "a", "at"}], "updatedAt"}`, in seconds.
//! Crawlio's Browser Guide writes the same file and shape. Its notes are never read, counted or removed.

use guide_page::sanitize::Clean;
use guide_protocol::conversation::Exchange;
use serde_json::{Value, json};

use crate::file::Object;
use crate::{Store, StoreError};

pub(crate) const FILE: &str = "memory.json";
/// Set on each of our notes.
const MARK: &str = "askedHere";
/// Set on a file in which all of our notes have the mark.
pub(crate) const MARKED: &str = "marked";
const MOST_SITES: usize = 50;
const MOST_EXCHANGES: usize = 10;
/// In characters.
const QUESTION_LIMIT: usize = 200;
const ANSWER_LIMIT: usize = 400;

/// Shortened and masked on the way in, and again on the way out, since the masks get better.
fn shortened(question: &str, answer: &str) -> Exchange {
    Exchange {
        question: Clean::new(question, QUESTION_LIMIT).to_string(),
        answer: Clean::new(answer, ANSWER_LIMIT).to_string(),
    }
}

fn is_own(note: &Value) -> bool {
    note[MARK] == true
}

fn own_notes(entry: &Value) -> impl Iterator<Item = &Value> {
    entry["notes"].as_array().into_iter().flatten().filter(|note| is_own(note))
}

fn notes_mut(entry: &mut Value) -> Option<&mut Vec<Value>> {
    entry.get_mut("notes")?.as_array_mut()
}

/// Version 0.1.0 had no mark. It gave the file a version and wrote whole seconds, and Crawlio does neither.
fn mark_older_notes(file: &mut Object) {
    if file.contains_key("version") && file.insert(MARKED.to_owned(), true.into()).is_none() {
        let notes = file.values_mut().filter_map(notes_mut).flatten();
        for note in notes.filter(|note| note["at"].is_u64()) {
            note[MARK] = true.into();
        }
    }
}

/// With no `site`, from every site.
pub(crate) fn remove_own(file: &mut Object, site: Option<&str>) {
    mark_older_notes(file);
    file.retain(|origin, entry| {
        let is_affected = site.is_none_or(|site| site == origin) && own_notes(entry).next().is_some();
        notes_mut(entry).filter(|_| is_affected).is_none_or(|notes| {
            notes.retain(|note| !is_own(note));
            !notes.is_empty()
        })
    });
}

fn make_room_for(file: &mut Object, site: &str) {
    let last_use = |entry| own_notes(entry).last().map(|note| note["at"].as_u64());
    let uses: Vec<_> = file.iter().filter_map(|(origin, entry)| Some((last_use(entry)?, origin.clone()))).collect();
    if uses.len() >= MOST_SITES
        && uses.iter().all(|(_, origin)| origin != site)
        && let Some((_, oldest)) = uses.iter().min()
    {
        remove_own(file, Some(oldest));
    }
}

impl Store {
    fn memory(&self) -> Result<Object, StoreError> {
        let mut file = self.file(FILE).read()?;
        mark_older_notes(&mut file);
        Ok(file)
    }

    /// Oldest first.
    pub fn recall(&self, site: &str) -> Result<Vec<Exchange>, StoreError> {
        let file = self.memory()?;
        let notes: Vec<&Value> = file.get(site).into_iter().flat_map(own_notes).collect();
        let recent = &notes[notes.len().saturating_sub(MOST_EXCHANGES)..];
        Ok(recent.iter().filter_map(|note| Some(shortened(note["q"].as_str()?, note["a"].as_str()?))).collect())
    }

    /// The origins that have something remembered, in order of name.
    pub fn remembered_sites(&self) -> Result<Vec<String>, StoreError> {
        let remembered = self.memory()?.into_iter().filter(|(_, entry)| own_notes(entry).next().is_some());
        let mut sites: Vec<String> = remembered.map(|(site, _)| site).collect();
        sites.sort();
        Ok(sites)
    }

    /// `now` is in seconds since 1970. One new thing pushes out at most one old one.
    pub fn remember(&self, site: &str, exchange: &Exchange, now: u64) -> Result<(), StoreError> {
        let Exchange { question, answer } = shortened(&exchange.question, &exchange.answer);
        self.file(FILE).update(|file| {
            mark_older_notes(file);
            file.insert(MARKED.to_owned(), true.into());
            make_room_for(file, site);
            let mut entry = file.get(site).and_then(Value::as_object).cloned().unwrap_or_default();
            let mut notes = entry.get("notes").and_then(Value::as_array).cloned().unwrap_or_default();
            let own: Vec<usize> = (0..notes.len()).filter(|&at| is_own(&notes[at])).collect();
            // Crawlio goes by this time to choose which of its sites to forget.
            if own.len() == notes.len() {
                entry.insert("updatedAt".to_owned(), now.into());
            }
            if own.len() >= MOST_EXCHANGES {
                notes.remove(own[0]);
            }
            notes.push(json!({ "q": question, "a": answer, "at": now, MARK: true }));
            entry.insert("notes".to_owned(), notes.into());
            file.insert(site.to_owned(), entry.into());
            Ok(())
        })
    }

    /// With no `site`, every site.
    pub fn forget(&self, site: Option<&str>) -> Result<(), StoreError> {
        self.file(FILE).update(|file| {
            remove_own(file, site);
            Ok(())
        })
    }
}
