//! One versioned JSON object in the data folder.

use std::fs::File;
use std::path::PathBuf;

use guide_protocol::notice::FileProblem;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::error::StoreError;
use crate::folder::{Folder, draft_of};

const VERSION: u64 = 1;
pub(crate) const LARGEST: u64 = 16 << 20;

pub(crate) type Object = Map<String, Value>;

pub(crate) struct JsonFile {
    pub folder: PathBuf,
    pub name: String,
    /// In bytes.
    pub largest: u64,
}

/// The data folder, while one file's lock is held.
pub(crate) struct Locked {
    pub folder: Folder,
    _lock: File,
}

impl JsonFile {
    /// A file that is not there is empty. Writes are atomic, so reading needs no lock.
    pub fn read(&self) -> Result<Object, StoreError> {
        match self.parse_unlocked()? {
            Ok(object) => Ok(object),
            Err(_) => self.parse_or_set_aside(&self.lock()?),
        }
    }

    /// Absent if the file cannot be read. Unlike `read`, it never sets a file aside.
    pub fn peek(&self) -> Option<Object> {
        self.parse_unlocked().ok()?.ok()
    }

    pub fn update<T>(&self, edit: impl FnOnce(&mut Object) -> Result<T, StoreError>) -> Result<T, StoreError> {
        let locked = self.lock()?;
        let before = self.parse_or_set_aside(&locked)?;
        let mut object = before.clone();
        let result = edit(&mut object)?;
        if object != before {
            self.write(&locked, object)?;
        }
        Ok(result)
    }

    /// Replaces the whole file, unless a newer release wrote it. With no `object`, removes it.
    pub fn replace(&self, object: Option<Object>) -> Result<(), StoreError> {
        if object.is_none() && !self.exists()? {
            return Ok(());
        }
        let locked = self.lock()?;
        if let Err(error @ StoreError { problem: FileProblem::Newer, .. }) = self.parse(&locked.folder) {
            return Err(error);
        }
        match object {
            Some(object) => self.write(&locked, object),
            None => locked.folder.remove(&draft_of(&self.name)).and(locked.folder.remove(&self.name)),
        }
    }

    /// A draft counts, since a writer that was killed may have left only that.
    pub fn exists(&self) -> Result<bool, StoreError> {
        let folder = Folder::open(&self.folder)?;
        Ok(folder.is_some_and(|folder| folder.contains(&self.name) || folder.contains(&draft_of(&self.name))))
    }

    /// Whether a file's name with this added is that file, or one that is kept beside it.
    pub fn is_own_ending(ending: &str) -> bool {
        matches!(ending, "" | ".lock" | ".draft") || ending.starts_with(".damaged-")
    }

    pub fn lock(&self) -> Result<Locked, StoreError> {
        let folder = Folder::create(&self.folder)?;
        Ok(Locked { _lock: folder.lock(&format!("{}.lock", self.name))?, folder })
    }

    pub fn error(&self, problem: FileProblem) -> StoreError {
        StoreError { path: self.folder.join(&self.name), problem }
    }

    fn parse_unlocked(&self) -> Result<Result<Object, usize>, StoreError> {
        Folder::open(&self.folder)?.map_or(Ok(Ok(Object::new())), |folder| self.parse(&folder))
    }

    /// The inner error is the line at which the file is damaged.
    fn parse(&self, folder: &Folder) -> Result<Result<Object, usize>, StoreError> {
        let bytes = folder.read(&self.name, self.largest)?.unwrap_or_default();
        self.check_size(&bytes)?;
        let parsed = parse_object(&bytes);
        match parsed.as_ref().ok().and_then(|object| object.get("version")).map(Value::as_f64) {
            Some(Some(version)) if version > VERSION as f64 => Err(self.error(FileProblem::Newer)),
            Some(None) => Err(self.error(FileProblem::Invalid { entry: "version".to_owned() })),
            _ => Ok(parsed),
        }
    }

    fn parse_or_set_aside(&self, Locked { folder, .. }: &Locked) -> Result<Object, StoreError> {
        self.parse(folder)?.or_else(|line| {
            let mut names = (1..).map(|number| format!("{}.damaged-{number}", self.name));
            let aside = names.find(|name| !folder.contains(name)).unwrap_or_default();
            folder.rename(&self.name, &aside)?;
            Err(self.error(FileProblem::SetAside { line, aside: self.folder.join(aside).display().to_string() }))
        })
    }

    fn write(&self, Locked { folder, .. }: &Locked, mut object: Object) -> Result<(), StoreError> {
        object.insert("version".to_owned(), VERSION.into());
        let json = format!("{:#}", Value::Object(object));
        self.check_size(json.as_bytes())?;
        folder.write(&self.name, json.as_bytes(), true)
    }

    fn check_size(&self, bytes: &[u8]) -> Result<(), StoreError> {
        if bytes.len() as u64 > self.largest {
            return Err(self.error(FileProblem::TooLarge { megabytes: self.largest >> 20 }));
        }
        Ok(())
    }
}

/// The fields of a struct.
pub(crate) fn as_object(value: &impl Serialize) -> Object {
    match serde_json::to_value(value) {
        Ok(Value::Object(object)) => object,
        _ => unreachable!("a struct is written as an object"),
    }
}

/// UTF-8, or whatever a byte order mark names, as Windows tools save it. A file with nothing in it yet is empty.
/// The error is the line that could not be read.
pub(crate) fn parse_object(bytes: &[u8]) -> Result<Object, usize> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // Read as it is, a path or a key that was saved in a legacy encoding would be written back as another.
    if is_malformed {
        return Err(1 + text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count());
    }
    if text.trim_ascii().is_empty() {
        return Ok(Object::new());
    }
    serde_json::from_str(&text).map_err(|error| error.line())
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_in_a_legacy_encoding_is_damaged_and_not_misread() {
        assert_eq!(super::parse_object(b"{\n\"model\": \"caf\xE9.bin\"}"), Err(2));
    }
}
