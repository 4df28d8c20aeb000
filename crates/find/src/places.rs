//! Where a question says its control is: "top right", "in the sidebar", "the red one", "next to Export".

use guide_page::snapshot::{Hue, Role};

use crate::candidate::Candidate;
use crate::index::Index;
use crate::signals::Signal::*;
use crate::term_matches::{TermMatch, best};
use crate::vocabulary::{Kind, Place, Relation};

/// The words after "next to" that may name the landmark, and the nodes that may be it.
const LONGEST_LANDMARK: usize = 3;
const MOST_LANDMARKS: usize = 8;
/// In CSS pixels: at this distance from a landmark, a control is half as near as one that touches it.
const HALF_AS_NEAR: f32 = 70.0;

/// 0 at `from`, 1 at `to`, and straight between them.
fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

fn centre([left, top, width, height]: [f32; 4]) -> [f32; 2] {
    [left + width / 2.0, top + height / 2.0]
}

impl Place {
    /// From 0 to 1. What is in a closed menu is where its opener is.
    pub fn fit(self, index: &Index, at: usize) -> f32 {
        let (snapshot, at) = (&index.snapshot, index.hit(at).target);
        let look = snapshot.nodes[at].look;
        let (Some([x, y]), Some([.., width, height])) = (look.bounds.map(centre), snapshot.view.bounds) else {
            return 0.0;
        };
        let is_in =
            |roles: &[Role]| f32::from(snapshot.ancestors(at).any(|up| roles.contains(&snapshot.nodes[up].role)));
        let (across, down) = (x / width, y / height);
        // What stays in view lies at the window's bottom, and the rest at the page's.
        let from_bottom = ((index.bottom - y) / height).min(if down <= 1.0 { 2.0 * (1.0 - down) } else { f32::MAX });
        match self {
            Place::Top => ramp(down, 0.55, 0.2),
            Place::Bottom => ramp(from_bottom, 0.6, 0.2) * ramp(y / index.bottom, 0.3, 0.6),
            Place::Left => ramp(across, 0.55, 0.3),
            Place::Right => ramp(across, 0.45, 0.7),
            Place::Middle => ramp((across - 0.5).abs(), 0.35, 0.2) * ramp(down, 0.05, 0.15),
            Place::Sidebar => {
                is_in(&[Role::Complementary]).max(ramp((across - 0.5).abs(), 0.22, 0.3) * ramp(y, 40.0, 70.0))
            }
            Place::Header => is_in(&[Role::Banner, Role::Toolbar, Role::Menubar]).max(ramp(down, 0.3, 0.12)),
            Place::Footer => is_in(&[Role::Contentinfo]).max(0.8 * ramp(from_bottom, 0.2, 0.1)),
            Place::Dialog => is_in(&[Role::Dialog, Role::Alertdialog]),
            Place::Table => is_in(&[Role::Row, Role::Listitem]),
            Place::Coloured(hue) => match (hue, look.hue) {
                (asked, Some(own)) if asked == own => 1.0,
                // People draw the lines between these in different places.
                (Hue::Orange, Some(Hue::Red | Hue::Yellow))
                | (Hue::Red | Hue::Yellow, Some(Hue::Orange))
                | (Hue::Purple, Some(Hue::Blue))
                | (Hue::Blue, Some(Hue::Purple)) => 0.5,
                _ => 0.0,
            },
        }
    }

    /// The way in which one control is further towards it than another.
    fn direction(self) -> [f32; 2] {
        match self {
            Place::Top => [0.0, -1.0],
            Place::Bottom => [0.0, 1.0],
            Place::Left => [-1.0, 0.0],
            Place::Right => [1.0, 0.0],
            _ => [0.0, 0.0],
        }
    }
}

/// What a question names only to say that its control is near that.
pub(crate) struct Landmark {
    /// Among the question's terms: the word for the relation, and the words that name the landmark.
    pub relation_at: usize,
    pub terms: Vec<usize>,
    relation: Relation,
    /// Each with how well it is named.
    nodes: Vec<(usize, f32)>,
}

