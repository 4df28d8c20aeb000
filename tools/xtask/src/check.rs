//! Formatters, linters and tests.

use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::build::SCRIPTS;
use crate::cargo::{QUICK, WASM_PACKAGES, target};
use crate::cycles;
use crate::progress::step;

/// The command by which `all` starts a second xtask.
pub const WITHOUT_BROWSER: &str = "test-without-browser";
const TEST_CONFIG: [&str; 2] = ["--config", "tools/xtask/tests.toml"];

pub fn format(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo fmt --all").run()?;
    Ok(cmd!(shell, "node_modules/.bin/prettier --log-level warn --write .").run()?)
}

pub fn formats(shell: &Shell) -> Result<()> {
    step("Checking formats");
    cmd!(shell, "cargo fmt --all --check").run()?;
    Ok(cmd!(shell, "node_modules/.bin/prettier --log-level warn --check .").run()?)
}

/// Has cargo compile our own crates with clippy, as `cargo clippy` does. That command would first check
/// every dependency anew. This way they are the ones that were built, and the tests come of the same work.
fn with_clippy(command: Cmd<'_>) -> Cmd<'_> {
    command.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings")
}

pub fn lints(shell: &Shell) -> Result<()> {
    step("Checking types and lints");
    cycles::check(shell)?;
    for project in
        SCRIPTS.map(|(project, _)| project).into_iter().chain(["e2e", "e2e/gallery", "installer/npm", "tools/icons"])
    {
        cmd!(shell, "node_modules/.bin/tsc -p {project} --noEmit").run()?;
    }
    cmd!(shell, "node_modules/.bin/eslint --max-warnings 0 .").run()?;
    with_clippy(cmd!(shell, "cargo build --locked -p xtask --all-targets")).run()?;
    with_clippy(QUICK.native(shell, "build").args(TEST_CONFIG).arg("--all-targets")).run()?;
    Ok(QUICK.wasm(shell, "clippy", &WASM_PACKAGES).args(["--", "-D", "warnings"]).run()?)
}

/// Needs a build in `dist/` and the models.
pub fn without_browser(shell: &Shell) -> Result<()> {
    lints(shell)?;
    step("Checking dependencies, their licences and the binaries");
    cmd!(shell, "dist/bin/forbidden-api-guard --workspace .").run()?;
    step("Running the Rust tests");
    with_clippy(cmd!(shell, "cargo test --locked -p xtask")).run()?;
    Ok(with_clippy(QUICK.native(shell, "test").args(TEST_CONFIG)).run()?)
}

/// The end-to-end tests mostly wait, so the other checks run beside them on whatever time they leave.
pub fn all(shell: &Shell) -> Result<()> {
    let (xtask, log) = (std::env::current_exe()?, target(shell).join("checks.log"));
    step(&format!("Running the end-to-end tests. Lints and Rust tests run meanwhile, into {}", log.display()));
    let output = File::create(&log)?;
    let mut beside = Command::from(cmd!(shell, "nice -n 19 {xtask} {WITHOUT_BROWSER}"));
    let mut beside = beside.stdout(output.try_clone()?).stderr(output).spawn()?;
    let failures = in_browser(shell);
    step("Waiting for the lints and the Rust tests");
    let have_passed = beside.wait()?.success();
    eprint!("{}", shell.read_file(log)?);
    // The failures come last, since the end of a long log is all that some runners show.
    let failures = failures?;
    if !failures.is_empty() {
        step("The end-to-end tests that failed");
        eprint!("{}", failures.concat());
    }
    ensure!(have_passed, "a lint or a Rust test failed; see above");
    ensure!(failures.is_empty(), "an end-to-end test failed; see above");
    Ok(())
}

/// These need more than every machine has, or would make the usual tests too long.
pub fn servers(shell: &Shell) -> Result<()> {
    let test = ["node", "--import", "tsx", "--test", "--test-reporter=spec"];
    cmd!(shell, "env LLAMA_TURNS=30 {test...} e2e/tests/llama.test.js e2e/servers/speech-to-speech.test.js").run()?;
    Ok(cmd!(shell, "unshare --map-root-user --net {test...} e2e/servers/lossy-call.test.js").run()?)
}

/// Gives the end of the report of each batch that failed.
fn in_browser(shell: &Shell) -> Result<Vec<String>> {
    // Otherwise two test files could bundle it at once.
    let bundle = "import { build } from './e2e/gallery/build.ts'; await build()";
    cmd!(shell, "node --import tsx --input-type=module --eval {bundle}").run()?;
    let has_audio = |file: &PathBuf| shell.read_file(file).is_ok_and(|text| text.contains("harness/microphone"));
    let (audible, silent): (Vec<_>, Vec<_>) = shell.read_dir("e2e/tests")?.into_iter().partition(has_audio);
    let mut failures = Vec::new();
    // Audio is played in real time, and must not be starved by a second browser.
    for (name, at_once, files) in [("silent", "2", silent), ("audio", "1", audible)] {
        let report = target(shell).join(format!("e2e-{name}.log"));
        let to_screen = ["--test-reporter=spec", "--test-reporter-destination=stdout"];
        let to_file = ["--test-reporter=spec".to_owned(), format!("--test-reporter-destination={}", report.display())];
        let tests =
            cmd!(shell, "node --import tsx --test --test-concurrency={at_once} {to_screen...} {to_file...} {files...}");
        if !Command::from(tests).status().context("node did not start")?.success() {
            let report = shell.read_file(&report).unwrap_or_default();
            failures.push(report.split_once("failing tests:").unwrap_or_default().1.to_owned());
        }
    }
    Ok(failures)
}
