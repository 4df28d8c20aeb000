//! The questions in `lab/ask/`, each put to Ask, and how often its first quote holds the answer.

use std::path::Path;

use anyhow::{Context, Result};
use guide_embeddings::Embedder;
use guide_find::explain::Quoting;
use guide_find::{Candidate, Leaders, Signals};
use guide_page::snapshot::folds;
use guide_protocol::similarity::Comparison;

use crate::fit::Example;
use crate::saved;
use crate::tally::Tally;

/// In percent. They hold with embeddings.
const QUOTED: f32 = 85.0;
const ADMITTED: f32 = 80.0;

#[derive(Clone)]
pub struct Trial {
    question: String,
    /// A quote is right if it holds any. There are none if the page does not say.
    answers: Vec<String>,
    quoting: Quoting,
    /// The candidates whose quotes are right.
    right: Vec<usize>,
}

fn holds(quote: &str, answers: &[String]) -> bool {
    let quote = squeezed(quote);
    answers.iter().any(|answer| quote.contains(answer))
}

/// The spaces and bullets between a quote's parts are not the page's.
fn squeezed(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Every question by words alone, and every one with embeddings. `pages` is the folder that `./dev bench ask` saved.
pub fn trials(questions: &Path, pages: &Path, embedder: &mut Embedder) -> Result<[Vec<Trial>; 2]> {
    let text = std::fs::read_to_string(questions).with_context(|| format!("cannot read {}", questions.display()))?;
    let (mut by_words, mut by_embeddings) = (Vec::new(), Vec::new());
    for block in text.split("\n@ ").skip(1) {
        let (name, lines) = block.split_once('\n').unwrap_or((block, ""));
        let file = pages.join(name.trim()).with_extension("json");
        let page =
            saved::page(&file).with_context(|| format!("cannot use {}; run `./dev bench ask`", file.display()))?;
        let folds = folds(&page.raw);
        for (question, answers) in lines.lines().filter_map(|line| line.split_once(" | ")) {
            let answers: Vec<String> = answers.split(" | ").map(squeezed).filter(|it| !it.is_empty()).collect();
            let quoting = Quoting::new(&page.snapshot, &folds, question);
            let nodes = quoting.candidates().iter().map(|it| it.node);
            let right = nodes.filter(|&at| holds(&quoting.text(at), &answers)).collect();
            let mut trial = Trial { question: question.to_owned(), answers, quoting, right };
            by_words.push(trial.clone());
            let comparison =
                Comparison { question: trial.question.clone(), texts: trial.quoting.texts(), ..Default::default() };
            embedder.embed(&comparison.texts, || true)?;
            trial.quoting.add_similarities(embedder.compare(&comparison)?.texts.into_iter());
            by_embeddings.push(trial);
        }
    }
    Ok([by_words, by_embeddings])
}

impl Example for Trial {
    /// Most of the unanswerable questions are traps that share words with the page, which few real ones are.
    const MATCHES: &str = "OwnShare ExactShare Share ShareSquared SectionShare Amount OwnAndSection BagShare BagDeviation Score Lead LogLead";

    fn candidates(&self) -> &[Candidate] {
        self.quoting.candidates()
    }

    fn leaders(&self, rank: &Signals) -> Option<Leaders> {
        self.quoting.leaders(rank)
    }

    fn is_absent(&self) -> bool {
        self.answers.is_empty()
    }

    fn is_target(&self, node: usize) -> bool {
        self.right.contains(&node)
    }
}

/// Says whether every bar was met.
pub fn report(trials: &[Vec<Trial>; 2], lists_misses: bool) -> bool {
    let mut is_met = true;
    for (name, trials) in ["words", "embeddings"].into_iter().zip(trials) {
        let [mut quoted, mut among, mut silent, mut admitted] = [Tally::default(); 4];
        for trial in trials {
            let quotes = trial.quoting.best();
            let is_right = quotes.first().map_or(trial.is_absent(), |quote| holds(&quote.text, &trial.answers));
            if trial.is_absent() {
                admitted.count(is_right);
            } else {
                quoted.count(is_right);
                among.count(quotes.iter().any(|quote| holds(&quote.text, &trial.answers)));
                silent.count(quotes.is_empty());
            }
            if lists_misses && !is_right {
                let first = quotes.first().map_or("", |quote| &quote.text);
                println!("{name}: {:?} ({} right): {first:.100}", trial.question, trial.right.len());
            }
        }
        println!(
            "{name}: some quote holds the answer {:.1}%, and none is shown {:.1}%",
            among.percent(),
            silent.percent()
        );
        let holds = quoted.at_least(QUOTED, &format!("{name}: the first quote holds the answer"))
            & admitted.at_least(ADMITTED, &format!("{name}: admits that there is none"));
        is_met &= holds || name == "words";
    }
    is_met
}
