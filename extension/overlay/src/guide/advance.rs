//! After each event, has every feature bring the outside up to date, in the order in which they depend on each other.

use super::features::Guide;
use crate::probe_link::{Needs, Request};
use crate::questions::{Background, Failure, Input};
use crate::session::Session;
use crate::tabs::Activity;
use crate::{Millis, TabId};

impl Guide {
    pub(super) fn advance(&mut self, now: Millis) {
        self.finish_readings(now);
        self.deliver();
        self.library.advance(&mut self.out);
        self.advance_helper(now);
        // A replay may move to another tab, and a step may be planned, and each needs another round.
        loop {
            let shown_on = self.walkthrough.tab();
            for id in self.tabs.ids() {
                self.notes.choose(id, &self.tabs, &self.library);
                let is_wanted =
                    self.panels.is_beside(id, &self.tabs) || self.has_task(id) || self.notes.has_notes_for(id);
                self.tabs.advance(id, is_wanted, &mut self.out);
            }
            self.deliver();
            self.recorder.advance(now, &self.tabs, &mut self.out);
            self.advance_walkthrough(now);
            if shown_on != self.walkthrough.tab() {
                continue;
            }
            self.notes.advance(now, &self.tabs, &self.library, &mut self.out);
            for id in self.tabs.ids() {
                self.advance_tab(now, id);
            }
            if !self.take_step(now) {
                break;
            }
        }
        self.deliver();
        if !self.voice.is_on()
            && self.helper.reads_aloud()
            && let Some(text) = self.walkthrough.announce(now, &self.tabs)
        {
            self.helper.speak(text, &mut self.out);
        }
        self.agents.advance(now, &self.tabs, &self.library, &mut self.helper, &mut self.out);
        self.maps.advance(now, &self.tabs, self.library.spare_bytes(), &mut self.out);
        self.show_panels(now);
        let saved = Session::write(self);
        self.session.save(saved, &mut self.out);
        self.set_timer(now);
    }

    fn finish_readings(&mut self, now: Millis) {
        for id in self.tabs.ids() {
            self.tabs.check_frames(id, &mut self.out);
            if self.tabs.get(id).link().is_reading_frames() {
                let needs = self.needs(id);
                let link = self.tabs.link_mut(id);
                if let Some(reply) = link.and_then(|link| link.finish_reading(now, id, needs, &mut self.out)) {
                    self.on_probe_reply(now, id, reply);
                }
            }
        }
    }

    fn has_task(&self, id: TabId) -> bool {
        self.recorder.is_on_tab(id, &self.tabs) || self.walkthrough.tab() == Some(id)
    }

    fn advance_helper(&mut self, now: Millis) {
        let is_overdue = self.voice.deadline().is_some_and(|deadline| now >= deadline);
        if let Some(loss) = self.helper.on_time(now, is_overdue, &mut self.out) {
            self.on_helper_lost(now, &loss);
        }
        self.backups.advance(now, &mut self.library, &mut self.helper, &mut self.out);
        self.agents.advance(now, &self.tabs, &self.library, &mut self.helper, &mut self.out);
        // A question that waits is taken up as soon as its tab is shared, which is before the panel opens.
        let is_answering = |id| self.tabs.get(id).is_readable() && self.questions.of(id).has_open_question();
        let is_wanted = self.panels.has_any()
            || self.voice.is_on()
            || self.tabs.ids().into_iter().any(is_answering)
            || self.walkthrough.wants_helper()
            || self.backups.wants_helper(&self.library, &self.helper)
            || self.agents.wants_helper(&self.library);
        self.helper.advance(now, is_wanted, self.panels.is_wizard_in_front(&self.tabs), &mut self.out);
    }

    fn advance_walkthrough(&mut self, now: Millis) {
        let has_model = self.helper.has_model();
        if let Some(tab) = self.walkthrough.follow(now, &self.tabs, has_model, &mut self.out) {
            self.tabs.stop_sharing(tab, &mut self.out);
            self.deliver();
        }
        self.walkthrough.observe(now, &self.tabs, |id| self.questions.has(id));
        self.questions.cancel_steps_but(&self.walkthrough.questions(), &mut self.out);
        let is_asking = self.walkthrough.tab().is_some_and(|tab| self.questions.of(tab).has_open_question());
        if !is_asking && !self.questions.is_revising() && !self.voice.is_on() && !self.helper.is_unknown() {
            self.walkthrough.plan(now, &self.tabs, has_model, |step| {
                let input = Input { is_spoken: step.is_spoken, ..self.questions.typed(&step.text) };
                self.spotlights.clear(step.tab);
                self.questions.ask_for_step(step.tab, input);
                input.id
            });
        }
    }

