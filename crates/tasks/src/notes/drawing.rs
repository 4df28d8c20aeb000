//! Ties a stroke to the element that it is about.

use super::Shape;
use guide_page::anchor::Elements;
use guide_page::raw::ElementId;
use guide_page::raw::Region;

const MOST_POINTS: usize = 200;
/// How far off an element an arrow may end and still point at it, in pixels.
const REACH: f32 = 16.0;

type Edges = [f32; 4];

fn area([left, top, right, bottom]: Edges) -> f32 {
    (right - left).max(0.0) * (bottom - top).max(0.0)
}

/// From 0 for boxes that do not meet, to 1 for the same box.
fn overlap(one: Edges, other: Edges) -> f32 {
    let shared = area([one[0].max(other[0]), one[1].max(other[1]), one[2].min(other[2]), one[3].min(other[3])]);
    shared / (area(one) + area(other) - shared).max(1.0)
}

/// The element that a stroke is about, and the stroke's points in fractions of its box. Going by overlap keeps a loose
/// circle from binding to a tiny child, and a tight one from binding to the whole page.
pub fn bind(
    shape: Shape,
    points: &[[f32; 2]],
    regions: &[Region],
    elements: &Elements,
) -> Option<(ElementId, Vec<[f32; 2]>)> {
    let (&first, &last) = points.first().zip(points.last())?;
    let points: Vec<[f32; 2]> = match shape {
        Shape::Pen => points.iter().copied().step_by(points.len().div_ceil(MOST_POINTS - 1)).chain([last]).collect(),
        _ => vec![first, last],
    };
    let about = if shape == Shape::Arrow { &points[1..] } else { &points[..] };
    let margin = if shape == Shape::Arrow { REACH } else { REACH / 4.0 };
    let grow = |[left, top, right, bottom]: Edges, &[x, y]: &[f32; 2]| {
        [left.min(x - margin), top.min(y - margin), right.max(x + margin), bottom.max(y + margin)]
    };
    let enclosed = about.iter().fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], grow);
    let fit = |region: &Region| overlap(enclosed, region.edges);
    let best = regions.iter().filter(|region| fit(region) > 0.0).max_by(|a, b| fit(a).total_cmp(&fit(b)))?;
    // The words or the picture inside a button stand for the button, and so does a wrapper that it fills.
    let control = elements.control_at(best.element).filter(|control| elements.size(*control) < 12);
    let is_control = |region: &&Region| elements.control_at(region.element) == Some(region.element);
    let same = regions
        .iter()
        .filter(is_control)
        .find(|region| Some(region.element) == control || overlap(region.edges, best.edges) > 0.8);
    let Region { element, edges: [left, top, right, bottom] } = *same.unwrap_or(best);
    let fraction = |at: f32, from: f32, to: f32| (1000.0 * (at - from) / (to - from).max(1.0)).round() / 1000.0;
    Some((element, points.iter().map(|&[x, y]| [fraction(x, left, right), fraction(y, top, bottom)]).collect()))
}
