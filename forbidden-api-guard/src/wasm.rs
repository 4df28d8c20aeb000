//! The import table of a Wasm module, which is all that the module can reach.

use wasmparser::{Import, Parser, Payload, TypeRef};

use crate::Finding;
use crate::finding::MOST_FINDINGS;
use crate::policy::Imports;

pub(crate) fn check(file: &str, bytes: &[u8], allowed: Option<&Imports>) -> Vec<Finding> {
    let Some(allowed) = allowed else {
        return vec![Finding::new(file, None, "Wasm", "the policy does not list this module")];
    };
    let is_listed = |import: &Import| {
        matches!(import.ty, TypeRef::Func(_))
            && allowed.get(import.module).is_some_and(|names| names.has(plain_name(import.name)))
    };
    let refuse = |import: &Import| {
        let capability = format!("import {} from {}", plain_name(import.name), import.module);
        Finding::new(file, None, capability, "the policy does not list this import")
    };
    match imports(bytes) {
        Ok(imports) => imports.iter().filter(|import| !is_listed(import)).take(MOST_FINDINGS).map(refuse).collect(),
        Err(error) => vec![Finding::new(file, None, "Wasm", format!("it cannot be read: {error}"))],
    }
}

pub(crate) fn imports(bytes: &[u8]) -> wasmparser::Result<Vec<Import<'_>>> {
    let mut imports = Vec::new();
    for payload in Parser::new(0).parse_all(bytes) {
        let Payload::ImportSection(section) = payload? else { continue };
        for import in section.into_imports() {
            imports.push(import?);
        }
    }
    Ok(imports)
}

/// wasm-bindgen writes `setAttribute` as `__wbg_setAttribute_` and 16 hexadecimal digits.
pub(crate) fn plain_name(import: &str) -> &str {
    let hashed =
        import.rsplit_once('_').filter(|(_, hash)| hash.len() == 16 && hash.bytes().all(|b| b.is_ascii_hexdigit()));
    let name = hashed.map_or(import, |(name, _)| name);
    name.strip_prefix("__wbg_").unwrap_or(name)
}
