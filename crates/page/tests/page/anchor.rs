//! Anchors, made on one page and sought on another. The element in question has `key="900"`.

use guide_page::anchor::{Anchor, Elements, Frame, Located, MarkerFault, Neighbour, Selector};
use guide_page::raw::{ElementId, RawPage};
use guide_page::snapshot::{Role, Snapshot};

const IT: ElementId = ElementId(900);
const OTHER: ElementId = ElementId(901);
const FOUND: Located = Located::Found(IT);
const KEY: &str = concat!("ghp_", "q7Zk2Wm9Rt4Vb8Np3xLc6Hd1Jf5Gs0Ya2Ue7");

fn of(page: &RawPage) -> Elements {
    Elements::of(page, &Snapshot::of(page))
}

fn elements(body: &str) -> Elements {
    of(&guide_fixtures::raw(body))
}

/// As it comes back from a file.
fn anchor(body: &str) -> Anchor {
    let json = serde_json::to_string(&elements(body).anchor(IT).expect("the page has it")).expect("it is written");
    serde_json::from_str(&json).expect("it is read")
}

fn refind(before: &str, after: &str) -> Located {
    assert_eq!(elements(before).locate(&anchor(before)), FOUND, "on the unchanged page");
    elements(after).locate(&anchor(before))
}

fn selecting(css: &str) -> Anchor {
    Anchor { selector: Selector { css: vec![css.to_owned()], frames: Vec::new() }, ..Anchor::default() }
}

