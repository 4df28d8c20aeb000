//! A reading that comes as a difference, and one that has frames put into it.

use guide_page::raw::{ElementId, Mirror, RawError, RawPage};
use guide_page::snapshot::Snapshot;
use serde_json::{Value, json};

const BODY: &str = r#"<button box="0 0 80 20">One</button><button box="0 20 80 20">Three</button>"#;

fn first() -> Mirror {
    Mirror::patched(None, &guide_fixtures::json(BODY, 1)).expect("the fixture is whole")
}

fn patch(size: usize, nodes: &[i64]) -> Value {
    json!({
        "version": 2, "serial": 2, "size": size, "document": 1, "url": "", "title": "", "viewport": [800, 600],
        "unitsPerPixel": 1, "strings": ["button", "Two"], "attributes": [], "facts": [[]], "nodes": nodes,
    })
}

#[test]
fn kept_nodes_move_and_new_ones_come_between() {
    let nodes = [&[-1, 0, 3, 0, 0][..], &[0, 1, 9, 0, 0, 0, 80, 20, 0, 20], &[-2, 2, 1], &[-1, 3, 2, 0, 20]].concat();
    let page = Mirror::patched(Some(&first()), &patch(7, &nodes).to_string()).unwrap().page;
    let names: Vec<_> = Snapshot::of(&page).nodes.iter().map(|node| node.name.to_string()).collect();
    assert_eq!(names, ["One", "Two", "Three"]);
    assert_eq!(page.nodes[5].bounds, Some([0.0, 40.0, 80.0, 20.0]));
}

#[test]
fn a_bad_patch_is_refused_without_being_quoted() {
    let refusal = |base: Option<&Mirror>, patch: Value| Mirror::patched(base, &patch.to_string()).err();
    let base = first();
    for (base, size, nodes) in [
        (None, 5, &[-1, 0, 5, 0, 0][..]),
        (Some(&base), 6, &[-1, 0, 6, 0, 0]),
        (Some(&base), 4, &[-1, 0, 5, 0, 0]),
        (Some(&base), 1, &[-2, 0, 7]),
        (Some(&base), 1, &[0, 1, 9]),
        (Some(&base), usize::MAX, &[]),
    ] {
        assert_eq!(refusal(base, patch(size, nodes)), Some(RawError::Inconsistent), "{nodes:?}");
    }
    let mut newer = patch(0, &[]);
    newer["version"] = 3.into();
    assert_eq!(refusal(None, newer), Some(RawError::Version(3)));
    let error = RawPage::from_json(r#"{"version":"secret"}"#).unwrap_err();
    assert_eq!(error.to_string(), "the raw tree is malformed at byte 19");
}

#[test]
fn a_frames_page_keeps_its_ids_and_its_dialog_to_itself() {
    let frame =
        |key: u32| format!(r#"<iframe key="{key}" is="unreadable" src="//pay.example/?token=9" frame-path="/0"/>"#);
    let top = guide_fixtures::raw(&format!(r#"<label for="a">Outer</label><input id="a"/>{}{}"#, frame(50), frame(51)));
    let inner =
        guide_fixtures::raw(r#"<dialog is="modal"><label for="a">Inner</label><input id="a" key="60"/></dialog>"#);
    let whole = top.with_frames(&|element| (element == ElementId(50)).then_some(&inner));
    expect_test::expect![[r#"
        page "App" at https://app.example/
        - textbox "Outer" [e2]
        - frame site="pay.example"
          - dialog
            - textbox "Inner" [e60]
        - frame [e51] site="pay.example" (gap: the guide cannot read inside it)
    "#]]
    .assert_eq(&Snapshot::of(&whole).to_string());
}
