//! What an import takes, leaves out and refuses.

use guide_tasks::files::FileNotice::*;
use guide_tasks::files::ImportError::*;
use guide_tasks::files::{Format, Imported, import, plan};
use guide_tasks::recording::Action;
use serde_json::{Value, json};

use crate::files::{changed, text_of};
use crate::frozen::LIBRARY;

fn recorded(title: &str, steps: &[Value]) -> Imported {
    let steps = [&[json!({"type": "navigate", "url": "https://app.example/admin/"})], steps].concat();
    import(&json!({"title": title, "steps": steps}).to_string()).expect("it opens")
}

fn change(css: &str, value: &str) -> Value {
    json!({"type": "change", "selectors": [css], "value": value})
}

fn click(selectors: &[&str]) -> Value {
    json!({"type": "click", "selectors": selectors})
}

fn key(kind: &str, key: &str) -> Value {
    json!({"type": kind, "key": key})
}

#[test]
fn nothing_that_was_typed_stays_wherever_the_page_repeated_it() {
    let visit = |url: &str| json!({"type": "navigate", "url": url});
    let spelt = |text: &str| text.chars().map(|c| key("keyDown", &c.to_string())).collect::<Vec<_>>();
    for steps in [
        vec![change("#to", "cana"), click(&["aria/Canary Wharf", "#list > li", "text/Canary Wharf"])],
        vec![change("#to", "x"), click(&[r#"aria/Canary[role="option"]"#, "#option-canary"])],
        vec![
            change("#q", "Canary Wharf"),
            click(&["#go"]),
            click(&["aria/Results for “canary wharf”", "#canary-wharf"]),
        ],
        vec![change("#q", "canary"), click(&["a[href='/tags/canary']"])],
        vec![
            change("#q", "カナリア canary"),
            visit("https://app.example/find/%E3%82%AB%E3%83%8A%E3%83%AA%E3%82%A2+canary"),
        ],
        vec![change("#mail", "canary@mail.example"), visit("https://app.example/#/people/canary")],
        vec![change("#team", "canary"), visit("https://canary.app.example/")],
        vec![visit("https://app.example/find/canary"), change("#q", "canary")],
        vec![change("#editor", "Dear Ada\nCanary\nBye"), click(&["p:nth-of-type(2)", "text/Canary"])],
        vec![click(&["#editor > p", "text/An older canary"]), change("#editor", "New")],
        vec![json!({"type": "change", "selectors": ["aria/A canary sings", "div.editor"], "value": "A canary sings"})],
        [spelt("canary"), vec![click(&["#go"]), click(&["text/canary"])]].concat(),
    ] {
        let is_typed = json!(steps).to_string().contains(r#""value":"canary""#);
        let imported = recorded(if is_typed { "Find Canary" } else { "Find" }, &steps);
        let recording = &imported.recordings[0];
        let texts = Format::ALL.map(|format| text_of(recording, format)).concat() + &format!("{recording:?}");
        assert!(!texts.to_lowercase().contains("canary") && imported.notices.contains(&ValuesDropped), "{recording:?}");
    }
}

#[test]
fn the_sites_own_words_stay_though_one_was_typed_too() {
    let mut log_in = click(&["aria/Log in", "#go"]);
    log_in["assertedEvents"] = json!([{"type": "navigation", "url": "https://app.example/admin/home"}]);
    let imported = recorded("Sign in", &[change("#user", "admin"), log_in, click(&["aria/Users"])]);
    let last = imported.recordings[0].steps.last().unwrap();
    assert_eq!(last.page, "https://app.example/admin/home");
    assert!(plan(&imported.recordings[0]).contains("[3] click → element \"Log in\""));
}

#[test]
fn a_key_is_kept_as_it_is_or_dropped_with_a_notice() {
    let with = |held: &str, pressed: &str| vec![key("keyDown", held), key("keyDown", pressed), key("keyUp", held)];
    for (keys, at) in [
        (with("Control", "Enter"), 4),
        (with("MetaLeft", "Enter"), 4),
        (with("Shift", "Tab"), 4),
        (with("Control", "s"), 4),
        (vec![key("keyDown", "ArrowDown"), key("keyUp", "ArrowDown"), key("keyDown", "ArrowDown")], 3),
        (vec![key("keyDown", "F2")], 3),
    ] {
        let imported = recorded("Keys", &[vec![change("#q", "tea")], keys, vec![key("keyDown", "Escape")]].concat());
        let steps = imported.recordings[0].steps.iter();
        let pressed: Vec<_> = steps
            .filter_map(|step| if let Action::PressKey { key } = step.action { Some(key) } else { None })
            .collect();
        assert_eq!(
            (pressed, imported.notices),
            (vec![crate::Key::Escape], vec![KeyDropped { step: at }, ValuesDropped])
        );
    }
}

#[test]
fn a_damaged_item_of_a_library_costs_that_item_only() {
    for (pointer, part, fault, counts) in [
        ("/notes/1/look", json!("script"), BadNote { note: 2 }, (6, 1)),
        ("/notes/2", json!(null), BadNote { note: 3 }, (6, 1)),
        ("/notes/6/strokes/0/points/0/0", json!(1e300), BadNote { note: 7 }, (6, 1)),
        ("/recordings/0/steps/0/tab", json!(-1), BadStep { recording: 1, step: 1 }, (7, 0)),
    ] {
        let imported = changed(LIBRARY, pointer, part).unwrap();
        assert_eq!(
            ((imported.notes.len(), imported.recordings.len()), imported.notices),
            (counts, vec![ItemDropped(fault)])
        );
    }
}
