use expect_test::expect;
use guide_tasks::files::ImportError::*;
use guide_tasks::files::*;
use guide_tasks::library::{Item, ItemId, Library};
use guide_tasks::recording::{Action, MOST_STEPS, Recording, Step};
use serde_json::{Value, json};

use crate::frozen::{GUIDE, LIBRARY};
use crate::{HELP, HOME, SAVE, step_at, step_on};

const RECORDER: &str = r##"{"title": "Sign in", "steps": [
  {"type": "setViewport", "width": 900, "height": 600},
  {"type": "navigate", "url": "https://me:CANARY@app.example/login?token=CANARY"},
  {"type": "click", "target": "main", "selectors": [["aria/Email"], ["#email"]], "offsetX": 1, "offsetY": 1},
  {"type": "change", "value": "CAN", "selectors": [["aria/Email"], ["#email"], ["text/CAN"]]},
  {"type": "keyDown", "key": "A"}, {"type": "keyUp", "key": "A"},
  {"type": "change", "value": "CANARY", "selectors": [["aria/Email"], ["#email"], ["text/CANARY"]]},
  {"type": "change", "value": "CANARY", "selectors": ["input[type=password]"]},
  {"type": "waitForExpression", "expression": "CANARY()"},
  {"type": "hover", "selectors": ["#menu"]},
  {"type": "keyDown", "key": "Enter", "assertedEvents": [{"type": "navigation", "url": "https://app.example/home#k=CANARY"}]},
  {"type": "click", "selectors": [["aria/Help[role=\"link\"]"]], "offsetX": 1, "offsetY": 1},
  {"type": "click", "target": "https://help.example/?q=CANARY", "selectors": ["[data-testid=top]"], "frame": [0]}
]}"##;

pub fn only(text: &str) -> Recording {
    import(text).expect("it opens").recordings.remove(0)
}

pub fn guide() -> Recording {
    only(GUIDE)
}

pub fn library(text: &str) -> Library {
    fn items<T>(bodies: Vec<T>) -> Vec<Item<T>> {
        bodies.into_iter().map(|body| Item { id: ItemId(1), body }).collect()
    }
    let imported = import(text).expect("it opens");
    Library { notes: items(imported.notes), recordings: items(imported.recordings), ..Library::default() }
}

pub fn exported(recording: &Recording, format: Format, values: &[(&str, &str)]) -> Result<Exported, ExportError> {
    let values: Vec<_> = values.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
    let describe = |_: &Recording, step: &Step| step.target.as_ref().map_or("Go on", |it| it.caption()).to_owned();
    export(recording, format, Choices { values: &values, allows_risks: false }, &describe)
}

pub fn text_of(recording: &Recording, format: Format) -> String {
    exported(recording, format, &[]).expect("it is written").text
}

pub fn json_of(text: &str) -> Value {
    serde_json::from_str(text).expect("it is JSON")
}

/// Imports `file` with the part at a JSON pointer replaced.
pub fn changed(file: &str, pointer: &str, part: Value) -> Result<Imported, ImportError> {
    let mut file = json_of(file);
    *file.pointer_mut(pointer).expect("the file has that part") = part;
    import(&file.to_string())
}

#[test]
fn our_own_files_come_back_the_same() {
    assert_eq!(only(&text_of(&guide(), Format::Guide)), guide().outgoing());
    assert_eq!(library(&export_library(&library(LIBRARY))), library(LIBRARY).outgoing());
}

#[test]
fn a_file_opens_however_it_was_saved() {
    for file in [GUIDE, LIBRARY, RECORDER] {
        let marked = format!("\u{FEFF}{}", file.replace('\n', "\r\n"));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        let sorted = json_of(file).to_string().into_bytes();
        let extended = file.replace(r#""page":"#, r#""later": [1], "page":"#).into_bytes();
        for bytes in [marked.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), sorted, extended] {
            assert_eq!(import(&decode(&bytes).unwrap()).unwrap(), import(file).unwrap());
        }
    }
    for bytes in [&b"caf\xE9"[..], b"\xEF\xBB\xBFcaf\xE9", b"\xFF\xFE{", b"\xFF\xFE\x00\xD8", b"\xFE\xFF\xD8\x00"] {
        assert_eq!(decode(bytes), Err(NotText));
    }
    // UTF-16 with no byte order mark is well-formed UTF-8, so it is the import that refuses it.
    assert_eq!(import(&decode(b"{\0}\0").unwrap()), Err(NotText));
}

