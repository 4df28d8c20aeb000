//! Finds a benchmark by name: each is one script in `e2e/bench/`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use xshell::Shell;

pub fn script(shell: &Shell, name: Option<&OsString>) -> Result<PathBuf> {
    let mut scripts = shell.read_dir("e2e/bench")?;
    scripts.retain(|path| path.extension().is_some_and(|extension| extension == "ts"));
    if let Some(script) = scripts.iter().find(|script| script.file_stem() == name.map(OsString::as_os_str)) {
        return Ok(script.clone());
    }
    let names: Vec<_> = scripts.iter().filter_map(|script| script.file_stem()?.to_str()).collect();
    let problem = match name {
        Some(name) => format!("there is no benchmark named {name:?}"),
        None => "no benchmark was named".to_owned(),
    };
    bail!("{problem}\n\nhint: run `./dev bench NAME` with one of: {}", names.join(", "))
}
