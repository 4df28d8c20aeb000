//! Goals with no model, and the maps that are learnt on the way.

use guide_overlay::{Event, TabInfo};
use guide_page::raw::{DocumentId, ElementId};
use guide_protocol::conversation::{Mode, Pointing};
use guide_protocol::helper::{FromHelper, ToHelper};
use guide_protocol::panel::Intent;
use guide_protocol::probe::{ProbeNotice, ProbeReply};
use guide_protocol::walkthroughs::{StepState, WalkthroughIntent, WalkthroughView};
use guide_tasks::gesture::Gesture;
use guide_tasks::library::ItemId;

use crate::SHOP;
use crate::model::with_model;
use crate::support::{Chrome, tab};
use crate::tasks::{PRESS, with_a_recording, with_no_helper};

const GOAL: &str = "change my password";
const ORIGIN: &str = "https://shop.example";

/// With an address, so that its links lead somewhere.
fn markup(document: u32, body: &str) -> ProbeReply {
    let json = guide_fixtures::json(body, document).replace(r#""url":"""#, &format!(r#""url":"{SHOP}""#));
    ProbeReply::Tree { json }
}

fn home() -> ProbeReply {
    markup(1, r#"<nav><a key="101" href="/orders">Orders</a><a key="102" href="/settings">Settings</a></nav>"#)
}

fn settings() -> ProbeReply {
    markup(2, r#"<button key="103">Change password</button>"#)
}

fn rest_on(chrome: &mut Chrome, page: &ProbeReply) {
    for _ in 0..3 {
        chrome.serve(page);
        chrome.wait(400);
    }
}

fn pursue(chrome: &mut Chrome, goal: &str, page: &ProbeReply) {
    chrome.intend(&Intent::Walkthrough { intent: WalkthroughIntent::Pursue { goal: goal.to_owned() } });
    rest_on(chrome, page);
}

fn shown(chrome: &Chrome) -> &WalkthroughView {
    chrome.view.walkthrough.as_ref().expect("a walkthrough is under way")
}

fn press(chrome: &mut Chrome, page: ProbeReply, document: u32, element: u32) {
    let ProbeReply::Tree { json } = page else { unreachable!() };
    let (document, element) = (DocumentId(document), Some(ElementId(element)));
    let gesture = Gesture { kind: PRESS, document, element, tree: Some(json), scrolled: None };
    chrome.notify(ProbeNotice::Gestured(Box::new(gesture)));
}

fn with_a_map() -> Chrome {
    let mut chrome = with_no_helper();
    pursue(&mut chrome, GOAL, &home());
    chrome
}

#[test]
fn a_link_that_is_slow_to_load_is_waited_for_and_the_goal_ends_the_journey() {
    let mut chrome = with_a_map();
    assert_eq!((chrome.beacons(), &*shown(&chrome).instruction), (vec![102], "Probably under “Settings”"));
    press(&mut chrome, home(), 1, 102);
    rest_on(&mut chrome, &home());
    assert_eq!((chrome.beacons(), shown(&chrome).state), (vec![], StepState::Waiting));
    chrome.navigate(1, Some("https://shop.example/settings"));
    rest_on(&mut chrome, &settings());
    assert_eq!((chrome.beacons(), shown(&chrome).state), (vec![103], StepState::Arrived));
    press(&mut chrome, settings(), 2, 103);
    assert_eq!(shown(&chrome).state, StepState::Finished);
}

#[test]
fn what_find_does_not_see_is_offered_with_no_change_of_mode() {
    let mut chrome = with_no_helper();
    chrome.ask(GOAL);
    chrome.serve(&home());
    assert_eq!(chrome.view.pursuable, Some(chrome.view.turns[0].id));
    pursue(&mut chrome, GOAL, &home());
    assert_eq!((chrome.beacons(), chrome.view.mode, chrome.view.pursuable), (vec![102], Mode::Find, None));
}

#[test]
fn not_this_can_be_pressed_or_said_until_nothing_is_left() {
    let mut chrome = with_a_map();
    chrome.notify(ProbeNotice::Proceeded);
    rest_on(&mut chrome, &home());
    assert_ne!(chrome.beacons(), [102]);
    if shown(&chrome).can_refuse {
        chrome.ask("not this");
        rest_on(&mut chrome, &home());
    }
    assert_eq!((chrome.beacons(), shown(&chrome).state), (vec![], StepState::NotFound));
}

#[test]
fn a_map_outlasts_the_worker_and_only_a_kept_sites_outlasts_the_browser() {
    let mut chrome = with_a_map();
    chrome.restart(SHOP, false);
    assert_eq!((chrome.view.maps.len(), &chrome.stored.kept_maps), (1, &None));
    chrome.keep("https://shop.example:443/*", SHOP);
    assert!(chrome.stored.kept_maps.as_ref().is_some_and(|json| json.contains("Settings")));
    chrome.keep("https://other.example:443/*", SHOP);
    assert!(chrome.stored.kept_maps.as_ref().is_some_and(|json| !json.contains("Settings")));
}

#[test]
fn a_map_goes_when_it_is_forgotten_or_its_site_is_blocked() {
    for intent in [Intent::ForgetMap { origin: ORIGIN.to_owned() }, Intent::BlockThisSite] {
        let mut chrome = with_a_map();
        assert!(chrome.stored.maps.as_ref().is_some_and(|json| json.contains("Settings")));
        chrome.intend(&intent);
        assert!(chrome.view.maps.is_empty() && !chrome.stored.maps.unwrap().contains("Settings"));
    }
}

#[test]
fn nothing_is_learnt_in_incognito() {
    let mut chrome = with_no_helper();
    chrome.send(Event::TabUpdated { tab: TabInfo { incognito: true, ..tab(1, Some(SHOP), false) } });
    pursue(&mut chrome, GOAL, &home());
    assert_eq!((chrome.beacons(), chrome.stored.maps), (vec![102], None));
}

#[test]
fn a_recording_is_offered_for_a_goal_like_its_title() {
    let mut chrome = with_a_recording();
    chrome.send(Event::HelperClosed { error: "not found".to_owned() });
    let edit = guide_tasks::recording::Edit::Rename { title: "Change the password".to_owned() };
    chrome.intend(&Intent::Recording {
        intent: guide_protocol::walkthroughs::RecordingIntent::Edit { id: ItemId(1), edit },
    });
    for (goal, is_offered) in [(GOAL, true), ("track a parcel", false)] {
        pursue(&mut chrome, goal, &home());
        assert_eq!(shown(&chrome).recording.is_some(), is_offered, "{goal}");
    }
}

#[test]
fn a_replay_that_has_lost_its_step_points_at_the_way_there() {
    let mut chrome = with_a_recording();
    chrome.send(Event::HelperClosed { error: "not found".to_owned() });
    let body = r#"<nav><a key="101" href="/news">News</a><a key="102" href="/account/billing">Payments</a></nav>"#;
    let moved = markup(2, body);
    chrome.navigate(1, Some(SHOP));
    chrome.intend(&Intent::Walkthrough { intent: WalkthroughIntent::Replay { id: ItemId(1) } });
    for _ in 0..5 {
        rest_on(&mut chrome, &moved);
    }
    assert_eq!((chrome.beacons(), shown(&chrome).state), (vec![102], StepState::Lost));
}

#[test]
fn a_model_may_point_at_something_harmful_only_if_that_is_the_goal() {
    let page = markup(1, r#"<button key="101">Empty the table</button><button key="102">Delete account</button>"#);
    for (goal, target, beacons) in [("where is the recycle bin", 101, vec![]), ("delete my account", 102, vec![102])] {
        let mut chrome = with_model();
        pursue(&mut chrome, goal, &page);
        let Some(ToHelper::Ask(asked)) = chrome.told_helper.iter().rfind(|told| matches!(told, ToHelper::Ask(_)))
        else {
            panic!("the model was not asked")
        };
        let (id, references) = (asked.id, vec![ElementId(target)]);
        let pointing = Some(Pointing { references, title: "Press this".to_owned(), ..Pointing::default() });
        chrome.helper_says(&FromHelper::Pointed { id, pointing });
        chrome.helper_says(&FromHelper::Answered { id, aloud: false });
        rest_on(&mut chrome, &page);
        assert_eq!(chrome.beacons(), beacons, "{goal}");
    }
}
