//! The overlay's side of a turn with a model.

use guide_overlay::{Event, TabInfo};
use guide_page::raw::ElementId;
use guide_protocol::TurnId;
use guide_protocol::conversation::{Fault, Mode, Pointing, Question};
use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, ToHelper};
use guide_protocol::panel::{Intent, Outcome};
use guide_protocol::probe::ProbeReply;
use guide_protocol::settings::{Engine, EngineStatus, Status};

use crate::support::{self, Chrome, page};
use crate::{SHOP, shared};

pub fn with_model() -> Chrome {
    let mut chrome = shared();
    let engines = vec![EngineStatus { engine: Engine::Gemini, ..EngineStatus::default() }];
    let status = Status {
        engines,
        active: Engine::Gemini,
        page_bytes: 5000,
        speak: true,
        memory: true,
        has_embeddings: false,
        ..Status::default()
    };
    chrome.helper_says(&FromHelper::Hello { protocol: PROTOCOL_VERSION, version: String::new() });
    chrome.helper_says(&FromHelper::Status(status));
    chrome
}

pub fn ask_model(chrome: &mut Chrome, question: &str) -> Vec<Question> {
    chrome.ask(question);
    chrome.serve(&page(1, &[(7, "Billing"), (8, "Edit"), (9, "Edit")]));
    chrome
        .told_helper
        .drain(..)
        .filter_map(|told| if let ToHelper::Ask(asked) = told { Some(*asked) } else { None })
        .collect()
}

fn points_at_billing(id: u32) -> FromHelper {
    let pointing = Pointing { references: vec![ElementId(7)], title: "Here".to_owned(), ..Pointing::default() };
    FromHelper::Pointed { id: TurnId(id), pointing: Some(pointing) }
}

#[test]
fn a_models_answer_streams_is_drawn_is_read_aloud_and_becomes_history() {
    let mut chrome = with_model();
    assert_eq!(ask_model(&mut chrome, "what is this?")[0].site.as_deref(), Some("https://shop.example"));
    chrome.helper_says(&FromHelper::Said { id: TurnId(1), text: "A shop.".to_owned() });
    chrome.helper_says(&points_at_billing(1));
    chrome.serve(&page(1, &[]));
    assert_eq!((&*chrome.view.turns[0].reply, chrome.outcomes(), chrome.beacons()), ("A shop.", vec![None], vec![7]));
    chrome.helper_says(&FromHelper::Answered { id: TurnId(1), aloud: false });
    assert_eq!(chrome.told_helper, [ToHelper::Speak { text: "A shop.".to_owned() }]);
    assert_eq!(ask_model(&mut chrome, "and then?")[0].history[0].answer, "A shop.");
}

#[test]
fn find_asks_the_model_only_when_it_is_unsure_and_says_so_when_that_fails() {
    let mut chrome = with_model();
    chrome.intend(&Intent::Choose { mode: Mode::Find });
    assert!(ask_model(&mut chrome, "billing").is_empty());
    assert_eq!(ask_model(&mut chrome, "edit").len(), 1);
    chrome.helper_says(&FromHelper::Unanswered { id: TurnId(2), fault: Fault::Offline });
    chrome.serve(&page(1, &[]));
    assert_eq!(
        (chrome.outcomes(), chrome.beacons()),
        (vec![Some(Outcome::Pointed), Some(Outcome::Unsure)], vec![8, 9])
    );
    assert!(chrome.notice().ends_with("with no model."));
}

#[test]
fn a_models_late_beacon_never_lands_on_another_page_or_after_stop() {
    let leave: [fn(&mut Chrome); 4] = [
        |chrome| chrome.navigate(1, Some("https://shop.example/account?id=2")),
        |chrome| chrome.navigate(1, Some("https://shop.example/orders")),
        |chrome| chrome.intend(&Intent::Cancel),
        |chrome| chrome.intend(&Intent::StopSharing),
    ];
    for leave in leave {
        let mut chrome = with_model();
        ask_model(&mut chrome, "what is this?");
        leave(&mut chrome);
        chrome.helper_says(&points_at_billing(1));
        chrome.helper_says(&FromHelper::Answered { id: TurnId(1), aloud: false });
        chrome.serve(&page(1, &[(7, "Delete everything")]));
        assert!(chrome.beacons().is_empty() && chrome.outcomes()[0].is_some());
    }
}

