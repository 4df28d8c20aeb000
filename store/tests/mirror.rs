use std::fs;

use guide_core::library::{Item, ItemId, Library};
use guide_core::notes::Note;
use guide_store::{Store, StoreError};

fn library(notes: &[(u32, &str)]) -> Library {
    let note =
        |&(id, text): &(u32, &str)| Item { id: ItemId(id), body: Note { text: text.to_owned(), ..Note::default() } };
    Library { notes: notes.iter().map(note).collect(), ..Library::default() }
}

#[test]
fn profiles_are_read_together_and_the_last_deletes_the_file() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("data");
    let store = Store::new(folder.clone());
    store.mirror("a", None).unwrap();
    assert_eq!(store.mirrored().unwrap(), None);
    assert!(!folder.exists());

    store.mirror("a", Some(&library(&[(1, "old")]))).unwrap();
    store.mirror("b", Some(&library(&[(1, "second"), (2, "third")]))).unwrap();
    store.mirror("a", Some(&library(&[(1, "first")]))).unwrap();
    assert_eq!(store.mirrored().unwrap(), Some(library(&[(1, "first"), (3, "second"), (2, "third")])));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.join("notes.json").metadata().unwrap()) & 0o777, 0o600);

    store.mirror("b", None).unwrap();
    assert_eq!(store.mirrored().unwrap(), Some(library(&[(1, "first")])));
    store.mirror("a", None).unwrap();
    assert!(!folder.join("notes.json").exists());
}

#[test]
fn reading_a_damaged_file_changes_nothing_and_switching_off_deletes_it() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(folder.path().to_owned()), folder.path().join("notes.json"));
    fs::write(&file, "{\n\"version\"").unwrap();
    assert!(matches!(store.mirrored(), Err(StoreError::Damaged(_, 2))));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    store.mirror("a", None).unwrap();
    assert!(!file.exists());
}

#[test]
fn what_another_version_wrote_for_its_profile_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(folder.path().to_owned()), folder.path().join("notes.json"));
    fs::write(&file, r#"{"version":1,"sources":{"b":{"later":true}}}"#).unwrap();
    store.mirror("a", Some(&Library::default())).unwrap();
    assert!(fs::read_to_string(&file).unwrap().contains(r#""b":{"later":true}"#));
}
