//! Applies changes to settings, credentials and memory, and reports the status that results.

use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;

use guide_engines::{Candidate, EngineRegistry, REALTIME_VOICES};
use guide_models::SpeechModel;
use guide_protocol::helper::FromHelper;
use guide_protocol::notice::{FileProblem, HelperNotice};
use guide_protocol::settings::{Change, Provider, Status};
use guide_store::{Settings, Store};
use tokio::task::JoinHandle;

use crate::events::{Event, EventSender};

const LONGEST_MODEL_NAME: usize = 200;
/// Others write the memory file too, and a status must fit one frame.
const MOST_SITES: usize = 500;
const LONGEST_SITE: usize = 300;

pub struct SettingsEditor {
    store: Store,
    events: EventSender,
    /// Keys that are being checked. A later change for the provider aborts its check, so that a slow
    /// reply never undoes a sign-out.
    checks: HashMap<Provider, JoinHandle<()>>,
}

pub fn describe(store: &Store, events: &EventSender) {
    // A damaged file is set aside by the first attempt, and reads as empty in the second.
    let registry = events.or_notice(EngineRegistry::load(store)).or_else(|| EngineRegistry::load(store).ok());
    let (status, settings) = registry.map(|registry| (registry.status(), registry.settings)).unwrap_or_default();
    let status = Status {
        has_embeddings: crate::embedding_worker::has_model(),
        missing_bytes: crate::downloader::missing_bytes(&settings),
        command: command(),
        data_folder: store.folder().display().to_string(),
        remembered_sites: remembered_sites(store, events),
        ..status
    };
    events.send(Event::News(FromHelper::Status(status)));
}

fn command() -> Option<String> {
    let path = std::env::current_exe().ok()?.with_file_name(format!("browser-guide{EXE_SUFFIX}"));
    path.to_str().filter(|_| path.is_file()).map(str::to_owned)
}

fn remembered_sites(store: &Store, events: &EventSender) -> Vec<String> {
    // Setting a file aside happens once. Any other fault stays, and is told when memory is used.
    let sites = store.remembered_sites().map_err(|error| {
        if matches!(error.problem, FileProblem::SetAside { .. }) {
            events.notice(error);
        }
    });
    sites.unwrap_or_default().into_iter().filter(|site| site.len() <= LONGEST_SITE).take(MOST_SITES).collect()
}

impl SettingsEditor {
    pub fn new(store: Store, events: EventSender) -> Self {
        Self { store, events, checks: HashMap::new() }
    }

    pub fn describe(&self) {
        describe(&self.store, &self.events);
    }

    pub fn recall(&self, site: String) {
        let exchanges = self.events.or_notice(self.store.recall(&site)).unwrap_or_default();
        self.events.send(Event::News(FromHelper::Remembered { site, exchanges }));
    }

    pub fn change(&mut self, change: Change) {
        let store = self.store.clone();
        let changed = match change {
            Change::Login(login) => {
                return self.check(login.provider, async move { Candidate::check(&store, &login).await });
            }
            Change::ImportCodex => {
                return self.check(Provider::Openai, async move { Candidate::from_codex(&store).await });
            }
            Change::ImportCrawlio => {
                return self.check(Provider::Openai, async move { Candidate::from_crawlio(&store).await });
            }
            Change::Logout { provider } => {
                self.abort_check(provider);
                EngineRegistry::logout(&store, provider).map(drop)
            }
            Change::ClaudeCode { on } => {
                self.events.or_notice(EngineRegistry::allow_claude_code(&store, on));
                Ok(())
            }
            Change::Choose { engine } => store.update_settings(|settings| settings.engine = Some(engine)),
            Change::Model { name, .. } if name.len() > LONGEST_MODEL_NAME || name.contains(['?', '#']) => {
                self.events.notice(HelperNotice::NotAModelName);
                Ok(())
            }
            Change::Model { engine, name } => store.update_settings(|settings| match name.trim() {
                "" => _ = settings.models.remove(&engine.to_string()),
                name => _ = settings.models.insert(engine.to_string(), name.to_owned()),
            }),
            Change::Speak { on } => store.update_settings(|settings| settings.speak = on),
            Change::Memory { on } => store.update_settings(|settings| settings.memory = on),
            Change::Microphone { microphone } => store.update_settings(|settings| settings.microphone = microphone),
            Change::SpeechModel { name } => match SpeechModel::chosen(Some(&name)) {
                SpeechModel::Listed(model) => {
                    store.update_settings(|settings| settings.speech_model = Some(model.name.to_owned()))
                }
                SpeechModel::Own(_) => {
                    self.events.notice(HelperNotice::OwnModelNeedsCommand);
                    Ok(())
                }
            },
            Change::Voice { name: Some(name) } if !guide_speech::voices().contains(&name) => {
                self.events.notice(HelperNotice::NoSuchVoice);
                Ok(())
            }
            Change::Voice { name } => store.update_settings(|settings| settings.voice = name),
            Change::RealtimeVoice { name } if !REALTIME_VOICES.contains(&name.as_str()) => {
                self.events.notice(HelperNotice::NoSuchRealtimeVoice);
                Ok(())
            }
            Change::RealtimeVoice { name } => store.update_settings(|settings| settings.realtime_voice = name),
            Change::Rate { percent } if !Settings::RATES.contains(&percent) => {
                self.events.notice(HelperNotice::BadRate);
                Ok(())
            }
            Change::Rate { percent } => store.update_settings(|settings| settings.rate = percent),
            Change::Forget { site } => store.forget(site.as_deref()),
        };
        self.events.or_notice(changed);
        self.describe();
    }

    fn check(
        &mut self,
        provider: Provider,
        check: impl Future<Output = Result<Candidate, HelperNotice>> + Send + 'static,
    ) {
        let (store, events) = (self.store.clone(), self.events.clone());
        let task = tokio::spawn(async move {
            let saved = check.await.and_then(|candidate| Ok(candidate.save(&store)?));
            if let Some(notice) = events.or_notice(saved) {
                events.notice(notice);
            }
            describe(&store, &events);
        });
        self.abort_check(provider);
        self.checks.insert(provider, task);
    }

    fn abort_check(&mut self, provider: Provider) {
        if let Some(check) = self.checks.remove(&provider) {
            check.abort();
        }
    }
}
