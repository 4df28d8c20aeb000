//! Routes what the helper says.

use guide_protocol::TurnId;
use guide_protocol::conversation::Fault;
use guide_protocol::helper::FromHelper;
use guide_protocol::panel::Notice;

use super::features::Guide;
use crate::helper_link::{Loss, LossKind};
use crate::questions::Input;
use crate::{Millis, voice};

impl Guide {
    /// `message` is absent if it could not be read, as one from another version may not be.
    pub(super) fn on_helper_message(&mut self, now: Millis, message: Option<FromHelper>) {
        // A helper that has been given up may have had more on its way.
        if self.helper.has_failed() {
            return;
        }
        let out = &mut self.out;
        let Some(message) = message.filter(|message| !matches!(message, FromHelper::Refused { .. })) else {
            let loss = self.helper.on_mismatch(out);
            return self.on_helper_lost(now, &loss);
        };
        match message {
            FromHelper::Hello { protocol, .. } => match self.helper.on_hello(protocol, out) {
                Ok(true) => {
                    self.agents.on_new_helper();
                    self.backups.on_new_helper(&mut self.library, out);
                }
                Ok(false) => {}
                Err(loss) => self.on_helper_lost(now, &loss),
            },
            FromHelper::Status(status) => self.helper.on_status(status),
            FromHelper::VoiceSettings(settings) => self.helper.on_voice_settings(settings),
            FromHelper::Pulling(download) => self.helper.on_download(download),
            FromHelper::Speaking { on } => self.helper.on_speaking(on),
            FromHelper::Notice { notice } => {
                let text = guide_i18n::helper_notice(&notice);
                out.notify_all(Notice { is_good_news: notice.is_good_news(), ..text.into() });
            }
            FromHelper::Remembered { site, exchanges } => self.memory.on_remembered(&site, &exchanges),

            FromHelper::Backups { backups } => self.backups.on_list(backups),
            FromHelper::BackupPart { profile, text, is_last } => {
                self.backups.on_part(&profile, &text);
                if is_last {
                    self.backups.on_last_part(now, &profile, &mut self.library, &mut self.helper, out);
                }
            }

            FromHelper::Listening { id } => self.voice.on_listening(now, id),
            FromHelper::Transcribing { id } => self.voice.on_transcribing(now, id),
            FromHelper::Remind { id, reminder } => self.voice.on_reminder(id, reminder),
            FromHelper::Failed { id, problem } => self.voice.on_failed(id, voice::problem_notice(problem), out),
            FromHelper::Hearing { id, text } => {
                self.voice.on_words(id, &text);
                self.questions.on_words(id, text);
            }
            FromHelper::Heard { id, text, live, .. } => {
                if let Some(tab) = self.voice.on_heard(id, &text, live, out) {
                    self.on_input(now, tab, Input { id, text: &text, is_spoken: true, is_live: live });
                }
            }

            FromHelper::Compared { id, similarities } => self.questions.on_similarities(id, similarities),
            FromHelper::Said { id, text } => self.questions.on_reply(id, &text),
            FromHelper::Pointed { id, pointing } => self.questions.on_pointed(id, pointing),
            FromHelper::CannotPoint { id } => self.questions.on_cannot_point(id),
            FromHelper::Answered { id, aloud } => self.on_model_end(id, Ok(aloud)),
            FromHelper::Unanswered { id, fault } => {
                self.voice.on_failed(id, guide_i18n::fault(fault).into(), out);
                self.on_model_end(id, Err(fault));
            }
            FromHelper::Level { .. } | FromHelper::Refused { .. } => {}
        }
    }

    /// Ends all that waits for the helper.
    pub(super) fn on_helper_lost(&mut self, now: Millis, loss: &Loss) {
        for id in self.questions.with_models() {
            self.on_model_end(id, Err(loss.fault));
        }
        let spoken_on = self.voice.on_helper_lost();
        if loss.kind != LossKind::NeverStarted {
            self.out.notify_all(loss.notice.clone());
        }
        self.agents.on_helper_lost(now, loss, &mut self.library, &mut self.out);
        if let Some(tab) = spoken_on {
            self.out.notify(tab, loss.notice.clone());
        }
    }

    fn on_model_end(&mut self, id: TurnId, result: Result<bool, Fault>) {
        if let Some(revision) = self.questions.on_model_end(id, result, &mut self.out) {
            self.walkthrough.on_revised(revision, &mut self.out);
        }
    }
}
