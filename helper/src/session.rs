//! What the helper does for each message and each word from its threads. It does no I/O.

use guide_engines::Progress;
use guide_page::sanitize::Clean;
use guide_protocol::TurnId;
use guide_protocol::conversation::{Fault, Question};
use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, ToHelper, VOICE_PROTOCOL, VoiceProblem};
use guide_protocol::settings::{self, Download};
use guide_speech::Transcript;
use guide_store::Profile;

use crate::keeper::Errand;
use crate::lender::Loan;
use crate::librarian::Job;

/// Above the longest question, answer and page that the extension sends, in bytes.
const LONGEST_TEXT: usize = 64_000;

pub enum Event {
    /// `None` for a frame that is not a message.
    Received(Option<ToHelper>),
    /// Word of the open microphone, to pass on.
    Microphone(TurnId, FromHelper),
    MicrophoneClosed(TurnId),
    /// Realtime has all of it. Only now are its words known well enough to choose the excerpt by.
    Streamed(TurnId),
    Transcribed(TurnId, Transcript),
    Failed(TurnId, VoiceProblem),
    Progress(TurnId, Progress),
    /// With whether the answer was spoken.
    Ended(TurnId, Result<bool, Fault>),
    /// The download has ended, well or not.
    Pulled(Download),
    /// Belongs to no question.
    News(FromHelper),
}

#[derive(Debug)]
pub enum Effect {
    Reply(FromHelper),
    Record {
        id: TurnId,
        on_device: bool,
    },
    FinishRecording,
    AbandonRecording,
    Prime(Vec<Clean>),
    DescribeVoice,
    Ask(Box<Question>),
    Speak(String),
    /// Stops the model and any speech.
    Interrupt,
    Describe,
    Change(settings::Change),
    Recall(String),
    Consult(Job),
    Share(Loan),
    Keep(Errand),
    Pull,
}

#[derive(Default)]
pub struct Session {
    /// The one question that is under way. Word of any other is late, and is dropped.
    current: Option<TurnId>,
    hearing: String,
    /// The extension's, from its greeting.
    protocol: Option<u32>,
    is_pulling: bool,
}