/// The button in Bob's row is the one in question.
fn table(names: &[&str]) -> String {
    let row = |(number, name): (usize, &&str)| {
        let key = if *name == "Bob" { r#"key="900""# } else { "" };
        format!(
            r#"<tr><td>{name}</td><td>Active</td><td><button {key} id="edit-{number}" data-testid="edit-{number}"
            class="small" box="300 {} 40 20">Edit</button><button>Delete</button></td></tr>"#,
            number * 30
        )
    };
    format!("<h1>People</h1><table>{}</table>", names.iter().enumerate().map(row).collect::<String>())
}

/// Puts what is inside each `x-host` and `iframe` in a root of its own, and what is in a `slot` back outside it.
fn with_roots(body: &str) -> Elements {
    let mut page = guide_fixtures::raw(body);
    let mut scopes = vec![None];
    for (number, node) in page.nodes.iter_mut().enumerate() {
        scopes.truncate(usize::from(node.depth) + 1);
        node.scope = scopes[usize::from(node.depth)];
        scopes.push(match node.tag() {
            "x-host" | "iframe" => Some(number as u32),
            "slot" => None,
            _ => node.scope,
        });
    }
    of(&page)
}

#[test]
fn new_ids_classes_and_wrappers_change_nothing() {
    let before = r#"<h1>Draft</h1><button key="900" id="save" class="primary">Save</button><button>Close</button>"#;
    let after = r#"<h1>Draft</h1><button>Close</button><div><button key="900" id="b" class="c">Save</button></div>"#;
    assert_eq!(refind(before, after), FOUND);
}

#[test]
fn a_new_label_is_found_by_its_surroundings() {
    let page = |label| {
        format!(
            r#"<form><h2>Profile</h2><p>Be brief.</p><button key="900">{label}</button><a href="/">Back</a></form>"#
        )
    };
    assert_eq!(refind(&page("Save"), &page("Apply changes")), FOUND);
}

#[test]
fn a_lone_control_with_other_words_is_not_it() {
    let page = |label| format!(r#"<h1>Draft</h1><button key="900">{label}</button>"#);
    assert_eq!(refind(&page("Save"), &page("Delete")), Located::Lost);
    assert_eq!(refind(&page("Save"), &page("Save draft")), FOUND);
}

#[test]
fn a_new_wrapper_with_the_same_tag_is_not_it() {
    let page = |price: &str| format!("<h1>Cart</h1><p>Total {price} with tax</p><p>Thanks</p>");
    let price = r#"<span key="900">Ten euros</span>"#;
    assert_eq!(refind(&page(price), &page(&format!("<span>{price}</span>"))), FOUND);
}

#[test]
fn a_marker_outweighs_everything_else() {
    let before = r#"<h1>Cart</h1><button key="900" id="pay" data-agent-id="@agent:pay">Pay</button>"#;
    let after = r#"<h1>Cart</h1><button id="pay">Pay</button><nav><a key="900" href="/x" data-agent-id="@agent:pay">Go</a></nav>"#;
    assert_eq!(refind(before, after), FOUND);
    assert_eq!(
        refind(before, r#"<h1>Cart</h1><button id="pay" data-agent-id="@agent:tip">Pay</button>"#),
        Located::Lost
    );
}

#[test]
fn a_test_id_outweighs_a_name() {
    for attribute in ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"] {
        let before = format!(r#"<button key="900" {attribute}="send">Send</button>"#);
        let after = format!(r#"<button>Send</button><button key="900" {attribute}="send">Post</button>"#);
        assert_eq!(refind(&before, &after), FOUND, "{attribute}");
    }
}

#[test]
fn twins_are_told_apart_by_their_rows() {
    let before = table(&["Ann", "Bob", "Cy"]);
    assert_eq!((anchor(&before).row.as_str(), anchor(&before).twins), ("Bob", 2));
    for after in [&["Cy", "Ann", "Bob"][..], &["Bob", "Di", "Ann", "Cy"], &["Bob"]] {
        assert_eq!(refind(&before, &table(after)), FOUND, "{after:?}");
    }
}

#[test]
fn a_removed_row_is_lost_whatever_takes_its_place() {
    for (before, after) in [
        (&["Ann", "Bob", "Cy"][..], &["Ann", "Cy"][..]),
        (&["Ann", "Bob", "Cy"], &["Ann", "Di", "Cy"]),
        (&["Bob", "Ann"], &["Ann"]),
    ] {
        assert_eq!(refind(&table(before), &table(after)), Located::Lost, "{before:?} to {after:?}");
    }
}

#[test]
fn a_sibling_that_slides_into_its_place_is_not_it() {
    let bar = |buttons: &str| format!(r#"<h1>Mail</h1><div class="bar">{buttons}</div><p>No messages</p>"#);
    let before =
        bar(r#"<button key="900" class="b">Save</button><button class="b" box="100 0 100 20">Save as</button>"#);
    assert_eq!(refind(&before, &bar(r#"<button class="b">Save as</button>"#)), Located::Lost);
    let before = bar(r#"<button key="900">Add</button><button box="100 0 100 20">Add</button>"#);
    assert_eq!(refind(&before, &bar("<button>Add</button>")), Located::Lost);
}

#[test]
fn a_new_twin_that_nothing_tells_apart_is_ambiguous() {
    let before = r#"<h1>Mail</h1><button key="900">Send</button><p>Sent</p>"#;
    let after = r#"<h1>Mail</h1><button key="900">Send</button><button key="901">Send</button><p>Sent</p>"#;
    assert!(matches!(refind(before, after), Located::Ambiguous(both) if both.contains(&IT) && both.contains(&OTHER)));
}

#[test]
fn an_item_of_a_closed_menu_is_lost_until_it_shows() {
    let page = |open| {
        format!(
            r#"<details {open}><summary>More</summary><a key="900" href="/out">Leave</a></details><footer><p>Bye</p><a href="/out">Leave</a></footer>"#
        )
    };
    assert_eq!(refind(&page(r#"open="""#), &page("")), Located::Lost);
    assert_eq!(elements(&page(r#"open="""#)).locate(&anchor(&page(""))), FOUND);
}

#[test]
fn an_element_with_no_role_is_found() {
    let card = r#"<div key="900" class="card"><span>Revenue</span><b>Rising</b></div>"#;
    let other = r#"<div class="card"><span>Costs</span><b>Falling</b></div>"#;
    let before = format!("<main>{card}{other}</main>");
    assert_eq!(refind(&before, &format!("<main>{other}<div>{card}</div></main>")), FOUND);
    assert_eq!(refind(&before, &format!("<main>{other}</main>")), Located::Lost);
}

#[test]
fn a_sparse_anchor_is_found_when_it_singles_one_out() {
    let page = elements(
        r#"<div id="a"><button key="900" id="go:1" class="b" data-cy="go" name="q"><span>Look up</span></button></div>
        <button class="b">Look up more</button><a href="/">Help</a><a href="/help">Help</a>"#,
    );
    let blank = Anchor::default;
    let named = |name: &str, role| Anchor { name: name.to_owned(), role, ..blank() };
    for sparse in [
        named("Look up", None),
        named("look up", Some(Role::Button)),
        Anchor { id: "go:1".to_owned(), ..blank() },
        Anchor { test_id: "go".to_owned(), ..blank() },
        Anchor { text: "Look up".to_owned(), ..blank() },
        Anchor { name: "Look up".to_owned(), ..selecting("#gone > button") },
        selecting(r#"button[name="q"]"#),
        selecting("#a > button.b"),
        selecting(r"#go\:1"),
        selecting("body div:nth-of-type(1)>[data-cy='go']"),
    ] {
        assert_eq!(page.locate(&sparse), FOUND, "{sparse:?}");
    }
    for sparse in [named("Help", None), selecting("button.b")] {
        assert!(matches!(page.locate(&sparse), Located::Ambiguous(_)), "{sparse:?}");
    }
    for sparse in [blank(), named("Look", None), selecting("#b"), selecting("a + [")] {
        assert_eq!(page.locate(&sparse), Located::Lost, "{sparse:?}");
    }
}

#[test]
fn a_blanked_string_counts_for_nothing() {
    let page = table(&["Ann", "Bob", "Cy"]);
    for blanked in 0..anchor(&page).strings_mut().len() {
        let mut anchor = anchor(&page);
        anchor.strings_mut()[blanked].clear();
        assert_eq!(elements(&page).locate(&anchor), FOUND, "{anchor:?}");
    }
}

#[test]
fn every_string_from_the_page_is_up_for_review() {
    let mut anchor = anchor(
        r#"<h1>zebra a</h1><ul id="zebra" role="dialog"><li class="zebra">zebra b <a key="900" href="/zebra" name="zebra" id="zebra-c" class="zebra"
        title="zebra d" aria-label="zebra e" data-qa="zebra" data-agent-id="@agent:zebra">zebra f</a></li></ul><p>zebra g</p>"#,
    );
    assert_eq!(anchor.strings_mut().iter().filter(|string| !string.contains("zebra")).count(), 0);
    for text in anchor.strings_mut() {
        text.clear();
    }
    assert!(!serde_json::to_string(&anchor).unwrap().contains("zebra"));
}

#[test]
fn no_anchor_holds_a_secret_a_query_hidden_text_or_a_choice() {
    let page = guide_fixtures::raw(&format!(
        r#"<div id="{KEY}" class="{KEY}"><h1>Key {KEY}</h1><p hidden="">canary</p><p is="transparent">canary</p>
        <a href="/a?canary=1#canary" data-testid="{KEY}" name="{KEY}">Open</a><a href="https://canary:canary@b.example/{KEY}">Away</a>
        <p>https://b.example/s?<b>canary=1</b> works</p><span id="size">Size</span>
        <div role="combobox" aria-labelledby="size chosen"><b>canary</b></div>
        <ul role="listbox"><li key="900" id="chosen" role="option">canary</li></ul>
        <div is="editable">canary</div><button data-agent-id="@agent:{KEY}">Go</button></div>"#
    ));
    let elements = of(&page);
    for id in page.nodes.iter().filter_map(|node| node.id).filter(|&id| id != IT) {
        let json = serde_json::to_string(&elements.anchor(id).unwrap()).unwrap();
        assert!(!json.contains("canary") && !json.contains(&KEY[8..20]), "{json}");
    }
    assert!(!format!("{:?}", elements.marker_faults()).contains(&KEY[8..20]));
}

#[test]
fn a_selector_uses_the_most_lasting_thing_that_is_unique() {
    for (body, expected) in [
        (r#"<a key="900" id="a" data-cy="b" data-agent-id="@agent:c">A</a>"#, r#"[data-agent-id="@agent:c"]"#),
        (r#"<a key="900" id="a" data-cy='say "b"'>A</a>"#, r#"[data-cy="say \"b\""]"#),
        (r#"<a key="900" id="2.a" data-cy="b">A</a><a hidden="" data-cy="b">B</a>"#, r"#\32 \.a"),
        (r#"<input key="900" id="ember1234" name="q"/>"#, r#"input[name="q"]"#),
        (r#"<a key="900" id=":r1:" href="/help">A</a>"#, r#"a[href="/help"]"#),
        (r#"<p id="bar"><a href="/">A</a><b/><a key="900" href="/?q=1">A</a></p>"#, "#bar > a:nth-of-type(2)"),
        (r#"<div><p><i/></p></div><div><p><i key="900"/></p></div>"#, "div:nth-of-type(2) > p > i"),
        (r#"<div><p><i key="900"/></p></div><nav is="editable"/>"#, "body > div > p > i"),
    ] {
        assert_eq!(anchor(body).selector.css, [expected]);
        assert_eq!(elements(body).locate(&selecting(expected)), FOUND, "{expected}");
    }
}

#[test]
fn a_selector_goes_through_frames_and_shadow_roots() {
    let page = with_roots(
        r#"<button id="go">Go</button><iframe name="ad"><p>Ad</p></iframe><iframe name="app"><x-host id="menu"><button key="900" id="go">Go</button></x-host></iframe>
        <x-host id="card"><div><slot><a key="901">More</a></slot></div></x-host>"#,
    );
    let selector = page.anchor(IT).unwrap().selector;
    let frame = Frame { position: 1, css: vec![r#"iframe[name="app"]"#.to_owned()] };
    assert_eq!(selector, Selector { frames: vec![frame], css: vec!["#menu".to_owned(), "#go".to_owned()] });
    assert_eq!(page.locate(&Anchor { selector, ..Anchor::default() }), FOUND);
    assert_eq!(page.anchor(OTHER).unwrap().selector.css, ["#card > a"]);
    assert_eq!((page.lineage(IT).len(), page.size(ElementId(0))), (4, 10));
}

#[test]
fn a_press_works_the_control_around_it_or_the_one_that_its_label_names() {
    for body in [
        r#"<button key="900"><span><i key="901"/>Save</span></button>"#,
        r#"<label for="a"><b key="901">Name</b></label><input key="900" id="a"/>"#,
        r#"<label key="900"><input key="901" type="checkbox" hidden=""/>Agree</label>"#,
    ] {
        assert_eq!([IT, OTHER].map(|id| elements(body).control_at(id)), [Some(IT); 2], "{body}");
    }
    assert_eq!(elements(r#"<p key="900">Words</p>"#).control_at(IT), None);
    assert_eq!(elements("<p/>").anchor(IT), None);
}

#[test]
fn a_label_stands_in_for_its_hidden_input() {
    let page =
        elements(r#"<input key="901" id="ok" type="checkbox" hidden=""/><label key="900" for="ok">Agree</label>"#);
    assert_eq!(page.role(IT), Some(Role::Checkbox));
    assert_eq!(page.anchor(OTHER), page.anchor(IT));
    assert_eq!(page.locate(&page.anchor(IT).unwrap()), FOUND);
    assert_eq!(page.locate(&selecting("#ok")), FOUND);
}

#[test]
fn malformed_and_duplicate_markers_are_reported_once() {
    let marked =
        |values: &[&str]| values.iter().map(|value| format!(r#"<a data-agent-id="{value}">A</a>"#)).collect::<String>();
    let page = marked(&["pay", "@agent:a b", "@agent:x", "@agent:x", "@agent:x", "@agent:y"])
        + r#"<a hidden="" data-agent-id="@agent:y"/>"#;
    let malformed = |value: &str| MarkerFault::Malformed(value.to_owned());
    let expected = [malformed("pay"), malformed("@agent:a b"), MarkerFault::Duplicate("@agent:x".to_owned())];
    assert_eq!(elements(&page).marker_faults(), expected);
}

#[test]
fn odd_trees_and_odd_anchors_give_only_elements_of_the_page() {
    let mut random = fastrand::Rng::with_seed(1);
    let body = table(&["Ann", "Bob"])
        + r#"<label for="a">A</label><input id="a" hidden=""/><iframe><label>é?/<input/></label></iframe>"#;
    let pieces =
        ["é", "#", ".", "[", "]", "\\", "\"", ":host", ">", " ", "a", "9", "*", JOINT, ":nth-child(", "ffffff"];
    const JOINT: &str = " · ";
    for _ in 0..200 {
        let mut page = guide_fixtures::raw(&body);
        for node in &mut page.nodes {
            match random.u8(..16) {
                0 => node.depth = random.u16(..8),
                1 => node.scope = Some(random.u32(..3)),
                2 => node.id = random.bool().then_some(IT),
                3 => node.bounds = Some([f32::NAN, f32::MAX, -1.0, f32::INFINITY]),
                4 => node.tag = random.bool().then(|| "".into()),
                5 => node.text = Some("both".into()),
                _ => {}
            }
        }
        let elements = of(&page);
        let mut anchor = elements.anchor(IT).unwrap_or_else(|| anchor(&body));
        let mut noise = || (0..random.usize(..6)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>();
        anchor.selector.frames.extend(noise().is_empty().then(|| Frame { position: u32::MAX, css: vec![noise()] }));
        anchor.neighbours.push(Neighbour("Ann".to_owned(), u32::MAX));
        anchor.lookalikes.push(noise());
        anchor.bounds = Some([i32::MIN, i32::MAX, -1, -1]);
        anchor.row_span = Some(0);
        for string in anchor.strings_mut().into_iter().skip(1) {
            *string = noise();
        }
        if let Located::Found(found) = elements.locate(&anchor) {
            assert!(page.nodes.iter().any(|node| node.id == Some(found)));
        }
    }
}

#[test]
fn an_anchor_is_the_same_whether_or_not_its_box_is_ticked() {
    let anchor = |class: &str, facts: &str| {
        let page = guide_fixtures::raw(&format!(
            r#"<label class="{class} box"><input key="7" type="radio" is="{facts}"/>Yes</label>"#
        ));
        guide_page::anchor::Elements::of(&page, &guide_page::snapshot::Snapshot::of(&page)).anchor(ElementId(7))
    };
    assert_eq!(anchor("is-checked", "checked").expect("it is there"), anchor("", "").expect("it is there"));
}

#[test]
fn the_only_row_of_a_table_is_lost_when_another_takes_its_place() {
    let other = table(&["Bob"]).replace("Bob", "Eve");
    assert_eq!(refind(&table(&["Bob"]), &other), Located::Lost);
    assert_eq!(refind(&table(&["Bob"]), &table(&["Eve", "Bob"])), FOUND);
}
