//! Builds a raw tree from XHTML, in place of a browser. `is="pointer fixed"` gives an element
//! facts, `box="0 0 10 10"` gives it bounds, and `key="7"` fixes its id.

#![allow(dead_code, reason = "each test file uses a part of this")]

use expect_test::Expect;
use guide_core::raw::{DocumentId, ElementId, Fact, RAW_VERSION, RawNode, RawPage};
use guide_core::snapshot::Snapshot;
use serde_json::{Value, from_value};

const INLINE: [&str; 9] = ["a", "b", "code", "i", "img", "label", "span", "svg", "use"];

pub fn raw(body: &str) -> RawPage {
    let source = format!("<body>{body}</body>");
    let document = roxmltree::Document::parse(&source).expect("the fixture is well formed");
    let mut ids = 0..;
    let nodes = document.root_element().descendants().map(|node| {
        let depth = node.ancestors().count() as u16 - 2;
        if !node.is_element() {
            return RawNode { depth, text: node.text().map(str::to_owned), ..RawNode::default() };
        }
        let tag = node.tag_name().name();
        let named = node.attribute("is").unwrap_or_default().split_whitespace();
        let mut facts: Vec<Fact> = named.map(|fact| from_value(Value::from(fact)).expect("a fact")).collect();
        facts.extend(INLINE.contains(&tag).then_some(Fact::Inline));
        facts.extend(node.has_attribute("hidden").then_some(Fact::Unrendered));
        let listed = node.attributes().filter_map(|a| Some((from_value(a.name().into()).ok()?, a.value().to_owned())));
        let bounds = node.attribute("box").unwrap_or("0 0 100 20").split(' ').map(|n| n.parse().expect("a number"));
        let counted = ids.next();
        RawNode {
            depth,
            tag: Some(tag.to_owned()),
            id: node.attribute("key").and_then(|key| key.parse().ok()).or(counted).map(ElementId),
            attributes: Some(listed.collect()),
            facts: Some(facts),
            bounds: bounds.collect::<Vec<f32>>().try_into().ok(),
            ..RawNode::default()
        }
    });
    RawPage {
        version: RAW_VERSION,
        document: DocumentId(1),
        url: "https://app.example/".to_owned(),
        title: "App".to_owned(),
        viewport: [1280.0, 800.0],
        nodes: nodes.collect(),
        cut: None,
    }
}

pub fn snapshot(body: &str) -> Snapshot {
    Snapshot::of(&raw(body))
}

/// Compares the text form, less its title line.
pub fn check(body: &str, expected: Expect) {
    let text = snapshot(body).to_string();
    expected.assert_eq(text.split_once('\n').expect("a title line").1);
}
