//! Saved pages with their cases, and each case put to Find.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use guide_embeddings::Embedder;
use guide_find::{Index, Search};
use guide_page::raw::{ElementId, RawPage};
use guide_page::snapshot::Snapshot;
use serde::Deserialize;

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
pub struct Case {
    pub id: String,
    pub query: String,
    pub kind: String,
    pub absent: bool,
    /// Left, top, right and bottom of each right answer.
    boxes: Vec<[f32; 4]>,
}

pub struct Page {
    pub index: Index,
    bounds: HashMap<ElementId, [f32; 4]>,
    cases: Vec<Case>,
}

pub fn read(folder: &Path) -> Result<Vec<Page>> {
    let unusable = |path: &Path| format!("cannot use {}; save the set with `./dev bench find CASES`", path.display());
    let entries = folder.read_dir().with_context(|| unusable(folder))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    ensure!(!paths.is_empty(), unusable(folder));
    paths.sort();
    paths.iter().map(|path| page(path).with_context(|| unusable(path))).collect()
}

fn page(path: &Path) -> Result<Page> {
    let File { version, tree, cases } = serde_json::from_slice(&std::fs::read(path)?)?;
    ensure!(version == VERSION, "it has version {version}, and this build reads version {VERSION}");
    let raw = RawPage::from_json(&tree)?;
    Ok(Page { index: Index::new(Snapshot::of(&raw).into()), bounds: bounds_on_page(&raw), cases })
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

pub struct Trial<'a> {
    pub page: &'a Page,
    pub case: &'a Case,
    pub search: Search,
}

/// Every case by words alone, and every case with embeddings.
pub fn trials<'a>(pages: &'a [Page], embedder: &mut Embedder) -> Result<[Vec<Trial<'a>>; 2]> {
    let (mut by_words, mut by_embeddings) = (Vec::new(), Vec::new());
    for (page, case) in pages.iter().flat_map(|page| page.cases.iter().map(move |case| (page, case))) {
        let mut search = Search::new(&page.index, &case.query, false);
        by_words.push(Trial { page, case, search: search.clone() });
        let comparison = search.comparison(&page.index);
        embedder.embed(&comparison.texts, || true)?;
        search.add_similarities(&page.index, &embedder.compare(&comparison)?);
        by_embeddings.push(Trial { page, case, search });
    }
    Ok([by_words, by_embeddings])
}

impl Trial<'_> {
    /// Whether a beacon for this node would sit on a right answer.
    pub fn is_right(&self, node: usize) -> bool {
        let index = &self.page.index;
        let element = index.snapshot().nodes[index.hit(node).target].element;
        let Some(&[left, top, width, height]) = element.and_then(|element| self.page.bounds.get(&element)) else {
            return false;
        };
        let beacon = [left, top, left + width, top + height];
        let centre = [left + width / 2.0, top + height / 2.0, left + width / 2.0, top + height / 2.0];
        let is_on = |&target: &[f32; 4]| {
            is_within(beacon, target, REACH) && (is_within(centre, target, SLACK) || is_within(target, beacon, SLACK))
        };
        self.case.boxes.iter().any(is_on)
    }
}

fn is_within(inner: [f32; 4], outer: [f32; 4], slack: f32) -> bool {
    inner[0] >= outer[0] - slack
        && inner[1] >= outer[1] - slack
        && inner[2] <= outer[2] + slack
        && inner[3] <= outer[3] + slack
}
