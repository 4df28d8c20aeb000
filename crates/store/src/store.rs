//! The handle to the data folder. Each kind of file adds its own methods to it, in its own module.

use std::path::{Path, PathBuf};

use crate::file::{JsonFile, LARGEST};
use crate::folder::Folder;

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// It touches nothing until it is used.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn file(&self, name: &str) -> JsonFile {
        JsonFile { folder: self.folder.clone(), name: name.to_owned(), largest: LARGEST }
    }

    /// False too if the folder cannot be opened.
    pub(crate) fn contains(&self, name: &str) -> bool {
        matches!(Folder::open(&self.folder), Ok(Some(folder)) if folder.contains(name))
    }
}
