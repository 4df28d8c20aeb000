//! The shape of `policy.toml`, whose own comments explain each part.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Policy {
    pub(crate) manifest: ManifestPolicy,
    pub(crate) markup: MarkupPolicy,
    pub(crate) css: CssPolicy,
    pub(crate) wasm: BTreeMap<String, Imports>,
    pub(crate) harmless: ScriptPolicy,
    pub(crate) script: BTreeMap<String, ScriptPolicy>,
    pub(crate) native: NativePolicy,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ManifestPolicy {
    pub inert: Words,
    pub locales: Words,
    pub values: BTreeMap<String, Words>,
    pub csp: BTreeMap<String, Words>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MarkupPolicy {
    pub elements: Words,
    pub inert: Words,
    pub files: Words,
    pub paints: Words,
    pub values: BTreeMap<String, Words>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CssPolicy {
    pub rules: Words,
    pub functions: Words,
}

/// Function names, by the module that they are imported from.
pub(crate) type Imports = BTreeMap<String, Words>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ScriptPolicy {
    pub job: String,
    /// Present for a classic script, and absent for a module.
    pub namespace: Option<String>,
    pub exports_css: bool,
    pub glue: Option<GluePolicy>,
    pub imports: Words,
    pub globals: Words,
    pub reads: Words,
    pub calls: Words,
    pub writes: Words,
    pub guarded: Words,
    /// By the name of the function that they stand in.
    pub places: BTreeMap<String, Shapes>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GluePolicy {
    pub wasm: String,
    pub confined: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NativePolicy {
    pub licences: Words,
    pub offline: Words,
    pub network: Words,
    pub acting: Words,
    pub secrets: BTreeMap<String, String>,
}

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

/// Pieces of code, separated by a bar or a new line.
#[derive(Deserialize)]
pub(crate) struct Shapes(String);

impl Shapes {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.lines().flat_map(|line| line.split(" | ")).map(str::trim).filter(|shape| !shape.is_empty())
    }
}

impl Policy {
    /// It is compiled in, so that nothing in the folder under test can alter it.
    pub fn shipped() -> Self {
        toml::from_str(include_str!("../policy.toml")).expect("policy.toml is well formed")
    }
}
