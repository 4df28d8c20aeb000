//! Where things are: in a build or a package, in the stable copy, and on this system.

use std::env::consts::{EXE_SUFFIX, OS};
use std::path::{Path, PathBuf};

use crate::failure::Failure;

pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
pub const COMMAND: &str = "browser-guide";
pub const HELPER: &str = "browser-guide-helper";
pub const MCP_SERVER: &str = "mcp-server";
pub const PROGRAMS: [&str; 3] = [COMMAND, HELPER, MCP_SERVER];

/// All that paths depend on, so that those of every system can be tested on any.
pub struct System {
    /// As in [`std::env::consts::OS`].
    pub os: &'static str,
    pub home: PathBuf,
    /// `XDG_CONFIG_HOME`, which browsers follow on Linux.
    pub config: Option<PathBuf>,
    /// The folders of `PATH`.
    pub path: Vec<PathBuf>,
}

impl System {
    pub fn current() -> Result<Self, Failure> {
        let home = std::env::home_dir().filter(|home| home.is_absolute());
        Ok(Self {
            os: OS,
            home: home.ok_or_else(|| Failure::new("the home folder is not known", "set HOME to its full path"))?,
            config: guide_paths::chosen_folder("XDG_CONFIG_HOME").filter(|folder| folder.is_absolute()),
            path: std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect(),
        })
    }

    /// The copy that `init` makes, and that browsers and agents are pointed at.
    pub fn stable(&self) -> Layout {
        Layout(guide_paths::program_folder(self.os, &self.home))
    }

    pub fn find_program(&self, name: &str) -> Option<PathBuf> {
        self.path.iter().filter(|folder| folder.is_absolute()).map(|folder| folder.join(name)).find(|it| it.is_file())
    }
}

/// A folder with `bin/` and `extension/`. A build, a package and the stable copy all have this shape.
pub struct Layout(pub PathBuf);

impl Layout {
    pub fn program(&self, name: &str) -> PathBuf {
        self.0.join("bin").join(format!("{name}{EXE_SUFFIX}"))
    }

    pub fn extension(&self) -> PathBuf {
        self.0.join("extension")
    }
}

/// The program of that name in the folder that this one really is in.
pub fn beside_us(name: &str) -> Result<PathBuf, Failure> {
    let us = std::env::current_exe().and_then(|path| path.canonicalize());
    let us = us.map_err(|error| Failure::new(format!("could not find this program: {error}"), "run it again"))?;
    Ok(us.with_file_name(format!("{name}{EXE_SUFFIX}")))
}

/// Browsers and agents take a path as JSON text.
pub fn as_text(path: &Path) -> Result<&str, Failure> {
    let hint = "use a home folder whose name is UTF-8";
    path.to_str().ok_or_else(|| Failure::new(format!("the path {} cannot be written as text", path.display()), hint))
}

/// As it can be pasted into a shell: PowerShell on Windows.
pub fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain = |c: char| c.is_alphanumeric() || "/._-".contains(c) || cfg!(windows) && r":\".contains(c);
    if text.chars().all(is_plain) {
        return text;
    }
    format!("'{}'", text.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_quoted_only_where_a_shell_needs_it() {
        assert_eq!(quoted(Path::new("/home/zoë/.local/bin")), "/home/zoë/.local/bin");
        assert_eq!(quoted(Path::new("/home/it's $me")), r"'/home/it'\''s $me'");
    }
}
