//! The questions about one tab, and the answer that its page shows. One is worked on at a time.

use guide_find::journey::{Journey, Leg, SiteMap};
use guide_find::{QUESTION_LIMIT, Thread};
use guide_i18n::say;
use guide_page::anchor::{Anchor, Elements};
use guide_page::excerpt::Excerpt;
use guide_page::raw::{DocumentId, ElementId, RawPage};
use guide_protocol::TurnId;
use guide_protocol::conversation::{self, Exchange, Fault, Mode, Pointing};
use guide_protocol::helper::ToHelper;
use guide_protocol::panel::{Answer, Outcome, Screenshot, Turn};
use guide_protocol::probe::Scene;
use guide_protocol::similarity::Similarities;
use serde::{Deserialize, Serialize};

use super::answers;
use super::guidance::Guidance;
use super::lookup::{Asked, Embeddings, Lookup};
use super::model_request::ModelRequest;
use super::question::{Asker, Question, Stage};
use crate::helper_link::HelperLink;
use crate::outbox::{Outbox, Want};
use crate::probe_link::Reading;
use crate::screenshot::{Capture, Obstacle, Progress};
use crate::{Millis, TabId};

const QUESTIONS_KEPT: usize = 50;
const HISTORY_SENT: usize = 6;
/// For a question that is sent before the helper has said what its engine can take.
const SAFE_PAGE_BYTES: usize = 4000;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Conversation {
    questions: Vec<Question>,
    guidance: Option<Guidance>,
    /// The user's last question, if it was answered on this machine, for "not that" to refer to.
    thread: Option<(DocumentId, Thread)>,
    /// The question whose audio Realtime holds.
    #[serde(skip)]
    live: Option<TurnId>,
}

/// What goes to a model with a question, besides the page.
pub(crate) struct Background {
    /// The origin that the question is remembered under.
    pub site: Option<String>,
    /// The user's notes on this page.
    pub notes: Vec<String>,
    /// The steps of a walkthrough that are behind the person.
    pub steps_done: Vec<Exchange>,
}

/// The answer to a walkthrough's question.
pub(crate) struct AnsweredStep {
    /// Realtime may have corrected the words that were heard.
    pub goal: String,
    pub answer: Answer,
    /// A model's own words, or else the answer as plain text.
    pub text: String,
    pub reply: String,
    pub targets: Vec<Anchor>,
    pub progress: Option<(u8, u8)>,
    /// The element under the first beacon.
    pub element: Option<ElementId>,
    pub leg: Option<Leg>,
}

impl Conversation {
    pub(super) fn is_empty(&self) -> bool {
        self.questions.is_empty()
    }

    pub(super) fn get(&self, id: TurnId) -> Option<&Question> {
        self.questions.iter().find(|question| question.id == id)
    }

    pub(super) fn open_mut(&mut self, id: TurnId) -> Option<&mut Question> {
        self.questions.iter_mut().find(|question| question.id == id && question.is_open())
    }

    pub fn has_open_question(&self) -> bool {
        self.questions.iter().any(Question::is_open)
    }

    pub fn is_looking_up(&self) -> bool {
        self.questions.iter().any(|question| matches!(question.stage, Stage::LookingUp(_)))
    }

    pub(super) fn with_model(&self) -> Option<(TurnId, &ModelRequest)> {
        self.questions.iter().find_map(|question| match &question.stage {
            Stage::WithModel(request) => Some((question.id, &**request)),
            _ => None,
        })
    }

    fn with_model_mut(&mut self) -> Option<(&mut ModelRequest, &mut Screenshot)> {
        self.questions.iter_mut().find_map(|Question { stage, screenshot, .. }| match stage {
            Stage::WithModel(request) => Some((&mut **request, screenshot)),
            _ => None,
        })
    }

    pub fn deadline(&self) -> Option<Millis> {
        let compared = self.questions.iter().filter_map(|question| match &question.stage {
            Stage::LookingUp(lookup) => lookup.embeddings.deadline(),
            _ => None,
        });
        compared.chain(self.guidance.as_ref().and_then(|guidance| guidance.expires)).min()
    }

    pub fn transcript(&self) -> Vec<Turn> {
        self.questions.iter().filter(|question| question.asker == Asker::User).map(Question::turn).collect()
    }

