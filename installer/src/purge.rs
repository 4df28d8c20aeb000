//! `uninstall --purge`. The folders may hold files of other programs, so ours are picked by name.

use std::fs;
use std::path::{Path, PathBuf};

use guide_core::messages::settings::Provider;
use guide_engines::Roster;
use guide_home::MODELS_VARIABLE;
use guide_models::catalogue;
use guide_store::Store;
use serde_json::{Map, Value};

use crate::disk::Changes;
use crate::failure::{Failure, print};
use crate::login::store;

const CREDENTIALS: &str = "credentials.json";
const SHARED_NOTES: &str = "notes.json";
const DATA_FILES: [&str; 6] = [CREDENTIALS, "settings.json", "memory.json", "eyes.json", SHARED_NOTES, "helper.log"];

pub fn run(changes: Changes) -> Result<(), Failure> {
    purge_data(&guide_home::data_folder()?, changes)?;
    purge_models(&guide_home::models_folder()?, changes)
}

pub fn report_kept() -> Result<(), Failure> {
    let folders = [("settings, keys and memory", guide_home::data_folder()?), ("models", guide_home::models_folder()?)];
    for (what, folder) in folders.iter().filter(|(_, folder)| folder.exists()) {
        print(format_args!("Kept your {what} in {}", folder.display()))?;
    }
    let shared = guide_home::data_folder()?.join(SHARED_NOTES);
    if shared.exists() {
        print(format_args!("Kept the notes that you shared with agents in {}", shared.display()))?;
    }
    Ok(())
}

/// For a folder that should be gone by now.
pub fn report_foreign(folder: &Path, changes: Changes) -> Result<(), Failure> {
    if changes.is_dry || entries(folder)?.is_empty() {
        return Ok(());
    }
    print(format_args!("Kept {}, which also holds what is not ours", folder.display()))
}

fn purge_data(folder: &Path, changes: Changes) -> Result<(), Failure> {
    if !folder.exists() {
        return Ok(());
    }
    let is_shared = has_foreign_credentials(&folder.join(CREDENTIALS));
    if is_shared && !changes.is_dry {
        for provider in [Provider::Openai, Provider::Anthropic, Provider::Gemini, Provider::Compatible] {
            Roster::logout(&store()?, provider).map_err(Failure::explained)?;
        }
    }
    for (name, path) in entries(folder)? {
        if is_data_file(&name) && !(is_shared && name == CREDENTIALS) {
            changes.discard(&path)?;
        }
    }
    changes.remove_if_empty(folder);
    changes.report_removal(format_args!("your settings, keys and memory in {}", folder.display()))?;
    report_foreign(folder, changes)
}

/// Another program keeps its sign-ins in the same file, as entries of another type.
fn has_foreign_credentials(file: &Path) -> bool {
    let text = fs::read(file).ok().and_then(|bytes| guide_core::files::decode(&bytes).ok());
    let entries: Option<Map<String, Value>> = text.and_then(|text| serde_json::from_str(&text).ok());
    entries.is_some_and(|entries| entries.values().any(|entry| entry.is_object() && entry["type"] != "api_key"))
}

fn purge_models(folder: &Path, changes: Changes) -> Result<(), Failure> {
    if !folder.exists() {
        return Ok(());
    }
    // whisper.cpp gives its own models the same names, so a folder of the user's choosing may be shared.
    let is_chosen = guide_home::chosen_folder(MODELS_VARIABLE).is_some();
    if is_chosen || folder.is_symlink() {
        let reason = if is_chosen { format!("{MODELS_VARIABLE} names it") } else { "it is a link".to_owned() };
        return print(format_args!("Kept the models in {}: {reason}, so others may use it", folder.display()));
    }
    for (name, path) in entries(folder)? {
        if is_model_file(&name) {
            changes.discard(&path)?;
        } else if !changes.is_dry && catalogue().any(|model| name.strip_suffix(".partial") == Some(model.name)) {
            fs::remove_dir_all(&path).map_err(Failure::disk("remove", &path))?;
        }
    }
    // The usual place is `browser-guide/models`.
    folder.ancestors().take(2).for_each(|folder| changes.remove_if_empty(folder));
    changes.report_removal(format_args!("the models in {}", folder.display()))?;
    report_foreign(folder, changes)
}

/// With what the store and the log keep beside each.
pub fn is_data_file(name: &str) -> bool {
    let is_ours = |rest: &str| matches!(rest, "" | ".lock" | ".draft" | ".1") || rest.starts_with(".damaged-");
    let is_lease = ["eyes-", "notes-"].iter().any(|prefix| name.starts_with(prefix)) && name.ends_with(".lock");
    is_lease || Store::is_backup_file(name) || DATA_FILES.iter().filter_map(|file| name.strip_prefix(file)).any(is_ours)
}

fn is_model_file(name: &str) -> bool {
    catalogue().any(|model| model.converted.name == name)
        || name.starts_with("concepts-") && name.ends_with(".safetensors")
}

fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>, Failure> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let named = |entry: fs::DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry.path());
    let listed = folder.read_dir().and_then(|entries| entries.map(|entry| entry.map(named)).collect());
    listed.map_err(Failure::disk("read", folder))
}
