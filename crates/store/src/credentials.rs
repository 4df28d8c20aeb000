//! `credentials.json`. Crawlio's Browser Guide keeps a file of the same name and shape here. Its
//! entries are never changed, and its key is used only as a copy that the user has asked for.

use guide_protocol::settings::{Connection, Key, Provider};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::file::{Object, as_object};
use crate::{Store, StoreError};

pub(crate) const FILE: &str = "credentials.json";
/// The only entry in which Crawlio keeps an API key.
const CRAWLIO_ENTRY: &str = "openai";
/// Set on each entry that is written here.
const MARK: &str = "connectedHere";

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Credential {
    pub key: Key,
    #[serde(default)]
    pub source: Source,
    #[serde(default = "unchecked")]
    pub connection: Connection,
    /// For an Anthropic key that belongs to no single workspace: the one that it acts in.
    #[serde(default)]
    pub workspace: Option<String>,
}

impl Credential {
    pub fn new(key: Key) -> Self {
        Self { key, source: Source::Manual, connection: Connection::Unchecked, workspace: None }
    }
}

fn unchecked() -> Connection {
    Connection::Unchecked
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    CodexCli,
    #[default]
    #[serde(other)]
    Manual,
}

fn slots(provider: Provider) -> [String; 2] {
    [provider.to_string(), format!("{provider}_api_key")]
}

/// Tells our entries from another program's.
#[derive(Clone, Copy)]
pub(crate) struct Owner {
    has_chosen_engine: bool,
}

impl Owner {
    /// Crawlio writes no `connection`.
    fn owns(self, name: &str, entry: &Value) -> bool {
        let is_slot = Provider::ALL.into_iter().flat_map(slots).any(|slot| slot == name);
        let is_crawlios =
            name == CRAWLIO_ENTRY && (entry.get("connection").is_none() || self.was_marked_by_first_release(entry));
        is_slot && entry["type"] == "api_key" && !is_crawlios
    }

    /// Version 0.1.0 had no mark. It used Crawlio's key unasked, and added `connection` beside its
    /// `source`. But connecting a key always chose an engine, and only Crawlio names an account.
    fn was_marked_by_first_release(self, entry: &Value) -> bool {
        let has = |field| entry.get(field).is_some();
        has("source") && has("connection") && !has(MARK) && (has("label") || has("plan") || !self.has_chosen_engine)
    }

    /// The provider's own name, unless another program's entry has it.
    fn slot(self, file: &Object, provider: Provider) -> String {
        let [usual, beside] = slots(provider);
        let is_taken = file.get(&usual).is_some_and(|entry| !self.owns(&usual, entry));
        if is_taken || file.contains_key(&beside) { beside } else { usual }
    }

    fn credential(self, file: &Object, provider: Provider) -> Option<Credential> {
        Credential::deserialize(file.get(&self.slot(file, provider))?).ok()
    }

    pub fn remove_own(self, file: &mut Object) {
        file.retain(|name, entry| !self.owns(name, entry));
    }
}

impl Store {
    pub(crate) fn owner(&self) -> Owner {
        Owner { has_chosen_engine: self.may_have_chosen_engine() }
    }

    /// Only one that was connected here.
    pub fn credential(&self, provider: Provider) -> Result<Option<Credential>, StoreError> {
        Ok(self.owner().credential(&self.file(FILE).read()?, provider))
    }

    /// The OpenAI key that Crawlio keeps.
    pub fn crawlio_key(&self) -> Result<Option<Key>, StoreError> {
        let file = self.file(FILE).read()?;
        let is_their_key = |entry: &&Value| entry["type"] == "api_key" && !self.owner().owns(CRAWLIO_ENTRY, entry);
        let key = file.get(CRAWLIO_ENTRY).filter(is_their_key).and_then(|entry| entry["key"].as_str());
        Ok(key.map(Key::new).filter(|key| !key.reveal().is_empty()))
    }

    /// Removes the `connection` that 0.1.0 added to Crawlio's key. Once an engine is chosen, that field
    /// would make the key look like ours.
    pub(crate) fn unmark_crawlio_key(&self) -> Result<(), StoreError> {
        let (owner, file) = (self.owner(), self.file(FILE));
        if !file
            .peek()
            .is_some_and(|file| file.get(CRAWLIO_ENTRY).is_some_and(|entry| owner.was_marked_by_first_release(entry)))
        {
            return Ok(());
        }
        file.update(|file| {
            let marked = file.get_mut(CRAWLIO_ENTRY).filter(|entry| owner.was_marked_by_first_release(entry));
            if let Some(Value::Object(entry)) = marked {
                entry.remove("connection");
            }
            Ok(())
        })
    }

    /// Replaces the credential with what `edit` makes of it, under the lock.
    pub fn update_credential(
        &self,
        provider: Provider,
        edit: impl FnOnce(Option<Credential>) -> Option<Credential>,
    ) -> Result<(), StoreError> {
        let owner = self.owner();
        self.file(FILE).update(|file| {
            let (slot, before) = (owner.slot(file, provider), owner.credential(file, provider));
            match edit(before.clone()) {
                after if after == before => {}
                Some(credential) => {
                    let mut entry = file.get(&slot).and_then(Value::as_object).cloned().unwrap_or_default();
                    entry.extend(as_object(&credential));
                    entry.extend([("type".to_owned(), "api_key".into()), (MARK.to_owned(), true.into())]);
                    entry.retain(|_, value| !value.is_null());
                    file.insert(slot, entry.into());
                }
                None => _ = file.remove(&slot),
            }
            Ok(())
        })
    }
}
