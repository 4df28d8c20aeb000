//! What the helper says, and the spoken question.

use guide_protocol::TurnId;
use guide_protocol::conversation::{Fault, Mode};
use guide_protocol::helper::{FromHelper, ToHelper};
use guide_protocol::panel::{Notice, Surface, ToPanel, Turn, Voice};
use guide_tasks::walkthrough::Source;

use super::Guide;
use crate::link::Ending;
use crate::page::Page;
use crate::tab::Tab;
use crate::view::Panel;
use crate::voice::VoiceTurn;
use crate::{Millis, TabId, words};

const RETRY_AFTER: Millis = 2000;

impl Guide {
    /// Press to start, press to send. Starting interrupts an answer.
    pub(super) fn talk(&mut self, now: Millis, tab: TabId, is_test: bool) {
        match &mut self.voice {
            None => {
                self.tabs.entry(tab).or_default().notice = None;
                self.stop_models();
                self.helper.connect(&mut self.out);
                let id = self.next_turn();
                self.voice = Some(VoiceTurn::start(now, id, tab, is_test));
                // A goal or a "next" must be known word for word before anything is done with it.
                let on_device = is_test
                    || self.lasting.walk.is_some()
                    || matches!(self.lasting.mode, Some(Mode::Find | Mode::Walkthrough));
                self.out.tell_helper(&ToHelper::Listen { id, on_device });
            }
            Some(voice) if voice.phase == Voice::Transcribing => {}
            Some(voice) => {
                // The question is about the tab that the user is looking at when they send it.
                voice.tab = tab;
                voice.microphone_closes(now);
                self.out.tell_helper(&ToHelper::Send { id: voice.id });
            }
        }
    }

    /// The question being spoken about a tab, if the helper can use that page's words.
    pub(super) fn voice_to_prime(&self, tab: TabId) -> Option<TurnId> {
        let voice = self.voice.as_ref().filter(|voice| voice.tab == tab && voice.phase == Voice::Listening)?;
        self.helper.has_voice_protocol().then_some(voice.id)
    }

    /// Says whether there was anything to cancel.
    pub(super) fn cancel_voice(&mut self) -> bool {
        self.voice.take().inspect(|voice| self.out.tell_helper(&ToHelper::Cancel { id: voice.id })).is_some()
    }

    pub(super) fn stop_models(&mut self) {
        self.stop_revising();
        self.tabs.values_mut().for_each(|tab| _ = tab.page.stop_model(&mut self.out));
    }

    pub(super) fn helper_said(&mut self, now: Millis, message: FromHelper) {
        match message {
            FromHelper::Hello { protocol, .. } => {
                if self.helper.greeted(protocol) {
                    self.lend_again();
                    self.begin_backups();
                }
            }
            FromHelper::Backups { backups } => self.backups.list(backups),
            FromHelper::BackupPart { profile, text, is_last } => {
                if let Some(backup) = self.backups.add_part(&profile, &text, is_last) {
                    self.restore_backup(now, backup);
                }
            }
            FromHelper::Pulling(download) => self.helper.download = Some(download),
            FromHelper::VoiceSettings(settings) => self.helper.voice_settings = Some(settings),
            FromHelper::Status(status) => self.helper.status = Some(status),
            FromHelper::Speaking { on } => self.helper.is_speaking = on,
            FromHelper::Notice { notice } => {
                let (text, is_good_news) = (guide_i18n::helper_notice(&notice), notice.is_good_news());
                self.notify(None, &Notice { text, command: None, is_good_news });
            }
            FromHelper::Refused { .. } => self.give_up(Fault::Unknown, &words::helper_is_other_version()),
            FromHelper::Remembered { site, exchanges } => {
                let tabs = self.tabs.values_mut().filter(|tab| tab.recalled.as_ref() == Some(&site));
                tabs.for_each(|tab| tab.remembered.clone_from(&exchanges));
            }
            FromHelper::Listening { id } => self.voice_of(id).into_iter().for_each(|voice| voice.audio_flows(now)),
            FromHelper::Transcribing { id } => {
                self.voice_of(id).into_iter().for_each(|voice| voice.microphone_closes(now))
            }
            FromHelper::Remind { id, reminder } => {
                let listening = self.voice_of(id).filter(|voice| voice.phase == Voice::Listening);
                listening.into_iter().for_each(|voice| voice.reminder = reminder);
            }
            FromHelper::Level { level, .. } => {
                self.panels.iter().for_each(|panel| panel.tell(&ToPanel::Level(level), &mut self.out))
            }
            FromHelper::Hearing { id, text } => match self.voice_of(id) {
                Some(voice) => voice.words = text,
                None => self
                    .page_of(id)
                    .and_then(|page| page.open_turn(id))
                    .into_iter()
                    .for_each(|turn| turn.question.clone_from(&text)),
            },
            FromHelper::Heard { id, text, live, .. } => {
                if let Some(voice) = self.voice.take_if(|voice| voice.id == id) {
                    self.heard(now, &voice, &text, live);
                }
            }
            FromHelper::Failed { id, problem } => self.end_voice(id, &words::voice_problem(problem)),
            FromHelper::Said { id, text } => {
                self.revision_so_far(Some(id)).into_iter().for_each(|(_, reply)| reply.push_str(&text));
                self.page_of(id)
                    .and_then(|page| page.open_turn(id))
                    .into_iter()
                    .for_each(|turn| turn.reply.push_str(&text));
            }
            FromHelper::Compared { id, similarities } => {
                if let Some(page) = self.page_of(id) {
                    page.compared(id, similarities);
                }
            }
            FromHelper::Pointed { id, pointing } => {
                self.page_of(id).into_iter().for_each(|page| page.model_pointed(id, pointing.as_ref()))
            }
            FromHelper::Answered { id, aloud } => self.end_model(id, Ok(aloud)),
            FromHelper::Unanswered { id, fault } => {
                self.end_voice(id, &words::notice(&words::fault_text(fault), None));
                self.end_model(id, Err(fault));
            }
        }
    }

