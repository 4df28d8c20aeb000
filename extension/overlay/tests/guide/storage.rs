//! The library's records, and their migration from what version 0.1 stored.

use std::collections::BTreeMap;

use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, ToHelper};
use guide_protocol::notes::NoteIntent;
use guide_protocol::panel::{Data, Intent, Place, Recovery};
use guide_protocol::preferences::Language;
use guide_tasks::library::ItemId;
use serde_json::{Value, json};

use crate::recovery::{counts, greet, last_backup, quit_and_open, with_notes_and_a_recording};
use crate::shared;
use crate::support::Chrome;
use crate::tasks::{form, intend, note};

const FIRST_RELEASE: &str = include_str!("../../../../e2e/release-1/storage-local.json");

fn first_release() -> Chrome {
    let stored: Value = serde_json::from_str(FIRST_RELEASE).expect("it is JSON");
    let value = |key: &str| stored[key].as_str().map(str::to_owned);
    let mut chrome = shared();
    chrome.stored.library = value("library");
    chrome.stored.blocked = value("blocked");
    chrome
}

fn pin(chrome: &mut Chrome, text: &str) {
    note(chrome, NoteIntent::PickByFind { words: "billing".to_owned() });
    note(chrome, NoteIntent::Save { form: form(text) });
}

#[test]
fn saving_one_note_writes_no_other() {
    let mut chrome = with_notes_and_a_recording();
    pin(&mut chrome, "Fourth");
    assert_eq!(chrome.written, ["library/header", "note/5"]);
    intend(&mut chrome, Intent::Delete { id: ItemId(3) });
    assert_eq!(chrome.written, ["library/header"]);
    assert!(!chrome.records().contains("Second {"));
    intend(&mut chrome, Intent::Undo);
    assert_eq!(chrome.written, ["library/header", "note/3"]);
    quit_and_open(&mut chrome);
    intend(&mut chrome, Intent::ExportAll);
    assert!(["First", "Second {", "Third", "Fourth"].map(|text| chrome.file.find(text).expect(text)).is_sorted());
}

#[test]
fn the_first_releases_library_becomes_records_with_every_value_kept() {
    let mut chrome = first_release();
    let before: Value = serde_json::from_str(chrome.stored.library.as_ref().unwrap()).unwrap();
    quit_and_open(&mut chrome);
    assert_eq!(chrome.stored.library, None);
    quit_and_open(&mut chrome);
    assert_eq!((counts(&chrome), chrome.view.stored.signals, chrome.view.offers.len()), ((5, 2), 2, 0));
    assert_eq!(chrome.view.blocked, ["bank.test"]);
    greet(&mut chrome);
    let Some(ToHelper::Backup { library, .. }) =
        chrome.told_helper.iter().rfind(|told| matches!(told, ToHelper::Backup { .. }))
    else {
        panic!("no backup was sent")
    };
    let mut after: Value = serde_json::from_str(library).unwrap();
    after.as_object_mut().unwrap().remove("backup");
    assert_eq!(after, before);
}

#[test]
fn the_first_releases_preferences_open() {
    let mut chrome = shared();
    chrome.stored.preferences =
        serde_json::from_str::<Value>(FIRST_RELEASE).unwrap()["preferences"].as_str().map(Into::into);
    quit_and_open(&mut chrome);
    assert_eq!((chrome.view.language, chrome.view.preferences.text_size), (Language::Ja, 125));
}

#[test]
fn a_migration_that_fails_or_is_cut_short_loses_and_doubles_nothing() {
    let mut chrome = first_release();
    let old = chrome.stored.library.clone();
    chrome.is_disk_full = true;
    quit_and_open(&mut chrome);
    assert_eq!((counts(&chrome), &chrome.stored.library), ((5, 2), &old));
    chrome.is_disk_full = false;
    quit_and_open(&mut chrome);
    pin(&mut chrome, "Since");
    chrome.stored.library = old;
    quit_and_open(&mut chrome);
    assert_eq!((counts(&chrome), chrome.view.stored.signals, &chrome.stored.library), ((6, 2), 2, &None));
}

#[test]
fn a_failed_write_is_shown_and_made_good_by_the_next() {
    let mut chrome = with_notes_and_a_recording();
    chrome.is_disk_full = true;
    pin(&mut chrome, "Fourth");
    intend(&mut chrome, Intent::Delete { id: ItemId(2) });
    assert!(chrome.notice().contains("couldn’t save your notes"), "{}", chrome.notice());
    chrome.is_disk_full = false;
    pin(&mut chrome, "Fifth");
    // The records that were never in doubt, images among them, are left alone.
    assert_eq!(chrome.written.iter().filter(|key| key.starts_with("note/")).count(), 2, "{:?}", chrome.written);
    quit_and_open(&mut chrome);
    assert!(counts(&chrome) == (4, 1) && !chrome.records().contains("First"));
}

