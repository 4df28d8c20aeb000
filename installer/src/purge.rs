//! `uninstall --purge`. The folders may hold files of other programs, so ours are picked by name.

use std::fs;
use std::path::{Path, PathBuf};

use guide_models::catalogue;
use guide_paths::MODELS_VARIABLE;
use guide_store::{Ownership, Store};

use crate::disk::Changes;
use crate::failure::{Failure, print};

const SHARED_NOTES: &str = "notes.json";

pub fn run(changes: Changes) -> Result<(), Failure> {
    purge_data(&guide_paths::data_folder()?, changes)?;
    purge_models(&guide_paths::models_folder()?, changes)
}

pub fn report_kept() -> Result<(), Failure> {
    let folders = [
        ("settings, keys, memory and backups", guide_paths::data_folder()?),
        ("models", guide_paths::models_folder()?),
    ];
    for (what, folder) in folders.iter().filter(|(_, folder)| folder.exists()) {
        print(format_args!("Kept your {what} in {}", folder.display()))?;
    }
    let shared = guide_paths::data_folder()?.join(SHARED_NOTES);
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
    let store = Store::new(folder.to_owned());
    let judged = |(name, path): (String, PathBuf)| (store.ownership(&name), name, path);
    let files: Vec<_> = entries(folder)?.into_iter().map(judged).collect();
    for (ownership, name, path) in &files {
        match ownership {
            Ownership::Shared if !changes.is_dry => store.remove_own_entries(name).map_err(Failure::explained)?,
            Ownership::Unknown => print(format_args!(
                "Kept {}, which cannot be read and may be another program's. It may hold a key or memory of yours: \
                 look at it, and delete it yourself",
                path.display()
            ))?,
            _ => {}
        }
    }
    // The folder is listed again, because taking our entries out has created lock files.
    let is_kept = |name: &str| files.iter().any(|(ownership, kept, _)| kept == name && *ownership != Ownership::Own);
    for (name, _) in entries(folder)? {
        if !changes.is_dry && Store::is_data_file(&name) && !is_kept(&name) {
            store.remove_file(&name).map_err(Failure::explained)?;
        }
    }
    changes.remove_if_empty(folder);
    changes.report_removal(format_args!("your settings, keys, memory and backups in {}", folder.display()))?;
    report_foreign(folder, changes)
}

fn purge_models(folder: &Path, changes: Changes) -> Result<(), Failure> {
    if !folder.exists() {
        return Ok(());
    }
    // whisper.cpp gives its own models the same names, so a folder of the user's choosing may be shared.
    let is_chosen = guide_paths::chosen_folder(MODELS_VARIABLE).is_some();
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
    for folder in folder.ancestors().take(2) {
        changes.remove_if_empty(folder);
    }
    changes.report_removal(format_args!("the models in {}", folder.display()))?;
    report_foreign(folder, changes)
}

fn is_model_file(name: &str) -> bool {
    catalogue().any(|model| model.converted.name == name)
        || (name.starts_with("adapted-") || name.starts_with("concepts-")) && name.ends_with(".safetensors")
}

fn entries(folder: &Path) -> Result<Vec<(String, PathBuf)>, Failure> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let named = |entry: fs::DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry.path());
    let listed = folder.read_dir().and_then(|entries| entries.map(|entry| entry.map(named)).collect());
    listed.map_err(Failure::disk("read", folder))
}
