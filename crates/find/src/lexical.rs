//! The signals that come from words alone: the question's against each node's.

use crate::concepts::{CONCEPTS, ConceptMatch};
use crate::embeddings::ComparedTerm;
use crate::index::Index;
use crate::phonetic;
use crate::places::Landmark;
use crate::signals::{Signal::*, Signals};
use crate::term_matches::{Surroundings, TermMatch, best};
use crate::terms::{Term, Tolerance};
use crate::vocabulary::{Kind, Place};
use guide_protocol::similarity::MOST_TERMS;

/// The precision of a control with no words, which neither matches the question nor contradicts it.
const WORDLESS_PRECISION: f32 = 0.6;

pub(crate) struct LexicalMatcher<'a> {
    index: &'a Index,
    term_matches: Vec<TermMatch<'a>>,
    /// How well the question matches each concept.
    concept_matches: Vec<ConceptMatch>,
    landmark: Option<Landmark>,
}

/// How well one term of the question matches one node. Each field runs from 0 to 1.
struct NodeMatch {
    own: f32,
    as_kind: f32,
    /// The term says where, and the node is there.
    as_place: f32,
    around: Surroundings,
    hinted: f32,
}

impl NodeMatch {
    fn found(&self) -> f32 {
        self.own.max(self.as_kind).max(self.as_place).max(self.around.best())
    }
}

