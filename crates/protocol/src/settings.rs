//! Engines and settings, which the helper owns and the panel shows. Part of the helper protocol.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What answers a question. To add one, change these in order. The compiler finds 3 and 4, and neither `ALL`.
///
/// 1. Here: a variant, with its place in [`Engine::ALL`], `label` and `provider`. If it has a key of
///    its own, a [`Provider`] too, with its place in [`Provider::ALL`]. Then raise `PROTOCOL_VERSION` in
///    `helper.rs` and its copy in `e2e/support/helper.js`.
/// 2. `crates/engines/src/dialects/`: a `Dialect` for its requests and streamed events. An engine that
///    does not stream over HTTP implements `Transport` instead, as `claude.rs` does.
/// 3. `crates/engines/src/converse.rs`: its arm in `open_transport`.
/// 4. `crates/engines/src/engine_registry.rs`: its default address and model, in `setup`.
/// 5. For a new provider: the header for its key in `endpoint.rs`, the path that checks a key in
///    `accounts.rs`, and `ProviderName` in `installer/src/login.rs`. The form of its keys goes in
///    `crates/page/src/sanitize/formats.txt`, so that they are masked.
/// 6. `extension/panel/src/settings/engines.rs`: a description, if that of a hosted text model does not fit.
/// 7. `e2e/standins/`: a stand-in for its service, and a row in `e2e/tests/engines.test.js`.
///    `sdk.py` checks each stand-in with the service's own SDK.
/// 8. `docs/engines.md`, `docs/command-line.md` and the list of hosts in `AUDIT.md`.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Engine {
    Realtime,
    Openai,
    Anthropic,
    Gemini,
    Compatible,
    ClaudeCode,
    /// No model.
    #[default]
    None,
}

impl Engine {
    /// In the order in which one is picked when the user has not chosen.
    pub const ALL: [Self; 6] =
        [Self::Realtime, Self::Openai, Self::Anthropic, Self::Gemini, Self::Compatible, Self::ClaudeCode];

