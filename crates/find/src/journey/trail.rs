//! What a journey has seen and tried.

use guide_page::leads::Key;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(super) struct Trail {
    /// Ways that were taken, each with the page that it was taken on.
    pub taken: Vec<(Key, Key)>,
    /// What the person has said is not it.
    pub refused: Vec<Key>,
    /// The labels of the ways that were taken.
    pub tried: Vec<String>,
    /// The controls that showed before the first press, and before the last.
    pub seen_first: Vec<Key>,
    pub seen_last: Vec<Key>,
    /// That of the last way.
    pub chance: f32,
}

impl Trail {
    pub fn has_begun(&self) -> bool {
        !self.taken.is_empty()
    }

    pub fn press(&mut self, control: Key, page: Key, seen: Vec<Key>) {
        if !self.has_begun() {
            self.seen_first.clone_from(&seen);
        }
        self.seen_last = seen;
        self.taken.push((control, page));
    }

    pub fn is_spent(&self, key: Key) -> bool {
        self.refused.contains(&key) || self.taken.iter().any(|&(way, page)| way == key || page == key)
    }
}
