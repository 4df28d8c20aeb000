//! Ends a command with one of the repository's TypeScript programs.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use xshell::{Shell, cmd};

/// Runs a script from where the user stands, so that their relative paths hold, and exits as it does.
pub fn hand_over(shell: &Shell, caller: &Path, script: &Path, arguments: &[OsString]) -> Result<()> {
    let tsx = shell.current_dir().join("node_modules/.bin/tsx");
    shell.change_dir(caller);
    let status = Command::from(cmd!(shell, "{tsx} {script} {arguments...}")).status()?;
    std::process::exit(status.code().unwrap_or(1))
}
