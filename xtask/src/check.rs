//! Formatters, linters and tests.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::build::SCRIPTS;
use crate::{NATIVE, WASM, step};

pub fn format(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all").run()?;
    Ok(cmd!(shell, "node_modules/.bin/prettier --log-level warn --write .").run()?)
}

pub fn lint(shell: &Shell) -> Result<()> {
    step("Checking formats, types and lints");
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "node_modules/.bin/prettier --log-level warn --check .").run()?;
    for project in SCRIPTS.map(|(project, _)| project).into_iter().chain(["e2e"]) {
        cmd!(shell, "node_modules/.bin/tsc -p {project} --noEmit").run()?;
    }
    cmd!(shell, "node_modules/.bin/eslint --max-warnings 0 .").run()?;
    cmd!(shell, "cargo clippy --locked -p xtask --all-targets -- -D warnings").run()?;
    cmd!(shell, "cargo clippy {NATIVE...} --all-targets -- -D warnings").run()?;
    Ok(cmd!(shell, "cargo clippy {WASM...} -- -D warnings").run()?)
}

/// Needs a build in `dist/` and the speech model.
pub fn test(shell: &Shell) -> Result<()> {
    step("Checking dependencies, their licences and the binaries");
    cmd!(shell, "dist/bin/forbidden-api-guard --workspace .").run()?;
    step("Running the Rust tests");
    cmd!(shell, "cargo test {NATIVE...}").run()?;
    step("Running the end-to-end tests");
    let files = shell.read_dir("e2e/tests")?;
    // One browser at a time: audio is played in real time, and must not be starved.
    Ok(cmd!(shell, "node --import tsx --test --test-concurrency=1 --test-reporter=spec {files...}").quiet().run()?)
}
