//! The overlay on a made-up clock, with one window, one panel and a stand-in for Chrome.

mod embeddings;
mod files;
mod follow_ups;
mod frames;
mod hover;
mod journeys;
mod model;
mod privacy;
mod recovery;
mod rereading;
mod storage;
mod support;
mod tasks;
mod voice;

use guide_overlay::{Event, TabId};
use guide_protocol::TurnId;
use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, ToHelper, VoiceProblem};
use guide_protocol::panel::{Intent, Outcome, Voice};
use guide_protocol::probe::{ProbeNotice, ProbeReply, ProbeRequest};
use support::{Chrome, page};

const SHOP: &str = "https://shop.example/account";

fn shared() -> Chrome {
    let mut chrome = Chrome::new();
    chrome.press_toolbar(1, SHOP);
    chrome.serve(&page(1, &[(7, "Billing")]));
    chrome
}

fn pointing() -> Chrome {
    let mut chrome = shared();
    chrome.ask("billing");
    chrome.serve(&page(1, &[(7, "Billing")]));
    chrome
}

#[test]
fn an_answer_is_final_only_once_it_is_painted() {
    let mut chrome = shared();
    chrome.ask("billing");
    chrome.reply(Some(page(1, &[(7, "Billing")])));
    assert_eq!(chrome.outcomes(), [None]);
    chrome.reply(Some(ProbeReply::Painted { pressable: true, spots: Vec::new() }));
    assert_eq!((chrome.outcomes(), chrome.beacons()), (vec![Some(Outcome::Pointed)], vec![7]));
}

#[test]
fn a_question_asked_before_sharing_is_kept_and_then_answered() {
    let mut chrome = Chrome::new();
    chrome.ask("billing");
    assert_eq!((chrome.outcomes(), chrome.calls.len()), (vec![None], 0));
    chrome.press_toolbar(1, SHOP);
    chrome.serve(&page(1, &[(7, "Billing")]));
    assert_eq!(chrome.outcomes(), [Some(Outcome::Pointed)]);
}

#[test]
fn each_tab_keeps_its_own_state() {
    let mut chrome = pointing();
    chrome.press_toolbar(2, "chrome://settings");
    assert_eq!(chrome.headline(), "The browser keeps extensions off this page");
    assert_eq!((chrome.view.turns.len(), chrome.view.also_shared.len()), (0, 1));
    chrome.activate(3);
    assert_eq!(chrome.headline(), "This tab isn’t shared");
    chrome.activate(1);
    assert_eq!((chrome.headline(), chrome.outcomes()), ("shop.example", vec![Some(Outcome::Pointed)]));
}

#[test]
fn sharing_follows_the_origin_and_ends_with_it() {
    let mut chrome = pointing();
    chrome.navigate(1, Some("https://shop.example/orders"));
    chrome.serve(&page(2, &[]));
    assert_eq!((chrome.headline(), chrome.beacons(), &*chrome.badge), ("shop.example", vec![], "ON"));
    chrome.navigate(1, None);
    assert_eq!((chrome.headline(), &*chrome.badge), ("This tab has left shop.example", ""));
}

#[test]
fn a_kept_site_is_followed_through_a_stranger_and_back_but_not_after_stop() {
    let mut chrome = shared();
    chrome.keep("https://*.shop.example:443/*", SHOP);
    chrome.navigate(1, None);
    chrome.navigate(1, Some("https://pay.shop.example/"));
    assert_eq!(chrome.headline(), "pay.shop.example");
    chrome.intend(&Intent::StopSharing);
    chrome.navigate(1, Some(SHOP));
    assert_eq!(chrome.headline(), "This tab isn’t shared");
}

#[test]
fn a_reading_of_the_page_before_never_paints_on_the_page_after() {
    let mut chrome = shared();
    chrome.ask("billing");
    chrome.navigate(1, Some("https://shop.example/orders"));
    chrome.reply(Some(page(1, &[(7, "Billing")])));
    chrome.serve(&page(2, &[(9, "Billing")]));
    assert_eq!(chrome.beacons(), [9]);
}

#[test]
fn a_replaced_target_gets_its_beacon_back_but_not_after_a_long_absence() {
    let mut chrome = pointing();
    chrome.notify(ProbeNotice::TargetLost);
    chrome.serve(&page(1, &[]));
    assert!(chrome.beacons().is_empty());
    chrome.notify(ProbeNotice::Changed);
    chrome.serve(&page(1, &[(8, "Billing")]));
    assert_eq!(chrome.beacons(), [8]);

    chrome.notify(ProbeNotice::TargetLost);
    chrome.serve(&page(1, &[]));
    chrome.wait(6000);
    chrome.notify(ProbeNotice::Changed);
    chrome.serve(&page(1, &[(9, "Billing")]));
    assert!(chrome.beacons().is_empty());
}

#[test]
fn a_page_that_changes_is_not_read_again_while_nobody_needs_it() {
    let mut chrome = pointing();
    chrome.notify(ProbeNotice::Dismissed);
    chrome.serve(&page(1, &[(7, "Billing")]));
    chrome.notify(ProbeNotice::Changed);
    assert!(chrome.calls.is_empty());
}

#[test]
fn a_page_that_never_answers_gives_an_error_and_the_next_question_tries_again() {
    let mut chrome = shared();
    chrome.ask("billing");
    chrome.wait(16_000);
    chrome.ask("billing");
    chrome.serve(&page(1, &[(7, "Billing")]));
    assert_eq!(chrome.outcomes(), [Some(Outcome::Error), Some(Outcome::Pointed)]);
}