    /// Says whether a step has been answered, which gives the page something new to show.
    fn take_step(&mut self, now: Millis) -> bool {
        let Some((tab, id)) = self.walkthrough.tab().zip(self.walkthrough.step_question()) else { return false };
        let answering = self.questions.of_mut(tab).zip(self.tabs.get(tab).link().elements());
        let step = answering.and_then(|(it, elements)| it.take_step(id, elements, self.walkthrough.has_no_steps()));
        step.map(|step| self.walkthrough.on_answer(now, step, &self.tabs, &self.library, &mut self.out)).is_some()
    }

    pub(super) fn needs(&self, id: TabId) -> Needs {
        Needs {
            follows: self.agents.has_eyes(id) || self.questions.of(id).has_guidance(),
            elements: self.has_task(id) || self.notes.needs_elements(id) || self.panels.needs_elements(id, &self.tabs),
            text: self.panels.needs_text(id, &self.tabs),
            is_urgent: self.recorder.is_on_tab(id, &self.tabs),
        }
    }

    fn advance_tab(&mut self, now: Millis, id: TabId) {
        if self.tabs.get(id).is_shared() {
            self.advance_page(now, id);
        }
        let tab = self.tabs.get(id);
        if let Some(conversation) = self.questions.of_mut(id).filter(|_| !tab.link().is_painting()) {
            conversation.publish_goal();
        }
        self.memory.advance(id, tab.memory_site().filter(|_| self.helper.has_memory()), &mut self.out);
        let is_recording = self.recorder.is_on_tab(id, &self.tabs);
        let activity = Activity { is_recording, has_task: self.has_task(id), has_eyes: self.agents.has_eyes(id) };
        self.tabs.show_badge(id, &activity, &mut self.out);
    }

    fn advance_page(&mut self, now: Millis, id: TabId) {
        if self.tabs.link_mut(id).is_some_and(|link| link.on_time(now)) {
            self.questions.fail(Some(id), &Failure::NotAnswering, &mut self.out);
        }
        let tab = self.tabs.get(id);
        if tab.link().is_unreachable() {
            self.images.on_page_gone(id, &mut self.out);
        }
        // While the user speaks there is time to learn what has changed, or what an idle helper forgot.
        if !self.helper.has_embeddings() || self.voice.needs_reading(id) {
            self.warm_up.reset(id);
        }
        self.warm_up.advance(id, tab, self.questions.of(id).is_looking_up(), &mut self.out);
        if let Some(conversation) = self.questions.of_mut(id) {
            let background = || Background {
                site: tab.memory_site(),
                notes: self.notes.for_model(id, &self.library),
                steps_done: self.walkthrough.steps_done(),
            };
            conversation.advance(now, id, &self.helper, self.voice.is_on(), background, &mut self.out);
        }
        let scene = self.scene(now, id);
        if tab.link().is_showing(&scene, self.needs(id), tab.is_loading())
            && let Some(conversation) = self.questions.of_mut(id)
        {
            conversation.on_shown(&mut self.out);
        }
        let (to, needs, request) = (tab.destination(id), self.needs(id), self.request(id));
        if let Some(link) = self.tabs.link_mut(id) {
            link.advance(now, &to, scene, needs, request, &mut self.out);
        }
    }

    /// Of the calls that features want made to a page, the one that goes first.
    fn request(&mut self, id: TabId) -> Option<Request> {
        let screenshot = self.capture(id).map(|capture| Request::Screenshot(capture.next_step()));
        let question = self.questions.of(id).next_to_read();
        let needs_tree = self.images.needs_reading(id) || question.is_some_and(|(_, needs_tree)| needs_tree);
        let is_warming_up = self.helper.has_embeddings() && self.warm_up.needs_reading(id, self.tabs.get(id));
        let reading = (question.is_some() || needs_tree || is_warming_up || self.voice.needs_reading(id))
            .then(|| Request::Read { question: question.map(|(id, _)| id), needs_tree });
        screenshot.or(self.notes.to_examine(id).map(Request::Examine)).or(reading)
    }

    fn set_timer(&mut self, now: Millis) {
        let of_tab = |id| [self.tabs.get(id).link().deadline(), self.questions.of(id).deadline()];
        let others = [
            self.walkthrough.deadline(now, &self.tabs),
            self.voice.deadline(),
            self.helper.deadline(),
            self.maps.deadline(),
        ];
        let deadline = self.tabs.ids().into_iter().flat_map(of_tab).chain(others).flatten().min();
        let is_listening = self.recorder.is_on() || self.walkthrough.is_listening(&self.tabs);
        self.timer.set(now, deadline, is_listening, &mut self.out);
    }
}
