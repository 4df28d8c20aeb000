//! The pages and cases that `./dev bench find` saved. A case names its targets by their boxes.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use guide_page::raw::{ElementId, RawPage};
use guide_page::snapshot::{Node, Snapshot};
use serde::Deserialize;

use crate::questions::Question;

const VERSION: u32 = 1;
/// In pixels: how far a beacon may reach past its target, and how far off its centre may be.
const REACH: f32 = 20.0;
const SLACK: f32 = 5.0;

#[derive(Deserialize)]
struct File {
    version: u32,
    /// The probe's reading, as it sent it.
    tree: String,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    id: String,
    query: String,
    kind: String,
    absent: bool,
    /// Left, top, right and bottom of each right answer.
    boxes: Vec<[f32; 4]>,
}

pub struct Page {
    pub raw: RawPage,
    pub snapshot: Snapshot,
    pub questions: Vec<Question>,
}

pub fn read(folder: &Path) -> Result<Vec<Page>> {
    let unusable = |path: &Path| format!("cannot use {}; save the set with `./dev bench find CASES`", path.display());
    let entries = folder.read_dir().with_context(|| unusable(folder))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    ensure!(!paths.is_empty(), unusable(folder));
    paths.sort();
    paths.iter().map(|path| page(path).with_context(|| unusable(path))).collect()
}

pub fn page(path: &Path) -> Result<Page> {
    let File { version, tree, cases } = serde_json::from_slice(&std::fs::read(path)?)?;
    ensure!(version == VERSION, "it has version {version}, and this build reads version {VERSION}");
    let raw = RawPage::from_json(&tree)?;
    let (snapshot, bounds) = (Snapshot::of(&raw), bounds_on_page(&raw));
    let question = |Case { id, query, kind, absent, boxes }| {
        let is_target = |&at: &usize| {
            let Node { element, opener, .. } = snapshot.nodes[at];
            let beacon = opener.or(element).and_then(|element| bounds.get(&element));
            beacon.is_some_and(|&beacon| boxes.iter().any(|&target| is_on(beacon, target)))
        };
        let targets = (!absent).then(|| (0..snapshot.nodes.len()).filter(is_target).collect());
        Question { id, kind, targets, text: query }
    };
    let questions = cases.into_iter().map(question).collect();
    Ok(Page { raw, snapshot, questions })
}

/// The probe measures from the corner of an element's own frame.
fn bounds_on_page(raw: &RawPage) -> HashMap<ElementId, [f32; 4]> {
    let (mut placed, mut frames) = (HashMap::new(), Vec::<(u16, f32, f32)>::new());
    for node in &raw.nodes {
        frames.retain(|&(depth, ..)| depth < node.depth);
        let Some((element, [left, top, width, height])) = node.id.zip(node.bounds) else { continue };
        let (left, top) = frames.last().map_or((left, top), |(_, x, y)| (left + x, top + y));
        placed.insert(element, [left, top, width, height]);
        frames.extend(matches!(node.tag(), "frame" | "iframe").then_some((node.depth, left, top)));
    }
    placed
}

fn is_on([left, top, width, height]: [f32; 4], target: [f32; 4]) -> bool {
    let beacon = [left, top, left + width, top + height];
    let centre = [left + width / 2.0, top + height / 2.0, left + width / 2.0, top + height / 2.0];
    is_within(beacon, target, REACH) && (is_within(centre, target, SLACK) || is_within(target, beacon, SLACK))
}

fn is_within(inner: [f32; 4], outer: [f32; 4], slack: f32) -> bool {
    inner[0] >= outer[0] - slack
        && inner[1] >= outer[1] - slack
        && inner[2] <= outer[2] + slack
        && inner[3] <= outer[3] + slack
}
