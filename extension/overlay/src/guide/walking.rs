//! Starts, steers and ends the walkthrough. There is at most one, since a person does one thing at a time.

use guide_protocol::TurnId;
use guide_protocol::conversation::{Fault, Mode, Question};
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::{Outcome, Turn};
use guide_protocol::walkthroughs::WalkthroughIntent;
use guide_tasks::recording::Recording;
use guide_tasks::walkthrough::{Command, Source, revised, revision_request};

use super::Guide;
use crate::tab::Access;
use crate::walk::{Revising, Walk};
use crate::{Millis, TabId, words};

impl Guide {
    pub(super) fn start_walk(
        &mut self,
        now: Millis,
        id: TabId,
        source: Source,
        script: Recording,
    ) -> Option<&mut Walk> {
        if self.lasting.session.is_some() {
            self.notify(Some(id), &words::stop_recording_first());
            return None;
        }
        self.end_walk();
        let tab = self.tabs.entry(id).or_default();
        (tab.notice, tab.page.guidance, tab.page.spotlight) = (None, None, None);
        Some(self.lasting.walk.insert(Walk::new(now, source, script, id, tab)))
    }

    pub(super) fn tour_page(&mut self, now: Millis, id: TabId) {
        self.start_walk(now, id, Source::Page, Recording { title: words::page_tour_title(), ..Recording::default() });
    }

    /// `is_live` says that Realtime holds the audio, so the first step is asked for with it.
    pub(super) fn pursue(&mut self, now: Millis, id: TabId, turn: Turn, is_live: bool) {
        let source = if self.has_model() { Source::Model } else { Source::Find };
        let script = Recording { title: turn.question.clone(), ..Recording::default() };
        match self.start_walk(now, id, source, script) {
            Some(walk) => {
                (walk.is_spoken, walk.asking) = (turn.spoken, is_live.then_some(turn.id));
                if is_live {
                    self.ask(id, Turn { mode: Mode::Walkthrough, screenshot: Default::default(), ..turn }, true);
                }
            }
            None if is_live => self.out.tell_helper(&ToHelper::Cancel { id: turn.id }),
            None => {}
        }
    }

    pub(super) fn end_walk(&mut self) -> bool {
        self.stop_revising();
        self.lasting.walk.take().is_some()
    }

    pub(super) fn command(&mut self, now: Millis, tab: TabId, command: Command) {
        match command {
            Command::Next => self.steer(now, tab, WalkthroughIntent::Next),
            Command::Back => self.steer(now, tab, WalkthroughIntent::Back),
            Command::Repeat => {
                let text = self.tour_view(now).map(|view| format!("{}\n{}", view.instruction, view.detail));
                if let Some(text) = text.filter(|_| self.helper.status.is_some()) {
                    self.out.tell_helper(&ToHelper::Speak { text });
                }
            }
        }
        // An answer may be in front of the step.
        if let Some(tab) = self.lasting.walk.as_ref().and_then(|walk| self.tabs.get_mut(&walk.tab)) {
            (tab.page.guidance, tab.page.spotlight) = (None, None);
        }
    }

    pub(super) fn steer(&mut self, now: Millis, tab: TabId, intent: WalkthroughIntent) {
        match (intent, &mut self.lasting.walk) {
            (WalkthroughIntent::Replay { id }, _) => {
                if let Some(script) = self.shelf.recording(id).filter(|script| !script.steps.is_empty()).cloned() {
                    self.start_walk(now, tab, Source::Recording, script);
                }
            }
            (_, None) => {}
            (WalkthroughIntent::End, _) => _ = self.end_walk(),
            (WalkthroughIntent::Next, Some(walk)) if walk.tour.is_on_last_step() => _ = self.end_walk(),
            (WalkthroughIntent::Next, Some(walk)) => walk.steer(|tour| tour.next(now)),
            (WalkthroughIntent::Back, Some(walk)) => walk.steer(|tour| tour.back(now)),
            (WalkthroughIntent::GoTo { step }, Some(walk)) => walk.steer(|tour| tour.go_to(now, step)),
            (WalkthroughIntent::Revise { wish }, _) => self.ask_to_revise(&wish),
            (WalkthroughIntent::Approve { accept }, Some(walk)) => {
                if let (Revising::Proposed(script), true) = (std::mem::take(&mut walk.revising), accept) {
                    walk.adapted = None;
                    walk.steer(|tour| tour.replace_script(now, script));
                }
            }
        }
    }

    fn ask_to_revise(&mut self, wish: &str) {
        let engine = self.helper.status.as_ref().and_then(|status| Some(status.active()?.engine));
        if wish.trim().is_empty() || engine.is_none() {
            return;
        }
        self.stop_models();
        let id = self.next_turn();
        if let Some(walk) = &mut self.lasting.walk {
            walk.revising = Revising::Asked(id, String::new());
            let text = revision_request(&walk.tour.script, wish.trim());
            let question = Question { id, text, mode: Mode::Revise, engine, ..Question::default() };
            self.out.ask_model(question);
        }
    }

