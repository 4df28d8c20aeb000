//! What each crate of the workspace links, on any platform.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::process::Command;

use super::error::about;
use crate::Finding;
use crate::policy::{NativePolicy, Words};

#[derive(Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Crate {
    pub name: String,
    pub licence: String,
    /// The last part of its path, for a crate that has one.
    folder: String,
}

pub(super) fn check(root: &Path, policy: &NativePolicy) -> io::Result<Vec<Finding>> {
    let linked = tree(root, &["--workspace", "--edges", "normal"])?;
    let mut findings = refuse(&linked, &policy.acting, "it can make input or capture the screen");
    for member in tree(root, &["--workspace", "--depth", "0"])? {
        if policy.offline.has(&member.name) || policy.offline.has(&member.folder) {
            let linked = tree(root, &["--package", &member.name, "--edges", "normal"])?;
            findings.extend(refuse(&linked, &policy.network, &format!("{} may link no network client", member.name)));
        }
    }
    Ok(findings)
}

fn refuse(linked: &BTreeSet<Crate>, refused: &Words, why: &str) -> Vec<Finding> {
    let found = linked.iter().filter(|linked| refused.has(&linked.name));
    found.map(|found| Finding::new("Cargo.lock", None, format!("crate {}", found.name), why)).collect()
}

/// `cargo tree` resolves features for just the packages selected, which `cargo metadata` does not.
pub(super) fn tree(root: &Path, selection: &[&str]) -> io::Result<BTreeSet<Crate>> {
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["tree", "--locked", "--color", "never", "--target", "all", "--prefix", "none", "--format", "{l}|{p}"])
        .args(selection)
        .current_dir(root)
        .output()
        .map_err(|error| about("cargo", error))?;
    if !output.status.success() {
        return Err(about("cargo tree", String::from_utf8_lossy(&output.stderr).trim()));
    }
    let text = String::from_utf8_lossy(&output.stdout);
    let lines = text.lines().filter(|line| !line.is_empty());
    lines.map(|line| parse(line).ok_or_else(|| about("cargo tree printed an unknown line", line))).collect()
}

/// Reads `MIT|name v1.0.0 (/path/to/folder) (*)`.
fn parse(line: &str) -> Option<Crate> {
    let (licence, package) = line.split_once('|')?;
    let (name, rest) = package.split_once(' ')?;
    let folder = rest.rsplit_once(['/', '\\']).and_then(|(_, last)| last.split(')').next()).unwrap_or_default();
    Some(Crate { name: name.to_owned(), licence: licence.to_owned(), folder: folder.to_owned() })
}
