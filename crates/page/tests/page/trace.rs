//! Finding a node again after the page has been drawn anew.

use guide_page::raw::ElementId;
use guide_page::trace::Trace;

/// Where the element with key 100 in `before` is in `after`.
fn relocate(before: &str, after: &str) -> Option<u32> {
    let snapshot = guide_fixtures::snapshot(before);
    let trace = Trace::new(&snapshot, snapshot.index_of(ElementId(100))?)?;
    trace.locate(&guide_fixtures::snapshot(after)).map(|element| element.0)
}

fn rows(rows: &[(&str, u32)]) -> String {
    rows.iter().map(|(name, key)| format!(r#"<li>{name} <button key="{key}">Edit</button></li>"#)).collect()
}

#[test]
fn a_replacement_is_found_even_when_its_count_has_changed() {
    assert_eq!(
        relocate(r#"<button key="100">Inbox (3)</button>"#, r#"<button key="200">Inbox (4)</button>"#),
        Some(200)
    );
}

#[test]
fn a_twin_is_known_by_its_row_wherever_that_has_moved() {
    assert_eq!(relocate(&rows(&[("Oats", 100), ("Rye", 101)]), &rows(&[("Rye", 200), ("Oats", 201)])), Some(201));
}

#[test]
fn a_lost_target_is_never_guessed() {
    assert_eq!(relocate(&rows(&[("Oats", 100), ("Rye", 101)]), &rows(&[("Rye", 200)])), None);
    assert_eq!(relocate(r#"<button key="100">Order 3</button>"#, r#"<button key="200">Order 4</button>"#), None);
}

#[test]
fn an_element_that_a_virtual_list_gave_to_another_row_is_not_the_target() {
    let before = rows(&[("Oats", 100), ("Rye", 101)]);
    assert_eq!(relocate(&before, &rows(&[("Spelt", 100), ("Rye", 101)])), None);
    assert_eq!(relocate(&before, &rows(&[("Spelt", 100), ("Oats", 101)])), Some(101));
    assert_eq!(relocate(&rows(&[("Oats", 100)]), &rows(&[("Spelt", 100)])), None);
    assert_eq!(relocate(r#"<a key="100" href="/1">Oats</a>"#, r#"<a key="100" href="/2">Spelt</a>"#), None);
}

#[test]
fn a_row_is_the_same_row_when_its_other_cells_change() {
    let table = |when: &str| {
        let row =
            |name, key| format!(r#"<tr><td>{name}</td><td>{when}</td><td><button key="{key}">Edit</button></td></tr>"#);
        format!("<table>{}{}</table>", row("Oats", 100), row("Rye", 101))
    };
    assert_eq!(relocate(&table("1 minute ago"), &table("2 minutes ago")), Some(100));
}
