//! Each browser: its version, its manifest and the origins that this allows.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use super::check::{Check, Link, Status};
use super::exchange::{PATIENCE, exchange, first_line};
use crate::browsers::{Browser, Found};
use crate::host::{self, HostManifest};
use crate::init::UNCONFINED;
use crate::layout::{HELPER, Layout};
use crate::registry;

const EXTENSION_MANIFEST: &str = include_str!("../../../extension/static/manifest.json");

pub fn check(found: &Found, stable: &Layout, other_ids: &[String]) -> Vec<Check> {
    if found.usable.is_empty() && found.confined.is_empty() {
        let remedy = "install one and start it once, or name its folder with --user-data-dir";
        return vec![Link::Browser.broken("There is no Chrome, Chromium, Edge, Brave or Vivaldi", remedy)];
    }
    let mut checks: Vec<_> = found.usable.iter().map(version).collect();
    let sandboxed = |name| Link::Sandbox.broken(format!("{name} cannot start the helper from its sandbox"), UNCONFINED);
    checks.extend(found.confined.iter().map(sandboxed));
    // A browser that cannot be used is no fault while there is one that can.
    if checks.iter().any(|check| matches!(check.status, Status::Ok | Status::Unchecked)) {
        for check in checks.iter_mut().filter(|check| check.status == Status::Broken) {
            check.status = Status::Warning;
        }
    }
    for browser in &found.usable {
        match read_manifest(browser, stable) {
            Ok(manifest) => {
                checks.push(Link::Manifest.ok(format!("The helper is registered with {}", browser.name)));
                checks.push(origins(browser, &manifest, other_ids));
            }
            Err(check) => checks.push(check),
        }
    }
    checks
}

fn minimum_version() -> Option<u32> {
    serde_json::from_str::<Value>(EXTENSION_MANIFEST).ok()?["minimum_chrome_version"].as_str()?.parse().ok()
}

fn version(browser: &Browser) -> Check {
    let (name, minimum) = (&browser.name, minimum_version().unwrap_or_default());
    let ask = |program| exchange(Command::new(program).arg("--version"), b"", PATIENCE, first_line).ok();
    let last_run = || major_version(&fs::read_to_string(browser.user_data.join("Last Version")).ok()?);
    let asked = || major_version(&ask(browser.program.as_ref()?)?);
    match browser.follows_chromium.then(|| asked().or_else(last_run)).flatten() {
        Some(major) if major >= minimum => Link::Browser.ok(format!("Found {name}, version {major}")),
        Some(major) => Link::Browser.broken(
            format!("Found {name}, version {major}, and the extension needs {minimum}"),
            "update the browser, and start it once",
        ),
        // Other programs' installers leave a folder even for a browser that is not here.
        None if browser.program.is_none() && !browser.is_custom && !browser.user_data.join("Local State").exists() => {
            Link::Browser.is(Status::Off, format!("Found a folder of {name}, which has never run"), "start it once")
        }
        None => Link::Browser.unchecked(
            format!("{name} does not say which Chromium it is built on"),
            format!("open chrome://version in it, and look for {minimum} or later"),
        ),
    }
}

fn major_version(text: &str) -> Option<u32> {
    text.split_whitespace().find_map(|word| word.split_once('.')?.0.parse().ok())
}

fn init_remedy(browser: &Browser) -> &'static str {
    if browser.is_custom {
        "run `browser-guide init --user-data-dir` with that folder"
    } else {
        "run `browser-guide init`"
    }
}

fn read_manifest(browser: &Browser, stable: &Layout) -> Result<HostManifest, Check> {
    let (name, shown) = (&browser.name, browser.manifest.display());
    let broken = |finding: String| Link::Manifest.broken(finding, init_remedy(browser));
    if let Some(key) = &browser.registry_key
        && registry::read(key).is_none_or(|path| Path::new(&path) != browser.manifest)
    {
        return Err(broken(format!(r"The helper is not registered with {name}: HKCU\{key} does not name {shown}")));
    }
    let bytes = fs::read(&browser.manifest).map_err(|error| match error.kind() {
        ErrorKind::NotFound => broken(format!("The helper is not registered with {name}")),
        _ => Link::Manifest.unchecked(format!("{shown} cannot be read: {error}"), "check that it is a file of yours"),
    })?;
    let manifest = HostManifest::parse(&bytes).ok_or_else(|| broken(format!("{shown} is damaged")))?;
    if manifest.path != stable.program(HELPER) {
        let which = if manifest.path.exists() { "another helper" } else { "a helper that no longer exists" };
        return Err(broken(format!("The manifest of {name} points to {which}, {}", manifest.path.display())));
    }
    Ok(manifest)
}

fn origins(browser: &Browser, manifest: &HostManifest, other_ids: &[String]) -> Check {
    let (name, wanted, allowed) = (&browser.name, host::origins(other_ids), &manifest.allowed_origins);
    if let Some(origin) = wanted.iter().find(|origin| !allowed.contains(origin)) {
        return Link::Origin.broken(format!("The manifest of {name} does not allow {origin}"), init_remedy(browser));
    }
    match allowed.iter().find(|origin| !wanted.contains(origin)) {
        Some(stranger) => Link::Origin.is(
            Status::Warning,
            format!("The manifest of {name} also lets {stranger} start the helper"),
            format!("if that is not yours, {}", init_remedy(browser)),
        ),
        None => Link::Origin.ok(format!("In {name}, only the extension may start the helper")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_as_browsers_write_them() {
        let texts = ["Chromium 156.0.8078.73 built on Debian 12.4", "Brave Browser 141.1.83.109 ", "140.0.1.2", "none"];
        assert_eq!(texts.map(major_version), [Some(156), Some(141), Some(140), None]);
        assert!(minimum_version().is_some());
    }
}
