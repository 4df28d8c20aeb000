//! A page with its questions, and each question put to Find.

use std::path::Path;

use anyhow::Result;
use guide_embeddings::Embedder;
use guide_find::{Candidate, Index, Leaders, Search, Signals};

use crate::fit::Example;
use crate::graph::State;
use crate::questions::{self, Question};
use crate::saved;

pub struct Page {
    pub index: Index,
    pub questions: Vec<Question>,
}

/// `set` is a file of `lab/questions/`, or a folder that `./dev bench find` saved.
pub fn pages(set: &Path) -> Result<Vec<Page>> {
    let page = |snapshot, questions| Page { index: Index::new(snapshot), questions };
    if set.is_dir() {
        return Ok(saved::read(set)?.into_iter().map(|it| page(it.snapshot.into(), it.questions)).collect());
    }
    let of_state = |(state, questions): (State, _)| page(state.snapshot().into(), questions);
    Ok(questions::read(set)?.into_iter().map(of_state).collect())
}

pub struct Trial<'a> {
    pub page: &'a Page,
    pub question: &'a Question,
    pub search: Search,
}

/// Every question by words alone, and every one with embeddings.
pub fn trials<'a>(pages: &'a [Page], embedder: &mut Embedder) -> Result<[Vec<Trial<'a>>; 2]> {
    let (mut by_words, mut by_embeddings) = (Vec::new(), Vec::new());
    for (page, question) in pages.iter().flat_map(|page| page.questions.iter().map(move |it| (page, it))) {
        let mut search = Search::new(&page.index, &question.text, false);
        by_words.push(Trial { page, question, search: search.clone() });
        let comparison = search.comparison(&page.index);
        embedder.embed(&comparison.texts, || true)?;
        search.add_similarities(&page.index, &embedder.compare(&comparison)?);
        by_embeddings.push(Trial { page, question, search });
    }
    Ok([by_words, by_embeddings])
}

impl Trial<'_> {
    fn targets(&self) -> impl Iterator<Item = usize> {
        self.question.targets.iter().flatten().copied()
    }
}

impl Example for Trial<'_> {
    fn candidates(&self) -> &[Candidate] {
        self.search.candidates()
    }

    fn leaders(&self, rank: &Signals) -> Option<Leaders> {
        self.search.leaders(&self.page.index, rank)
    }

    fn is_absent(&self) -> bool {
        self.question.targets.is_none()
    }

    /// The questions were written to be hard. People use a control's own words about three times as often as they do.
    fn importance(&self) -> f32 {
        match &*self.question.kind {
            "paraphrase" | "context" | "icon" | "place" | "lang" | "absent" => 1.0,
            _ => 3.0,
        }
    }

    /// Whether the node is a right answer, or a link to the same place as one.
    fn is_target(&self, node: usize) -> bool {
        let nodes = &self.page.index.snapshot().nodes;
        let destination = nodes[node].destination;
        self.targets()
            .any(|target| target == node || (destination.is_some() && destination == nodes[target].destination))
    }

    /// Whether the node's beacon would be where that of a right answer is. The items of a closed menu share one.
    fn is_right(&self, node: usize) -> bool {
        let beacon = |node: usize| self.page.index.hit(node).target;
        self.is_target(node) || self.targets().any(|target| beacon(target) == beacon(node))
    }
}
