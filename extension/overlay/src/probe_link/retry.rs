//! Whether a page's probe can be reached, and when it is tried again after a failure.

use serde::{Deserialize, Serialize};

use crate::Millis;

/// The pause after each failure in a row. One more failure, and the page is given up.
///
/// Chrome reports a press before the page's own process knows of the grant. On a busy machine that
/// process refuses the probe meanwhile, so tries with no pause between them would all fail alike.
const PAUSES: [Millis; 3] = [50, 200, 750];

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Retry {
    failures: usize,
    #[serde(skip)]
    due: Option<Millis>,
}

impl Retry {
    pub const LOST: Self = Self { failures: PAUSES.len() + 1, due: None };

    pub fn has_failed(&self) -> bool {
        self.failures > 0
    }

    pub fn is_lost(&self) -> bool {
        self.failures > PAUSES.len()
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.due
    }

    pub fn failed(&mut self, now: Millis) {
        self.due = PAUSES.get(self.failures).map(|pause| now + pause);
        self.failures += 1;
    }

    pub fn advance(&mut self, now: Millis) {
        self.due.take_if(|due| now >= *due);
    }

    /// A failure is usually a navigation that has just begun, so the next try waits for its end.
    pub fn may_call(&self, is_loading: bool) -> bool {
        !self.has_failed() || !(self.is_lost() || is_loading || self.due.is_some())
    }
}
