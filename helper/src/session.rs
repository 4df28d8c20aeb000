//! What the helper does for each message and each event from its threads. It does no I/O.

use guide_engines::{Progress, Substitute};
use guide_page::sanitize::Clean;
use guide_protocol::TurnId;
use guide_protocol::conversation::{Fault, Question};
use guide_protocol::helper::{FromHelper, PROTOCOL_VERSION, ToHelper};
use guide_protocol::notice::HelperNotice;
use guide_protocol::settings;
use guide_speech::Transcript;
use guide_store::Profile;

use crate::agent_export::ExportJob;
use crate::backups::BackupJob;
use crate::embedding_worker::EmbeddingJob;
use crate::events::Event;

/// Above the longest question, answer and page that the extension sends, in bytes.
const LONGEST_TEXT: usize = 64_000;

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
    Embedding(EmbeddingJob),
    Export(ExportJob),
    Backup(BackupJob),
    Pull,
}

#[derive(Default)]
pub struct Session {
    /// The one question that is under way. An event about any other is late, and is dropped.
    current: Option<TurnId>,
    /// The words of the spoken question so far.
    hearing: String,
    /// The extension greeted with another version of the protocol, so nothing more is done for it.
    is_mismatched: bool,
    is_pulling: bool,
}

impl Session {
    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        use Effect::*;
        let current = self.current;
        match event {
            _ if self.is_mismatched => Vec::new(),
            Event::Received(Some(message)) => self.handle_message(message),
            Event::Received(None) => refuse("the frame is not a message of this protocol"),
            Event::News(message) => vec![Reply(message)],
            Event::Pulled(download) => {
                self.is_pulling = false;
                vec![Reply(FromHelper::Pulling(download)), Describe, DescribeVoice]
            }
            Event::Microphone(id, message) if Some(id) == current => vec![Reply(message)],
            Event::MicrophoneClosed(id) if Some(id) == current => vec![Reply(FromHelper::Transcribing { id })],
            Event::HeardLive(id) if Some(id) == current => {
                vec![Reply(FromHelper::Heard { id, text: self.hearing.clone(), language: String::new(), live: true })]
            }
            Event::Transcribed(id, Transcript { text, language }) if Some(id) == current => {
                self.end(FromHelper::Heard { id, text, language, live: false })
            }
            Event::Failed(id, problem) if Some(id) == current => {
                [Interrupt].into_iter().chain(self.end(FromHelper::Failed { id, problem })).collect()
            }
            Event::Progress(id, progress) if Some(id) == current => {
                self.progress(id, progress).map(Reply).into_iter().collect()
            }
            Event::Ended(id, Ok(aloud)) if Some(id) == current => self.end(FromHelper::Answered { id, aloud }),
            Event::Ended(id, Err(fault)) if Some(id) == current => self.end(FromHelper::Unanswered { id, fault }),
            _ => Vec::new(),
        }
    }

    fn handle_message(&mut self, message: ToHelper) -> Vec<Effect> {
        use Effect::*;
        match message {
            ToHelper::Hello { protocol } => self.greet(protocol),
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
            ToHelper::Change {
                change:
                    change @ (settings::Change::Microphone { .. }
                    | settings::Change::SpeechModel { .. }
                    | settings::Change::Voice { .. }
                    | settings::Change::RealtimeVoice { .. }
                    | settings::Change::Rate { .. }),
            } => vec![Change(change), DescribeVoice],
            ToHelper::Change { change } => vec![Change(change)],
            ToHelper::Embed { labels } => vec![Embedding(EmbeddingJob::Embed(labels))],
            ToHelper::Compare { id, comparison } => vec![Embedding(EmbeddingJob::Compare(id, comparison))],
            ToHelper::Recall { site } => vec![Recall(site)],
            ToHelper::EyesOn(page) => vec![Export(ExportJob::EyesOn(page))],
            ToHelper::EyesOff { tab } => vec![Export(ExportJob::EyesOff(tab))],
            ToHelper::Mirror { profile, library } => for_profile(&profile, |it| Export(ExportJob::Mirror(it, library))),
            ToHelper::Installed => vec![Export(ExportJob::EndAbandoned)],
            ToHelper::Backup { profile, library, notes, recordings } => {
                for_profile(&profile, |profile| Backup(BackupJob::Save { profile, library, notes, recordings }))
            }
            ToHelper::ListBackups => vec![Backup(BackupJob::List)],
            ToHelper::ReadBackup { profile } => for_profile(&profile, |profile| Backup(BackupJob::Read(profile))),
            ToHelper::DropBackup { profile } => for_profile(&profile, |profile| Backup(BackupJob::Drop(profile))),
            ToHelper::PullModels if self.is_pulling => Vec::new(),
            ToHelper::PullModels => {
                self.is_pulling = true;
                vec![Pull]
            }
        }
    }

    fn greet(&mut self, protocol: u32) -> Vec<Effect> {
        let version = env!("CARGO_PKG_VERSION").to_owned();
        let mut effects = vec![Effect::Reply(FromHelper::Hello { protocol: PROTOCOL_VERSION, version })];
        if protocol == PROTOCOL_VERSION {
            effects.push(Effect::Describe);
        } else {
            self.is_mismatched = true;
            effects.extend(refuse("the extension and the helper do not match: run `browser-guide init`"));
        }
        effects
    }

    fn progress(&mut self, id: TurnId, progress: Progress) -> Option<FromHelper> {
        Some(match progress {
            Progress::Heard(text) => {
                self.hearing.clone_from(&text);
                FromHelper::Hearing { id, text }
            }
            Progress::Said(text) => FromHelper::Said { id, text },
            Progress::Pointed(pointing) => FromHelper::Pointed { id, pointing },
            Progress::LacksTools(Substitute::Find) => FromHelper::CannotPoint { id },
            Progress::LacksTools(Substitute::Schema) => return None,
            Progress::FellBack(problem) => FromHelper::Notice { notice: HelperNotice::UsingWebSocket { problem } },
        })
    }

    /// Makes `next` the current question, and reports the one that it replaces as interrupted.
    fn switch_to(&mut self, next: Option<TurnId>, effect: Effect) -> Vec<Effect> {
        self.hearing.clear();
        let replaced = std::mem::replace(&mut self.current, next).filter(|&id| Some(id) != next);
        let Some(id) = replaced else { return vec![effect] };
        vec![Effect::AbandonRecording, Effect::Reply(FromHelper::Unanswered { id, fault: Fault::Interrupted }), effect]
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
    use guide_protocol::helper::VoiceProblem;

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
    fn a_failure_closes_the_microphone() {
        let effects = listening(1).handle(Event::Failed(TurnId(1), VoiceProblem::DamagedModel));
        assert!(matches!(effects[..], [_, Effect::AbandonRecording, Effect::Reply(FromHelper::Failed { .. })]));
    }
}
