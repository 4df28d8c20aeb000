//! Nothing is lost to a crash, to damage, or to the extension's removal.

use guide_overlay::{Event, PanelId};
use guide_protocol::helper::{BackupInfo, FromHelper, PROTOCOL_VERSION, ToHelper};
use guide_protocol::notes::NoteIntent;
use guide_protocol::panel::{Intent, Recovery};
use guide_protocol::walkthroughs::RecordingIntent;
use guide_tasks::library::ItemId;

use crate::support::Chrome;
use crate::tasks::{PRESS, act, form, intend, note, record, shop, with_a_recording, with_no_helper};
use crate::{SHOP, shared};

pub fn quit_and_open(chrome: &mut Chrome) {
    chrome.stored.saved = None;
    chrome.restart(SHOP, false);
    chrome.press_toolbar(1, SHOP);
}

fn recover(chrome: &mut Chrome, intent: Recovery) {
    intend(chrome, Intent::Recover { intent });
}

pub fn greet(chrome: &mut Chrome) {
    chrome.helper_says(&FromHelper::Hello { protocol: PROTOCOL_VERSION, version: String::new() });
}

pub fn with_notes_and_a_recording() -> Chrome {
    let mut chrome = with_a_recording();
    for text in ["First", "Second {\"id\":9}", "Third"] {
        note(&mut chrome, NoteIntent::PickByFind { words: "billing".to_owned() });
        note(&mut chrome, NoteIntent::Save { form: form(text) });
    }
    chrome
}

pub fn counts(chrome: &Chrome) -> (usize, usize) {
    (chrome.view.stored.notes, chrome.view.stored.recordings)
}

pub fn last_backup(chrome: &Chrome) -> (String, String) {
    let backup = chrome.told_helper.iter().rev().find_map(|told| match told {
        ToHelper::Backup { profile, library, .. } => Some((profile.clone(), library.clone())),
        _ => None,
    });
    backup.expect("a backup was sent")
}

/// A backup has the form in which version 0.1 stored the library.
fn as_first_release() -> Chrome {
    let mut chrome = with_notes_and_a_recording();
    greet(&mut chrome);
    chrome.store_as_first_release(last_backup(&chrome).1);
    chrome
}

fn spoil(chrome: &mut Chrome, sound: &str, damaged: &str) {
    let records = chrome.stored.records.values_mut();
    let text = records.chain(&mut chrome.stored.library).find(|text| text.contains(sound)).expect("it is stored");
    *text = text.replacen(sound, damaged, 1);
}

#[test]
fn a_recording_that_the_browser_interrupted_is_offered_until_it_is_kept() {
    let mut chrome = shared();
    record(&mut chrome, RecordingIntent::Start);
    act(&mut chrome, PRESS, 7);
    chrome.restart(SHOP, false);
    assert!(chrome.view.offers.is_empty() && chrome.view.recorder.is_some(), "a worker's restart interrupts nothing");
    for _ in 0..2 {
        quit_and_open(&mut chrome);
        assert!(chrome.view.offers[0].text.ends_with("was interrupted after 2 steps."));
    }
    note(&mut chrome, NoteIntent::PickByFind { words: "billing".to_owned() });
    note(&mut chrome, NoteIntent::Save { form: form("Mine") });
    intend(&mut chrome, Intent::Delete { id: ItemId(1) });
    recover(&mut chrome, Recovery::KeepRecording);
    assert!(chrome.view.undo.is_some(), "the deletion can still be undone");
    quit_and_open(&mut chrome);
    assert_eq!((counts(&chrome), chrome.view.offers.len()), ((0, 1), 0));
}

#[test]
fn a_new_recording_does_not_cost_an_interrupted_one_and_a_finished_one_leaves_nothing() {
    let mut chrome = shared();
    for (earlier, ending) in [(0, None), (1, Some(RecordingIntent::Stop)), (2, Some(RecordingIntent::Discard))] {
        record(&mut chrome, RecordingIntent::Start);
        assert_eq!(counts(&chrome), (0, earlier));
        act(&mut chrome, PRESS, 7);
        let is_interrupted = ending.is_none();
        if let Some(ending) = ending {
            record(&mut chrome, ending);
        }
        quit_and_open(&mut chrome);
        assert_eq!(chrome.view.offers.len(), usize::from(is_interrupted));
    }
}