#[test]
fn a_page_that_refuses_the_probe_is_reported_and_the_question_waits() {
    let mut chrome = Chrome::new();
    chrome.press_toolbar(1, "https://store.example/");
    chrome.ask("billing");
    chrome.refuse_for(1100);
    assert_eq!(
        (chrome.headline(), chrome.outcomes(), chrome.calls.len()),
        ("The guide can’t read this page", vec![None], 0)
    );
}

#[test]
fn a_grant_that_reaches_the_page_late_is_waited_for() {
    for delay in [1, 60, 900] {
        let mut chrome = Chrome::new();
        chrome.press_toolbar(1, SHOP);
        chrome.ask("billing");
        chrome.refuse_for(delay);
        assert_eq!(chrome.headline(), "shop.example", "after {delay} ms");
        chrome.wait(1000);
        chrome.serve(&page(1, &[(7, "Billing")]));
        assert_eq!(chrome.beacons(), [7], "after {delay} ms");
    }
}

#[test]
fn an_overlong_question_is_refused_without_reading_the_page() {
    let mut chrome = shared();
    chrome.ask(&"é".repeat(2001));
    assert_eq!((chrome.outcomes(), chrome.calls.len()), (vec![Some(Outcome::Error)], 0));
}

#[test]
fn a_restart_keeps_the_transcript_the_beacon_and_a_waiting_question() {
    let mut chrome = pointing();
    chrome.ask("help");
    chrome.restart(SHOP, false);
    assert_eq!((chrome.headline(), chrome.view.showing.is_some()), ("shop.example", true));
    chrome.serve(&page(1, &[(8, "Help")]));
    assert_eq!((chrome.outcomes(), chrome.beacons()), (vec![Some(Outcome::Pointed); 2], vec![8]));
}

#[test]
fn a_question_that_was_open_during_a_crash_is_not_asked_again() {
    let mut chrome = shared();
    chrome.ask("billing");
    chrome.restart(SHOP, true);
    assert_eq!(chrome.outcomes(), [Some(Outcome::Error)]);
    assert!(chrome.calls.iter().all(|(_, _, request)| *request != ProbeRequest::Read));
}

fn heard(id: u32) -> FromHelper {
    FromHelper::Heard { id: TurnId(id), text: "billing".to_owned(), language: "en".to_owned(), live: false }
}

#[test]
fn listening_is_said_only_once_audio_flows_and_the_words_go_to_find() {
    let mut chrome = shared();
    chrome.intend(&Intent::Talk);
    assert_eq!(chrome.view.voice, Voice::Starting);
    chrome.helper_says(&FromHelper::Listening { id: TurnId(1) });
    assert_eq!(chrome.view.voice, Voice::Listening);
    chrome.intend(&Intent::Talk);
    assert_eq!(chrome.told_helper.last(), Some(&ToHelper::Send { id: TurnId(1) }));
    chrome.helper_says(&heard(1));
    chrome.serve(&page(1, &[(7, "Billing")]));
    assert_eq!((chrome.view.voice, chrome.beacons()), (Voice::Idle, vec![7]));
}

#[test]
fn late_word_of_a_cancelled_question_is_dropped() {
    let mut chrome = shared();
    for intent in [Intent::Talk, Intent::Cancel, Intent::Talk] {
        chrome.intend(&intent);
    }
    chrome.helper_says(&heard(1));
    chrome.helper_says(&FromHelper::Failed { id: TurnId(1), problem: VoiceProblem::Silence });
    assert_eq!((chrome.view.voice, chrome.view.turns.len(), chrome.notice()), (Voice::Starting, 0, ""));
}

#[test]
fn closing_the_tab_closes_the_microphone() {
    let mut chrome = shared();
    chrome.intend(&Intent::Talk);
    chrome.send(Event::TabClosed { tab: TabId(1) });
    assert_eq!(chrome.told_helper.last(), Some(&ToHelper::Cancel { id: TurnId(1) }));
}

#[test]
fn a_missing_helper_is_mentioned_only_when_talk_is_pressed() {
    let not_found = || Event::HelperClosed { error: "Specified native messaging host not found.".to_owned() };
    let mut chrome = shared();
    chrome.send(not_found());
    assert_eq!((chrome.notice(), chrome.helper_starts), ("", 1));
    chrome.intend(&Intent::Talk);
    chrome.send(not_found());
    assert!(chrome.notice().starts_with("Speaking needs the helper"));
}

#[test]
fn a_helper_that_dies_is_restarted_but_not_without_end() {
    let mut chrome = shared();
    for _ in 0..2 {
        chrome.helper_says(&FromHelper::Hello { protocol: PROTOCOL_VERSION, version: String::new() });
        chrome.send(Event::HelperClosed { error: "Native host has exited.".to_owned() });
    }
    assert_eq!(chrome.helper_starts, 2);
    assert!(chrome.notice().starts_with("The helper stopped again"));
}

#[test]
fn a_helper_that_hangs_is_not_called_missing() {
    let mut chrome = shared();
    chrome.helper_says(&FromHelper::Hello { protocol: PROTOCOL_VERSION, version: String::new() });
    chrome.intend(&Intent::Talk);
    chrome.wait(61_000);
    assert_eq!(chrome.view.voice, Voice::Idle);
    assert!(chrome.notice().starts_with("The helper stopped answering"));
}

#[test]
fn a_blocked_site_is_never_given_the_probe_even_after_a_restart() {
    let mut chrome = Chrome::new();
    chrome.intend(&Intent::Block { sites: " Shop.example/login ".to_owned() });
    chrome.restart(SHOP, false);
    chrome.press_toolbar(1, "http://pay.shop.example:8080/");
    chrome.ask("billing");
    assert_eq!((chrome.headline(), chrome.calls.len()), ("The guide never runs on this site", 0));
}
