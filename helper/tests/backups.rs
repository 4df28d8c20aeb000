//! Backups of the library, through the real binary.

mod running;

use std::fs;

use running::Helper;
use serde_json::{Value, json};

fn backup(profile: &str, library: &str, notes: u32) -> Value {
    json!({ "type": "backup", "profile": profile, "library": library, "notes": notes, "recordings": 0 })
}

/// The profiles that have a backup, and the kinds of the notices that came before the list.
fn ask(helper: &mut Helper, message: Value) -> (Vec<String>, Vec<String>) {
    helper.send(&message);
    let replies = helper.through(|reply| reply["type"] == "backups");
    let backups = replies.last().and_then(|reply| reply["backups"].as_array()).expect("a list");
    let texts = |values: &[Value], field| values.iter().filter_map(|it| Some(it[field].as_str()?.to_owned())).collect();
    let notices: Vec<Value> = replies.iter().map(|reply| reply["notice"].clone()).collect();
    (texts(backups, "profile"), texts(&notices, "kind"))
}

fn list(helper: &mut Helper) -> (Vec<String>, Vec<String>) {
    ask(helper, json!({ "type": "listBackups" }))
}

fn read(helper: &mut Helper, profile: &str) -> String {
    helper.send(&json!({ "type": "readBackup", "profile": profile }));
    let parts = helper.through(|reply| reply["isLast"] == true);
    parts.iter().map(|part| part["text"].as_str().expect("only parts")).collect()
}

#[test]
fn a_backup_outlives_its_helper_and_comes_back_whole_in_frames_that_chrome_takes() {
    let home = tempfile::tempdir().unwrap();
    // The first has the longest escape that JSON has, and no part may end inside one of the others.
    let library = "\u{1}".repeat(400_000) + &"日本\"🙂".repeat(500_000);
    let mut old = Helper::start(home.path());
    old.send(&backup("old", "earlier", 1));
    old.send(&backup("old", &library, 7));
    old.close();

    let mut new = Helper::start(home.path());
    new.send(&json!({ "type": "installed" }));
    new.send(&json!({ "type": "listBackups" }));
    let listed = new.through(|reply| reply["type"] == "backups").remove(0)["backups"][0].take();
    assert_eq!((&listed["profile"], &listed["notes"], &listed["recordings"]), (&json!("old"), &json!(7), &json!(0)));
    assert!(listed["savedAt"].as_u64().unwrap() > 1_700_000_000_000);
    assert!(read(&mut new, "old") == library);
    assert!(!new.data.join("notes.json").exists(), "a backup is not shared");
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&new.data.join("backup-old.json").metadata().unwrap()) & 0o777,
        0o600
    );
}

#[test]
fn an_empty_library_or_a_drop_removes_that_backup_alone() {
    let home = tempfile::tempdir().unwrap();
    let mut helper = Helper::start(home.path());
    for profile in ["a", "b", "c"].iter() {
        helper.send(&backup(profile, "{}", 1));
    }
    assert_eq!(list(&mut helper).0.len(), 3);
    helper.send(&backup("a", "{}", 0));
    assert_eq!(ask(&mut helper, json!({ "type": "dropBackup", "profile": "b" })), (vec!["c".to_owned()], vec![]));
    let (_, notices) = ask(&mut helper, json!({ "type": "readBackup", "profile": "b" }));
    assert_eq!(notices, ["backupGone"]);
}

#[test]
fn a_failed_write_is_told_once_and_leaves_the_last_backup() {
    let home = tempfile::tempdir().unwrap();
    let mut helper = Helper::start(home.path());
    helper.send(&backup("a", &"x".repeat(43 << 20), 1));
    assert_eq!(list(&mut helper).1, [""; 0], "a library that is full of text and images fits");
    helper.send(&backup("a", "first", 1));
    list(&mut helper);
    helper.send(&backup("a", &"x".repeat(49 << 20), 1));
    assert_eq!(list(&mut helper).1, ["backupNotWritten"]);
    fs::create_dir(helper.data.join("backup-a.json.draft")).unwrap();
    helper.send(&backup("a", "second", 1));
    assert_eq!(list(&mut helper).1, [""; 0]);
    assert_eq!(read(&mut helper, "a"), "first");
}

#[test]
fn a_damaged_or_newer_backup_is_kept_and_hides_no_other() {
    let home = tempfile::tempdir().unwrap();
    let mut helper = Helper::start(home.path());
    helper.send(&backup("sound", "{}", 1));
    list(&mut helper);
    fs::write(helper.data.join("backup-cut.json"), r#"{"library":"half"#).unwrap();
    fs::write(helper.data.join("backup-newer.json"), r#"{"version":2}"#).unwrap();
    helper.send(&backup("newer", "{}", 1));
    let (profiles, notices) = list(&mut helper);
    assert_eq!((profiles, notices.len()), (vec!["sound".to_owned()], 3), "{notices:?}");
    assert!(helper.data.join("backup-cut.json.damaged-1").exists());
    assert_eq!(fs::read_to_string(helper.data.join("backup-newer.json")).unwrap(), r#"{"version":2}"#);
}

#[test]
fn a_profile_that_is_no_plain_name_is_refused() {
    let home = tempfile::tempdir().unwrap();
    let mut helper = Helper::start(home.path());
    for profile in ["", "../credentials", "a.b", "A", &"a".repeat(65)] {
        helper.send(&backup(profile, "{}", 1));
        assert_eq!(helper.through(|_| true)[0]["type"], "refused", "{profile}");
    }
}
