//! One question against one reading of the page, on this machine: by words, and by meaning if the
//! helper can.

use std::rc::Rc;

use guide_find::explain::{Outline, Quoting, asks_for_outline};
use guide_find::{Finding, Index, Search};
use guide_protocol::TurnId;
use guide_protocol::conversation::Mode;
use guide_protocol::panel::Turn;
use guide_protocol::similarity::{Comparison, Similarities, Similarity};

use crate::guidance::Guidance;
use crate::screenshot::{Obstacle, Shoot};
use crate::{Millis, words};

/// The helper answers in well under half of this, unless it hangs.
const PATIENCE: Millis = 3000;

pub(crate) struct Lookup {
    pub turn: TurnId,
    pub index: Rc<Index>,
    pub search: Search,
    pub stage: Meaning,
    /// For a turn that wants a screenshot, which is checked against the raw tree of this reading.
    pub shoot: Option<Result<Shoot, Obstacle>>,
    is_about_the_page: bool,
    /// Only for Ask with no model.
    quoting: Option<(Quoting, Vec<Option<Similarity>>)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    Unasked,
    /// Until this time.
    Awaited(Millis),
    Known,
}

impl Meaning {
    pub fn deadline(self) -> Option<Millis> {
        if let Meaning::Awaited(deadline) = self { Some(deadline) } else { None }
    }
}

impl Lookup {
    pub fn new(turn: &Turn, index: Rc<Index>, has_model: bool, shoot: Option<Result<Shoot, Obstacle>>) -> Self {
        let is_quoted = turn.mode == Mode::Ask && !has_model;
        Self {
            turn: turn.id,
            search: Search::new(&index, &turn.question, turn.spoken),
            stage: Meaning::Unasked,
            shoot,
            is_about_the_page: !has_model && asks_for_outline(&turn.question),
            quoting: is_quoted.then(|| (Quoting::new(index.snapshot(), &turn.question), Vec::new())),
            index,
        }
    }

    /// What to ask of the helper. The quotes go first.
    pub fn consult(&mut self, now: Millis) -> Comparison {
        self.stage = Meaning::Awaited(now + PATIENCE);
        let mut comparison = self.search.comparison(&self.index);
        comparison.texts.splice(..0, self.quoting.iter().flat_map(|(quoting, _)| quoting.texts()));
        comparison
    }

    pub fn understand(&mut self, mut similarities: Similarities) {
        self.stage = Meaning::Known;
        if let Some((quoting, own)) = &mut self.quoting {
            *own = similarities.texts.drain(..quoting.texts().len().min(similarities.texts.len())).collect();
        }
        self.search.add_similarities(&self.index, &similarities);
    }

    /// The answer with no model.
    pub fn guidance(&self) -> Guidance {
        let snapshot = self.index.snapshot();
        let finding = self.search.finding(&self.index);
        let is_sure = matches!(finding, Finding::Sure(_));
        if self.is_about_the_page && (self.quoting.is_some() || !is_sure) {
            return Guidance::without_beacons(self.turn, snapshot, words::outline(snapshot, &Outline::of(snapshot)));
        }
        match self.quoting.as_ref().map(|(quoting, similarities)| quoting.best(similarities)) {
            Some(quotes) if !quotes.is_empty() => Guidance::quoting(self.turn, snapshot, &quotes),
            Some(_) if finding == Finding::NotFound => {
                Guidance::without_beacons(self.turn, snapshot, words::nothing_to_quote(snapshot))
            }
            None if finding == Finding::NotFound => {
                Guidance::without_beacons(self.turn, snapshot, words::not_here(snapshot, self.search.near_miss()))
            }
            _ => Guidance::found(self.turn, snapshot, &finding),
        }
    }
}
