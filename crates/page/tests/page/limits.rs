//! Shapes of page on which one careless loop would take minutes. No test here reads a clock.

use guide_page::raw::{Attribute, RawNode, RawPage};
use guide_page::sanitize::mask_secrets;
use guide_page::snapshot::{Role, Snapshot};

const MANY: usize = 50_000;

/// Repeats each node that has the class `many`. Such a node has no children.
fn multiplied(body: &str) -> RawPage {
    let mut page = guide_fixtures::raw(body);
    let copies = |node: RawNode| {
        let count = if node.attribute_is(Attribute::Class, "many") { MANY } else { 1 };
        std::iter::repeat_n(node, count)
    };
    page.nodes = page.nodes.into_iter().flat_map(copies).collect();
    page
}

#[test]
fn wide_pages_are_read_whole() {
    for (body, role, count) in [
        (r#"<table><tr><th class="many"/></tr></table>"#, Role::Columnheader, MANY),
        (r#"<details open=""><p class="many"/><summary class="many"/></details>"#, Role::Button, MANY),
        (r#"<input id="a" hidden=""/><label for="a" class="many" is="transparent"/><input/>"#, Role::Textbox, 1),
        (r#"<p id="a"><b class="many"/></p><input class="many" aria-labelledby="a"/>"#, Role::Textbox, MANY),
        (r#"<img class="many" box="0 90 9 9"/><button class="many" is="blends"/>"#, Role::Button, MANY),
    ] {
        let snapshot = Snapshot::of(&multiplied(body));
        assert_eq!(snapshot.nodes.iter().filter(|node| node.role == role).count(), count, "{body}");
    }
}

#[test]
fn text_made_of_labels_and_prefixes_is_read_in_one_pass() {
    let prefixes = ["BEGIN PRIVATE KEY-", "eyJ", "4111 ", "DE89", "a/", "SK12 API-", "sk-", "curl -u "];
    let labels = ["token=", "password (", "backup codes\n", "Seed phrase ", "pin\t", "验证码"];
    for unit in prefixes.into_iter().chain(labels) {
        let text = format!("{} end", unit.repeat(MANY));
        assert!(mask_secrets(&text).ends_with(" end"), "{unit}");
    }
}
