//! The `browser-guide` command. Results go to standard output, and all else to standard error.

mod doctor;
mod failure;
mod init;
mod login;
mod microphones;
mod models;
mod transcribe;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use login::{Login, ProviderName};
use transcribe::Transcribe;

/// Sets up and checks the helper behind the Browser Guide extension.
#[derive(Parser)]
#[command(name = "browser-guide", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Register the helper with your browsers, so that you can ask by voice
    Init {
        /// Register it only for the browser that is started with this --user-data-dir
        #[arg(long, value_name = "DIR")]
        user_data_dir: Option<PathBuf>,
    },
    /// Connect a model. The key is asked for, or read from standard input
    Login(Login),
    /// Remove a provider's key
    Logout { provider: ProviderName },
    /// Show which engines are connected, and where the page goes
    Doctor {
        /// Also put one short question, with no page of yours, to the engine in use
        #[arg(long)]
        live: bool,
    },
    /// Manage the on-device models
    #[command(subcommand)]
    Models(Models),
    /// List the microphones, or choose one
    #[command(subcommand)]
    Microphones(Microphones),
    /// Print the words spoken in a WAV file
    Transcribe(Transcribe),
}

#[derive(Subcommand)]
enum Microphones {
    /// Show each microphone's id and name, and with a * the chosen one
    List,
    /// Choose one by its id or a part of its name, or `default` for the system's own choice
    Use {
        #[arg(value_name = "NAME")]
        microphone: String,
    },
}

#[derive(Subcommand)]
enum Models {
    /// Show each model, whether it is here, and with a * those in use
    List,
    /// Download models from the Hugging Face Hub, or repair them
    Pull {
        /// With none, the models in use
        #[arg(value_name = "NAME")]
        names: Vec<String>,
    },
    /// Choose the speech model: tiny, base, small, or a ggml file of your own
    Use {
        #[arg(value_name = "NAME|FILE")]
        model: String,
    },
}

fn main() -> ExitCode {
    let result = match Arguments::parse().command {
        Command::Init { user_data_dir } => init::run(user_data_dir),
        Command::Login(login) => login.run(),
        Command::Logout { provider } => login::logout(provider),
        Command::Doctor { live } => doctor::run(live),
        Command::Models(Models::List) => models::list(),
        Command::Models(Models::Pull { names }) => models::pull(&names),
        Command::Models(Models::Use { model }) => models::choose(&model),
        Command::Microphones(Microphones::List) => microphones::list(),
        Command::Microphones(Microphones::Use { microphone }) => microphones::choose(&microphone),
        Command::Transcribe(transcribe) => transcribe.run(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::FAILURE
        }
    }
}
