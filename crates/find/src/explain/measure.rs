//! The signals of each sentence that need no helper.

use super::sentences::{Sentence, Sentences};
use crate::candidate::{Candidate, spread};
use crate::concepts::CONCEPTS;
use crate::signals::{Signal::*, Signals};
use crate::term_matches::best;
use crate::terms::{Lexicon, Term, TermId, Tolerance};
use crate::word_vectors::Vector;

const HOW_MUCH: &str =
    "how much, how many, cuanto, cuantos, cuantas, combien, wieviel, quanto, quantos, quanti, сколько, 多少, 얼마";
const NUMBERS: &str =
    "one two three four five six seven eight nine ten twelve twenty thirty hundred thousand once twice half";
const COUNT_FOR_HOW_MUCH: f32 = 0.8;

/// Gives a candidate for each sentence that says more than the question does, and for each term of the page how well
/// it matches any of the question's.
pub(super) fn candidates(page: &Sentences, lexicon: &Lexicon, question: &[&Term]) -> (Vec<Candidate>, Vec<f32>) {
    let candidate = |node| Candidate { node, signals: Signals::default(), found: Vec::new() };
    let mut candidates: Vec<Candidate> = (0..page.all.len()).map(candidate).collect();
    let mut matched = vec![0.0_f32; lexicon.terms.len()];
    let (mut asked, mut unknown, mut unheard) = (f32::EPSILON, 0.0, 0.0);
    let heading = |sentence: &Sentence| sentence.heading.map_or(&[][..], |at| &page.headings[at].1);
    let is_count = |term: &Term| term.is_number() || NUMBERS.split(' ').any(|number| number == term.text);
    for (at, term) in question.iter().enumerate().filter(|(_, term)| !term.is_filler()) {
        let tolerance = Tolerance { typos: !term.is_known() && !lexicon.has(&term.text), mishearing: false };
        let mut similarity: Vec<f32> = lexicon.terms.iter().map(|other| term.similarity(other, tolerance)).collect();
        let senses: Vec<f32> = lexicon.terms.iter().map(|other| term.sense(other)).collect();
        for (matched, (similarity, sense)) in matched.iter_mut().zip(similarity.iter().zip(&senses)) {
            *matched = best([*matched, *similarity, *sense].into_iter());
        }
        // The answer to "how long" has a number, and seldom the word "long".
        if HOW_MUCH.split(", ").any(|it| it == term.text) || (at > 0 && question[at - 1].text == "how") {
            for (similarity, _) in similarity.iter_mut().zip(&lexicon.terms).filter(|(_, other)| is_count(other)) {
                *similarity = similarity.max(COUNT_FOR_HOW_MUCH);
            }
        }
        let within = |terms: &[TermId], values: &[f32]| best(terms.iter().map(|&id| values[id]));
        let own: Vec<f32> = page.all.iter().map(|it| within(&it.terms, &similarity)).collect();
        let holders = own.iter().filter(|found| **found > 0.5).count().max(1) as f32;
        let (weight, in_page) = (term.weight / (1.0 + 0.3 * holders.ln()), best(similarity.iter().copied()));
        asked += weight;
        unknown += weight * (1.0 - in_page);
        unheard += weight * (1.0 - in_page) * f32::from(!CONCEPTS.knows(term));
        for ((Candidate { signals, .. }, sentence), &own_match) in candidates.iter_mut().zip(&page.all).zip(&own) {
            let beside = best(own[sentence.quoted.clone()].iter().copied());
            let (lead, section) = (within(&sentence.lead, &similarity), within(heading(sentence), &similarity));
            let found = best([beside, lead, section].into_iter());
            let sense = within(&sentence.terms, &senses).max(within(heading(sentence), &senses));
            let parts = [
                (OwnShare, own_match),
                (ExactShare, f32::from(own_match >= 0.9)),
                (Share, found),
                (BesideShare, beside - own_match),
                (RecordShare, lead * (1.0 - own_match)),
                (SectionShare, section),
                (Missed, in_page - found),
                (BagShare, found.max(sense)),
            ];
            for (signal, part) in parts {
                signals[signal] += weight * part;
            }
            signals.raise(Rarest, term.weight * own_match / holders);
            signals.raise(Gap, weight * (1.0 - found));
            signals.raise(PageGap, weight * (in_page - found));
            signals.raise(BagAdds, weight * sense * (1.0 - found));
            signals.raise(BagGap, weight * (1.0 - found.max(sense)));
        }
    }
    for (Candidate { signals, .. }, sentence) in candidates.iter_mut().zip(&page.all) {
        signals[Amount] = signals[Share].ln_1p();
        for share in [OwnShare, ExactShare, Share, BesideShare, RecordShare, SectionShare, Missed, BagShare] {
            signals[share] /= asked;
        }
        signals[ShareSquared] = signals[Share].powi(2);
        signals[OpensSection] = f32::from(sentence.opens_section);
        signals[OwnAndSection] = signals[OpensSection] * signals[SectionShare];
        signals[HasNumber] = f32::from(sentence.terms.iter().any(|&id| lexicon.terms[id].is_number()));
        signals[IsInTable] = f32::from(sentence.is_row);
        signals[Length] = (sentence.terms.len() as f32).ln_1p();
        signals[Area] =
            (page.all[sentence.quoted.clone()].iter().map(|it| it.terms.len()).sum::<usize>() as f32).ln_1p();
        signals[Constant] = 1.0;
        signals[Unknown] = unknown / asked;
        signals[Unheard] = unheard / asked;
        signals[Asked] = asked.ln_1p();
        signals[ControlCount] = (page.all.len() as f32).ln_1p() / 5.0;
    }
    // A passage that only repeats the question answers nothing.
    let adds = |&id: &TermId| matched[id] < 0.9 && !lexicon.terms[id].is_filler();
    candidates.retain(|it| page.all[page.all[it.node].quoted.clone()].iter().flat_map(|it| &it.terms).any(adds));
    let question = Vector::sum(question.iter().map(|term| term.vector()));
    spread(&mut candidates, [Bag, BagDeviation, BagBehind], |it| {
        lexicon.vector(&page.all[it.node].terms).cosine(&question)
    });
    spread(&mut candidates, [BagAround, BagAroundDeviation, BagAroundBehind], |it| {
        lexicon.vector(heading(&page.all[it.node]).iter().chain(&page.all[it.node].lead)).cosine(&question)
    });
    (candidates, matched)
}
