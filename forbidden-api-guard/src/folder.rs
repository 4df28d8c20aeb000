//! A folder, read into memory.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

const MOST_BYTES: u64 = 512 << 20;

/// Every file, by its path from the folder's root.
#[derive(Clone, Default)]
pub struct Folder(pub BTreeMap<String, Vec<u8>>);

impl Folder {
    pub fn read(root: &Path) -> io::Result<Self> {
        if !root.metadata()?.is_dir() {
            return Err(io::Error::other("it is not a folder"));
        }
        let mut files = BTreeMap::new();
        let mut total = 0;
        for entry in walkdir::WalkDir::new(root).follow_links(true).min_depth(1) {
            let entry = entry?;
            if entry.file_type().is_dir() {
                continue;
            }
            let relative = entry.path().strip_prefix(root).map_err(io::Error::other)?;
            let name = relative.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            if !entry.file_type().is_file() {
                return Err(io::Error::other(format!("{name} is not a plain file")));
            }
            total += entry.metadata()?.len();
            if total > MOST_BYTES {
                return Err(io::Error::other(format!("it holds more than {} MiB", MOST_BYTES >> 20)));
            }
            files.insert(name, std::fs::read(entry.path())?);
        }
        Ok(Self(files))
    }

    pub(crate) fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.get(name).map(Vec::as_slice)
    }
}
