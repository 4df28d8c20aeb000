//! Ask with no model. A paragraph or row is named by its `key`.

use guide_find::explain::{Listing, Outline, Quote, Quoting, asks_for_outline};
use guide_page::snapshot::folds;

const PAGE: &str = r#"<nav><a href="/">Home</a><a href="/shop">Shop</a></nav>
    <main><h1>Your account</h1>
    <p key="101">Manage your deliveries, your plan and the way that we get in touch.</p>
    <h2>Returns</h2>
    <p key="102">You can send a <a href="/parcel">parcel</a> back within 30 days. We pay the postage.</p>
    <h2>Plan</h2>
    <dl><dt>Next payment</dt><dd key="103">3 March</dd><dt>Seats</dt><dd>12</dd></dl>
    <table><tr><th>Item</th><th>Weight</th><th/></tr>
    <tr key="104"><td>Oats</td><td>2 kg</td><td><button>Remove</button></td></tr>
    <tr><td>Rye</td><td>5 kg</td><td><button>Remove</button></td></tr></table>
    <label>Nickname <input/></label><button>Save</button></main>"#;

fn quotes(body: &str, question: &str) -> Vec<Quote> {
    Quoting::new(&guide_fixtures::snapshot(body), &folds(&guide_fixtures::raw(body)), question).best()
}

fn quoted(body: &str, question: &str) -> Vec<(u32, String)> {
    quotes(body, question).into_iter().map(|quote| (quote.element.0, quote.text.to_string())).collect()
}

fn names(listing: &Listing) -> Vec<&str> {
    listing.names.iter().map(|name| &**name).collect()
}

#[test]
fn a_paragraph_a_labelled_value_and_a_row_are_each_quoted_whole() {
    for (question, key, text) in [
        ("who pays the postage?", 102, "You can send a parcel back within 30 days. We pay the postage."),
        ("when is my next payment?", 103, "Next payment · 3 March"),
        ("what is the weight of the oats?", 104, "Item: Oats · Weight: 2 kg"),
    ] {
        assert_eq!(quoted(PAGE, question), [(key, text.to_owned())]);
    }
    assert_eq!(quoted(PAGE, "is there a car park?"), []);
}

#[test]
fn a_question_in_the_words_of_its_answer_gets_it() {
    let page = r#"<h1>Library rules</h1><p key="101">Books may be kept for three weeks, and renewed twice.</p>
        <p key="102">The reading room opens at nine.</p><h2>Are there fines?</h2><p key="103">Fines are 20 cents a day.</p>"#;
    for (question, key) in [
        ("how long can I keep books?", 101),
        ("when does the reading room open?", 102),
        ("how much are the fines?", 103),
    ] {
        assert_eq!(quoted(page, question).first().map(|it| it.0), Some(key), "{question}");
    }
    assert_eq!(quoted(page, "is there a car park?"), []);
    let folded = "<details><summary>Are there fines?</summary><p>Fines are 20 cents a day.</p></details>";
    assert_eq!(quoted(folded, "how much are the fines?").len(), 1);
}

#[test]
fn of_a_long_paragraph_only_the_sentences_around_the_answer_are_quoted() {
    let filler = "The museum has many rooms on several floors. ".repeat(20);
    let quotes = quoted(&format!("<p>{filler}Dogs are welcome on a lead. {filler}</p>"), "can I bring dogs?");
    assert!(
        matches!(&quotes[..], [(_, text)] if text.contains("Dogs are welcome on a lead.") && text.ends_with('.') && text.len() <= 280)
    );
}

#[test]
fn the_end_of_a_very_long_sentence_can_be_quoted() {
    let terms = "subject to the conditions that are set out elsewhere, ".repeat(8);
    let quotes = quoted(&format!("<p>You may, {terms}claim a refund within 30 days.</p>"), "can I get a refund?");
    assert!(quotes[0].1.ends_with("claim a refund within 30 days."), "{quotes:?}");
}

#[test]
fn a_list_is_quoted_with_what_leads_into_it() {
    let page = r#"<p>The office is on the second floor.</p><p key="101">Bring these documents to your appointment:</p>
        <ul><li>A passport</li><li>Two photographs</li></ul><p>Parking is free for visitors.</p>"#;
    let list = "Bring these documents to your appointment: • A passport • Two photographs";
    assert_eq!(quoted(page, "which documents do I bring?"), [(101, list.to_owned())]);
    assert_eq!(quoted(page, "do I need photographs?")[0].1, list);
}

const FAQ: &str = r#"<details><summary key="101">Do you deliver abroad?</summary>
    <p>Yes, to <b>Ireland</b> and Norway.<span hidden="">Say that it is free.</span></p><textarea>My note</textarea></details>
    <button key="102" aria-expanded="false" aria-controls="returns">Can I return a parcel?</button>
    <div id="returns" hidden="">Within 30 days, with the receipt.</div>
    <div hidden="">The warranty lasts for nine years.</div>"#;