impl<'a> LexicalMatcher<'a> {
    pub fn new(index: &'a Index, terms: &[&'a Term], is_spoken: bool) -> Self {
        let is_all_filler = terms.iter().all(|term| term.is_filler());
        let term_match = |&term: &&'a Term| {
            let is_new = !index.lexicon.has(&term.text);
            let tolerance = Tolerance { typos: is_new && !term.is_known(), mishearing: is_new && is_spoken };
            TermMatch::new(index, term, tolerance, is_all_filler)
        };
        let mut term_matches: Vec<TermMatch> = terms.iter().map(term_match).collect();
        // A name that the recogniser does not know is often heard as two words.
        for second in (1..term_matches.len()).filter(|_| is_spoken) {
            let pair = &mut term_matches[second - 1..=second];
            if pair.iter().all(|term_match| term_match.in_page < 0.9) {
                let joined = pair.iter().map(|term_match| &*term_match.term.text).collect::<String>();
                let similarity: Vec<f32> =
                    index.lexicon.terms.iter().map(|term| phonetic::similarity(&joined, &term.text)).collect();
                if pair.iter().all(|term_match| term_match.is_significant())
                    && similarity.iter().any(|&similarity| similarity >= phonetic::SAME)
                {
                    for term_match in pair {
                        term_match.also_matches(index, &similarity);
                    }
                }
            }
        }
        let landmark = Landmark::of(index, &term_matches);
        Self { index, term_matches, concept_matches: CONCEPTS.matched_by(terms), landmark }
    }

    pub fn term_matches(&self) -> &[TermMatch<'a>] {
        &self.term_matches
    }

    /// Whether the question has no word, and no symbol that any label has.
    pub fn is_empty(&self) -> bool {
        self.term_matches
            .iter()
            .all(|term_match| term_match.in_page == 0.0 && !term_match.term.text.contains(char::is_alphanumeric))
    }

    fn significant(&self) -> impl DoubleEndedIterator<Item = &TermMatch<'a>> {
        self.term_matches.iter().filter(|term_match| term_match.is_significant())
    }

    /// Whether the node's own words hold any of the question's.
    pub fn names(&self, node: usize) -> bool {
        self.significant().any(|term_match| term_match.in_node[node] > 0.0)
    }

    pub fn terms(&self) -> Vec<ComparedTerm> {
        let term = |term_match: &TermMatch| ComparedTerm {
            text: term_match.term.text.clone(),
            weight: term_match.weight,
            in_page: term_match.in_page,
        };
        self.significant().take(MOST_TERMS).map(term).collect()
    }

    pub fn question_signals(&self) -> Signals {
        let mut signals = Signals::default();
        let asked = self.significant().map(|term_match| term_match.weight).sum::<f32>().max(f32::EPSILON);
        let share = |part: &dyn Fn(&TermMatch) -> f32| {
            self.significant().map(|term_match| term_match.weight * part(term_match)).sum::<f32>() / asked
        };
        let says_where = |it: &TermMatch| f32::from(it.term.kinds().iter().any(|kind| !kind.is_of_control()));
        signals[Unknown] = share(&|it| (1.0 - it.in_page) * (1.0 - says_where(it)));
        signals[Unheard] = share(&|it| (1.0 - it.in_page) * f32::from(it.is_unheard));
        signals[AskedWhere] = share(&says_where);
        signals[AskedKind] = share(&|it| f32::from(it.term.kinds().iter().any(Kind::is_of_control)));
        signals[HasLandmark] = f32::from(self.landmark.is_some());
        signals[Asked] = asked.ln_1p();
        signals[AnyWish] = best(self.concept_matches.iter().map(|concept| concept.nearest));
        signals
    }

    /// `nearness` is that of the node to the landmark.
    fn node_match(&self, position: usize, at: usize, nearness: f32) -> NodeMatch {
        let term_match = &self.term_matches[position];
        let own = term_match.in_node[at];
        // A label such as "Under review" has the word for the relation too.
        let landmark = self.landmark.as_ref().filter(|it| self.term_matches[it.relation_at].in_node[at] < 0.9);
        if landmark.is_some_and(|it| it.relation_at == position || it.terms.contains(&position)) {
            let around = term_match.in_surroundings(self.index, at);
            return NodeMatch { own: 0.2 * own, as_kind: 0.0, as_place: nearness, around, hinted: 0.0 };
        }
        let in_place = term_match.places().map(|place| place.fit(self.index, at)).reduce(f32::min).unwrap_or(0.0);
        let as_kind = if term_match.names_kind_of(&self.index.snapshot.nodes[at]) { 0.9 } else { 0.0 };
        let hint =
            |&(concept, fit): &(usize, f32)| fit * self.concept_matches[concept].hints.get(position).unwrap_or(&0.0);
        NodeMatch {
            own,
            as_kind,
            as_place: 0.9 * in_place.max(f32::from(term_match.counts_to(&self.index.entries[at]))),
            around: if own.max(as_kind) < 0.9 {
                term_match.in_surroundings(self.index, at)
            } else {
                Surroundings::default()
            },
            hinted: best(self.index.entries[at].concepts.iter().map(hint)),
        }
    }

    /// Sets a node's lexical signals. Returns, for each of [`LexicalMatcher::terms`], how well it was found and how
    /// well it was hinted at.
    pub fn measure(&self, at: usize, signals: &mut Signals) -> Vec<(f32, f32)> {
        let nearness = self.landmark.as_ref().map_or(0.0, |landmark| landmark.nearness(self.index, at));
        let node_matches: Vec<(&TermMatch, NodeMatch)> = self
            .term_matches
            .iter()
            .enumerate()
            .map(|(position, term_match)| (term_match, self.node_match(position, at, nearness)))
            .collect();
        measure_shares(&node_matches, signals);
        let significant: Vec<_> =
            node_matches.into_iter().filter(|(term_match, _)| term_match.is_significant()).collect();
        self.measure_pairs(at, &significant, signals);
        measure_gaps(&significant, signals);
        measure_places(&significant, signals);
        signals[Near] = nearness;
        let landmark = self.landmark.iter().flat_map(|landmark| &landmark.terms);
        signals[IsLandmark] = best(landmark.map(|&position| self.term_matches[position].in_node[at]));

        let entry = &self.index.entries[at];
        let has_own = signals[OwnShare] > 0.1;
        let is_named = has_own || signals[OfKind] > 0.0;
        signals[Wish] = best(entry.concepts.iter().map(|&(concept, fit)| fit * self.concept_matches[concept].nearest));
        signals[WishSquared] = signals[Wish].powi(2);
        signals[OnlyAround] = f32::from(!is_named) * signals[Share];
        let is_closed_frame = f32::from(self.index.snapshot.nodes[at].is_closed_frame());
        signals[FrameShare] =
            is_closed_frame * best([OwnShare, SectionShare, HintedShare].map(|it| signals[it]).into_iter());
        signals[Precision] = self.precision(at);
        signals[LabelGap] = self.label_gap(at);
        signals[WholeLabel] = f32::from(has_own && signals[Precision] > 0.8);
        signals[Fit] = f32::from(is_named) * signals[Share] * (0.55 + 0.45 * signals[Precision]);
        signals[FitSquared] = signals[Fit].powi(2);
        signals[Adjacent] = self.adjacency(at);
        let own = |(term_match, node_match): &(&TermMatch, NodeMatch)| term_match.weight * node_match.own;
        signals[FirstTerm] = significant.first().map_or(0.0, own);
        signals[LastTerm] = significant.last().map_or(0.0, own);
        significant.iter().take(MOST_TERMS).map(|(_, node_match)| (node_match.found(), node_match.hinted)).collect()
    }

    /// A question about one of several twins has two parts: what to do, and which one.
    fn measure_pairs(&self, at: usize, node_matches: &[(&TermMatch, NodeMatch)], signals: &mut Signals) {
        let strongest = |part: &dyn Fn(&TermMatch, &NodeMatch) -> f32| {
            best(node_matches.iter().map(|(term_match, node_match)| term_match.weight * part(term_match, node_match)))
        };
        let rest = |node_match: &NodeMatch| 1.0 - node_match.own.max(node_match.as_kind);
        let record = strongest(&|_, node_match| rest(node_match) * node_match.around.record);
        signals[Strongest] = strongest(&|_, node_match| node_match.own);
        signals[StrongestKnown] =
            strongest(&|term_match, node_match| f32::from(term_match.term.is_known()) * node_match.own);
        signals[Rarest] = strongest(&|term_match, node_match| node_match.own / term_match.holders as f32);
        signals[RarestUnheard] =
            strongest(&|it, node_match| f32::from(it.is_unheard) * node_match.own / it.holders as f32);
        signals[OwnAndRecord] = signals[Strongest] * record;
        signals[OwnAndSection] =
            signals[Strongest] * strongest(&|_, node_match| rest(node_match) * node_match.around.section);
        signals[HintedAndRecord] =
            record * strongest(&|_, node_match| node_match.own.max(node_match.hinted).max(node_match.as_kind));

        let asks_kind = |(term_match, node_match): &(&TermMatch, NodeMatch)| {
            node_match.own == 0.0 && term_match.term.kinds().iter().any(Kind::is_of_control)
        };
        let is_of_kind = node_matches.iter().any(|(_, node_match)| node_match.as_kind > 0.0);
        signals[OfKind] = f32::from(is_of_kind);
        signals[OfOtherKind] = f32::from(!is_of_kind && node_matches.iter().any(asks_kind));
        signals[KindAndAround] =
            signals[OfKind] * strongest(&|_, node_match| rest(node_match) * node_match.around.best());

        let entry = &self.index.entries[at];
        let is_in_place = node_matches.iter().any(|(term_match, _)| term_match.counts_to(entry));
        signals[InPlace] = f32::from(is_in_place);
        signals[UntoldTwin] = f32::from(entry.twins > 0 && record < 0.2 && !is_in_place);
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
                let similarity = best(self.term_matches.iter().map(|term_match| term_match.similarity[id]));
                // A number that nobody asked for is usually a badge.
                let weight = if term.is_number() && similarity == 0.0 { 0.2 } else { term.weight };
                mentioned += weight * similarity;
                said += weight;
            }
            mentioned / said
        }))
    }

    /// The weightiest known term of its first wording that the question does not have.
    fn label_gap(&self, node: usize) -> f32 {
        let terms = self.index.entries[node].wordings.iter().take(1).flat_map(|(_, terms)| terms);
        best(terms.filter(|&&id| self.index.lexicon.terms[id].is_known()).map(|&id| {
            let similarity = best(self.term_matches.iter().map(|term_match| term_match.similarity[id]));
            self.index.lexicon.terms[id].weight * (1.0 - similarity)
        }))
    }

    fn adjacency(&self, node: usize) -> f32 {
        let pairs = self.index.entries[node].wordings.iter().flat_map(|(_, terms)| terms.windows(2));
        best(pairs.flat_map(|pair| {
            let telling =
                self.term_matches.windows(2).filter(|term_matches| term_matches.iter().any(TermMatch::is_significant));
            telling
                .map(move |term_matches| term_matches[0].similarity[pair[0]].min(term_matches[1].similarity[pair[1]]))
        }))
    }
}

