use expect_test::{Expect, expect};
use guide_page::raw::{DocumentId, ElementId};
use guide_tasks::files::{self, Format, make_parameter, plan};
use guide_tasks::gesture::{Gesture, GestureKind, Scrolled};
use guide_tasks::recording::{Action, Edit, EditError, Location, MOST_STEPS, Recorder, Recording, Step};

use crate::files::text_of;
use crate::*;

const NEXT: &str = "https://app.example/next";

/// Each `visit` is another document at another URL.
fn at(page: &str, visit: u32) -> Location<'_> {
    Location {
        page: Box::leak(Box::new(page_at(page))),
        url_hash: visit.into(),
        document: Some(DocumentId(visit)),
        is_loading: false,
    }
}

fn recorded(body: &str, kinds: &[(GestureKind, u32)]) -> Recorder {
    let (mut recorder, page) = (Recorder::start(7, &at(HOME, 1), true), elements(body));
    for (kind, key) in kinds {
        recorder.on_gesture(0, &gesture(kind.clone(), *key), &page, &page_at(HOME));
        // As when the worker restarts.
        recorder = serde_json::from_value(serde_json::to_value(recorder).expect("it is written")).expect("it is read");
    }
    recorder
}

fn check(recording: &Recording, expected: Expect) {
    assert_eq!(files::check(recording), Ok(()));
    expected.assert_eq(&plan(recording).replace("Task \"\"\n", "").replace(" @app.example", ""));
}

