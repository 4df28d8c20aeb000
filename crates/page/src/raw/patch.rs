//! A reading as the probe sends it: its difference from the one before, or from nothing.

use std::sync::Arc;

use serde::Deserialize;

use super::page::{Attributes, Cut, DocumentId, ElementId, Fact, Facts, RawNode, RawPage};

pub const RAW_VERSION: u32 = 2;
/// Above the probe's own limit.
const MOST_NODES: usize = 200_000;
const KEEP: i64 = -1;
const TEXT: i64 = -2;
const NO_BOX: i64 = -1;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Patch {
    version: u32,
    /// Names this reading, for the next to be a difference from it.
    serial: u32,
    /// How many nodes the page has.
    size: usize,
    document: DocumentId,
    url: String,
    title: String,
    viewport: [f32; 2],
    cut: Option<Cut>,
    /// Lengths are whole numbers of the browser's layout unit, so that a shift is exact.
    units_per_pixel: f64,
    strings: Vec<Arc<str>>,
    attributes: Vec<Arc<Attributes>>,
    facts: Vec<Vec<Fact>>,
    /// One entry after another, in reading order. A word in quotes is a place in the list of that name.
    ///
    /// - Nodes of the earlier reading: -1, the first, how many, and how far they have moved across and down.
    /// - Text: -2, depth, "strings".
    /// - An element: "strings" for its tag, depth, id, scope, "attributes" from 1 or else 0, "facts", and then width,
    ///   height, left and top, or -1 for no box.
    #[cfg_attr(feature = "typescript", ts(type = "number[]"))]
    nodes: Vec<i64>,
}

/// These errors never quote their input, which is unsanitized.
#[derive(Debug, Eq, PartialEq, thiserror::Error)]
pub enum RawError {
    #[error("the raw tree is malformed at byte {0}")]
    Malformed(usize),
    #[error("the raw tree refers to something that it does not hold")]
    Inconsistent,
    #[error("the raw tree has version {0}, and this build reads version {RAW_VERSION}")]
    Version(u32),
}

/// One probe's latest reading, kept so that the next can be a difference.
pub struct Mirror {
    pub page: RawPage,
    pub serial: u32,
    /// Left and top of each node, in units.
    corners: Vec<[i32; 2]>,
}

impl RawPage {
    /// For a reading of the whole page.
    pub fn from_json(json: &str) -> Result<Self, RawError> {
        Mirror::patched(None, json).map(|mirror| mirror.page)
    }
}

impl Mirror {
    pub fn patched(base: Option<&Self>, json: &str) -> Result<Self, RawError> {
        let patch: Patch = serde_json::from_str(json).map_err(|error| RawError::Malformed(error.column()))?;
        if patch.version != RAW_VERSION {
            return Err(RawError::Version(patch.version));
        }
        let (nodes, corners) = patch.nodes(base).ok_or(RawError::Inconsistent)?;
        let Patch { serial, document, url, title, viewport, cut, .. } = patch;
        Ok(Self { page: RawPage { document, url, title, viewport, nodes, cut }, serial, corners })
    }
}

impl Patch {
    fn nodes(&self, base: Option<&Mirror>) -> Option<(Vec<RawNode>, Vec<[i32; 2]>)> {
        let size = Some(self.size).filter(|&size| size <= MOST_NODES)?;
        let (mut nodes, mut corners) = (Vec::with_capacity(size), Vec::with_capacity(size));
        let facts: Vec<Facts> = self.facts.iter().map(|list| list.iter().copied().collect()).collect();
        let pixels = |units: i64| (units as f64 / self.units_per_pixel).round() as f32;
        let clamped = |units: i64| units.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let place = |number: i64| usize::try_from(number).ok();
        let mut rest = &self.nodes[..];
        while !rest.is_empty() && nodes.len() < size {
            rest = match *rest {
                [KEEP, first, count, across, down, ref rest @ ..] => {
                    let kept = place(first)?..place(first.checked_add(count)?)?;
                    for (node, corner) in base?.page.nodes.get(kept.clone())?.iter().zip(&base?.corners[kept]) {
                        let moved = |axis: usize, by: i64| i64::from(corner[axis]).saturating_add(by);
                        let (left, top) = (moved(0, across), moved(1, down));
                        let bounds =
                            node.bounds.map(|[_, _, width, height]| [pixels(left), pixels(top), width, height]);
                        nodes.push(RawNode { bounds, ..node.clone() });
                        corners.push([left, top].map(clamped));
                    }
                    rest
                }
                [TEXT, depth, text, ref rest @ ..] => {
                    let text = self.strings.get(place(text)?)?.clone();
                    nodes.push(RawNode { depth: depth.try_into().ok()?, text: Some(text), ..RawNode::default() });
                    corners.push([0, 0]);
                    rest
                }
                [tag, depth, id, scope, attributes, fact_list, ref rest @ ..] => {
                    let (sides, rest) = match *rest {
                        [NO_BOX, ref rest @ ..] => (None, rest),
                        [width, height, left, top, ref rest @ ..] => (Some([left, top, width, height]), rest),
                        _ => return None,
                    };
                    nodes.push(RawNode {
                        depth: depth.try_into().ok()?,
                        text: None,
                        tag: Some(self.strings.get(place(tag)?)?.clone()),
                        id: Some(ElementId(id.try_into().ok()?)),
                        scope: Some(scope.try_into().ok()?).filter(|&scope| scope != 0),
                        attributes: match place(attributes)? {
                            0 => None,
                            number => Some(self.attributes.get(number - 1)?.clone()),
                        },
                        facts: *facts.get(place(fact_list)?)?,
                        bounds: sides.map(|sides| sides.map(pixels)),
                    });
                    corners.push(sides.map_or([0, 0], |[left, top, ..]| [left, top].map(clamped)));
                    rest
                }
                _ => return None,
            };
        }
        (rest.is_empty() && nodes.len() == size).then_some((nodes, corners))
    }
}
