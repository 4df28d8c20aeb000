//! The commands behind `./dev`, which installs the tools and then runs this.

mod bench;
mod build;
mod cargo;
mod check;
mod cycles;
mod glue;
mod package;
mod progress;
mod script;

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};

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
        Some("build") => build::quick(&shell),
        Some("install") => {
            build::quick(&shell)?;
            let command = root.join("dist/bin/browser-guide");
            shell.change_dir(&caller);
            // It may ask a question, and `Cmd::run` gives it no input.
            ensure!(
                Command::from(cmd!(shell, "{command} init {rest...}")).status()?.success(),
                "nothing was installed"
            );
            Ok(())
        }
        Some("servers") => build::quick_with_models(&shell).and_then(|()| check::servers(&shell)),
        Some("package") => package::all(&shell, &caller, &rest),
        Some("lint") => check::formats(&shell).and_then(|()| check::lints(&shell)),
        Some("cycles") => cycles::check(&shell),
        Some("fmt") => check::format(&shell),
        Some("test") => {
            check::formats(&shell)?;
            build::quick_with_models(&shell)?;
            check::all(&shell)
        }
        Some(check::WITHOUT_BROWSER) => check::without_browser(&shell),
        Some("demo") => {
            build::quick_with_models(&shell)?;
            script::hand_over(&shell, &caller, &root.join("e2e/demo.ts"), &rest)
        }
        Some("bench") => bench::run(&shell, &caller, &rest),
        _ => bail!("unknown command {command:?}; `./dev help` lists them"),
    }
}
