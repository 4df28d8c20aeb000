//! A beacon on what to hover over moves in, and out again.

use guide_protocol::probe::{ProbeNotice, ProbeReply};

use crate::shared;
use crate::support::{Chrome, markup};

/// Rows 100 and 200, whose buttons are 101 and 201.
fn files(hovered: Option<u32>) -> ProbeReply {
    let row = |(key, name): (u32, &str)| {
        let facts = if hovered == Some(key) { "" } else { "transparent showsOnHover" };
        format!(r#"<div key="{key}"><p>{name}</p><button key="{}" is="{facts}">Rename</button></div>"#, key + 1)
    };
    markup(1, &[(100, "Budget"), (200, "Minutes")].map(row).concat())
}

fn point_at(chrome: &mut Chrome, row: Option<u32>) -> (Vec<u32>, String) {
    chrome.notify(ProbeNotice::Changed);
    chrome.serve(&files(row));
    (chrome.beacons(), chrome.scene.card.as_ref().map(|card| card.body.clone()).unwrap_or_default())
}

#[test]
fn the_beacon_follows_the_pointer_into_the_right_row_only() {
    let mut chrome = shared();
    chrome.ask("rename minutes");
    chrome.serve(&files(None));
    let waiting = (vec![200], "Move the pointer over this, and “Rename” will appear.".to_owned());
    assert_eq!(point_at(&mut chrome, Some(100)), waiting);
    assert_eq!(point_at(&mut chrome, Some(200)), (vec![201], "It’s the button by “Minutes”.".to_owned()));
    assert_eq!(point_at(&mut chrome, None), waiting);
}
