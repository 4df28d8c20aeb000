//! Questions against small pages. A target is named by its `key`.

use guide_find::{Finding, Index, Search};

/// The outcome, then the key of each beacon.
fn ask(body: &str, question: &str, is_spoken: bool) -> String {
    let index = Index::new(guide_fixtures::snapshot(body).into());
    let (snapshot, finding) = (index.snapshot(), Search::new(&index, question, is_spoken).finding(&index));
    let outcome = match finding {
        Finding::Sure(_) => "sure",
        Finding::Unsure(_) => "unsure",
        Finding::NotFound => "not found",
    };
    let keys = finding.hits().iter().filter_map(|hit| snapshot.nodes[hit.target].element);
    keys.fold(outcome.to_owned(), |text, key| format!("{text} {}", key.0))
}

fn check(body: &str, cases: &[(&str, &str)]) {
    let found: Vec<_> = cases.iter().map(|(question, _)| (*question, ask(body, question, false))).collect();
    assert_eq!(found.iter().map(|(question, found)| (*question, &**found)).collect::<Vec<_>>(), cases);
}

#[test]
fn sentences_typos_and_other_words() {
    check(
        r#"<a key="101" href="/1">Log out</a><a key="102" href="/2">Change password</a><a key="103" href="/3">Audit log</a>
           <button key="104">Notifications</button><button key="105"><i class="icon-trash"/></button>"#,
        &[
            ("Um, where do I change my password?", "sure 102"),
            ("chnage pasword", "sure 102"),
            ("notifcation", "sure 104"),
            ("how can I sign out", "sure 101"),
            ("logout", "sure 101"),
            ("¿dónde está mi contraseña?", "sure 102"),
            ("get rid of this", "sure 105"),
            ("where is the shopping cart", "not found"),
            ("?!", "not found"),
        ],
    );
}

#[test]
fn every_script() {
    check(
        r#"<button key="101">下载报表</button><button key="102">上传报表</button><button key="103">領収書を再発行</button>
           <button key="104">배송 조회</button><button key="105">تَغْيِير العُنْوَان</button><button key="106">Корзина покупок</button>
           <button key="107">เปลี่ยนรหัสผ่าน</button><button key="108">Rechnungsadresse</button>"#,
        &[
            ("请问在哪里下载报表", "sure 101"),
            ("領収書を再発行したいです", "sure 103"),
            ("배송 조회는 어디에서 하나요", "sure 104"),
            ("أين تغيير العنوان", "sure 105"),
            ("где корзина покупок", "sure 106"),
            ("เปลี่ยนรหัสผ่านที่ไหน", "sure 107"),
            ("wo ist die Adresse", "sure 108"),
        ],
    );
}

#[test]
fn the_row_column_or_section_tells_twins_apart() {
    check(
        r#"<table><tr><th>Name</th><th>Reader</th><th>Writer</th><th/></tr>
           <tr><td>Oats</td><td><input key="101" type="checkbox"/></td><td><input key="102" type="checkbox"/></td><td><button key="103">Edit</button></td></tr>
           <tr><td>Rye</td><td><input key="104" type="checkbox"/></td><td><input key="105" type="checkbox"/></td><td><button key="106">Edit</button></td></tr></table>
           <h2>Billing</h2><label>Street <input key="107"/></label><h2>Shipping</h2><label>Street <input key="108"/></label>"#,
        &[
            ("edit rye", "sure 106"),
            ("edit", "unsure 103 106"),
            ("tick writer for oats", "sure 102"),
            ("the shipping street", "sure 108"),
        ],
    );
}

