//! What a model gets of a page.

mod support;

use guide_core::excerpt::Excerpt;
use guide_core::raw::ElementId;

#[test]
fn a_page_that_fits_is_given_whole() {
    let snapshot = support::snapshot(r#"<h1>Shop</h1><button key="70">Pay</button><p key="71">Thanks</p>"#);
    let excerpt = Excerpt::new(&snapshot, "", 1000);
    assert_eq!(excerpt.text(), snapshot.to_string());
    assert!(excerpt.shows(ElementId(70)) && !excerpt.shows(ElementId(71)));
}

#[test]
fn at_any_size_it_holds_the_row_that_was_asked_about_and_names_what_it_leaves_out() {
    let row = |n: u32| format!(r#"<li>Größe {n} <button key="{}">Edit</button></li>"#, 10_000 + n);
    let rows: String = (0..900).map(row).collect();
    let snapshot =
        support::snapshot(&format!("<h1>Stock</h1><ul>{rows}</ul><h2>Refunds</h2><p>We refund within 30 days.</p>"));
    for bytes in [1500, 4000, 10_000] {
        let excerpt = Excerpt::new(&snapshot, "edit 777", bytes);
        let text = excerpt.text();
        assert!((bytes / 2..=bytes).contains(&text.len()), "{}", text.len());
        assert!(
            text.contains("Größe 777") && excerpt.shows(ElementId(10_777)) && !excerpt.shows(ElementId(10_850)),
            "{text}"
        );
        assert!(text.lines().last().is_some_and(|note| note.starts_with("left out") && note.contains("\"Stock\"")));
        assert!(Excerpt::new(&snapshot, "can I get a refund?", bytes).text().contains("within 30 days"));
    }
}
