//! What is never touched, and what never reaches a model.

use guide_overlay::{Event, TabId};
use guide_protocol::conversation::Mode;
use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, ToHelper};
use guide_protocol::notes::NoteIntent;
use guide_protocol::panel::{Intent, Outcome, Recovery};
use guide_tasks::gesture::GestureKind;

use crate::model::{ask_model, with_model};
use crate::support::{Chrome, page, tab};
use crate::tasks::{PRESS, act, form, intend, note, pursue, shop};
use crate::{SHOP, shared};

const KEY: &str = concat!("sk_", "live_", "q7Zk2Wm9Rt4Vb8Np3xJ6Yc5H");
const MAIL: &str = "https://mail.example/inbox";

fn asked(chrome: &Chrome) -> usize {
    chrome.told_helper.iter().filter(|told| matches!(told, ToHelper::Ask(_))).count()
}

/// Lets a goal that has come to a page plan its next step there.
fn settle(chrome: &mut Chrome) {
    for _ in 0..3 {
        chrome.serve(&page(2, &[(7, "Inbox")]));
        chrome.wait(1000);
    }
}

fn goal_beside_a_kept_site() -> Chrome {
    let mut chrome = with_model();
    chrome.keep("https://mail.example:443/*", SHOP);
    let chrome = pursue(chrome);
    assert_eq!(asked(&chrome), 1);
    chrome
}

#[test]
fn a_list_of_blocked_sites_that_cannot_be_read_blocks_everything_until_it_is_repaired() {
    for stored in [r#"{"version":1,"hosts":["bank.example","#, r#"{"version":2,"hosts":["bank.example"]}"#] {
        let mut chrome = Chrome::new();
        chrome.stored.blocked = Some(stored.to_owned());
        chrome.restart(SHOP, false);
        chrome.press_toolbar(1, SHOP);
        assert_eq!((chrome.headline(), chrome.calls.len()), ("The guide is blocked on every site", 0));
        assert!(chrome.view.offers[0].text.contains("keeps bank.example"));
        assert_eq!(chrome.stored.blocked.as_deref(), Some(stored));

        chrome.intend(&Intent::Recover { intent: Recovery::RepairBlocked });
        chrome.restart(SHOP, false);
        chrome.press_toolbar(1, SHOP);
        assert_eq!((chrome.headline(), &chrome.view.blocked[..]), ("shop.example", &["bank.example".to_owned()][..]));
    }
}

#[test]
fn blocking_this_site_blocks_its_whole_domain() {
    let mut chrome = Chrome::new();
    chrome.press_toolbar(1, "https://secure.bank.co.uk/");
    chrome.intend(&Intent::BlockThisSite);
    assert_eq!(chrome.view.blocked, ["bank.co.uk"]);
}

#[test]
fn a_question_is_never_answered_on_another_site_than_it_was_asked_on() {
    let blocked = |chrome: &mut Chrome| {
        chrome.intend(&Intent::Block { sites: "mail.example".to_owned() });
        chrome.press_toolbar(1, MAIL);
    };
    let never_shared = |_: &mut Chrome| {};
    let setups: [&dyn Fn(&mut Chrome); 2] = [&blocked, &never_shared];
    for (setup, mode) in setups.into_iter().flat_map(|setup| [(setup, Mode::Find), (setup, Mode::Walkthrough)]) {
        let mut chrome = Chrome::new();
        chrome.send(Event::HelperClosed { error: "not found".to_owned() });
        setup(&mut chrome);
        chrome.intend(&Intent::Choose { mode });
        chrome.ask("billing");
        chrome.navigate(1, None);
        chrome.press_toolbar(1, SHOP);
        chrome.serve(&shop());
        assert_eq!((chrome.headline(), chrome.beacons(), &chrome.view.walkthrough), ("shop.example", vec![], &None));
        assert!(chrome.outcomes().iter().all(|&outcome| outcome == Some(Outcome::Error)));
    }
}

