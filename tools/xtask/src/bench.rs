//! Builds what a benchmark needs, and runs it. Each is one script in `e2e/bench/`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xshell::Shell;

use crate::build;
use crate::cargo::QUICK;
use crate::script::hand_over;

/// The benchmarks that run a Rust tool, and how cargo selects the tool.
const TOOLS: [(&str, [&str; 2]); 5] = [
    ("ask.ts", ["--bin", "find-lab"]),
    ("anchors.ts", ["--bin", "anchor-lab"]),
    ("find.ts", ["--bin", "find-lab"]),
    ("voice.ts", ["--example", "whisper-defaults"]),
    ("voice-errors.ts", ["--example", "whisper-defaults"]),
];
/// Names a build to measure in place of `dist/`. `e2e/harness/paths.ts` reads it.
const OTHER_BUILD: &str = "BROWSER_GUIDE_BUILD";

pub fn run(shell: &Shell, caller: &Path, arguments: &[OsString]) -> Result<()> {
    let script = find(shell, arguments.first())?;
    if shell.var_os(OTHER_BUILD).is_none_or(|folder| folder.is_empty()) {
        build::quick(shell)?;
    }
    if let Some((_, tool)) = TOOLS.iter().find(|(name, _)| script.ends_with(name)) {
        QUICK.native(shell, "build").args(tool).quiet().run()?;
    }
    hand_over(shell, caller, &script, &arguments[1..])
}

fn find(shell: &Shell, name: Option<&OsString>) -> Result<PathBuf> {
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