#[test]
fn nothing_is_remembered_of_incognito() {
    let mut chrome = with_model();
    chrome.send(Event::TabUpdated { tab: TabInfo { incognito: true, ..support::tab(1, Some(SHOP), false) } });
    assert_eq!(ask_model(&mut chrome, "what is this?")[0].site, None);
}

#[test]
fn a_painting_that_was_never_confirmed_is_cleared() {
    let mut chrome = shared();
    chrome.ask("billing");
    chrome.reply(Some(page(1, &[(7, "Billing")])));
    chrome.navigate(1, Some("https://shop.example/orders"));
    chrome.serve(&page(1, &[]));
    assert!(chrome.beacons().is_empty());
}

#[test]
fn history_has_an_interrupted_answer_and_nothing_from_another_site() {
    let mut chrome = with_model();
    ask_model(&mut chrome, "what is this?");
    chrome.helper_says(&FromHelper::Said { id: TurnId(1), text: "A sh".to_owned() });
    assert_eq!(ask_model(&mut chrome, "no, the other")[0].history[0].answer, "A sh");
    chrome.ask("and here?");
    let ProbeReply::Tree { json } = page(2, &[]) else { unreachable!() };
    chrome.serve(&ProbeReply::Tree { json: json.replace(r#""url":"""#, r#""url":"https://other.example/""#) });
    assert!(matches!(chrome.told_helper.last(), Some(ToHelper::Ask(asked)) if asked.history.is_empty()));
}

#[test]
fn a_waiting_question_neither_closes_the_microphone_nor_takes_a_screenshot_that_was_turned_off() {
    let mut chrome = with_model();
    for intent in [Intent::StopSharing, Intent::Screenshots { on: true }] {
        chrome.intend(&intent);
    }
    chrome.ask("what is this?");
    for intent in [Intent::Screenshots { on: false }, Intent::Talk] {
        chrome.intend(&intent);
    }
    chrome.press_toolbar(1, SHOP);
    chrome.serve(&page(1, &[]));
    assert!(!chrome.told_helper.iter().any(|told| matches!(told, ToHelper::Ask(_))));
    chrome.intend(&Intent::Cancel);
    assert!(matches!(chrome.told_helper.last(), Some(ToHelper::Ask(asked)) if asked.screenshot.is_none()));
}

#[test]
fn the_helper_lets_go_of_a_spoken_question_whose_page_never_answered() {
    let mut chrome = with_model();
    chrome.intend(&Intent::Talk);
    chrome.helper_says(&FromHelper::Heard { id: TurnId(1), text: String::new(), language: String::new(), live: true });
    chrome.wait(16_000);
    assert!(chrome.told_helper.contains(&ToHelper::Cancel { id: TurnId(1) }));
}

#[test]
fn finds_beacons_show_while_a_model_works_if_find_is_sure_or_the_model_cannot_point() {
    let mut chrome = with_model();
    let shown = |chrome: &mut Chrome| {
        chrome.serve(&page(1, &[(7, "Billing"), (8, "Edit"), (9, "Edit")]));
        chrome.beacons()
    };
    assert_eq!((ask_model(&mut chrome, "billing").len(), shown(&mut chrome)), (1, vec![7]));
    chrome.helper_says(&FromHelper::Answered { id: TurnId(1), aloud: false });
    assert_eq!((shown(&mut chrome), chrome.outcomes()), (vec![7], vec![Some(Outcome::Pointed)]));

    assert_eq!((ask_model(&mut chrome, "edit").len(), shown(&mut chrome)), (1, vec![]));
    chrome.helper_says(&FromHelper::CannotPoint { id: TurnId(2) });
    assert_eq!(shown(&mut chrome), [8, 9]);
}
