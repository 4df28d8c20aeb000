//! What cannot be seen in an extension's folder: dependencies, their licences, and the binaries.

mod crates;
mod error;
mod licences;

use std::io;
use std::path::Path;

use self::error::about;
use crate::secrets::Secrets;
use crate::{Finding, Folder, Policy};

/// `root` holds `Cargo.toml`, `package-lock.json` and the built `dist/bin/`.
pub fn check(root: &Path, policy: &Policy) -> io::Result<Vec<Finding>> {
    let mut findings = crates::check(root, &policy.native)?;
    findings.extend(licences::check(root, &policy.native.licences)?);
    let secrets = Secrets::new(policy);
    let binaries = Folder::read(&root.join("dist/bin")).map_err(|error| about("dist/bin", error))?;
    findings.extend(binaries.0.iter().flat_map(|(name, bytes)| secrets.check(&format!("dist/bin/{name}"), bytes)));
    Ok(findings)
}
