//! A page's transcript: how each question is answered, by Find or by a model.

use std::rc::Rc;

use guide_core::excerpt::Excerpt;
use guide_core::find::QUESTION_LIMIT;
use guide_core::messages::TurnId;
use guide_core::messages::conversation::{Exchange, Fault, Mode, Pointing, Question};
use guide_core::messages::helper::ToHelper;
use guide_core::messages::panel::{Answer, Outcome, Screenshot, Turn};
use guide_core::raw::RawPage;
use guide_core::snapshot::Snapshot;

use super::{Page, Wants};
use crate::boundary::Outbox;
use crate::guidance::Guidance;
use crate::inquiry::{Inquiry, Stage};
use crate::words;

const TURNS_KEPT: usize = 50;
const HISTORY_SENT: usize = 6;
/// For a question that is sent before the helper has said what its engine can take.
const SAFE_PAGE_BYTES: usize = 4000;

impl Page {
    /// `is_live` says that Realtime holds the audio, so the question must go there.
    pub fn ask(&mut self, mut turn: Turn, is_live: bool) {
        if let Some((end, _)) = turn.question.char_indices().nth(QUESTION_LIMIT) {
            turn.question.truncate(end);
            turn.answer = (!turn.spoken).then(words::question_too_long);
        }
        self.live = is_live.then_some(turn.id);
        self.inquiry.take_if(|inquiry| is_live && !inquiry.is_asked());
        self.turns.push(turn);
        self.turns.drain(..self.turns.len().saturating_sub(TURNS_KEPT));
        // A page that did not answer before deserves another try.
        if self.is_unreachable() {
            self.doubt();
        }
    }

    /// Only while it has no final answer.
    pub fn open_turn(&mut self, id: TurnId) -> Option<&mut Turn> {
        self.turns.iter_mut().find(|turn| turn.id == id && turn.answer.is_none())
    }

    /// The oldest first, unless Realtime holds one: any other question would make it drop that.
    pub(super) fn next_question(&self) -> Option<TurnId> {
        let open =
            || self.turns.iter().filter(|turn| turn.answer.is_none() && self.inquiry.is_none()).map(|turn| turn.id);
        open().find(|&id| Some(id) == self.live).or_else(|| open().next())
    }

    /// Tells the helper to stop holding the audio of a question that has ended some other way.
    pub(super) fn release_audio(&mut self, out: &mut Outbox) {
        if let Some(id) = self.live.filter(|&id| self.open_turn(id).is_none()) {
            self.live = None;
            out.tell_helper(&ToHelper::Cancel { id });
        }
    }

    /// For questions that have not gone to the model yet.
    pub fn drop_screenshots(&mut self) {
        self.inquiry.take_if(|inquiry| !inquiry.is_asked());
        let asked = self.inquiry.as_ref().map(|inquiry| inquiry.turn);
        let waiting = self.turns.iter_mut().filter(|turn| turn.answer.is_none() && Some(turn.id) != asked);
        waiting.for_each(|turn| turn.screenshot = Screenshot::NotWanted);
    }

    pub(super) fn inquiry_and_turn(&mut self) -> Option<(&mut Inquiry, &mut Turn)> {
        let inquiry = self.inquiry.as_mut()?;
        let turn = self.turns.iter_mut().find(|turn| turn.id == inquiry.turn)?;
        Some((inquiry, turn))
    }

    /// Ends the model's answer where it stands, and says whether there was one.
    pub fn stop_model(&mut self, out: &mut Outbox) -> bool {
        let Some(inquiry) = self.inquiry.take_if(|inquiry| inquiry.is_asked()) else { return false };
        out.tell_helper(&ToHelper::Cancel { id: inquiry.turn });
        self.open_turn(inquiry.turn).into_iter().for_each(|turn| turn.answer = Some(words::fault(Fault::Interrupted)));
        true
    }

    /// Takes back the questions that have not gone to a model, and says whether there were any.
    pub fn withdraw_questions(&mut self, out: &mut Outbox) -> bool {
        let withdrawn: Vec<Turn> = self.turns.extract_if(.., |turn| turn.answer.is_none()).collect();
        self.release_audio(out);
        self.inquiry = None;
        self.guidance.take_if(|guidance| withdrawn.iter().any(|turn| turn.id == guidance.turn));
        !withdrawn.is_empty()
    }

    /// A model that is already answering needs nothing more of the page, and carries on.
    pub fn fail_questions(&mut self, answer: &Answer) {
        self.guidance = None;
        self.inquiry.take_if(|inquiry| !inquiry.is_asked());
        let asked = self.inquiry.as_ref().map(|inquiry| inquiry.turn);
        for turn in self.turns.iter_mut().filter(|turn| Some(turn.id) != asked) {
            turn.answer.get_or_insert_with(|| answer.clone());
        }
    }

