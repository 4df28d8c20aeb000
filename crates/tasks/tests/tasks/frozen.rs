//! Files of version 1, as people have them. They must always open, so never edit them.

use expect_test::expect;
use guide_tasks::files::{import, plan};
use guide_tasks::notes::{Cue, Look, Note, Scope};
use serde_json::Value;

use crate::files::{guide, library};

pub const GUIDE: &str = r##"{
  "format": "browser-guide/guide", "version": 1,
  "title": "Order mugs", "description": "For the café.\nAsk first.",
  "parameters": [
    {"name": "keyword", "secret": false, "example": "blue mugs"}, {"name": "password", "secret": true, "example": ""},
    {"name": "size", "secret": false, "example": "Large"}, {"name": "colour", "secret": false, "example": "Teal"},
    {"name": "logo", "secret": false, "example": ""}
  ],
  "steps": [
    {"do": "open", "page": "https://shop.example/", "tab": 0},
    {"do": "type", "parameter": "keyword", "page": "https://shop.example/", "tab": 0, "target": {
      "tag": "input", "role": "searchbox", "name": "Search", "marker": "@agent:search", "testId": "search", "id": "q",
      "inputType": "search", "classes": ["wide"], "twins": 0, "selector": {"css": ["#q"]}, "field": "q",
      "hint": "Find anything", "section": "Shop", "before": "Home", "after": "Go", "neighbours": [["Basket", 3]],
      "within": "form .top", "bounds": [10, 20, 200, 30], "size": 0, "order": [0, 1], "peers": [0, 1]}},
    {"do": "press", "key": "Enter", "page": "https://shop.example/", "tab": 0, "navigates": true},
    {"do": "scroll", "x": 0, "y": 900, "page": "https://shop.example/found", "tab": 0},
    {"do": "click", "page": "https://shop.example/found", "tab": 0, "opensTab": 1, "note": "Not the red ones.", "target": {
      "tag": "a", "role": "link", "name": "View", "row": "Mug for Ada Lovelace", "rowSpan": 2, "twins": 4, "kin": [1, 5],
      "link": "/ada-lovelace/mug", "selector": {"css": ["#ada-lovelace a"]}}},
    {"do": "switch", "page": "https://shop.example/ada-lovelace/mug", "tab": 1},
    {"do": "choose", "parameter": "size", "page": "https://shop.example/ada-lovelace/mug", "tab": 1,
      "target": {"tag": "select", "role": "combobox", "name": "Size", "selector": {"css": ["#size"]}}},
    {"do": "pick", "parameter": "colour", "page": "https://shop.example/ada-lovelace/mug", "tab": 1,
      "target": {"tag": "ul", "role": "listbox", "name": "Colour", "selector": {"css": ["x-colours", "ul"]}}},
    {"do": "upload", "parameter": "logo", "page": "https://shop.example/ada-lovelace/mug", "tab": 1,
      "target": {"tag": "input", "role": "button", "name": "Logo", "inputType": "file"}},
    {"do": "check", "on": true, "page": "https://shop.example/ada-lovelace/mug", "tab": 1,
      "target": {"tag": "input", "role": "checkbox", "name": "Gift"}},
    {"do": "close", "page": "https://shop.example/ada-lovelace/mug", "tab": 1},
    {"do": "type", "parameter": "password", "page": "https://shop.example/pay", "tab": 0, "afterGap": true, "target": {
      "tag": "input", "role": "textbox", "name": "Password", "inputType": "password",
      "selector": {"frames": [{"position": 0, "css": ["#pay"]}], "css": ["#word"]}}},
    {"do": "doubleClick", "page": "https://shop.example/pay", "tab": 0, "target": {"tag": "div", "text": "Total"}},
    {"do": "read", "page": "https://shop.example/pay", "tab": 0, "note": "Keep the receipt."}
  ]
}"##;

