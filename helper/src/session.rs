//! What the helper does for each message and each word from its threads. It does no I/O.

use guide_core::messages::helper::{FromHelper, PROTOCOL_VERSION, ToHelper, VoiceId, VoiceProblem};
use guide_speech::microphone::Update;
use guide_speech::{Clip, Transcript};

pub enum Event {
    /// `None` for a frame that is not a message.
    Received(Option<ToHelper>),
    Microphone(VoiceId, Update),
    Recorded(VoiceId, Clip),
    Transcribed(VoiceId, Transcript),
    Failed(VoiceId, VoiceProblem),
}

#[derive(Debug)]
pub enum Effect {
    Reply(FromHelper),
    /// Abandons any earlier recording.
    Record(VoiceId),
    FinishRecording,
    AbandonRecording,
    Transcribe(VoiceId, Clip),
}

#[derive(Default)]
pub struct Session {
    /// The one question that is under way. Word of any other is late, and is dropped.
    current: Option<VoiceId>,
}

impl Session {
    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        use Effect::*;
        let current = self.current;
        match event {
            Event::Received(Some(ToHelper::Hello { .. })) => {
                vec![Reply(FromHelper::Hello {
                    protocol: PROTOCOL_VERSION,
                    version: env!("CARGO_PKG_VERSION").to_owned(),
                })]
            }
            Event::Received(Some(ToHelper::Listen { id })) => {
                self.current = Some(id);
                vec![Record(id)]
            }
            Event::Received(Some(ToHelper::Send { id })) if Some(id) == current => vec![FinishRecording],
            Event::Received(Some(ToHelper::Cancel { id })) if Some(id) == current => self.end(None),
            Event::Received(Some(ToHelper::Unknown)) => refuse("this helper does not know that type of message"),
            Event::Received(None) => refuse("the frame is not a message of this protocol"),
            Event::Microphone(id, Update::Flowing) if Some(id) == current => vec![Reply(FromHelper::Listening { id })],
            Event::Microphone(id, Update::Level(level)) if Some(id) == current => {
                vec![Reply(FromHelper::Level { id, level })]
            }
            Event::Recorded(id, clip) if Some(id) == current => {
                vec![Reply(FromHelper::Transcribing { id }), Transcribe(id, clip)]
            }
            Event::Transcribed(id, Transcript { text, language }) if Some(id) == current => {
                self.end(Some(FromHelper::Heard { id, text, language }))
            }
            Event::Failed(id, problem) if Some(id) == current => self.end(Some(FromHelper::Failed { id, problem })),
            _ => Vec::new(),
        }
    }

    fn end(&mut self, reply: Option<FromHelper>) -> Vec<Effect> {
        self.current = None;
        [Effect::AbandonRecording].into_iter().chain(reply.map(Effect::Reply)).collect()
    }
}

fn refuse(reason: &str) -> Vec<Effect> {
    vec![Effect::Reply(FromHelper::Refused { reason: reason.to_owned() })]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listening(id: u32) -> Session {
        let mut session = Session::default();
        session.handle(Event::Received(Some(ToHelper::Listen { id: VoiceId(id) })));
        session
    }

    fn transcribed(id: u32) -> Event {
        Event::Transcribed(VoiceId(id), Transcript { text: "billing".to_owned(), language: "en".to_owned() })
    }

    #[test]
    fn words_that_arrive_after_a_cancel_are_dropped() {
        let mut session = listening(1);
        let cancelled = session.handle(Event::Received(Some(ToHelper::Cancel { id: VoiceId(1) })));
        assert!(matches!(cancelled[..], [Effect::AbandonRecording]));
        assert!(session.handle(transcribed(1)).is_empty());
    }

    #[test]
    fn words_of_an_earlier_question_do_not_end_the_current_one() {
        let mut session = listening(2);
        assert!(session.handle(transcribed(1)).is_empty());
        assert!(matches!(
            session.handle(transcribed(2))[..],
            [_, Effect::Reply(FromHelper::Heard { id: VoiceId(2), .. })]
        ));
    }

    #[test]
    fn a_failure_closes_the_microphone() {
        let effects = listening(1).handle(Event::Failed(VoiceId(1), VoiceProblem::DamagedModel));
        assert!(matches!(effects[..], [Effect::AbandonRecording, Effect::Reply(FromHelper::Failed { .. })]));
    }
}
