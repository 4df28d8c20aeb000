//! `memory.json`: each origin maps to `{"notes": [{"q", "a", "at"}], "updatedAt"}`, in seconds.
//! That is the shape Crawlio's Browser Guide wrote, to which only `version` is added.

use guide_core::messages::conversation::Exchange;
use guide_core::sanitize::Clean;
use serde_json::{Value, json};

use crate::{Store, StoreError};

const FILE: &str = "memory.json";
const MOST_SITES: usize = 50;
const MOST_EXCHANGES: usize = 10;
/// In characters.
const QUESTION_LIMIT: usize = 200;
const ANSWER_LIMIT: usize = 400;

/// Shortened and masked on the way in, and again on the way out, since others write this file too.
fn shortened(question: &str, answer: &str) -> Exchange {
    Exchange {
        question: Clean::new(question, QUESTION_LIMIT).to_string(),
        answer: Clean::new(answer, ANSWER_LIMIT).to_string(),
    }
}

fn notes(entry: &Value) -> Option<&Vec<Value>> {
    entry.get("notes")?.as_array()
}

impl Store {
    /// Oldest first.
    pub fn recall(&self, site: &str) -> Result<Vec<Exchange>, StoreError> {
        let file = self.file(FILE).read()?;
        let notes = file.get(site).and_then(notes).map_or(&[][..], Vec::as_slice);
        let recent = &notes[notes.len().saturating_sub(MOST_EXCHANGES)..];
        Ok(recent.iter().filter_map(|note| Some(shortened(note["q"].as_str()?, note["a"].as_str()?))).collect())
    }

    /// The origins that have something remembered, in order of name.
    pub fn remembered_sites(&self) -> Result<Vec<String>, StoreError> {
        let sites = self.file(FILE).read()?.into_iter();
        let remembered = sites.filter(|(_, entry)| notes(entry).is_some_and(|notes| !notes.is_empty()));
        let mut sites: Vec<String> = remembered.map(|(site, _)| site).collect();
        sites.sort();
        Ok(sites)
    }

    /// `now` is in seconds since 1970. One new thing pushes out at most one old one.
    pub fn remember(&self, site: &str, exchange: &Exchange, now: u64) -> Result<(), StoreError> {
        let Exchange { question, answer } = shortened(&exchange.question, &exchange.answer);
        self.file(FILE).update(|file| {
            let sites = || file.iter().filter(|(_, entry)| notes(entry).is_some());
            if !file.contains_key(site) && sites().count() >= MOST_SITES {
                let age = |entry: &Value| entry["updatedAt"].as_f64().unwrap_or_default();
                let oldest = sites().min_by(|a, b| age(a.1).total_cmp(&age(b.1))).map(|(site, _)| site.clone());
                file.remove(&oldest.unwrap_or_default());
            }
            let mut kept = file.get(site).and_then(notes).cloned().unwrap_or_default();
            if kept.len() >= MOST_EXCHANGES {
                kept.remove(0);
            }
            kept.push(json!({ "q": question, "a": answer, "at": now }));
            let mut entry = file.get(site).and_then(Value::as_object).cloned().unwrap_or_default();
            entry.extend([("notes".to_owned(), kept.into()), ("updatedAt".to_owned(), now.into())]);
            file.insert(site.to_owned(), entry.into());
            Ok(())
        })
    }

    /// With no `site`, every site.
    pub fn forget(&self, site: Option<&str>) -> Result<(), StoreError> {
        self.file(FILE).update(|file| {
            file.retain(|origin, entry| notes(entry).is_none() || site.is_some_and(|site| site != origin));
            Ok(())
        })
    }
}
