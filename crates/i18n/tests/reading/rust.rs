//! Rust sources, and the calls of `say!` in them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{entries, in_repository, read};

pub struct Call {
    pub file: PathBuf,
    pub id: String,
    pub variables: BTreeSet<String>,
}

/// Each file under the folders, with no lines of comment.
fn sources(folders: &[&str]) -> Vec<(PathBuf, String)> {
    let files = folders.iter().flat_map(|folder| rust_files(&in_repository(folder)));
    let code = |file: &Path| {
        read(file).lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    files.map(|file| (file.clone(), code(&file))).collect()
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    if path.is_dir() {
        entries(path).iter().flat_map(|entry| rust_files(entry)).collect()
    } else {
        path.extension().filter(|extension| *extension == "rs").map(|_| path.to_owned()).into_iter().collect()
    }
}

pub fn calls() -> Vec<Call> {
    let mut calls = Vec::new();
    for (file, code) in sources(&["extension", "crates/i18n/src"]) {
        for (start, opening) in code.match_indices("say!(") {
            let arguments = arguments(&code[start + opening.len()..]);
            let id = arguments[0].trim().trim_matches('"').to_owned();
            let names = arguments[1..].iter().filter_map(|argument| argument.split_once('='));
            calls.push(Call {
                file: file.clone(),
                id,
                variables: names.map(|(name, _)| name.trim().to_owned()).collect(),
            });
        }
    }
    calls
}

/// Splits at the outermost commas, up to the bracket that closes the call.
fn arguments(code: &str) -> Vec<&str> {
    let bytes = code.as_bytes();
    let (mut arguments, mut start, mut depth, mut in_string, mut at) = (Vec::new(), 0, 0, false, 0);
    loop {
        match bytes[at] {
            b'\\' => at += 1,
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'\'' if bytes.get(at + 2) == Some(&b'\'') => at += 2,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' if depth > 0 => depth -= 1,
            end @ (b',' | b')') if depth == 0 => {
                arguments.push(&code[start..at]);
                if end == b')' {
                    return arguments;
                }
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
}
