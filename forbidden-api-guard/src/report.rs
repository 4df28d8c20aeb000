//! What each part can do, as a Markdown table. It is drawn from the policy alone.

use std::collections::BTreeSet;

use crate::Policy;
use crate::policy::{Imports, ManifestPolicy, ScriptPolicy};

pub fn report(policy: &Policy) -> String {
    let mut rows =
        vec!["| Part | Job | Anywhere in the file | Only at named places |".to_owned(), "|-|-|-|-|".to_owned()];
    rows.push(manifest_row(&policy.manifest));
    rows.extend(policy.wasm.iter().map(|(file, imports)| wasm_row(file, imports)));
    rows.extend(policy.script.iter().map(|(file, script)| script_row(file, script)));
    rows.join("\n") + "\n"
}

fn row(part: &str, job: &str, anywhere: &str, at_places: &str) -> String {
    format!("| `{part}` | {job} | {anywhere} | {at_places} |")
}

fn cell<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    let words: Vec<_> = words.into_iter().map(|word| format!("`{}`", word.as_ref())).collect();
    if words.is_empty() { "nothing".to_owned() } else { words.join(" ") }
}

fn manifest_row(manifest: &ManifestPolicy) -> String {
    let grants = manifest.values.iter().filter(|(key, _)| key.ends_with("permissions"));
    let grants: Vec<_> = grants.map(|(key, values)| format!("{key}: {}", cell(values.iter()))).collect();
    row("manifest.json", "Asks Chrome for access", &grants.join("; "), "")
}

fn wasm_row(file: &str, imports: &Imports) -> String {
    let names = imports.values().flat_map(|names| names.iter()).filter(|name| !name.starts_with('_'));
    row(file, "Computes, and calls its imports", &cell(names.collect::<BTreeSet<_>>()), "")
}

fn script_row(file: &str, script: &ScriptPolicy) -> String {
    let calls = script.calls.iter().map(|member| format!(".{member}()"));
    let writes = script.writes.iter().map(|member| format!(".{member}="));
    let anywhere = script.globals.iter().map(str::to_owned).chain(calls).chain(writes);
    let at_places: BTreeSet<_> = script.places.values().flat_map(|shapes| shapes.iter()).map(head).collect();
    row(file, &script.job, &cell(anywhere), &cell(at_places))
}

/// A shape without its arguments or its value.
fn head(shape: &str) -> String {
    match shape.find(['(', '=']).map(|at| shape.split_at(at)) {
        Some((name, rest)) if rest.starts_with('(') => format!("{name}()"),
        Some((name, _)) => format!("{}=", name.trim_end()),
        None => shape.to_owned(),
    }
}