    /// The words of the user's latest question, once it is answered, and how.
    pub fn last_answered(&self) -> Option<(&str, Outcome)> {
        let question = self.questions.iter().rfind(|question| question.asker == Asker::User)?;
        Some((&question.text, question.answer()?.outcome))
    }

    /// The user's latest question, if it was for a control and got no sure answer.
    pub fn unfound(&self) -> Option<TurnId> {
        let question = self.questions.iter().rfind(|question| question.asker == Asker::User)?;
        let is_unfound = matches!(question.answer()?.outcome, Outcome::NotFound | Outcome::Unsure);
        (is_unfound && question.mode == Mode::Find).then_some(question.id)
    }

    pub(super) fn transcript_len(&self) -> usize {
        self.questions.iter().filter(|question| question.asker == Asker::User).count()
    }

    /// Whether it has an answer whose targets must be followed as the page changes.
    pub fn has_guidance(&self) -> bool {
        self.guidance.is_some()
    }

    /// The question whose beacons are on the page.
    pub fn showing(&self) -> Option<TurnId> {
        self.guidance.as_ref().filter(|guidance| guidance.is_shown()).map(|guidance| guidance.question)
    }

    /// A walkthrough draws its own steps.
    pub fn scene(&self) -> Option<Scene> {
        let is_step = self.get(self.showing()?).is_some_and(|question| question.asker == Asker::Walkthrough);
        self.guidance.as_ref().filter(|_| !is_step).map(Guidance::scene)
    }

    /// The words of the answer on the page, and the element under its beacon of this rank.
    pub fn shown_answer(&self, rank: u8) -> Option<(String, Option<ElementId>)> {
        let guidance = self.guidance.as_ref()?;
        let element = guidance.elements().get(usize::from(rank.saturating_sub(1))).copied();
        Some((format!("{}\n{}", guidance.answer.title, guidance.answer.body), element))
    }

