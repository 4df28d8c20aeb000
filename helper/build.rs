//! On macOS the helper asks for the microphone in its own name, not the browser's. With no usage
//! description in the binary itself, the system refuses and shows no prompt.

use std::env;

fn main() -> Result<(), env::VarError> {
    println!("cargo::rerun-if-changed=Info.plist");
    if env::var("CARGO_CFG_TARGET_OS")? == "macos" {
        let plist = format!("{}/Info.plist", env::var("CARGO_MANIFEST_DIR")?);
        // One by one, since `-Wl` would split a path at its commas.
        for argument in ["-sectcreate", "__TEXT", "__info_plist", &plist] {
            println!("cargo::rustc-link-arg-bins=-Xlinker\ncargo::rustc-link-arg-bins={argument}");
        }
    }
    Ok(())
}
