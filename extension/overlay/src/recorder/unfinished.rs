//! The recording under way, stored at each step, so that it is still there after the browser has quit or crashed.

use guide_tasks::recording::Recording;
use serde::{Deserialize, Serialize};

use crate::Store;
use crate::boundary::to_json;
use crate::outbox::Outbox;

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
struct Stored<R> {
    version: u32,
    recording: Option<R>,
}

#[derive(Default)]
pub(super) struct Unfinished {
    stored: Option<Recording>,
    /// Nothing is recording it any more, and it waits for the user's word.
    is_interrupted: bool,
}

impl Unfinished {
    pub fn restore(json: Option<&str>, is_recording: bool) -> Self {
        let stored = json.and_then(|json| serde_json::from_str::<Stored<Recording>>(json).ok());
        let stored = stored.filter(|stored| stored.version == VERSION).and_then(|stored| stored.recording);
        Self { is_interrupted: stored.is_some() && !is_recording, stored }
    }

    pub fn interrupted(&self) -> Option<&Recording> {
        self.stored.as_ref().filter(|_| self.is_interrupted)
    }

    /// The interrupted one has been put in the library, or discarded.
    pub fn release(&mut self) {
        self.is_interrupted = false;
    }

    pub fn advance(&mut self, recording: Option<&Recording>, out: &mut Outbox) {
        if !self.is_interrupted && self.stored.as_ref() != recording {
            self.stored = recording.cloned();
            out.store(Store::Recording, to_json(&Stored { version: VERSION, recording }));
        }
    }
}
