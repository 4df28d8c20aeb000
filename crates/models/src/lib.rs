//! Fetches, checks and converts models. Nothing here runs unless the user asks for a download.

mod catalogue;
mod download;
mod ggml;
mod speech;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

pub use catalogue::{Artifact, DEFAULT_SPEECH_MODEL, EMBEDDING_MODEL, Model, OTHER_MODELS, SPEECH_MODELS, catalogue};
pub use download::Hub;
pub use speech::SpeechModel;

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
    fn disk(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Disk { path: path.to_owned(), cause }
    }
}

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

impl Artifact {
    fn is_at(&self, path: &Path) -> bool {
        let mut hasher = Sha256::new();
        let copied = File::open(path).and_then(|mut file| io::copy(&mut file, &mut hasher));
        copied.is_ok() && format!("{:x}", hasher.finalize()) == self.sha256
    }
}
