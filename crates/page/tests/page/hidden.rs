//! What shows only after a press or under the pointer, and what reveals it.

use expect_test::expect;
use guide_fixtures::check;
use guide_page::snapshot::State;

#[test]
fn a_rows_actions_show_on_hovering_over_the_row() {
    check(
        r##"<table><tr><td>Budget</td><td><span is="transparent showsOnHover"><button>Rename</button></span></td></tr></table>"##,
        expect![[r#"
            - table
              - row [e2] hoverable
                - cell "Budget"
                - cell: button "Rename" [e6] shown on hovering over [e2]
        "#]],
    );
}

#[test]
fn actions_that_a_script_shows_are_known_by_every_row_hiding_them() {
    check(
        r##"<div><p>Harbour</p><p class="tools" is="transparent"><button>Share</button></p></div>
           <div><p>Orchard</p><p class="tools" is="transparent"><button>Share</button></p></div>
           <div><p>Alone</p><p class="other" is="transparent"><button>Unreachable</button></p></div>"##,
        expect![[r#"
            - group [e1] hoverable
              - "Harbour"
              - button "Share" [e4] shown on hovering over [e1]
            - group [e5] hoverable
              - "Orchard"
              - button "Share" [e8] shown on hovering over [e5]
            - "Alone"
        "#]],
    );
}

#[test]
fn the_save_of_a_row_that_is_edited_in_place_is_no_hover_action() {
    check(
        r##"<ul><li>Milk <button>Edit</button><b hidden=""><button>Save</button></b></li>
               <li>Eggs <button>Edit</button><b hidden=""><button>Save</button></b></li></ul>"##,
        expect![[r#"
            - listitem
              - "Milk"
              - button "Edit" [e3]
            - listitem
              - "Eggs"
              - button "Edit" [e7]
        "#]],
    );
}

#[test]
fn a_hover_menu_hangs_from_its_words_and_leads_to_its_submenus() {
    check(
        r##"<nav><ul><li><span>Take part</span><ul hidden="" is="showsOnHover"><li><a href="/give">Donate</a></li>
             <li><a href="/jobs">Jobs</a><ul hidden=""><li><a href="/jobs/new">Apply</a></li></ul></li></ul></li></ul></nav>"##,
        expect![[r#"
            - navigation
              - listitem [e3] hoverable
                - "Take part"
                - link "Donate" [e7] shown on hovering over [e3]
                - link "Jobs" [e9] shown on hovering over [e3]
                - link "Apply" [e12] shown on hovering over [e3]
        "#]],
    );
}

#[test]
fn a_fold_belongs_to_the_button_that_names_it_or_stands_before_it() {
    check(
        r##"<a data-target=".fold" is="pointer">Menu</a><p>Between</p><div class="fold" hidden=""><a href="/a">Popular</a></div>
           <h3 is="pointer">Delivery</h3><div hidden=""><a href="/b">Track a parcel</a></div>
           <button>More filters</button><div hidden=""><input aria-label="Colour"/></div>
           <input type="checkbox" id="c" hidden=""/><label for="c">Advanced</label><div hidden=""><a href="/c">Proxy</a></div>"##,
        expect![[r#"
            - button "Menu" [e1]
            - "Between"
            - link "Popular" [e4] collapsed under [e1]
            - button "Delivery" [e5]
            - link "Track a parcel" [e7] collapsed under [e5]
            - button "More filters" [e8]
            - textbox "Colour" [e10] collapsed under [e8]
            - checkbox "Advanced" [e12]
            - link "Proxy" [e14] collapsed under [e12]
        "#]],
    );
}

#[test]
fn a_message_or_a_template_is_not_opened_by_the_button_beside_it() {
    check(
        r##"<button>Save</button><div hidden=""><a href="/a">Retry</a></div>
           <button>Show more</button><div class="row-template" hidden=""><button>Remove</button></div>"##,
        expect![[r#"
            - button "Save" [e1]
            - button "Show more" [e4]
        "#]],
    );
}

#[test]
fn a_drawer_belongs_to_the_button_that_shares_its_name_or_else_to_the_menu_button() {
    check(
        r##"<header><button>☰</button><button>Basket</button><a href="/">Home</a></header><h1>Shop</h1>
           <nav is="fixed" box="-240 0 240 800"><a href="/a">Orders</a><a href="/b">Returns</a></nav>
           <aside id="basket-panel" is="fixed" box="1280 0 240 800"><button>Empty it</button><button>Pay</button></aside>
           <aside is="fixed" box="1280 0 240 800"><button>Debug</button><button>Reset</button></aside>"##,
        expect![[r#"
            - banner
              - button "☰" [e2]
              - button "Basket" [e3]
              - link "Home" [e4]
            - heading "Shop" [e5] level=1
            - link "Orders" [e7] collapsed under [e2]
            - link "Returns" [e8] collapsed under [e2]
            - button "Empty it" [e10] collapsed under [e3]
            - button "Pay" [e11] collapsed under [e3]
        "#]],
    );
}

/// A pane 300 pixels high over room for a thousand rows, of which ten are drawn from `top` on.
fn virtual_list(room: u32, top: u32) -> String {
    let row = |at: u32| format!(r#"<div is="absolute" box="0 {} 300 30">Row {at}</div>"#, top + 30 * at);
    let rows: String = (0..11).map(row).collect();
    format!(r#"<div is="clips" box="0 0 300 300"><div is="relative" box="0 0 300 {room}">{rows}</div></div>"#)
}

#[test]
fn a_virtual_list_says_which_way_its_other_rows_lie() {
    let sides = |body: &str| {
        let snapshot = guide_fixtures::snapshot(body);
        snapshot.partly_drawn().flat_map(|list| list.states.clone()).collect::<Vec<_>>()
    };
    assert_eq!(sides(&virtual_list(30_000, 0)), [State::MoreBelow]);
    assert_eq!(sides(&virtual_list(30_000, 9000)), [State::MoreAbove, State::MoreBelow]);
    assert_eq!(sides(&virtual_list(30_000, 29_670)), [State::MoreAbove]);
    assert_eq!(sides(&virtual_list(330, 0)), []);
    // A sidebar is as tall as the article beside it.
    let links: String = (0..40).map(|at| format!(r#"<li box="0 {} 200 30">Part {at}</li>"#, 30 * at)).collect();
    assert_eq!(sides(&format!(r#"<div box="0 0 200 9000"><ul box="0 0 200 1200">{links}</ul></div>"#)), []);
}

#[test]
fn a_button_that_does_something_else_is_never_guessed_to_open_what_is_hidden() {
    let hidden = r#"<div hidden=""><a href="/a">Receipt</a></div>"#;
    let drawer = |name: &str| {
        format!(
            r#"<aside id="{name}" is="fixed" box="1280 0 240 800"><button>One</button><button>Two</button></aside>"#
        )
    };
    for body in [
        format!("<button>Shut down</button>{hidden}"),
        format!("<button>Go on »</button>{hidden}"),
        format!("<form><button>Show the total</button>{hidden}</form>"),
        format!("<h2>Orchard <button>Archive</button></h2>{hidden}"),
        format!(r#"<button class="dropdown">Löschen</button>{hidden}"#),
        format!(r#"<button class="toggle"><i class="icon-trash"/></button>{hidden}"#),
        format!("<button>Empty cart</button><p>Words</p>{}", drawer("cart-drawer")),
    ] {
        assert!(guide_fixtures::snapshot(&body).nodes.iter().all(|node| node.opener.is_none()), "{body}");
    }
}

#[test]
fn a_picture_under_a_few_paragraphs_is_no_room_for_more_rows() {
    let rows: String = (0..4).map(|at| format!(r#"<div box="0 {} 800 150">Words</div>"#, 150 * at)).collect();
    let lists = |fact: &str| {
        let body = format!(r#"<main box="0 0 800 1100">{rows}<div is="{fact}" box="0 600 800 500"/></main>"#);
        guide_fixtures::snapshot(&body).partly_drawn().count()
    };
    assert_eq!([lists("relative"), lists("painted"), lists("pictured")], [1, 0, 0]);
}

#[test]
fn a_menu_that_opens_itself_is_a_button_and_a_link_opens_no_layout_for_phones() {
    check(
        r##"<a href="/">Home</a><div class="mobile-menu" hidden=""><a href="/bell">Alerts</a></div>
           <div role="menu" tabindex="0" aria-expanded="false" aria-label="Account">
             <div class="menu" hidden=""><a role="menuitem" href="/out"><img alt="Sign out"/> Sign out</a></div></div>"##,
        expect![[r#"
            - link "Home" [e1]
            - button "Account" [e4] closed
              - menuitem "Sign out" [e6] collapsed under [e4]
        "#]],
    );
}
