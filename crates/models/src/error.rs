//! Why a model could not be fetched.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("could not fetch {url}: {cause}")]
    Network { url: String, cause: String },
    #[error("{name} is not the file that was expected: its checksum differs")]
    Checksum { name: &'static str },
    #[error("could not convert the model: {0}")]
    Convert(String),
    #[error("could not use {path}: {cause}")]
    Disk { path: PathBuf, cause: io::Error },
    #[error("another download is already using {0}")]
    Busy(PathBuf),
}

impl Error {
    pub(crate) fn disk(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Disk { path: path.to_owned(), cause }
    }
}
