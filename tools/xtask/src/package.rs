//! Writes `dist/packages/`.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use xshell::Shell;

use crate::{build, hand_over, step};

pub fn all(shell: &Shell, caller: &Path, arguments: &[OsString]) -> Result<()> {
    build::all(shell)?;
    step("Packing");
    // A tarball of an earlier version would be picked up with the new ones.
    shell.remove_path("dist/packages")?;
    hand_over(shell, caller, &shell.current_dir().join("installer/npm/pack.ts"), arguments)
}
