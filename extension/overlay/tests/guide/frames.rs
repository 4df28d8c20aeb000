//! Frames of other origins: which are read, and what allowing one means.

use guide_overlay::{Event, FoundFrame, Store, TabId};
use guide_protocol::panel::{Intent, Outcome, Recovery};
use guide_protocol::probe::{FrameAddress, ProbeReply, ProbeRequest};

use crate::support::{Chrome, markup};
use crate::{SHOP, shared};

const PAY: &str = "https://pay.example:443/*";

fn checkout() -> ProbeReply {
    let frame = r#"<iframe key="5" is="unreadable" title="Card entry" src="https://pay.example/" frame-path="/0"/>"#;
    markup(1, &format!(r#"{frame}<button key="6">Place order</button>"#))
}

/// Asks, and has Chrome report the frame, as it does for a site that it has any grant for.
fn ask(chrome: &mut Chrome, question: &str) {
    chrome.ask(question);
    chrome.serve(&checkout());
    let address = FrameAddress { path: "/0".to_owned(), origin: "https://pay.example".to_owned(), size: [100.0, 20.0] };
    if let Some(call) = chrome.search_for_frames.take() {
        let frames = vec![FoundFrame { document: "A".to_owned(), address }];
        chrome.send(Event::FramesFound { tab: TabId(1), call, frames });
    }
    chrome.serve(&checkout());
}

fn allowed() -> Chrome {
    let mut chrome = shared();
    chrome.intend(&Intent::Recover { intent: Recovery::AllowFrames { pattern: PAY.to_owned() } });
    chrome.keep(PAY, SHOP);
    chrome
}

fn is_shared_by_itself(chrome: &mut Chrome) -> bool {
    chrome.keep(PAY, "https://pay.example/");
    chrome.headline() == "pay.example"
}

#[test]
fn with_no_grant_the_frame_is_pointed_at_and_offered() {
    let mut chrome = shared();
    ask(&mut chrome, "card expiry date");
    assert_eq!((chrome.beacons(), chrome.frame_calls.len()), (vec![5], 0));
    assert_eq!(chrome.view.offers[0].choices[0].1, Recovery::AllowFrames { pattern: PAY.to_owned() });
    ask(&mut chrome, "place order");
    assert_eq!((chrome.beacons(), chrome.view.offers.len()), (vec![6], 0));
}

#[test]
fn a_blocked_frame_is_never_called_or_offered_whatever_the_grants() {
    let mut chrome = allowed();
    chrome.intend(&Intent::Block { sites: "pay.example".to_owned() });
    ask(&mut chrome, "card expiry date");
    assert_eq!((chrome.beacons(), chrome.frame_calls.len(), chrome.view.offers.len()), (vec![5], 0, 0));
}

#[test]
fn a_frame_that_does_not_answer_is_waited_for_only_once() {
    let mut chrome = allowed();
    ask(&mut chrome, "place order");
    assert_eq!((chrome.outcomes(), &chrome.frame_calls[0].3), (vec![None], &ProbeRequest::Read));
    chrome.wait(2000);
    chrome.serve(&checkout());
    ask(&mut chrome, "place order");
    assert_eq!((chrome.outcomes(), chrome.frame_calls.len()), (vec![Some(Outcome::Pointed); 2], 1));
}

#[test]
fn a_grant_for_frames_shares_no_tab_until_the_site_is_kept_too() {
    let mut chrome = allowed();
    chrome.restart(SHOP, false);
    assert!(!is_shared_by_itself(&mut chrome));
    chrome.intend(&Intent::Keep { pattern: PAY.to_owned() });
    assert!(is_shared_by_itself(&mut chrome));
}

#[test]
fn a_grant_whose_purpose_is_lost_shares_no_tab() {
    let mut chrome = allowed();
    chrome.send(Event::StoreRefused { store: Store::Frames });
    assert_eq!(chrome.given_up, [PAY]);

    chrome.stored.frames = Some("{".to_owned());
    chrome.restart(SHOP, false);
    assert!(!is_shared_by_itself(&mut chrome));
}
