use std::fs;

use guide_protocol::notice::FileProblem;
use guide_store::{Mirror, Profile, Store, StoreError};
use guide_tasks::library::{Item, ItemId, Library};
use guide_tasks::notes::Note;

fn library(notes: &[(u32, &str)]) -> Library {
    let note =
        |&(id, text): &(u32, &str)| Item { id: ItemId(id), body: Note { text: text.to_owned(), ..Note::default() } };
    Library { notes: notes.iter().map(note).collect(), ..Library::default() }
}

fn profile(name: &str) -> Profile {
    Profile::new(name).expect("a plain name")
}

/// The helper runs until this is dropped.
fn share(store: &Store, name: &str, library: &Library) -> Mirror {
    let mut mirror = store.open_mirror();
    assert!(matches!(mirror.share(&profile(name), library), Ok(Ok(()))));
    mirror
}

#[test]
fn profiles_are_read_together_and_the_last_deletes_the_file() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("data");
    let store = Store::new(folder.clone());
    store.open_mirror().end(&profile("a")).unwrap();
    assert_eq!(store.mirrored().unwrap(), None);
    assert!(!folder.exists());

    share(&store, "a", &library(&[(1, "old")]));
    share(&store, "b", &library(&[(1, "second"), (2, "third")]));
    share(&store, "a", &library(&[(1, "first")]));
    assert_eq!(store.mirrored().unwrap(), Some(library(&[(1, "first"), (3, "second"), (2, "third")])));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&folder.join("notes.json").metadata().unwrap()) & 0o777, 0o600);

    store.open_mirror().end(&profile("b")).unwrap();
    assert_eq!(store.mirrored().unwrap(), Some(library(&[(1, "first")])));
    store.open_mirror().end(&profile("a")).unwrap();
    assert!(!folder.join("notes.json").exists());
}

#[test]
fn reading_a_damaged_file_changes_nothing_and_switching_off_deletes_it() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(folder.path().to_owned()), folder.path().join("notes.json"));
    fs::write(&file, "{\n\"version\"").unwrap();
    assert!(matches!(store.mirrored(), Err(StoreError { problem: FileProblem::Damaged { line: 2 }, .. })));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    store.open_mirror().end(&profile("a")).unwrap();
    assert!(!file.exists());
}

#[test]
fn what_another_version_wrote_for_its_profile_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let (store, file) = (Store::new(folder.path().to_owned()), folder.path().join("notes.json"));
    fs::write(&file, r#"{"version":1,"sources":{"b":{"later":true}}}"#).unwrap();
    share(&store, "a", &Library::default());
    assert!(fs::read_to_string(&file).unwrap().contains(r#""b":{"later":true}"#));
}

#[test]
fn a_new_install_ends_each_copy_that_no_running_helper_shares() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path().to_owned());
    share(&store, "a", &library(&[(1, "removed")]));
    let running = share(&store, "a1", &library(&[(1, "in use")]));
    store.open_mirror().end_abandoned().unwrap();
    assert_eq!(store.mirrored().unwrap(), Some(library(&[(1, "in use")])));
    drop(running);
    store.open_mirror().end_abandoned().unwrap();
    assert_eq!(store.mirrored().unwrap(), None);
}

#[test]
fn when_nothing_can_be_written_what_was_taken_back_is_not_left_behind() {
    for (blocked, next) in
        [("draft", Some(library(&[]))), ("draft", None), ("lock", Some(library(&[]))), ("lock", None)]
    {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path().to_owned());
        share(&store, "b", &library(&[(1, "other")]));
        let mut mirror = share(&store, "a", &library(&[(1, "deleted")]));
        fs::remove_file(folder.path().join("notes.json.lock")).unwrap();
        fs::create_dir(folder.path().join(format!("notes.json.{blocked}"))).unwrap();
        match next {
            Some(next) => assert!(matches!(
                mirror.share(&profile("a"), &next),
                Ok(Err(StoreError { problem: FileProblem::Disk { .. }, .. }))
            )),
            None => mirror.end(&profile("a")).unwrap(),
        }
        assert_eq!(store.mirrored().unwrap(), None);
    }
}
