//! From any bytes to a raw tree, its snapshot, the text form and Find.

use guide_find::explain::{Outline, Quoting};
use guide_find::{Index, Search};
use guide_page::raw::{Attribute, ElementId, Fact, RawNode, RawPage};
use guide_page::sanitize::mask_secrets;
use guide_page::snapshot::{Snapshot, elements_showing_secrets};

const TAGS: &str = "a body br button caption details dialog div h1 iframe img input label li p select span summary svg \
    table td th title tr ul";
const VALUES: &str = "a b #a true menu heading row cell combobox tabpanel checkbox hidden 0 255 -1";
const ATTRIBUTES: [Attribute; 14] = {
    use Attribute::*;
    [
        AriaControls,
        AriaExpanded,
        AriaLabel,
        AriaLabelledby,
        AriaLevel,
        AriaModal,
        Class,
        Colspan,
        For,
        Href,
        Id,
        Role,
        Title,
        Type,
    ]
};
const FACTS: [Fact; 17] = {
    use Fact::*;
    [
        Absolute,
        Blends,
        Clips,
        Editable,
        Fixed,
        Framed,
        Inline,
        Invisible,
        Modal,
        Painted,
        Pointer,
        Private,
        Reacts,
        ShowsOnHover,
        Transparent,
        Unreadable,
        Unrendered,
    ]
};

pub fn check(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    assert_eq!(mask_secrets(&text).matches('\n').count(), text.matches('\n').count());

    let page = RawPage::from_json(&text).unwrap_or_else(|_| grow(bytes));
    let snapshot = Snapshot::of(&page);
    for (index, node) in snapshot.nodes.iter().enumerate() {
        assert!(snapshot.branch(index).end <= snapshot.nodes.len());
        assert!(node.parent.is_none_or(|parent| parent < index && snapshot.branch(parent).contains(&index)));
    }
    // Page text never starts a line of its own, and each node with words has a place.
    let text = snapshot.to_string();
    let lines = text.lines().count() - 1 - usize::from(snapshot.cut.is_some());
    let named = snapshot.nodes.iter().filter(|node| !node.name.is_empty()).count();
    assert!((named..=snapshot.nodes.len()).contains(&lines));
    assert!(snapshot.nodes.iter().all(|node| !node.to_string().contains('\n')));
    for element in elements_showing_secrets(&page) {
        assert!(page.nodes.iter().any(|node| node.id == Some(element)));
    }
    let last_words = snapshot.nodes.last().map_or("", |node| node.caption());
    Outline::of(&snapshot);
    Quoting::new(&snapshot, &guide_page::snapshot::folds(&page), last_words).best();
    let index = Index::new(snapshot.clone().into());
    let search = Search::new(&index, last_words, true);
    search.comparison(&index);
    for hit in search.finding(&index).hits() {
        assert!(hit.node.max(hit.target) < snapshot.nodes.len());
    }
}

/// Random bytes are almost never JSON, so each run between two zeros also describes a node.
fn grow(bytes: &[u8]) -> RawPage {
    let nodes = bytes.split(|&byte| byte == 0).filter_map(node).collect();
    RawPage { url: format!("https://{}", String::from_utf8_lossy(bytes)), nodes, ..RawPage::default() }
}

fn node(bytes: &[u8]) -> Option<RawNode> {
    let (&[depth, kind], rest) = bytes.split_first_chunk()?;
    let depth = u16::from(depth % 8);
    if kind >= 160 {
        return Some(RawNode { depth, text: Some(String::from_utf8_lossy(rest).into()), ..RawNode::default() });
    }
    let word = |list: &str, pick: u8| list.split(' ').cycle().nth(usize::from(pick)).unwrap_or_default().to_owned();
    let attribute = |pair: &[u8]| (ATTRIBUTES[usize::from(pair[0]) % ATTRIBUTES.len()], word(VALUES, pair[1]));
    Some(RawNode {
        depth,
        tag: Some(word(TAGS, kind).into()),
        id: Some(ElementId(u32::from(kind))),
        attributes: Some(std::sync::Arc::new(rest.chunks_exact(2).map(attribute).collect())),
        facts: rest.iter().filter_map(|&pick| FACTS.get(usize::from(pick % 64)).copied()).collect(),
        bounds: rest.first_chunk().map(|sides: &[u8; 4]| sides.map(|side| f32::from(side) - 20.0)),
        ..RawNode::default()
    })
}
