//! Writes `dist/extension/` and `dist/bin/`.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::{NATIVE, WASM, step};

const BINARIES: [&str; 4] = ["browser-guide", "browser-guide-helper", "mcp-server", "forbidden-api-guard"];
/// Each TypeScript project of the extension, and the folder it is shipped in.
pub const SCRIPTS: [(&str, &str); 3] =
    [("extension/probe", "probe"), ("extension/worker", "worker"), ("extension/panel/boot", "panel")];
/// The probe's files that a reading runs nearly all of.
const READING_SCRIPTS: [&str; 14] = [
    "dom",
    "elements",
    "tags",
    "facts",
    "ink",
    "markers",
    "slices",
    "crop",
    "tree",
    "read",
    "fingerprint",
    "watch",
    "readings",
    "main",
];
/// Has V8 compile a file in one pass when it is injected, and not function by function while a question waits.
/// It must come first, and `tsc` would put `"use strict"` before it.
const COMPILE_HINT: &str = "//# allFunctionsCalledOnLoad\n";

pub fn all(shell: &Shell) -> Result<()> {
    programs(shell)?;
    extension(shell)
}

pub fn target(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from))
}

pub fn programs(shell: &Shell) -> Result<()> {
    step("Building the helper, the commands and the Wasm");
    // Each build has stretches that use one core, which the other fills.
    let mut wasm = Command::from(cmd!(shell, "cargo build {WASM...}")).spawn()?;
    let wanted = BINARIES.into_iter().flat_map(|name| ["--bin", name]);
    let native = cmd!(shell, "cargo build {NATIVE...} {wanted...}").quiet().run();
    ensure!(wasm.wait()?.success(), "the Wasm did not compile");
    native?;
    shell.create_dir("dist/bin")?;
    for binary in BINARIES.map(|name| format!("{name}{EXE_SUFFIX}")) {
        // A binary that is running cannot be written to, but it can be replaced.
        shell.remove_path(format!("dist/bin/{binary}"))?;
        shell.copy_file(target(shell).join("release").join(&binary), "dist/bin")?;
    }
    Ok(())
}

/// Needs what `programs` makes: the Wasm, and the guard.
pub fn extension(shell: &Shell) -> Result<()> {
    step("Building the extension");
    // It is put together to one side, so that `dist/` never holds one that the guard refused.
    let staged = shell.current_dir().join("dist/.staged");
    shell.remove_path("dist/extension")?;
    shell.remove_path(&staged)?;
    assemble(shell, &target(shell), &staged)?;
    cmd!(shell, "dist/bin/forbidden-api-guard {staged}").quiet().run()?;
    Ok(std::fs::rename(staged, shell.current_dir().join("dist/extension"))?)
}

fn assemble(shell: &Shell, target: &Path, out: &Path) -> Result<()> {
    copy_folder(shell, &shell.current_dir().join("extension/static"), out)?;
    for (project, folder) in SCRIPTS {
        cmd!(shell, "node_modules/.bin/tsc -p {project} --noCheck --outDir {out}/{folder}").quiet().run()?;
    }
    for script in READING_SCRIPTS.map(|name| out.join(format!("probe/{name}.js"))) {
        shell.write_file(&script, COMPILE_HINT.to_owned() + &shell.read_file(&script)?)?;
    }
    let wasm = target.join("wasm32-unknown-unknown/wasm");
    shell.copy_file(wasm.join("guide_overlay.wasm"), out.join("worker/overlay.wasm"))?;
    Bindgen::new()
        .input_path(wasm.join("guide_panel.wasm"))
        .out_name("panel")
        .bundler(true)?
        .remove_name_section(true)
        .generate(out.join("panel"))?;
    let glue = out.join("panel/panel_bg.js");
    shell.write_file(&glue, crate::glue::confine(&shell.read_file(&glue)?))?;
    // This is the generated loader. `boot/main.ts` does its job.
    Ok(shell.remove_path(out.join("panel/panel.js"))?)
}

fn copy_folder(shell: &Shell, from: &Path, to: &Path) -> Result<()> {
    shell.create_dir(to)?;
    for path in shell.read_dir(from)? {
        let destination = to.join(path.file_name().context("a folder entry has a name")?);
        if path.is_dir() {
            copy_folder(shell, &path, &destination)?;
        } else {
            shell.copy_file(&path, destination)?;
        }
    }
    Ok(())
}
