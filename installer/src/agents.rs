//! `mcp` and `notes`. Both hand over to `mcp-server`, which links no network client.

use std::process::{Command, ExitCode};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use guide_protocol::registration::{Client, registration};

use crate::failure::{Failure, print};
use crate::layout::{COMMAND, MCP_SERVER, System, as_text, beside_us};
use crate::login::store;

#[derive(clap::Args)]
#[command(after_help = "An agent starts this itself. Example:\n  browser-guide mcp --print-config claude")]
pub struct Mcp {
    /// Print how to register the server with this agent, and start nothing
    #[arg(long, value_name = "AGENT", value_parser = clients())]
    print_config: Option<Client>,
}

fn clients() -> impl TypedValueParser<Value = Client> {
    PossibleValuesParser::new(["claude", "codex", "cursor", "vscode"]).try_map(|name| name.parse::<Client>())
}

impl Mcp {
    pub fn run(self) -> Result<ExitCode, Failure> {
        let Some(client) = self.print_config else { return hand_over(&[]) };
        // Whatever is running now may be in a cache that npx will clear.
        let command = System::current()?.stable().program(COMMAND);
        if !command.is_file() {
            let cause = format!("there is no {} for an agent to start", command.display());
            return Err(Failure::new(cause, "run `browser-guide init` first"));
        }
        if let Some(file) = client.file() {
            eprintln!("Add this to {file}:");
        }
        print(registration(client, as_text(&command)?).trim_end()).map(|()| ExitCode::SUCCESS)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Turn on \"Share with agents\" in the panel first.")]
pub struct Notes {
    /// Only the notes of this site, such as example.com
    #[arg(long)]
    site: Option<String>,
    /// Print them as JSON
    #[arg(long)]
    json: bool,
    /// Delete the copy that agents read. The notes in your browser stay
    #[arg(long, conflicts_with_all = ["site", "json"])]
    clear: bool,
}

impl Notes {
    pub fn run(self) -> Result<ExitCode, Failure> {
        if self.clear {
            return clear_notes().map(|()| ExitCode::SUCCESS);
        }
        let site = self.site.iter().flat_map(|site| ["--site", site]);
        hand_over(&["notes"].into_iter().chain(site).chain(self.json.then_some("--json")).collect::<Vec<_>>())
    }
}

fn clear_notes() -> Result<(), Failure> {
    print(if store()?.clear_mirror().map_err(Failure::explained)? {
        "Deleted the copy that agents read. A browser that has \"Share with agents\" on will make its own again."
    } else {
        "Nothing is shared with agents."
    })
}

fn hand_over(arguments: &[&str]) -> Result<ExitCode, Failure> {
    let server = beside_us(MCP_SERVER)?;
    become_program(Command::new(&server).args(arguments)).map_err(|error| {
        let hint = "use the command from the npm package or from `./dev build`, which has it beside itself";
        Failure::new(format!("could not start {}: {error}", server.display()), hint)
    })
}

#[cfg(unix)]
fn become_program(command: &mut Command) -> std::io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

#[cfg(not(unix))]
fn become_program(command: &mut Command) -> std::io::Result<ExitCode> {
    Ok(command.status()?.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
