//! The worker's one timer.

use crate::outbox::Outbox;
use crate::{Effect, Millis};

/// Chrome stops a worker that has been idle for 30 seconds, and a press that leaves the page then never reaches it.
const KEEP_ALIVE: Millis = 20_000;

#[derive(Default)]
pub(crate) struct Timer {
    due: Option<Millis>,
}

impl Timer {
    pub fn on_wake(&mut self) {
        self.due = None;
    }

    /// Wakes the worker by `deadline`. A timer that is set for sooner is left to run.
    pub fn set(&mut self, now: Millis, deadline: Option<Millis>, keeps_alive: bool, out: &mut Outbox) {
        match deadline.into_iter().chain(keeps_alive.then_some(now + KEEP_ALIVE)).min() {
            Some(next) if self.due.is_none_or(|due| next < due) => {
                self.due = Some(next);
                out.push(Effect::WakeAfter { ms: u32::try_from(next.saturating_sub(now)).unwrap_or(u32::MAX) });
            }
            None if self.due.take().is_some() => out.push(Effect::Rest),
            _ => {}
        }
    }
}
