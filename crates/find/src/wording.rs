//! The signals that come from words alone: the question's against each node's.

use crate::clues::{Clue, Surroundings, best};
use crate::concepts::{CONCEPTS, Call};
use crate::index::Index;
use crate::signals::{Signal::*, Signals};
use crate::terms::{Slips, Term};
use crate::vocabulary::Kind;
use crate::{meaning, sound};
use guide_protocol::similarity::MOST_TERMS;

/// A control with no words says nothing that was asked, and nothing that was not.
const WORDLESS_PRECISION: f32 = 0.6;

pub(crate) struct Wording<'a> {
    index: &'a Index,
    clues: Vec<Clue<'a>>,
    /// By concept.
    calls: Vec<Call>,
}

/// How one term of the question bears on one node. All run from 0 to 1.
struct Bearing {
    own: f32,
    as_kind: f32,
    around: Surroundings,
    hinted: f32,
}

impl Bearing {
    fn found(&self) -> f32 {
        self.own.max(self.as_kind).max(self.around.best())
    }
}

impl<'a> Wording<'a> {
    pub fn new(index: &'a Index, terms: &[&'a Term], is_spoken: bool) -> Self {
        let is_all_filler = terms.iter().all(|term| term.is_filler());
        let clue = |&term: &&'a Term| {
            let is_new = !index.lexicon.has(&term.text);
            let slips = Slips { of_hand: is_new && !term.is_known(), of_ear: is_new && is_spoken };
            Clue::new(index, term, slips, is_all_filler)
        };
        let mut clues: Vec<Clue> = terms.iter().map(clue).collect();
        // A name that the recogniser does not know is often heard as two words.
        for second in (1..clues.len()).filter(|_| is_spoken) {
            let pair = &mut clues[second - 1..=second];
            if pair.iter().all(|clue| clue.in_page < 0.9) {
                let joined = pair.iter().map(|clue| &*clue.term.text).collect::<String>();
                let similarity: Vec<f32> =
                    index.lexicon.terms.iter().map(|term| sound::similarity(&joined, &term.text)).collect();
                if pair.iter().all(|clue| clue.matters())
                    && similarity.iter().any(|&similarity| similarity >= sound::SAME)
                {
                    pair.iter_mut().for_each(|clue| clue.also_matches(index, &similarity));
                }
            }
        }
        Self { index, clues, calls: CONCEPTS.called_by(terms) }
    }

    /// Whether the question has no word, and no symbol that any label has.
    pub fn is_empty(&self) -> bool {
        self.clues.iter().all(|clue| clue.in_page == 0.0 && !clue.term.text.contains(char::is_alphanumeric))
    }

    fn mattering(&self) -> impl DoubleEndedIterator<Item = &Clue<'a>> {
        self.clues.iter().filter(|clue| clue.matters())
    }

    /// Whether the node's own words hold any of the question's.
    pub fn names(&self, node: usize) -> bool {
        self.mattering().any(|clue| clue.in_node[node] > 0.0)
    }

    pub fn terms(&self) -> Vec<meaning::Term> {
        let term =
            |clue: &Clue| meaning::Term { text: clue.term.text.clone(), weight: clue.weight, in_page: clue.in_page };
        self.mattering().take(MOST_TERMS).map(term).collect()
    }

    pub fn question_signals(&self) -> Signals {
        let mut signals = Signals::default();
        let asked = self.mattering().map(|clue| clue.weight).sum::<f32>().max(f32::EPSILON);
        signals[Unknown] = self.mattering().map(|clue| clue.weight * (1.0 - clue.in_page)).sum::<f32>() / asked;
        signals[Asked] = asked.ln_1p();
        signals[AnyWish] = best(self.calls.iter().map(|call| call.nearest));
        signals
    }

    fn bearing(&self, position: usize, at: usize) -> Bearing {
        let clue = &self.clues[position];
        let own = clue.in_node[at];
        let as_kind = if clue.names_kind_of(&self.index.snapshot.nodes[at]) { 0.9 } else { 0.0 };
        let hint = |&(concept, fit): &(usize, f32)| fit * self.calls[concept].hints.get(position).unwrap_or(&0.0);
        Bearing {
            own,
            as_kind,
            around: if own.max(as_kind) < 0.9 { clue.in_surroundings(self.index, at) } else { Surroundings::default() },
            hinted: best(self.index.entries[at].concepts.iter().map(hint)),
        }
    }

    /// Gives, for each of [`Wording::terms`], how well it was found and how well it was hinted at.
    pub fn measure(&self, at: usize, signals: &mut Signals) -> Vec<(f32, f32)> {
        let bearings: Vec<(&Clue, Bearing)> =
            self.clues.iter().enumerate().map(|(position, clue)| (clue, self.bearing(position, at))).collect();
        measure_shares(&bearings, signals);
        let mattering: Vec<_> = bearings.into_iter().filter(|(clue, _)| clue.matters()).collect();
        self.measure_pairs(at, &mattering, signals);
        measure_gaps(&mattering, signals);

        let entry = &self.index.entries[at];
        let has_own = signals[OwnShare] > 0.1;
        let is_named = has_own || signals[OfKind] > 0.0;
        signals[Wish] = best(entry.concepts.iter().map(|&(concept, fit)| fit * self.calls[concept].nearest));
        signals[WishSquared] = signals[Wish].powi(2);
        signals[OnlyAround] = f32::from(!is_named) * signals[Share];
        signals[Precision] = self.precision(at);
        signals[WholeLabel] = f32::from(has_own && signals[Precision] > 0.8);
        signals[Fit] = f32::from(is_named) * signals[Share] * (0.55 + 0.45 * signals[Precision]);
        signals[FitSquared] = signals[Fit].powi(2);
        signals[Adjacent] = self.adjacency(at);
        let own = |(clue, bearing): &(&Clue, Bearing)| clue.weight * bearing.own;
        (signals[FirstTerm], signals[LastTerm]) =
            (mattering.first().map_or(0.0, own), mattering.last().map_or(0.0, own));
        mattering.iter().take(MOST_TERMS).map(|(_, bearing)| (bearing.found(), bearing.hinted)).collect()
    }

    /// A question about one of several twins has two parts: what to do, and which one.
    fn measure_pairs(&self, at: usize, bearings: &[(&Clue, Bearing)], signals: &mut Signals) {
        let strongest = |part: &dyn Fn(&Clue, &Bearing) -> f32| {
            best(bearings.iter().map(|(clue, bearing)| clue.weight * part(clue, bearing)))
        };
        let rest = |bearing: &Bearing| 1.0 - bearing.own.max(bearing.as_kind);
        let record = strongest(&|_, bearing| rest(bearing) * bearing.around.record);
        signals[Strongest] = strongest(&|_, bearing| bearing.own);
        signals[StrongestKnown] = strongest(&|clue, bearing| f32::from(clue.term.is_known()) * bearing.own);
        signals[OwnAndRecord] = signals[Strongest] * record;
        signals[OwnAndSection] = signals[Strongest] * strongest(&|_, bearing| rest(bearing) * bearing.around.section);
        signals[HintedAndRecord] =
            record * strongest(&|_, bearing| bearing.own.max(bearing.hinted).max(bearing.as_kind));

        let asks_kind = |(clue, bearing): &(&Clue, Bearing)| {
            bearing.own == 0.0 && clue.term.kinds().iter().any(Kind::is_of_control)
        };
        let is_of_kind = bearings.iter().any(|(_, bearing)| bearing.as_kind > 0.0);
        signals[OfKind] = f32::from(is_of_kind);
        signals[OfOtherKind] = f32::from(!is_of_kind && bearings.iter().any(asks_kind));
        signals[KindAndAround] = signals[OfKind] * strongest(&|_, bearing| rest(bearing) * bearing.around.best());

        let entry = &self.index.entries[at];
        let mut kinds = bearings.iter().flat_map(|(clue, _)| clue.term.kinds());
        let is_in_place = kinds.any(|&kind| {
            kind == Kind::Place(entry.twins_before) || (kind == Kind::Last && entry.twins_before == entry.twins)
        });
        signals[InPlace] = f32::from(entry.twins > 0 && is_in_place);
        signals[UntoldTwin] = f32::from(entry.twins > 0 && record < 0.2);
    }

    /// How much of the node's best wording the question mentions.
    fn precision(&self, node: usize) -> f32 {
        let wordings = &self.index.entries[node].wordings;
        if wordings.is_empty() {
            return WORDLESS_PRECISION;
        }
        best(wordings.iter().map(|(_, terms)| {
            let (mut mentioned, mut said) = (0.0, f32::EPSILON);
            for &id in terms {
                let term = &self.index.lexicon.terms[id];
                let similarity = best(self.clues.iter().map(|clue| clue.similarity[id]));
                // A number that nobody asked for is usually a badge.
                let weight = if term.is_number() && similarity == 0.0 { 0.2 } else { term.weight };
                mentioned += weight * similarity;
                said += weight;
            }
            mentioned / said
        }))
    }

    fn adjacency(&self, node: usize) -> f32 {
        let pairs = self.index.entries[node].wordings.iter().flat_map(|(_, terms)| terms.windows(2));
        best(pairs.flat_map(|pair| {
            let telling = self.clues.windows(2).filter(|clues| clues.iter().any(Clue::matters));
            telling.map(move |clues| clues[0].similarity[pair[0]].min(clues[1].similarity[pair[1]]))
        }))
    }
}

