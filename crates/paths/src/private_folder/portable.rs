//! A private folder by its path, for Windows. There the folder's access list keeps other users out.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use super::access::Access;
use super::error::FolderError;

pub struct Handle(PathBuf);

impl Handle {
    pub fn open(path: &Path) -> Result<Self, FolderError> {
        if !path.metadata()?.is_dir() {
            return Err(io::Error::from(io::ErrorKind::NotADirectory).into());
        }
        Ok(Self(path.to_owned()))
    }

    pub fn open_file(&self, name: &str, access: Access) -> Result<File, FolderError> {
        let path = self.0.join(name);
        match path.symlink_metadata() {
            Ok(found) if found.is_symlink() => return Err(FolderError::Link),
            Ok(found) if !found.is_file() => return Err(FolderError::NotAFile),
            _ => {}
        }
        let mut options = OpenOptions::new();
        match access {
            Access::Read => options.read(true),
            Access::Write => options.write(true).create(true),
            Access::Append => options.append(true).create(true),
        };
        Ok(options.open(path)?)
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.join(name).symlink_metadata().is_ok()
    }

    pub fn file_names(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in self.0.read_dir()? {
            let entry = entry?;
            if entry.file_type().is_ok_and(|kind| kind.is_file()) {
                names.extend(entry.file_name().into_string());
            }
        }
        Ok(names)
    }

    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }
}
