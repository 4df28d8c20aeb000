//! The overlay's side of Find by meaning.

use guide_overlay::Event;
use guide_protocol::TurnId;
use guide_protocol::conversation::Mode;
use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, ToHelper};
use guide_protocol::panel::{Intent, Outcome};
use guide_protocol::probe::ProbeReply;
use guide_protocol::settings::Status;
use guide_protocol::similarity::{Cosine, Similarities, Similarity};

use crate::shared;
use crate::support::{Chrome, page};

fn shop() -> ProbeReply {
    page(1, &[(7, "Billing"), (8, "Kettles")])
}

fn with_helper(has_embeddings: bool) -> Chrome {
    let mut chrome = shared();
    chrome.helper_says(&FromHelper::Hello { protocol: PROTOCOL_VERSION, version: String::new() });
    chrome.helper_says(&FromHelper::Status(Status { has_embeddings, ..Status::default() }));
    chrome.serve(&shop());
    chrome
}

fn ask(chrome: &mut Chrome, question: &str) {
    chrome.ask(question);
    chrome.serve(&shop());
}

/// Answers the last comparison as a helper would that finds one label like the question.
fn liken(chrome: &mut Chrome, label: &str) {
    let Some(ToHelper::Compare { id, comparison }) = chrome.told_helper.pop() else { panic!("nothing was compared") };
    let similarity = |is_like: bool| {
        let cosine = Cosine::new(if is_like { 0.8 } else { 0.1 });
        Some(Similarity {
            direct: cosine,
            concept: cosine,
            best: cosine,
            scent: cosine,
            terms: vec![cosine; comparison.terms.len()],
        })
    };
    let texts = comparison.texts.iter().map(|text| similarity(&**text == label)).collect();
    chrome.helper_says(&FromHelper::Compared { id, similarities: Similarities { texts, ..Similarities::default() } });
    chrome.serve(&shop());
}

#[test]
fn labels_are_sent_once_on_sharing_and_an_answer_waits_for_their_similarities() {
    let mut chrome = with_helper(true);
    ask(&mut chrome, "waterkoker");
    let studied = chrome
        .told_helper
        .iter()
        .filter_map(|told| if let ToHelper::Embed { labels } = told { Some(labels.len()) } else { None });
    assert_eq!((studied.collect::<Vec<_>>(), chrome.outcomes()), (vec![2], vec![None]));
    liken(&mut chrome, "Kettles");
    assert_eq!(chrome.beacons(), [8]);
}

#[test]
fn a_helper_with_no_model_is_sent_nothing_of_the_page() {
    let mut chrome = with_helper(false);
    ask(&mut chrome, "billing");
    assert_eq!(chrome.beacons(), [7]);
    let is_greeting =
        |told: &ToHelper| matches!(told, ToHelper::Hello { .. } | ToHelper::Installed | ToHelper::ListBackups);
    assert!(chrome.told_helper.iter().all(is_greeting));
}

#[test]
fn words_answer_and_say_so_when_the_helper_is_slow_or_dies() {
    let mut chrome = with_helper(true);
    ask(&mut chrome, "billing");
    chrome.wait(3000);
    chrome.serve(&shop());
    assert!(chrome.beacons() == [7] && chrome.notice().contains("by words alone"));
    liken(&mut chrome, "Kettles");
    assert_eq!(chrome.beacons(), [7]);

    ask(&mut chrome, "kettles");
    chrome.send(Event::HelperClosed { error: String::new() });
    chrome.serve(&shop());
    assert!(chrome.beacons() == [8] && chrome.notice().contains("helper"));
}

#[test]
fn similarities_of_a_page_that_has_gone_are_dropped() {
    let mut chrome = with_helper(true);
    ask(&mut chrome, "waterkoker");
    chrome.navigate(1, Some("https://shop.example/other"));
    let similarities = Similarities { texts: vec![Some(Similarity::default()); 2], ..Similarities::default() };
    chrome.helper_says(&FromHelper::Compared { id: TurnId(1), similarities });
    chrome.serve(&shop());
    assert_eq!(chrome.outcomes(), [None]);
    liken(&mut chrome, "Kettles");
    assert_eq!(chrome.beacons(), [8]);
}

#[test]
fn ask_with_no_model_gives_an_outline_or_falls_back_on_a_control() {
    let mut chrome = with_helper(false);
    chrome.intend(&Intent::Choose { mode: Mode::Ask });
    ask(&mut chrome, "what is this page?");
    assert!(chrome.view.turns[0].answer_text().contains("Main actions: Billing · Kettles"));
    ask(&mut chrome, "where is billing?");
    assert_eq!(chrome.outcomes(), [Some(Outcome::Answered), Some(Outcome::Pointed)]);
}
