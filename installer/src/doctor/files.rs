//! Whether the data folder is its owner's alone.

use std::path::{Path, PathBuf};

use guide_paths::PrivateFolder;
use guide_store::Store;

use super::check::{Check, Link};
use crate::disk;
use crate::layout::System;

pub fn modes(system: &System, folder: &Path) -> Check {
    let shown = folder.display();
    let unusable = |error| Link::Modes.broken(format!("{shown} cannot be used: {error}"), "make it a folder of yours");
    let private = match PrivateFolder::open(folder) {
        Ok(private) => private,
        Err(error) if error.is_not_found() => return Link::Modes.ok("Nothing is stored yet"),
        Err(error) => return unusable(error),
    };
    if system.os == "windows" {
        return if folder.starts_with(&system.home) {
            Link::Modes.ok(format!("{shown} is inside your user profile, which Windows keeps from other users"))
        } else {
            Link::Modes.unchecked(format!("{shown} is outside your user profile"), "see who may read it with `icacls`")
        };
    }
    // Opening the folder has closed it to others, so only the files are left to check.
    let names = match private.file_names() {
        Ok(names) => names,
        Err(error) => return unusable(error),
    };
    let open_mode =
        |path: PathBuf| disk::mode(&path.symlink_metadata().ok()?).filter(|mode| mode & 0o077 != 0).zip(Some(path));
    match names.iter().filter(|name| Store::is_data_file(name)).map(|name| folder.join(name)).find_map(open_mode) {
        Some((mode, path)) => Link::Modes.broken(
            format!("{} has mode {mode:o}, which lets other users in", path.display()),
            format!("run `chmod -R go= {shown}`"),
        ),
        None => Link::Modes.ok(format!("Only you can read {shown}")),
    }
}