    /// Takes the answer off the page, and says whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.guidance.take().is_some()
    }

    /// `is_live` says that Realtime holds the audio, so the question must go there.
    pub(super) fn ask(&mut self, mut question: Question, is_live: bool) {
        if let Some((end, _)) = question.text.char_indices().nth(QUESTION_LIMIT) {
            question.text.truncate(end);
            question.stage = (!question.is_spoken).then(answers::question_too_long).into();
        }
        self.live = is_live.then_some(question.id);
        if is_live {
            self.restart_unsent();
        }
        self.questions.push(question);
        self.questions.drain(..self.questions.len().saturating_sub(QUESTIONS_KEPT));
    }

    fn unsent(&mut self) -> impl Iterator<Item = &mut Question> {
        self.questions.iter_mut().filter(|question| question.is_open() && !question.is_sent())
    }

    fn restart_unsent(&mut self) {
        for question in self.unsent() {
            question.stage = Stage::Waiting;
        }
    }

    pub(super) fn drop_screenshots(&mut self) {
        for question in self.unsent() {
            question.stage = Stage::Waiting;
            question.screenshot = Screenshot::NotWanted;
        }
    }

    /// The one way in which questions are cancelled. A user's question that a model has begun on stays in the
    /// transcript, ended where it stands, and any other goes. Says whether there were any.
    pub(super) fn cancel(&mut self, is_chosen: impl Fn(&Question) -> bool, out: &mut Outbox) -> bool {
        let chosen: Vec<TurnId> = self.questions.iter().filter(|it| is_chosen(it)).map(|it| it.id).collect();
        self.questions.retain_mut(|question| {
            let is_sent = question.is_sent();
            if !chosen.contains(&question.id) {
                return true;
            }
            if is_sent {
                out.tell_helper(&ToHelper::Cancel { id: question.id });
                question.stage = Stage::Answered(answers::fault(Fault::Interrupted));
            }
            let stays = is_sent && question.asker == Asker::User;
            self.guidance.take_if(|guidance| guidance.question == question.id && !stays);
            stays
        });
        self.release_audio(out);
        !chosen.is_empty()
    }

    /// Tells the helper to stop holding the audio of a question that has ended.
    fn release_audio(&mut self, out: &mut Outbox) {
        if let Some(id) = self.live.filter(|&id| !self.get(id).is_some_and(Question::is_open)) {
            self.live = None;
            out.tell_helper(&ToHelper::Cancel { id });
        }
    }

    /// A model that is already answering needs nothing more of the page, and carries on.
    pub(super) fn fail(&mut self, answer: &Answer, out: &mut Outbox) {
        self.guidance = None;
        for question in self.unsent() {
            question.stage = Stage::Answered(answer.clone());
        }
        self.release_audio(out);
    }

    /// What was read no longer describes the tab. The transcript stays.
    pub fn on_page_gone(&mut self) {
        self.guidance = None;
        self.restart_unsent();
        if let Some((request, _)) = self.with_model_mut() {
            request.snapshot = None;
        }
    }

    /// The question that the page is to be read for, and whether it needs the raw tree, as a screenshot and Ask do. The
    /// oldest is first, unless Realtime holds one: any other question would make it drop that.
    pub fn next_to_read(&self) -> Option<(TurnId, bool)> {
        let open = || self.questions.iter().filter(|question| question.is_open());
        let next = open().find(|question| Some(question.id) == self.live).or_else(|| open().next())?;
        let is_free = open().all(|question| matches!(question.stage, Stage::Waiting));
        is_free.then_some((next.id, next.screenshot != Screenshot::NotWanted || next.mode == Mode::Ask))
    }

    /// `asked_for` is the question that the reading was made for. `raw` is there if the page has only just been read.
    pub fn on_reading(
        &mut self,
        now: Millis,
        reading: &Reading,
        asked_for: Option<TurnId>,
        raw: Option<&RawPage>,
        journey: Option<(&Journey, Option<&SiteMap>)>,
        has_model: bool,
    ) {
        self.guidance.take_if(|guidance| !guidance.belongs_to(reading.snapshot()));
        self.thread.take_if(|(document, _)| *document != reading.snapshot().document);
        if let Some(question) = self.questions.iter_mut().find(|it| Some(it.id) == asked_for && it.is_open()) {
            let blacks_out = question.screenshot == Screenshot::WantedBlackedOut;
            let capture = (blacks_out || question.screenshot == Screenshot::Wanted)
                .then(|| Capture::new(raw.ok_or(Obstacle::Changed)?, blacks_out));
            let may_follow = question.asker == Asker::User && self.live != Some(question.id);
            let earlier = self.thread.as_ref().map(|(_, thread)| thread).filter(|_| may_follow);
            let asked = Asked {
                text: &question.text,
                mode: question.mode,
                is_spoken: question.is_spoken,
                earlier,
                raw,
                journey,
            };
            question.stage = Stage::LookingUp(Box::new(Lookup::new(question.id, &asked, reading, has_model, capture)));
        } else if let Some(guidance) = self.guidance.as_mut().filter(|_| asked_for.is_none()) {
            guidance.follow(now, reading.snapshot());
        }
    }

    pub(super) fn on_similarities(&mut self, id: TurnId, similarities: Similarities) {
        if let Some(Question { stage: Stage::LookingUp(lookup), .. }) = self.open_mut(id)
            && lookup.embeddings.deadline().is_some()
        {
            lookup.on_similarities(similarities);
        }
    }

    pub fn capture(&mut self) -> Option<&mut Capture> {
        self.with_model_mut()?.0.capture()
    }

    pub fn on_capture_progress(&mut self, progress: Progress) {
        if let Some((request, screenshot)) = self.with_model_mut() {
            let outcome = request.capture().and_then(|capture| capture.advance(progress));
            request.on_captured(outcome, screenshot);
        }
    }

    /// The blacked-out screenshot that waits for the user's word.
    pub fn awaiting_approval(&self) -> Option<&str> {
        self.with_model()?.1.awaiting_approval()
    }

    pub fn approve(&mut self) {
        if let Some((request, screenshot)) = self.with_model_mut() {
            request.approve(screenshot);
        }
    }

    /// Sending a question to a model would close the microphone, so none goes while `is_listening`.
    pub fn advance(
        &mut self,
        now: Millis,
        tab: TabId,
        helper: &HelperLink,
        is_listening: bool,
        background: impl FnOnce() -> Background,
        out: &mut Outbox,
    ) {
        self.guidance.take_if(|guidance| guidance.expires.is_some_and(|expires| now >= expires));
        if let Some(lookup) = self.finish_lookup(now, tab, helper, out) {
            self.answer(lookup, helper, background());
        }
        if let Some((request, _)) = self.with_model_mut().filter(|_| !is_listening) {
            request.send_if_ready(out);
        }
        // Not before it is sent, since a beacon would be in its screenshot. A step is the model's alone to choose.
        if let Some(id) = self.questions.iter().find(|it| it.is_sent() && it.asker == Asker::User).map(|it| it.id) {
            self.point_for_model(id, |found| found.answer.outcome == Outcome::Pointed);
        }
        self.release_audio(out);
    }

    /// Consults the helper, and gives the lookup once there is nothing more to wait for.
    fn finish_lookup(&mut self, now: Millis, tab: TabId, helper: &HelperLink, out: &mut Outbox) -> Option<Lookup> {
        let question = self.questions.iter_mut().find(|question| matches!(question.stage, Stage::LookingUp(_)))?;
        let Stage::LookingUp(mut lookup) = std::mem::replace(&mut question.stage, Stage::Waiting) else { return None };
        match lookup.embeddings {
            Embeddings::Unasked if helper.has_embeddings() => {
                out.tell_helper(&ToHelper::Compare { id: question.id, comparison: lookup.comparison(now) });
            }
            Embeddings::Awaited(deadline) if now >= deadline => {
                out.notify(tab, say!("embeddings-were-late"));
                return Some(*lookup);
            }
            Embeddings::Awaited(_) if helper.has_embeddings() => {}
            _ => return Some(*lookup),
        }
        question.stage = Stage::LookingUp(lookup);
        None
    }

    /// Answers on this machine, or else makes the request for a model.
    fn answer(&mut self, lookup: Lookup, helper: &HelperLink, background: Background) {
        let (id, snapshot) = (lookup.question, lookup.index.snapshot());
        let origin = snapshot.address.site.origin();
        let history = self.history(&origin);
        let is_live = self.live == Some(id);
        let Some(question) = self.questions.iter_mut().find(|question| question.id == id) else { return };
        question.origin = origin;
        let (engine, page_bytes) = helper.model().unzip();
        let may_have_model = helper.is_unknown() && (is_live || question.mode == Mode::Ask);
        let page_bytes = page_bytes.or(may_have_model.then_some(SAFE_PAGE_BYTES)).filter(|_| !lookup.stays_here());
        let local = (page_bytes.is_none() || (question.mode == Mode::Find && !is_live)).then(|| lookup.guidance());
        // A sure match is shown at once, and costs nothing.
        let is_sure = local.as_ref().is_some_and(|local| local.answer.outcome == Outcome::Pointed);
        let Some(bytes) = page_bytes.filter(|_| !is_sure && (is_live || !question.text.is_empty())) else {
            question.stage = local.is_none().then(|| answers::fault(Fault::NoEngine)).into();
            if question.asker == Asker::User {
                let shown = local.iter().flat_map(Guidance::goals).collect();
                self.thread = Some((snapshot.document, Thread { shown, ..lookup.thread }));
            }
            self.guidance = local;
            return;
        };
        self.thread = None;
        // A long question takes its room from the page, and so do notes.
        let taken = question.text.len() + background.notes.iter().map(String::len).sum::<usize>();
        let is_step = question.asker == Asker::Walkthrough;
        let message = conversation::Question {
            id,
            text: question.text.clone(),
            mode: question.mode,
            engine,
            page: Excerpt::new(snapshot, &lookup.search.relevant(), bytes.saturating_sub(taken).max(bytes / 4)),
            history: if is_step { background.steps_done } else { history },
            notes: background.notes,
            site: background.site.filter(|_| !is_step),
            screenshot: None,
        };
        question.reply.clear();
        question.is_for_model = true;
        question.stage =
            Stage::WithModel(Box::new(ModelRequest::new(message, lookup, local, &mut question.screenshot)));
        self.guidance = None;
    }

    /// Only what a model has already had on this site: what was answered on this machine stays here. An answer
    /// that was interrupted counts, since the next question is often about it.
    fn history(&self, origin: &str) -> Vec<Exchange> {
        let exchange = |question: &Question| {
            let answer = question.answer().filter(|_| question.is_for_model && question.origin == origin)?;
            let text =
                if answer.outcome == Outcome::Error { question.reply.clone() } else { question.turn().answer_text() };
            (!text.is_empty()).then(|| Exchange { question: question.text.clone(), answer: text })
        };
        let mut history: Vec<Exchange> = self.questions.iter().rev().filter_map(exchange).take(HISTORY_SENT).collect();
        history.reverse();
        history
    }

    /// The page shows its scene. Only now does the panel get an answer that was found on this machine.
    pub fn on_shown(&mut self, out: &mut Outbox) {
        let Some(guidance) = self.guidance.as_ref().filter(|_| self.with_model().is_none()) else { return };
        if let Some(question) = self.questions.iter_mut().find(|question| question.id == guidance.question)
            && question.answer().is_none_or(|answer| answer.outcome != Outcome::Error)
        {
            let is_news = question.is_open() && question.asker == Asker::User;
            question.stage = Stage::Answered(guidance.answer.clone());
            if is_news {
                out.want(Want::Speak(question.turn().answer_text()));
            }
        }
        self.guidance.take_if(|guidance| !guidance.is_shown() && guidance.expires.is_none() && guidance.leg.is_none());
    }

    /// Shows Find's beacons while a model works. They stay unless it chooses others.
    pub(super) fn point_for_model(&mut self, id: TurnId, is_good: impl Fn(&Guidance) -> bool) {
        if let Some(Question { stage: Stage::WithModel(request), .. }) = self.open_mut(id)
            && let Some(found) = request.found.take_if(|found| request.snapshot.is_some() && is_good(found))
        {
            self.guidance = Some(found);
        }
    }

    pub(super) fn on_pointed(&mut self, id: TurnId, pointing: Option<Pointing>) {
        let Some(question) = self.open_mut(id) else { return };
        let Stage::WithModel(request) = &question.stage else { return };
        question.progress = pointing.as_ref().and_then(|pointing| pointing.progress);
        // A walkthrough words its own progress.
        let progress = question.progress.filter(|_| question.asker != Asker::Walkthrough);
        let drawn = pointing.map(|pointing| Pointing { progress, ..pointing }).zip(request.snapshot.as_ref());
        self.guidance = drawn.and_then(|(pointing, snapshot)| Guidance::from_model(id, &pointing, snapshot));
    }

    /// `Ok` says whether the model spoke the answer itself.
    pub(super) fn on_model_end(&mut self, tab: TabId, id: TurnId, result: Result<bool, Fault>, out: &mut Outbox) {
        let shown = self.guidance.as_ref().filter(|it| it.question == id).map(|it| it.answer.clone());
        let Some(question) = self.open_mut(id) else { return };
        let fallback = match std::mem::replace(&mut question.stage, Stage::Waiting) {
            Stage::WithModel(request) => request.snapshot.and(request.fallback),
            _ => None,
        };
        let answer = match (result, fallback) {
            (Err(fault), Some(local)) if fault != Fault::Interrupted => {
                question.reply.clear();
                question.is_for_model = false;
                self.guidance = Some(local);
                return out.notify(tab, say!("model-failed-find", fault = guide_i18n::fault(fault)));
            }
            (Err(fault), _) => answers::fault(fault),
            (Ok(_), _) => shown.unwrap_or_else(|| answers::nothing_shown(question.mode)),
        };
        question.stage = Stage::Answered(answer);
        if question.asker == Asker::User && !matches!(result, Ok(true) | Err(Fault::Interrupted)) {
            out.want(Want::Speak(question.turn().answer_text()));
        }
    }

    /// Gives nothing until the question has its answer. Only the first step of a goal is entered in the transcript.
    pub fn take_step(&mut self, id: TurnId, elements: &Elements, is_first: bool) -> Option<AnsweredStep> {
        let at = self.questions.iter().position(|question| question.id == id)?;
        let answer = self.questions[at].answer()?.clone();
        let question = self.questions.remove(at);
        let guidance = self.guidance.take_if(|guidance| guidance.question == id);
        let pointed: Vec<ElementId> = guidance.iter().flat_map(Guidance::elements).collect();
        let step = AnsweredStep {
            goal: question.text.clone(),
            answer,
            text: question.turn().answer_text(),
            reply: question.reply.clone(),
            element: pointed.first().copied(),
            targets: pointed.into_iter().filter_map(|element| elements.anchor(element)).collect(),
            // Opening a menu is a step that the model has not counted.
            progress: question.progress.filter(|_| guidance.as_ref().is_some_and(|guidance| !guidance.is_on_the_way())),
            leg: guidance.and_then(|guidance| guidance.leg),
        };
        self.questions.extend(is_first.then_some(Question { asker: Asker::Goal, ..question }));
        Some(step)
    }

    /// Call it once the page is done painting.
    pub fn publish_goal(&mut self) {
        for question in self.questions.iter_mut().filter(|question| question.asker == Asker::Goal) {
            question.asker = Asker::User;
        }
    }
}
