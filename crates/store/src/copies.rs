//! A file of copies for agents: `{"version", "sources": {NAME: entry}}`, one entry for each writer.
//!
//! The browser has the originals. So a damaged file is replaced: set aside, it would keep on disk
//! what the user has since taken back. Crawlio's Browser Guide writes an `eyes.json` too, with
//! other fields. Those are written back as they came.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::StoreError;
use crate::file::{JsonFile, Object, as_utf8, remove};

const VERSION: u64 = 1;
const LARGEST: u64 = 64 << 20;

#[derive(Deserialize, Serialize)]
struct Contents<T> {
    version: u64,
    #[serde(default = "BTreeMap::new", skip_serializing_if = "BTreeMap::is_empty")]
    sources: BTreeMap<String, T>,
    #[serde(flatten)]
    foreign: Object,
}

impl<T> Default for Contents<T> {
    fn default() -> Self {
        Self { version: VERSION, sources: BTreeMap::new(), foreign: Object::new() }
    }
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

/// Another writer's entry stays as it came, since that helper may be a version ahead.
#[derive(Serialize)]
#[serde(untagged)]
enum Entry<'a, T> {
    Own(&'a T),
    Other(Value),
}

pub(crate) struct Copies {
    pub file: JsonFile,
    /// Whether a write must outlast a power cut.
    pub is_durable: bool,
}

impl Copies {
    /// Takes no lock and changes nothing. A file that is not there has no entries.
    pub fn read<T: DeserializeOwned>(&self) -> Result<BTreeMap<String, T>, StoreError> {
        Ok(self.contents()?.sources)
    }

    pub fn has_foreign_fields(&self) -> bool {
        self.contents::<IgnoredAny>().is_ok_and(|contents| !contents.foreign.is_empty())
    }

    fn contents<T: DeserializeOwned>(&self) -> Result<Contents<T>, StoreError> {
        let Some(bytes) = self.bytes()? else { return Ok(Contents::default()) };
        let json = as_utf8(&bytes);
        let parsed = serde_json::from_slice::<Contents<T>>(&json);
        let version = match &parsed {
            Ok(contents) => contents.version,
            Err(_) => serde_json::from_slice(&json).map_or(VERSION, |file: Versioned| file.version),
        };
        if version > VERSION {
            return Err(StoreError::Newer(self.file.0.clone()));
        }
        parsed.map_err(|error| StoreError::Damaged(self.file.0.clone(), error.line()))
    }

    fn bytes(&self) -> Result<Option<Vec<u8>>, StoreError> {
        let read = || {
            // Opening a pipe would wait for ever.
            if !fs::metadata(&self.file.0)?.is_file() {
                return Err(io::Error::other("it is not a file"));
            }
            let mut bytes = Vec::new();
            File::open(&self.file.0)?.take(LARGEST + 1).read_to_end(&mut bytes).map(|_| bytes)
        };
        match read() {
            Ok(bytes) => self.within_limit(bytes).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(self.file.disk(error)),
        }
    }

    /// Needs the lock. Leaves `own` and the entries whose names are to be kept; with neither, no file.
    pub fn rewrite<T: Serialize>(
        &self,
        own: Option<(&str, &T)>,
        keep: impl Fn(&str) -> bool,
    ) -> Result<(), StoreError> {
        // Most often there is one writer, and its old pages need only be skipped over.
        let Contents { sources: names, foreign, .. } = self.sound_contents::<IgnoredAny>()?;
        let is_wanted = |name: &str| keep(name) && own.is_none_or(|(own, _)| own != name);
        let has_others = names.keys().any(|name| is_wanted(name));
        let others = if has_others { self.sound_contents()?.sources } else { BTreeMap::new() };
        let others = others.into_iter().filter(|(name, _)| is_wanted(name));
        let others = others.map(|(name, entry)| (name, Entry::Other(entry)));
        let own = own.map(|(name, entry)| (name.to_owned(), Entry::Own(entry)));
        let contents = Contents { version: VERSION, sources: others.chain(own).collect(), foreign };
        if contents.sources.is_empty() && contents.foreign.is_empty() {
            return self.discard();
        }
        if contents.sources.is_empty() && names.is_empty() {
            return Ok(());
        }
        let json = serde_json::to_vec(&contents).map_err(|error| self.file.disk(error.into()))?;
        self.file.write_bytes(&self.within_limit(json)?, self.is_durable).map_err(|error| self.file.disk(error))
    }

    fn sound_contents<T: DeserializeOwned>(&self) -> Result<Contents<T>, StoreError> {
        match self.contents() {
            Err(StoreError::Damaged(..) | StoreError::TooLarge(..)) => Ok(Contents::default()),
            contents => contents,
        }
    }

    fn within_limit(&self, bytes: Vec<u8>) -> Result<Vec<u8>, StoreError> {
        if bytes.len() as u64 > LARGEST { Err(StoreError::TooLarge(self.file.0.clone(), LARGEST)) } else { Ok(bytes) }
    }

    /// Takes no room on the disk, and no lock.
    pub fn discard(&self) -> Result<(), StoreError> {
        // No agent reads a draft, and one that cannot be removed fails the next write.
        let _ = remove(&self.file.draft());
        remove(&self.file.0).map_err(|error| self.file.disk(error))
    }

    /// A writer that was killed may have left only its draft.
    pub fn exists(&self) -> bool {
        self.file.0.exists() || self.file.draft().exists()
    }
}
