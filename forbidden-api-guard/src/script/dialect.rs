//! How one script is to be read.

use std::collections::BTreeSet;

/// What the policy says about how to read a script.
pub(super) struct Dialect {
    pub namespace: Option<String>,
    pub guarded: BTreeSet<String>,
    /// In wasm-bindgen's glue, the functions that the Wasm imports.
    pub wrappers: Option<BTreeSet<String>>,
}
