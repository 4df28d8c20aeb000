//! What the user asks for in a panel.

use guide_core::messages::TurnId;
use guide_core::messages::conversation::Mode;
use guide_core::messages::helper::ToHelper;
use guide_core::messages::panel::{Intent, Screenshot, Turn};
use guide_core::messages::probe::ProbeRequest;
use guide_core::messages::settings::{Change, Status};

use super::Guide;
use crate::{Effect, Millis, PanelId, TabId, blocked, words};

impl Guide {
    pub(super) fn obey(&mut self, now: Millis, panel: PanelId, intent: Intent) {
        let Some(panel) = self.panels.iter_mut().find(|open| open.id == panel) else { return };
        let Some(&id) = self.active.get(&panel.window) else { return };
        let tab = self.tabs.entry(id).or_default();
        match intent {
            Intent::Ask { question } if question.trim().is_empty() => {}
            Intent::Ask { question } => {
                let turn = self.next_turn();
                self.ask(id, self.new_turn(turn, &question), false);
            }
            Intent::BlackOut { turn } => {
                let Some(earlier) = tab.page.turns.iter().find(|earlier| earlier.id == turn) else { return };
                let (question, screenshot) = (earlier.question.clone(), Screenshot::WantedBlackedOut);
                let turn = Turn { id: self.next_turn(), question, mode: Mode::Ask, screenshot, ..Turn::default() };
                self.ask(id, turn, false);
            }
            Intent::Approve { send: true } => tab.page.approve(),
            Intent::Approve { send: false } | Intent::Cancel => self.cancel(id),
            Intent::Talk => self.talk(now, id),
            Intent::DescribeVoice if self.helper.has_voice_protocol() => self.out.tell_helper(&ToHelper::DescribeVoice),
            Intent::DescribeVoice => {}
            Intent::Reveal { rank } if tab.is_shared() => _ = self.out.call_probe(id, ProbeRequest::Reveal { rank }),
            Intent::Reveal { .. } => {}
            Intent::Dismiss => tab.page.guidance = None,
            Intent::Preview { open } => panel.preview_is_open = open,
            Intent::StopSharing => tab.stop_sharing(id, &mut self.out),
            Intent::Forget { pattern } => self.out.push(Effect::GiveUpGrant { pattern }),
            Intent::DismissNotice => tab.notice = None,
            Intent::Choose { mode } => self.mode = Some(mode),
            Intent::Screenshots { on } => {
                self.takes_screenshots = on;
                self.tabs.values_mut().filter(|_| !on).for_each(|tab| tab.page.drop_screenshots());
            }
            Intent::Change { change } => {
                tab.notice = None;
                if matches!(change, Change::Forget { .. }) {
                    self.tabs.values_mut().for_each(|tab| tab.recalled = None);
                }
                self.out.tell_helper(&ToHelper::Change { change });
            }
            Intent::Block { site, on } => self.block(id, &site, on),
        }
    }

    fn has_model(&self) -> bool {
        self.helper.status.as_ref().and_then(Status::active).is_some()
    }

    /// Ask is the usual mode with a model, and Find without.
    pub(super) fn mode(&self) -> Mode {
        self.mode.unwrap_or(if self.has_model() { Mode::Ask } else { Mode::Find })
    }

    pub(super) fn next_turn(&mut self) -> TurnId {
        self.last_turn += 1;
        TurnId(self.last_turn)
    }

    pub(super) fn new_turn(&self, id: TurnId, question: &str) -> Turn {
        let mode = self.mode();
        let is_pictured = self.takes_screenshots && mode == Mode::Ask && self.has_model();
        let screenshot = if is_pictured { Screenshot::Wanted } else { Screenshot::NotWanted };
        Turn { id, question: question.trim().to_owned(), mode, screenshot, ..Turn::default() }
    }

    /// A new question interrupts the answer to the last.
    pub(super) fn ask(&mut self, id: TabId, turn: Turn, is_live: bool) {
        self.stop_models();
        self.hush();
        if let Some(tab) = self.tabs.get_mut(&id) {
            if tab.page.picture().is_some() {
                tab.page.withdraw_questions(&mut self.out);
            }
            // A notice that came while the user was speaking is about this very question.
            tab.notice.take_if(|_| !turn.spoken);
            tab.page.ask(turn, is_live);
        }
    }

    /// Undoes the most recent thing: the spoken question, the model's answer, a waiting question,
    /// the speech, and last the beacons.
    pub(super) fn cancel(&mut self, id: TabId) {
        let had_question = self.cancel_voice()
            || self
                .tabs
                .get_mut(&id)
                .is_some_and(|tab| tab.page.stop_model(&mut self.out) || tab.page.withdraw_questions(&mut self.out));
        if !had_question && !self.hush() {
            self.tabs.entry(id).or_default().page.guidance = None;
        }
    }

    fn hush(&mut self) -> bool {
        let was_speaking = std::mem::take(&mut self.helper.is_speaking);
        if was_speaking {
            self.out.tell_helper(&ToHelper::Hush);
        }
        was_speaking
    }

    fn block(&mut self, tab: TabId, site: &str, on: bool) {
        match blocked::host_of(site).map(|host| self.blocked.set(&host, on)) {
            Some(Some(json)) => self.out.push(Effect::SaveBlocked { json }),
            Some(None) => self.notify(Some(tab), &words::blocked_list_unreadable()),
            None => self.notify(Some(tab), &words::not_a_site()),
        }
    }
}
