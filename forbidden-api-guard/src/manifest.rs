//! Every key, permission and CSP directive of the manifest.

use serde_json::Value;

use crate::Finding;
use crate::policy::ManifestPolicy;

pub(crate) const FILE: &str = "manifest.json";
const CSP: &str = "/content_security_policy/extension_pages";

pub(crate) fn check(text: &str, policy: &ManifestPolicy) -> Vec<Finding> {
    let manifest: Value = match serde_json::from_str(text.trim_start_matches('\u{FEFF}')) {
        Ok(manifest) => manifest,
        Err(error) => {
            return vec![Finding::new(FILE, Some(error.line()), "manifest", format!("it is not plain JSON: {error}"))];
        }
    };
    let line_of = |needle: &str| text.lines().position(|line| line.contains(needle)).map(|index| index + 1);

    let mut findings = Vec::new();
    let mut leaves = Vec::new();
    flatten(String::new(), &manifest, &mut leaves);
    for (path, value) in leaves.into_iter().filter(|(path, _)| path != CSP && !policy.inert.has(&path[1..])) {
        let key = &path[1..];
        match policy.values.get(key) {
            Some(allowed) if allowed.has(&value) => {}
            Some(_) => findings.push(Finding::new(
                FILE,
                line_of(&value),
                format!("{key} = {value}"),
                "the policy does not list this value",
            )),
            None => {
                let line = line_of(&format!("\"{}\"", key.split('/').next().unwrap_or_default()));
                findings.push(Finding::new(FILE, line, key, "the policy does not list this key"));
            }
        }
    }
    let csp = manifest.pointer(CSP).and_then(Value::as_str).unwrap_or_default();
    let line = line_of("extension_pages");
    findings
        .extend(check_csp(csp, policy).into_iter().map(|(capability, why)| Finding::new(FILE, line, capability, why)));
    findings.dedup();
    findings
}

/// Each leaf with its JSON pointer. The items of an array share the array's own.
fn flatten(path: String, value: &Value, leaves: &mut Vec<(String, String)>) {
    match value {
        Value::Object(members) if !members.is_empty() => {
            for (key, member) in members {
                flatten(format!("{path}/{}", key.replace('/', "~1")), member, leaves);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for item in items {
                flatten(path.clone(), item, leaves);
            }
        }
        _ if path.is_empty() => {}
        Value::String(text) => leaves.push((path, text.clone())),
        other => leaves.push((path, other.to_string())),
    }
}

fn check_csp(csp: &str, policy: &ManifestPolicy) -> Vec<(String, &'static str)> {
    let mut faults = Vec::new();
    let mut present = Vec::new();
    for mut words in csp.split(';').map(str::split_ascii_whitespace) {
        let Some(directive) = words.next() else { continue };
        // With no source, a directive such as `require-trusted-types-for` is ignored.
        if words.clone().next().is_some() {
            present.push(directive);
        }
        match policy.csp.get(directive) {
            None => faults.push((format!("CSP {directive}"), "the policy does not list this directive")),
            Some(allowed) => faults.extend(
                words
                    .filter(|source| !allowed.has(source))
                    .map(|source| (format!("CSP {directive} {source}"), "the policy does not list this source")),
            ),
        }
    }
    let missing = policy.csp.keys().filter(|directive| !present.contains(&directive.as_str()));
    faults.extend(missing.map(|directive| (format!("CSP {directive}"), "the policy requires this directive")));
    faults
}
