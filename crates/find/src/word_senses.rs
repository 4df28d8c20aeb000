//! The signals that come from the word vectors.

use crate::candidate::{Candidate, spread};
use crate::index::Index;
use crate::signals::Signal::*;
use crate::term_matches::{TermMatch, best};
use crate::terms::TermId;
use crate::word_vectors::Vector;
use guide_protocol::similarity::MOST_TERMS;

pub(crate) fn measure(index: &Index, term_matches: &[TermMatch], candidates: &mut [Candidate]) {
    let question = Vector::sum(term_matches.iter().map(|it| it.term.vector()));
    let cosine = |terms: &[TermId]| index.lexicon.vector(terms).cosine(&question);
    let wordings = |node: usize| index.entries[node].wordings.iter().map(|(_, terms)| &terms[..]);
    spread(candidates, [Bag, BagDeviation, BagBehind], |it| wordings(it.node).filter_map(cosine).reduce(f32::max));
    spread(candidates, [BagAround, BagAroundDeviation, BagAroundBehind], |candidate| {
        let nodes = [candidate.node].into_iter().chain(index.context(candidate.node));
        index.lexicon.vector(nodes.filter_map(|node| wordings(node).next()).flatten()).cosine(&question)
    });

    let significant: Vec<_> = term_matches.iter().filter(|it| it.is_significant()).take(MOST_TERMS).collect();
    let asked = significant.iter().map(|it| it.weight).sum::<f32>().max(f32::EPSILON);
    for (position, term_match) in significant.into_iter().enumerate() {
        let senses: Vec<f32> = index.lexicon.terms.iter().map(|other| term_match.term.sense(other)).collect();
        for Candidate { node, signals, found } in candidates.iter_mut() {
            let (sense, found) = (best(wordings(*node).flatten().map(|&id| senses[id])), found[position].0);
            signals[BagShare] += term_match.weight * sense.max(found) / asked;
            signals.raise(BagAdds, term_match.weight * sense * (1.0 - found));
            signals.raise(BagGap, term_match.weight * (1.0 - sense.max(found)));
        }
    }
}