    pub(super) fn revision_so_far(&mut self, wanted: Option<TurnId>) -> Option<(TurnId, &mut String)> {
        let Revising::Asked(id, reply) = &mut self.lasting.walk.as_mut()?.revising else { return None };
        wanted.is_none_or(|wanted| wanted == *id).then_some((*id, reply))
    }

    pub(super) fn stop_revising(&mut self) {
        if let Some((id, _)) = self.revision_so_far(None) {
            self.out.tell_helper(&ToHelper::Cancel { id });
            self.lasting.walk.iter_mut().for_each(|walk| walk.revising = Revising::No);
        }
    }

    pub(super) fn revision_ended(&mut self, id: TurnId, result: Result<bool, Fault>) {
        let Some(reply) = self.revision_so_far(Some(id)).map(|(_, reply)| std::mem::take(reply)) else { return };
        let Some(walk) = &mut self.lasting.walk else { return };
        let script = result.ok().and_then(|_| revised(&walk.tour.script, &reply));
        let has_failed = script.is_none();
        walk.revising = script.map_or(Revising::No, Revising::Proposed);
        if has_failed {
            self.notify(None, &words::not_revised(result.err()));
        }
    }

    pub(super) fn advance_walk(&mut self, now: Millis) {
        if let Some(walk) = &self.lasting.walk
            && let Some(tab) = self.tabs.get_mut(&walk.tab).filter(|tab| walk.has_missed_its_page(tab))
        {
            tab.notice = Some(words::goal_dropped(tab.access == Access::Blocked));
            self.end_walk();
        }
        let (front, has_model, id) = (self.front_tab(), self.has_model(), TurnId(self.lasting.last_turn + 1));
        let is_quiet = self.voice.is_none() && !self.helper.is_unknown() && self.revision_so_far(None).is_none();
        if let Some(walk) = &mut self.lasting.walk {
            front.into_iter().for_each(|front| walk.follow(now, front));
            let tab = self.tabs.entry(walk.tab).or_default();
            let site = tab.address.as_ref().filter(|_| tab.is_shared()).map(|address| &address.site);
            // A kept site is shared with no press, which must not be enough to send it to a model.
            if !walk.itinerary.arrive(now, site, tab.loading) && walk.tour.is_planned() && has_model {
                tab.stop_sharing(walk.tab, &mut self.out);
            }
            walk.observe(now, tab);
            tab.page.drop_steps(walk.asking, &mut self.out);
            let is_free = is_quiet && !tab.page.has_open_turn();
            if let Some(question) = is_free.then(|| walk.question(now, tab, has_model)).flatten() {
                (self.lasting.last_turn, walk.asking) = (id.0, Some(id));
                tab.page.ask(
                    Turn { id, question, spoken: walk.is_spoken, mode: Mode::Walkthrough, ..Turn::default() },
                    false,
                );
            }
        }
        let wanted = self.lasting.walk.as_ref().and_then(|walk| walk.asking);
        self.tabs.values_mut().for_each(|tab| tab.page.drop_steps(wanted, &mut self.out));
    }

    /// Says whether a step has been planned, which gives the page something new to show.
    pub(super) fn take_planned_step(&mut self, now: Millis) -> bool {
        let Some(walk) = &mut self.lasting.walk else { return false };
        let tab = self.tabs.entry(walk.tab).or_default();
        tab.page.turns.extend(walk.first_turn.take_if(|_| !tab.page.is_painting));
        let Some(planned) = walk.asking.and_then(|id| tab.page.take_step(id)) else { return false };
        if walk.tour.script.steps.is_empty() {
            walk.first_turn = Some(Turn { mode: Mode::Find, ..planned.turn.clone() });
        } else if walk.tour.source == Source::Recording && planned.answer.outcome == Outcome::Error {
            tab.notice = Some(words::notice(&planned.answer.body, None));
        }
        walk.planned(now, planned, tab.page.reading().map_or(0, |reading| reading.snapshot.nodes.len()));
        true
    }

    pub(super) fn announce_step(&mut self, now: Millis) {
        let speaks = self.voice.is_none() && self.helper.status.as_ref().is_some_and(|status| status.speak);
        let Some(walk) = self.lasting.walk.as_mut().filter(|_| speaks) else { return };
        let text = self.tabs.get(&walk.tab).and_then(|tab| words::announcement(now, walk, tab));
        if let Some(text) = text.filter(|text| *text != walk.announced) {
            walk.announced.clone_from(&text);
            self.out.tell_helper(&ToHelper::Speak { text });
        }
    }
}
