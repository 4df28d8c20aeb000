//! The state that outlasts the worker, which Chrome stops whenever it is idle.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::lending::Mirror;
use super::{Guide, Lasting};
use crate::backups::Backups;
use crate::blocked::BlockedSites;
use crate::boundary::to_json;
use crate::preferences::Preferred;
use crate::shelf::Shelf;
use crate::unfinished::Unfinished;
use crate::{Effect, Stores, words};

/// Chrome drops this state when the browser closes or the extension is updated, so another
/// version is never migrated.
const VERSION: u32 = 2;

#[derive(Deserialize, Serialize)]
struct Saved<Tabs, Rest> {
    version: u32,
    tabs: Tabs,
    rest: Rest,
}

impl Guide {
    pub(super) fn restore(&mut self, stored: Stores, locale: &str, crashed: bool) {
        self.blocked = BlockedSites::restore(stored.blocked.as_deref());
        self.preferred = Preferred::restore(stored.preferences.as_deref(), locale);
        (self.shelf, self.mirror) = (Shelf::restore(stored.library.as_deref()), Mirror::restored());
        guide_i18n::set_language(self.preferred.language());
        let json = stored.saved.unwrap_or_default();
        if let Ok(Saved::<_, Lasting> { version: VERSION, tabs, rest }) = serde_json::from_str(&json) {
            (self.tabs, self.lasting, self.saved) = (tabs, rest, json);
        }
        if let Some(session) = &mut self.lasting.session {
            session.recorder.resume();
        }
        self.backups = Backups::restored();
        self.unfinished = Unfinished::restore(stored.recording.as_deref(), self.lasting.session.is_some());
        // Asking again could trap again, without end.
        if crashed {
            self.tabs.values_mut().for_each(|tab| tab.page.fail_questions(&words::crashed()));
            self.lasting.walk = None;
        }
    }

    pub(super) fn save(&mut self) {
        let recording = self.lasting.session.as_ref().filter(|session| session.has_steps());
        self.unfinished.advance(recording.map(|session| &session.recorder.recording), &mut self.out);
        let tabs: BTreeMap<_, _> = self.tabs.iter().filter(|(_, tab)| tab.is_worth_saving()).collect();
        let json = to_json(&Saved { version: VERSION, tabs, rest: &self.lasting });
        if json != self.saved {
            self.saved.clone_from(&json);
            self.out.push(Effect::Save { json });
        }
    }
}