#[test]
fn records_that_are_newer_or_cannot_be_migrated_are_left_alone_and_so_is_their_backup() {
    let newer = BTreeMap::from([("library/header".to_owned(), json!({ "version": 2 }).to_string())]);
    for (records, words) in [(newer, "newer version"), (BTreeMap::new(), "couldn’t open")] {
        let mut chrome = shared();
        chrome.stored.records = records.clone();
        chrome.stored.lacks_images = records.is_empty();
        chrome.stored.library = first_release().stored.library.filter(|_| records.is_empty());
        quit_and_open(&mut chrome);
        chrome.told_helper.clear();
        greet(&mut chrome);
        intend(&mut chrome, Intent::Browse { place: Place::Notes });
        assert!(chrome.notice().contains(words), "{}", chrome.notice());
        pin(&mut chrome, "Mine");
        assert!(chrome.view.draft.is_some() && chrome.stored.records == records);
        assert!(!chrome.told_helper.iter().any(|told| matches!(told, ToHelper::Installed | ToHelper::Backup { .. })));
    }
}

#[test]
fn images_have_room_beyond_what_chromes_own_storage_gives() {
    let image = |at: u32| json!({ "page": format!("https://a.example/{at}"), "jpeg": "A".repeat(1 << 20), "at": at });
    let backup =
        |images: u32| json!({ "library": { "images": (0..images).map(image).collect::<Vec<_>>() } }).to_string();
    for (images, kept) in [(20, 20), (33, 0)] {
        let mut chrome = shared();
        greet(&mut chrome);
        let profile = "old".to_owned();
        intend(&mut chrome, Intent::Recover { intent: Recovery::Restore { profile: profile.clone() } });
        chrome.helper_says(&FromHelper::BackupPart { profile, text: backup(images), is_last: true });
        assert_eq!(chrome.notice().contains("Images fill their 32 MB"), kept == 0);
        quit_and_open(&mut chrome);
        assert_eq!(chrome.view.stored.signals, kept);
    }
}

#[test]
fn a_helper_of_another_version_gets_one_sentence_and_nothing_to_write() {
    for protocol in [PROTOCOL_VERSION - 1, PROTOCOL_VERSION + 1] {
        let mut chrome = with_notes_and_a_recording();
        intend(&mut chrome, Intent::ShareWithAgents { on: true });
        chrome.told_helper.clear();
        chrome.helper_says(&FromHelper::Hello { protocol, version: String::new() });
        chrome.helper_says(&FromHelper::Status(Default::default()));
        let notice = chrome.view.notice.clone().expect("a notice");
        assert!(notice.text.contains("different versions") && notice.command.as_deref() == Some("browser-guide init"));
        assert_eq!((chrome.helper_stops, &chrome.told_helper[..], &chrome.view.status), (1, &[][..], &None));
        assert!(!chrome.view.shares_with_agents);
    }
}

#[test]
fn images_that_chrome_evicted_never_cost_their_backup() {
    let mut chrome = first_release();
    quit_and_open(&mut chrome);
    greet(&mut chrome);
    let (whole, _) = last_backup(&chrome);
    chrome.stored.records.retain(|key, _| !key.starts_with("image/"));
    chrome.wait(5000);
    quit_and_open(&mut chrome);
    greet(&mut chrome);
    assert!(counts(&chrome) == (5, 2) && last_backup(&chrome).0 != whole);
}

#[test]
fn images_that_cannot_be_read_hold_up_only_themselves_and_the_backup() {
    let mut chrome = first_release();
    quit_and_open(&mut chrome);
    chrome.stored.records.retain(|key, _| !key.starts_with("image/"));
    chrome.stored.lacks_images = true;
    quit_and_open(&mut chrome);
    greet(&mut chrome);
    pin(&mut chrome, "Mine");
    intend(&mut chrome, Intent::ShareWithAgents { on: false });
    assert!(counts(&chrome) == (6, 2) && !chrome.view.shares_with_agents);
    intend(&mut chrome, Intent::Erase { data: Data::Signals });
    assert!(chrome.notice().contains("couldn’t open") && chrome.stored.records.contains_key("library/images"));
    assert!(!chrome.told_helper.iter().any(|told| matches!(told, ToHelper::Backup { .. })));
}
