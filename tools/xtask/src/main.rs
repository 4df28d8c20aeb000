//! The commands behind `./dev`, which installs the tools and then runs this.

mod bench;
mod build;
mod check;
mod cycles;
mod glue;
mod package;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

/// What is built for this machine. Every cargo command names the same packages and profile, so
/// that their dependencies get the same features and are compiled once.
const NATIVE: [&str; 7] = ["--locked", "--release", "--workspace", "--exclude", "xtask", "--exclude", "guide-panel"];
const WASM: [&str; 9] =
    ["--locked", "--profile", "wasm", "--target", "wasm32-unknown-unknown", "-p", "guide-overlay", "-p", "guide-panel"];

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let command = arguments.next().unwrap_or_default();
    let rest: Vec<OsString> = arguments.collect();
    let shell = Shell::new()?;
    let caller = shell.current_dir();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("xtask is not in a workspace")?;
    shell.change_dir(root);
    match command.to_str() {
        Some("build") => build::all(&shell),
        Some("package") => package::all(&shell, &caller, &rest),
        Some("lint") => check::formats(&shell).and_then(|()| check::lints(&shell)),
        Some("cycles") => cycles::check(&shell),
        Some("fmt") => check::format(&shell),
        Some("test") => {
            check::formats(&shell)?;
            build_with_models(&shell)?;
            check::all(&shell)
        }
        Some(check::WITHOUT_BROWSER) => check::without_browser(&shell),
        Some("demo") => {
            build_with_models(&shell)?;
            hand_over(&shell, &caller, &root.join("e2e/demo.ts"), &rest)
        }
        Some("bench") => {
            let script = bench::script(&shell, rest.first())?;
            build::all(&shell)?;
            if script.ends_with("find.ts") {
                cmd!(shell, "cargo build {NATIVE...} --bin find-lab").quiet().run()?;
            }
            hand_over(&shell, &caller, &script, &rest[1..])
        }
        _ => bail!("unknown command {command:?}; `./dev help` lists them"),
    }
}

/// Runs a script from where the user stands, so that their relative paths hold, and exits as it does.
fn hand_over(shell: &Shell, caller: &Path, script: &Path, arguments: &[OsString]) -> Result<()> {
    let tsx = shell.current_dir().join("node_modules/.bin/tsx");
    shell.change_dir(caller);
    let status = std::process::Command::from(cmd!(shell, "{tsx} {script} {arguments...}")).status()?;
    std::process::exit(status.code().unwrap_or(1))
}

/// The models download while the extension is put together.
fn build_with_models(shell: &Shell) -> Result<()> {
    build::programs(shell)?;
    step("Checking the models");
    let mut pull = std::process::Command::from(cmd!(shell, "dist/bin/browser-guide models pull")).spawn()?;
    let built = build::extension(shell);
    ensure!(pull.wait()?.success(), "the models could not be fetched");
    built
}

fn step(what: &str) {
    eprintln!("==> {what}");
}