#[test]
fn at_most_three_are_shown_and_two_links_to_one_place_are_one() {
    check(
        &(101..106).map(|key| format!(r#"<button key="{key}">Buy</button>"#)).collect::<String>(),
        &[("buy", "unsure 101 102 103")],
    );
    check(r#"<a key="101" href="/faq">Help</a><a key="102" href="/faq">Help</a>"#, &[("help", "sure 101")]);
}

#[test]
fn what_can_be_used_now_comes_first() {
    check(
        r#"<button key="101">Save</button><dialog is="modal"><button key="102">Save</button></dialog>"#,
        &[("save", "sure 102")],
    );
    check(
        r#"<details><summary key="101">Advanced</summary><button>Export data</button></details>"#,
        &[("export data", "sure 101")],
    );
}

#[test]
fn a_tab_that_names_no_panel_opens_the_one_in_its_place() {
    check(
        r#"<div role="tablist"><button role="tab" key="101">One</button><button role="tab" key="102">Two</button></div>
           <div><div role="tabpanel"><button>Rename</button></div><div role="tabpanel" hidden=""><button>Time zone</button></div></div>"#,
        &[("time zone", "sure 102")],
    );
}

#[test]
fn an_ordinal_picks_out_a_twin() {
    let row = |key: u32| format!(r#"<li>Parcel <button key="{key}">Track</button></li>"#);
    let list = format!("<ul>{}</ul>", (101..105).map(row).collect::<String>());
    assert!(ask(&list, "track the second one", false).ends_with("sure 102"));
    assert!(ask(&list, "track the last parcel", false).ends_with("sure 104"));
}

#[test]
fn a_wish_finds_its_concept_with_no_word_in_common() {
    let page =
        r#"<a key="101" href="/1">Address</a><a key="102" href="/2">Orders</a><a key="103" href="/3">Dark mode</a>"#;
    assert!(ask(page, "I have moved house", false).ends_with("sure 101"));
    assert!(ask(page, "the screen is too bright", false).ends_with("sure 103"));
}

#[test]
fn a_wish_for_what_is_absent_gets_no_sure_beacon_on_its_neighbour() {
    let page =
        r#"<a key="101" href="/1">Profile</a><a key="102" href="/2">Sign out</a><button key="103">Archive</button>"#;
    for wish in ["close my account for good", "erase all my data", "cancel my subscription"] {
        assert!(!ask(page, wish, false).starts_with("sure"), "{wish}");
    }
}

#[test]
fn a_heading_or_a_figure_is_shown_when_no_control_is_meant() {
    check(
        r#"<h2 key="101">Warranty</h2><p key="102">Tonnage</p><button>Print</button>"#,
        &[("the warranty section", "unsure 101"), ("tonnage", "unsure 102")],
    );
}

#[test]
fn only_what_was_spoken_is_matched_by_sound() {
    let page = r#"<a key="101" href="/1">Kubernetes</a><a key="102" href="/2">Volumes</a>"#;
    assert!(ask(page, "where is coober netties", true).contains("101"));
    assert!(ask(page, "where is koobernetties", true).ends_with("sure 101"));
    assert_eq!(ask(page, "where is koobernetties", false), "not found");
}

#[test]
fn nothing_is_sure_that_cannot_be_pressed() {
    check(
        r#"<main is="covered"><button key="101">Save</button><a key="102" href="/out">Sign out</a></main>
           <a key="103" href="/seeds" is="cropped">Order seedlings</a><a key="104" href="/seeds">Order seedlings</a>
           <a key="105" href="/hoses" is="cropped">Watering hoses</a>
           <button key="106">Save group</button><button key="107" is="disabled">Publish</button>"#,
        &[
            ("save", "sure 106"),
            ("sign out", "unsure 102"),
            ("order seedlings", "sure 104"),
            ("watering hoses", "unsure 105"),
            ("publish", "unsure 107"),
        ],
    );
}

#[test]
fn nothing_is_sure_on_a_page_that_was_read_in_part() {
    let mut page = guide_fixtures::raw(r#"<button key="101">Export</button>"#);
    page.cut = Some(guide_page::raw::Cut::Size);
    let index = Index::new(guide_page::snapshot::Snapshot::of(&page).into());
    assert!(matches!(Search::new(&index, "export", false).finding(&index), Finding::Unsure(hits) if hits.len() == 1));
}

#[test]
fn a_place_a_colour_or_a_neighbour_tells_which_is_meant() {
    let page = r#"<button key="101" box="20 10 80 30">Save</button><button key="102" box="1100 10 80 30">Export</button>
        <button key="103" box="1190 10 30 30"><i class="icon-cog"/></button>
        <button key="104" box="600 380 30 30"><i class="icon-cog"/></button>
        <button key="105" box="1100 750 80 30">Save</button><button key="106" box="600 750 80 30" is="red">Leave</button>"#;
    for (question, key) in [
        ("save, at the top left", "101"),
        ("save at the bottom", "105"),
        ("the cog next to Export", "103"),
        ("the cog in the middle", "104"),
        ("the red button", "106"),
        ("the button above Leave", "104"),
        ("speichern unten", "105"),
        ("Exportの隣のボタン", "103"),
    ] {
        let answer = ask(page, question, false);
        assert_eq!(answer.split(' ').nth(1), Some(key), "{question}: {answer}");
    }
}