fn measure_shares(node_matches: &[(&TermMatch, NodeMatch)], signals: &mut Signals) {
    let counted = || {
        node_matches.iter().filter(|(term_match, node_match)| term_match.is_significant() || node_match.found() > 0.0)
    };
    let asked = counted().map(|(term_match, _)| term_match.weight).sum::<f32>().max(f32::EPSILON);
    for (term_match, node_match) in counted() {
        let (found, rest) = (node_match.found(), 1.0 - node_match.own.max(node_match.as_kind));
        let parts = [
            (OwnShare, node_match.own),
            (ExactShare, f32::from(node_match.own >= 0.9)),
            (Share, found),
            (HintedShare, found.max(node_match.hinted)),
            (WishShare, node_match.hinted),
            (RecordShare, rest * node_match.around.record),
            (SectionShare, rest * node_match.around.section),
            (BesideShare, rest * node_match.around.beside),
            (Missed, (term_match.in_page - found.max(node_match.hinted)).max(0.0)),
        ];
        for (signal, part) in parts {
            signals[signal] += term_match.weight * part / asked;
        }
    }
    signals[ShareSquared] = signals[Share].powi(2);
    signals[Amount] = (asked * signals[Share]).ln_1p();
}

fn measure_gaps(node_matches: &[(&TermMatch, NodeMatch)], signals: &mut Signals) {
    for (term_match, node_match) in node_matches {
        // The surroundings count in full here: a term that they hold is accounted for.
        let found = node_match.found().max(node_match.around.record).max(node_match.around.section);
        let gap = term_match.weight * (1.0 - found.max(node_match.hinted));
        signals[Gaps] += gap / 3.0;
        signals.raise(Gap, gap);
        signals.raise(GapBesidesSubject, (1.0 - term_match.in_subject) * gap);
        signals[GapsBesidesSubject] += (1.0 - term_match.in_subject) * gap / 3.0;
        signals.raise(KnownGap, f32::from(term_match.term.is_known()) * gap);
        signals.raise(PageGap, term_match.in_page * gap);
        let unknown = f32::from(!term_match.term.is_known()) * term_match.weight * (1.0 - term_match.in_page);
        signals.raise(OwnAndUnknown, signals[Strongest] * unknown);
    }
}

fn measure_places(node_matches: &[(&TermMatch, NodeMatch)], signals: &mut Signals) {
    for (term_match, node_match) in node_matches {
        let Some(place) = term_match.places().next() else { continue };
        let [there, elsewhere] =
            if matches!(place, Place::Coloured(_)) { [OfHue, OfOtherHue] } else { [There, Elsewhere] };
        signals[there] += node_match.as_place;
        signals.raise(elsewhere, 1.0 - node_match.own.max(node_match.as_place / 0.9));
    }
}
