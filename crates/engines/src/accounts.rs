//! Signing in and out, and what a turn shows about a key.

use guide_protocol::conversation::Fault;
use guide_protocol::notice::HelperNotice;
use guide_protocol::settings::{Connection, Engine, Key, Login, Provider};
use guide_store::{Credential, Source, Store, StoreError};
use reqwest::Method;

use crate::endpoint::{self, json_body};
use crate::ollama::{self, Catalogue, RemoteModels};
use crate::{EngineRegistry, Setup, claude, realtime};

const LONGEST_KEY: usize = 4096;

/// A key that has been put to its service, and is not saved yet.
pub struct Candidate {
    provider: Provider,
    credential: Credential,
    server: Option<Server>,
}

/// The user's own server, as it was found when its key was checked.
struct Server {
    address: String,
    model: String,
    remote_models: RemoteModels,
    is_realtime: bool,
}

impl Server {
    /// A model that the user has named stays, wherever it runs.
    async fn inspect(setup: Setup, models: &[String]) -> Result<Self, HelperNotice> {
        let endpoint = setup.endpoint().map_err(nothing_saved)?;
        let catalogue = Catalogue::of(&endpoint).await;
        let is_named = |listed: &String| ollama::short_name(listed) == ollama::short_name(&setup.model);
        let model = if models.iter().any(is_named) {
            setup.model
        } else {
            ollama::first_usable(&endpoint, catalogue.as_ref(), models).await.ok_or(HelperNotice::NoUsableModel)?
        };
        let remote_models = catalogue.as_ref().map(Catalogue::remote_models).unwrap_or_default();
        Ok(Self { address: setup.base, model, remote_models, is_realtime: false })
    }

    /// Such a server lists no models, and chooses its own.
    async fn of_realtime(setup: Setup) -> Result<Self, HelperNotice> {
        realtime::greet(&setup).await.map_err(nothing_saved)?;
        Ok(Self { address: setup.base, model: String::new(), remote_models: RemoteModels::new(), is_realtime: true })
    }
}

impl Candidate {
    pub async fn check(store: &Store, login: &Login) -> Result<Self, HelperNotice> {
        let (provider, key) = (login.provider, Key::new(login.key.reveal()));
        let text = key.reveal();
        let is_own_server = provider == Provider::Compatible;
        if (text.is_empty() && !is_own_server)
            || text.len() > LONGEST_KEY
            || !text.bytes().all(|b| b.is_ascii_graphic())
        {
            return Err(HelperNotice::NotAKey);
        }
        if text.strip_prefix("sk-ant-").is_some_and(|kind| kind.starts_with("oat") || kind.starts_with("ort")) {
            return Err(HelperNotice::PlanToken);
        }
        let workspace =
            login.workspace.as_deref().map(str::trim).filter(|it| provider == Provider::Anthropic && !it.is_empty());
        let mut credential = Credential {
            connection: Connection::Connected,
            workspace: workspace.map(str::to_owned),
            ..Credential::new(key)
        };
        let mut setup = Setup::with(EngineRegistry::load(store)?.setup(provider.engine()), &credential);
        let address = login.address.as_deref().filter(|_| is_own_server);
        let address = address.map(base_address).transpose().map_err(nothing_saved)?;
        setup.base = address.unwrap_or(setup.base);
        let models = match list_models(&setup).await {
            Ok(models) if models.is_empty() && is_own_server => return Err(HelperNotice::NoModelListed),
            Ok(models) => models,
            Err(Fault::KeyRejected) => return Err(HelperNotice::KeyRejected { engine: provider.engine() }),
            Err(Fault::WrongServer | Fault::UnknownModel) if is_own_server => {
                return Ok(Self { provider, credential, server: Some(Server::of_realtime(setup).await?) });
            }
            Err(fault)
                if is_own_server || matches!(fault, Fault::Insecure | Fault::BadAddress | Fault::NoWorkspace) =>
            {
                return Err(nothing_saved(fault));
            }
            // Being offline says nothing about the key, and a restricted one, or another maker's server, may list no models.
            Err(_) => {
                credential.connection = Connection::Unchecked;
                Vec::new()
            }
        };
        let server = if is_own_server { Some(Server::inspect(setup, &models).await?) } else { None };
        Ok(Self { provider, credential, server })
    }

    /// Crawlio's entry stays as it is, so signing out here never signs out there.
    pub async fn from_crawlio(store: &Store) -> Result<Self, HelperNotice> {
        Self::check(store, &Login::new(Provider::Openai, store.crawlio_key()?.ok_or(HelperNotice::NoCrawlioKey)?)).await
    }

    pub async fn from_codex(store: &Store) -> Result<Self, HelperNotice> {
        let mut candidate = Self::check(store, &Login::new(Provider::Openai, guide_store::codex_key()?)).await?;
        candidate.credential.source = Source::CodexCli;
        Ok(candidate)
    }

