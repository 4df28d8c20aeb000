//! A folder that is its user's alone, and the only way to the files in it.
//!
//! The path to the folder may pass through links, as dotfile managers arrange. Inside the folder no
//! link is followed, and only ordinary files are opened.

mod access;
mod error;
#[cfg(not(unix))]
mod portable;
#[cfg(unix)]
mod unix;

use std::fs::File;
use std::path::Path;

pub use access::Access;
pub use error::FolderError;
#[cfg(not(unix))]
use portable::Handle;
#[cfg(unix)]
use unix::Handle;

use crate::create::create_private_folder;

/// Each `name` is one file's name, with no separator in it.
pub struct PrivateFolder(Handle);

impl PrivateFolder {
    /// On Unix, it refuses another user's folder, and takes away any access that others have to this user's.
    pub fn open(path: &Path) -> Result<Self, FolderError> {
        Handle::open(path).map(Self)
    }

    /// As [`Self::open`], after creating the folder if it is missing.
    pub fn create(path: &Path) -> Result<Self, FolderError> {
        match Self::open(path) {
            Err(error) if error.is_not_found() => {
                create_private_folder(path)?;
                Self::open(path)
            }
            opened => opened,
        }
    }

    pub fn open_file(&self, name: &str, access: Access) -> Result<File, FolderError> {
        self.0.open_file(name, access)
    }

    /// Whether anything has that name, even a link that leads nowhere.
    pub fn contains(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    /// The names of the ordinary files.
    pub fn file_names(&self) -> Result<Vec<String>, FolderError> {
        Ok(self.0.file_names()?)
    }

    /// Replaces whatever is at `to`. A link is moved or replaced itself.
    pub fn rename(&self, from: &str, to: &str) -> Result<(), FolderError> {
        Ok(self.0.rename(from, to)?)
    }

    /// A link is removed itself, and a file that is not there counts as removed.
    pub fn remove(&self, name: &str) -> Result<(), FolderError> {
        match self.0.remove(name).map_err(FolderError::from) {
            Err(error) if error.is_not_found() => Ok(()),
            removed => removed,
        }
    }
}
