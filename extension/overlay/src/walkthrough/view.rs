//! What a walkthrough says: on the page's card, in the panel, and aloud.

use guide_find::journey::LegKind;
use guide_i18n::{caption, describe_step, say};
use guide_page::anchor::Elements;
use guide_page::raw::ElementId;
use guide_page::sanitize::{Kinship, MASK};
use guide_protocol::probe::{Card, CopyButton, Manner};
use guide_protocol::walkthroughs::{Revision, StepState, WalkthroughView};
use guide_tasks::files::filled;
use guide_tasks::recording::{Action, Recording, Step};
use guide_tasks::walkthrough::{
    Ending, LONGEST_PLANNED_MINUTES, MOST_PLANNED_STEPS, Phase, Player, Source, is_for_page,
};

use super::run::{Revising, Run};
use crate::Millis;
use crate::tabs::{Tab, Tabs};
use crate::wording::risk_warning;

/// For the current step. One that only shows something has none.
fn warning(player: &Player) -> String {
    player.step().and_then(|_| player.script.risk(player.at())).map(risk_warning).unwrap_or_default()
}

/// What to do, and anything more that the step itself says.
fn instruction(source: Source, script: &Recording, step: &Step) -> (String, String) {
    let step = filled(script, step);
    if source == Source::Recording && (step.action != Action::Read || step.target.is_some() || step.note.is_empty()) {
        return (describe_step(script, &step), step.note);
    }
    let (title, body) = step.note.split_once('\n').unwrap_or((&step.note, ""));
    (title.to_owned(), body.to_owned())
}

/// An imported step may know its element only by a selector. Once that is found, the page says what it is called.
fn named(step: &Step, phase: &Phase, tab: &Tab) -> Step {
    let is_nameless = step.target.as_ref().is_some_and(|target| target.caption().is_empty() && target.role.is_none());
    let found = pointed(phase, tab).filter(|_| is_nameless).and_then(|(element, elements)| elements.anchor(element));
    Step { target: found.or_else(|| step.target.clone()), ..step.clone() }
}

fn pointed<'a>(phase: &Phase, tab: &'a Tab) -> Option<(ElementId, &'a Elements)> {
    let Phase::Pointing(&[element]) = *phase else { return None };
    Some((element, tab.link().elements()?))
}

/// Such a step is not passed over, since the page may be about to change the box, as "select all" does.
fn is_set_already(now: Millis, player: &Player, tab: &Tab) -> bool {
    let is_on = pointed(&player.phase(now), tab).and_then(|(element, elements)| elements.is_on(element));
    is_on.is_some_and(|on| player.step().is_some_and(|step| step.action == Action::Check { on }))
}

pub(super) fn is_in_closed_frame(player: &Player, tab: &Tab) -> bool {
    let is_in_frame =
        player.step().is_some_and(|step| step.target.as_ref().is_some_and(|it| !it.selector.frames.is_empty()));
    is_in_frame && tab.link().reading().is_some_and(|reading| reading.closed_frames().next().is_some())
}

fn state(now: Millis, run: &Run, tab: &Tab) -> StepState {
    let leg = run.leg().map(|leg| leg.kind);
    match run.player.phase(now) {
        Phase::Ended(_) => StepState::Finished,
        _ if !tab.is_readable() => StepState::Paused,
        Phase::Lost if tab.is_loading() || run.asking.is_some() => StepState::Waiting,
        Phase::Planning | Phase::Seeking => StepState::Waiting,
        Phase::Pointing([_]) if leg == Some(LegKind::Arrived) => StepState::Arrived,
        Phase::Telling if leg == Some(LegKind::Back) => StepState::Back,
        Phase::Telling if leg == Some(LegKind::NotFound) => StepState::NotFound,
        Phase::Pointing([_]) => StepState::Pointed,
        Phase::Pointing(_) => StepState::Unsure,
        Phase::Lost => StepState::Lost,
        Phase::Telling => StepState::Told,
    }
}

