//! `credentials.json`. Crawlio's Browser Guide keeps a file of the same name and shape here, and
//! any entry of it that is not an API key is never read or changed.

use guide_core::messages::settings::{Connection, Key, Provider};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::file::Object;
use crate::{Store, StoreError};

const FILE: &str = "credentials.json";

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Credential {
    pub key: Key,
    #[serde(default)]
    pub source: Source,
    #[serde(default = "unchecked")]
    pub connection: Connection,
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

/// The provider's own name, unless something else is stored there.
fn slot(file: &Object, provider: Provider) -> String {
    let (usual, beside) = (provider.to_string(), format!("{provider}_api_key"));
    let is_taken = file.get(&usual).is_some_and(|entry| entry["type"] != "api_key");
    if is_taken || file.contains_key(&beside) { beside } else { usual }
}

fn stored(file: &Object, provider: Provider) -> Option<Credential> {
    Credential::deserialize(file.get(&slot(file, provider))?).ok()
}

impl Store {
    pub fn credential(&self, provider: Provider) -> Result<Option<Credential>, StoreError> {
        Ok(stored(&self.file(FILE).read()?, provider))
    }

    /// Replaces the credential with what `edit` makes of it, under the lock.
    pub fn update_credential(
        &self,
        provider: Provider,
        edit: impl FnOnce(Option<Credential>) -> Option<Credential>,
    ) -> Result<(), StoreError> {
        self.file(FILE).update(|file| {
            let (slot, before) = (slot(file, provider), stored(file, provider));
            match edit(before.clone()) {
                after if after == before => {}
                Some(credential) => {
                    let mut entry = file.get(&slot).and_then(Value::as_object).cloned().unwrap_or_default();
                    entry.extend(json!(credential).as_object().cloned().unwrap_or_default());
                    entry.insert("type".to_owned(), "api_key".into());
                    file.insert(slot, entry.into());
                }
                None => _ = file.remove(&slot),
            }
            Ok(())
        })
    }
}
