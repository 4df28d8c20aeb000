//! Sends each file of an extension to the check for its kind. There is no other kind.

use crate::script::Scripts;
use crate::secrets::Secrets;
use crate::{Finding, Folder, Policy, css, locale, manifest, markup, wasm};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n";

pub struct Guard<'a> {
    policy: &'a Policy,
    extension: &'a Folder,
    scripts: Scripts<'a>,
    secrets: Secrets,
}

impl<'a> Guard<'a> {
    pub fn new(policy: &'a Policy, extension: &'a Folder) -> Self {
        Self { policy, extension, scripts: Scripts::new(policy, extension), secrets: Secrets::new(policy) }
    }

    pub fn check(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        if self.extension.get(manifest::FILE).is_none() {
            findings.push(Finding::new(manifest::FILE, None, "manifest", "it is missing"));
        }
        findings.extend(self.extension.0.iter().flat_map(|(name, bytes)| self.check_file(name, bytes)));
        findings
    }

    /// Checks `bytes` as if they were the extension's file `name`.
    pub fn check_file(&self, name: &str, bytes: &[u8]) -> Vec<Finding> {
        let mut findings = self.check_kind(name, bytes);
        findings.extend(self.secrets.check(name, bytes));
        findings
    }

    /// What the policy allows a script and the script does not use.
    pub fn unused_allowances(&self) -> Vec<String> {
        self.scripts.unused_allowances()
    }

    fn check_kind(&self, name: &str, bytes: &[u8]) -> Vec<Finding> {
        let kind = name.rsplit_once('.').map_or("", |(_, kind)| kind);
        // A module is known by its first bytes too, whatever it is called.
        if kind == "wasm" || bytes.starts_with(b"\0asm") {
            return wasm::check(name, bytes, self.policy.wasm.get(name));
        }
        match (kind, str::from_utf8(bytes)) {
            ("png", _) if bytes.starts_with(PNG) => Vec::new(),
            ("json", Ok(text)) if name == manifest::FILE => manifest::check(text, &self.policy.manifest),
            ("json", Ok(text)) if locale::is_listed(name, &self.policy.manifest) => locale::check(name, text),
            ("js", Ok(text)) => self.scripts.check(name, text),
            ("css", Ok(text)) => css::check(name, 1, text, &self.policy.css),
            ("html" | "svg", Ok(text)) => markup::check(name, text, self.policy, self.extension),
            _ => {
                let why = "an extension holds only its manifest, listed locales, Wasm, PNG, and UTF-8 scripts, HTML, SVG and CSS";
                vec![Finding::new(name, None, "file", why)]
            }
        }
    }
}
