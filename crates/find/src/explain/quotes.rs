//! The passages of a page that answer a question, in the page's own words. Sentences are ranked and judged as Find's
//! controls are.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use super::sentences::{LIST_LIMIT, OF_LABEL, Sentences};
use super::{measure, passages};
use crate::candidate::{Candidate, spread};
use crate::leaders::Leaders;
use crate::signals::{Signal::*, Signals};
use crate::terms::Lexicon;
use crate::weights::QUOTE_WEIGHTS;
use guide_page::raw::ElementId;
use guide_page::sanitize::Clean;
use guide_page::snapshot::{Fold, Snapshot};
use guide_protocol::similarity::Similarity;

/// This many sentences, the likeliest by their words, are compared by embeddings.
const MOST_COMPARED: usize = 300;
const MOST_SHOWN: usize = 3;
/// A further quote is shown if it has this share of the best one's probability.
const SHOWN_RUNNER_UP: f32 = 0.3;
/// From this probability that the page does not say, nothing is quoted.
const UNSAID: f32 = 0.4;
/// By words alone, a sentence that is near to less of the question than this is no answer.
const LEAST_SHARE: f32 = 0.15;
/// From this match to a word of the question, a word of a quote is marked.
const MARKED: f32 = 0.7;

#[derive(Clone, Debug, PartialEq)]
pub struct Quote {
    pub text: Clean,
    /// The words in `text` that were asked about, and the numbers in the sentence that answers.
    pub marks: Vec<Range<usize>>,
    /// The paragraph or row that holds it, or what opens its fold.
    pub element: ElementId,
    pub is_folded: bool,
}

/// It works by words alone. To use embeddings too, have the helper compare [`Quoting::texts`], and give its reply to
/// [`Quoting::add_similarities`].
#[derive(Clone)]
pub struct Quoting {
    page: Rc<Sentences>,
    /// The page's terms that match the question's.
    marked: Vec<String>,
    /// Best first by words alone.
    candidates: Vec<Candidate>,
    has_embeddings: bool,
}

impl Quoting {
    pub fn new(snapshot: &Snapshot, folds: &[Fold], question: &str) -> Self {
        let mut lexicon = Lexicon::default();
        let page = Sentences::of(&passages::all(snapshot, folds), &mut lexicon);
        let (mut candidates, matched) = measure::candidates(&page, &lexicon, &Lexicon::default().question(question));
        candidates.sort_by_cached_key(|it| (-1000.0 * it.signals.weighed(&QUOTE_WEIGHTS[0].rank)) as i32);
        candidates.truncate(MOST_COMPARED);
        let marked =
            lexicon.terms.iter().zip(matched).filter(|(term, matched)| *matched >= MARKED && !term.is_filler());
        let marked = marked.flat_map(|(term, _)| term.text.split(' ').map(str::to_owned)).collect();
        Self { page: Rc::new(page), marked, candidates, has_embeddings: false }
    }

    pub fn retain(&mut self, is_kept: impl Fn(ElementId) -> bool) {
        self.candidates.retain(|it| is_kept(self.page.all[it.node].element));
    }

    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// A sentence and its heading.
    fn texts_of(&self, at: usize) -> [Option<&str>; 2] {
        let sentence = &self.page.all[at];
        [Some(&sentence.text), sentence.heading.map(|heading| &*self.page.headings[heading].0)]
    }

    fn compared(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        self.candidates.iter().flat_map(|it| self.texts_of(it.node)).flatten().filter(|it| seen.insert(*it)).collect()
    }

    /// What to compare with the question by embeddings. The likeliest come first.
    pub fn texts(&self) -> Vec<Clean> {
        self.compared().into_iter().map(|text| Clean::new(text, LIST_LIMIT)).collect()
    }

    /// Takes from `similarities` those that go with [`Quoting::texts`].
    pub fn add_similarities(&mut self, similarities: impl Iterator<Item = Option<Similarity>>) {
        let cosines =
            self.compared().into_iter().zip(similarities).filter_map(|(text, it)| Some((text, it?.direct.value())));
        let cosines: HashMap<&str, f32> = cosines.collect();
        let cosine = |at: usize, part: usize| cosines.get(self.texts_of(at)[part]?).copied();
        let mut candidates = self.candidates.clone();
        spread(&mut candidates, [Embedding, EmbeddingDeviation, EmbeddingBehind], |it| cosine(it.node, 0));
        spread(&mut candidates, [SectionEmbedding, SectionDeviation, SectionBehind], |it| cosine(it.node, 1));
        spread(&mut candidates, [BesideEmbedding, BesideDeviation, BesideBehind], |it| {
            self.page.all[it.node].quoted.clone().filter_map(|other| cosine(other, 0)).reduce(f32::max)
        });
        (self.has_embeddings, self.candidates) = (!cosines.is_empty(), candidates);
    }

    /// Sentences whose quotes hold each other are one answer.
    pub fn leaders(&self, rank: &Signals) -> Option<Leaders> {
        let has_evidence = |signals: &Signals| signals[BagShare] >= LEAST_SHARE || signals[Embedding] > 0.0;
        Leaders::of(&self.candidates, rank, has_evidence, |at, leader| self.page.all[leader].quoted.contains(&at))
    }

    /// The quotes to show, best first. There are none if the page probably does not say.
    pub fn best(&self) -> Vec<Quote> {
        let weights = &QUOTE_WEIGHTS[usize::from(self.has_embeddings)];
        let leaders = self.leaders(&weights.rank).filter(|leaders| leaders.chances(weights).1 < UNSAID);
        let mut shown: Vec<Quote> = Vec::new();
        for quote in leaders.iter().flat_map(|it| it.within(SHOWN_RUNNER_UP)).map(|at| self.quote(at)) {
            let is_new = shown.iter().all(|other| other.element != quote.element && !other.text.contains(&*quote.text));
            shown.extend((is_new && shown.len() < MOST_SHOWN).then_some(quote));
        }
        shown
    }

    /// What would be quoted for a [`Candidate::node`].
    pub fn text(&self, at: usize) -> String {
        self.page.quote(at)
    }

    fn quote(&self, at: usize) -> Quote {
        let sentence = &self.page.all[at];
        let text = Clean::new(&self.text(at), LIST_LIMIT);
        let own = text.find(sentence.text.trim()).map_or(0..0, |start| start..start + sentence.text.len());
        let mut marks: Vec<Range<usize>> = Vec::new();
        let mut lexicon = Lexicon::default();
        let words: Vec<(usize, &str)> = text.unicode_word_indices().collect();
        for (place, &(start, word)) in words.iter().enumerate() {
            // Where a script has no spaces, each character is a word here, and a term is two of them.
            let ends = words[place..].iter().take(2).map(|(start, word)| start + word.len());
            let is_asked = |&end: &usize| matches!(lexicon.read(&text[start..end])[..], [id] if self.marked.contains(&lexicon.terms[id].text));
            let number = (own.contains(&start) && word.starts_with(char::is_numeric)).then_some(start + word.len());
            let Some(end) = number.or(ends.into_iter().find(is_asked)) else { continue };
            match marks.last_mut().filter(|last| last.end + 1 >= start) {
                Some(last) => last.end = last.end.max(end),
                None => marks.push(start..end),
            }
        }
        // The beacon goes on a value, and not on its label.
        let value =
            self.page.all.get(at + 1).filter(|next| next.joint == OF_LABEL && sentence.quoted.contains(&(at + 1)));
        Quote { text, marks, element: value.unwrap_or(sentence).element, is_folded: sentence.is_folded }
    }
}
