//! The import table of a Wasm module, which is all that the module can reach.

use wasmparser::{Parser, Payload, TypeRef};

use crate::Finding;
use crate::policy::Imports;

pub(crate) fn check(file: &str, bytes: &[u8], allowed: Option<&Imports>) -> Vec<Finding> {
    let Some(allowed) = allowed else {
        return vec![Finding::new(file, None, "Wasm", "the policy does not list this module")];
    };
    imports(file, bytes, allowed)
        .unwrap_or_else(|error| vec![Finding::new(file, None, "Wasm", format!("it cannot be read: {error}"))])
}

fn imports(file: &str, bytes: &[u8], allowed: &Imports) -> wasmparser::Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for payload in Parser::new(0).parse_all(bytes) {
        let Payload::ImportSection(section) = payload? else { continue };
        for import in section.into_imports() {
            let import = import?;
            let name = plain_name(import.name);
            let is_listed = allowed.get(import.module).is_some_and(|names| names.has(name));
            if !is_listed || !matches!(import.ty, TypeRef::Func(_)) {
                let capability = format!("import {name} from {}", import.module);
                findings.push(Finding::new(file, None, capability, "the policy does not list this import"));
            }
        }
    }
    Ok(findings)
}

/// wasm-bindgen writes `setAttribute` as `__wbg_setAttribute_` and 16 hexadecimal digits.
fn plain_name(import: &str) -> &str {
    let hashed =
        import.rsplit_once('_').filter(|(_, hash)| hash.len() == 16 && hash.bytes().all(|b| b.is_ascii_hexdigit()));
    let name = hashed.map_or(import, |(name, _)| name);
    name.strip_prefix("__wbg_").unwrap_or(name)
}