#[test]
fn a_goal_does_not_follow_the_person_to_a_tab_of_their_own() {
    for has_just_pressed in [false, true] {
        let mut chrome = goal_beside_a_kept_site();
        if has_just_pressed {
            act(&mut chrome, PRESS, 7);
        }
        chrome.send(Event::TabOpened { tab: TabId(2), opener: TabId(1) });
        chrome.activate(2);
        chrome.navigate(2, None);
        chrome.wait(2000);
        chrome.navigate(2, Some(MAIL));
        settle(&mut chrome);
        assert_eq!(asked(&chrome), 1);
    }
}

#[test]
fn a_goal_goes_on_at_another_site_only_if_the_page_or_a_press_of_the_toolbar_led_there() {
    let mut chrome = goal_beside_a_kept_site();
    chrome.navigate(1, Some(MAIL));
    settle(&mut chrome);
    assert_eq!((asked(&chrome), &*chrome.badge), (1, "II"));
    chrome.press_toolbar(1, MAIL);
    settle(&mut chrome);
    assert_eq!(asked(&chrome), 2);

    let mut chrome = goal_beside_a_kept_site();
    act(&mut chrome, GestureKind::Depart, 7);
    chrome.navigate(1, Some(MAIL));
    settle(&mut chrome);
    assert_eq!(asked(&chrome), 2);
}

#[test]
fn a_goal_follows_a_link_into_a_new_tab() {
    let mut chrome = goal_beside_a_kept_site();
    act(&mut chrome, PRESS, 7);
    chrome.send(Event::TabOpened { tab: TabId(2), opener: TabId(1) });
    chrome.send(Event::TabUpdated { tab: tab(2, Some(MAIL), false) });
    settle(&mut chrome);
    assert_eq!(asked(&chrome), 2);
}

#[test]
fn a_model_gets_no_pasted_key_and_nothing_that_was_answered_here() {
    let mut chrome = with_model();
    note(&mut chrome, NoteIntent::PickByFind { words: "billing".to_owned() });
    note(&mut chrome, NoteIntent::Save { form: form(&format!("Use {KEY}")) });
    intend(&mut chrome, Intent::Choose { mode: Mode::Find });
    assert!(ask_model(&mut chrome, "billing").is_empty());
    intend(&mut chrome, Intent::Choose { mode: Mode::Ask });

    let first = ask_model(&mut chrome, &format!("where does {KEY} go?")).remove(0);
    assert_eq!((&*first.text, first.history.len()), ("where does ••• go?", 0));
    assert!(first.notes[0].starts_with(r#""Use •••""#), "{:?}", first.notes);
    chrome.helper_says(&FromHelper::Said { id: first.id, text: "In Billing.".to_owned() });
    chrome.helper_says(&FromHelper::Answered { id: first.id, aloud: false });
    assert_eq!(ask_model(&mut chrome, "and then?")[0].history[0].question, "where does ••• go?");
}

#[test]
fn a_page_is_given_the_probe_only_under_the_origin_that_was_checked() {
    let mut chrome = shared();
    chrome.ask("billing");
    chrome.serve(&shop());
    assert_eq!(chrome.origins.last(), Some(&Some("https://shop.example".to_owned())));
    // Clearing what was drawn must not put the probe into the page that the tab has gone to.
    chrome.navigate(1, None);
    assert_eq!(chrome.origins.last(), Some(&None));
}

#[test]
fn an_agent_gets_no_key_that_was_pasted_into_a_note() {
    let mut chrome = shared();
    chrome.helper_says(&FromHelper::Hello { protocol: PROTOCOL_VERSION, version: String::new() });
    note(&mut chrome, NoteIntent::PickByFind { words: "billing".to_owned() });
    note(&mut chrome, NoteIntent::Save { form: form(&format!("Use {KEY}")) });
    intend(&mut chrome, Intent::ShareWithAgents { on: true });
    let mirrored = chrome.told_helper.iter().rev().find_map(|told| match told {
        ToHelper::Mirror { library, .. } => library.as_ref(),
        _ => None,
    });
    assert_eq!(mirrored.expect("it is shared").notes[0].body.text, "Use •••");
}
