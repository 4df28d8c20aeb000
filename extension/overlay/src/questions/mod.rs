//! Questions: the user's, and those that a walkthrough asks for its steps. Each is looked up on this machine first,
//! and may then go to a model.

mod answers;
mod conversation;
mod explanations;
mod guidance;
mod legs;
mod lookup;
mod model_request;
mod question;

use guide_page::raw::RawError;
use guide_protocol::TurnId;
use guide_protocol::conversation::{self as wire, Fault, Mode, Pointing};
use guide_protocol::panel::Screenshot;
use guide_protocol::settings::Engine;
use guide_protocol::similarity::Similarities;
use serde::{Deserialize, Serialize};

pub(crate) use self::conversation::{AnsweredStep, Background, Conversation};
use self::model_request::ModelRequest;
use self::question::{Asker, Question, Stage};
use crate::TabId;
use crate::boundary::ByTab;
use crate::outbox::Outbox;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Questions {
    by_tab: ByTab<Conversation>,
    /// Absent until the user has chosen.
    mode: Option<Mode>,
    takes_screenshots: bool,
    last_id: u32,
    /// For a revision, which is about no tab.
    #[serde(skip)]
    tabless: Conversation,
    #[serde(skip)]
    empty: Conversation,
}

/// Words that the user has typed or spoken.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    pub id: TurnId,
    pub text: &'a str,
    pub is_spoken: bool,
    /// Realtime holds the audio, and `text` is empty if its words are not known.
    pub is_live: bool,
}

/// Why the questions that wait for a page cannot be answered on it.
pub(crate) enum Failure {
    OtherSite,
    Blocked,
    NotAnswering,
    Unreadable(RawError),
    /// The overlay trapped, and asking again could make it trap without end.
    Crashed,
}

impl Questions {
    pub fn of(&self, tab: TabId) -> &Conversation {
        self.by_tab.get(&tab).unwrap_or(&self.empty)
    }

