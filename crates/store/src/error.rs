//! Why a file in the data folder could not be used.

use std::fmt;
use std::io::ErrorKind;
use std::path::PathBuf;

use guide_paths::FolderError;
use guide_protocol::notice::{DiskError, FileProblem, HelperNotice};

/// It never quotes the file, which may hold a key.
#[derive(Clone, Debug, PartialEq)]
pub struct StoreError {
    pub path: PathBuf,
    pub problem: FileProblem,
}

impl StoreError {
    pub(crate) fn disk(path: PathBuf, error: impl Into<FolderError>) -> Self {
        let error = match error.into() {
            FolderError::NotOwned => DiskError::NotOwned,
            FolderError::Link => DiskError::Link,
            FolderError::NotAFile => DiskError::NotAFile,
            FolderError::Io(error) => match error.kind() {
                ErrorKind::PermissionDenied => DiskError::NoPermission,
                ErrorKind::StorageFull | ErrorKind::QuotaExceeded => DiskError::DiskFull,
                ErrorKind::ReadOnlyFilesystem => DiskError::ReadOnly,
                ErrorKind::NotFound => DiskError::NotFound,
                ErrorKind::NotADirectory => DiskError::NotAFolder,
                ErrorKind::IsADirectory => DiskError::NotAFile,
                _ => DiskError::Other { code: error.raw_os_error() },
            },
        };
        Self { path, problem: FileProblem::Disk { error } }
    }
}

impl From<StoreError> for HelperNotice {
    fn from(error: StoreError) -> Self {
        Self::File { file: error.path.display().to_string(), problem: error.problem }
    }
}

/// The sentence that the panel would show, for the commands and the log.
impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&guide_i18n::helper_notice(&self.clone().into()))
    }
}

impl std::error::Error for StoreError {}
