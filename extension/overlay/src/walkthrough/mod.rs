//! Starts, steers and ends the walkthrough. There is at most one, since a person does one thing at a time.

mod itinerary;
mod journey;
mod run;
mod scripts;
mod view;

use guide_find::journey::{Journey, LegKind, best_title};
use guide_i18n::say;
use guide_protocol::TurnId;
use guide_protocol::conversation::{Exchange, Fault};
use guide_protocol::panel::Outcome;
use guide_protocol::probe::{Beacon, Manner, Scene};
use guide_protocol::walkthroughs::WalkthroughView;
use guide_tasks::recording::Recording;
use guide_tasks::walkthrough::{Phase, Source, revised, revision_request};
use serde::{Deserialize, Serialize};

use self::run::{Revising, Run};
use crate::library::LibraryStore;
use crate::moment::Moment;
use crate::outbox::{Outbox, Want};
use crate::questions::{AnsweredStep, Input};
use crate::tabs::{Tab, Tabs};
use crate::{Millis, TabId};

/// One press of Esc is reported twice within this time: as a dismissal, and as a gesture.
const SAME_PRESS: Millis = 500;

#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Walkthrough {
    run: Option<Run>,
}

pub(crate) enum Subject<'a> {
    Practice,
    PageTour,
    Replay(Recording),
    /// A goal that Realtime holds is also the question for its first step.
    Goal {
        input: Input<'a>,
        has_model: bool,
    },
}

/// A walkthrough wants this asked about its tab.
pub(crate) struct StepQuestion {
    pub tab: TabId,
    pub text: String,
    pub is_spoken: bool,
}

impl Walkthrough {
    pub fn tab(&self) -> Option<TabId> {
        self.run.as_ref().map(|run| run.tab)
    }

    /// Whether its step is in a frame, on a tab that has one which the guide cannot read.
    pub fn is_in_closed_frame(&self, id: TabId, tab: &Tab) -> bool {
        self.run.as_ref().is_some_and(|run| run.tab == id && view::is_in_closed_frame(&run.player, tab))
    }