pub const LIBRARY: &str = r#"{
  "format": "browser-guide/library", "version": 1,
  "notes": [
    {"text": "Misaligned\nby 2 px", "look": "pin", "target": {"tag": "button", "role": "button", "name": "Save"},
      "page": "https://app.example/#/edit", "scope": {"on": "page"}, "madeAt": 1790000000000,
      "conditions": {"urlContains": "", "present": null, "absent": null, "waitSeconds": null},
      "layout": {"viewport": [1280.0, 800.0], "pixelRatio": 1.5, "parent": null,
        "element": {"tag": "button", "bounds": [1.5, 2.0, 80.0, 24.0], "styles": [["display", "flex"]]}}},
    {"text": "", "look": "outline", "target": {"name": "Total"}, "page": "https://app.example/", "scope": {"on": "site"}},
    {"text": "Live data", "look": "notice", "target": null, "page": "https://app.example/",
      "scope": {"on": "pattern", "pattern": "app.example/admin/*"},
      "conditions": {"urlContains": "live", "present": {"name": "Delete"}, "absent": {"name": "Test"}, "waitSeconds": 5}},
    {"text": "Ask", "look": "cue", "cue": {"does": "ask", "question": "Why?"}, "scope": {"on": "keptSites"}},
    {"text": "Show", "look": "cue", "cue": {"does": "tour", "subject": "Say hello"}, "page": "https://app.example/"},
    {"text": "Done", "look": "cue", "cue": {"does": "signal"}, "page": "https://app.example/"},
    {"text": "Here", "look": "drawing", "target": {"name": "Logo"}, "page": "https://app.example/", "strokes": [
      {"shape": "circle", "colour": "red", "points": [[-0.1, -0.1], [1.1, 1.1]], "target": null},
      {"shape": "box", "colour": "orange", "points": [[0, 0], [1, 1]], "target": {"name": "Menu"}},
      {"shape": "arrow", "colour": "green", "points": [[2, 2], [1, 1]]},
      {"shape": "pen", "colour": "blue", "points": [[0, 0], [0.5, 0.2], [1, 0]]}]}
  ],
  "recordings": [
    {"title": "Say hello", "description": "", "parameters": [], "steps": [{"do": "open", "page": "https://app.example/", "tab": 0}]}
  ]
}"#;

/// Whether every field of `part` is in `whole`, so that a field which is renamed does not go unnoticed.
fn is_within(part: &Value, whole: &Value) -> bool {
    use Value::*;
    match part {
        Object(fields) => fields.iter().all(|(key, field)| is_within(field, &whole[key])),
        Array(items) => items.iter().enumerate().all(|(at, item)| is_within(item, &whole[at])),
        Number(number) => number.as_f64() == whole.as_f64(),
        _ => part == whole,
    }
}

#[test]
fn nothing_in_them_is_lost() {
    let read = [serde_json::to_string(&guide()).unwrap(), serde_json::to_string(&library(LIBRARY)).unwrap()];
    for (old, new) in [GUIDE, LIBRARY].into_iter().zip(read) {
        let [old, mut new]: [Value; 2] = [old, &new].map(|text| serde_json::from_str(text).unwrap());
        for key in ["format", "version"] {
            new[key] = old[key].clone();
        }
        assert!(is_within(&old, &new), "{new}");
    }
}

#[test]
fn a_guide_opens() {
    expect![[r#"
        Task "Order mugs"
        About "For the café. Ask first."
        Parameter keyword = "blue mugs"
        Parameter password is secret
        Parameter size = "Large"
        Parameter colour = "Teal"
        [1] open "https://shop.example/"
        [2] type [PARAM:keyword] → searchbox "Search" @shop.example
        [3] press Enter @shop.example
        [4] scroll to 0,900 @shop.example
        [5] click → link "View" in "Mug for Ada Lovelace" @shop.example (opens tab 1) note "Not the red ones."
        [6] switch to tab 1 "https://shop.example/ada-lovelace/mug"
        [7] choose [PARAM:size] → combobox "Size" @shop.example
        [8] pick [PARAM:colour] → listbox "Colour" @shop.example
        [9] upload [PARAM:logo] → button "Logo" @shop.example
        [10] check → checkbox "Gift" @shop.example
        [11] close tab 1
        [12] type [PARAM:password] → textbox "Password" (in a frame) @shop.example (after unrecorded steps)
        [13] double-click → element "Total" @shop.example
        [14] read @shop.example note "Keep the receipt."
    "#]]
    .assert_eq(&plan(&import(GUIDE).unwrap().recordings[0]));
}

#[test]
fn a_library_opens() {
    let library = import(LIBRARY).unwrap();
    let drawing = "circled in red, boxed in orange, pointed at with an arrow in green, marked with a pen in blue";
    let manners: Vec<String> = library.notes.iter().map(Note::manner).collect();
    assert_eq!(manners, ["pinned", "outlined", "a notice", "a cue button", "a cue button", "a cue button", drawing]);
    assert_eq!(library.notes[3].scope, Scope::KeptSites);
    assert_eq!(
        library.notes[4].look,
        Look::Cue { cue: Cue::Walkthrough { subject: library.recordings[0].title.clone() } }
    );
}
