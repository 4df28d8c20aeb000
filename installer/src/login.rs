//! `login` and `logout`. A key is never an argument, where other programs could read it.

use std::io::{self, IsTerminal, Read};

use clap::{Args, ValueEnum};
use guide_engines::{Candidate, EngineRegistry};
use guide_protocol::settings::{self, Key, Provider};
use guide_store::Store;

use crate::failure::{Failure, print};

/// Well above any key, in bytes.
const LONGEST_INPUT: u64 = 8192;

#[derive(Clone, Copy, ValueEnum)]
pub enum ProviderName {
    Openai,
    Anthropic,
    Gemini,
    /// Ollama, llama.cpp, LM Studio, speech-to-speech, or any server with OpenAI's chat completions or Realtime
    Compatible,
}

impl From<ProviderName> for Provider {
    fn from(name: ProviderName) -> Self {
        match name {
            ProviderName::Openai => Self::Openai,
            ProviderName::Anthropic => Self::Anthropic,
            ProviderName::Gemini => Self::Gemini,
            ProviderName::Compatible => Self::Compatible,
        }
    }
}

#[derive(Args)]
pub struct Login {
    /// Whose model to connect
    provider: ProviderName,
    /// The address of a compatible server, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", required_if_eq("provider", "compatible"))]
    address: Option<String>,
    /// The workspace for an Anthropic key that belongs to no single one
    #[arg(long, value_name = "ID")]
    workspace: Option<String>,
    /// Take the OpenAI key that Codex holds
    #[arg(long, conflicts_with = "address")]
    from_codex: bool,
    /// Take a copy of the OpenAI key that Crawlio's Browser Guide keeps in the same folder
    #[arg(long, conflicts_with_all = ["address", "from_codex"])]
    from_crawlio: bool,
}

impl Login {
    pub fn run(self) -> Result<(), Failure> {
        let (store, provider) = (store()?, Provider::from(self.provider));
        if self.address.is_some() && provider != Provider::Compatible {
            return Err(Failure::new(
                "--address is only for `compatible`",
                "for the others, set OPENAI_BASE_URL or its kin",
            ));
        }
        if self.workspace.is_some() && provider != Provider::Anthropic {
            return Err(Failure::new("--workspace is only for `anthropic`", "leave it out"));
        }
        let only_openai = |holder: &str, flag: &str| {
            Failure::new(
                format!("{holder} holds only an OpenAI key"),
                format!("run `browser-guide login openai {flag}`"),
            )
        };
        let candidate = match provider {
            Provider::Openai if self.from_codex => block_on(Candidate::from_codex(&store))?,
            Provider::Openai if self.from_crawlio => block_on(Candidate::from_crawlio(&store))?,
            _ if self.from_codex => return Err(only_openai("Codex", "--from-codex")),
            _ if self.from_crawlio => return Err(only_openai("Crawlio", "--from-crawlio")),
            _ => {
                if provider == Provider::Openai
                    && EngineRegistry::load(&store).map_err(Failure::explained)?.offers_crawlio()
                {
                    eprintln!("Crawlio's Browser Guide keeps an OpenAI key here. To use that one, add --from-crawlio.");
                }
                let Self { address, workspace, .. } = self;
                block_on(Candidate::check(
                    &store,
                    &settings::Login { provider, key: read_key(provider)?, address, workspace },
                ))?
            }
        };
        print(guide_i18n::helper_notice(&candidate?.save(&store).map_err(Failure::explained)?))
    }
}

pub fn logout(provider: ProviderName) -> Result<(), Failure> {
    let provider = Provider::from(provider);
    let had_key = EngineRegistry::logout(&store()?, provider).map_err(Failure::explained)?;
    print(format_args!(
        "{} {}.",
        provider.engine().label(),
        if had_key { "is disconnected" } else { "was not connected" }
    ))
}

fn read_key(provider: Provider) -> Result<Key, Failure> {
    let read = if io::stdin().is_terminal() {
        let optional = if provider == Provider::Compatible { "; Enter for none" } else { "" };
        rpassword::prompt_password(format!("API key (hidden{optional}): "))
    } else {
        io::read_to_string(io::stdin().take(LONGEST_INPUT))
    };
    read.map(|text| Key::new(&text))
        .map_err(|error| Failure::new(format!("could not read the key: {error}"), "give it as one line of plain text"))
}

pub fn store() -> Result<Store, Failure> {
    Ok(Store::new(guide_paths::data_folder()?))
}

pub fn block_on<T>(future: impl Future<Output = T>) -> Result<T, Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    Ok(runtime
        .map_err(|error| Failure::new(format!("could not start: {error}"), "close some programs and try again"))?
        .block_on(future))
}
