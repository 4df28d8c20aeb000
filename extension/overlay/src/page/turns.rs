//! A page's transcript: how each question is answered, by Find or by a model.

use guide_find::QUESTION_LIMIT;
use guide_page::excerpt::Excerpt;
use guide_page::raw::RawPage;
use guide_protocol::TurnId;
use guide_protocol::conversation::{Exchange, Fault, Mode, Pointing, Question};
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::{Answer, Outcome, Screenshot, Turn};
use guide_protocol::similarity::Similarities;

use super::reading::Reading;
use super::{Page, Wants};
use crate::boundary::Outbox;
use crate::guidance::Guidance;
use crate::inquiry::{Inquiry, Stage};
use crate::lookup::{Lookup, Meaning};
use crate::screenshot::{Obstacle, Shoot};
use crate::{Millis, words};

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
        if is_live {
            _ = self.drop_unsent();
        }
        self.spotlight = None;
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
        let is_free = self.inquiry.is_none() && self.lookup.is_none();
        let open = || self.turns.iter().filter(|turn| is_free && turn.answer.is_none()).map(|turn| turn.id);
        open().find(|&id| Some(id) == self.live).or_else(|| open().next())
    }

    /// Tells the helper to stop holding the audio of a question that has ended some other way.
    pub(super) fn release_audio(&mut self, out: &mut Outbox) {
        if let Some(id) = self.live.filter(|&id| self.open_turn(id).is_none()) {
            self.live = None;
            out.tell_helper(&ToHelper::Cancel { id });
        }
    }

    /// Drops the work on a question that has not gone to a model, and gives all such questions.
    pub(super) fn drop_unsent(&mut self) -> impl Iterator<Item = &mut Turn> {
        self.lookup = None;
        self.inquiry.take_if(|inquiry| !inquiry.is_asked());
        let asked = self.inquiry.as_ref().map(|inquiry| inquiry.turn);
        self.turns.iter_mut().filter(move |turn| turn.answer.is_none() && Some(turn.id) != asked)
    }

    pub fn drop_screenshots(&mut self) {
        self.drop_unsent().for_each(|turn| turn.screenshot = Screenshot::NotWanted);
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
        // A walkthrough asks for its step again.
        self.turns.retain(|turn| turn.id != inquiry.turn || turn.mode != Mode::Walkthrough);
        self.open_turn(inquiry.turn).into_iter().for_each(|turn| turn.answer = Some(words::fault(Fault::Interrupted)));
        true
    }

    /// Takes back the questions that have not gone to a model, and says whether there were any.
    pub fn withdraw_questions(&mut self, out: &mut Outbox) -> bool {
        let withdrawn: Vec<Turn> = self.turns.extract_if(.., |turn| turn.answer.is_none()).collect();
        self.release_audio(out);
        (self.lookup, self.inquiry) = (None, None);
        self.guidance.take_if(|guidance| withdrawn.iter().any(|turn| turn.id == guidance.turn));
        !withdrawn.is_empty()
    }

    /// A model that is already answering needs nothing more of the page, and carries on.
    pub fn fail_questions(&mut self, answer: &Answer) {
        self.guidance = None;
        self.drop_unsent().for_each(|turn| turn.answer = Some(answer.clone()));
    }

    /// Ends the questions that wait for the tab to be shared, so that none is answered on a page that it was not about.
    pub fn refuse_questions(&mut self, answer: &Answer, out: &mut Outbox) {
        self.fail_questions(answer);
        self.release_audio(out);
    }

    /// `raw` is there when the page has only just been read.
    pub(super) fn look_up(&mut self, id: TurnId, raw: Option<&RawPage>, wants: &Wants) {
        let Some(index) = self.reading.as_ref().map(Reading::index) else { return };
        let Some(turn) = self.open_turn(id) else { return };
        let shoot = matches!(turn.screenshot, Screenshot::Wanted | Screenshot::WantedBlackedOut)
            .then(|| Shoot::new(raw.ok_or(Obstacle::Changed)?, turn.screenshot == Screenshot::WantedBlackedOut));
        self.lookup = Some(Lookup::new(turn, index, wants.model.is_some(), shoot));
    }

    pub fn compared(&mut self, id: TurnId, similarities: Similarities) {
        if let Some(lookup) =
            self.lookup.as_mut().filter(|lookup| lookup.turn == id && lookup.stage.deadline().is_some())
        {
            lookup.understand(similarities);
        }
    }

    /// Consults the helper, and answers once there is nothing more to wait for.
    pub(super) fn advance_lookup(&mut self, now: Millis, wants: &Wants, out: &mut Outbox) {
        let Some(lookup) = &mut self.lookup else { return };
        match lookup.stage {
            Meaning::Unasked if wants.has_meaning => {
                out.tell_helper(&ToHelper::Compare { id: lookup.turn, comparison: lookup.consult(now) });
            }
            Meaning::Awaited(deadline) if wants.has_meaning && now < deadline => {}
            stage => {
                self.has_missed_meaning = stage.deadline().is_some_and(|deadline| now >= deadline);
                self.lookup.take().into_iter().for_each(|lookup| self.answer(lookup, wants));
            }
        }
    }

    fn answer(&mut self, lookup: Lookup, wants: &Wants) {
        let (id, snapshot) = (lookup.turn, lookup.index.snapshot());
        let origin = snapshot.address.site.origin();
        let history = self.history(&origin);
        let is_live = self.live == Some(id);
        let Some(turn) = self.turns.iter_mut().find(|turn| turn.id == id && turn.answer.is_none()) else { return };
        turn.origin = origin;
        let is_step = turn.mode == Mode::Walkthrough;
        let (engine, page_bytes) = wants.model.unzip();
        let page_bytes =
            page_bytes.or((wants.may_have_model && (is_live || turn.mode == Mode::Ask)).then_some(SAFE_PAGE_BYTES));
        let local = (page_bytes.is_none() || (turn.mode == Mode::Find && !is_live)).then(|| lookup.guidance());
        // A sure match is shown at once, and costs nothing.
        let is_sure = local.as_ref().is_some_and(|local| local.answer.outcome == Outcome::Pointed);
        let Some(bytes) = page_bytes.filter(|_| !is_sure && (is_live || !turn.question.is_empty())) else {
            turn.answer = local.is_none().then(|| words::fault(Fault::NoEngine));
            self.guidance = local;
            return;
        };
        // A long question takes its room from the page, and so do notes.
        let taken = turn.question.len() + wants.notes.iter().map(String::len).sum::<usize>();
        let bytes = bytes.saturating_sub(taken).max(bytes / 4);
        let page = Excerpt::new(snapshot, &lookup.search.relevant(), bytes);
        let question = Question {
            id,
            text: turn.question.clone(),
            mode: turn.mode,
            engine,
            page,
            history: if is_step { wants.steps_done.clone() } else { history },
            notes: wants.notes.clone(),
            site: wants.site.clone().filter(|_| !is_step),
            screenshot: None,
        };
        self.inquiry = Some(Inquiry::new(turn, question, lookup, local));
        self.guidance = None;
    }

    /// Only what a model has already had on this site: what was answered on this machine stays here. An answer
    /// that was interrupted counts, since the next question is often about it.
    fn history(&self, origin: &str) -> Vec<Exchange> {
        let exchange = |turn: &Turn| {
            let is_error =
                turn.answer.as_ref().filter(|_| turn.is_for_model && turn.origin == origin)?.outcome == Outcome::Error;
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
            && turn.mode != Mode::Walkthrough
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
        // A walkthrough words its own progress.
        let step = pointing.filter(|_| self.is_step(id)).map(|step| Pointing { progress: None, ..step.clone() });
        self.progress = pointing.and_then(|pointing| pointing.progress);
        let pointing = step.as_ref().or(pointing);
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
                turn.is_for_model = false;
                self.guidance = Some(local);
                return Some(fault);
            }
            (Err(fault), _) => turn.answer = Some(words::fault(fault)),
            (Ok(_), _) => turn.answer = Some(shown.unwrap_or_else(|| words::nothing_shown(turn.mode))),
        }
        let is_silent = matches!(result, Ok(true) | Err(Fault::Interrupted)) || turn.mode == Mode::Walkthrough;
        self.unspoken = (!is_silent).then(|| turn.answer_text());
        None
    }
}
