//! One question against one reading of the page, on this machine: by words, and by embeddings if the
//! helper can.

use std::rc::Rc;

use guide_find::explain::{Outline, Quoting, asks_for_outline};
use guide_find::{Finding, Index, Search};
use guide_protocol::TurnId;
use guide_protocol::conversation::Mode;
use guide_protocol::similarity::{Comparison, Similarities, Similarity};

use super::guidance::Guidance;
use super::{answers, explanations};
use crate::Millis;
use crate::screenshot::{Capture, Obstacle};

/// The helper answers in well under half of this, unless it hangs.
const TIMEOUT: Millis = 3000;

pub(super) struct Lookup {
    pub question: TurnId,
    pub index: Rc<Index>,
    pub search: Search,
    pub embeddings: Embeddings,
    /// For a question that wants a screenshot, which is checked against the raw tree of this reading.
    pub capture: Option<Result<Capture, Obstacle>>,
    is_about_the_page: bool,
    /// Only for Ask with no model.
    quoting: Option<(Quoting, Vec<Option<Similarity>>)>,
}

#[derive(Clone, Copy)]
pub(super) enum Embeddings {
    Unasked,
    /// Until this time.
    Awaited(Millis),
    Known,
}

impl Embeddings {
    pub fn deadline(self) -> Option<Millis> {
        if let Embeddings::Awaited(deadline) = self { Some(deadline) } else { None }
    }
}

pub(super) struct Asked<'a> {
    pub text: &'a str,
    pub mode: Mode,
    pub is_spoken: bool,
}

impl Lookup {
    pub fn new(
        question: TurnId,
        asked: &Asked,
        index: Rc<Index>,
        has_model: bool,
        capture: Option<Result<Capture, Obstacle>>,
    ) -> Self {
        let is_quoted = asked.mode == Mode::Ask && !has_model;
        Self {
            question,
            search: Search::new(&index, asked.text, asked.is_spoken),
            embeddings: Embeddings::Unasked,
            capture,
            is_about_the_page: !has_model && asks_for_outline(asked.text),
            quoting: is_quoted.then(|| (Quoting::new(index.snapshot(), asked.text), Vec::new())),
            index,
        }
    }

    /// What to ask of the helper. The quotes go first.
    pub fn comparison(&mut self, now: Millis) -> Comparison {
        self.embeddings = Embeddings::Awaited(now + TIMEOUT);
        let mut comparison = self.search.comparison(&self.index);
        comparison.texts.splice(..0, self.quoting.iter().flat_map(|(quoting, _)| quoting.texts()));
        comparison
    }

    pub fn on_similarities(&mut self, mut similarities: Similarities) {
        self.embeddings = Embeddings::Known;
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
            return Guidance::without_beacons(
                self.question,
                snapshot,
                explanations::outline(snapshot, &Outline::of(snapshot)),
            );
        }
        match self.quoting.as_ref().map(|(quoting, similarities)| quoting.best(similarities)) {
            Some(quotes) if !quotes.is_empty() => Guidance::quoting(self.question, snapshot, &quotes),
            Some(_) if finding == Finding::NotFound => {
                Guidance::without_beacons(self.question, snapshot, explanations::nothing_to_quote(snapshot))
            }
            None if finding == Finding::NotFound => {
                Guidance::without_beacons(self.question, snapshot, answers::not_here(snapshot, self.search.near_miss()))
            }
            _ => Guidance::found(self.question, snapshot, &finding),
        }
    }
}