#[test]
fn a_bad_file_is_refused_by_the_part_at_fault() {
    let long = || json!("é".repeat(LONGEST_TEXT + 1));
    let step = |step| BadStep { recording: 0, step };
    for (file, pointer, part, error) in [
        (GUIDE, "", json!([]), UnknownKind),
        (GUIDE, "/format", json!("other"), UnknownKind),
        (GUIDE, "/version", json!(2), NewerVersion { version: 2 }),
        (GUIDE, "/title", long(), BadRecording { recording: 0 }),
        (GUIDE, "/steps", json!("none"), BadRecording { recording: 0 }),
        (GUIDE, "/steps", json!(vec![json!({"do": "read"}); MOST_STEPS + 1]), TooMany),
        (GUIDE, "/parameters/2/name", json!("keyword"), BadParameter { recording: 0, parameter: 3 }),
        (GUIDE, "/parameters/2/name", json!("a b"), BadParameter { recording: 0, parameter: 3 }),
        (GUIDE, "/steps/2", json!({}), step(3)),
        (GUIDE, "/steps/2/do", json!("script"), step(3)),
        (GUIDE, "/steps/3/y", json!(2_000_000_000), step(4)),
        (GUIDE, "/steps/4/target", Value::Null, step(5)),
        (GUIDE, "/steps/4/target/name", long(), step(5)),
        (GUIDE, "/steps/1/parameter", json!("absent"), MissingParameter { recording: 0, step: 2 }),
        (GUIDE, "/steps/0/page", json!("javascript:alert(1)"), BadAddress { recording: 0, step: 1 }),
        (GUIDE, "/steps/0/page", json!("[PARAM:keyword]"), BadAddress { recording: 0, step: 1 }),
        (LIBRARY, "", json!({"format": "browser-guide/library", "version": 1, "notes": [0]}), BadNote { note: 1 }),
        (RECORDER, "/steps/2/type", json!("drag"), step(3)),
        (RECORDER, "/steps/2/selectors", json!([]), step(3)),
        (RECORDER, "/steps/1/url", json!("data:text/html,x"), BadAddress { recording: 0, step: 2 }),
        (RECORDER, "/steps", json!([]), NoSteps),
    ] {
        assert_eq!(changed(file, pointer, part), Err(error), "{pointer}");
    }
    assert_eq!(import("{\n  \"title\": ?"), Err(NotJson { line: 2, column: 12 }));
    assert!(matches!(import(&"[".repeat(100_000)), Err(NotJson { .. })));
    assert_eq!(import(&" ".repeat(LARGEST_FILE + 1)), Err(TooLarge));
    assert!(BadStep { recording: 2, step: 7 }.to_string().starts_with("Step 7 of recording 2 "));
}

#[test]
fn an_import_drops_secrets_and_unseen_characters() {
    let step = json!({"do": "open", "page": "https://u:p@a.example/x?key=1", "note": "a\u{202E}b\r\nc\u{E0041}"});
    let step = changed(GUIDE, "/steps/0", step).unwrap().recordings.remove(0).steps.remove(0);
    assert_eq!((&*step.address(), &*step.note), ("https://a.example/x?key=•••", "ab\nc"));
}

#[test]
fn a_library_that_indenting_would_take_over_the_limit_still_opens() {
    let mut drawing = json_of(LIBRARY)["notes"][6].take();
    drawing["strokes"][3]["points"] = json!(vec![[0, 0]; 10_000]);
    let file = json!({"format": "browser-guide/library", "version": 1, "notes": vec![drawing; 28]});
    let large = library(&file.to_string());
    assert!(serde_json::to_string_pretty(&large).unwrap().len() > LARGEST_FILE);
    assert!(library(&export_library(&large)) == large);
}

