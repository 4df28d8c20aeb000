//! The shape of `policy.toml`, whose own comments explain each part.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    pub(crate) manifest: ManifestPolicy,
    pub(crate) wasm: BTreeMap<String, Imports>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ManifestPolicy {
    pub inert: Words,
    pub values: BTreeMap<String, Words>,
    pub csp: BTreeMap<String, Words>,
}

/// Function names, by the module that they are imported from.
pub(crate) type Imports = BTreeMap<String, Words>;

/// A list written as one string with spaces, which keeps the policy short.
#[derive(Default, Deserialize)]
pub(crate) struct Words(String);

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }

    pub fn has(&self, word: &str) -> bool {
        self.iter().any(|listed| listed == word)
    }
}

impl Policy {
    /// It is compiled in, so that nothing in the folder under test can alter it.
    pub fn shipped() -> Self {
        toml::from_str(include_str!("../policy.toml")).expect("policy.toml is well formed")
    }
}
