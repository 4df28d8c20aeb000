//! Runs Find natively on pages that `./dev bench find` saved, so that an experiment takes seconds.
//! It is for developers, and is not shipped.

mod fit;
mod saved;
mod score;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use guide_embeddings::Embedder;
use guide_models::EMBEDDING_MODEL;

#[derive(Parser)]
enum Command {
    /// Print how often Find is right, by words alone and with embeddings
    Score {
        #[arg(required = true)]
        folders: Vec<PathBuf>,
        /// Print each miss too. Leave this off for a set that is held out
        #[arg(long)]
        misses: bool,
    },
    /// Print a new crates/find/src/weights.tsv
    Fit {
        #[arg(required = true)]
        folders: Vec<PathBuf>,
    },
}

fn main() -> ExitCode {
    run(Command::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(command: Command) -> Result<ExitCode> {
    let (Command::Score { folders, .. } | Command::Fit { folders }) = &command;
    let pages = folders.iter().map(|folder| saved::read(folder)).collect::<Result<Vec<_>>>()?;
    let pages: Vec<saved::Page> = pages.into_iter().flatten().collect();
    let model = EMBEDDING_MODEL.locate(&guide_paths::models_folder()?).ok();
    let model = model.context("the embedding model is missing\n\nhint: run `browser-guide models pull`")?;
    guide_embeddings::prepare(&model)?;
    let trials = saved::trials(&pages, &mut Embedder::load(&model)?)?;
    match command {
        Command::Score { misses, .. } => {
            Ok(if score::report(&trials, misses) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        }
        Command::Fit { .. } => {
            print!("{}", guide_find::weights::table(&trials.each_ref().map(|trials| fit::weights(trials))));
            Ok(ExitCode::SUCCESS)
        }
    }
}
