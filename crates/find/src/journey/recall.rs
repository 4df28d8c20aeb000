//! Searches a map for a goal, and adds what it finds to the page, hidden under the first step of its route.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use guide_page::leads::Key;
use guide_page::raw::ElementId;
use guide_page::sanitize::Clean;
use guide_page::snapshot::{NAME_LIMIT, Node, Role};

use super::map::{Control, SiteMap};
use super::ways::{Press, Ways};
use crate::index::Index;
use crate::terms::Lexicon;

/// Word vectors choose this many, which are then ranked like any control of the page.
const RECALLED: usize = 40;
const LONGEST_ROUTE: usize = 4;

/// A control of a map, with how it is reached.
struct Reached<'a> {
    control: &'a Control,
    /// The node of the first step.
    first: usize,
    /// The control that led to its place, unless that was the first step.
    before: Option<usize>,
    steps: usize,
}

impl Ways {
    pub fn with_map(mut self, map: &SiteMap, goal: &str) -> Self {
        let mapped: HashSet<Key> = map.places.iter().flat_map(|place| &place.keys).copied().collect();
        for press in &mut self.presses {
            press.is_mapped = mapped.contains(&press.key);
        }
        let reached = self.reach(map);
        let recalled = likeliest(&reached, goal);
        if recalled.is_empty() {
            return self;
        }
        let Self { index, leads, mut presses } = self;
        let mut snapshot = (*index.snapshot).clone();
        for (at, id) in recalled.into_iter().zip((0..u32::MAX).rev()) {
            let Reached { control: Control(role, label, key), first, .. } = reached[at];
            let back = std::iter::successors(Some(at), |&at| reached[at].before);
            let mut route: Vec<String> = back.map(|at| reached[at].control.1.clone()).collect();
            route.reverse();
            // The way into its place is its heading, so that "Rename" under "Wiki" is not taken for any renaming.
            let place = route.iter().rev().nth(1).map_or(&**snapshot.nodes[first].caption(), String::as_str);
            snapshot.nodes.push(Node { role: Role::Heading, name: Clean::new(place, NAME_LIMIT), ..Node::default() });
            presses.push(Press::default());
            let is_way = *key != 0;
            let key = if is_way { *key } else { guide_page::leads::key(&route.concat()) };
            presses.push(Press { key, is_way, route, is_mapped: mapped.contains(&key), ..Press::default() });
            let (element, opener) = (Some(ElementId(id)), snapshot.nodes[first].element);
            let name = Clean::new(label, NAME_LIMIT);
            snapshot.nodes.push(Node { role: *role, name, element, opener, ..Node::default() });
        }
        Self { index: Rc::new(Index::new(Rc::new(snapshot))), leads, presses }
    }

    /// Breadth first, so each control comes once, by its shortest route. Those that this page has are left out.
    fn reach<'a>(&self, map: &'a SiteMap) -> Vec<Reached<'a>> {
        let places = map.places.iter().enumerate();
        let mut unseen: HashMap<Key, usize> =
            places.flat_map(|(at, place)| place.keys.iter().map(move |&key| (key, at))).collect();
        // A page that seemed to follow a press never displaces the one with that address.
        unseen.extend(map.places.iter().enumerate().map(|(at, place)| (place.keys[0], at)));
        let mut is_seen = vec![false; map.len()];
        if let Some(here) = unseen.remove(&self.leads.page) {
            is_seen[here] = true;
        }
        let nodes = &self.index.snapshot.nodes;
        let mut own: Vec<usize> = (0..nodes.len()).filter(|&at| self.is_way(at)).collect();
        own.sort_by_key(|&at| nodes[at].opener.is_some());
        let mut keys: HashSet<Key> = own.iter().map(|&at| self.presses[at].key).collect();
        let mut labels: HashSet<&str> =
            nodes.iter().filter(|it| it.role.is_control()).map(|it| &**it.caption()).collect();
        let mut queue: VecDeque<_> = own.iter().map(|&at| (self.presses[at].key, at, None, 1)).collect();
        let mut reached: Vec<Reached> = Vec::new();
        while let Some((key, first, before, steps)) = queue.pop_front() {
            let Some(place) = unseen.remove(&key).filter(|&at| !std::mem::replace(&mut is_seen[at], true)) else {
                continue;
            };
            for control @ Control(_, label, key) in &map.places[place].controls {
                if if *key == 0 { labels.insert(label) } else { keys.insert(*key) } {
                    reached.push(Reached { control, first, before, steps });
                    if *key != 0 && steps < LONGEST_ROUTE {
                        queue.push_back((*key, first, Some(reached.len() - 1), steps + 1));
                    }
                }
            }
        }
        reached
    }
}

fn likeliest(reached: &[Reached], goal: &str) -> Vec<usize> {
    let mut lexicon = Lexicon::default();
    let asked = lexicon.read(goal);
    let sum = lexicon.vector(&asked);
    let mut known: HashMap<&str, f32> = HashMap::new();
    let mut scores = Vec::with_capacity(reached.len());
    for (at, Reached { control: Control(_, label, key), steps, .. }) in reached.iter().enumerate() {
        let score = *known.entry(label).or_insert_with(|| {
            let terms = lexicon.read(label);
            let behind = (*key != 0).then(|| lexicon.behind(&terms));
            let cosines = [Some(lexicon.vector(&terms)), behind].into_iter().filter_map(|it| it?.cosine(&sum));
            cosines.fold(0.0, f32::max)
        });
        scores.push((at, score - 0.02 * *steps as f32));
    }
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    scores.into_iter().take(RECALLED).map(|(at, _)| at).collect()
}
