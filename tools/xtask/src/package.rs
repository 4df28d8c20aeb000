//! Writes `dist/packages/` from an optimised build, and tests what it wrote.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::build::{Build, GUARD, PROGRAMS};
use crate::cargo::{OPTIMISED, QUICK, WASM_PACKAGES};
use crate::progress::step;

const BUILD: Build = Build { profiles: OPTIMISED, folder: "dist/optimised" };
const OUT: &str = "dist/packages";

pub fn all(shell: &Shell, caller: &Path, arguments: &[OsString]) -> Result<()> {
    let binaries = binaries_folder(caller, arguments)?;
    // A tarball of an earlier version would be picked up with the new ones.
    shell.remove_path(OUT)?;
    step("Building the guard");
    QUICK.native(shell, "build").args(["--bin", GUARD]).quiet().run()?;
    if binaries.is_none() {
        step("Building the optimised programs");
        BUILD.programs(shell, &PROGRAMS)?;
    }
    step("Building the optimised Wasm");
    for package in WASM_PACKAGES {
        // Cargo leaves out LTO for a crate that is an rlib too, as the overlay is for its tests.
        OPTIMISED.wasm(shell, "rustc", &[package]).args(["--crate-type", "cdylib"]).quiet().run()?;
    }
    BUILD.extension(shell)?;
    shrink_overlay(shell)?;

    step("Packing");
    let build = BUILD.folder;
    let mut pack = cmd!(shell, "node --import tsx installer/npm/pack.ts --build {build} --out {OUT}");
    if let Some(binaries) = binaries {
        pack = pack.arg("--binaries").arg(binaries);
    }
    pack.quiet().run().context("the packages could not be written")?;

    step("Testing the packages");
    let test = cmd!(shell, "node --import tsx --test --test-reporter=spec e2e/package/package.test.js");
    test.quiet().run().context("the packages failed a test, so do not release them; see above")
}

/// wasm-opt takes off about a tenth, and the names of the functions.
fn shrink_overlay(shell: &Shell) -> Result<()> {
    step("Shrinking overlay.wasm");
    let overlay = Path::new(BUILD.folder).join("extension/worker/overlay.wasm");
    // The lowest addresses are the far end of the stack, and the module makes its own memory.
    let flags = ["-Oz", "--low-memory-unused", "--zero-filled-memory", "--strip-producers"];
    Ok(cmd!(shell, "node_modules/.bin/wasm-opt {flags...} {overlay} -o {overlay}").quiet().run()?)
}

/// Programs that were built elsewhere, in a folder for each platform.
fn binaries_folder(caller: &Path, arguments: &[OsString]) -> Result<Option<PathBuf>> {
    let folder = match arguments {
        [] => return Ok(None),
        [flag, folder] if flag == "--binaries" => Some(folder.as_os_str()),
        [joined] => joined.to_str().and_then(|joined| joined.strip_prefix("--binaries=")).map(AsRef::as_ref),
        _ => None,
    };
    match folder.map(|folder| caller.join(folder)) {
        Some(folder) if folder.is_dir() => Ok(Some(folder)),
        Some(folder) => bail!("{} is not a folder\n\nhint: name one that holds, say, linux-x64/", folder.display()),
        None => bail!("unexpected arguments {arguments:?}\n\nhint: run `./dev package [--binaries DIR]`"),
    }
}