#[test]
fn a_damaged_note_costs_that_note_only() {
    for (damage, is_first_release) in [r#""text":["Lost"],"was":"#, r#""text":"Lost"#, "Lost\u{0}\u{0}"]
        .into_iter()
        .flat_map(|it| [(it, false), (it, true)])
    {
        let mut chrome = if is_first_release { as_first_release() } else { with_notes_and_a_recording() };
        spoil(&mut chrome, r#""text":"First""#, &format!(r#"{damage}"First""#));
        quit_and_open(&mut chrome);
        assert_eq!(counts(&chrome), (2, 1), "{damage}");
        intend(&mut chrome, Intent::ExportAll);
        assert!(chrome.file.contains("Second {") && chrome.file.contains("Third"));

        note(&mut chrome, NoteIntent::PickByFind { words: "billing".to_owned() });
        note(&mut chrome, NoteIntent::Save { form: form("Fourth") });
        quit_and_open(&mut chrome);
        recover(&mut chrome, Recovery::SaveDamaged);
        assert!(counts(&chrome) == (3, 1) && chrome.file.contains("Lost") && !chrome.file.contains("Third"));
        recover(&mut chrome, Recovery::DeleteDamaged);
        assert!(chrome.view.offers.is_empty());
    }
}

#[test]
fn a_store_that_was_cut_short_keeps_what_came_before_the_cut() {
    let mut chrome = as_first_release();
    let stored = chrome.stored.library.as_mut().expect("it is stored");
    stored.truncate(stored.find("Third").expect("it has the note"));
    quit_and_open(&mut chrome);
    assert_eq!((counts(&chrome), chrome.view.offers.len()), ((2, 0), 1));
}

#[test]
fn a_new_install_ends_the_old_ones_sharing_and_is_offered_its_backup() {
    let mut old = with_notes_and_a_recording();
    greet(&mut old);
    let (profile, library) = last_backup(&old);

    let mut new = shared();
    new.wait(5000);
    greet(&mut new);
    assert_eq!(new.told_helper[new.told_helper.len() - 2..], [ToHelper::Installed, ToHelper::ListBackups]);
    let backups = vec![BackupInfo { profile: profile.clone(), saved_at: 0, notes: 3, recordings: 1 }];
    new.helper_says(&FromHelper::Backups { backups });
    assert!(new.view.offers[0].text.ends_with("Notes: 3. Recordings: 1."));
    recover(&mut new, Recovery::Restore { profile: profile.clone() });
    let (start, end) = library.split_at(100);
    for (text, is_last) in [(start, false), (end, true)] {
        new.helper_says(&FromHelper::BackupPart { profile: profile.clone(), text: text.to_owned(), is_last });
    }
    assert_eq!((counts(&new), new.view.shares_with_agents), ((3, 1), false));
    assert_ne!(last_backup(&new).0, profile);
    assert_eq!(new.told_helper.last(), Some(&ToHelper::DropBackup { profile }));

    new.told_helper.clear();
    quit_and_open(&mut new);
    greet(&mut new);
    assert!(new.told_helper.contains(&ToHelper::ListBackups) && !new.told_helper.contains(&ToHelper::Installed));
}

#[test]
fn a_new_install_is_told_to_the_helper_though_its_wizard_is_closed_at_once() {
    let mut chrome = Chrome::new();
    chrome.send(Event::PanelClosed { panel: PanelId(1) });
    assert_eq!((chrome.helper_starts, chrome.helper_stops), (1, 0));
    greet(&mut chrome);
    assert!(chrome.told_helper.contains(&ToHelper::Installed));
    chrome.helper_says(&FromHelper::Backups { backups: Vec::new() });
    assert_eq!(chrome.helper_stops, 1);
}

#[test]
fn a_damaged_store_never_takes_the_place_of_its_backup() {
    let mut chrome = with_notes_and_a_recording();
    greet(&mut chrome);
    let (good, _) = last_backup(&chrome);
    spoil(&mut chrome, r#""First""#, "First");
    chrome.wait(5000);
    quit_and_open(&mut chrome);
    greet(&mut chrome);
    assert_ne!(last_backup(&chrome).0, good);
}

#[test]
fn a_recording_wakes_the_worker_before_chrome_would_stop_it() {
    let mut chrome = with_no_helper();
    record(&mut chrome, RecordingIntent::Start);
    for elapsed in (0..5).map(|round| round * 25_000) {
        assert!(chrome.timer.is_some_and(|due| due < elapsed + 30_000), "{:?} at {elapsed}", chrome.timer);
        chrome.wait(25_000);
    }
    record(&mut chrome, RecordingIntent::Discard);
    assert_eq!(chrome.timer, None);
}

#[test]
fn a_move_while_the_worker_was_stopped_is_marked_as_a_gap() {
    for (url, gaps) in [("https://shop.example/cart", 1), (SHOP, 0)] {
        let mut chrome = shared();
        record(&mut chrome, RecordingIntent::Start);
        act(&mut chrome, PRESS, 7);
        chrome.restart(url, false);
        chrome.serve(&shop());
        chrome.wait(5000);
        chrome.navigate(1, Some("https://shop.example/typed"));
        let stored = chrome.stored.recording.as_deref().unwrap_or_default();
        assert_eq!(stored.matches("\"afterGap\":true").count(), gaps, "{stored}");
    }
}