    pub(super) fn answer(&mut self, id: TurnId, raw: Option<&RawPage>, snapshot: Rc<Snapshot>, wants: &Wants) {
        let origin = snapshot.address.site.origin();
        let history = self.history(&origin);
        let is_live = self.live == Some(id);
        let Some(turn) = self.turns.iter_mut().find(|turn| turn.id == id && turn.answer.is_none()) else { return };
        turn.origin = origin;
        let local = (turn.mode == Mode::Find && !is_live).then(|| Guidance::new(id, &turn.question, &snapshot));
        let (engine, page_bytes) = wants.model.unzip();
        let page_bytes = match &local {
            // A sure match is shown at once, and costs nothing.
            Some(local) => page_bytes.filter(|_| local.answer.outcome != Outcome::Pointed),
            None => page_bytes.or(wants.has_helper.then_some(SAFE_PAGE_BYTES)),
        };
        let Some(bytes) = page_bytes.filter(|_| is_live || !turn.question.is_empty()) else {
            turn.answer = local.is_none().then(|| words::fault(Fault::NoEngine));
            self.guidance = local;
            return;
        };
        // A long question takes its room from the page.
        let page = Excerpt::new(&snapshot, &turn.question, bytes.saturating_sub(turn.question.len()).max(bytes / 4));
        let question = Question {
            id,
            text: turn.question.clone(),
            mode: turn.mode,
            engine,
            page,
            history,
            site: wants.site.clone(),
            screenshot: None,
        };
        self.inquiry = Some(Inquiry::new(turn, question, raw, snapshot, local));
        self.guidance = None;
    }

    /// What was said on another site may never have left this machine, so it stays behind. An answer
    /// that was interrupted counts, since the next question is often about it.
    fn history(&self, origin: &str) -> Vec<Exchange> {
        let exchange = |turn: &Turn| {
            let is_error = turn.answer.as_ref().filter(|_| turn.origin == origin)?.outcome == Outcome::Error;
            let answer = if is_error { turn.reply.clone() } else { turn.answer_text() };
            (!answer.is_empty()).then(|| Exchange { question: turn.question.clone(), answer })
        };
        let mut history: Vec<Exchange> = self.turns.iter().rev().filter_map(exchange).take(HISTORY_SENT).collect();
        history.reverse();
        history
    }

    /// The panel gets Find's answer only once the page shows it.
    pub(super) fn publish_answer(&mut self) {
        let Some(guidance) = self.guidance.as_ref().filter(|_| self.inquiry.is_none()) else { return };
        if let Some(turn) = self.turns.iter_mut().find(|turn| turn.id == guidance.turn)
            && turn.answer.as_ref().is_none_or(|answer| answer.outcome != Outcome::Error)
            && turn.answer.replace(guidance.answer.clone()).is_none()
        {
            self.unspoken = Some(turn.answer_text());
        }
        self.guidance.take_if(|guidance| !guidance.is_shown() && guidance.expires.is_none());
    }

    pub fn approve(&mut self) {
        if let Some((inquiry, turn)) = self.inquiry_and_turn() {
            inquiry.approve(turn);
        }
    }

    /// The blacked-out screenshot that waits for the user's word.
    pub fn picture(&self) -> Option<&str> {
        if let Stage::Approval(jpeg) = &self.inquiry.as_ref()?.stage { Some(jpeg) } else { None }
    }

    pub fn model_pointed(&mut self, id: TurnId, pointing: Option<&Pointing>) {
        if let Some(inquiry) = self.inquiry.as_ref().filter(|inquiry| inquiry.turn == id) {
            let drawn = pointing.zip(inquiry.snapshot.as_ref());
            self.guidance = drawn.and_then(|(pointing, snapshot)| Guidance::from_model(id, pointing, snapshot));
        }
    }

    /// `Ok` says whether the answer was spoken. Gives a fault that the turn itself does not show.
    pub fn model_ended(&mut self, id: TurnId, result: Result<bool, Fault>) -> Option<Fault> {
        let inquiry = self.inquiry.take_if(|inquiry| inquiry.turn == id);
        let shown =
            self.guidance.as_ref().filter(|guidance| guidance.turn == id).map(|guidance| guidance.answer.clone());
        let turn = self.open_turn(id)?;
        let fallback = inquiry.and_then(|inquiry| inquiry.snapshot.and(inquiry.fallback));
        match (result, fallback) {
            (Err(fault), Some(local)) if fault != Fault::Interrupted => {
                turn.reply.clear();
                self.guidance = Some(local);
                return Some(fault);
            }
            (Err(fault), _) => turn.answer = Some(words::fault(fault)),
            (Ok(_), _) => turn.answer = Some(shown.unwrap_or_else(|| words::nothing_shown(turn.mode))),
        }
        let is_silent = matches!(result, Ok(true) | Err(Fault::Interrupted));
        self.unspoken = (!is_silent).then(|| turn.answer_text());
        None
    }
}
