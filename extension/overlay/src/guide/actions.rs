//! Chooses the feature that gets a press, a question or an Esc, whether that came from the panel, the page, a shortcut
//! or the microphone.

use guide_protocol::conversation::Mode;
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::Place;
use guide_tasks::library::{CuePress, ItemId};
use guide_tasks::notes::Cue;
use guide_tasks::walkthrough::{Command, asks_how};

use super::features::Guide;
use crate::outbox::Want;
use crate::questions::Input;
use crate::spotlight::Spotlight;
use crate::voice::Purpose;
use crate::walkthrough::Subject;
use crate::{Millis, TabId};

impl Guide {
    /// Press to start, press to send. Starting interrupts an answer.
    pub(super) fn talk(&mut self, now: Millis, tab: TabId, is_test: bool) {
        if self.voice.is_on() {
            return self.voice.send(now, tab, &mut self.out);
        }
        let purpose = match self.questions.chosen_mode() {
            _ if is_test => Purpose::MicrophoneTest,
            Some(Mode::Find | Mode::Walkthrough) => Purpose::Dictation,
            _ if self.walkthrough.tab().is_some() => Purpose::Dictation,
            _ => Purpose::Conversation,
        };
        self.questions.stop_models(&mut self.out);
        self.helper.connect(&mut self.out);
        self.voice.start(now, self.questions.next_id(), tab, purpose, &mut self.out);
    }

    /// Words are a command to the walkthrough, a goal or a question. In the mode Walkthrough each question is a goal,
    /// and so is a spoken "how do I…" in any mode.
    pub(super) fn on_input(&mut self, now: Millis, tab: TabId, input: Input) {
        let applies = |&command: &Command| command != Command::NotThis || self.walkthrough.can_refuse();
        if let Some(command) = self.walkthrough.tab().and_then(|_| Command::of(input.text)).filter(applies) {
            self.release_audio(input);
            return self.command(now, command);
        }
        self.out.want(Want::Open(tab, Place::Guide));
        let is_how_to = input.is_spoken && !self.recorder.is_on() && asks_how(input.text.trim());
        if is_how_to || self.questions.chosen_mode() == Some(Mode::Walkthrough) {
            self.pursue(now, tab, input);
        } else {
            self.ask(tab, input);
        }
    }

    fn release_audio(&mut self, input: Input) {
        if input.is_live {
            self.out.tell_helper(&ToHelper::Cancel { id: input.id });
        }
    }

    fn ask(&mut self, tab: TabId, input: Input) {
        self.make_way_for_question(tab, input.is_spoken);
        self.questions.ask(tab, input, self.helper.has_model());
    }

    pub(super) fn make_way_for_question(&mut self, tab: TabId, is_spoken: bool) {
        self.questions.interrupt(tab, &mut self.out);
        self.helper.hush(&mut self.out);
        self.spotlights.clear(tab);
        // A notice that came while the user was speaking is about this very question.
        if !is_spoken {
            self.out.want(Want::ClearNotice(tab));
        }
        if let Some(link) = self.tabs.link_mut(tab) {
            link.revive();
        }
    }

    pub(super) fn pursue(&mut self, now: Millis, tab: TabId, input: Input) {
        if !self.start_walkthrough(now, tab, Subject::Goal { input, has_model: self.helper.has_model() }) {
            self.release_audio(input);
        } else if input.is_live {
            self.make_way_for_question(tab, true);
            self.questions.ask_for_step(tab, input);
        }
    }

    /// Says whether it has started. A person does one task at a time, and a recording is not given up for another.
    pub(super) fn start_walkthrough(&mut self, now: Millis, tab: TabId, subject: Subject) -> bool {
        if self.recorder.is_on() {
            self.recorder.tell_to_stop_first(tab, &mut self.out);
        } else {
            self.walkthrough.start(now, tab, subject, &self.tabs, &mut self.out);
        }
        !self.recorder.is_on()
    }

    pub(super) fn replay(&mut self, now: Millis, tab: TabId, id: ItemId) {
        if let Some(script) = self.library.recording(id).filter(|script| !script.steps.is_empty()) {
            self.start_walkthrough(now, tab, Subject::Replay(script.clone()));
        }
    }

    pub(super) fn command(&mut self, now: Millis, command: Command) {
        match command {
            Command::Next => self.walkthrough.next(now),
            Command::NotThis => self.walkthrough.refuse(now),
            Command::Back => self.walkthrough.back(now),
            Command::Repeat => {
                if let Some(view) = self.walkthrough.view(now, &self.tabs, false) {
                    self.helper.speak(format!("{}\n{}", view.instruction, view.detail), &mut self.out);
                }
            }
        }
        // An answer's card may be hiding the step.
        if let Some(tab) = self.walkthrough.tab() {
            self.clear_cards(tab);
        }
    }

    pub(super) fn press_cue(&mut self, now: Millis, tab: TabId, id: ItemId) {
        let Some((label, cue)) = self.notes.cue(tab, id, &self.tabs, &self.library) else { return };
        match cue {
            Cue::Signal => {
                let page = self.tabs.get(tab).address().map(ToString::to_string).unwrap_or_default();
                let card = self.library.add_press(tab, CuePress { label, page, at: now }, &mut self.out);
                return self.spotlight(tab, card);
            }
            Cue::Ask { question } => {
                let input = self.questions.typed(&question);
                self.ask(tab, input);
            }
            Cue::Walkthrough { subject } => match self.library.recording_titled(&subject) {
                Some(id) => self.replay(now, tab, id),
                None if subject.trim().is_empty() => _ = self.start_walkthrough(now, tab, Subject::PageTour),
                None => {
                    let input = self.questions.typed(&subject);
                    self.pursue(now, tab, input);
                }
            },
        }
        self.out.want(Want::Open(tab, Place::Guide));
    }

    pub(super) fn spotlight(&mut self, tab: TabId, spotlight: Option<Spotlight>) {
        if let Some((spotlight, document)) = spotlight.zip(self.tabs.get(tab).link().document()) {
            self.clear_cards(tab);
            self.spotlights.show(tab, document, spotlight);
        }
    }

    /// Esc undoes the most recent thing: a question, the shield, the beacons, and last the walkthrough.
    pub(super) fn cancel(&mut self, tab: TabId) {
        let is_planning = self.walkthrough.tab() == Some(tab) && self.walkthrough.step_question().is_some();
        let ends_walkthrough = (is_planning && !self.voice.is_on())
            || !(self.cancel_question(tab)
                || self.notes.lift_shield()
                || self.clear_cards(tab)
                || self.notes.has_draft());
        if ends_walkthrough {
            self.walkthrough.end();
        }
    }

    /// Stops the spoken question, the model's answer, a waiting question or the speech, and says whether there was any.
    pub(super) fn cancel_question(&mut self, tab: TabId) -> bool {
        let was_revising = self.questions.stop_revising(&mut self.out);
        self.voice.cancel(&mut self.out)
            || was_revising
            || self.questions.cancel(tab, &mut self.out)
            || self.helper.hush(&mut self.out)
    }
}
