//! What the user asks for in a panel.

use guide_protocol::TurnId;
use guide_protocol::conversation::Mode;
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::{Intent, Place, Screenshot, Turn};
use guide_protocol::preferences::Preferences;
use guide_protocol::probe::ProbeRequest;
use guide_protocol::settings::{Change, Download, Status};
use guide_tasks::walkthrough::{Command, Source, asks_how};

use super::Guide;
use crate::blocked::BlockedSites;
use crate::draft::Draft;
use crate::page::ImageCopy;
use crate::shelf::ShelfError;
use crate::{Effect, Millis, PanelId, Store, TabId, blocked, words};

impl Guide {
    pub(super) fn obey(&mut self, now: Millis, panel: PanelId, intent: Intent) {
        let Some(at) = self.panels.iter().position(|open| open.id == panel) else { return };
        let Some(id) = self.tab_of(&self.panels[at]) else { return };
        // These are also sent, unasked, by a panel that connects again.
        if !matches!(intent, Intent::Preview { .. } | Intent::Browse { .. } | Intent::Unsent { .. }) {
            self.lasting.front = Some(self.panels[at].window);
        }
        let tab = self.tabs.entry(id).or_default();
        match intent {
            Intent::Ask { question } if question.trim().is_empty() => {}
            Intent::Ask { question } => match self.command_in(&question) {
                Some(command) => self.command(now, id, command),
                None => {
                    let turn = self.next_turn();
                    self.take_question(now, id, self.new_turn(turn, &question), false);
                }
            },
            Intent::BlackOut { turn } => {
                let Some(earlier) = tab.page.turns.iter().find(|earlier| earlier.id == turn) else { return };
                let (question, screenshot) = (earlier.question.clone(), Screenshot::WantedBlackedOut);
                let turn = Turn { id: self.next_turn(), question, mode: Mode::Ask, screenshot, ..Turn::default() };
                self.ask(id, turn, false);
            }
            Intent::Approve { send: true } => tab.page.approve(),
            Intent::Approve { send: false } | Intent::Cancel => self.cancel(id),
            Intent::Talk => self.talk(now, id, false),
            Intent::TestMicrophone => self.talk(now, id, true),
            Intent::DescribeVoice if self.helper.has_voice_protocol() => self.out.tell_helper(&ToHelper::DescribeVoice),
            Intent::DescribeVoice => {}
            Intent::Reveal { rank } if tab.is_shared() => _ = self.out.call_probe(id, ProbeRequest::Reveal { rank }),
            Intent::Reveal { .. } => {}
            Intent::Unsent { text } => self.panels[at].unsent = text,
            Intent::Dismiss => tab.page.guidance = None,
            Intent::Preview { open } => self.panels[at].preview_is_open = open,
            Intent::StopSharing => tab.stop_sharing(id, &mut self.out),
            Intent::Forget { pattern } => self.out.push(Effect::GiveUpGrant { pattern }),
            Intent::DismissNotice => tab.notice = None,
            Intent::Choose { mode } => self.choose(now, id, mode),
            Intent::Screenshots { on } => {
                self.lasting.takes_screenshots = on;
                self.tabs.values_mut().filter(|_| !on).for_each(|tab| tab.page.drop_screenshots());
            }
            Intent::Change { change } => {
                tab.notice = None;
                if matches!(change, Change::Forget { .. }) {
                    self.tabs.values_mut().for_each(|tab| tab.recalled = None);
                }
                self.out.tell_helper(&ToHelper::Change { change });
            }
            Intent::Block { sites } => self.block(id, blocked::hosts_in(&sites)),
            Intent::BlockThisSite => {
                let host = tab.address.as_ref().and_then(|address| blocked::whole_site(&address.site));
                self.block(id, host.map(|host| vec![host]));
            }
            Intent::Unblock { host } => self.change_blocked(id, |blocked| blocked.remove(&host)),
            Intent::Recover { intent } => self.recover(panel, id, intent),
            Intent::Browse { place } => {
                if place != Place::Guide && self.shelf.foreign().is_some() {
                    tab.notice = Some(words::not_stored(ShelfError::Foreign));
                }
                self.browse(panel, place);
            }
            Intent::Walkthrough { intent } => self.steer(now, id, intent),
            Intent::Recording { intent } => self.obey_about_recording(panel, id, intent),
            Intent::Note { intent } => self.obey_about_note(now, id, intent),
            Intent::Delete { id: item } => self.delete(id, item),
            Intent::Undo => self.undo(id),
            Intent::ExportAll => self.export_all(panel),
            Intent::Import { text } => self.import(id, text),
            Intent::Erase { data } => self.erase(id, data),
            Intent::Eyes { on } => self.switch_eyes(now, id, on),
            Intent::ShareWithAgents { on } => self.share_with_agents(now, id, on),
            Intent::CopyForAi | Intent::CopyImage if tab.readable_address().is_none() => {
                tab.notice = Some(words::share_first(&self.shortcuts));
            }
            Intent::CopyForAi => self.panels[at].wants_digest = true,
            Intent::CopyImage => (tab.page.photo, tab.notice) = (ImageCopy::Wanted, None),
            Intent::CloseImage { share } => self.end_photo(now, id, share),
            Intent::PointAt { element } => self.point_at(id, element),
            Intent::Prefer { preferences } => self.prefer(id, preferences),
            Intent::PullModels if self.helper.has_agent_protocol() => {
                (tab.notice, self.helper.download) = (None, Some(Download::default()));
                self.out.tell_helper(&ToHelper::PullModels);
            }
            Intent::PullModels => tab.notice = Some(words::helper_is_other_version()),
        }
    }

