//! What cargo is asked to build, with which profiles, and where it puts the result.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use xshell::{Cmd, Shell, cmd};

const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// Every cargo command names the same packages, so that their dependencies get the same features and
/// are compiled once.
const NATIVE_PACKAGES: [&str; 5] = ["--workspace", "--exclude", "xtask", "--exclude", "guide-panel"];
pub const WASM_PACKAGES: [&str; 2] = ["guide-overlay", "guide-panel"];

/// Two profiles of `Cargo.toml`: one for this machine's programs and one for the Wasm.
#[derive(Clone, Copy)]
pub struct Profiles {
    native: &'static str,
    wasm: &'static str,
}

/// For tests, lints and the demo.
pub const QUICK: Profiles = Profiles { native: "release", wasm: "wasm" };
/// For the packages.
pub const OPTIMISED: Profiles = Profiles { native: "dist", wasm: "dist-wasm" };

impl Profiles {
    pub fn native<'a>(self, shell: &'a Shell, subcommand: &str) -> Cmd<'a> {
        let profile = self.native;
        cmd!(shell, "cargo {subcommand} --locked --profile {profile} {NATIVE_PACKAGES...}")
    }

    pub fn wasm<'a>(self, shell: &'a Shell, subcommand: &str, packages: &[&str]) -> Cmd<'a> {
        let profile = self.wasm;
        cmd!(shell, "cargo {subcommand} --locked --profile {profile} --target {WASM_TARGET}")
            .args(packages.iter().flat_map(|package| ["-p", package]))
    }

    pub fn program(self, shell: &Shell, name: &str) -> PathBuf {
        target(shell).join(self.native).join(format!("{name}{EXE_SUFFIX}"))
    }

    pub fn wasm_folder(self, shell: &Shell) -> PathBuf {
        target(shell).join(WASM_TARGET).join(self.wasm)
    }
}

pub fn target(shell: &Shell) -> PathBuf {
    shell.current_dir().join(shell.var_os("CARGO_TARGET_DIR").map_or("target".into(), PathBuf::from))
}