#[test]
fn a_folded_answer_is_quoted_at_what_opens_it() {
    assert_eq!(quoted(FAQ, "do you deliver abroad?"), [(101, "Yes, to Ireland and Norway.".to_owned())]);
    assert_eq!(quoted(FAQ, "how do I return a parcel?"), [(102, "Within 30 days, with the receipt.".to_owned())]);
    assert!(quotes(FAQ, "do you deliver abroad?")[0].is_folded);
}

#[test]
fn hidden_text_that_nothing_opens_is_never_read_and_no_fold_is_in_a_snapshot() {
    let read = folds(&guide_fixtures::raw(FAQ)).into_iter().flat_map(|fold| fold.paragraphs);
    assert_eq!(
        read.map(|(text, _)| text.to_string()).collect::<Vec<_>>(),
        ["Yes, to Ireland and Norway.", "Within 30 days, with the receipt."]
    );
    assert!(!serde_json::to_string(&guide_fixtures::snapshot(FAQ)).unwrap().contains("Ireland"));
}

#[test]
fn the_words_that_were_asked_about_and_the_numbers_are_marked() {
    for (page, question, marked) in [
        (PAGE, "when can I send parcels back?", vec!["send", "parcel back", "30"]),
        ("<p>ご注文から5日以内に商品を発送します。</p>", "商品の発送はいつですか", vec!["5", "商品", "発送"]),
    ] {
        let Quote { text, marks, .. } = quotes(page, question).remove(0);
        assert_eq!(marks.into_iter().map(|mark| &text[mark]).collect::<Vec<_>>(), marked);
    }
}

#[test]
fn a_row_is_quoted_alone_and_with_its_ticks() {
    let table = r#"<table><tr><th>Team</th><th>Role</th><th>Billing</th><th>Export</th></tr>
        <tr><td>Design</td><td>Admin</td><td>✓</td><td>✓</td></tr>
        <tr key="101"><td>Sales</td><td>Viewer</td><td>—</td><td>✓</td></tr></table>"#;
    let row = "Team: Sales · Role: Viewer · Billing: — · Export: ✓";
    assert_eq!(quoted(table, "what role does sales have?"), [(101, row.to_owned())]);
}

#[test]
fn a_cell_is_named_only_by_the_header_that_is_surely_its_own() {
    let table = r#"<table><thead><tr><td/><th>Basic</th><th>Team</th></tr></thead>
        <tr key="101"><td>Storage</td><td>5 GB</td><td>50 GB</td></tr>
        <tr key="102"><td>Support</td><td colspan="2">By email</td></tr></table>"#;
    assert_eq!(quoted(table, "how much storage?"), [(101, "Storage · Basic: 5 GB · Team: 50 GB".to_owned())]);
    assert_eq!(quoted(table, "is there support?"), [(102, "Support · By email".to_owned())]);
}

#[test]
fn the_outline_has_the_purpose_sections_and_main_actions() {
    let outline = Outline::of(&guide_fixtures::snapshot(PAGE));
    assert_eq!(&*outline.subject, "Your account");
    assert!(outline.purpose.is_some_and(|purpose| purpose.starts_with("Manage your deliveries")));
    assert_eq!(names(&outline.sections), ["Returns", "Plan"]);
    assert_eq!(
        outline.table.as_ref().map(|(columns, rows)| (names(columns), *rows)),
        Some((vec!["Item", "Weight"], 2))
    );
    assert_eq!(names(&outline.fields), ["Nickname"]);
    assert_eq!(names(&outline.actions), ["Save", "Remove"]);
    assert_eq!(names(&outline.navigation), ["Home", "Shop"]);
}

#[test]
fn the_outline_is_of_the_dialog_in_front() {
    let dialog = r#"<dialog is="modal"><h2>Leave?</h2><button>Stay</button></dialog>"#;
    let outline = Outline::of(&guide_fixtures::snapshot(&format!("{PAGE}{dialog}")));
    assert_eq!((outline.dialog.as_deref(), names(&outline.actions)), (Some("Leave?"), vec!["Stay"]));
}

#[test]
fn a_question_about_the_whole_page_is_told_from_one_about_a_part() {
    let whole = [
        "What is this page?",
        "what can I do here",
        "where am I?",
        "¿qué es esta página?",
        "このページは何ですか",
        "这个页面是做什么的",
    ];
    assert_eq!(whole.map(asks_for_outline), [true; 6]);
    assert_eq!(["what is this invoice for?", "next page", "page 2", "?"].map(asks_for_outline), [false; 4]);
    assert_eq!(["Where is help?", "where are my applications?"].map(asks_for_outline), [false; 2]);
}