    /// Gives the notice that says whether the service confirmed the key.
    pub fn save(self, store: &Store) -> Result<HelperNotice, StoreError> {
        let in_use = EngineRegistry::load(store)?.active();
        store.update_settings(|settings| {
            // A new key never takes over from the engine in use, or from the choice of none.
            let is_own = |engine: &Engine| engine.provider() == Some(self.provider);
            let kept = settings.engine.filter(|chosen| *chosen == Engine::None || is_own(chosen));
            let first_own = Engine::ALL.into_iter().find(is_own);
            settings.engine = if in_use == Engine::None { kept.or(first_own) } else { Some(in_use) };
            if let Some(Server { address, model, remote_models, is_realtime }) = self.server {
                settings.compatible_is_realtime = is_realtime;
                settings.compatible_address = Some(address);
                settings.compatible_remote_models = remote_models;
                settings.models.insert(Engine::Compatible.to_string(), model);
            }
        })?;
        let engine = self.provider.engine();
        let news = match self.credential.connection {
            Connection::Connected => HelperNotice::Connected { engine },
            _ => HelperNotice::KeyUnconfirmed { engine },
        };
        store.update_credential(self.provider, |_| Some(self.credential))?;
        Ok(news)
    }
}

fn nothing_saved(fault: Fault) -> HelperNotice {
    HelperNotice::NothingSaved { fault }
}

/// People give a server's address as its own documentation does: often without `/v1`, or as that of its WebSocket.
fn base_address(address: &str) -> Result<String, Fault> {
    let address = address.trim().trim_end_matches('/').trim_end_matches("/realtime");
    let url =
        endpoint::parse_address(&address.strip_prefix("ws").map_or(address.to_owned(), |rest| format!("http{rest}")))?;
    Ok(if url.path() == "/" { format!("{url}v1") } else { url.to_string() })
}

async fn list_models(setup: &Setup) -> Result<Vec<String>, Fault> {
    let path = match setup.engine {
        Engine::Anthropic => "v1/models",
        Engine::Gemini => "v1beta/models",
        _ => "models",
    };
    let endpoint = setup.endpoint()?;
    let list = json_body(endpoint.send(|| endpoint.request(Method::GET, path)).await?).await?;
    Ok(list["data"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|model| Some(model["id"].as_str()?.to_owned()))
        .collect())
}

impl EngineRegistry {
    /// Says whether there was a key. The choice of engine stays, so that no other takes its pages.
    pub fn logout(store: &Store, provider: Provider) -> Result<bool, StoreError> {
        let mut had_key = false;
        store.update_credential(provider, |credential| {
            had_key = credential.is_some();
            None
        })?;
        Ok(had_key)
    }

    pub fn allow_claude_code(store: &Store, on: bool) -> Result<(), HelperNotice> {
        if on && claude::program().is_none() {
            return Err(HelperNotice::NoClaudeCode);
        }
        Ok(store.update_settings(|settings| {
            settings.claude_code = on;
            settings.engine = on.then_some(Engine::ClaudeCode).or(settings.engine);
        })?)
    }
}

impl Setup {
    fn with(mut self, credential: &Credential) -> Self {
        self.credential = Some(credential.clone());
        self
    }

    /// A server on this computer can make any name stand for a model in the cloud, at any time. Says
    /// whether that is news, which the user must see before a page is sent.
    pub async fn has_moved_to_cloud(&self, store: &Store) -> Result<bool, StoreError> {
        let endpoint = self.endpoint().ok().filter(|it| self.engine == Engine::Compatible && it.is_loopback);
        let Some(endpoint) = endpoint else { return Ok(false) };
        let Some(catalogue) = Catalogue::of(&endpoint).await else { return Ok(false) };
        let (remote_models, name) = (catalogue.remote_models(), ollama::short_name(&self.model));
        let has_moved = remote_models.get(&name).is_some_and(|host| Some(host) != self.remote_models.get(&name));
        if remote_models != self.remote_models {
            store.update_settings(|settings| settings.compatible_remote_models = remote_models)?;
        }
        Ok(has_moved)
    }

    /// Records what a turn showed about the key. It changes nothing if the user has signed out or
    /// entered another key since.
    pub fn learn(&self, store: &Store, fault: Option<Fault>) -> Result<(), StoreError> {
        let connection = match fault {
            None => Connection::Connected,
            Some(Fault::KeyRejected) => Connection::Rejected,
            Some(_) => return Ok(()),
        };
        self.replace_credential(store, |stored| Credential { connection, ..stored })
    }

    /// After a rejection: the same engine with the key that Codex holds now, if that is another.
    pub fn renewed_from_codex(&self, store: &Store) -> Option<Self> {
        let old = self.credential.as_ref().filter(|credential| credential.source == Source::CodexCli)?;
        let key = guide_store::codex_key().ok().filter(|key| *key != old.key)?;
        let renewed = Credential { source: Source::CodexCli, ..Credential::new(key) };
        self.replace_credential(store, |_| renewed.clone()).ok()?;
        Some(self.clone().with(&renewed))
    }

    fn replace_credential(&self, store: &Store, edit: impl FnOnce(Credential) -> Credential) -> Result<(), StoreError> {
        let Some(provider) = self.engine.provider() else { return Ok(()) };
        store.update_credential(provider, |stored| {
            stored.map(|stored| if stored.key == self.key() { edit(stored) } else { stored })
        })
    }
}