    /// Choosing Walkthrough is enough to begin one.
    fn choose(&mut self, now: Millis, tab: TabId, mode: Mode) {
        self.lasting.mode = Some(mode).filter(|&mode| mode != Mode::Revise);
        let source = self.lasting.walk.as_ref().map(|walk| walk.tour.source);
        match (mode, source) {
            (Mode::Walkthrough, None | Some(Source::Page)) => self.tour_page(now, tab),
            (_, Some(Source::Page)) => _ = self.end_walk(),
            _ => {}
        }
    }

    fn prefer(&mut self, tab: TabId, preferences: Preferences) {
        let json = self.preferred.choose(preferences);
        guide_i18n::set_language(self.preferred.language());
        // Tooltips and notices are in the language before.
        self.tabs.values_mut().filter(|tab| tab.is_shared()).for_each(|tab| (tab.marked, tab.notice) = (None, None));
        match json {
            Some(json) => self.out.store(Store::Preferences, json),
            None => self.notify(Some(tab), &words::preferences_not_saved()),
        }
    }

    pub(super) fn command_in(&self, said: &str) -> Option<Command> {
        self.lasting.walk.as_ref().and_then(|_| Command::of(said))
    }

    /// In Walkthrough a question is a goal, and so is a spoken "how do I…" in any mode.
    pub(super) fn take_question(&mut self, now: Millis, tab: TabId, turn: Turn, is_live: bool) {
        let is_goal = self.mode() == Mode::Walkthrough
            || (turn.spoken && self.lasting.session.is_none() && asks_how(&turn.question));
        self.take_panels_to(tab, Place::Guide);
        if is_goal { self.pursue(now, tab, turn, is_live) } else { self.ask(tab, turn, is_live) }
    }

    pub(super) fn has_model(&self) -> bool {
        self.helper.status.as_ref().and_then(Status::active).is_some()
    }

    pub(super) fn mode(&self) -> Mode {
        self.lasting.mode.unwrap_or(self.usual_mode())
    }

    fn usual_mode(&self) -> Mode {
        if self.has_model() { Mode::Ask } else { Mode::Find }
    }

    pub(super) fn next_turn(&mut self) -> TurnId {
        self.lasting.last_turn += 1;
        TurnId(self.lasting.last_turn)
    }

    pub(super) fn new_turn(&self, id: TurnId, question: &str) -> Turn {
        let mode = self.lasting.mode.filter(|&mode| mode != Mode::Walkthrough).unwrap_or(self.usual_mode());
        let is_pictured = self.lasting.takes_screenshots && mode == Mode::Ask && self.has_model();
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

    /// Undoes the most recent thing: a question, the shield, the beacons, and last the walkthrough.
    fn cancel(&mut self, id: TabId) {
        let is_planning = self.voice.is_none()
            && self.lasting.walk.as_ref().is_some_and(|walk| walk.tab == id && walk.asking.is_some());
        if is_planning {
            self.end_walk();
        } else if !self.cancel_question(id) && !self.lasting.draft.as_mut().is_some_and(Draft::lift_shield) {
            let page = &mut self.tabs.entry(id).or_default().page;
            let had_card = page.guidance.take().is_some() | page.spotlight.take().is_some();
            if !had_card && self.lasting.draft.is_none() {
                self.end_walk();
            }
        }
    }

    /// Stops the spoken question, the model's answer, a waiting question or the speech, if there is any.
    pub(super) fn cancel_question(&mut self, id: TabId) -> bool {
        let is_revising = self.revision_so_far(None).is_some();
        self.stop_revising();
        self.cancel_voice()
            || is_revising
            || self
                .tabs
                .get_mut(&id)
                .is_some_and(|tab| tab.page.stop_model(&mut self.out) || tab.page.withdraw_questions(&mut self.out))
            || self.hush()
    }

    fn hush(&mut self) -> bool {
        let was_speaking = std::mem::take(&mut self.helper.is_speaking);
        if was_speaking {
            self.out.tell_helper(&ToHelper::Hush);
        }
        was_speaking
    }

    fn block(&mut self, tab: TabId, hosts: Option<Vec<String>>) {
        match hosts {
            Some(hosts) => self.change_blocked(tab, |blocked| blocked.add(hosts)),
            None => self.notify(Some(tab), &words::not_a_site()),
        }
    }

    pub(super) fn change_blocked(&mut self, tab: TabId, change: impl FnOnce(&mut BlockedSites)) {
        change(&mut self.blocked);
        // The list is written over only once the user has said so.
        if !self.blocked.is_unreadable() {
            self.out.store(Store::Blocked, self.blocked.to_json());
        }
        self.tabs.entry(tab).or_default().notice = None;
    }
}
