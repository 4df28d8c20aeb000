//! Runs Find natively on the sets in `lab/`, to score it and to fit it. It is for developers, and is not shipped.

mod ask;
mod crawl;
mod fit;
mod graph;
mod import;
mod journeys;
mod live;
mod model;
mod questions;
mod saved;
mod score;
mod simulator;
mod tally;
mod trial;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use guide_find::weights::{self, COLUMNS, JOURNEY_COLUMNS};
use guide_page::raw::RawPage;

use model::embedder;

/// A set is a file of `lab/questions/`, or a folder that `./dev bench find` saved.
#[derive(Parser)]
enum Command {
    /// Print how often Find is right, by words alone and with embeddings
    Score {
        #[arg(required = true)]
        sets: Vec<PathBuf>,
        /// Print each miss too. Leave this off for a set that is held out
        #[arg(long)]
        misses: bool,
    },
    /// Print a new crates/find/src/weights.tsv
    Fit {
        #[arg(required = true)]
        sets: Vec<PathBuf>,
    },
    /// Print how often Ask quotes the answer. PAGES is the folder that `./dev bench ask` saved
    ScoreAsk {
        questions: PathBuf,
        pages: PathBuf,
        /// Print each miss too. Leave this off for a set that is held out
        #[arg(long)]
        misses: bool,
    },
    /// Print a new crates/find/src/explain/weights.tsv
    FitAsk { questions: PathBuf, pages: PathBuf },
    /// Print how often a journey's leg is right, with each half of the apps scored by a fit on the other
    ScoreLegs {
        #[arg(required = true)]
        goals: Vec<PathBuf>,
        #[arg(long)]
        misses: bool,
    },
    /// Print a new crates/find/src/journey/weights.tsv
    FitLegs {
        #[arg(required = true)]
        goals: Vec<PathBuf>,
    },
    /// Follow whole journeys over saved states of running apps. A state that is not saved yet is fetched, which takes a second
    Simulate(simulator::Options),
    /// For training: turn each line of standard input into its stems, with tabs between them
    Stems,
    /// List the states of a graph, or print the nodes of some
    Show { graph: PathBuf, states: Vec<String> },
    /// Check a file of questions against its graph, and count its kinds
    Check { questions: PathBuf },
    /// Write a saved folder as a file of questions, with its graph
    Import { folder: PathBuf, questions: PathBuf },
    /// For the crawler: turn each line of raw tree on standard input into a state and its moves
    Visit,
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn with_trials<T>(sets: &[PathBuf], work: impl FnOnce([Vec<trial::Trial>; 2]) -> T) -> Result<T> {
    let pages = sets.iter().map(|set| trial::pages(set)).collect::<Result<Vec<_>>>()?;
    let pages: Vec<trial::Page> = pages.into_iter().flatten().collect();
    Ok(work(trial::trials(&pages, &mut embedder()?)?))
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Score { sets, misses } => {
            if !with_trials(&sets, |trials| score::report(&trials, misses))? {
                return Ok(ExitCode::FAILURE);
            }
        }
        Command::Fit { sets } => {
            let weights = with_trials(&sets, |trials| trials.each_ref().map(|trials| fit::weights(trials)))?;
            print!("{}", weights::text(&weights, COLUMNS));
        }
        Command::ScoreAsk { questions, pages, misses } => {
            if !ask::report(&ask::trials(&questions, &pages, &mut embedder()?)?, misses) {
                return Ok(ExitCode::FAILURE);
            }
        }
        Command::FitAsk { questions, pages } => {
            let weights = ask::trials(&questions, &pages, &mut embedder()?)?.map(|trials| fit::weights(&trials));
            print!("{}", weights::text(&weights, COLUMNS));
        }
        Command::ScoreLegs { goals, misses } => {
            journeys::report(&journeys::trials(&journeys::pages(&goals)?, &mut embedder()?)?, misses);
        }
        Command::FitLegs { goals } => {
            let weights = journeys::fit(&journeys::trials(&journeys::pages(&goals)?, &mut embedder()?)?, |_| true);
            print!("{}", weights::text(&weights, JOURNEY_COLUMNS));
        }
        Command::Simulate(options) => simulator::report(&options)?,
        Command::Stems => {
            for line in std::io::stdin().lines() {
                println!("{}", guide_find::stems(&line?).join("\t"));
            }
        }
        Command::Show { graph, states } => {
            for state in graph::read(&graph)? {
                if states.is_empty() {
                    writeln!(std::io::stdout(), "{}", state.summary())?;
                } else if states.contains(&state.id) {
                    writeln!(std::io::stdout(), "{}", state.listing())?;
                }
            }
        }
        Command::Check { questions } => {
            let mut kinds = BTreeMap::new();
            for question in questions::read(&questions)?.into_iter().flat_map(|(_, questions)| questions) {
                *kinds.entry(question.kind).or_insert(0) += 1;
            }
            println!("{} questions: {kinds:?}", kinds.values().sum::<usize>());
        }
        Command::Import { folder, questions } => import::write(&saved::read(&folder)?, &questions)?,
        Command::Visit => {
            for line in std::io::stdin().lines() {
                println!("{}", serde_json::to_string(&crawl::visit(&RawPage::from_json(&line?)?))?);
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
