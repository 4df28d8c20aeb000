//! `install.json`: all that `init` has made, so that `uninstall` touches nothing else.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Component, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::failure::Failure;
use crate::layout::{COMMAND, Layout};

const VERSION: u64 = 1;
pub const FILE: &str = "install.json";
pub const DAMAGED: &str = "install.json.damaged";
pub const LOCK: &str = "install.lock";

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Receipt {
    version: u64,
    /// Within the stable folder.
    pub files: BTreeSet<PathBuf>,
    /// Those that were not there before.
    pub folders: BTreeSet<PathBuf>,
    pub manifests: BTreeSet<PathBuf>,
    pub registry_keys: BTreeSet<String>,
    pub link: Option<PathBuf>,
    /// What `--user-data-dir` and `--extension-id` have named. A later `init` keeps them.
    pub user_data_dirs: Vec<PathBuf>,
    pub extension_ids: Vec<String>,
}

pub enum Stored {
    Absent,
    Damaged,
    Whole(Receipt),
}

impl Receipt {
    pub fn read(stable: &Layout) -> Result<Stored, Failure> {
        let path = stable.0.join(FILE);
        let bytes = match fs::read(&path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Stored::Absent);
            }
            bytes => bytes.map_err(Failure::disk("read", &path))?,
        };
        let written: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if written["version"].as_u64().is_some_and(|version| version > VERSION) {
            let cause = format!("a newer Browser Guide is installed in {}, and is left alone", stable.0.display());
            return Err(Failure::new(cause, format!("use its command, {}", stable.program(COMMAND).display())));
        }
        Ok(Self::deserialize(&written).ok().filter(Self::is_whole).map_or(Stored::Damaged, Stored::Whole))
    }

    fn is_whole(&self) -> bool {
        let mut parts = self.files.iter().flat_map(|file| file.components());
        self.version == VERSION && parts.all(|part| matches!(part, Component::Normal(_)))
    }

    pub fn write(&self, stable: &Layout) -> Result<(), Failure> {
        let path = stable.0.join(FILE);
        let json = serde_json::to_vec_pretty(&Self { version: VERSION, ..self.clone() }).map_err(Into::into);
        json.and_then(|json| guide_paths::write_atomically(&path, &json)).map_err(Failure::disk("write", &path))
    }
}

/// Makes `init` and `uninstall` take turns. The system lets go of it however the process ends.
pub fn lock(stable: &Layout) -> Result<File, Failure> {
    let path = stable.0.join(LOCK);
    File::create(&path).and_then(|file| file.lock().map(|()| file)).map_err(Failure::disk("lock", &path))
}
