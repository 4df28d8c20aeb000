//! The `browser-guide` command. Results go to standard output, and all else to standard error.

mod agents;
mod browsers;
mod convert;
mod disk;
mod doctor;
mod failure;
mod host;
mod init;
mod layout;
mod login;
mod microphones;
mod models;
mod purge;
mod receipt;
mod registry;
mod transcribe;
mod uninstall;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use agents::{Mcp, Notes};
use convert::Convert;
use doctor::Doctor;
use failure::{Failure, print};
use init::Init;
use layout::COMMAND;
use login::{Login, ProviderName};
use transcribe::Transcribe;
use uninstall::Uninstall;

/// Sets up and checks the helper behind the Browser Guide extension.
#[derive(Parser)]
#[command(name = COMMAND, bin_name = COMMAND, version, propagate_version = true)]
#[command(after_help = "Start with `browser-guide init`. When something does not work, run `browser-guide doctor`.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Install or upgrade the helper and the extension, and register the helper with your browsers
    Init(Init),
    /// Check every link from the browser to the model, and say how to mend what is broken
    Doctor(Doctor),
    /// Remove what `init` made
    Uninstall(Uninstall),
    /// Connect a model. The key is asked for, or read from standard input
    Login(Login),
    /// Remove a provider's key
    Logout {
        /// Whose key to remove
        provider: ProviderName,
    },
    /// Manage the on-device models
    #[command(subcommand)]
    Models(Models),
    /// List the microphones, or choose one
    #[command(subcommand)]
    Microphones(Microphones),
    /// Print the words spoken in a WAV file
    Transcribe(Transcribe),
    /// Serve the shared page, notes and recordings to a coding agent, over standard input and output
    Mcp(Mcp),
    /// Print the notes that you share with agents
    Notes(Notes),
    /// Print a recording in another format
    Convert(Convert),
    /// Print the script that completes this command in a shell
    #[command(after_help = "Example, for ~/.bashrc:\n  source <(browser-guide completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

#[derive(Subcommand)]
enum Microphones {
    /// Show each microphone's id and name, and with a * the chosen one
    List,
    /// Choose one by its id or a part of its name, or `default` for the system's own choice
    Use {
        /// As `microphones list` shows it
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
        /// A name from `models list`, or a path
        #[arg(value_name = "NAME|FILE")]
        model: String,
    },
}

fn main() -> ExitCode {
    guide_speech::prepare_process();
    run(Arguments::parse().command).unwrap_or_else(|failure| {
        eprintln!("{failure}");
        ExitCode::FAILURE
    })
}

fn run(command: Command) -> Result<ExitCode, Failure> {
    match command {
        Command::Doctor(doctor) => return doctor.run(),
        Command::Mcp(mcp) => return mcp.run(),
        Command::Notes(notes) => return notes.run(),
        Command::Init(init) => init.run(),
        Command::Uninstall(uninstall) => uninstall.run(),
        Command::Login(login) => login.run(),
        Command::Logout { provider } => login::logout(provider),
        Command::Models(Models::List) => models::list(),
        Command::Models(Models::Pull { names }) => models::pull(&names),
        Command::Models(Models::Use { model }) => models::choose(&model),
        Command::Microphones(Microphones::List) => microphones::list(),
        Command::Microphones(Microphones::Use { microphone }) => microphones::choose(&microphone),
        Command::Transcribe(transcribe) => transcribe.run(),
        Command::Convert(convert) => convert.run(),
        Command::Completions { shell } => print_completions(shell),
    }
    .map(|()| ExitCode::SUCCESS)
}

fn print_completions(shell: Shell) -> Result<(), Failure> {
    // The generator panics if its reader has gone, so it is not given standard output.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), COMMAND, &mut script);
    print(String::from_utf8_lossy(&script).trim_end())
}