    pub fn label(self) -> &'static str {
        match self {
            Self::Realtime => "OpenAI Realtime",
            Self::Openai => "OpenAI",
            Self::Anthropic => "Anthropic",
            Self::Gemini => "Gemini",
            Self::Compatible => "Your own server",
            Self::ClaudeCode => "Claude Code",
            Self::None => "No model",
        }
    }

    /// Whose key it uses.
    pub fn provider(self) -> Option<Provider> {
        match self {
            Self::Realtime | Self::Openai => Some(Provider::Openai),
            Self::Anthropic => Some(Provider::Anthropic),
            Self::Gemini => Some(Provider::Gemini),
            Self::Compatible => Some(Provider::Compatible),
            Self::ClaudeCode | Self::None => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Provider {
    Openai,
    Anthropic,
    Gemini,
    /// Any server that speaks OpenAI's chat completions, or its Realtime protocol.
    Compatible,
}

impl Provider {
    pub const ALL: [Self; 4] = [Self::Openai, Self::Anthropic, Self::Gemini, Self::Compatible];

    /// Its text engine.
    pub fn engine(self) -> Engine {
        match self {
            Self::Openai => Engine::Openai,
            Self::Anthropic => Engine::Anthropic,
            Self::Gemini => Engine::Gemini,
            Self::Compatible => Engine::Compatible,
        }
    }
}

/// The name that it has in files and on the command line.
impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// An API key. It has no `Display`, and `Debug` hides it.
#[derive(Clone, Default, Deserialize, Eq, PartialEq, Serialize)]
pub struct Key(String);

impl Key {
    /// A pasted key often brings white space, quotes or a byte order mark along.
    pub fn new(pasted: &str) -> Self {
        Self(pasted.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{FEFF}')).to_owned())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key(hidden)")
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Login {
    pub provider: Provider,
    pub key: Key,
    /// For your own server, whose `key` may be empty.
    pub address: Option<String>,
    /// For an Anthropic key that belongs to no single workspace.
    pub workspace: Option<String>,
}

impl Login {
    pub fn new(provider: Provider, key: Key) -> Self {
        Self { provider, key, address: None, workspace: None }
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Change {
    Login(Login),
    ImportCodex,
    /// Connects a copy of the OpenAI key that Crawlio's Browser Guide keeps.
    ImportCrawlio,
    Logout {
        provider: Provider,
    },
    Choose {
        engine: Engine,
    },
    /// An empty name brings back the default.
    Model {
        engine: Engine,
        name: String,
    },
    ClaudeCode {
        on: bool,
    },
    Speak {
        on: bool,
    },
    Memory {
        on: bool,
    },
    /// With none, the system's default.
    Microphone {
        microphone: Option<Microphone>,
    },
    /// A name in the catalogue. Only the command line can name a file.
    SpeechModel {
        name: String,
    },
    /// One of `VoiceSettings::voices`. With none, the usual one.
    Voice {
        name: Option<String>,
    },
    /// One of `VoiceSettings::realtime_voices`.
    RealtimeVoice {
        name: String,
    },
    /// In percent of the usual rate, from 50 to 200.
    Rate {
        percent: u16,
    },
    /// With no `site`, every site.
    Forget {
        site: Option<String>,
    },
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub engines: Vec<EngineStatus>,
    pub active: Engine,
    /// How much of a page the active engine can take.
    pub page_bytes: usize,
    pub speak: bool,
    pub memory: bool,
    /// The helper has the model for Find by meaning.
    pub has_embeddings: bool,
    /// How much there is to download before voice and Find by meaning both work.
    pub missing_bytes: u64,
    /// The path of the `browser-guide` command beside the helper, if it is there.
    pub command: Option<String>,
    pub data_folder: String,
    /// The origins that have answers remembered.
    pub remembered_sites: Vec<String>,
    /// No OpenAI key is connected, and Crawlio's Browser Guide keeps one that the user could choose.
    pub offers_crawlio: bool,
}

/// A download of models, in bytes.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Download {
    pub fetched: u64,
    pub total: u64,
    /// It has ended, well or not. A notice says if it failed.
    pub is_over: bool,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct VoiceSettings {
    /// Those that are connected now.
    pub microphones: Vec<Microphone>,
    /// The chosen one, which may not be among them. Absent for the system's default.
    pub microphone: Option<Microphone>,
    pub models: Vec<SpeechModelStatus>,
    /// The name of the chosen one.
    pub model: String,
    /// No model can run on this processor.
    pub lacks_processor: bool,
    /// The system's voices for reading aloud, and the chosen one.
    pub voices: Vec<String>,
    pub voice: Option<String>,
    /// In percent of the usual rate.
    pub rate: u16,
    pub realtime_voices: Vec<String>,
    pub realtime_voice: String,
}

/// `settings.json` stores it too, where a field may be left out.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Microphone {
    pub id: String,
    pub name: String,
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SpeechModelStatus {
    /// For the user's own file, its path.
    pub name: String,
    pub is_here: bool,
}

impl Status {
    pub fn active(&self) -> Option<&EngineStatus> {
        self.engines.iter().find(|status| status.engine == self.active && self.active != Engine::None)
    }
}

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct EngineStatus {
    pub engine: Engine,
    pub connection: Connection,
    pub model: String,
    pub destination: Destination,
}

/// Where an engine sends the page. `guide_i18n::destination` words it.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Destination {
    /// The engine has no address yet.
    #[default]
    Nowhere,
    Remote {
        host: String,
    },
    /// A server on this computer.
    Local {
        host: String,
    },
    ClaudeCode,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Connection {
    /// The service has accepted the key.
    Connected,
    /// It is set up, and the service has not been reached yet.
    Unchecked,
    Rejected,
    /// `credentials.json` stores this type, and a name there that is not known reads as this one.
    #[default]
    #[serde(other)]
    Absent,
}