    fn heard(&mut self, now: Millis, voice: &VoiceTurn, text: &str, is_live: bool) {
        let command = self.command_in(text);
        if is_live && (voice.is_test || command.is_some()) {
            self.out.tell_helper(&ToHelper::Cancel { id: voice.id });
        }
        match command {
            _ if voice.is_test => self.notify(Some(voice.tab), &words::microphone_works(text)),
            Some(command) => self.command(now, voice.tab, command),
            None => self.take_question(now, voice.tab, Turn { spoken: true, ..self.new_turn(voice.id, text) }, is_live),
        }
    }

    pub(super) fn helper_closed(&mut self, now: Millis, error: &str) {
        match self.helper.closed(now) {
            Ending::Died { is_restarted } => {
                let notice = words::helper_died(is_restarted, self.voice.is_some());
                self.give_up(Fault::CutShort, &notice);
                if !is_restarted {
                    self.cannot_lend(&notice);
                }
            }
            // Having no helper is a normal way to use the guide, and no news until it is asked for.
            Ending::NeverStarted => {
                self.end_every_model(Fault::NoEngine);
                self.cannot_lend(&words::agents_need_helper());
                if let Some(voice) = self.voice.take() {
                    self.notify(Some(voice.tab), &words::helper_did_not_start(error));
                }
            }
        }
    }

    pub(super) fn advance_helper(&mut self, now: Millis) {
        if self.voice.as_ref().is_some_and(|voice| now >= voice.deadline) {
            self.helper.stop(&mut self.out);
            self.give_up(Fault::Stalled, &words::helper_not_answering());
        }
        if self.helper.end_if_silent(now, &mut self.out) {
            let notice = words::helper_never_greeted();
            self.give_up(Fault::Stalled, &notice);
            self.cannot_lend(&notice);
        }
        // A kept question is taken up as soon as its tab is shared, which is before the panel opens.
        let is_answering = |tab: &Tab| {
            tab.is_shared() && !tab.page.is_unreachable() && tab.page.turns.iter().any(|turn| turn.answer.is_none())
        };
        let is_wanted = self.has_panel()
            || self.voice.is_some()
            || self.tabs.values().any(is_answering)
            || self
                .lasting
                .walk
                .as_ref()
                .is_some_and(|walk| !matches!(walk.tour.source, Source::Practice | Source::Page))
            || self.helper.download.is_some_and(|download| !download.is_over)
            || self.backups.is_due(&self.shelf)
            // The wizard may be closed before the helper has heard of the install.
            || (self.shelf.is_new_install && self.helper.is_unknown())
            || self.is_lending();
        // The wizard notices the helper as soon as it is installed.
        let is_in_front =
            |panel: &Panel| panel.surface == Surface::Welcome && self.active.get(&panel.window) == panel.tab.as_ref();
        let is_awaited = self.helper.has_failed() && self.panels.iter().any(is_in_front);
        self.helper_retry = is_awaited.then(|| self.helper_retry.unwrap_or(now + RETRY_AFTER));
        if self.helper_retry.take_if(|due| now >= *due).is_some() {
            self.helper.try_again();
        }
        self.helper.advance(now, is_wanted, &mut self.out);
    }

    /// Ends all that waits for the helper.
    fn give_up(&mut self, fault: Fault, notice: &Notice) {
        self.voice = None;
        self.end_every_model(fault);
        self.notify(None, notice);
    }

    fn end_every_model(&mut self, fault: Fault) {
        let asked: Vec<TurnId> = self.tabs.values().filter_map(|tab| Some(tab.page.inquiry.as_ref()?.turn)).collect();
        let revision = self.revision_so_far(None).map(|(id, _)| id);
        asked.into_iter().chain(revision).for_each(|id| self.end_model(id, Err(fault)));
    }

    fn end_model(&mut self, id: TurnId, result: Result<bool, Fault>) {
        self.revision_ended(id, result);
        for tab in self.tabs.values_mut() {
            if let Some(fault) = tab.page.model_ended(id, result) {
                tab.notice = Some(words::model_failed_find(fault));
            }
        }
    }

    fn end_voice(&mut self, id: TurnId, notice: &Notice) {
        if let Some(voice) = self.voice.take_if(|voice| voice.id == id) {
            self.notify(Some(voice.tab), notice);
        }
    }

    /// A reply to a question that was cancelled finds neither of these, and is dropped.
    fn voice_of(&mut self, id: TurnId) -> Option<&mut VoiceTurn> {
        self.voice.as_mut().filter(|voice| voice.id == id)
    }

    fn page_of(&mut self, id: TurnId) -> Option<&mut Page> {
        self.tabs.values_mut().map(|tab| &mut tab.page).find(|page| page.turns.iter().any(|turn| turn.id == id))
    }
}
