//! Changes to settings, credentials and memory.

use std::collections::HashMap;
use std::env::consts::EXE_SUFFIX;

use guide_engines::{AccountError, Candidate, REALTIME_VOICES, Roster};
use guide_models::SpeechModel;
use guide_protocol::helper::FromHelper;
use guide_protocol::settings::{Change, Provider, Status};
use guide_store::{Settings, Store, StoreError};
use tokio::task::JoinHandle;

use crate::reporter::Reporter;
use crate::session::Event;

const LONGEST_MODEL_NAME: usize = 200;
/// Others write the memory file too, and a status must fit one frame.
const MOST_SITES: usize = 500;
const LONGEST_SITE: usize = 300;

pub struct Desk {
    store: Store,
    reporter: Reporter,
    /// Keys that are being checked. A later word on the provider ends that, so that a slow reply
    /// never undoes a sign-out.
    checks: HashMap<Provider, JoinHandle<()>>,
}

pub fn describe(store: &Store, reporter: &Reporter) {
    // A damaged file is set aside by the first attempt, and reads as empty in the second.
    let roster = reporter.or_notice(Roster::load(store)).or_else(|| Roster::load(store).ok());
    let (status, settings) = roster.map(|roster| (roster.status(), roster.settings)).unwrap_or_default();
    let status = Status {
        has_embeddings: crate::librarian::has_model(),
        missing_bytes: crate::puller::missing_bytes(&settings),
        command: command(),
        data_folder: store.folder().display().to_string(),
        remembered_sites: remembered_sites(store, reporter),
        ..status
    };
    reporter.send(Event::News(FromHelper::Status(status)));
}

fn command() -> Option<String> {
    let path = std::env::current_exe().ok()?.with_file_name(format!("browser-guide{EXE_SUFFIX}"));
    path.to_str().filter(|_| path.is_file()).map(str::to_owned)
}

fn remembered_sites(store: &Store, reporter: &Reporter) -> Vec<String> {
    // Setting a file aside happens once. Any other fault stays, and is told when memory is used.
    let sites = store.remembered_sites().inspect_err(|error| {
        if matches!(error, StoreError::SetAside { .. }) {
            reporter.notice(error);
        }
    });
    sites.unwrap_or_default().into_iter().filter(|site| site.len() <= LONGEST_SITE).take(MOST_SITES).collect()
}

impl Desk {
    pub fn new(store: Store, reporter: Reporter) -> Self {
        Self { store, reporter, checks: HashMap::new() }
    }

    pub fn describe(&self) {
        describe(&self.store, &self.reporter);
    }

    pub fn recall(&self, site: String) {
        let exchanges = self.reporter.or_notice(self.store.recall(&site)).unwrap_or_default();
        self.reporter.send(Event::News(FromHelper::Remembered { site, exchanges }));
    }

    pub fn change(&mut self, change: Change) {
        let store = self.store.clone();
        let changed = match change {
            Change::Login { provider, key, address } => {
                return self.check(provider, async move {
                    Candidate::check(&store, provider, &key, address.as_deref()).await
                });
            }
            Change::ImportCodex => {
                return self.check(Provider::Openai, async move { Candidate::from_codex(&store).await });
            }
            Change::ImportCrawlio => {
                return self.check(Provider::Openai, async move { Candidate::from_crawlio(&store).await });
            }
            Change::Logout { provider } => {
                self.checks.remove(&provider).inspect(|check| check.abort());
                Roster::logout(&store, provider).map(drop)
            }
            Change::ClaudeCode { on } => {
                self.reporter.or_notice(Roster::allow_claude_code(&store, on));
                Ok(())
            }
            Change::Choose { engine } => store.update_settings(|settings| settings.engine = Some(engine)),
            Change::Model { name, .. } if name.len() > LONGEST_MODEL_NAME || name.contains(['?', '#']) => {
                self.reporter.notice("That isn’t a model’s name. Copy it from the service’s list of models.");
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
                    self.reporter.notice("To use a model file of your own, run `browser-guide models use FILE`.");
                    Ok(())
                }
            },
            Change::Voice { name: Some(name) } if !guide_speech::voices().contains(&name) => {
                self.reporter.notice("This computer doesn’t have that voice. Choose one from the list.");
                Ok(())
            }
            Change::Voice { name } => store.update_settings(|settings| settings.voice = name),
            Change::RealtimeVoice { name } if !REALTIME_VOICES.contains(&name.as_str()) => {
                self.reporter.notice("Realtime doesn’t have that voice. Choose one from the list.");
                Ok(())
            }
            Change::RealtimeVoice { name } => store.update_settings(|settings| settings.realtime_voice = name),
            Change::Rate { percent } if !Settings::RATES.contains(&percent) => {
                self.reporter.notice("Choose a speaking rate from 50% to 200%.");
                Ok(())
            }
            Change::Rate { percent } => store.update_settings(|settings| settings.rate = percent),
            Change::Forget { site } => store.forget(site.as_deref()),
            Change::Unknown => Ok(()),
        };
        self.reporter.or_notice(changed);
        self.describe();
    }

    fn check(
        &mut self,
        provider: Provider,
        check: impl Future<Output = Result<Candidate, AccountError>> + Send + 'static,
    ) {
        let (store, reporter) = (self.store.clone(), self.reporter.clone());
        let task = tokio::spawn(async move {
            let saved = check.await.and_then(|candidate| Ok(candidate.save(&store)?));
            if let Some(text) = reporter.or_notice(saved) {
                reporter.send(Event::News(FromHelper::Notice { text, good: true }));
            }
            describe(&store, &reporter);
        });
        self.checks.insert(provider, task).inspect(|earlier| earlier.abort());
    }
}
