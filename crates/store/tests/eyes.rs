use std::fs;
use std::path::Path;
use std::sync::Arc;

use guide_protocol::eyes::EyesPage;
use guide_protocol::notice::FileProblem;
use guide_store::{Store, StoreError};
use serde_json::{Value, json};

fn page(tab: i32, names: &[&str]) -> EyesPage {
    let nodes: Vec<Value> = names.iter().map(|name| json!({ "role": "button", "name": name })).collect();
    let address = json!({ "site": { "scheme": "https", "host": "app.example" }, "path": "/" });
    let snapshot = json!({ "document": 1, "address": address, "title": "App", "nodes": nodes });
    EyesPage {
        tab,
        snapshot: Some(Arc::new(serde_json::from_value(snapshot).expect("a snapshot"))),
        ..EyesPage::default()
    }
}

fn tabs(store: &Store) -> Vec<i32> {
    let mut tabs: Vec<i32> = store.eyes_pages().expect("a readable file").iter().map(|page| page.tab).collect();
    tabs.sort_unstable();
    tabs
}

fn names(folder: &Path) -> Vec<String> {
    folder
        .read_dir()
        .expect("a folder")
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect()
}

fn scratch() -> (tempfile::TempDir, Store) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    let store = Store::new(folder.path().to_owned());
    (folder, store)
}

#[test]
fn nothing_is_touched_until_a_page_is_shown() {
    let (folder, _) = scratch();
    let store = Store::new(folder.path().join("data"));
    store.open_eyes().hide(1).unwrap();
    assert_eq!(store.eyes_pages().unwrap(), []);
    assert!(names(folder.path()).is_empty());
}

#[test]
fn a_page_is_replaced_and_kept_compact_and_private() {
    let (folder, store) = scratch();
    let mut eyes = store.open_eyes();
    eyes.show(page(1, &["Old"])).unwrap();
    eyes.show(page(1, &["New"])).unwrap();
    assert_eq!(store.eyes_pages().unwrap(), [page(1, &["New"])]);
    let file = folder.path().join("eyes.json");
    assert!(fs::read_to_string(&file).unwrap().contains(r#""nodes":[{"role":"button","name":"New"}]"#));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&file.metadata().unwrap()) & 0o777, 0o600);
}

#[test]
fn helpers_share_the_file_and_the_last_deletes_it() {
    let (folder, store) = scratch();
    std::thread::scope(|scope| {
        let store = &store;
        let show = |tab: i32| {
            scope.spawn(move || {
                let mut eyes = store.open_eyes();
                for round in 0..20 {
                    eyes.show(page(tab, &[&round.to_string()])).unwrap();
                }
                eyes
            })
        };
        let [first, mut second, third] = [1, 2, 3].map(show).map(|thread| thread.join().unwrap());
        assert_eq!(tabs(store), [1, 2, 3]);
        drop(first);
        second.hide(2).unwrap();
        assert_eq!(store.eyes_pages().unwrap(), [page(3, &["19"])]);
        drop(third);
        assert_eq!(names(folder.path()), ["eyes.json.lock"]);
    });
}

#[test]
fn what_a_dead_helper_left_is_off_and_is_swept() {
    let (folder, store) = scratch();
    let left = json!({ "version": 1, "sources": { "eyes-dead.lock": { "pages": [page(1, &["Left"])] } } });
    for (name, contents) in [("eyes.json", &*left.to_string()), ("eyes.json.draft", "{"), ("eyes-dead.lock", "")] {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    assert_eq!(store.eyes_pages().unwrap(), []);
    let _eyes = store.open_eyes();
    assert_eq!(names(folder.path()), ["eyes.json.lock"]);
}

#[test]
fn a_damaged_file_is_replaced_and_a_newer_one_left_alone() {
    let (folder, store) = scratch();
    let (file, mut eyes) = (folder.path().join("eyes.json"), store.open_eyes());
    fs::write(&file, "{\"version\":1,\"sour").unwrap();
    eyes.show(page(1, &[])).unwrap();
    assert_eq!(tabs(&store), [1]);

    fs::write(&file, r#"{"version":2}"#).unwrap();
    assert!(matches!(eyes.show(page(2, &[])), Err(StoreError { problem: FileProblem::Newer, .. })));
    assert_eq!(fs::read_to_string(&file).unwrap(), r#"{"version":2}"#);
}

#[test]
fn a_hidden_page_is_off_even_if_the_file_cannot_be_written() {
    let (folder, store) = scratch();
    let (draft, mut eyes) = (folder.path().join("eyes.json.draft"), store.open_eyes());
    for tab in [1, 2] {
        eyes.show(page(tab, &[])).unwrap();
    }
    fs::create_dir(&draft).unwrap();
    assert!(matches!(eyes.hide(1), Err(StoreError { problem: FileProblem::Disk { .. }, .. })));
    assert_eq!(store.eyes_pages().unwrap(), []);

    fs::remove_dir(&draft).unwrap();
    eyes.show(page(3, &[])).unwrap();
    assert_eq!(tabs(&store), [2, 3]);
}

#[test]
fn huge_pages_fit_and_one_past_the_limit_is_shown_as_unread() {
    let (_folder, store) = scratch();
    let mut eyes = store.open_eyes();
    let huge = [1, 2, 3].map(|tab| page(tab, &vec!["Open this row"; 30_000]));
    for page in huge.iter() {
        eyes.show(page.clone()).unwrap();
    }
    assert!(store.eyes_pages().unwrap() == huge);

    assert!(matches!(
        eyes.show(page(3, &[&"x".repeat(64 << 20)])),
        Err(StoreError { problem: FileProblem::Full { .. }, .. })
    ));
    let read: Vec<_> = store.eyes_pages().unwrap().iter().map(|page| (page.tab, page.snapshot.is_some())).collect();
    assert_eq!(read, [(1, true), (2, true), (3, false)]);
}
