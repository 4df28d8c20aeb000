//! Where a node is drawn and in what colour, for questions such as "the red button at the top".

use serde::{Deserialize, Serialize};

use super::tree::Tree;
use crate::raw::Fact;

/// How far into a control its colour is looked for.
const MOST_NODES: usize = 6;

/// A colour can tell how a control is set, so this is never written out with a snapshot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// Left, top, width and height in CSS pixels, on the top page as if nothing were scrolled.
    pub bounds: Option<[f32; 4]>,
    pub hue: Option<Hue>,
}

/// A page that has only moved or changed colour still says the same.
impl PartialEq for Look {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Hue {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Purple,
    Black,
}

const HUES: [(Fact, Hue); 7] = [
    (Fact::Red, Hue::Red),
    (Fact::Orange, Hue::Orange),
    (Fact::Yellow, Hue::Yellow),
    (Fact::Green, Hue::Green),
    (Fact::Blue, Hue::Blue),
    (Fact::Purple, Hue::Purple),
    (Fact::Black, Hue::Black),
];

/// `corner` is that of the frame which the element is in.
pub(super) fn bounds(tree: &Tree, index: usize, [x, y]: [f32; 2]) -> Option<[f32; 4]> {
    tree[index].bounds.map(|[left, top, width, height]| [left + x, top + y, width, height])
}

pub(super) fn hue(tree: &Tree, control: usize) -> Option<Hue> {
    let own = |inner: usize| HUES.into_iter().find_map(|(fact, hue)| tree[inner].has(fact).then_some(hue));
    tree.branch(control).take(MOST_NODES).find_map(own)
}