#[test]
fn a_form_is_one_step_a_field() {
    let name = [(PRESS, NAME), (ENTRY, NAME), (PRESS, NAME), (ENTRY, NAME), (TAB, NAME)];
    let choices =
        [(ENTRY, PASSWORD), (PRESS, SIZE), (ENTRY, SIZE), (PRESS, GIFT), (GestureKind::Entry { checked: true }, GIFT)];
    let rest = [(TAB, GIFT), (ENTRY, MESSAGE), (ENTER, MESSAGE), (GestureKind::Leave, MESSAGE), (PRESS, INSIDE_SAVE)];
    check(
        &recorded(FORM, &[name, choices, rest].concat()).recording,
        expect![[r#"
        Parameter password is secret
        [1] open "https://app.example/"
        [2] type [PARAM:full_name] → textbox "Full name"
        [3] press Tab → textbox "Full name"
        [4] type [PARAM:password] → textbox "Password"
        [5] choose [PARAM:size] → combobox "Size"
        [6] check → checkbox "Gift"
        [7] type [PARAM:message] → textbox "Message"
        [8] click → button "Save"
    "#]],
    );
}

#[test]
fn a_password_in_plain_view_is_secret_too() {
    let fields = r#"<input key="901" aria-label="New password: *"/><input key="902" aria-label="Again" name="user_password"/>
        <input key="903" aria-label="Password hint"/><input key="904" aria-label="Account"/>"#;
    let parameters = recorded(fields, &[901, 902, 903, 904].map(|key| (ENTRY, key))).recording.parameters;
    assert_eq!(parameters.iter().map(|parameter| parameter.secret).collect::<Vec<_>>(), [true, true, false, false]);
}

#[test]
fn keys_and_presses_are_named_for_what_they_did() {
    let (twice, dragged) =
        (GestureKind::Press { twice: true, dragged: false }, GestureKind::Press { twice: false, dragged: true });
    let kinds =
        [(ENTRY, NAME), (ENTER, NAME), (ENTER, HELP), (dragged, SAVE), (PRESS, 0), (PRESS, SAVE), (twice, SAVE)];
    check(
        &recorded(FORM, &kinds).recording,
        expect![[r#"
        [1] open "https://app.example/"
        [2] type [PARAM:full_name] → textbox "Full name"
        [3] press Enter → textbox "Full name"
        [4] click → link "Help"
        [5] double-click → button "Save"
    "#]],
    );
}

#[test]
fn an_option_is_a_value_so_only_its_list_is_kept() {
    let body = r#"<button key="1001">Colour</button>
        <ul role="listbox"><li role="option">Plum</li><li key="1002" role="option">Teal</li></ul>"#;
    let recorder = recorded(body, &[(PRESS, 1001), (PRESS, 1002)]);
    check(
        &recorder.recording,
        expect![[r#"
        [1] open "https://app.example/"
        [2] click → button "Colour"
        [3] pick [PARAM:colour] → listbox css="body > ul"
    "#]],
    );
    assert!(!format!("{:?}", recorder.recording.steps[2]).contains("Teal"));
}

#[test]
fn what_the_page_draws_itself_is_recorded_like_the_real_thing() {
    let body = r#"<div key="1001" role="switch" aria-checked="true">Dark</div>
        <div key="1002" role="combobox" aria-label="Size" aria-expanded="false"/>
        <div key="1003" role="combobox" aria-label="Colour" aria-expanded="true"/>
        <ul key="1004" role="listbox" aria-label="Colours"><li role="option">Teal</li></ul>"#;
    check(
        &recorded(body, &[(PRESS, 1001), (ENTER, 1002), (ENTER, 1003), (ENTER, 1004)]).recording,
        expect![[r#"
        [1] open "https://app.example/"
        [2] uncheck → switch "Dark"
        [3] press Enter → combobox "Size"
        [4] pick [PARAM:colours] → listbox "Colours"
        [5] pick [PARAM:colours_2] → listbox "Colours"
    "#]],
    );
}

#[test]
fn a_scroll_is_kept_only_if_it_brought_in_the_target() {
    for (newest, steps) in [(SAVE - 1, 3), (SAVE, 2)] {
        let mut recorder = recorded(FORM, &[]);
        let scrolled = Some(Scrolled { pane: None, x: 0, y: 500, newest: ElementId(newest) });
        recorder.on_gesture(0, &Gesture { scrolled, ..gesture(PRESS, SAVE) }, &elements(FORM), &page_at(HOME));
        assert_eq!(recorder.recording.steps.len(), steps);
    }
}

#[test]
fn a_move_is_the_last_steps_doing_or_a_step_of_its_own() {
    let mut recorder = recorded(FORM, &[(PRESS, SAVE), (GestureKind::Depart, 0)]);
    recorder.on_location(100, 7, &at("https://app.example/redirect", 2));
    recorder.on_location(200, 7, &at(NEXT, 3));
    recorder.on_location(60_000, 7, &at(HOME, 4));
    assert!(recorder.recording.steps[1].navigates);
    check(
        &recorder.recording,
        expect![[r#"
        [1] open "https://app.example/"
        [2] click → button "Save"
        [3] open "https://app.example/"
    "#]],
    );
}

#[test]
fn a_change_of_route_may_be_heard_of_before_its_press() {
    let mut recorder = recorded(FORM, &[]);
    recorder.on_location(5000, 7, &Location { url_hash: 2, ..at(NEXT, 1) });
    recorder.on_gesture(5010, &gesture(PRESS, HELP), &elements(FORM), &page_at(HOME));
    assert_eq!(recorder.recording.steps[1..], [Step { navigates: true, ..step_on(Action::Click, HELP) }]);
}

#[test]
fn a_page_that_set_out_and_stayed_is_not_blamed_for_a_later_move() {
    for (kind, later) in [(GestureKind::Reroute, 3000), (GestureKind::Depart, 15_000)] {
        let mut recorder = recorded(FORM, &[(PRESS, HELP), (kind, 0)]);
        recorder.on_location(later, 7, &at(NEXT, 2));
        assert_eq!(recorder.recording.steps[1..], [step_on(Action::Click, HELP), step_at(Action::Open, NEXT)]);
    }
}

#[test]
fn going_back_twice_is_one_step_to_where_it_ended() {
    let mut recorder = recorded(FORM, &[]);
    recorder.on_location(5000, 7, &at("https://app.example/between", 2));
    recorder.on_location(5400, 7, &at(NEXT, 3));
    assert_eq!(recorder.recording.steps[1..], [step_at(Action::Open, NEXT)]);

    // A quick press there changes the route, and is reported after the change.
    recorder.on_location(5500, 7, &at(NEXT, 3));
    recorder.on_location(6000, 7, &Location { url_hash: 4, ..at(HOME, 3) });
    recorder.on_gesture(
        6010,
        &Gesture { document: DocumentId(3), ..gesture(PRESS, HELP) },
        &elements(FORM),
        &page_at(NEXT),
    );
    let press = Step { page: NEXT.to_owned(), navigates: true, ..step_on(Action::Click, HELP) };
    assert_eq!(recorder.recording.steps[1..], [step_at(Action::Open, NEXT), press]);
}

#[test]
fn a_tab_that_the_person_opens_a_moment_later_is_not_the_steps_doing() {
    let mut recorder = recorded(FORM, &[(PRESS, SAVE)]);
    recorder.tab_opened(3000, 8);
    assert_eq!(recorder.recording.steps[1].opens_tab, None);
}

#[test]
fn an_export_loads_a_page_again_after_a_gap_only_if_its_tab_had_left() {
    // A look at another tab from the page that a press led to, and a way round through another site.
    for (tab_in_front, visits) in [(8, 1), (7, 2)] {
        let mut recorder = recorded(FORM, &[(PRESS, HELP), (GestureKind::Depart, 0)]);
        if tab_in_front != 7 {
            recorder.on_location(50, 7, &at(NEXT, 2));
        }
        recorder.on_unshared_tab(100, tab_in_front, false);
        recorder.on_location(900, 7, &at(NEXT, 2));
        recorder.on_gesture(60_000, &gesture(PRESS, SAVE), &elements(FORM), &page_at(NEXT));
        for (format, visit) in [(Format::Playwright, ".goto("), (Format::Recorder, "\"navigate\"")] {
            assert_eq!(text_of(&recorder.recording, format).matches(visit).count(), visits, "{format}");
        }
    }
}

#[test]
fn a_press_that_is_recorded_again_opens_the_same_tab() {
    let opening = |is_whole| {
        let mut recorder = Recorder::start(7, &at(HOME, 1), is_whole);
        recorder.on_gesture(0, &gesture(PRESS, HELP), &elements(FORM), &page_at(HOME));
        recorder.tab_opened(10, 8);
        recorder.on_location(20, 8, &at(NEXT, 2));
        recorder.recording
    };
    let mut recording = opening(true);
    recording.splice(1, true, opening(false)).unwrap();
    assert_eq!(recording, opening(true));
}

#[test]
fn tabs_are_numbered_and_time_out_of_sight_is_marked() {
    let mut recorder = recorded(FORM, &[(PRESS, HELP)]);
    recorder.tab_opened(10, 8);
    recorder.on_unshared_tab(10, 8, true);
    recorder.on_location(20, 8, &at(NEXT, 2));
    recorder.tab_closed(8);
    recorder.tab_closed(99);
    recorder.on_unshared_tab(8000, 50, false);
    recorder.on_location(9000, 7, &at(HOME, 1));
    check(
        &recorder.recording,
        expect![[r#"
        [1] open "https://app.example/"
        [2] click → link "Help" (opens tab 1)
        [3] switch to tab 1 "https://app.example/next"
        [4] close tab 1
        [5] switch to tab 0 "https://app.example/" (after unrecorded steps)
    "#]],
    );
}

#[test]
fn a_full_recording_takes_no_more() {
    let (mut recorder, page) = (recorded(FORM, &[]), elements(FORM));
    for _ in 0..MOST_STEPS {
        recorder.on_gesture(0, &gesture(PRESS, SAVE), &page, &page_at(HOME));
    }
    recorder.on_gesture(0, &gesture(ENTRY, NAME), &page, &page_at(HOME));
    assert!(recorder.is_full());
    assert_eq!((recorder.recording.steps.len(), recorder.recording.parameters.len()), (MOST_STEPS, 0));
    let insert = Edit::Insert { before: 0, note: "Wait".to_owned() };
    assert_eq!(recorder.recording.edit(insert), Err(EditError::TooManySteps));
}

/// Open, type `full_name`, type `password`, click Save.
fn signing_in() -> Recording {
    recorded(FORM, &[(ENTRY, NAME), (ENTRY, PASSWORD), (PRESS, SAVE)]).recording
}

fn parameter(name: &str, new_name: &str, example: &str) -> Edit {
    Edit::Parameter { name: name.to_owned(), new_name: new_name.to_owned(), example: example.to_owned() }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let address = Edit::Step { step: 0, note: "New".to_owned(), page: "javascript:1".to_owned(), label: None };
    for (edit, error) in [
        (Edit::Rename { title: " \n".to_owned() }, EditError::Blank),
        (Edit::Rename { title: "x".repeat(161) }, EditError::TooLong(160)),
        (Edit::Move { step: 0, to: 4 }, EditError::NoSuchPart),
        (Edit::Remove { step: usize::MAX }, EditError::NoSuchPart),
        (Edit::Insert { before: 5, note: "Wait".to_owned() }, EditError::NoSuchPart),
        (address, EditError::NotAnAddress),
        (parameter("full_name", "Password", ""), EditError::NameTaken),
        (parameter("password", "word", "hunter2"), EditError::SecretExample),
    ] {
        let mut recording = signing_in();
        assert_eq!((recording.edit(edit), recording), (Err(error), signing_in()));
    }
}

#[test]
fn edits_keep_steps_and_parameters_in_step() {
    let mut recording = signing_in();
    let note = "Greet [PARAM:full_name]".to_owned();
    let edits = [Edit::Insert { before: 4, note }, parameter("full_name", "Who?", "Ada"), Edit::Remove { step: 2 }];
    for edit in edits.into_iter().chain([Edit::Move { step: 2, to: 1 }]) {
        recording.edit(edit).unwrap();
    }
    check(
        &recording,
        expect![[r#"
        Parameter who = "Ada"
        [1] open "https://app.example/"
        [2] click → button "Save"
        [3] type [PARAM:who] → textbox "Full name"
        [4] read note "Greet [PARAM:who]"
    "#]],
    );
}

#[test]
fn a_parameter_in_the_title_survives_edits() {
    let mut recording = Recording { title: "Pay Ada".to_owned(), ..signing_in() };
    make_parameter(&mut recording, "Ada");
    recording.edit(Edit::Remove { step: 3 }).unwrap();
    recording.edit(parameter("value1", "payee", "")).unwrap();
    assert_eq!(recording.title, "Pay [PARAM:payee]");
}

#[test]
fn an_inserted_step_is_in_the_tab_of_the_step_before() {
    let mut recording = signing_in();
    for step in &mut recording.steps[2..] {
        step.tab = 1;
    }
    recording.edit(Edit::Insert { before: 3, note: "Check it".to_owned() }).unwrap();
    assert_eq!(recording.steps.iter().map(|step| step.tab).collect::<Vec<_>>(), [0, 0, 1, 1, 1]);
}

#[test]
fn a_step_that_is_recorded_again_keeps_its_note_and_example() {
    let mut recording = signing_in();
    recording.edit(parameter("full_name", "full_name", "Ada")).unwrap();
    recording.steps[1].note = "As on the card".to_owned();
    let (parameters, mut again) = (recording.parameters.clone(), Recorder::start(7, &at(HOME, 1), false));
    again.on_gesture(0, &gesture(ENTRY, MESSAGE), &elements(FORM), &page_at(HOME));
    recording.splice(1, true, again.recording).unwrap();
    assert_eq!(recording.steps[1], Step { note: "As on the card".to_owned(), ..step_on(typing("full_name"), MESSAGE) });
    assert_eq!(recording.parameters, parameters);
}

#[test]
fn a_choice_is_kept_as_its_group_and_a_keypad_as_one_secret() {
    let keys: String =
        (0..10).map(|digit| format!(r#"<button key="102{digit}" is="choice">{digit}</button>"#)).collect();
    let body = format!(
        r#"<p>Smoker</p><div is="choices">
             <label><input key="1001" type="radio" name="smoker"/>Daily</label>
             <label><input key="1002" type="radio" name="smoker"/>Never</label></div>
           <div role="grid" aria-label="Day" is="choices"><button key="1011" is="choice">23</button></div>
           <div role="group" aria-label="PIN" is="keypad">{keys}<button key="1030">Delete</button><button key="1031">Enter</button></div>"#
    );
    let tick = GestureKind::Entry { checked: true };
    let choices = [(PRESS, 1001), (tick.clone(), 1001), (tick, 1002), (PRESS, 1011)];
    let pin = [1024, 1028, 1030, 1027, 1021, 1031].map(|key| (PRESS, key));
    let recording = recorded(&body, &[&choices[..], &pin].concat()).recording;
    let actions: Vec<Action> = recording.steps.iter().skip(1).map(|step| step.action.clone()).collect();
    let pick = |parameter: &str| Action::Pick { parameter: parameter.to_owned() };
    assert_eq!(actions, [pick("smoker"), pick("day"), typing("pin"), Action::Click]);
    assert!(recording.parameters[2].secret);

    let other_choices = [(PRESS, 1002), (PRESS, 1011), (PRESS, 1029), (PRESS, 1031)];
    assert_eq!(recorded(&body, &other_choices).recording, recording, "it is the same whatever was chosen");
}
