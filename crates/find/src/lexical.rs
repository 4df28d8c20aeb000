//! The signals that come from words alone: the question's against each node's.

use crate::concepts::{CONCEPTS, ConceptMatch};
use crate::embeddings::ComparedTerm;
use crate::index::Index;
use crate::phonetic;
use crate::signals::{Signal::*, Signals};
use crate::term_matches::{Surroundings, TermMatch, best};
use crate::terms::{Term, Tolerance};
use crate::vocabulary::Kind;
use guide_protocol::similarity::MOST_TERMS;

/// The precision of a control with no words, which neither matches the question nor contradicts it.
const WORDLESS_PRECISION: f32 = 0.6;

pub(crate) struct LexicalMatcher<'a> {
    index: &'a Index,
    term_matches: Vec<TermMatch<'a>>,
    /// How well the question matches each concept.
    concept_matches: Vec<ConceptMatch>,
}

/// How well one term of the question matches one node. Each field runs from 0 to 1.
struct NodeMatch {
    own: f32,
    as_kind: f32,
    around: Surroundings,
    hinted: f32,
}

impl NodeMatch {
    fn found(&self) -> f32 {
        self.own.max(self.as_kind).max(self.around.best())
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
        Self { index, term_matches, concept_matches: CONCEPTS.matched_by(terms) }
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
        signals[Unknown] =
            self.significant().map(|term_match| term_match.weight * (1.0 - term_match.in_page)).sum::<f32>() / asked;
        signals[Asked] = asked.ln_1p();
        signals[AnyWish] = best(self.concept_matches.iter().map(|concept| concept.nearest));
        signals
    }

    fn node_match(&self, position: usize, at: usize) -> NodeMatch {
        let term_match = &self.term_matches[position];
        let own = term_match.in_node[at];
        let as_kind = if term_match.names_kind_of(&self.index.snapshot.nodes[at]) { 0.9 } else { 0.0 };
        let hint =
            |&(concept, fit): &(usize, f32)| fit * self.concept_matches[concept].hints.get(position).unwrap_or(&0.0);
        NodeMatch {
            own,
            as_kind,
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
        let node_matches: Vec<(&TermMatch, NodeMatch)> = self
            .term_matches
            .iter()
            .enumerate()
            .map(|(position, term_match)| (term_match, self.node_match(position, at)))
            .collect();
        measure_shares(&node_matches, signals);
        let significant: Vec<_> =
            node_matches.into_iter().filter(|(term_match, _)| term_match.is_significant()).collect();
        self.measure_pairs(at, &significant, signals);
        measure_gaps(&significant, signals);

        let entry = &self.index.entries[at];
        let has_own = signals[OwnShare] > 0.1;
        let is_named = has_own || signals[OfKind] > 0.0;
        signals[Wish] = best(entry.concepts.iter().map(|&(concept, fit)| fit * self.concept_matches[concept].nearest));
        signals[WishSquared] = signals[Wish].powi(2);
        signals[OnlyAround] = f32::from(!is_named) * signals[Share];
        signals[Precision] = self.precision(at);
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
        let mut kinds = node_matches.iter().flat_map(|(term_match, _)| term_match.term.kinds());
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
                let similarity = best(self.term_matches.iter().map(|term_match| term_match.similarity[id]));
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
        signals.raise(KnownGap, f32::from(term_match.term.is_known()) * gap);
        signals.raise(PageGap, term_match.in_page * gap);
        let unknown = f32::from(!term_match.term.is_known()) * term_match.weight * (1.0 - term_match.in_page);
        signals.raise(OwnAndUnknown, signals[Strongest] * unknown);
    }
}
