//! Whether the data folder is its owner's alone.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use guide_store::Store;

use super::check::{Check, Link};
use crate::disk;
use crate::layout::System;

pub fn modes(system: &System, folder: &Path) -> Check {
    let shown = folder.display();
    let entries = match folder.read_dir() {
        Ok(entries) => entries,
        Err(error) if error.kind() == ErrorKind::NotFound => return Link::Modes.ok("Nothing is stored yet"),
        Err(error) => {
            return Link::Modes.broken(format!("{shown} cannot be used: {error}"), "make it a folder of yours");
        }
    };
    if system.os == "windows" {
        return if folder.starts_with(&system.home) {
            Link::Modes.ok(format!("{shown} is inside your user profile, which Windows keeps from other users"))
        } else {
            Link::Modes.unchecked(format!("{shown} is outside your user profile"), "see who may read it with `icacls`")
        };
    }
    let ours = entries.flatten().filter(|entry| Store::is_data_file(&entry.file_name().to_string_lossy()));
    let open_mode = |path: PathBuf| disk::mode(&path.metadata().ok()?).filter(|mode| mode & 0o077 != 0).zip(Some(path));
    match [folder.to_owned()].into_iter().chain(ours.map(|entry| entry.path())).find_map(open_mode) {
        Some((mode, path)) => Link::Modes.broken(
            format!("{} has mode {mode:o}, which lets other users in", path.display()),
            format!("run `chmod -R go= {shown}`"),
        ),
        None => Link::Modes.ok(format!("Only you can read {shown}")),
    }
}
