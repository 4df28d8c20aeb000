//! What the crawler makes of one reading: the state, and the moves that are worth trying from it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use guide_page::raw::{Attribute, ElementId, RawNode, RawPage};
use guide_page::sanitize::Clean;
use guide_page::snapshot::{self, Role, Snapshot};
use guide_page::{phrase, risk};
use serde::Serialize;
use url::Url;

use crate::graph::{Node, State, VERSION};

/// In characters. A graph holds an app's labels, and only the start of its prose.
const LONGEST_TEXT: usize = 90;
/// These would end the crawl's sign-in or its app, or change the words of every later state.
const ENDS_THE_CRAWL: &str = "logout,log out,sign out,signout,log off,disconnect,shutdown,shut down,restart,quit,abmelden,\
    beenden,neustart,deconnexion,deconnecter,ログアウト,登出,退出,注销,로그아웃,language,lang,locale";

#[derive(Serialize)]
pub struct Visit {
    pub state: State,
    moves: Vec<Move>,
}

#[derive(Serialize)]
struct Move {
    node: usize,
    element: ElementId,
    /// Alike for moves that need be tried only once: in each row of a table, or in each state.
    key: String,
    /// For a link that can be followed with no press.
    address: Option<String>,
}

pub fn visit(raw: &RawPage) -> Visit {
    let snapshot = Snapshot::of(raw);
    let markup: HashMap<ElementId, &RawNode> = raw.nodes.iter().filter_map(|node| Some((node.id?, node))).collect();
    let page = Url::parse(&raw.url).ok();
    let origin = page.as_ref().map(|page| page.origin().ascii_serialization()).unwrap_or_default();
    let within = |address: &str| address.strip_prefix(&origin).unwrap_or(address).to_owned();
    let link = |node: &snapshot::Node| {
        let href = markup.get(&node.element?)?.filled(Attribute::Href).filter(|_| node.destination.is_some())?;
        Some(within(page.as_ref()?.join(href).ok()?.as_str()))
    };
    let mut places = HashMap::new();
    let mut paragraphs = HashMap::new();
    for (at, node) in snapshot.nodes.iter().enumerate().filter(|(_, node)| node.role != Role::Text) {
        places.entry(node.element).or_insert(at);
    }
    let node = |(at, node): (usize, &snapshot::Node)| Node {
        depth: snapshot.ancestors(at).count(),
        role: node.role,
        name: Clean::new(&node.name, LONGEST_TEXT),
        label: Clean::new(&node.label, LONGEST_TEXT),
        hint: Clean::new(&node.hint, LONGEST_TEXT),
        icon: node.icon.clone(),
        states: node.states.clone(),
        opener: node.opener.and_then(|_| places.get(&node.opener).copied()),
        paragraph: node.paragraph.map(|paragraph| *paragraphs.entry(paragraph).or_insert(at)),
        to: link(node).map(|to| to.chars().take(2 * LONGEST_TEXT).collect()),
        bounds: node.look.bounds.filter(|_| node.role != Role::Text).map(|edges| edges.map(|it| it.round() as i32)),
        hue: node.look.hue,
    };
    let nodes: Vec<Node> = snapshot.nodes.iter().enumerate().map(node).collect();

    let offered = |(at, node): (usize, &snapshot::Node)| {
        let address = link(node).filter(|to| !to.starts_with(&format!("{}#", within(&raw.url))));
        let element = node.element?;
        let submits = markup.get(&element).is_some_and(|it| it.attribute_is(Attribute::Type, "submit"));
        let can_press = node.opener.is_none() && node.is_within_reach() && !node.is(snapshot::State::Disabled);
        let is_way = node.role.is_control() && !node.role.is_field() && !node.role.is_toggle() && !submits;
        let is_open = address.as_ref().map_or(can_press, |to| to.starts_with('/'));
        let words = format!("{} {} {}", node.caption(), node.icon, address.as_deref().unwrap_or_default());
        let key = address.as_deref().map_or_else(|| format!("{:?} {words}", node.role), str::to_owned);
        (is_way && is_open && is_harmless(&words)).then(|| Move { node: at, element, key: shape(&key), address })
    };
    let moves = snapshot.nodes.iter().enumerate().filter_map(offered).collect();
    let (id, path, title) = (identity(&snapshot), within(&raw.url), snapshot.title.clone());
    let state = State { version: VERSION, id, path, title, viewport: raw.viewport, nodes, edges: BTreeMap::new() };
    Visit { state, moves }
}

fn is_harmless(words: &str) -> bool {
    let spaced = phrase::spaced(words);
    let ends_the_crawl = ENDS_THE_CRAWL.split(',').any(|it| spaced.contains(&phrase::spaced(it)));
    !ends_the_crawl && risk::said_by(words, "") != Some(risk::Risk::Deletes)
}

/// Without the numbers and tokens that tell one record from the next.
fn shape(text: &str) -> String {
    let parts = text.split_inclusive(|c: char| !c.is_alphanumeric());
    parts.map(|part| if part.contains(char::is_numeric) { "#" } else { part }).collect()
}

/// A state is its interface: the controls that can be pressed, outside any row. Many apps have one address, or a new
/// one for each record.
fn identity(snapshot: &Snapshot) -> String {
    let is_in_row = |at: usize| snapshot.ancestors(at).any(|up| snapshot.nodes[up].role == Role::Row);
    let is_counted = |&(at, node): &(usize, &snapshot::Node)| {
        node.role.is_control()
            && node.opener.is_none()
            && node.is_within_reach()
            && (node.role.is_field() || node.role.is_toggle() || !is_in_row(at))
    };
    let controls = snapshot.nodes.iter().enumerate().filter(is_counted);
    let labels: BTreeSet<String> = controls.map(|(_, node)| shape(node.caption())).collect();
    let bytes = labels.iter().flat_map(|label| label.bytes());
    // FNV-1a, which unlike the standard hasher is the same in every release.
    let hash = bytes.fold(0x811C_9DC5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{:06x}", hash >> 8)
}