    /// A tab that was never asked about has none.
    pub fn of_mut(&mut self, tab: TabId) -> Option<&mut Conversation> {
        self.by_tab.get_mut(&tab)
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Conversation> {
        self.by_tab.values_mut().chain([&mut self.tabless])
    }

    /// A reply to a question that was cancelled finds nothing here, and is dropped.
    fn holder_of(&mut self, id: TurnId) -> Option<&mut Conversation> {
        self.all().find(|conversation| conversation.get(id).is_some())
    }

    pub fn has(&self, id: TurnId) -> bool {
        self.by_tab.values().chain([&self.tabless]).any(|conversation| conversation.get(id).is_some())
    }

    pub fn is_revising(&self) -> bool {
        !self.tabless.is_empty()
    }

    pub fn count(&self) -> usize {
        self.by_tab.values().map(Conversation::transcript_len).sum()
    }

    pub fn chosen_mode(&self) -> Option<Mode> {
        self.mode
    }

    pub fn mode(&self, has_model: bool) -> Mode {
        self.mode.unwrap_or(usual_mode(has_model))
    }

    pub fn choose_mode(&mut self, mode: Mode) {
        self.mode = Some(mode).filter(|&mode| mode != Mode::Revise);
    }

    pub fn takes_screenshots(&self) -> bool {
        self.takes_screenshots
    }

    pub fn set_screenshots(&mut self, on: bool) {
        self.takes_screenshots = on;
        if !on {
            self.by_tab.values_mut().for_each(Conversation::drop_screenshots);
        }
    }

    pub fn next_id(&mut self) -> TurnId {
        self.last_id += 1;
        TurnId(self.last_id)
    }

    pub fn typed<'a>(&mut self, text: &'a str) -> Input<'a> {
        Input { id: self.next_id(), text, is_spoken: false, is_live: false }
    }

    pub fn ask(&mut self, tab: TabId, input: Input, has_model: bool) {
        let mode = self.mode.filter(|&mode| mode != Mode::Walkthrough).unwrap_or(usual_mode(has_model));
        let mut question =
            Question { is_spoken: input.is_spoken, ..Question::new(input.id, Asker::User, input.text, mode) };
        if self.takes_screenshots && mode == Mode::Ask && has_model {
            question.screenshot = Screenshot::Wanted;
        }
        self.by_tab.entry(tab).or_default().ask(question, input.is_live);
    }

    /// Asks an earlier question again, with what kept its screenshot out painted black.
    pub fn ask_blacked_out(&mut self, tab: TabId, earlier: TurnId) {
        let Some(text) = self.of(tab).get(earlier).map(|earlier| earlier.text.clone()) else { return };
        let question = Question::new(self.next_id(), Asker::User, &text, Mode::Ask);
        self.by_tab
            .entry(tab)
            .or_default()
            .ask(Question { screenshot: Screenshot::WantedBlackedOut, ..question }, false);
    }

    pub fn ask_for_step(&mut self, tab: TabId, input: Input) {
        let question = Question::new(input.id, Asker::Walkthrough, input.text, Mode::Walkthrough);
        self.by_tab.entry(tab).or_default().ask(Question { is_spoken: input.is_spoken, ..question }, input.is_live);
    }

    pub fn ask_for_revision(&mut self, text: String, engine: Engine, out: &mut Outbox) -> TurnId {
        let (id, mode) = (self.next_id(), Mode::Revise);
        let message = wire::Question { id, text, mode, engine: Some(engine), ..wire::Question::default() };
        let mut request = Box::new(ModelRequest::with_no_page(message));
        request.send_if_ready(out);
        self.tabless
            .ask(Question { stage: Stage::WithModel(request), ..Question::new(id, Asker::Revision, "", mode) }, false);
        id
    }

    /// The user has approved the blacked-out screenshot.
    pub fn approve(&mut self, tab: TabId) {
        if let Some(conversation) = self.of_mut(tab) {
            conversation.approve();
        }
    }

    /// Takes the answer off the page, and says whether there was one.
    pub fn dismiss(&mut self, tab: TabId) -> bool {
        self.of_mut(tab).is_some_and(Conversation::dismiss)
    }

    /// Makes way for a new question on this tab: no model goes on answering, and no screenshot waits for approval.
    pub fn interrupt(&mut self, tab: TabId, out: &mut Outbox) {
        self.stop_models(out);
        if let Some(conversation) = self.of_mut(tab).filter(|conversation| conversation.awaiting_approval().is_some()) {
            conversation.cancel(Question::is_open, out);
        }
    }

    pub fn stop_models(&mut self, out: &mut Outbox) {
        for conversation in self.all() {
            conversation.cancel(Question::is_sent, out);
        }
    }

    pub fn stop_model(&mut self, tab: TabId, out: &mut Outbox) -> bool {
        self.of_mut(tab).is_some_and(|conversation| conversation.cancel(Question::is_sent, out))
    }

    pub fn stop_revising(&mut self, out: &mut Outbox) -> bool {
        self.tabless.cancel(|_| true, out)
    }

    /// Stops the model's answer, or else takes back the questions that wait. Says whether there was either.
    pub fn cancel(&mut self, tab: TabId, out: &mut Outbox) -> bool {
        self.stop_model(tab, out)
            || self.of_mut(tab).is_some_and(|conversation| conversation.cancel(Question::is_open, out))
    }

    /// Cancels each of a walkthrough's questions that it no longer waits for.
    pub fn cancel_steps_but(&mut self, wanted: &[TurnId], out: &mut Outbox) {
        let is_unwanted =
            |it: &Question| matches!(it.asker, Asker::Walkthrough | Asker::Revision) && !wanted.contains(&it.id);
        for conversation in self.by_tab.values_mut().chain([&mut self.tabless]) {
            conversation.cancel(is_unwanted, out);
        }
    }

    /// The transcript goes too.
    pub fn erase(&mut self, tab: TabId, out: &mut Outbox) {
        if let Some(mut conversation) = self.by_tab.remove(&tab) {
            conversation.cancel(Question::is_open, out);
        }
    }

    pub fn erase_all(&mut self, out: &mut Outbox) {
        self.stop_models(out);
        while let Some(&tab) = self.by_tab.keys().next() {
            self.erase(tab, out);
        }
    }

    /// With no `tab`, on every one. A question is never answered on a page that it was not about.
    pub fn fail(&mut self, tab: Option<TabId>, failure: &Failure, out: &mut Outbox) {
        for (_, conversation) in self.by_tab.iter_mut().filter(|(id, _)| tab.is_none_or(|tab| tab == **id)) {
            let answer = match failure {
                Failure::OtherSite => answers::asked_on_another_site(),
                Failure::Blocked => answers::asked_on_blocked_site(),
                Failure::NotAnswering => answers::page_not_answering(),
                Failure::Unreadable(cause) => answers::unreadable_page(cause),
                Failure::Crashed => answers::crashed(),
            };
            conversation.fail(&answer, out);
        }
    }

    /// Realtime may correct the words of a spoken question after it has been asked.
    pub fn on_words(&mut self, id: TurnId, words: String) {
        if let Some(question) = self.holder_of(id).and_then(|conversation| conversation.open_mut(id)) {
            question.text = words;
        }
    }

    pub fn on_reply(&mut self, id: TurnId, more: &str) {
        if let Some(question) = self.holder_of(id).and_then(|conversation| conversation.open_mut(id)) {
            question.reply.push_str(more);
        }
    }

    pub fn on_similarities(&mut self, id: TurnId, similarities: Similarities) {
        if let Some(conversation) = self.holder_of(id) {
            conversation.on_similarities(id, similarities);
        }
    }

    pub fn on_pointed(&mut self, id: TurnId, pointing: Option<Pointing>) {
        if let Some(conversation) = self.holder_of(id) {
            conversation.on_pointed(id, pointing);
        }
    }

    pub fn on_cannot_point(&mut self, id: TurnId) {
        if let Some(conversation) = self.holder_of(id) {
            conversation.point_for_model(id, |_| true);
        }
    }

    /// Those that wait for a model.
    pub fn with_models(&self) -> Vec<TurnId> {
        self.by_tab
            .values()
            .chain([&self.tabless])
            .filter_map(|conversation| Some(conversation.with_model()?.0))
            .collect()
    }

    /// `Ok` says whether the model spoke the answer itself. Gives the outcome if the question was a revision.
    pub fn on_model_end(
        &mut self,
        id: TurnId,
        result: Result<bool, Fault>,
        out: &mut Outbox,
    ) -> Option<Result<String, Fault>> {
        for (&tab, conversation) in &mut self.by_tab {
            conversation.on_model_end(tab, id, result, out);
        }
        let reply = self.tabless.get(id)?.reply.clone();
        self.tabless = Conversation::default();
        Some(result.map(|_| reply))
    }
}

fn usual_mode(has_model: bool) -> Mode {
    if has_model { Mode::Ask } else { Mode::Find }
}
