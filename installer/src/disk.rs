//! Replacing and removing files, one of which may be a program that is running.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, print};

/// Far deeper than the extension. It ends a loop of links.
const DEEPEST: usize = 16;

/// A reader sees the old file or the whole new one, and a running program keeps the old one.
/// Says whether anything changed.
pub fn place(path: &Path, contents: &[u8], is_program: bool) -> io::Result<bool> {
    let is_same = fs::read(path).is_ok_and(|old| old == contents);
    if is_same {
        return set_mode(path, is_program).map(|()| false);
    }
    let draft = draft_of(path);
    let placed = fs::write(&draft, contents).and_then(|()| set_mode(&draft, is_program)).and_then(|()| {
        fs::rename(&draft, path).or_else(|error| move_running(path, error).and_then(|()| fs::rename(&draft, path)))
    });
    placed.map(|()| true).inspect_err(|_| _ = fs::remove_file(&draft))
}

/// A file that is not there is no error.
pub fn discard(path: &Path) -> io::Result<()> {
    // An `init` that was killed may have left one.
    let _ = fs::remove_file(draft_of(path));
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => move_running(path, error),
        _ => Ok(()),
    }
}

fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("draft")
}

/// Windows neither overwrites nor deletes a running program, but lets it move within its drive.
fn move_running(path: &Path, refusal: io::Error) -> io::Result<()> {
    if path.extension().is_none_or(|extension| extension != "exe") {
        return Err(refusal);
    }
    let names = (1..).map(|number| std::env::temp_dir().join(format!("browser-guide-{number}.old")));
    // One that can be deleted has stopped running since.
    let is_free = |name: &PathBuf| fs::remove_file(name).is_ok() || !name.exists();
    fs::rename(path, names.into_iter().find(is_free).unwrap_or_default()).map_err(|_| refusal)
}

#[cfg(unix)]
fn set_mode(path: &Path, is_program: bool) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(if is_program { 0o755 } else { 0o644 }))
}

#[cfg(not(unix))]
fn set_mode(_path: &Path, _is_program: bool) -> io::Result<()> {
    Ok(())
}

/// Its permission bits, on a system that has them.
pub fn mode(metadata: &fs::Metadata) -> Option<u32> {
    cfg_select! {
        unix => Some(std::os::unix::fs::MetadataExt::mode(metadata) & 0o777),
        _ => {
            let _ = metadata;
            None
        }
    }
}

pub fn link(target: &Path, link: &Path) -> io::Result<()> {
    cfg_select! {
        windows => std::os::windows::fs::symlink_file(target, link),
        _ => std::os::unix::fs::symlink(target, link),
    }
}

/// Every file under a folder, by its path within it, in order.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut waiting) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(within) = waiting.pop() {
        if within.components().count() > DEEPEST {
            return Err(io::Error::other(format!("it has folders more than {DEEPEST} deep")));
        }
        for entry in folder.join(&within).read_dir()? {
            let entry = entry?;
            if entry.path().is_dir() { &mut waiting } else { &mut files }.push(within.join(entry.file_name()));
        }
    }
    files.sort();
    Ok(files)
}

/// Makes changes and reports them, or in a dry run only reports them.
#[derive(Clone, Copy)]
pub struct Changes {
    pub is_dry: bool,
}

impl Changes {
    /// `verbs` are as in "Removed" and "Would remove".
    pub fn report(self, verbs: [&str; 2], what: impl std::fmt::Display) -> Result<(), Failure> {
        print(format_args!("{} {what}", verbs[usize::from(self.is_dry)]))
    }

    pub fn report_removal(self, what: impl std::fmt::Display) -> Result<(), Failure> {
        self.report(["Removed", "Would remove"], what)
    }

    pub fn discard(self, path: &Path) -> Result<(), Failure> {
        if self.is_dry { Ok(()) } else { discard(path).map_err(Failure::disk("remove", path)) }
    }

    /// A folder that something else has been put in stays.
    pub fn remove_if_empty(self, folder: &Path) {
        if !self.is_dry {
            let _ = fs::remove_dir(folder);
        }
    }
}
