//! Where Browser Guide keeps its files, and how it keeps them private.

mod create;
mod private_folder;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use create::create_private_folder;
pub use private_folder::{Access, FolderError, PrivateFolder};

#[derive(Debug, thiserror::Error)]
#[error("neither HOME nor {variable} is set")]
pub struct NoHome {
    pub variable: &'static str,
}

pub const DATA_VARIABLE: &str = "BROWSER_GUIDE_HOME";
pub const MODELS_VARIABLE: &str = "BROWSER_GUIDE_MODELS";

/// Settings, data and the log. XDG variables are ignored, because some MCP clients drop them.
pub fn data_folder() -> Result<PathBuf, NoHome> {
    folder(DATA_VARIABLE, ".config/browser-guide")
}

pub fn models_folder() -> Result<PathBuf, NoHome> {
    let usual = match std::env::consts::OS {
        "macos" => "Library/Caches/browser-guide/models",
        "windows" => "AppData/Local/browser-guide/models",
        _ => ".cache/browser-guide/models",
    };
    folder(MODELS_VARIABLE, usual)
}

/// Where `init` puts the programs and the extension. `os` is as in [`std::env::consts::OS`].
pub fn program_folder(os: &str, home: &Path) -> PathBuf {
    let parts: &[&str] = match os {
        "macos" => &["Library", "Application Support", "browser-guide"],
        "windows" => &["AppData", "Local", "Programs", "browser-guide"],
        _ => &[".local", "share", "browser-guide"],
    };
    parts.iter().fold(home.to_owned(), |path, part| path.join(part))
}

/// The folder that a variable names. An empty one names none.
pub fn chosen_folder(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn folder(variable: &'static str, under_home: &str) -> Result<PathBuf, NoHome> {
    // Part by part, so that a path on Windows is shown with one kind of separator.
    let under = |home: PathBuf| under_home.split('/').fold(home, |path, part| path.join(part));
    chosen_folder(variable).or_else(|| std::env::home_dir().map(under)).ok_or(NoHome { variable })
}

/// A reader sees the old file or the whole new one, whenever this process is killed.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn programs_go_where_each_system_keeps_a_users_own() {
        let folder = |os| program_folder(os, Path::new("/h"));
        assert_eq!(folder("linux"), Path::new("/h/.local/share/browser-guide"));
        assert_eq!(folder("macos"), Path::new("/h/Library/Application Support/browser-guide"));
        assert_eq!(folder("windows"), Path::new("/h/AppData/Local/Programs/browser-guide"));
    }

    #[test]
    fn folders_and_files_are_private() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("config/guide");
        create_private_folder(&folder).unwrap();
        create_private_folder(&folder).unwrap();
        PrivateFolder::open(&folder).unwrap().open_file("log", Access::Append).unwrap();
        write_atomically(&folder.join("data"), b"x").unwrap();

        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!([mode(&folder), mode(&folder.join("log")), mode(&folder.join("data"))], [0o700, 0o600, 0o600]);
        assert_eq!(folder.read_dir().unwrap().count(), 2);
    }
}
