//! Why a private folder, or a file in it, was not used.

use std::io;

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("the folder belongs to another user, or to all users")]
    NotOwned,
    #[error("it is a link")]
    Link,
    #[error("it is not a file")]
    NotAFile,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl FolderError {
    pub fn is_not_found(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::NotFound)
    }
}
