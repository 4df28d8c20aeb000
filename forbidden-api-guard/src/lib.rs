//! An allow-list over a built extension. Whatever it does not understand is a finding.

mod manifest;
mod policy;
mod wasm;

use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, io};

pub use policy::Policy;

#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Finding {
    pub file: String,
    /// From 1. Absent for a binary file, or for the file as a whole.
    pub line: Option<usize>,
    pub capability: String,
    pub why: String,
}

impl Finding {
    fn new(file: &str, line: Option<usize>, capability: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), line, capability: capability.to_string(), why: why.to_string() }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(f, "{}{line}: {}: {}", self.file, self.capability, self.why)
    }
}

/// Every file, by its path from the extension's root.
#[derive(Clone, Default)]
pub struct Extension(pub BTreeMap<String, Vec<u8>>);

impl Extension {
    pub fn read(root: &Path) -> io::Result<Self> {
        let mut files = BTreeMap::new();
        for entry in walkdir::WalkDir::new(root).follow_links(true).min_depth(1) {
            let entry = entry?;
            let relative = entry.path().strip_prefix(root).map_err(io::Error::other)?;
            let name = relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            if entry.file_type().is_file() {
                files.insert(name, std::fs::read(entry.path())?);
            }
        }
        Ok(Self(files))
    }

    pub fn check(&self, policy: &Policy) -> Vec<Finding> {
        let mut findings = manifest::check(self.0.get(manifest::FILE).map(Vec::as_slice), &policy.manifest);
        for (name, bytes) in &self.0 {
            // A module is known by its first bytes too, whatever it is called.
            if name.ends_with(".wasm") || bytes.starts_with(b"\0asm") {
                findings.extend(wasm::check(name, bytes, policy.wasm.get(name)));
            }
        }
        findings
    }
}