fn progress(player: &Player) -> Option<(String, u8)> {
    let step = player.at() + 1;
    let steps = if player.is_planned() { player.expected } else { Some(player.script.steps.len()) };
    player.step().filter(|_| player.source != Source::Journey)?;
    Some(match steps.map(|steps| steps.max(step)) {
        Some(steps) => (say!("walkthrough-step-of", step = step, steps = steps), (100 * step / steps) as u8),
        None => (say!("walkthrough-step", step = step), 0),
    })
}

fn ending(run: &Run, ending: &Ending) -> (String, String) {
    match ending {
        Ending::Complete if run.player.source == Source::Practice => {
            (say!("walkthrough-complete"), say!("practice-complete"))
        }
        Ending::Complete => (say!("walkthrough-complete"), String::new()),
        Ending::Concluded(words) if run.has_failed => (say!("walkthrough-stopped"), words.clone()),
        Ending::Concluded(words) => (say!("walkthrough-no-more"), words.clone()),
        Ending::OverTheCap => (
            say!("walkthrough-stopped"),
            say!("walkthrough-over-cap", steps = MOST_PLANNED_STEPS, minutes = LONGEST_PLANNED_MINUTES),
        ),
    }
}

/// The current step, with no list of the others.
fn current(now: Millis, run: &Run, tabs: &Tabs) -> WalkthroughView {
    let tab = tabs.get(run.tab);
    let (player, state) = (&run.player, state(now, run, tab));
    let step = player.step();
    let (instruction, own) = match (player.phase(now), player.script.steps.get(player.at())) {
        (Phase::Ended(end), _) => ending(run, end),
        (phase, Some(step)) => instruction(player.source, &player.script, &named(step, &phase, tab)),
        (_, None) => (say!("walkthrough-planning"), String::new()),
    };
    let here = tab.page_id();
    let elsewhere = step.as_ref().filter(|step| !step.page.is_empty() && !is_for_page(step, &here)).map(Step::address);
    let is_near = |step: &Step| step.action == Action::Open && step.page_id().kinship(&here) == Kinship::OtherValues;
    let detour = run.detour(now).map(|(leg, _)| leg.labels.join(" › "));
    let remark = match (state, elsewhere) {
        (StepState::Paused, _) => tabs.press_to_share(),
        (StepState::Lost, _) if detour.is_some() => say!("walkthrough-detour", route = detour.unwrap_or_default()),
        (StepState::Lost, Some(page)) => say!("walkthrough-lost-elsewhere", page = page),
        (StepState::Lost, None) if is_in_closed_frame(player, tab) => say!("walkthrough-in-frame"),
        (StepState::Lost, None) => say!("walkthrough-lost"),
        (StepState::Pointed | StepState::Unsure, Some(page)) => say!("walkthrough-elsewhere", page = page),
        (StepState::Pointed, _) if player.needs_hover() => say!("walkthrough-hover"),
        (StepState::Pointed, _) if is_set_already(now, player, tab) => say!("walkthrough-set-already"),
        (StepState::Told, _) if step.as_ref().is_some_and(is_near) => say!("walkthrough-other-values"),
        (StepState::Unsure, _) => say!("walkthrough-unsure"),
        (StepState::Pointed, _) if run.adapted == Some((player.at(), true)) => say!("walkthrough-adapted"),
        (StepState::Waiting, _) if step.is_some() => say!("walkthrough-seeking"),
        _ => String::new(),
    };
    let gap = match &step {
        Some(step) if step.is_unheard() => say!("walkthrough-unheard"),
        Some(step) if step.after_gap => say!("walkthrough-gap"),
        _ => String::new(),
    };
    let copy = step.and_then(|step| match step.action.parameter() {
        Some(name) => Some(player.script.parameter(name)?.example.clone()),
        None => Some(step.address())
            .filter(|address| matches!(step.action, Action::Open | Action::Switch) && !address.contains(MASK)),
    });
    let leg = run.leg().map(|leg| leg.kind);
    let to_search = run.leg().filter(|leg| leg.kind == LegKind::Search).map(|leg| leg.labels.join(" "));
    WalkthroughView {
        title: player.script.title.clone(),
        at: player.at(),
        progress: progress(player).map(|(words, _)| words).unwrap_or_default(),
        instruction,
        detail: [warning(player), own, gap, remark]
            .into_iter()
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n"),
        state,
        copy: to_search.clone().or(copy).filter(|copy| !copy.is_empty()),
        to_search,
        next: match leg {
            _ if player.is_on_last_step() || leg == Some(LegKind::Arrived) => Some(say!("walkthrough-done")),
            Some(LegKind::NotFound) => Some(say!("journey-keep-looking")),
            Some(_) => None,
            None => Some(say!("walkthrough-next")),
        },
        can_refuse: leg.is_some_and(|kind| kind != LegKind::NotFound),
        recording: run.recording.clone(),
        ..WalkthroughView::default()
    }
}

