//! What a model gets of a page.

use guide_find::{Index, Search};
use guide_page::excerpt::Excerpt;
use guide_page::raw::ElementId;
use guide_page::snapshot::Snapshot;

fn excerpt_for(snapshot: &Snapshot, question: &str, bytes: usize) -> Excerpt {
    let index = Index::new(snapshot.clone().into());
    Excerpt::new(snapshot, &Search::new(&index, question, false).relevant(), bytes)
}

#[test]
fn a_page_that_fits_is_given_whole() {
    let snapshot = guide_fixtures::snapshot(r#"<h1>Shop</h1><button key="70">Pay</button><p key="71">Thanks</p>"#);
    let excerpt = excerpt_for(&snapshot, "", 1000);
    assert_eq!(excerpt.text(), snapshot.to_string());
    assert!(excerpt.shows(ElementId(70)) && !excerpt.shows(ElementId(71)));
}

#[test]
fn at_any_size_it_holds_the_row_that_was_asked_about_and_names_what_it_leaves_out() {
    let row = |n: u32| format!(r#"<li>Größe {n} <button key="{}">Edit</button></li>"#, 10_000 + n);
    let rows: String = (0..900).map(row).collect();
    let snapshot = guide_fixtures::snapshot(&format!(
        "<h1>Stock</h1><ul>{rows}</ul><h2>Refunds</h2><p>We refund within 30 days.</p>"
    ));
    for bytes in [1500, 4000, 10_000] {
        let excerpt = excerpt_for(&snapshot, "edit 777", bytes);
        let text = excerpt.text();
        assert!((bytes / 2..=bytes).contains(&text.len()), "{}", text.len());
        assert!(
            text.contains("Größe 777") && excerpt.shows(ElementId(10_777)) && !excerpt.shows(ElementId(10_850)),
            "{text}"
        );
        assert!(text.lines().last().is_some_and(|note| note.starts_with("left out") && note.contains("\"Stock\"")));
        assert!(excerpt_for(&snapshot, "can I get a refund?", bytes).text().contains("within 30 days"));
    }
}

#[test]
fn a_short_text_that_matches_can_be_pointed_at() {
    let files: String = (0..300).map(|n| format!(r#"<li key="{}">file{n}.txt</li>"#, 1000 + n)).collect();
    let snapshot = guide_fixtures::snapshot(&format!(r#"<ul>{files}<li key="7000">budget.ods</li></ul>"#));
    for bytes in [1500, 100_000] {
        let excerpt = excerpt_for(&snapshot, "open the budget", bytes);
        assert!(excerpt.text().contains(r#"- "budget.ods" [e7000]"#) && excerpt.shows(ElementId(7000)));
        assert!(!excerpt.shows(ElementId(1000)));
    }
}
