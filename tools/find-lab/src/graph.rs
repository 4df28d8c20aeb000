//! An app as the crawler saved it in `lab/graphs/`: one state on each line, with its labels and where they lead.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use guide_page::leads::Leads;
use guide_page::raw::{DocumentId, ElementId};
use guide_page::sanitize::{Address, Clean};
use guide_page::snapshot::{self, Hue, Look, Role, Snapshot};
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
pub struct State {
    pub version: u32,
    pub id: String,
    pub path: String,
    pub title: Clean,
    pub viewport: [f32; 2],
    pub nodes: Vec<Node>,
    /// For each node that was pressed or followed, the state that came of it.
    #[serde(default)]
    pub edges: BTreeMap<usize, String>,
}

/// Others refer to it by its place among the nodes.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Node {
    pub depth: usize,
    pub role: Role,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub name: Clean,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub label: Clean,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub hint: Clean,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub icon: Clean,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<snapshot::State>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opener: Option<usize>,
    /// The first node of the block that it flows in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paragraph: Option<usize>,
    /// A link's address, with no origin if it stays in the app.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    #[serde(rename = "box", skip_serializing_if = "Option::is_none")]
    pub bounds: Option<[i32; 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hue: Option<Hue>,
}

pub fn read(file: &Path) -> Result<Vec<State>> {
    let text = std::fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let state = |(at, line): (usize, &str)| {
        let place = || format!("line {} of {}", at + 1, file.display());
        let state: State = serde_json::from_str(line).with_context(|| format!("{} is no state", place()))?;
        ensure!(state.version == VERSION, "{} has version {}, and this build reads {VERSION}", place(), state.version);
        Ok(state)
    };
    text.lines().enumerate().map(state).collect()
}

impl State {
    /// Each node's element is its place among the nodes.
    pub fn snapshot(&self) -> Snapshot {
        let element = |at: usize| ElementId(at as u32);
        let mut destinations = HashMap::new();
        let (mut nodes, mut open) = (Vec::<snapshot::Node>::new(), Vec::<usize>::new());
        for (at, node) in self.nodes.iter().enumerate() {
            open.truncate(node.depth);
            for &outer in &open {
                nodes[outer].descendants += 1;
            }
            let next = destinations.len() as u32;
            nodes.push(snapshot::Node {
                role: node.role,
                name: node.name.clone(),
                label: node.label.clone(),
                hint: node.hint.clone(),
                icon: node.icon.clone(),
                states: node.states.clone(),
                element: Some(element(at)),
                opener: node.opener.map(element),
                paragraph: node.paragraph.map(element),
                destination: node.to.as_ref().map(|to| *destinations.entry(to).or_insert(next)),
                parent: open.last().copied(),
                look: Look { bounds: node.bounds.map(|edges| edges.map(|it| it as f32)), hue: node.hue },
                ..snapshot::Node::default()
            });
            open.push(at);
        }
        Snapshot {
            document: DocumentId(1),
            address: Address::parse(&format!("http://app.test{}", self.path)).unwrap_or_default(),
            title: self.title.clone(),
            nodes,
            cut: None,
            view: Look { bounds: Some([0.0, 0.0, self.viewport[0], self.viewport[1]]), hue: None },
        }
    }

    pub fn leads(&self) -> Leads {
        let hrefs = self.nodes.iter().zip(0..).filter_map(|(node, at)| Some((ElementId(at), node.to.as_deref()?)));
        Leads::of(&format!("http://app.test{}", self.path), hrefs)
    }

    pub fn summary(&self) -> String {
        let controls = self.nodes.iter().filter(|node| node.role.is_control()).count();
        let has_dialog = self.nodes.iter().any(|node| matches!(node.role, Role::Dialog | Role::Alertdialog));
        let dialog = if has_dialog { ", dialog" } else { "" };
        format!("{} {controls} controls{dialog} {:.60} {:?}", self.id, self.path, &*self.title)
    }

    /// For whoever writes questions: each node with its number, and each control with its centre and colour.
    pub fn listing(&self) -> String {
        let mut text = format!("@ {} in a window of {:?}\n", self.summary(), self.viewport);
        for (at, node) in self.nodes.iter().enumerate() {
            let is_target = node.role.is_control() || node.role == Role::Heading;
            let words = [("", &node.name), ("label=", &node.label), ("hint=", &node.hint), ("icon=", &node.icon)];
            let mut parts: Vec<String> = is_target.then(|| at.to_string()).into_iter().collect();
            parts.extend((node.role != Role::Text).then(|| format!("{:?}", node.role).to_lowercase()));
            parts.extend(words.iter().filter(|(_, it)| !it.is_empty()).map(|(key, it)| format!("{key}{:?}", &***it)));
            parts.extend(node.states.iter().map(|state| format!("{state:?}").to_lowercase()));
            parts.extend(node.opener.map(|opener| format!("hidden under {opener}")));
            let bounds = node.bounds.filter(|_| is_target && node.opener.is_none());
            parts.extend(bounds.map(|[x, y, width, height]| format!("({},{})", x + width / 2, y + height / 2)));
            parts.extend(node.hue.map(|hue| format!("{hue:?}").to_lowercase()));
            let _ = writeln!(text, "{}{}", " ".repeat(node.depth), parts.join(" "));
        }
        text
    }
}
