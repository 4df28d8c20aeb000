//! The bounds of site memory. The end-to-end tests cover locking, kills and other programs' files.

use guide_protocol::conversation::Exchange;
use guide_store::Store;

fn exchange(question: &str, answer: &str) -> Exchange {
    Exchange { question: question.to_owned(), answer: answer.to_owned() }
}

#[test]
fn the_site_that_was_used_longest_ago_makes_room_for_the_fifty_first() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path().to_owned());
    for (now, site) in (0..50).chain([0, 50]).enumerate() {
        store.remember(&format!("https://{site}.example"), &exchange("q", "a"), now as u64).unwrap();
    }
    let count = |site: u32| store.recall(&format!("https://{site}.example")).unwrap().len();
    assert_eq!([0, 1, 2, 50].map(count), [2, 0, 1, 1]);
}

#[test]
fn an_exchange_is_shortened_and_masked_before_it_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path().to_owned());
    store.remember("https://a.example", &exchange("Is 4000 0011 1122 2238 my card?", &"Yes. ".repeat(500)), 1).unwrap();
    let written = std::fs::read_to_string(folder.path().join("memory.json")).unwrap();
    assert!(written.contains("Is ••• my card?") && written.len() < 700, "{written}");
}
