//! The last reading is used again only while it is the probe's last one too.

use guide_page::raw::DocumentId;
use guide_protocol::panel::Intent;
use guide_protocol::probe::{ProbeReply, ProbeRequest};

use crate::support::{Chrome, page};
use crate::{SHOP, shared};

fn read_once() -> Chrome {
    let mut chrome = shared();
    chrome.ask("billing");
    chrome.serve(&page(1, &[(7, "Billing"), (8, "Help")]));
    chrome
}

/// Asks a question, and gives the request that it makes of the page.
fn request_for_a_question(chrome: &mut Chrome) -> ProbeRequest {
    chrome.ask("help");
    while matches!(chrome.calls[0].2, ProbeRequest::Paint { .. } | ProbeRequest::Greet) {
        chrome.reply(Some(ProbeReply::Painted { pressable: true, spots: Vec::new() }));
    }
    chrome.calls[0].2.clone()
}

#[test]
fn an_unchanged_page_is_answered_from_its_last_reading_and_a_changed_one_is_not() {
    let mut chrome = read_once();
    assert_eq!(request_for_a_question(&mut chrome), ProbeRequest::Reread { document: DocumentId(1), serial: 1 });
    chrome.serve(&ProbeReply::Unchanged);
    assert_eq!(chrome.beacons(), [8]);

    chrome.ask("help");
    chrome.serve(&page(1, &[(7, "Billing"), (9, "Help")]));
    chrome.ask("billing");
    chrome.serve(&ProbeReply::Unchanged);
    chrome.ask("help");
    chrome.serve(&ProbeReply::Unchanged);
    assert_eq!(chrome.beacons(), [9]);
}

#[test]
fn after_a_reading_that_never_arrived_the_probe_is_told_which_one_is_held() {
    let losses: [fn(&mut Chrome); 3] = [
        |chrome| {
            chrome.reply(None);
            chrome.wait(1000);
        },
        |chrome| chrome.reply(Some(ProbeReply::Tree { json: "{".to_owned() })),
        |chrome| {
            chrome.wait(16_000);
            chrome.reply(Some(page(1, &[])));
        },
    ];
    let requests = losses.map(|lose| {
        let mut chrome = read_once();
        chrome.ask("help");
        lose(&mut chrome);
        request_for_a_question(&mut chrome)
    });
    // The probe has gone on to a later serial, so it answers this with the whole page.
    let held = ProbeRequest::Reread { document: DocumentId(1), serial: 1 };
    assert_eq!(requests, [held.clone(), ProbeRequest::Read, held]);
}

#[test]
fn nothing_is_kept_of_a_page_that_was_left_or_is_no_longer_shared() {
    let endings: [fn(&mut Chrome); 2] = [
        |chrome| chrome.navigate(1, Some("https://shop.example/orders")),
        |chrome| {
            chrome.intend(&Intent::StopSharing);
            chrome.press_toolbar(1, SHOP);
        },
    ];
    for end in endings {
        let mut chrome = read_once();
        end(&mut chrome);
        assert_eq!(request_for_a_question(&mut chrome), ProbeRequest::Read);
    }
}
