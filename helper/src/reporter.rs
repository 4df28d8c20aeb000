//! How threads and tasks reach the session.

use std::fmt::Display;

use guide_protocol::helper::FromHelper;
use tokio::sync::mpsc::UnboundedSender;

use crate::session::Event;

#[derive(Clone)]
pub struct Reporter(pub UnboundedSender<Event>);

impl Reporter {
    pub fn send(&self, event: Event) {
        match &event {
            Event::Failed(_, problem) => tracing::warn!(?problem, "a spoken question failed"),
            Event::Ended(_, result) => tracing::info!(fault = ?result.err(), "a turn ended"),
            _ => {}
        }
        // The channel closes only when the helper is exiting.
        let _ = self.0.send(event);
    }

    pub fn notice(&self, text: impl Display) {
        self.send(Event::News(FromHelper::Notice { text: text.to_string(), good: false }));
    }

    /// Tells the user of an error, whose own words give the next step.
    pub fn or_notice<T>(&self, result: Result<T, impl Display>) -> Option<T> {
        result.inspect_err(|error| self.notice(error)).ok()
    }
}