fn measure_shares(bearings: &[(&Clue, Bearing)], signals: &mut Signals) {
    let counted = || bearings.iter().filter(|(clue, bearing)| clue.matters() || bearing.found() > 0.0);
    let asked = counted().map(|(clue, _)| clue.weight).sum::<f32>().max(f32::EPSILON);
    for (clue, bearing) in counted() {
        let (found, rest) = (bearing.found(), 1.0 - bearing.own.max(bearing.as_kind));
        let parts = [
            (OwnShare, bearing.own),
            (ExactShare, f32::from(bearing.own >= 0.9)),
            (Share, found),
            (HintedShare, found.max(bearing.hinted)),
            (WishShare, bearing.hinted),
            (RecordShare, rest * bearing.around.record),
            (SectionShare, rest * bearing.around.section),
            (BesideShare, rest * bearing.around.beside),
            (Missed, (clue.in_page - found.max(bearing.hinted)).max(0.0)),
        ];
        parts.into_iter().for_each(|(signal, part)| signals[signal] += clue.weight * part / asked);
    }
    signals[ShareSquared] = signals[Share].powi(2);
    signals[Amount] = (asked * signals[Share]).ln_1p();
}

fn measure_gaps(bearings: &[(&Clue, Bearing)], signals: &mut Signals) {
    for (clue, bearing) in bearings {
        // The surroundings count in full here: a term that they hold is accounted for.
        let found = bearing.found().max(bearing.around.record).max(bearing.around.section);
        let gap = clue.weight * (1.0 - found.max(bearing.hinted));
        signals[Gaps] += gap / 3.0;
        signals.raise(Gap, gap);
        signals.raise(KnownGap, f32::from(clue.term.is_known()) * gap);
        signals.raise(PageGap, clue.in_page * gap);
        let strangeness = f32::from(!clue.term.is_known()) * clue.weight * (1.0 - clue.in_page);
        signals.raise(OwnAndStranger, signals[Strongest] * strangeness);
    }
}
