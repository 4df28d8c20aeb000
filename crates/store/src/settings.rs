//! `settings.json`. Only what differs from the defaults is written, so that a release can change those.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use guide_protocol::notice::FileProblem;
use guide_protocol::settings::{Engine, Microphone};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::file::{Object, as_object};
use crate::{Store, StoreError};

pub(crate) const FILE: &str = "settings.json";

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    /// Absent until the user has chosen or connected one.
    pub engine: Option<Engine>,
    /// By engine, and `transcription` for Realtime's.
    pub models: BTreeMap<String, String>,
    pub realtime_voice: String,
    /// One of the system's voices. Absent for the usual one.
    pub voice: Option<String>,
    /// How fast either voice speaks, in percent.
    pub rate: u16,
    pub compatible_address: Option<String>,
    /// Your own server speaks the Realtime protocol, and not chat completions.
    pub compatible_is_realtime: bool,
    /// Ollama gives 4,096 by default, and cuts a longer prompt without a word.
    pub compatible_context_tokens: usize,
    /// The models that your own server was last seen to run elsewhere, each with its host.
    pub compatible_remote_models: BTreeMap<String, String>,
    pub claude_code: bool,
    pub speak: bool,
    pub memory: bool,
    /// How long a service may say nothing. Absent, each engine has its own.
    pub stall_seconds: Option<u32>,
    /// How long an unused Realtime call is kept.
    pub idle_seconds: u32,
    /// Absent for the system's default.
    pub microphone: Option<Microphone>,
    /// A name in the catalogue, or the path of a ggml file.
    pub speech_model: Option<String>,
    /// How long an unused on-device model stays in memory.
    pub unload_seconds: u32,
}

impl Settings {
    pub const RATES: RangeInclusive<u16> = 50..=200;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            engine: None,
            models: BTreeMap::new(),
            realtime_voice: "marin".to_owned(),
            voice: None,
            rate: 100,
            compatible_address: None,
            compatible_is_realtime: false,
            compatible_context_tokens: 4096,
            compatible_remote_models: BTreeMap::new(),
            claude_code: false,
            speak: false,
            memory: true,
            stall_seconds: None,
            idle_seconds: 120,
            microphone: None,
            speech_model: None,
            unload_seconds: 120,
        }
    }
}

impl Store {
    pub fn settings(&self) -> Result<Settings, StoreError> {
        self.parse_settings(&self.file(FILE).read()?)
    }

    pub fn update_settings(&self, edit: impl FnOnce(&mut Settings)) -> Result<(), StoreError> {
        self.unmark_crawlio_key()?;
        self.file(FILE).update(|file| {
            let mut settings = self.parse_settings(file)?;
            let before = json!(settings);
            edit(&mut settings);
            let after = as_object(&settings);
            file.extend(after.into_iter().filter(|(name, value)| before[name] != *value));
            Ok(())
        })
    }

    /// True too for settings that cannot be read or were set aside, since those may have named an engine.
    pub(crate) fn may_have_chosen_engine(&self) -> bool {
        self.file(FILE).peek().is_none_or(|file| file.contains_key("engine"))
            || self.contains(&format!("{FILE}.damaged-1"))
    }

    fn parse_settings(&self, file: &Object) -> Result<Settings, StoreError> {
        let invalid = |name: &str| self.file(FILE).error(FileProblem::Invalid { entry: name.to_owned() });
        let settings = Settings::deserialize(&Value::Object(file.clone())).map_err(|_| {
            let is_bad = |(name, value): &(&String, &Value)| Settings::deserialize(&json!({ *name: value })).is_err();
            invalid(file.iter().find(is_bad).map_or("", |(name, _)| name))
        })?;
        if Settings::RATES.contains(&settings.rate) { Ok(settings) } else { Err(invalid("rate")) }
    }
}
