//! What leaves the library and comes back, and which page it is for.

use base64::prelude::{BASE64_STANDARD, Engine};
use guide_overlay::Event;
use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, ToHelper};
use guide_protocol::notes::{NoteForm, NoteIntent};
use guide_protocol::panel::Intent;
use guide_protocol::probe::ProbeReply;
use guide_protocol::walkthroughs::WalkthroughIntent;
use guide_tasks::library::ItemId;
use guide_tasks::notes::Look;
use serde_json::json;

use crate::support::{Chrome, import, page};
use crate::{SHOP, shared};

fn shop() -> ProbeReply {
    page(1, &[(7, "Billing"), (8, "Hannah Okafor")])
}

fn intend(chrome: &mut Chrome, intent: Intent) {
    chrome.intend(&intent);
    chrome.serve(&shop());
}

fn marks_at(chrome: &mut Chrome, query: &str) -> usize {
    chrome.navigate(1, Some(&format!("{SHOP}{query}")));
    chrome.serve(&shop());
    chrome.scene.marks.len()
}

fn pin(chrome: &mut Chrome) {
    let form = NoteForm { text: "Mine".to_owned(), look: Some(Look::Pin), ..NoteForm::default() };
    for intent in [NoteIntent::PickByFind { words: "billing".to_owned() }, NoteIntent::Save { form }] {
        intend(chrome, Intent::Note { intent });
    }
}

fn restored(chrome: &mut Chrome) -> Chrome {
    intend(chrome, Intent::ExportAll);
    let mut fresh = shared();
    intend(&mut fresh, import(&chrome.file));
    fresh
}

#[test]
fn a_note_stays_on_its_own_record_and_so_does_its_backup() {
    let mut chrome = shared();
    marks_at(&mut chrome, "?ticket=1&who=canary");
    pin(&mut chrome);
    let mut fresh = restored(&mut chrome);
    assert!(!format!("{:?} {:?} {}", chrome.records(), chrome.stored.saved, chrome.file).contains("canary"));
    for chrome in [&mut chrome, &mut fresh] {
        let queries = ["?ticket=2&who=canary", "?who=canary&utm_source=mail&ticket=1", ""];
        assert_eq!(queries.map(|query| marks_at(chrome, query)), [0, 1, 0]);
    }
    let file = chrome.file.clone();
    intend(&mut chrome, import(file));
    assert!(chrome.notice().contains("here already"), "{}", chrome.notice());
}

#[test]
fn agents_get_no_query_and_nothing_that_is_around_a_note() {
    let mut chrome = shared();
    chrome.helper_says(&FromHelper::Hello { protocol: PROTOCOL_VERSION, version: String::new() });
    marks_at(&mut chrome, "?who=canary");
    pin(&mut chrome);
    intend(&mut chrome, Intent::ShareWithAgents { on: true });
    let mirror = json!(chrome.told_helper.iter().rfind(|told| matches!(told, ToHelper::Mirror { .. }))).to_string();
    assert!(chrome.records().contains("Okafor"));
    assert!(mirror.contains("Billing") && !mirror.contains("Okafor") && !mirror.contains("digest"), "{mirror}");
    intend(&mut chrome, Intent::Eyes { on: true });
    let shown = json!(chrome.told_helper.iter().rfind(|told| matches!(told, ToHelper::EyesOn(_)))).to_string();
    assert!(shown.contains("check") && !shown.contains("canary") && !shown.contains("digest"), "{shown}");
}

#[test]
fn a_full_store_comes_back_whole_in_a_new_profile() {
    for text in ["Short".to_owned(), "Long ".repeat(400)] {
        let mut chrome = shared();
        let notice = json!({ "text": text, "look": "notice", "page": "https://a.example/" });
        let note: guide_tasks::notes::Note = serde_json::from_value(notice).unwrap();
        let item = |id: usize| {
            let mut item = json!(note);
            item["id"] = id.into();
            item["madeAt"] = (1_790_000_000_000 + id).into();
            item
        };
        // Version 0.1 stored it as one string, and Chrome counted its escapes.
        let (mut room, mut notes) = ((9 << 20) - 200_i64, Vec::new());
        while room > 0 {
            notes.push(item(notes.len() + 1));
            room -= json!(notes[notes.len() - 1].to_string()).to_string().len() as i64 - 1;
        }
        notes.pop();
        let all = notes.len();
        chrome.stored.library = Some(json!({ "version": 1, "lastId": all, "library": { "notes": notes } }).to_string());
        chrome.restart(SHOP, false);

        let fresh = restored(&mut chrome);
        let records = &fresh.stored.records;
        assert_eq!(records.keys().filter(|key| key.starts_with("note/")).count(), all, "{}", fresh.notice());
        assert!(records.iter().map(|(key, json)| key.len() + json.len()).sum::<usize>() < 10 << 20, "Chrome has room");
    }
}

#[test]
fn a_replays_card_names_a_step_that_deletes() {
    let mut chrome = shared();
    let steps = ["Billing", "Delete account"].map(|name| json!({ "do": "click", "target": { "name": name } }));
    let file = json!({ "format": "browser-guide/guide", "version": 1, "steps": steps });
    intend(&mut chrome, import(file.to_string()));
    for (intent, is_named) in [(WalkthroughIntent::Replay { id: ItemId(1) }, false), (WalkthroughIntent::Next, true)] {
        intend(&mut chrome, Intent::Walkthrough { intent });
        assert_eq!(chrome.scene.card.as_ref().unwrap().body.contains("this step deletes"), is_named);
    }
}

#[test]
fn an_eleventh_image_drops_no_other() {
    let mut jpeg = Vec::new();
    image::codecs::jpeg::JpegEncoder::new(&mut jpeg).encode_image(&image::RgbImage::new(8, 6)).unwrap();
    let jpeg = format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(jpeg));
    let mut chrome = shared();
    for count in 1..=12 {
        chrome.navigate(1, Some(&format!("{SHOP}/{count}")));
        chrome.serve(&shop());
        intend(&mut chrome, Intent::CopyImage);
        let (tab, call) = chrome.capture.take().expect("a capture is waiting");
        chrome.send(Event::Captured { tab, call, jpeg: Some(jpeg.clone()) });
        chrome.serve(&shop());
        intend(&mut chrome, Intent::CloseImage { share: true });
        assert_eq!(chrome.view.stored.signals, count, "{}", chrome.notice());
    }
}
