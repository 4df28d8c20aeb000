//! A model on this computer: finding it, checking it and pulling it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::catalogue::Model;
use crate::download::Hub;
use crate::error::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// Bytes on disk so far, of [`Model::download_size`].
    Fetched(u64),
    Converting,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unusable {
    Missing,
    Damaged,
}

impl Model {
    /// Whisper's models also go by their size alone, such as `base`.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.name.strip_prefix("whisper-") == Some(name)
    }

    /// Checks only the size, so that it is quick enough for every question.
    pub fn locate(&self, folder: &Path) -> Result<PathBuf, Unusable> {
        let path = folder.join(self.converted.name);
        match path.metadata() {
            Ok(metadata) if metadata.len() == self.converted.size => Ok(path),
            Ok(_) => Err(Unusable::Damaged),
            Err(_) => Err(Unusable::Missing),
        }
    }

    pub fn is_intact(&self, folder: &Path) -> bool {
        self.locate(folder).is_ok_and(|path| self.converted.is_at(&path))
    }

    pub fn download_size(&self) -> u64 {
        self.sources.iter().map(|source| source.size).sum()
    }

    /// Carries on from wherever an earlier attempt stopped.
    pub fn pull(&self, hub: &Hub, folder: &Path, report: &mut dyn FnMut(Progress)) -> Result<(), Error> {
        let staging = folder.join(format!("{}.partial", self.name));
        fs::create_dir_all(&staging).map_err(Error::disk(&staging))?;
        let lock = File::create(staging.join("lock")).map_err(Error::disk(&staging))?;
        lock.try_lock().map_err(|_| Error::Busy(staging.clone()))?;

        let mut before = 0;
        for source in self.sources {
            let path = format!("{}/resolve/{}/{}", self.repository, self.revision, source.name);
            hub.fetch(&path, source, &staging.join(source.name), &mut |bytes| {
                report(Progress::Fetched(before + bytes))
            })?;
            before += source.size;
        }
        report(Progress::Converting);
        let converted = (self.convert)(&staging)?;
        if format!("{:x}", Sha256::digest(&converted)) != self.converted.sha256 {
            return Err(Error::Checksum { name: self.converted.name });
        }
        let path = folder.join(self.converted.name);
        guide_paths::write_atomically(&path, &converted).map_err(Error::disk(&path))?;
        drop(lock);
        fs::remove_dir_all(&staging).map_err(Error::disk(&staging))
    }
}
