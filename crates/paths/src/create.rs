//! Creates a folder that only its owner can read.

use std::fs::DirBuilder;
use std::io;
use std::path::Path;
use std::process::Command;

/// Creates the folder for its owner alone. Missing parents get the usual mode.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        std::fs::create_dir_all(parent)?;
    }
    let needs_list = cfg!(windows) && !path.exists();
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)?;
    // If the list cannot be set, the folder is removed, or the next run would take it for private.
    if needs_list { grant_to_owner_alone(path).inspect_err(|_| _ = std::fs::remove_dir(path)) } else { Ok(()) }
}

/// Windows has no modes. The folder gets an access list with one entry, which its files inherit.
fn grant_to_owner_alone(folder: &Path) -> io::Result<()> {
    let variable = |name| std::env::var(name).map_err(|_| io::Error::other(format!("{name} is not set")));
    let grant = format!(r"{}\{}:(OI)(CI)F", variable("USERDOMAIN")?, variable("USERNAME")?);
    let icacls = Path::new(&variable("SystemRoot")?).join(r"System32\icacls.exe");
    // `output` keeps its words off the helper's standard output, which carries frames.
    let ran = Command::new(icacls).arg(folder).args(["/inheritance:r", "/grant:r", &grant]).output()?;
    if ran.status.success() { Ok(()) } else { Err(io::Error::other("icacls could not make it private")) }
}
