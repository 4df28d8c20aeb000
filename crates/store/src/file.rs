//! One versioned JSON object on disk.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Map, Value};

const VERSION: u64 = 1;
const LARGEST: u64 = 16 << 20;

pub(crate) type Object = Map<String, Value>;

/// None of these quotes the file, which may hold a key.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} is damaged: it isn’t valid JSON at line {line}. It was moved to {}. Mend it and move it back, or start afresh.", .file.display(), .aside.display())]
    SetAside { file: PathBuf, line: usize, aside: PathBuf },
    #[error("{} was written by a newer Browser Guide, and is left alone. Update the helper.", .0.display())]
    Newer(PathBuf),
    #[error("{} has a value that isn’t understood, and is left alone: {}. Mend or remove that entry.", .0.display(), .1)]
    Invalid(PathBuf, String),
    #[error("{} couldn’t be used: {}. Check that it’s yours and that the disk has room.", .0.display(), .1)]
    Disk(PathBuf, io::Error),
    #[error("{} is damaged at line {}. Switch sharing off and on in the Browser Guide panel, which writes it afresh.", .0.display(), .1)]
    Damaged(PathBuf, usize),
    #[error("{} can hold at most {} MB. Share fewer pages or images with agents.", .0.display(), .1 >> 20)]
    TooLarge(PathBuf, u64),
}

pub(crate) struct JsonFile(pub PathBuf);

impl JsonFile {
    /// A file that is not there is empty. Writes are atomic, so reading needs no lock.
    pub fn read(&self) -> Result<Object, StoreError> {
        match self.parse()? {
            Ok(object) => Ok(object),
            Err(_) => self.lock().and_then(|_lock| self.parse_or_set_aside()),
        }
    }

    /// Absent if it cannot be read. It changes nothing, whatever it finds.
    pub fn peek(&self) -> Option<Object> {
        self.parse().ok()?.ok()
    }

    pub fn update<T>(&self, edit: impl FnOnce(&mut Object) -> Result<T, StoreError>) -> Result<T, StoreError> {
        let _lock = self.lock()?;
        let before = self.parse_or_set_aside()?;
        let mut object = before.clone();
        let result = edit(&mut object)?;
        if object != before {
            self.write(object).map_err(|error| self.disk(error))?;
        }
        Ok(result)
    }

    /// For a file that has one writer, who has all of it. With no `object`, removes it.
    pub fn replace(&self, object: Option<Object>) -> Result<(), StoreError> {
        if object.is_none() && !self.0.exists() && !self.draft().exists() {
            return Ok(());
        }
        let _lock = self.lock()?;
        // Only a newer file is worth more than what replaces it.
        if let Err(error @ StoreError::Newer(_)) = self.parse() {
            return Err(error);
        }
        match object {
            Some(object) => self.write(object),
            None => remove(&self.draft()).and(remove(&self.0)),
        }
        .map_err(|error| self.disk(error))
    }

    /// Whether a file's name with this added is that file, or one that is kept beside it.
    pub fn is_own_ending(ending: &str) -> bool {
        matches!(ending, "" | ".lock" | ".draft") || ending.starts_with(".damaged-")
    }

    /// The inner error is the line at which the file is damaged.
    fn parse(&self) -> Result<Result<Object, usize>, StoreError> {
        let parsed = match read_bounded(&self.0) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Object::new()),
            bytes => parse_object(&bytes.map_err(|error| self.disk(error))?),
        };
        match parsed.as_ref().ok().and_then(|object| object.get("version")).map(Value::as_f64) {
            Some(Some(version)) if version > VERSION as f64 => Err(StoreError::Newer(self.0.clone())),
            Some(None) => Err(StoreError::Invalid(self.0.clone(), "version".to_owned())),
            _ => Ok(parsed),
        }
    }

    /// Needs the lock.
    fn parse_or_set_aside(&self) -> Result<Object, StoreError> {
        self.parse()?.or_else(|line| {
            let mut names = (1..).map(|number| self.0.with_added_extension(format!("damaged-{number}")));
            let aside = names.find(|name| !name.exists()).unwrap_or_default();
            fs::rename(&self.0, &aside).map_err(|error| self.disk(error))?;
            Err(StoreError::SetAside { file: self.0.clone(), line, aside })
        })
    }

    /// The system lets go of it when this process ends, however it ends.
    pub fn lock(&self) -> Result<File, StoreError> {
        let lock = || {
            guide_paths::create_private_folder(self.0.parent().unwrap_or(Path::new(".")))?;
            let lock = guide_paths::open_private(&self.0.with_added_extension("lock"))?;
            lock.lock().map(|()| lock)
        };
        lock().map_err(|error| self.disk(error))
    }

    /// Needs the lock.
    fn write(&self, mut object: Object) -> io::Result<()> {
        object.insert("version".to_owned(), VERSION.into());
        self.write_bytes(&within_limit(serde_json::to_vec_pretty(&object)?)?, true)
    }

    /// Needs the lock. `is_durable` is whether it must outlast a power cut.
    pub fn write_bytes(&self, bytes: &[u8], is_durable: bool) -> io::Result<()> {
        let write = || {
            remove(&self.draft())?;
            let mut draft = guide_paths::append_private(&self.draft())?;
            draft.write_all(bytes)?;
            if is_durable {
                draft.sync_all()?;
            }
            fs::rename(self.draft(), &self.0)
        };
        // Half a draft would keep a full disk full.
        write().inspect_err(|_| _ = remove(&self.draft()))
    }

    /// Its name is fixed, so a kill leaves no copy of a key behind for longer than until the next write.
    pub fn draft(&self) -> PathBuf {
        self.0.with_added_extension("draft")
    }

    pub fn disk(&self, error: io::Error) -> StoreError {
        StoreError::Disk(self.0.clone(), error)
    }
}

pub(crate) fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)?;
    within_limit(bytes)
}

fn within_limit(bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    if bytes.len() as u64 > LARGEST { Err(io::Error::other("it is larger than 16 MB")) } else { Ok(bytes) }
}

/// A file that is not there counts as removed.
pub(crate) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// The fields of a struct.
pub(crate) fn as_object(value: &impl Serialize) -> Object {
    match serde_json::to_value(value) {
        Ok(Value::Object(object)) => object,
        _ => unreachable!("a struct is written as an object"),
    }
}

/// Text as editors save it: with a byte order mark, or in UTF-16.
pub(crate) fn as_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    let from_utf16 = |pairs: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = pairs.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units).into_bytes().into()
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => from_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => from_utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => rest.into(),
    }
}

/// A file with nothing in it yet is empty. The error is the line that it could not read.
pub(crate) fn parse_object(bytes: &[u8]) -> Result<Object, usize> {
    let utf8 = as_utf8(bytes);
    if utf8.trim_ascii().is_empty() {
        Ok(Object::new())
    } else {
        serde_json::from_slice(&utf8).map_err(|error| error.line())
    }
}
