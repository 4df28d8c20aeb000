//! Saves the state that outlasts the worker, whenever it has changed.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Effect;
use crate::boundary::to_json;
use crate::outbox::Outbox;

/// Chrome drops this state when the browser closes or the extension is updated, so another version is never migrated.
const VERSION: u32 = 3;

#[derive(Deserialize, Serialize)]
struct Saved<State> {
    version: u32,
    state: State,
}

#[derive(Default)]
pub(crate) struct Session {
    saved: String,
}

impl Session {
    pub fn read<State: DeserializeOwned>(json: &str) -> Option<State> {
        serde_json::from_str::<Saved<State>>(json)
            .ok()
            .filter(|saved| saved.version == VERSION)
            .map(|saved| saved.state)
    }

    pub fn write(state: &impl Serialize) -> String {
        to_json(&Saved { version: VERSION, state })
    }

    pub fn save(&mut self, json: String, out: &mut Outbox) {
        if json != self.saved {
            self.saved.clone_from(&json);
            out.push(Effect::Save { json });
        }
    }
}
