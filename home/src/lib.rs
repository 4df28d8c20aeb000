//! Where Browser Guide keeps its files, and how it keeps them private.

use std::ffi::OsString;
use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
#[error("neither HOME nor {variable} is set")]
pub struct NoHome {
    pub variable: &'static str,
}

/// Settings, data and the log. XDG variables are ignored, because some MCP clients drop them.
pub fn data_folder() -> Result<PathBuf, NoHome> {
    folder("BROWSER_GUIDE_HOME", ".config/browser-guide")
}

pub fn models_folder() -> Result<PathBuf, NoHome> {
    let usual = match std::env::consts::OS {
        "macos" => "Library/Caches/browser-guide/models",
        "windows" => "AppData/Local/browser-guide/models",
        _ => ".cache/browser-guide/models",
    };
    folder("BROWSER_GUIDE_MODELS", usual)
}

fn folder(variable: &'static str, under_home: &str) -> Result<PathBuf, NoHome> {
    let chosen = std::env::var_os(variable).filter(|value: &OsString| !value.is_empty());
    chosen.map(PathBuf::from).or_else(|| Some(std::env::home_dir()?.join(under_home))).ok_or(NoHome { variable })
}

/// Creates the folder for its owner alone. Missing parents get the usual mode.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    if let Some(parent) = path.parent() {
        std::fs::create_dir_all(parent)?;
    }
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// A new file is its owner's alone from the moment it exists.
pub fn append_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)
}

/// A reader sees the old file or the whole new one, whenever this process is killed.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn folders_and_files_are_private() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("config/guide");
        create_private_folder(&folder).unwrap();
        create_private_folder(&folder).unwrap();
        append_private(&folder.join("log")).unwrap();
        write_atomically(&folder.join("data"), b"x").unwrap();

        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!([mode(&folder), mode(&folder.join("log")), mode(&folder.join("data"))], [0o700, 0o600, 0o600]);
        assert_eq!(folder.read_dir().unwrap().count(), 2);
    }
}
