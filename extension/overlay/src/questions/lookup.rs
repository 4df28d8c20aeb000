//! One question against one reading of the page, on this machine: by words, and by embeddings if the
//! helper can.

use std::rc::Rc;

use guide_find::explain::{Outline, Quoting, asks_for_outline};
use guide_find::journey::{Journey, SiteMap, Survey, Ways, without_subject};
use guide_find::weights::JOURNEY_WEIGHTS;
use guide_find::{Finding, Index, Search, Thread};
use guide_page::raw::RawPage;
use guide_page::snapshot::folds;
use guide_protocol::TurnId;
use guide_protocol::conversation::Mode;
use guide_protocol::similarity::{Comparison, Similarities};

use super::guidance::Guidance;
use super::{answers, explanations};
use crate::Millis;
use crate::probe_link::Reading;
use crate::screenshot::{Capture, Obstacle};

/// The helper answers in well under half of this, unless it hangs.
const TIMEOUT: Millis = 3000;

pub(super) struct Lookup {
    pub question: TurnId,
    pub index: Rc<Index>,
    pub search: Search,
    pub thread: Thread,
    is_follow_up: bool,
    pub embeddings: Embeddings,
    /// For a question that wants a screenshot, which is checked against the raw tree of this reading.
    pub capture: Option<Result<Capture, Obstacle>>,
    is_about_the_page: bool,
    /// Only for Ask with no model.
    quoting: Option<Quoting>,
    /// Only for a goal with no model.
    journey: Option<(Journey, Ways)>,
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
    /// The question that these words may follow up.
    pub earlier: Option<&'a Thread>,
    /// For Ask, which reads the folded text in it.
    pub raw: Option<&'a RawPage>,
    pub journey: Option<(&'a Journey, Option<&'a SiteMap>)>,
}

impl Lookup {
    pub fn new(
        question: TurnId,
        asked: &Asked,
        reading: &Reading,
        has_model: bool,
        capture: Option<Result<Capture, Obstacle>>,
    ) -> Self {
        let journey = asked.journey.map(|(journey, map)| match map {
            Some(map) => (journey.clone(), reading.ways().with_map(map, asked.text)),
            None => (journey.clone(), reading.ways()),
        });
        let index = journey.as_ref().map_or_else(|| reading.index(), |(_, ways)| ways.index.clone());
        let followed = asked.earlier.and_then(|earlier| earlier.followed_by(asked.text, index.snapshot()));
        let is_follow_up = followed.is_some();
        let thread = followed.unwrap_or_else(|| Thread::new(asked.text));
        let sought = journey.as_ref().map(|_| without_subject(&thread.question, &index));
        let mut search = Search::new(&index, sought.as_ref().unwrap_or(&thread.question), asked.is_spoken);
        search.rule_out(&index, &thread.rejected);
        let quoting = (asked.mode == Mode::Ask && !has_model).then(|| {
            let mut quoting =
                Quoting::new(index.snapshot(), &asked.raw.map(folds).unwrap_or_default(), &thread.question);
            quoting.retain(|it| thread.chosen.map_or(!thread.rejected.contains(&it), |chosen| chosen == it));
            quoting
        });
        Self {
            question,
            search,
            embeddings: Embeddings::Unasked,
            capture,
            is_about_the_page: !is_follow_up && asks_for_outline(asked.text),
            quoting,
            journey,
            thread,
            is_follow_up,
            index,
        }
    }

    /// No model could make sense of a follow-up to an answer that was found here, and none may see what a map has added.
    pub fn stays_here(&self) -> bool {
        self.is_follow_up || self.journey.is_some()
    }

    /// What to ask of the helper. The quotes go first.
    pub fn comparison(&mut self, now: Millis) -> Comparison {
        self.embeddings = Embeddings::Awaited(now + TIMEOUT);
        let mut comparison = self.search.comparison(&self.index);
        comparison.texts.splice(..0, self.quoting.iter().flat_map(Quoting::texts));
        comparison.has_passages = self.quoting.is_some();
        comparison.wants_scent = self.journey.is_some();
        comparison
    }

    pub fn on_similarities(&mut self, mut similarities: Similarities) {
        self.embeddings = Embeddings::Known;
        if let Some(quoting) = &mut self.quoting {
            quoting.add_similarities(similarities.texts.drain(..quoting.texts().len().min(similarities.texts.len())));
        }
        self.search.add_similarities(&self.index, &similarities);
    }

    /// What Find would point at, for a question that goes to a model.
    pub fn beacons(&self) -> Option<Guidance> {
        let finding =
            Some(self.search.finding(&self.index)).filter(|it| *it != Finding::NotFound && !self.is_about_the_page)?;
        Some(Guidance::found(self.question, self.index.snapshot(), &finding))
    }

    /// The answer with no model.
    pub fn guidance(&self) -> Guidance {
        let snapshot = self.index.snapshot();
        if let Some((journey, ways)) = &self.journey {
            let weights = &JOURNEY_WEIGHTS[usize::from(self.search.has_embeddings())];
            return Guidance::of_leg(
                self.question,
                snapshot,
                journey.next_leg(&Survey::of(ways, &self.search), weights),
            );
        }
        let chosen = self.thread.chosen.and_then(|element| snapshot.index_of(element));
        let chosen = chosen.map(|node| Finding::Sure(self.index.hit(node)).tempered(snapshot));
        let finding = chosen.unwrap_or_else(|| self.search.finding(&self.index));
        let is_sure = matches!(finding, Finding::Sure(_));
        if self.is_about_the_page && (self.quoting.is_some() || !is_sure) {
            return Guidance::without_beacons(
                self.question,
                snapshot,
                explanations::outline(snapshot, &Outline::of(snapshot)),
            );
        }
        match self.quoting.as_ref().map(Quoting::best) {
            Some(quotes) if !quotes.is_empty() => Guidance::quoting(self.question, snapshot, &quotes),
            _ if self.is_follow_up && finding == Finding::NotFound => {
                Guidance::without_beacons(self.question, snapshot, answers::nothing_else(snapshot))
            }
            // A guess at a control is no answer to a question about what the page says.
            Some(_) if !is_sure => {
                Guidance::without_beacons(self.question, snapshot, explanations::nothing_to_quote(snapshot))
            }
            None if finding == Finding::NotFound => {
                Guidance::without_beacons(self.question, snapshot, answers::not_here(snapshot, self.search.near_miss()))
            }
            _ => Guidance::found(self.question, snapshot, &finding),
        }
    }
}