#[test]
fn a_recorder_file_loses_its_values_and_scripts() {
    let Imported { recordings, notices, .. } = import(RECORDER).unwrap();
    expect![[r#"
        Task "Sign in"
        Parameter value is secret
        [1] open "https://app.example/login?token=•••"
        [2] type [PARAM:email] → element "Email" @app.example
        [3] type [PARAM:value] → element css="input[type=password]" @app.example
        [4] press Enter @app.example
        [5] click → link "Help" @app.example (opens tab 1)
        [6] switch to tab 1 "https://help.example/?q=•••"
        [7] click → element testid="top" (in a frame) @help.example
    "#]]
    .assert_eq(&plan(&recordings[0]));
    assert!(!format!("{recordings:?}").contains("CAN"));
    use FileNotice::*;
    assert_eq!(notices, [ScriptDropped { step: 9 }, StepDropped { step: 10 }, ValuesDropped]);
}

#[test]
fn a_recorder_file_loses_the_text_of_a_field_wherever_it_stands() {
    let click = |css: &str, text: &str| json!({"type": "click", "selectors": [css, format!("text/{text}")]});
    let steps = json!([
        click("#phrase", "CANARY from before"),
        click("#save", "Save"),
        {"type": "change", "selectors": ["#phrase"], "value": "Save the CANARY and the whales"},
        click("form > :first-child", "Save the CANARY"),
    ]);
    let steps = changed(RECORDER, "/steps", steps).unwrap().recordings.remove(0).steps;
    assert_eq!(steps.into_iter().map(|step| step.target.unwrap().text).collect::<Vec<_>>(), ["", "Save", "", ""]);
}

#[test]
fn a_parameter_is_known_however_its_accents_are_composed() {
    let mut recording = guide();
    assert_eq!(recording.add_parameter("Pre\u{301}nom", false), "prénom");
    assert!(exported(&recording, Format::Guide, &[("pre\u{301}nom", "Zoé")]).unwrap().text.contains("Zoé"));
}

#[test]
fn a_secret_is_written_only_when_given_for_a_file_that_runs() {
    let mut stored = guide();
    stored.parameters[1].example = "hunter2".to_owned();
    let name = || "password".to_owned();
    for format in Format::ALL {
        assert!(!text_of(&stored, format).contains("hunter2"), "{format}");
        let given = exported(&stored, format, &[("password", "hunter3")]).unwrap();
        let runs = matches!(format, Format::Recorder | Format::Playwright);
        let notice =
            if runs { FileNotice::SecretWritten { name: name() } } else { FileNotice::SecretLeftOut { name: name() } };
        assert_eq!((given.text.contains("hunter3"), &given.notices[0]), (runs, &notice), "{format}");
    }
    let recordings = vec![Item { id: ItemId(1), body: stored }];
    assert!(!export_library(&Library { recordings, ..Library::default() }).contains("hunter2"));
    let imported = changed(GUIDE, "/parameters/1/example", json!("hunter2")).unwrap();
    assert_eq!(
        (imported.recordings, imported.notices),
        (vec![guide()], vec![FileNotice::SecretLeftOut { name: name() }])
    );
}

#[test]
fn a_bad_value_stops_an_export() {
    let mut recording = guide();
    let error =
        |recording: &Recording, name, value| exported(recording, Format::Recorder, &[(name, value)]).unwrap_err();
    assert!(error(&recording, "sise", "1").to_string().contains("sise. Use: keyword, password, size"));
    let long = "x".repeat(LONGEST_TEXT + 1);
    assert_eq!(error(&recording, "size", &long), ExportError::ValueTooLong { name: "size".to_owned() });
    recording.steps[0].page = "[PARAM:logo]".to_owned();
    assert_eq!(error(&recording, "logo", "javascript:alert(1)"), ExportError::BadAddress { step: 1 });
    assert_eq!(error(&Recording::default(), "size", "1"), ExportError::NoSteps);
}

#[test]
fn an_export_says_what_it_could_not_carry() {
    let notices = |format| format!("{format}: {:?}\n", exported(&guide(), format, &[]).unwrap().notices);
    expect![[r#"
        guide: []
        plan: []
        recorder: [NoValue { name: "password" }, NoValue { name: "logo" }, TabByAddress { step: 7 }, NotExpressed { step: 9 }, TabByAddress { step: 10 }, Gap { step: 12 }]
        playwright: [NoValue { name: "password" }, NoValue { name: "logo" }, Gap { step: 12 }]
        markdown: [Gap { step: 12 }]
    "#]].assert_eq(&Format::ALL.map(notices).concat());
}

#[test]
fn a_recorder_file_closes_only_a_tab_that_is_surely_there() {
    let in_second = |step| Step { tab: 1, ..step };
    let opening = Step { opens_tab: Some(1), ..step_on(Action::Click, HELP) };
    let [switch, close] = [Action::Switch, Action::Close].map(|action| in_second(step_at(action, HOME)));
    let closes = |steps: &[Step]| {
        let steps = [&[step_at(Action::Open, HOME)], steps].concat();
        text_of(&Recording { steps, ..Recording::default() }, Format::Recorder).contains(r#""close""#)
    };
    assert!(closes(&[opening.clone(), switch.clone(), close.clone()]));
    assert!(!closes(&[opening, switch.clone(), in_second(step_on(Action::Click, SAVE)), close]), "a pop-up");
    assert!(!closes(&[switch, step_at(Action::Close, HOME)]), "the player's own page has moved on");
}

#[test]
fn a_recorder_file_knows_an_option_by_all_of_its_words() {
    let file = json_of(&text_of(&guide(), Format::Recorder));
    let mut steps = file["steps"].as_array().unwrap().iter();
    let pick = steps.find(|step| step["selectors"][0][0] == r#"aria/Teal[role="option"]"#).unwrap();
    let within_list = pick["selectors"][1].as_array().unwrap().last().unwrap().as_str().unwrap();
    assert!(within_list.contains(r#")="Teal""#) && !within_list.contains("contains("), "{within_list}");
}

/// What is left of JavaScript without its string literals.
fn code(script: &str) -> String {
    let (mut code, mut rest) = (String::new(), script);
    while let Some(start) = rest.find('"') {
        let mut literals = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<String>();
        literals.next().expect("a literal").expect("it ends on its line");
        code.push_str(&rest[..start]);
        rest = &rest[start + literals.byte_offset()..];
    }
    code + rest
}

fn with_text(text: &str) -> Recording {
    let mut recording = guide();
    recording.title = text.to_owned();
    recording.description = text.to_owned();
    for parameter in &mut recording.parameters {
        parameter.example = text.to_owned();
    }
    for step in &mut recording.steps {
        let strings = step.target.iter_mut().flat_map(|target| target.strings_mut()).filter(|it| !it.is_empty());
        for string in strings.chain([&mut step.note]) {
            *string = text.to_owned();
        }
    }
    recording
}

#[test]
fn hostile_text_stays_text() {
    let text = "\"); EVIL('`${EVIL}` */ \\\n[99] EVIL\u{2028}EVIL <script> ![a](b)\r# EVIL";
    let hostile = with_text(text);
    let [plan, playwright] = [Format::Plan, Format::Playwright].map(|format| text_of(&hostile, format));
    for file in [&plan, &playwright] {
        assert!(file.contains("EVIL") && !code(file).contains("EVIL") && !file.contains('\u{2028}'), "{file}");
    }
    let recorder = json_of(&text_of(&hostile, Format::Recorder));
    let steps = recorder["steps"].as_array().unwrap();
    let scripts: String = steps.iter().filter_map(|step| step["expression"].as_str()).collect();
    assert!(scripts.contains("EVIL") && !code(&scripts).contains("EVIL"), "{scripts}");
    assert!(steps.iter().any(|step| step["value"] == text));
    let mut short = with_text("1. <b>[a](b)</b> `c`\n- *d*");
    short.steps.drain(2..);
    expect![[r#"
        # 1\. \<b\>\[a\](b)\</b\> \`c\` - \*d\*

        1\. \<b\>\[a\](b)\</b\> \`c\`

        \- \*d\*

        1. Go on
           > 1\. \<b\>\[a\](b)\</b\> \`c\`
           > \- \*d\*
        2. 1\. \<b\>\[a\](b)\</b\> \`c\` - \*d\*
    "#]]
    .assert_eq(&text_of(&short, Format::Markdown));
}

#[test]
fn a_file_name_is_safe_anywhere() {
    assert_eq!(Format::Playwright.file_name("../Order: 2 Café mugs?"), "order-2-café-mugs.spec.js");
    assert_eq!(Format::Guide.file_name("/.."), "recording.guide.json");
    assert!(Format::Recorder.file_name(&"𠀀".repeat(300)).len() <= 255);
}

#[test]
fn the_review_lists_every_string_of_the_file() {
    fn collect<'a>(key: &str, value: &'a Value, all: &mut Vec<&'a str>) {
        let is_ours = ["format", "do", "key", "tag", "role", "inputType"].contains(&key);
        match value {
            Value::String(text) if !is_ours && !text.is_empty() => all.push(text),
            Value::Array(items) => {
                for item in items {
                    collect(key, item, all);
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    collect(key, field, all);
                }
            }
            _ => {}
        }
    }
    let (file, mut stored, mut listed) = (json_of(GUIDE), Vec::new(), strings(&guide()));
    collect("", &file, &mut stored);
    stored.sort_unstable();
    stored.dedup();
    listed.sort();
    assert_eq!(listed, stored);
}

#[test]
fn a_removed_string_is_in_no_export_however_it_was_spelt() {
    for review in [remove_string, make_parameter] {
        let mut recording = guide();
        review(&mut recording, "Ada Lovelace");
        assert_eq!(check(&recording), Ok(()));
        for format in Format::ALL {
            assert!(!text_of(&recording, format).to_lowercase().contains("lovelace"), "{format}");
        }
    }
    let mut recording = guide();
    remove_string(&mut recording, "Size");
    assert_eq!(recording.steps[6].action.parameter().unwrap(), "value1");
    assert_eq!(recording.parameter("value1").unwrap().example, "Large");
}

#[test]
fn a_string_made_a_parameter_takes_another_value() {
    let mut recording = guide();
    make_parameter(&mut recording, "not there");
    assert_eq!(recording, guide());
    make_parameter(&mut recording, "Ada Lovelace");
    let other = only(&exported(&recording, Format::Guide, &[("value1", "Bob")]).unwrap().text);
    assert_eq!(filled(&other, &other.steps[4]).target.unwrap().row, "Mug for Bob");
    assert_eq!(filled(&other, &other.steps[5]).page, "https://shop.example/Bob/mug");
}

fn mutate(value: &mut Value, random: &mut fastrand::Rng) {
    const PIECES: [&str; 14] = [
        "[PARAM:size]",
        "[PARAM:",
        "]",
        "\"",
        "\\",
        "\n",
        " ",
        "👩‍👧",
        "İ",
        "設定",
        "aria/",
        "https://a.example/",
        "?",
        "#",
    ];
    match value {
        Value::Array(items) => {
            items.retain(|_| random.u8(..30) > 0);
            for item in items {
                mutate(item, random);
            }
        }
        Value::Object(fields) => {
            for field in fields.values_mut() {
                mutate(field, random);
            }
        }
        _ if random.u8(..25) > 0 => {}
        Value::String(text) => {
            for _ in 0..random.u8(1..4) {
                text.push_str(PIECES[random.usize(..PIECES.len())]);
            }
        }
        Value::Number(_) => *value = json!(random.i8(-1..4)),
        _ => *value = json!(random.bool()),
    }
}

#[test]
fn whatever_opens_can_be_reviewed_exported_and_opened_again() {
    let mut opened = 0;
    for seed in 0..600 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut file = json_of([GUIDE, LIBRARY, RECORDER][seed as usize % 3]);
        mutate(&mut file, &mut random);
        for mut recording in import(&file.to_string()).unwrap_or_default().recordings {
            opened += 1;
            assert_eq!(only(&text_of(&recording, Format::Guide)), recording.outgoing(), "seed {seed}");
            let text = random.choice(strings(&recording)).unwrap();
            if random.bool() {
                remove_string(&mut recording, &text)
            } else {
                make_parameter(&mut recording, &text)
            }
            assert!(!strings(&recording).contains(&text), "seed {seed}: {text}");
            assert_eq!(check(&recording), Ok(()), "seed {seed}");
            for format in Format::ALL {
                assert_eq!(exported(&recording, format, &[]).err().filter(|_| !recording.steps.is_empty()), None);
            }
        }
    }
    assert!(opened > 100, "only {opened} opened");
}
