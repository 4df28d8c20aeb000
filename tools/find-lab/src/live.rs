//! The states of a running app. Each is fetched once, by `e2e/crawl/states.ts`, and then kept under `target/journeys/`.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use guide_find::Index;
use guide_find::journey::Ways;
use guide_page::leads::{self, Lead, Links};
use guide_page::raw::{Attribute, RawNode, RawPage};
use guide_page::snapshot::{Node, Snapshot};
use serde::{Deserialize, Serialize};
use url::{Position, Url};

/// As in `states.ts`.
#[derive(Clone, Default, Serialize)]
pub struct Route {
    pub address: String,
    pub acts: Vec<Act>,
}

#[derive(Clone, Serialize)]
pub struct Act {
    pub at: [i32; 2],
    pub hovers: bool,
    pub types: String,
}

#[derive(Deserialize)]
struct Fetched {
    tree: String,
    boxes: HashMap<String, Vec<Vec<[f32; 4]>>>,
}

pub struct State {
    pub raw: RawPage,
    index: Rc<Index>,
    boxes: HashMap<String, Vec<Vec<[f32; 4]>>>,
}

impl Route {
    pub fn to(address: &str) -> Self {
        Self { address: address.to_owned(), acts: Vec::new() }
    }
}

impl State {
    pub fn ways(&self) -> Ways {
        Ways::of(self.index.clone(), Links::of(&self.raw).leads())
    }

    fn raw_node(&self, node: &Node) -> Option<&RawNode> {
        self.raw.nodes.iter().find(|it| it.id.is_some() && it.id == node.element)
    }

    pub fn centre(&self, node: &Node) -> Option<[f32; 2]> {
        self.raw_node(node)?.bounds.map(|[x, y, width, height]| [x + width / 2.0, y + height / 2.0])
    }

    pub fn address_of(&self, link: &Node) -> Option<String> {
        let url = Url::parse(&self.raw.url).ok()?.join(self.raw_node(link)?.attribute(Attribute::Href)?).ok()?;
        Some(url[Position::BeforePath..].to_owned())
    }

    pub fn leaves(&self, link: &Node) -> bool {
        link.element.is_some_and(|it| Links::of(&self.raw).leads().by_element.get(&it) == Some(&Lead::Away))
    }

    /// Step 0 is the goal's target, and the others are those of its path, if it has one.
    pub fn boxes(&self, goal: &str, step: usize) -> &[[f32; 4]] {
        self.boxes.get(goal).and_then(|steps| steps.get(step)).map_or(&[], Vec::as_slice)
    }

    pub fn is_on(&self, goal: &str, step: usize, node: &Node) -> bool {
        const SLACK: f32 = 4.0;
        let holds = |[x, y]: [f32; 2], [left, top, right, bottom]: [f32; 4]| {
            (left - SLACK..right + SLACK).contains(&x) && (top - SLACK..bottom + SLACK).contains(&y)
        };
        self.centre(node).is_some_and(|centre| self.boxes(goal, step).iter().any(|&it| holds(centre, it)))
    }
}

pub struct App {
    command: Command,
    folder: PathBuf,
    browser: Option<Child>,
    states: HashMap<String, Option<Rc<State>>>,
}

impl App {
    /// A state holds the boxes of the app's goals, so `labels` must change whenever those do.
    pub fn new(goals: &Path, name: &str, labels: &str) -> Result<Self> {
        let folder = PathBuf::from(format!("target/journeys/{name}-{:08x}", leads::key(labels)));
        std::fs::create_dir_all(&folder)?;
        let mut command = Command::new("node");
        command.args(["--import", "tsx", "e2e/crawl/states.ts"]).arg(goals).arg(name);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Ok(Self { command, folder, browser: None, states: HashMap::new() })
    }

    /// Where to keep what this text describes.
    pub fn file(&self, text: &str) -> PathBuf {
        self.folder.join(format!("{:08x}.json", leads::key(text)))
    }

    /// Nothing if the route leads to no page.
    pub fn state(&mut self, route: &Route) -> Result<Option<Rc<State>>> {
        let route = serde_json::to_string(route)?;
        if let Some(state) = self.states.get(&route) {
            return Ok(state.clone());
        }
        let file = self.file(&route);
        if !file.exists() {
            std::fs::write(&file, self.fetch(&route)?)?;
        }
        let state =
            serde_json::from_slice::<Option<Fetched>>(&std::fs::read(file)?)?.and_then(|Fetched { tree, boxes }| {
                let raw = RawPage::from_json(&tree).ok()?;
                Some(Rc::new(State { index: Rc::new(Index::new(Snapshot::of(&raw).into())), raw, boxes }))
            });
        self.states.insert(route, state.clone());
        Ok(state)
    }

    fn fetch(&mut self, route: &str) -> Result<String> {
        if self.browser.is_none() {
            self.browser = Some(self.command.spawn().context("cannot run node")?);
        }
        let pipes = self.browser.as_mut().and_then(|it| it.stdin.as_mut().zip(it.stdout.as_mut()));
        let (input, output) = pipes.context("the browser has no pipes")?;
        writeln!(input, "{route}")?;
        let mut line = String::new();
        BufReader::new(output).read_line(&mut line)?;
        ensure!(!line.is_empty(), "{:?} ended\n\nhint: run this in the repository, after `./dev build`", self.command);
        Ok(line)
    }
}

impl Drop for App {
    /// Waiting closes its input, at which it stops the app.
    fn drop(&mut self) {
        let _ = self.browser.as_mut().map(Child::wait);
    }
}
