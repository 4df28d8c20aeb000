//! "Not that" and "the second" refer to the last answer.

use guide_protocol::panel::Outcome;
use guide_protocol::probe::ProbeReply;

use crate::shared;
use crate::support::markup;

fn orders(document: u32, more: &str) -> ProbeReply {
    let row = |(key, name): (u32, &str)| {
        format!(r#"<li>{name} <button key="{key}" box="900 {} 60 30">Track</button></li>"#, 200 * (key - 100))
    };
    markup(document, &format!("<ul>{}</ul>{more}", [(101, "Oats"), (102, "Rye"), (103, "Spelt")].map(row).concat()))
}

/// The beacons after the last of these questions.
fn beacons_after(questions: &[&str]) -> Vec<u32> {
    let mut chrome = shared();
    for question in questions {
        chrome.ask(question);
        chrome.serve(&orders(1, r#"<a key="104" href="/help">Help</a>"#));
    }
    chrome.beacons()
}

#[test]
fn a_number_picks_one_of_the_answers() {
    assert_eq!(beacons_after(&["track"]), [101, 102, 103]);
    for words in ["the second", "no, the second one", "number two", "二番目", "第二个", "두번째", "la deuxième"]
    {
        assert_eq!(beacons_after(&["track", words]), [102], "{words}");
    }
    assert_eq!(beacons_after(&["track", "the last one"]), [103]);
}

#[test]
fn what_was_turned_down_is_not_shown_again() {
    for words in
        ["not that", "No, the other one", "that's not it", "wrong one", "違う", "不是这个", "그거 말고", "nein"]
    {
        assert_eq!(beacons_after(&["track", "the first", words]), [102, 103], "{words}");
    }
    assert_eq!(beacons_after(&["track", "the first", "not that", "the other one"]), [103]);
}

#[test]
fn more_words_narrow_the_last_question() {
    assert_eq!(beacons_after(&["track", "the one for spelt"]), [103]);
    assert_eq!(beacons_after(&["track", "the bottom one"]), [103]);
}

#[test]
fn it_says_when_nothing_else_fits() {
    let mut chrome = shared();
    for question in ["track", "none of these"] {
        chrome.ask(question);
        chrome.serve(&orders(1, ""));
    }
    assert_eq!(chrome.outcomes(), [Some(Outcome::Unsure), Some(Outcome::NotFound)]);
    assert!(chrome.beacons().is_empty());
}

#[test]
fn a_new_question_a_label_or_a_new_page_starts_afresh() {
    assert_eq!(beacons_after(&["track", "no help anywhere"]), [104]);
    let mut chrome = shared();
    for question in ["track", "no"] {
        chrome.ask(question);
        chrome.serve(&orders(1, r#"<button key="105">No</button>"#));
    }
    assert_eq!(chrome.beacons(), [105]);
    for (document, question) in [(1, "track rye"), (2, "not that")] {
        chrome.ask(question);
        chrome.serve(&orders(document, ""));
    }
    assert_ne!(chrome.beacons(), beacons_after(&["track rye", "not that"]));
}