pub(super) fn view(now: Millis, run: &Run, tabs: &Tabs, has_model: bool) -> WalkthroughView {
    let source = run.player.source;
    let list = |script: &Recording| script.steps.iter().map(|step| instruction(source, script, step).0).collect();
    let revision = match &run.revising {
        _ if source != Source::Recording || !has_model => Revision::Unavailable,
        Revising::No => Revision::Offered,
        Revising::Asked(_) => Revision::Asked,
        Revising::Proposed(script) => Revision::Proposed(list(script)),
    };
    WalkthroughView { steps: list(&run.player.script), revision, ..current(now, run, tabs) }
}

/// Whether the card's one button is "Not this".
pub(super) fn card_refuses(run: &Run) -> bool {
    run.leg().is_some_and(|leg| !matches!(leg.kind, LegKind::NotFound | LegKind::There))
}

pub(super) fn card(now: Millis, run: &Run, tabs: &Tabs) -> Card {
    let view = current(now, run, tabs);
    let several = if let Phase::Pointing(several @ [_, _, ..]) = run.player.phase(now) { several } else { &[] };
    let elements = tabs.get(run.tab).link().elements();
    let choice = |&element| elements.and_then(|elements| elements.anchor(element)).map(|anchor| caption(&anchor));
    let is_pointing =
        matches!(view.state, StepState::Pointed | StepState::Unsure | StepState::Arrived) || run.detour(now).is_some();
    Card {
        title: view.instruction,
        body: view.detail,
        choices: several.iter().filter_map(choice).collect(),
        reveal_label: if is_pointing { say!("walkthrough-reveal") } else { String::new() },
        dismiss_label: say!("walkthrough-dismiss"),
        manner: Manner::Walkthrough,
        keeps_clear_below: run.player.step().is_some_and(|step| matches!(step.action, Action::Type { .. })),
        progress: progress(&run.player),
        proceed_label: match run.player.phase(now) {
            Phase::Planning => String::new(),
            _ if card_refuses(run) => say!("journey-not-this"),
            _ => view.next.unwrap_or_default(),
        },
        copy: view.copy.map(|text| CopyButton {
            label: say!("walkthrough-copy"),
            text,
            refusal: say!("walkthrough-copy-refused"),
        }),
    }
}

/// What to read aloud. Nothing while a step is being planned.
pub(super) fn announcement(now: Millis, run: &Run, tab: &Tab) -> Option<String> {
    let player = &run.player;
    let (title, body) = match player.phase(now) {
        Phase::Ended(end) => ending(run, end),
        phase => instruction(player.source, &player.script, &named(player.script.steps.get(player.at())?, &phase, tab)),
    };
    let lines: Vec<String> = [title, warning(player)].into_iter().filter(|line| !line.is_empty()).collect();
    Some(format!("{}\n{body}", lines.join("\n")))
}
