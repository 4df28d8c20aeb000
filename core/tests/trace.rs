//! Finding a node again after the page has been drawn anew.

mod support;

use guide_core::raw::ElementId;
use guide_core::trace::Trace;

/// Where the element with key 100 in `before` is in `after`.
fn relocate(before: &str, after: &str) -> Option<u32> {
    let snapshot = support::snapshot(before);
    let trace = Trace::new(&snapshot, snapshot.index_of(ElementId(100))?)?;
    trace.locate(&support::snapshot(after)).map(|element| element.0)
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
