//! Counts of the elements that are like each one. An unchanged count shows that none of them has gone.

use std::collections::HashMap;
use std::hash::Hash;

use super::page::Page;
use super::structure::{self, Structure};

/// One element's counts. Visible and hidden elements are counted apart.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    /// The element's position from 0 among those with the same words on and beside them, and their number.
    pub order: [u32; 2],
    /// Its position and their number among the elements of its tag and role, in the smallest box that holds two.
    pub peers: [u32; 2],
    /// Its position and their number among the elements of its family.
    pub kin: [u32; 2],
    /// A number shared by all elements with its role and words. One with no role goes by its tag.
    pub family: u32,
    pub structure: Structure,
}

pub(super) fn of(page: &Page) -> Vec<Counts> {
    let key = |words| page.strings.key(words);
    let kind = |index: usize| {
        let element = &page.elements[index];
        (element.is_visible, element.role, element.markup.tag)
    };
    let family = |index: usize| {
        let (is_visible, role, tag) = kind(index);
        let element = &page.elements[index];
        let text = page.text(index).iter().fold(0, |all: u64, &phrase| all.rotate_left(7) ^ key(phrase));
        let words = if element.name.is_empty() { text ^ key(element.hint) } else { key(element.name) };
        // Only one row shows its actions at a time, and those of the others are their twins all the same.
        (is_visible || page.elements[index].hover_host.is_some(), role, role.is_none().then_some(tag), words)
    };
    let kinds = Groups::by(page, kind);
    let families = Groups::by(page, family);
    let runs = Groups::by(page, |index| (families.places[index].0, key(page.before(index)), key(page.after(index))));
    let structures = structure::of(page);
    let counts = |index: usize| Counts {
        order: runs.rank(index),
        peers: peers(page, &kinds, index),
        family: families.places[index].0 as u32,
        kin: families.rank(index),
        structure: structures[index],
    };
    (0..page.elements.len()).map(counts).collect()
}

fn peers(page: &Page, kinds: &Groups, index: usize) -> [u32; 2] {
    let (all, place) = (kinds.with(index), kinds.places[index].1);
    let beside = [place.checked_sub(1), Some(place + 1)].map(|place| all.get(place?));
    let around =
        page.lineage(index).skip(1).find(|&outer| beside.iter().flatten().any(|&&peer| page.holds(outer, peer)));
    let before = |end: usize| all.partition_point(|&peer| peer < end);
    let rank =
        |outer: usize| [place, before(outer + 1 + page.elements[outer].size)].map(|at| (at - before(outer)) as u32);
    around.map_or([0, 1], rank)
}

struct Groups {
    /// In reading order.
    members: Vec<Vec<usize>>,
    /// Each element's group, and its place there.
    places: Vec<(usize, usize)>,
}

impl Groups {
    fn by<K: Eq + Hash>(page: &Page, key: impl Fn(usize) -> K) -> Self {
        let mut numbers = HashMap::new();
        let mut groups = Self { members: Vec::new(), places: Vec::with_capacity(page.elements.len()) };
        for index in 0..page.elements.len() {
            let group = *numbers.entry(key(index)).or_insert_with(|| {
                groups.members.push(Vec::new());
                groups.members.len() - 1
            });
            groups.places.push((group, groups.members[group].len()));
            groups.members[group].push(index);
        }
        groups
    }

    fn rank(&self, index: usize) -> [u32; 2] {
        [self.places[index].1 as u32, self.with(index).len() as u32]
    }

    fn with(&self, index: usize) -> &[usize] {
        &self.members[self.places[index].0]
    }
}
