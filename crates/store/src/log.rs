//! `helper.log`, and the one before it.

use std::io::Write;

use guide_paths::Access;

use crate::error::StoreError;
use crate::folder::Folder;
use crate::store::Store;

pub(crate) const FILE: &str = "helper.log";
pub(crate) const PREVIOUS: &str = "helper.log.1";

impl Store {
    /// A helper starts its log before anything else.
    pub fn has_helper_run(&self) -> bool {
        self.contains(FILE)
    }

    /// Empty if there is none yet.
    pub fn log(&self) -> Result<String, StoreError> {
        const LARGEST: u64 = 16 << 20;
        let bytes = Folder::open(self.folder())?.map(|folder| folder.read(FILE, LARGEST)).transpose()?;
        Ok(String::from_utf8_lossy(&bytes.flatten().unwrap_or_default()).into_owned())
    }

    /// Creates the data folder if it is missing, and checks that the log can be written.
    pub fn start_log(&self) -> Result<(), StoreError> {
        Folder::create(self.folder())?.open_file(FILE, Access::Append).map(drop)
    }

    /// A log that would pass `largest` bytes first replaces the previous one. The file is opened for each
    /// line, since the helper of another profile may have rotated it. A purged folder is not made again.
    pub fn append_to_log(&self, line: &[u8], largest: u64) -> Result<(), StoreError> {
        let Some(folder) = Folder::open(self.folder())? else { return Ok(()) };
        let mut log = folder.open_file(FILE, Access::Append)?;
        if log.metadata().is_ok_and(|log| log.len() + line.len() as u64 > largest) {
            folder.rename(FILE, PREVIOUS)?;
            log = folder.open_file(FILE, Access::Append)?;
        }
        log.write_all(line).map_err(|error| folder.error(FILE, error))
    }
}
