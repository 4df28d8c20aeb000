//! The language and the size of text, which outlast the browser.

use guide_i18n::say;
use guide_protocol::preferences::{Language, Preferences};
use guide_protocol::probe::Lettering;
use serde::{Deserialize, Serialize};

use crate::boundary::{is_newer_than, to_json};
use crate::outbox::Outbox;
use crate::{Store, TabId};

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    chosen: Preferences,
}

#[derive(Default)]
pub(crate) struct PreferenceStore {
    chosen: Preferences,
    browser_language: Language,
    /// What is stored is from a newer version, and is never written over.
    is_foreign: bool,
}

impl PreferenceStore {
    pub fn restore(json: Option<&str>, locale: &str) -> Self {
        let stored = json.and_then(|json| serde_json::from_str(json).ok());
        let store = Self {
            is_foreign: json.is_some_and(|json| is_newer_than(json, VERSION)),
            chosen: stored
                .filter(|stored: &Stored| stored.version == VERSION)
                .map(|stored| stored.chosen)
                .unwrap_or_default(),
            browser_language: Language::of_locale(locale),
        };
        guide_i18n::set_language(store.language());
        store
    }

    pub fn chosen(&self) -> Preferences {
        self.chosen
    }

    pub fn language(&self) -> Language {
        self.chosen.language.unwrap_or(self.browser_language)
    }

    pub fn choose(&mut self, tab: TabId, chosen: Preferences, out: &mut Outbox) {
        let [smallest, .., largest] = Preferences::TEXT_SIZES;
        self.chosen = Preferences { text_size: chosen.text_size.clamp(smallest, largest), ..chosen };
        guide_i18n::set_language(self.language());
        if self.is_foreign {
            out.notify(tab, say!("preferences-foreign"));
        } else {
            out.store(Store::Preferences, to_json(&Stored { version: VERSION, chosen: self.chosen }));
        }
    }

    pub fn lettering(&self) -> Option<Lettering> {
        let is_usual = self.language() == Language::En && self.chosen.text_size == Preferences::default().text_size;
        (!is_usual).then(|| Lettering { language: self.language().tag().to_owned(), percent: self.chosen.text_size })
    }
}