    pub fn is_page_tour(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.player.source == Source::Page)
    }

    /// A goal and a replay may need a model, or Find by embeddings.
    pub fn wants_helper(&self) -> bool {
        self.run.as_ref().is_some_and(|run| !matches!(run.player.source, Source::Practice | Source::Page))
    }

    /// The question whose answer will be its next step.
    pub fn step_question(&self) -> Option<TurnId> {
        self.run.as_ref()?.asking
    }

    /// The journey that this question is to plan a leg of.
    pub fn journey_for(&self, question: TurnId) -> Option<&Journey> {
        let run = self.run.as_ref().filter(|run| run.asking == Some(question))?;
        let is_adapting = run.adapted == Some((run.player.at(), false));
        (run.player.source != Source::Model && !is_adapting).then_some(&run.trip.journey)
    }

    /// All the questions that it waits for.
    pub fn questions(&self) -> Vec<TurnId> {
        let revision = if let Some(Run { revising: Revising::Asked(id), .. }) = &self.run { Some(*id) } else { None };
        self.step_question().into_iter().chain(revision).collect()
    }

    pub fn has_no_steps(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.player.script.steps.is_empty())
    }

    pub fn steps_done(&self) -> Vec<Exchange> {
        self.run.as_ref().map(Run::steps_done).unwrap_or_default()
    }

    /// Whether it is on a page whose gestures it hears.
    pub fn is_listening(&self, tabs: &Tabs) -> bool {
        self.tab().is_some_and(|tab| tabs.get(tab).is_readable())
    }

    pub fn deadline(&self, now: Millis, tabs: &Tabs) -> Option<Millis> {
        let run = self.run.as_ref().filter(|_| self.is_listening(tabs))?;
        run.trip.deadline(now).into_iter().chain(run.player.deadline(now)).min()
    }

    pub fn start(&mut self, now: Millis, id: TabId, subject: Subject, tabs: &Tabs, out: &mut Outbox) {
        let titled = |title| Recording { title, ..Recording::default() };
        let start = |source, script| Run::new(now, source, script, id, tabs.get(id));
        self.run = Some(match subject {
            Subject::Practice => start(Source::Practice, scripts::practice_tour()),
            Subject::PageTour => start(Source::Page, titled(say!("tour-of-page"))),
            Subject::Replay(script) => start(Source::Recording, script),
            Subject::Goal { input, has_model } => {
                let mut run = start(
                    if has_model { Source::Model } else { Source::Journey },
                    titled(input.text.trim().to_owned()),
                );
                run.is_spoken = input.is_spoken;
                run.asking = input.is_live.then_some(input.id);
                run
            }
        });
        out.want(Want::ClearNotice(id));
        out.want(Want::ClearCards(id));
    }

    pub fn end(&mut self) {
        self.run = None;
    }

    /// On the last step, it ends the walkthrough.
    pub fn next(&mut self, now: Millis) {
        self.run
            .take_if(|run| run.player.is_on_last_step() || run.leg().is_some_and(|leg| leg.kind == LegKind::Arrived));
        match &mut self.run {
            Some(run) if run.leg().is_some() => run.refuse_leg(now),
            Some(run) => run.steer(|player| player.next(now)),
            None => {}
        }
    }

    pub fn can_refuse(&self) -> bool {
        self.run.as_ref().and_then(Run::leg).is_some_and(|leg| leg.kind != LegKind::NotFound)
    }

    pub fn refuse(&mut self, now: Millis) {
        if let Some(run) = &mut self.run {
            run.refuse_leg(now);
        }
    }

    /// The one button of the page's card.
    pub fn proceed(&mut self, now: Millis) {
        if self.run.as_ref().is_some_and(view::card_refuses) { self.refuse(now) } else { self.next(now) }
    }

    pub fn back(&mut self, now: Millis) {
        if let Some(run) = &mut self.run {
            run.steer(|player| player.back(now));
        }
    }

    pub fn go_to(&mut self, now: Millis, step: usize) {
        if let Some(run) = &mut self.run {
            run.steer(|player| player.go_to(now, step));
        }
    }

    /// What to ask a model, to have the steps changed as the user wishes.
    pub fn revision_request(&self, wish: &str) -> Option<String> {
        let run = self.run.as_ref().filter(|_| !wish.trim().is_empty())?;
        Some(revision_request(&run.player.script, wish.trim()))
    }

    pub fn on_revision_asked(&mut self, id: TurnId) {
        if let Some(run) = &mut self.run {
            run.revising = Revising::Asked(id);
        }
    }

    pub fn on_revised(&mut self, reply: Result<String, Fault>, out: &mut Outbox) {
        let Some(run) = &mut self.run else { return };
        let script = reply.as_ref().ok().and_then(|reply| revised(&run.player.script, reply));
        if script.is_none() {
            out.notify_all(reply.err().map_or_else(|| say!("walkthrough-not-revised"), guide_i18n::fault));
        }
        run.revising = script.map_or(Revising::No, Revising::Proposed);
    }

    pub fn decide_on_revision(&mut self, now: Millis, accepts: bool) {
        if let Some(run) = &mut self.run
            && let Revising::Proposed(script) = std::mem::take(&mut run.revising)
            && accepts
        {
            run.adapted = None;
            run.steer(|player| player.replace_script(now, script));
        }
    }

    /// The toolbar press lets a goal go on there.
    pub fn on_invoked(&mut self, id: TabId, tabs: &Tabs) {
        if let Some((run, site)) = self.run.as_mut().zip(tabs.get(id).site())
            && !run.has_missed_its_page(tabs.get(id))
            && !tabs.is_on_blocked_site(id)
        {
            run.itinerary.shared(id, site);
        }
    }

    pub fn on_tab_opened(&mut self, now: Millis, tab: TabId, opener: TabId) {
        if let Some(run) = &mut self.run {
            run.itinerary.tab_opened(now, tab, opener);
        }
    }

    pub fn on_tab_closed(&mut self, now: Millis, id: TabId, tab: &Tab) {
        let page = tab.address().map(|_| tab.page_id());
        self.run.take_if(|run| !run.on_tab_closed(now, id, page.as_ref()));
    }

    /// `tab` need not be the walkthrough's: a press that opens another may be heard after a replay has gone there.
    pub fn on_gesture(&mut self, now: Millis, moment: &Moment, tab: &Tab) {
        let is_in_front = tab.link().painted().manner() == Some(Manner::Walkthrough);
        self.run.take_if(|run| run.on_gesture(now, moment) && is_in_front);
    }

    /// Something was dismissed on a page, perhaps with Esc.
    pub fn on_dismissed(&mut self, now: Millis) {
        if let Some(run) = &mut self.run {
            run.escape_after = now + SAME_PRESS;
        }
    }

    /// Goes where the person has gone. Gives a tab that must no longer be shared: a kept site is shared with no
    /// press, which must not be enough to send it to a model.
    pub fn follow(&mut self, now: Millis, tabs: &Tabs, has_model: bool, out: &mut Outbox) -> Option<TabId> {
        if let Some(Run { tab, .. }) = self.run.take_if(|run| run.has_missed_its_page(tabs.get(run.tab))) {
            out.notify(
                tab,
                if tabs.get(tab).is_blocked() { say!("tab-blocked") } else { say!("asked-elsewhere-advice") },
            );
        }
        let run = self.run.as_mut()?;
        if let Some(front) = tabs.front() {
            run.follow(now, front);
        }
        let tab = tabs.get(run.tab);
        let has_strayed = !run.itinerary.arrive(now, tab.shared_site(), tab.is_loading());
        (has_strayed && run.player.is_planned() && has_model).then_some(run.tab)
    }

    /// `exists` says whether a question is still there, since the user may have interrupted it.
    pub fn observe(&mut self, now: Millis, tabs: &Tabs, exists: impl Fn(TurnId) -> bool) {
        let Some(run) = &mut self.run else { return };
        run.asking.take_if(|id| !exists(*id));
        if matches!(run.revising, Revising::Asked(id) if !exists(id)) {
            run.revising = Revising::No;
        }
        run.observe(now, tabs.get(run.tab));
    }

    /// If it is time to ask for a step, `ask` does so.
    pub fn plan(&mut self, now: Millis, tabs: &Tabs, has_model: bool, ask: impl FnOnce(StepQuestion) -> TurnId) {
        if let Some(run) = &mut self.run
            && let Some(text) = run.question(now, tabs.get(run.tab), has_model)
        {
            run.asking = Some(ask(StepQuestion { tab: run.tab, text, is_spoken: run.is_spoken }));
        }
    }

    pub fn on_answer(
        &mut self,
        now: Millis,
        step: AnsweredStep,
        tabs: &Tabs,
        library: &LibraryStore,
        out: &mut Outbox,
    ) {
        let Some(run) = &mut self.run else { return };
        if run.player.is_planned() && run.player.script.steps.is_empty() {
            let site = tabs.get(run.tab).site().map(|site| site.label()).unwrap_or_default();
            let mut lines = library.recording_lines();
            lines.retain(|line| line.site == site);
            let best = best_title(&step.goal, lines.iter().map(|line| &*line.title));
            run.recording = best.map(|at| (lines[at].id, lines[at].title.clone()));
        }
        if run.player.source == Source::Recording && step.answer.outcome == Outcome::Error {
            out.notify(run.tab, step.answer.body.clone());
        }
        run.on_answer(now, step, tabs.get(run.tab));
    }

    /// What to read aloud, once for each step.
    pub fn announce(&mut self, now: Millis, tabs: &Tabs) -> Option<String> {
        let run = self.run.as_mut()?;
        let text = view::announcement(now, run, tabs.get(run.tab)).filter(|text| *text != run.announced)?;
        run.announced.clone_from(&text);
        Some(text)
    }

    pub fn view(&self, now: Millis, tabs: &Tabs, has_model: bool) -> Option<WalkthroughView> {
        self.run.as_ref().map(|run| view::view(now, run, tabs, has_model))
    }

    pub fn scene(&self, now: Millis, id: TabId, tabs: &Tabs) -> Option<Scene> {
        let run = self.run.as_ref().filter(|run| run.tab == id)?;
        let detour = run.detour(now).map(|(_, element)| element);
        let elements = if let Phase::Pointing(elements) = run.player.phase(now) { elements } else { detour.as_slice() };
        let beacon = |(&element, rank)| Beacon { element, rank, numbered: elements.len() > 1 };
        Some(Scene {
            document: tabs.get(id).link().document(),
            beacons: elements.iter().zip(1..).map(beacon).collect(),
            card: Some(view::card(now, run, tabs)),
            ..Scene::default()
        })
    }
}
