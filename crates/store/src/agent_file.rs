//! A file of copies for agents: `{"version", "sources": {NAME: entry}}`, one entry for each writer.
//!
//! The browser has the originals, so a damaged file is replaced. Setting it aside would keep on disk
//! what the user has since stopped sharing. Crawlio's Browser Guide writes an `eyes.json` too, with
//! other fields. Those are written back as they came.

use std::collections::BTreeMap;
use std::io;

use guide_protocol::notice::FileProblem;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::StoreError;
use crate::file::{JsonFile, Locked, Object};
use crate::folder::{Folder, draft_of};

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

/// Another writer's entry stays as it came, since that helper may be of another release.
#[derive(Serialize)]
#[serde(untagged)]
enum Entry<'a, T> {
    Own(&'a T),
    Other(Value),
}

pub(crate) struct AgentFile {
    pub file: JsonFile,
    /// Whether a write must outlast a power cut.
    pub is_durable: bool,
}

impl AgentFile {
    /// Takes no lock and changes no file. A file that is not there has no entries.
    pub fn read<T: DeserializeOwned>(&self) -> Result<BTreeMap<String, T>, StoreError> {
        Ok(self.contents_unlocked()?.sources)
    }

    pub fn has_foreign_fields(&self) -> bool {
        self.contents_unlocked::<IgnoredAny>().is_ok_and(|contents| !contents.foreign.is_empty())
    }

    fn contents_unlocked<T: DeserializeOwned>(&self) -> Result<Contents<T>, StoreError> {
        Folder::open(&self.file.folder)?.map_or(Ok(Contents::default()), |folder| self.contents(&folder))
    }

    fn contents<T: DeserializeOwned>(&self, folder: &Folder) -> Result<Contents<T>, StoreError> {
        let Some(bytes) = folder.read(&self.file.name, LARGEST)? else { return Ok(Contents::default()) };
        self.check_size(&bytes)?;
        let (json, ..) = encoding_rs::UTF_8.decode(&bytes);
        let parsed = serde_json::from_str::<Contents<T>>(&json);
        let version = match &parsed {
            Ok(contents) => contents.version,
            Err(_) => serde_json::from_str(&json).map_or(VERSION, |file: Versioned| file.version),
        };
        if version > VERSION {
            return Err(self.file.error(FileProblem::Newer));
        }
        parsed.map_err(|error| self.file.error(FileProblem::Damaged { line: error.line() }))
    }

    /// Writes `own` and the other entries that `keep` accepts. If that leaves nothing, it removes the file.
    pub fn rewrite<T: Serialize>(
        &self,
        Locked { folder, .. }: &Locked,
        own: Option<(&str, &T)>,
        keep: impl Fn(&str) -> bool,
    ) -> Result<(), StoreError> {
        // Most often there is one writer, and its old pages need only be skipped over.
        let Contents { sources: names, foreign, .. } = self.sound_contents::<IgnoredAny>(folder)?;
        let is_wanted = |name: &str| keep(name) && own.is_none_or(|(own, _)| own != name);
        let has_others = names.keys().any(|name| is_wanted(name));
        let others = if has_others { self.sound_contents(folder)?.sources } else { BTreeMap::new() };
        let others = others.into_iter().filter(|(name, _)| is_wanted(name));
        let others = others.map(|(name, entry)| (name, Entry::Other(entry)));
        let own = own.map(|(name, entry)| (name.to_owned(), Entry::Own(entry)));
        let contents = Contents { version: VERSION, sources: others.chain(own).collect(), foreign };
        if contents.sources.is_empty() && contents.foreign.is_empty() {
            return self.discard(folder);
        }
        if contents.sources.is_empty() && names.is_empty() {
            return Ok(());
        }
        let json =
            serde_json::to_vec(&contents).map_err(|error| folder.error(&self.file.name, io::Error::from(error)))?;
        self.check_size(&json)?;
        folder.write(&self.file.name, &json, self.is_durable)
    }

    /// A file that is damaged or too large counts as empty, so that it is replaced.
    fn sound_contents<T: DeserializeOwned>(&self, folder: &Folder) -> Result<Contents<T>, StoreError> {
        match self.contents(folder) {
            Err(StoreError { problem: FileProblem::Damaged { .. } | FileProblem::Full { .. }, .. }) => {
                Ok(Contents::default())
            }
            contents => contents,
        }
    }

    fn check_size(&self, bytes: &[u8]) -> Result<(), StoreError> {
        if bytes.len() as u64 > LARGEST {
            return Err(self.file.error(FileProblem::Full { megabytes: LARGEST >> 20 }));
        }
        Ok(())
    }

    /// Removes the file. It needs no lock and no room on the disk.
    pub fn discard(&self, folder: &Folder) -> Result<(), StoreError> {
        // No agent reads a draft, and one that cannot be removed fails the next write.
        let _ = folder.remove(&draft_of(&self.file.name));
        folder.remove(&self.file.name)
    }
}