impl Session {
    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        use Effect::*;
        let current = self.current;
        match event {
            Event::Received(Some(message)) => self.obey(message),
            Event::Received(None) => refuse("the frame is not a message of this protocol"),
            Event::News(message) => vec![Reply(message)],
            Event::Pulled(download) => {
                self.is_pulling = false;
                vec![Reply(FromHelper::Pulling(download)), Describe, DescribeVoice]
            }
            Event::Microphone(id, message) if Some(id) == current => vec![Reply(message)],
            Event::MicrophoneClosed(id) if Some(id) == current => vec![Reply(FromHelper::Transcribing { id })],
            Event::Streamed(id) if Some(id) == current => {
                vec![Reply(FromHelper::Heard { id, text: self.hearing.clone(), language: String::new(), live: true })]
            }
            Event::Transcribed(id, Transcript { text, language }) if Some(id) == current => {
                self.end(FromHelper::Heard { id, text, language, live: false })
            }
            Event::Failed(id, problem) if Some(id) == current => {
                let problem = self.as_known(problem);
                [Interrupt].into_iter().chain(self.end(FromHelper::Failed { id, problem })).collect()
            }
            Event::Progress(id, progress) if Some(id) == current => vec![Reply(self.progress(id, progress))],
            Event::Ended(id, Ok(aloud)) if Some(id) == current => self.end(FromHelper::Answered { id, aloud }),
            Event::Ended(id, Err(fault)) if Some(id) == current => self.end(FromHelper::Unanswered { id, fault }),
            _ => Vec::new(),
        }
    }

    fn obey(&mut self, message: ToHelper) -> Vec<Effect> {
        use Effect::*;
        match message {
            ToHelper::Hello { protocol } => {
                self.protocol = Some(protocol);
                let version = env!("CARGO_PKG_VERSION").to_owned();
                vec![Reply(FromHelper::Hello { protocol: PROTOCOL_VERSION, version }), Describe]
            }
            ToHelper::Listen { id, on_device } => self.switch_to(Some(id), Record { id, on_device }),
            ToHelper::Prime { id, words } if Some(id) == self.current => vec![Prime(words)],
            ToHelper::DescribeVoice => vec![DescribeVoice],
            ToHelper::Send { id } if Some(id) == self.current => vec![FinishRecording],
            ToHelper::Cancel { id } if Some(id) == self.current => {
                self.current = None;
                vec![AbandonRecording, Interrupt]
            }
            ToHelper::Prime { .. } | ToHelper::Send { .. } | ToHelper::Cancel { .. } => Vec::new(),
            ToHelper::Ask(question) if question.text.len() + question.page.text().len() > LONGEST_TEXT => {
                vec![Reply(FromHelper::Unanswered { id: question.id, fault: Fault::TooLong })]
            }
            ToHelper::Ask(question) => self.switch_to(Some(question.id), Ask(question)),
            // An open microphone would hear it, and a model may be speaking.
            ToHelper::Speak { .. } | ToHelper::Hush if self.current.is_some() => Vec::new(),
            ToHelper::Speak { text } if text.len() > LONGEST_TEXT => refuse("that is too long to read aloud"),
            ToHelper::Speak { text } => vec![Speak(text)],
            ToHelper::Hush => vec![Interrupt],
            ToHelper::Change { change: change @ settings::Change::Logout { .. } } => {
                self.switch_to(None, Interrupt).into_iter().chain([Change(change)]).collect()
            }
            ToHelper::Change { change: settings::Change::Unknown } | ToHelper::Unknown => {
                refuse("this helper does not know that type of message")
            }
            ToHelper::Change {
                change:
                    change @ (settings::Change::Microphone { .. }
                    | settings::Change::SpeechModel { .. }
                    | settings::Change::Voice { .. }
                    | settings::Change::RealtimeVoice { .. }
                    | settings::Change::Rate { .. }),
            } => vec![Change(change), DescribeVoice],
            ToHelper::Change { change } => vec![Change(change)],
            ToHelper::Embed { labels } => vec![Consult(Job::Study(labels))],
            ToHelper::Compare { id, comparison } => vec![Consult(Job::Compare(id, comparison))],
            ToHelper::Recall { site } => vec![Recall(site)],
            ToHelper::EyesOn(page) => vec![Share(Loan::Lend(page))],
            ToHelper::EyesOff { tab } => vec![Share(Loan::Withdraw(tab))],
            ToHelper::Mirror { profile, library } => for_profile(&profile, |it| Share(Loan::Mirror(it, library))),
            ToHelper::Installed => vec![Share(Loan::EndAbandoned)],
            ToHelper::Backup { profile, library, notes, recordings } => {
                for_profile(&profile, |profile| Keep(Errand::Save { profile, library, notes, recordings }))
            }
            ToHelper::ListBackups => vec![Keep(Errand::List)],
            ToHelper::ReadBackup { profile } => for_profile(&profile, |profile| Keep(Errand::Read(profile))),
            ToHelper::DropBackup { profile } => for_profile(&profile, |profile| Keep(Errand::Drop(profile))),
            ToHelper::PullModels if self.is_pulling => Vec::new(),
            ToHelper::PullModels => {
                self.is_pulling = true;
                vec![Pull]
            }
        }
    }

    /// An older extension has a better word for the nearest problem that it knows than for an unknown one.
    fn as_known(&self, problem: VoiceProblem) -> VoiceProblem {
        match problem {
            _ if self.protocol.is_none_or(|protocol| protocol >= VOICE_PROTOCOL) => problem,
            VoiceProblem::Muted | VoiceProblem::Noise => VoiceProblem::Silence,
            _ => problem,
        }
    }

    fn progress(&mut self, id: TurnId, progress: Progress) -> FromHelper {
        match progress {
            Progress::Heard(text) => {
                self.hearing.clone_from(&text);
                FromHelper::Hearing { id, text }
            }
            Progress::Said(text) => FromHelper::Said { id, text },
            Progress::Pointed(pointing) => FromHelper::Pointed { id, pointing },
            Progress::FellBack => FromHelper::Notice {
                text: "This network blocks WebRTC, so Realtime is using a WebSocket. Speech may lag a little."
                    .to_owned(),
                good: false,
            },
        }
    }

    /// Whoever waits for the question that gives way is told so.
    fn switch_to(&mut self, next: Option<TurnId>, effect: Effect) -> Vec<Effect> {
        self.hearing.clear();
        let replaced = std::mem::replace(&mut self.current, next).filter(|&id| Some(id) != next);
        let news = replaced.map(|id| {
            [Effect::AbandonRecording, Effect::Reply(FromHelper::Unanswered { id, fault: Fault::Interrupted })]
        });
        news.into_iter().flatten().chain([effect]).collect()
    }

    fn end(&mut self, reply: FromHelper) -> Vec<Effect> {
        self.current = None;
        vec![Effect::AbandonRecording, Effect::Reply(reply)]
    }
}

