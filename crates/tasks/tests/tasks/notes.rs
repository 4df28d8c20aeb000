use guide_page::raw::ElementId;
use guide_page::raw::Region;
use guide_page::sanitize::PageId;
use guide_tasks::digest::digest;
use guide_tasks::notes::{Conditions, Look, Note, Placement, Scope, Shape, Stroke, bind};

use crate::*;

fn is_for(note: &Note, url: &str, is_kept: bool) -> bool {
    note.is_for(&PageId::of(url), url, is_kept)
}

fn shown(keys: &[u32]) -> Placement {
    Placement::Shown(keys.iter().copied().map(ElementId).collect())
}

#[test]
fn a_note_stays_within_its_scope() {
    let urls = [
        "https://app.example/bills/1?tab=2",
        "https://app.example/bills/2/edit",
        "https://app.example:8443/bills/1",
        "https://other.example/app.example/bills/1",
    ];
    let pattern = |pattern: &str| Scope::Pattern { pattern: pattern.to_owned() };
    for (scope, expected) in [
        (Scope::Page, [true, false, false, false]),
        (Scope::Site, [true, true, false, false]),
        (pattern("app.example/bills/*"), [true, true, false, false]),
        (pattern("https://*/bills/*/edit"), [false, true, false, false]),
        (pattern("app.example/bills"), [false; 4]),
        (Scope::KeptSites, [false; 4]),
    ] {
        let note = Note { page: "https://app.example/bills/1".to_owned(), scope, ..Note::default() };
        assert_eq!(urls.map(|url| is_for(&note, url, false)), expected, "{:?}", note.scope);
    }
    let conditions = Conditions { url_contains: "tab=2".to_owned(), ..Conditions::default() };
    let note = Note { scope: Scope::KeptSites, conditions, ..Note::default() };
    assert_eq!(urls.map(|url| is_for(&note, url, true)), [true, false, false, false]);
}

#[test]
fn a_note_for_one_record_is_not_on_another_whose_id_is_masked_too() {
    let order = |last: char| format!("https://app.example/#/orders/3f2b8c1e-9a4d-4e7b-b6c2-1d5e8f0a7c9{last}");
    let mut note = Note::default();
    note.move_to(&PageId::of(&order('3')));
    let stored = serde_json::to_value(&note).unwrap();
    assert_eq!((&stored["page"], &stored["record"]), (&"https://app.example/#/orders/•••".into(), &6_615_654.into()));
    assert_eq!([order('3'), order('4')].map(|url| is_for(&note, &url, false)), [true, false]);

    note.move_to(&PageId::of("https://app.example/XkQpZrTvWmBnLdGh3sYc"));
    assert!(note.page.ends_with("•••") && !is_for(&note, "https://app.example/XkQpZrTvWmBnLdGh3sYd", false));
}

#[test]
fn a_notice_does_not_need_the_element_that_it_was_made_on() {
    let notice = Note { look: Look::Notice, target: Some(anchor(FORM, SAVE)), ..Note::default() };
    assert_eq!(notice.place(&elements(&without_save())), shown(&[]));
}

#[test]
fn copied_text_keeps_imported_notes_apart() {
    let note = |text: &str, is_imported| Note { text: text.to_owned(), is_imported, ..Note::default() };
    let text = digest(&Snapshot::of(&guide_fixtures::raw(FORM)), [note("Theirs", true), note("Mine", false)].iter());
    let (own, imported) = text.split_once("Imported notes").unwrap();
    assert!(own.contains("Mine") && !own.contains("Theirs") && imported.contains("Theirs"), "{text}");
}

#[test]
fn a_note_is_on_its_own_element_or_lost() {
    let note = Note { target: Some(anchor(FORM, SAVE)), ..Note::default() };
    assert_eq!(note.place(&elements(&format!("<p>New</p><div>{FORM}</div>"))), shown(&[SAVE]));
    assert_eq!(note.place(&elements(&without_save())), Placement::Lost);
    let vague = Note { target: Some(Anchor { name: "Save".to_owned(), ..Anchor::default() }), ..note };
    assert_eq!(vague.place(&elements("<button>Save</button><button>Save</button>")), Placement::Lost);
}

#[test]
fn conditions_withhold_a_note() {
    let (page, bare) = (elements(FORM), elements("<p>Loading</p>"));
    let notice = |conditions| Note { look: Look::Notice, conditions, ..Note::default() };
    let present = notice(Conditions { present: Some(anchor(FORM, HELP)), ..Conditions::default() });
    let absent = notice(Conditions { absent: Some(anchor(FORM, HELP)), ..Conditions::default() });
    assert_eq!([present.place(&page), present.place(&bare)], [shown(&[]), Placement::Withheld]);
    assert_eq!([absent.place(&page), absent.place(&bare)], [Placement::Withheld, shown(&[])]);
}

#[test]
fn a_drawing_needs_the_element_of_every_stroke() {
    let strokes = vec![Stroke::default(), Stroke { target: Some(anchor(FORM, HELP)), ..Stroke::default() }];
    let note = Note { look: Look::Drawing { strokes }, target: Some(anchor(FORM, SAVE)), ..Note::default() };
    assert_eq!(note.place(&elements(FORM)), shown(&[SAVE, HELP]));
    assert_eq!(note.place(&elements(FORM.split("<a ").next().unwrap())), Placement::Lost);
    assert_eq!(note.manner(), "circled in red");
}

#[test]
fn a_stroke_binds_to_what_it_is_about() {
    const CARD: u32 = 900;
    let page = elements(&format!(r#"<section key="900">{FORM}</section>"#));
    let boxes = [
        (0, [0.0, 0.0, 1280.0, 800.0]),
        (CARD, [100.0, 100.0, 500.0, 300.0]),
        (SAVE, [200.0, 200.0, 300.0, 240.0]),
        (INSIDE_SAVE, [230.0, 210.0, 270.0, 230.0]),
    ];
    let regions = boxes.map(|(key, edges)| Region { element: ElementId(key), edges });
    let bound = |shape, points: &[[f32; 2]]| bind(shape, points, &regions, &page).map(|(it, points)| (it.0, points));
    let loose = [[60.0, 80.0], [300.0, 0.0], [540.0, 320.0]];
    assert_eq!(bound(Shape::Circle, &loose), Some((CARD, vec![[-0.1, -0.1], [1.1, 1.1]])));
    assert_eq!(bound(Shape::Box, &[[270.0, 230.0], [230.0, 210.0]]), Some((SAVE, vec![[0.7, 0.75], [0.3, 0.25]])));
    assert_eq!(bound(Shape::Arrow, &[[900.0, 600.0], [305.0, 220.0]]), Some((SAVE, vec![[7.0, 10.0], [1.05, 0.5]])));
    let scribble: Vec<_> =
        (0..=5000_u16).map(|at| [200.0 + f32::from(at) / 50.0, 200.0 + f32::from(at % 41)]).collect();
    let (element, points) = bound(Shape::Pen, &scribble).unwrap();
    assert!(element == SAVE && points.len() <= 200 && points[points.len() - 1][0] == 1.0);
    assert_eq!((bound(Shape::Pen, &[]), bound(Shape::Box, &[[-90.0, -90.0], [-50.0, -50.0]])), (None, None));
}
