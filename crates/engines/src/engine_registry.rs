//! Which engines are set up, which one is in use, and where each sends the page.

use std::time::Duration;

use guide_protocol::conversation::Fault;
use guide_protocol::settings::{Connection, Destination, Engine, EngineStatus, Key, Provider, Status};
use guide_store::{Credential, Settings, Store, StoreError};

use crate::claude;
use crate::endpoint::{self, Endpoint};
use crate::ollama::{self, RemoteModels};

const PAGE_BYTES: usize = 10_000;
/// How much of a small context goes on the instructions, the tools, a tool round and the answer.
const RESERVED_TOKENS: usize = 1700;

/// The settings and credentials as they stand on disk.
pub struct EngineRegistry {
    pub settings: Settings,
    credentials: Vec<(Provider, Credential)>,
    has_crawlio_key: bool,
}

/// All that is needed to reach one engine.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub engine: Engine,
    /// It speaks the Realtime protocol: it hears, and has a voice.
    pub is_realtime: bool,
    pub(crate) credential: Option<Credential>,
    pub(crate) base: String,
    pub(crate) model: String,
    /// As the user's own server last reported them.
    pub(crate) remote_models: RemoteModels,
    pub(crate) transcription_model: String,
    pub(crate) voice: String,
    /// In percent.
    pub(crate) rate: u16,
    pub(crate) stall: Duration,
}

impl EngineRegistry {
    pub fn load(store: &Store) -> Result<Self, StoreError> {
        let mut credentials = Vec::new();
        for provider in Provider::ALL {
            credentials.extend(store.credential(provider)?.map(|credential| (provider, credential)));
        }
        Ok(Self { settings: store.settings()?, credentials, has_crawlio_key: store.crawlio_key()?.is_some() })
    }

    pub fn offers_crawlio(&self) -> bool {
        self.has_crawlio_key && self.credential(Engine::Openai).is_none()
    }

    /// A chosen engine that is no longer set up gives way to none, never silently to another.
    pub fn active(&self) -> Engine {
        let is_set_up = |engine: &Engine| self.connection(*engine) != Connection::Absent;
        match self.settings.engine {
            Some(chosen) => Some(chosen).filter(is_set_up),
            None => Engine::ALL.into_iter().find(is_set_up),
        }
        .unwrap_or_default()
    }

    pub fn page_bytes(&self) -> usize {
        // Notes, history and memory add a third to a page.
        self.context_bytes().map_or(PAGE_BYTES, |bytes| (bytes.saturating_mul(3) / 4).clamp(1000, PAGE_BYTES))
    }

    /// The room for a question and all that goes with it, where the server would cut more without a word.
    pub fn context_bytes(&self) -> Option<usize> {
        // A snapshot takes about a token for 2.4 bytes.
        let bytes = self.settings.compatible_context_tokens.saturating_sub(RESERVED_TOKENS).saturating_mul(24) / 10;
        (self.active() == Engine::Compatible).then_some(bytes)
    }

    pub fn status(&self) -> Status {
        let describe = |engine| {
            let setup = self.setup(engine);
            EngineStatus {
                engine,
                connection: self.connection(engine),
                destination: setup.destination(),
                model: setup.model,
            }
        };
        Status {
            engines: Engine::ALL.map(describe).into(),
            active: self.active(),
            page_bytes: self.page_bytes(),
            speak: self.settings.speak,
            memory: self.settings.memory,
            offers_crawlio: self.offers_crawlio(),
            ..Status::default()
        }
    }

    pub fn setup(&self, engine: Engine) -> Setup {
        let variable = |names: &[&str], usual: &str| {
            let set = names.iter().find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
            set.unwrap_or_else(|| usual.to_owned())
        };
        let openai = || variable(&["OPENAI_BASE_URL"], "https://api.openai.com/v1");
        let (base, model, stall) = match engine {
            Engine::Realtime => (openai(), "gpt-realtime-2.1", 30),
            Engine::Openai => (openai(), "gpt-6-luna", 45),
            Engine::Anthropic => {
                (variable(&["ANTHROPIC_BASE_URL"], "https://api.anthropic.com"), "claude-haiku-5-5", 45)
            }
            Engine::Gemini => {
                let names = ["GOOGLE_GEMINI_BASE_URL", "GEMINI_BASE_URL"];
                (variable(&names, "https://generativelanguage.googleapis.com"), "gemini-3.5-flash-lite", 45)
            }
            // A local server may first have to load its model.
            Engine::Compatible => (self.settings.compatible_address.clone().unwrap_or_default(), "", 180),
            Engine::ClaudeCode | Engine::None => (String::new(), "", 60),
        };
        let chosen = |name: &str, usual: &str| self.settings.models.get(name).map_or(usual, String::as_str).to_owned();
        Setup {
            engine,
            is_realtime: engine == Engine::Realtime
                || (engine == Engine::Compatible && self.settings.compatible_is_realtime),
            credential: self.credential(engine).cloned(),
            base,
            model: chosen(&engine.to_string(), model),
            remote_models: self.settings.compatible_remote_models.clone(),
            transcription_model: chosen("transcription", "gpt-live-transcribe"),
            voice: self.settings.realtime_voice.clone(),
            rate: self.settings.rate,
            stall: Duration::from_secs(self.settings.stall_seconds.unwrap_or(stall).max(1).into()),
        }
    }

    fn credential(&self, engine: Engine) -> Option<&Credential> {
        self.credentials
            .iter()
            .find(|(provider, _)| Some(*provider) == engine.provider())
            .map(|(_, credential)| credential)
    }

    fn connection(&self, engine: Engine) -> Connection {
        match self.credential(engine) {
            Some(credential) => credential.connection,
            None if engine == Engine::ClaudeCode && self.settings.claude_code && claude::program().is_some() => {
                Connection::Connected
            }
            None => Connection::Absent,
        }
    }
}

impl Setup {
    pub(crate) fn key(&self) -> Key {
        self.credential.as_ref().map(|credential| credential.key.clone()).unwrap_or_default()
    }

    pub(crate) fn endpoint(&self) -> Result<Endpoint, Fault> {
        let (provider, credential) = self.engine.provider().zip(self.credential.as_ref()).ok_or(Fault::NoEngine)?;
        Endpoint::new(provider, &self.base, credential, self.stall)
    }

    fn destination(&self) -> Destination {
        if self.engine == Engine::Compatible
            && let Some(host) = ollama::remote_host(&self.model, &self.remote_models)
        {
            return Destination::Remote { host: host.to_owned() };
        }
        match endpoint::parse_address(&self.base) {
            _ if self.engine == Engine::ClaudeCode => Destination::ClaudeCode,
            Ok(url) if endpoint::is_loopback(&url) => Destination::Local { host: url.authority().to_owned() },
            Ok(url) => Destination::Remote { host: url.authority().to_owned() },
            Err(_) => Destination::Nowhere,
        }
    }
}
