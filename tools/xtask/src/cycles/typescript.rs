//! Which TypeScript file uses which: by an import or, in the probe, by a namespace.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Regex;

pub fn imports(sources: &BTreeMap<PathBuf, String>) -> Result<Vec<(&Path, &Path)>> {
    let import = Regex::new(r#"from "(\.[^"]+)""#)?;
    let declared = Regex::new(r"(?m)^namespace (\w+)")?;
    let used = Regex::new(r"[^.\w]([A-Z]\w*)\.\w")?;
    let scripts = || sources.iter().filter(|(path, _)| path.extension().is_some_and(|extension| extension == "ts"));
    let namespaces: BTreeMap<String, &Path> =
        scripts().filter_map(|(path, text)| Some((declared.captures(text)?[1].to_owned(), path.as_path()))).collect();
    let mut edges = Vec::new();
    for (path, text) in scripts() {
        let imported = import.captures_iter(text).filter_map(|found| sources.get_key_value(&beside(path, &found[1])));
        edges.extend(imported.map(|(other, _)| (path.as_path(), other.as_path())));
        if declared.is_match(text) {
            let named = used.captures_iter(text).filter_map(|found| namespaces.get(&found[1]));
            edges.extend(named.map(|&other| (path.as_path(), other)));
        }
    }
    Ok(edges)
}

fn beside(file: &Path, relative: &str) -> PathBuf {
    let mut path = file.with_file_name("");
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => _ = path.pop(),
            name => path.push(name),
        }
    }
    path.with_extension("ts")
}