impl Landmark {
    pub fn of(index: &Index, matches: &[TermMatch]) -> Option<Self> {
        let (relation_at, relation) = matches.iter().enumerate().find_map(|(at, term_match)| {
            let mut kinds = term_match.term.kinds().iter();
            kinds.find_map(|kind| if let Kind::Relation(relation) = kind { Some((at, *relation)) } else { None })
        })?;
        // In Japanese, Korean and Chinese the landmark comes first.
        let order: Vec<usize> = if matches[relation_at].term.is_unspaced() {
            (0..relation_at).rev().collect()
        } else {
            (relation_at + 1..matches.len()).collect()
        };
        let is_place = |at: &usize| matches[*at].places().next().is_some() && matches[*at].in_page < 0.9;
        let named = order.into_iter().filter(|&at| matches[at].is_significant()).take_while(|at| !is_place(at));
        let terms: Vec<usize> = named.take(LONGEST_LANDMARK).collect();
        // "What is under Settings" asks for Settings.
        let names_more = |at: usize| at != relation_at && !terms.contains(&at) && matches[at].is_significant();
        (0..matches.len()).find(|&at| names_more(at))?;
        let asked: f32 = terms.iter().map(|&at| matches[at].weight).sum();
        let strength = |node: usize| {
            let said: f32 = terms.iter().map(|&at| matches[at].weight * matches[at].in_node[node]).sum();
            let brevity = (terms.len() as f32 / index.entries[node].term_count.max(1) as f32).min(1.0);
            (node, said / asked * (0.6 + 0.4 * brevity))
        };
        let shown = (0..index.entries.len()).filter(|&node| index.snapshot.nodes[node].opener.is_none());
        let mut nodes: Vec<(usize, f32)> = shown.map(strength).filter(|(_, strength)| *strength > 0.25).collect();
        nodes.sort_by(|a, b| b.1.total_cmp(&a.1));
        nodes.truncate(MOST_LANDMARKS);
        let strongest = nodes.first()?.1;
        let nodes = nodes.into_iter().map(|(node, strength)| (node, (strength / strongest).powi(2))).collect();
        Some(Self { relation_at, terms, relation, nodes })
    }

    /// From 0 to 1.
    pub fn nearness(&self, index: &Index, at: usize) -> f32 {
        let at = index.hit(at).target;
        let apart = |&&(node, _): &&(usize, f32)| !index.snapshot.branch(at).contains(&node);
        best(self.nodes.iter().filter(apart).map(|&(node, strength)| strength * self.nearness_to(index, at, node)))
    }

    fn nearness_to(&self, index: &Index, at: usize, landmark: usize) -> f32 {
        let bounds = |node: usize| index.snapshot.nodes[node].look.bounds;
        let Some((own, other)) = bounds(at).zip(bounds(landmark)) else {
            // A run of words has no box, so the order of reading stands in.
            let is_against = match self.relation {
                Relation::Beside => false,
                Relation::Above | Relation::LeftOf => at > landmark,
                Relation::Below | Relation::RightOf => at < landmark,
            };
            return if is_against { 0.0 } else { 1.0 / (0.75 + 0.25 * at.abs_diff(landmark) as f32) };
        };
        let gap =
            |axis: usize| (own[axis] - other[axis] - other[axis + 2]).max(other[axis] - own[axis] - own[axis + 2]);
        let ([x, y], [other_x, other_y]) = (centre(own), centre(other));
        let (across, down) = (gap(0).max(0.0), gap(1).max(0.0));
        let is_level = gap(1) < -4.0;
        let distance = match self.relation {
            Relation::Beside => across + 3.0 * down + if is_level { 0.0 } else { HALF_AS_NEAR },
            Relation::Above if y < other_y && !is_level => down + across / 2.0,
            Relation::Below if y > other_y && !is_level => down + across / 2.0,
            Relation::LeftOf if x < other_x && is_level => across,
            Relation::RightOf if x > other_x && is_level => across,
            _ => return 0.0,
        };
        1.0 / (1.0 + distance / HALF_AS_NEAR)
    }
}

/// "The last link" and "the bin at the top" choose among the controls that fit the rest of the question best.
pub(crate) fn measure_among_peers(index: &Index, matches: &[TermMatch], candidates: &mut [Candidate]) {
    let kinds = || matches.iter().flat_map(|term_match| term_match.term.kinds());
    let most = best(candidates.iter().map(|candidate| candidate.signals[HintedShare]));
    let centre_of = |node: usize| index.snapshot.nodes[index.hit(node).target].look.bounds.map(centre);
    let is_shown = |node: usize| index.snapshot.nodes[node].opener.is_none() || index.entries[node].twins > 0;
    let mut peers: Vec<&mut Candidate> = candidates
        .iter_mut()
        .filter(|it| most > 0.0 && it.signals[HintedShare] >= 0.92 * most && is_shown(it.node))
        .collect();
    let last = peers.len().saturating_sub(1);
    for (place, peer) in peers.iter_mut().enumerate() {
        let is_meant = |&kind: &Kind| kind == Kind::Ordinal(place) || (kind == Kind::Last && place == last);
        peer.signals[InPlaceAmongPeers] = f32::from(kinds().any(is_meant));
        peer.signals[Peers] = 1.0 / (1.0 + last as f32);
    }
    let directions = matches.iter().flat_map(TermMatch::places).map(Place::direction);
    let [across, down] = directions.fold([0.0; 2], |sum, one| [sum[0] + one[0], sum[1] + one[1]]);
    if across != 0.0 || down != 0.0 {
        let reach = |peer: &Candidate| centre_of(peer.node).map_or(f32::MIN, |[x, y]| across * x + 2.0 * down * y);
        let furthest = peers.iter().map(|peer| reach(peer)).fold(f32::MIN, f32::max);
        for peer in peers {
            peer.signals[Furthest] = 1.0 / (1.0 + (furthest - reach(peer)) / 30.0);
        }
    }
}