fn for_profile(name: &str, effect: impl FnOnce(Profile) -> Effect) -> Vec<Effect> {
    Profile::new(name).map_or_else(|| refuse(Profile::RULE), |profile| vec![effect(profile)])
}

fn refuse(reason: &str) -> Vec<Effect> {
    vec![Effect::Reply(FromHelper::Refused { reason: reason.to_owned() })]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listening(id: u32) -> Session {
        let mut session = Session::default();
        session.handle(Event::Received(Some(ToHelper::Listen { id: TurnId(id), on_device: true })));
        session
    }

    fn transcribed(id: u32) -> Event {
        Event::Transcribed(TurnId(id), Transcript { text: "billing".to_owned(), language: "en".to_owned() })
    }

    #[test]
    fn words_that_arrive_after_a_cancel_are_dropped() {
        let mut session = listening(1);
        let cancelled = session.handle(Event::Received(Some(ToHelper::Cancel { id: TurnId(1) })));
        assert!(matches!(cancelled[..], [Effect::AbandonRecording, Effect::Interrupt]));
        assert!(session.handle(transcribed(1)).is_empty());
    }

    #[test]
    fn words_of_an_earlier_question_do_not_end_the_current_one() {
        let mut session = listening(2);
        assert!(session.handle(transcribed(1)).is_empty());
        assert!(matches!(
            session.handle(transcribed(2))[..],
            [_, Effect::Reply(FromHelper::Heard { id: TurnId(2), .. })]
        ));
    }

    #[test]
    fn a_new_question_ends_the_one_before_whose_late_beacons_are_dropped() {
        let mut session = listening(1);
        let effects = session
            .handle(Event::Received(Some(ToHelper::Ask(Box::new(Question { id: TurnId(2), ..Question::default() })))));
        assert!(matches!(
            effects[..],
            [_, Effect::Reply(FromHelper::Unanswered { id: TurnId(1), .. }), Effect::Ask(_)]
        ));
        assert!(session.handle(Event::Progress(TurnId(1), Progress::Pointed(None))).is_empty());
    }

    #[test]
    fn an_older_extension_is_told_of_a_muted_microphone_as_silence() {
        for (protocol, expected) in [(1, VoiceProblem::Silence), (2, VoiceProblem::Muted)] {
            let mut session = listening(1);
            session.handle(Event::Received(Some(ToHelper::Hello { protocol })));
            let effects = session.handle(Event::Failed(TurnId(1), VoiceProblem::Muted));
            assert!(
                matches!(effects[..], [.., Effect::Reply(FromHelper::Failed { problem, .. })] if problem == expected)
            );
        }
    }

    #[test]
    fn a_failure_closes_the_microphone() {
        let effects = listening(1).handle(Event::Failed(TurnId(1), VoiceProblem::DamagedModel));
        assert!(matches!(effects[..], [_, Effect::AbandonRecording, Effect::Reply(FromHelper::Failed { .. })]));
    }
}
