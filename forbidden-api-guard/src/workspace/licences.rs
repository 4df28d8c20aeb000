//! The licence that each crate and npm package declares, whether it ships or only builds and tests.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use serde::Deserialize;
use spdx::{Expression, ParseMode};

use super::crates;
use super::error::about;
use crate::Finding;
use crate::policy::Words;

const NPM_LOCK: &str = "package-lock.json";

#[derive(Deserialize)]
struct NpmLock {
    packages: BTreeMap<String, NpmPackage>,
}

#[derive(Deserialize)]
struct NpmPackage {
    #[serde(default)]
    license: String,
}

pub(super) fn check(root: &Path, allowed: &Words) -> io::Result<Vec<Finding>> {
    let lock = std::fs::read(root.join(NPM_LOCK)).map_err(|error| about(NPM_LOCK, error))?;
    let lock: NpmLock = serde_json::from_slice(&lock).map_err(|error| about(NPM_LOCK, error))?;
    let packages = lock.packages.into_iter().map(|(name, package)| (NPM_LOCK, name, package.license));
    let crates = crates::tree(root, &["--workspace"])?.into_iter().map(|it| ("Cargo.lock", it.name, it.licence));
    let refused = crates.chain(packages).filter(|(_, _, licence)| !is_allowed(licence, allowed));
    let finding = |(file, name, licence)| {
        Finding::new(file, None, format!("licence of {name}"), format!("the policy does not allow \"{licence}\""))
    };
    Ok(refused.map(finding).collect())
}

/// Older crates write `MIT/Apache-2.0`, which only the lax mode reads.
fn is_allowed(licence: &str, allowed: &Words) -> bool {
    Expression::parse_mode(licence, ParseMode::LAX)
        .is_ok_and(|expression| expression.evaluate(|term| term.license.id().is_some_and(|id| allowed.has(id.name))))
}
