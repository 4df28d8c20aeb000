//! What an export holds, and what a script made from it may do.

use guide_page::anchor::Located;
use guide_page::risk::Risk;
use guide_tasks::files::{Choices, FileNotice, Format, export, export_library, import};
use guide_tasks::library::{Item, ItemId, Library};
use guide_tasks::notes::{Conditions, Look, Note, Placement, Stroke};
use guide_tasks::recording::Recording;

use crate::files::{exported, only, text_of};
use crate::pages::{MENU, opening, read_at, url};
use crate::*;

const PEOPLE: [&str; 4] = ["Hannah Okafor", "Marcus Lindqvist", "Yuki Tanabe", "Diego Ferreira"];
const MARCUS: u32 = 801;
const BELOW: u32 = 850;
const SCRIPTS: [Format; 2] = [Format::Playwright, Format::Recorder];

fn task(steps: Vec<Step>) -> Recording {
    Recording { steps: [vec![step_at(Action::Open, HOME)], steps].concat(), ..Recording::default() }
}

fn press(body: &str, key: u32) -> Step {
    Step { target: Some(anchor(body, key)), ..step_at(Action::Click, HOME) }
}

/// A table, cards with headings, and two lists in which only Marcus has the button.
fn lists(order: [usize; 4]) -> [String; 4] {
    let list = |row: &dyn Fn(&str, &str) -> String| {
        order.map(|at| row(PEOPLE[at], &format!(r#"<button key="80{at}">Edit</button>"#))).concat()
    };
    let mail = |name: &str| format!("{}@mail.example", name.replace(' ', ".").to_lowercase());
    let row = |name: &str, button: &str| format!("<tr><td>{name}</td><td>{}</td><td>{button}</td></tr>", mail(name));
    let card = |name: &str, button: &str| format!("<div>{button}<h3>{name}</h3><p>{}</p></div>", mail(name));
    let sparse = |name: &str, button: &str| row(name, if name == PEOPLE[1] { button } else { "" });
    let sparse_card = |name: &str, button: &str| {
        format!(r#"<div class="card"><p>{name}</p>{}</div>"#, if name == PEOPLE[1] { button } else { "" })
    };
    let below = r#"<button key="850">Add</button>"#;
    [
        format!("<h1>Customers</h1><table>{}</table>{below}", list(&row)),
        format!("<h1>Customers</h1><div>{}</div>{below}", list(&card)),
        format!("<table>{}</table><p>Profile <button>Edit</button></p>{below}", list(&sparse)),
        format!("<div>{}</div><p>Profile <button>Edit</button></p>{below}", list(&sparse_card)),
    ]
}

#[test]
fn no_other_rows_text_leaves_and_what_left_still_finds_its_row() {
    for (page, reordered) in lists([0, 1, 2, 3]).iter().zip(lists([3, 2, 1, 0])) {
        let recording = task(vec![press(page, MARCUS), press(page, BELOW)]);
        let target = || Some(anchor(page, MARCUS));
        let look =
            Look::Drawing { strokes: vec![Stroke { points: vec![[0.0; 2]], target: target(), ..Stroke::default() }] };
        let conditions = Conditions { present: target(), ..Conditions::default() };
        let note = Note { look, target: target(), conditions, ..Note::default() };
        let library = Library {
            notes: vec![Item { id: ItemId(1), body: note }],
            recordings: vec![Item { id: ItemId(2), body: recording.clone() }],
            ..Library::default()
        };
        assert!(serde_json::to_string(&library).unwrap().contains("Tanabe"), "the store has it");
        let whole = [export_library(&library), serde_json::to_string(&library.outgoing()).unwrap()];
        for text in Format::ALL.map(|format| text_of(&recording, format)).iter().chain(&whole) {
            let text = text.to_lowercase();
            assert!(
                text.contains("edit") && !["okafor", "tanabe", "ferreira"].iter().any(|it| text.contains(it)),
                "{text}"
            );
        }

        let mut restored = import(&whole[0]).unwrap();
        let steps = only(&text_of(&recording, Format::Guide)).steps;
        for now in [elements(page), elements(&reordered)] {
            let found: Vec<_> = steps.iter().flat_map(|step| &step.target).map(|it| now.locate(it)).collect();
            assert_eq!(found, [MARCUS, BELOW].map(|key| Located::Found(ElementId(key))), "{page}");
            assert_eq!(restored.notes[0].place(&now), Placement::Shown(vec![ElementId(MARCUS)]));
        }
        let without =
            elements(&page.replace("Marcus Lindqvist", "Amelia Brandt").replace("marcus.lindqvist", "amelia"));
        assert_eq!(restored.notes[0].place(&without), Placement::Withheld, "{page}");
        restored.leave_out_known(&library);
        assert_eq!((restored.notes.len(), restored.recordings.len()), (0, 0));
    }
}

#[test]
fn a_script_has_no_position_in_it() {
    let nameless = r#"<div><button><svg/></button><button key="801"><svg/></button></div>"#;
    for page in lists([0, 1, 2, 3]).iter().map(String::as_str).chain([nameless]) {
        let recording = task(vec![press(page, MARCUS)]);
        for format in SCRIPTS {
            let script = exported(&recording, format, &[]).unwrap();
            let code: String = script.text.lines().filter(|line| !line.trim().starts_with("//")).collect();
            assert!(!code.contains("nth"), "{code}");
            assert_eq!(script.notices.contains(&FileNotice::NotUnique { step: 2 }), page == nameless);
        }
    }
}

#[test]
fn a_script_opens_the_recorded_page_or_asks_for_what_is_hidden() {
    for format in SCRIPTS {
        let list = exported(&opening(&read_at("edit.php?post_type=page&utm_source=a", MENU)), format, &[]).unwrap();
        assert!(list.text.contains(&format!("\"{}\"", url("edit.php?post_type=page"))) && list.notices.is_empty());

        let search = opening(&read_at("list?who=canary", MENU));
        let asking = exported(&search, format, &[]).unwrap();
        assert!(asking.notices.contains(&FileNotice::HiddenAddress { step: 1, name: "who".to_owned() }));
        assert!(asking.text.contains("throw new Error") && !asking.text.contains("canary"));
        let given = exported(&search, format, &[("who", "A&B")]).unwrap();
        assert!(given.notices.is_empty() && (given.text.contains("who=A%26B") || format == Format::Playwright));
    }
}

#[test]
fn an_export_does_not_give_a_hidden_value_back() {
    let at = |pin: u32| PageId::of(&url(&format!("check?number={pin:04}")));
    let guide = text_of(&opening(&at(4821)), Format::Guide);
    assert_eq!(guide, text_of(&opening(&at(1)), Format::Guide));

    let mut note = Note::default();
    note.move_to(&at(4821));
    let fitting = |note: &Note| (0..10_000).filter(|&pin| note.was_made_at(&at(pin))).collect::<Vec<_>>();
    assert_eq!(fitting(&note), [4821]);
    let library = Library { notes: vec![Item { id: ItemId(1), body: note }], ..Library::default() };
    let guesses = fitting(&import(&export_library(&library)).unwrap().notes[0]);
    assert!(guesses.len() >= 39 && guesses.contains(&4821));
    assert!(guesses.windows(2).all(|pair| pair[1] - pair[0] > 200), "it is still on no record near its own");
}

#[test]
fn a_step_that_deletes_pays_or_sends_is_known_by_its_words() {
    let risk = |body: &str| task(vec![press(body, 801)]).risk(1);
    for (expected, labels) in [
        (
            Some(Risk::Deletes),
            "Delete|Remove payment method|Delete history|Yes, cancel subscription|Konto löschen|Supprimer|Eliminar|Удалить|削除する|删除记录|삭제하기|🗑",
        ),
        (
            Some(Risk::Pays),
            "Pay now|Place order|Submit payment|Zahlungspflichtig bestellen|Payer 12 €|Comprar|購入する|立即支付|결제하기",
        ),
        (Some(Risk::Sends), "Send invoice|Save and publish|Submit|Envoyer|Absenden|Enviar|送信|发送|보내기"),
        (
            None,
            "Save|Cancel|OK|Edit account|Deleted items|Don’t delete|Remove filter|Payment methods|Purchase history|Sent|New post|Nicht löschen|削除済み|購入履歴|已发送|支付方式|결제 수단|게시판",
        ),
    ] {
        for label in labels.split('|') {
            assert_eq!(risk(&format!(r#"<button key="801">{label}</button>"#)), expected, "{label}");
        }
    }
    let dialog = |title: &str, button: &str| {
        format!(r#"<div role="dialog"><p>Are you sure?</p><p>{title}</p><button key="801">{button}</button></div>"#)
    };
    for (body, expected) in [
        (dialog("Delete this project?", "OK"), Some(Risk::Deletes)),
        (dialog("Your card will be charged $40.", "Continue"), Some(Risk::Pays)),
        (dialog("このファイルを削除しますか", "はい"), Some(Risk::Deletes)),
        (dialog("Delete this project?", "Cancel"), None),
        (dialog("Rename this project?", "OK"), None),
        (r#"<button key="801"><i class="fa fa-trash"/></button>"#.to_owned(), Some(Risk::Deletes)),
        (r#"<a key="801" href="/trash">Trash</a>"#.to_owned(), None),
        (r#"<a key="801" href="/help">Five things to know before you delete an account</a>"#.to_owned(), None),
    ] {
        assert_eq!(risk(&body), expected, "{body}");
        assert_eq!(only(&text_of(&task(vec![press(&body, 801)]), Format::Guide)).risk(1), expected, "exported: {body}");
    }
    let enter = |key| task(vec![step_on(Action::PressKey { key: Key::Enter }, key)]).risk(1);
    assert_eq!([enter(MESSAGE), enter(NAME)], [Some(Risk::Sends), None]);
}

#[test]
fn a_script_stops_before_such_a_step_unless_its_author_allowed_it() {
    let recording = task(vec![step_on(Action::Click, SAVE), press(r#"<button key="801">Pay now</button>"#, 801)]);
    for (format, allows_risks) in SCRIPTS.into_iter().flat_map(|format| [(format, false), (format, true)]) {
        let script = export(&recording, format, Choices { values: &[], allows_risks }, &|_, _| String::new()).unwrap();
        let stop = script.text.find("Stopped before step 3, which pays");
        assert_eq!((stop.is_none(), script.notices.is_empty()), (allows_risks, allows_risks));
        assert!(stop.is_none() || (script.text.rfind("Save") < stop && stop < script.text.rfind("Pay now")));
    }
}
