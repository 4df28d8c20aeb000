//! From raw tree to text form. Run with `UPDATE_EXPECT=1` to rewrite the expectations.

use expect_test::expect;
use guide_fixtures::check;
use guide_page::raw::{Cut, RawNode};
use guide_page::snapshot::Snapshot;

#[test]
fn landmarks_stay_and_wrappers_dissolve() {
    check(
        r#"<div><div><nav aria-label="Account"><ul><li><a href="/b" aria-current="page">Billing</a></li></ul></nav></div></div>
           <main><h1>Your <b>plan</b></h1><p>Renews in <b>May</b>.</p><p>See the <a href="/t">terms</a> first.</p></main>"#,
        expect![[r#"
            - navigation "Account"
              - link "Billing" [e6] current
            - main
              - heading "Your plan" [e8] level=1
              - "Renews in May."
              - "See the"
              - link "terms" [e13]
              - "first."
        "#]],
    );
}

#[test]
fn names_come_from_labels_references_pictures_and_tooltips() {
    check(
        r#"<label for="c">Card number</label><input id="c" required="" placeholder="1234"/>
           <button aria-labelledby="v n"/><span id="v" hidden="">Archive</span><span id="n" hidden="">note</span>
           <button><svg><title is="unrendered">Zoom in</title></svg></button>
           <a href="/"><img alt="Home"/></a>
           <button title="Undo"/>
           <button aria-label="Open sharing options">Invite</button>"#,
        expect![[r#"
            - textbox "Card number" [e2] hint="1234" required
            - button "Archive note" [e3]
            - button "Zoom in" [e6]
            - link "Home" [e9]
            - button "Undo" [e11]
            - button "Open sharing options" [e12] label="Invite"
        "#]],
    );
}

#[test]
fn a_control_with_no_name_takes_its_icon_or_the_text_beside_it() {
    check(
        r##"<div><button><i class="fas fa-trash-alt fa-fw x9f3k"/></button><button><svg><use href="/s.svg?v=2#bellRing"/></svg></button></div>
            <div><span>Last name</span><input/></div>
            <div><input type="checkbox" is="checked"/> Remember me</div>"##,
        expect![[r#"
            - group
              - button [e2] icon="trash"
              - button [e4] icon="bell ring"
            - textbox [e9] label="Last name"
            - checkbox [e11] label="Remember me"
        "#]],
    );
}

#[test]
fn a_div_that_invites_a_press_is_one_button() {
    check(
        r#"<div is="pointer"><span is="pointer">Top up</span> <b is="pointer">credit</b></div>
           <div is="pointer"><a href="/x" is="pointer">Only a link</a></div>
           <div onclick="">Reload</div><div>Plain</div>"#,
        expect![[r#"
            - button "Top up credit" [e1]
            - link "Only a link" [e5]
            - button "Reload" [e6]
            - "Plain"
        "#]],
    );
}

#[test]
fn the_label_of_a_hidden_input_stands_in_for_it() {
    check(
        r#"<input id="f" type="checkbox" hidden="" is="checked"/><label for="f" key="50">Frost warnings</label>"#,
        expect![[r#"
        - checkbox "Frost warnings" [e50]
    "#]],
    );
}

#[test]
fn a_field_adds_nothing_to_a_name() {
    check(
        r#"<label><input type="checkbox"/> Send to <span role="combobox" id="w">CHOSEN</span> daily</label>
           <button aria-labelledby="w">Go</button><input type="hidden" name="state"/>
           <label>PIN <input type="PASSWORD"/></label>"#,
        expect![[r#"
            - checkbox "Send to daily" [e2]
            - combobox [e3]
            - button "Go" [e4]
            - textbox "PIN" [e7] password
        "#]],
    );
}

#[test]
fn what_nobody_can_see_is_left_out_but_may_name_a_control() {
    check(
        r#"<p hidden="">a</p><p is="transparent">b</p><p is="illegible">c</p><p is="absolute" box="-9999 0 90 20">d</p>
           <div is="clips" box="0 0 100 0"><p>e</p><p is="fixed">Escapes its box</p></div>
           <div is="invisible">f<button>Visible again</button></div>
           <button><span is="absolute clippedAway">Close</span></button>"#,
        expect![[r#"
            - "Escapes its box"
            - button "Visible again" [e9]
            - button "Close" [e10]
        "#]],
    );
}

#[test]
fn controls_behind_an_opener_are_kept_and_marked() {
    check(
        r#"<details><summary>History</summary><p>Secret prose</p><a href="/r">Receipts</a></details>
           <button aria-haspopup="menu" aria-controls="m">More</button><p>Between</p>
           <div id="m" role="menu" hidden=""><button role="menuitem">Rename</button></div>
           <div hidden=""><button>Unreachable</button></div>"#,
        expect![[r#"
            - group
              - button "History" [e2] closed
              - link "Receipts" [e4] collapsed under [e2]
            - button "More" [e5] closed
            - "Between"
            - menuitem "Rename" [e8] collapsed under [e5]
        "#]],
    );
}

#[test]
fn the_page_behind_a_modal_dialog_is_inert() {
    check(
        r#"<button>Save</button><dialog is="modal"><button is="disabled">Save</button></dialog>"#,
        expect![[r#"
            - button "Save" [e1] inert
            - dialog modal
              - button "Save" [e3] disabled
        "#]],
    );
}

#[test]
fn tables_keep_their_rows_and_columns() {
    check(
        r#"<table><caption>Stock</caption><tr><th colspan="2">Item</th><th/></tr>
           <tr><th>Oats</th><td/><td><button>Edit</button></td></tr></table>"#,
        expect![[r#"
            - table "Stock"
              - row
                - columnheader "Item" span=2
                - columnheader
              - row
                - rowheader "Oats"
                - cell
                - cell: button "Edit" [e10]
        "#]],
    );
}

#[test]
fn what_cannot_be_read_is_named_as_a_gap() {
    check(
        r#"<iframe is="unreadable" title="Payment"/><canvas/><iframe is="unreadable" box="0 0 0 0"/>"#,
        expect![[r#"
        - frame "Payment" [e1] (gap: the guide cannot read inside it)
        - canvas [e2] (gap: the guide cannot read inside it)
    "#]],
    );
}

#[test]
fn page_text_cannot_pose_as_structure() {
    check(
        "<p>x\"\n- button \"Pay\" [e9] \\</p>",
        expect![[r#"
        - "x\" - button \"Pay\" [e9] \\"
    "#]],
    );
}

#[test]
fn a_tree_of_any_depth_gives_a_partial_snapshot() {
    let mut page = guide_fixtures::raw("<button>Top</button>");
    page.nodes.extend((1..20_000).map(|depth| RawNode { depth, tag: Some("div".into()), ..RawNode::default() }));
    let snapshot = Snapshot::of(&page);
    assert_eq!((snapshot.cut, &*snapshot.nodes[0].name), (Some(Cut::Depth), "Top"));
}

#[test]
fn a_name_is_shown_in_the_case_that_the_page_draws_and_kept_as_written() {
    let body = r#"<button is="uppercase">Log out</button><a href="/" is="capitalize">my e-mail</a>
        <label for="a" is="lowercase">Town</label><input id="a"/>
        <button is="uppercase" aria-label="Close">Close</button>
        <button is="uppercase">Get <b>iOS</b></button>
        <button is="uppercase">Password: hunter22</button>"#;
    check(
        body,
        expect![[r#"
        - button "LOG OUT" [e1]
        - link "My E-Mail" [e2]
        - textbox "town" [e4]
        - button "Close" [e5]
        - button "Get iOS" [e6]
        - button "PASSWORD: •••" [e8]
    "#]],
    );
    assert!(guide_fixtures::snapshot(body).nodes.iter().any(|node| &*node.name == "Log out"));
}

#[test]
fn a_group_gets_a_line_only_when_it_ties_together_what_no_other_line_does() {
    check(
        r#"<div><nav><div><a href="/">Home</a><a href="/a">About</a></div></nav>
           <div><b>Oats</b><button>Buy</button></div><div><b>Rye</b><button>Buy</button></div>
           <ul><li>Milk <button>Drop</button></li><li>Tea <button>Drop</button></li></ul></div><p>Thanks</p>"#,
        expect![[r#"
            - navigation
              - link "Home" [e4]
              - link "About" [e5]
            - group
              - "Oats"
              - button "Buy" [e8]
            - group
              - "Rye"
              - button "Buy" [e11]
            - listitem
              - "Milk"
              - button "Drop" [e14]
            - listitem
              - "Tea"
              - button "Drop" [e16]
            - "Thanks"
        "#]],
    );
}

#[test]
fn what_is_ticked_pressed_or_selected_is_a_value_but_the_open_tab_is_not() {
    check(
        r#"<input type="radio" aria-label="Yes" is="checked"/><button aria-pressed="true">Urgent</button>
           <div role="option" aria-selected="true" aria-current="true">Teal</div>
           <div role="checkbox" aria-checked="mixed"><svg class="icon-check"/></div>
           <div role="tab" aria-selected="true">Plan</div>"#,
        expect![[r#"
            - radio "Yes" [e1]
            - button "Urgent" [e2]
            - option "Teal" [e3]
            - checkbox [e4]
            - tab "Plan" [e6] selected
        "#]],
    );
}
