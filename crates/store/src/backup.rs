//! `backup-PROFILE.json`: a browser profile's library, kept for when the extension has lost its own.
//! Agents never read it.

use guide_protocol::helper::BackupInfo;
use guide_protocol::notice::FileProblem;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::file::{JsonFile, as_object};
use crate::folder::Folder;
use crate::{Profile, Store, StoreError};

const PREFIX: &str = "backup-";
const SUFFIX: &str = ".json";
/// Room for the largest library that the extension stores, with its images.
const LARGEST: u64 = 48 << 20;

#[derive(Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Backup {
    /// In milliseconds since 1970.
    pub saved_at: u64,
    pub notes: u32,
    pub recordings: u32,
    /// As the extension stores it. It is never parsed here, so no version of the helper can lose a part.
    pub library: String,
}

impl Store {
    fn backup_file(&self, profile: &Profile) -> JsonFile {
        JsonFile { largest: LARGEST, ..self.file(&format!("{PREFIX}{}{SUFFIX}", profile.name())) }
    }

    /// If it fails, the backup before it is still whole.
    pub fn save_backup(&self, profile: &Profile, backup: &Backup) -> Result<(), StoreError> {
        self.backup_file(profile).replace(Some(as_object(backup)))
    }

    pub fn drop_backup(&self, profile: &Profile) -> Result<(), StoreError> {
        self.backup_file(profile).replace(None)
    }

    pub fn backup(&self, profile: &Profile) -> Result<Option<Backup>, StoreError> {
        let file = self.backup_file(profile);
        let contents = Some(file.read()?).filter(|object| !object.is_empty());
        let backup = contents.map(|object| Backup::deserialize(Value::Object(object))).transpose();
        backup.map_err(|_| file.error(FileProblem::Invalid { entry: "library".to_owned() }))
    }

    /// Each file is read on its own, so that a damaged one hides no other.
    pub fn backups(&self) -> Result<Vec<Result<BackupInfo, StoreError>>, StoreError> {
        let Some(folder) = Folder::open(self.folder())? else { return Ok(Vec::new()) };
        let names = folder.file_names(PREFIX, SUFFIX)?;
        let profiles = names.iter().filter_map(|name| Profile::new(name.strip_prefix(PREFIX)?.strip_suffix(SUFFIX)?));
        Ok(profiles.filter_map(|profile| self.backup_info(&profile).transpose()).collect())
    }

    fn backup_info(&self, profile: &Profile) -> Result<Option<BackupInfo>, StoreError> {
        Ok(self.backup(profile)?.map(|Backup { saved_at, notes, recordings, .. }| BackupInfo {
            profile: profile.name().to_owned(),
            saved_at,
            notes,
            recordings,
        }))
    }
}

/// A backup's lock, its draft and any copy that was set aside count too.
pub(crate) fn is_backup_file(name: &str) -> bool {
    let profile = name.strip_prefix(PREFIX).and_then(|rest| rest.split_once(SUFFIX));
    profile.is_some_and(|(profile, rest)| Profile::new(profile).is_some() && JsonFile::is_own_ending(rest))
}
