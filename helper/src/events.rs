//! What happens to the session, and how threads and tasks tell it.

use guide_engines::Progress;
use guide_protocol::TurnId;
use guide_protocol::conversation::Fault;
use guide_protocol::helper::{FromHelper, ToHelper, VoiceProblem};
use guide_protocol::notice::HelperNotice;
use guide_protocol::settings::Download;
use guide_speech::Transcript;
use tokio::sync::mpsc::UnboundedSender;

pub enum Event {
    /// `None` for a frame that is not a message.
    Received(Option<ToHelper>),
    /// A message about the open microphone. It is passed on if its question is still under way.
    Microphone(TurnId, FromHelper),
    MicrophoneClosed(TurnId),
    /// The words of a question that Realtime hears are as well known as they will be before it is asked.
    HeardLive(TurnId),
    Transcribed(TurnId, Transcript),
    Failed(TurnId, VoiceProblem),
    Progress(TurnId, Progress),
    /// The `bool` is whether the answer was spoken.
    Ended(TurnId, Result<bool, Fault>),
    /// The download has ended, well or not.
    Pulled(Download),
    /// A message that belongs to no question, to pass on as it is.
    News(FromHelper),
}

#[derive(Clone)]
pub struct EventSender(pub UnboundedSender<Event>);

impl EventSender {
    pub fn send(&self, event: Event) {
        match &event {
            Event::Failed(_, problem) => tracing::warn!(?problem, "a spoken question failed"),
            Event::Ended(_, result) => tracing::info!(fault = ?result.err(), "a turn ended"),
            _ => {}
        }
        // The channel closes only when the helper is exiting.
        let _ = self.0.send(event);
    }

    pub fn notice(&self, notice: impl Into<HelperNotice>) {
        self.send(Event::News(FromHelper::Notice { notice: notice.into() }));
    }

    /// Gives the value, or else tells the user of the error.
    pub fn or_notice<T>(&self, result: Result<T, impl Into<HelperNotice>>) -> Option<T> {
        result.map_err(|error| self.notice(error)).ok()
    }
}
