//! Writes a build: a folder that holds `bin/` and `extension/`.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;
use xshell::{Shell, cmd};

use crate::cargo::{Profiles, QUICK, WASM_PACKAGES};
use crate::progress::step;

/// The programs that ship.
pub const PROGRAMS: [&str; 3] = ["browser-guide", "browser-guide-helper", "mcp-server"];
pub const GUARD: &str = "forbidden-api-guard";
/// Each TypeScript project of the extension, and the folder it is shipped in.
pub const SCRIPTS: [(&str, &str); 3] =
    [("extension/probe", "probe"), ("extension/worker", "worker"), ("extension/panel/boot", "panel")];
/// The probe's files that a reading runs nearly all of.
const READING_SCRIPTS: &str = "dom elements nodes tags facts attributes ink hues markers slices sheets hints tree crop \
    values shells choices fields cover look describe read patch watch journal readings main";
/// Has V8 compile a file in one pass when it is injected, and not function by function while a question waits.
/// It must come first, and `tsc` would put `"use strict"` before it.
const COMPILE_HINT: &str = "//# allFunctionsCalledOnLoad\n";

const DIST: Build = Build { profiles: QUICK, folder: "dist" };

pub fn quick(shell: &Shell) -> Result<()> {
    compile_quick(shell)?;
    DIST.extension(shell)
}

/// The models download while the extension is put together.
pub fn quick_with_models(shell: &Shell) -> Result<()> {
    compile_quick(shell)?;
    step("Checking the models");
    let mut pull = Command::from(cmd!(shell, "dist/bin/browser-guide models pull")).spawn()?;
    let built = DIST.extension(shell);
    ensure!(pull.wait()?.success(), "the models could not be fetched");
    built
}

fn compile_quick(shell: &Shell) -> Result<()> {
    step("Building the helper, the commands and the Wasm");
    // Each build has stretches that use one core, which the other fills.
    let mut wasm = Command::from(QUICK.wasm(shell, "build", &WASM_PACKAGES)).spawn()?;
    let native = DIST.programs(shell, &[PROGRAMS.as_slice(), &[GUARD]].concat());
    ensure!(wasm.wait()?.success(), "the Wasm did not compile");
    native
}

pub struct Build {
    pub profiles: Profiles,
    pub folder: &'static str,
}

impl Build {
    /// Compiles these programs, and copies them to `bin/`.
    pub fn programs(&self, shell: &Shell, names: &[&str]) -> Result<()> {
        self.profiles.native(shell, "build").args(names.iter().flat_map(|name| ["--bin", name])).quiet().run()?;
        let bin = shell.create_dir(Path::new(self.folder).join("bin"))?;
        for program in names.iter().map(|name| self.profiles.program(shell, name)) {
            // A binary that is running cannot be written to, but it can be replaced.
            shell.remove_path(bin.join(program.file_name().context("a program has a name")?))?;
            shell.copy_file(&program, &bin)?;
        }
        Ok(())
    }

    /// Needs the compiled Wasm, and the guard, which does not ship and so is always a quick build.
    pub fn extension(&self, shell: &Shell) -> Result<()> {
        step("Building the extension");
        let folder = shell.current_dir().join(self.folder);
        // It is put together to one side, so that a build never holds one that the guard refused.
        let (staged, extension) = (folder.join(".staged"), folder.join("extension"));
        shell.remove_path(&extension)?;
        shell.remove_path(&staged)?;
        assemble(shell, &self.profiles.wasm_folder(shell), &staged)?;
        shell.cmd(QUICK.program(shell, GUARD)).arg(&staged).quiet().run()?;
        Ok(std::fs::rename(staged, extension)?)
    }
}

fn assemble(shell: &Shell, wasm: &Path, out: &Path) -> Result<()> {
    copy_folder(shell, &shell.current_dir().join("extension/static"), out)?;
    for (project, folder) in SCRIPTS {
        cmd!(shell, "node_modules/.bin/tsc -p {project} --noCheck --outDir {out}/{folder}").quiet().run()?;
    }
    for script in READING_SCRIPTS.split(' ').map(|name| out.join(format!("probe/{name}.js"))) {
        shell.write_file(&script, COMPILE_HINT.to_owned() + &shell.read_file(&script)?)?;
    }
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
