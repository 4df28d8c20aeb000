//! What is said during a walkthrough and a recording.

use guide_i18n::{caption, describe_step, say};
use guide_page::anchor::{Anchor, Elements};
use guide_page::raw::ElementId;
use guide_page::sanitize::{Kinship, MASK};
use guide_page::snapshot::Role;
use guide_protocol::conversation::Fault;
use guide_protocol::panel::{Notice, Shortcuts};
use guide_protocol::probe::{Card, CopyButton, Manner};
use guide_protocol::walkthroughs::{RecorderView, Revision, StepState, WalkthroughView};
use guide_tasks::files::filled;
use guide_tasks::recording::{Action, MOST_STEPS, Recorder, Recording, Risk, Step};
use guide_tasks::walkthrough::{
    Ending, LONGEST_PLANNED_MINUTES, MOST_PLANNED_STEPS, Phase, Player, Source, TourStop, is_for_page,
};

use super::{fault_text, notice, press_to_share};
use crate::Millis;
use crate::tab::Tab;
use crate::walk::{Revising, Walk};

/// A step that no recording gave holds its title and its body in its note.
fn told(action: Action, target: Option<Anchor>, title: &str, body: &str) -> Step {
    Step { action, target, note: format!("{title}\n{body}"), ..Step::default() }
}

pub(crate) fn practice_title() -> String {
    say!("practice-tour")
}

pub(crate) fn practice_tour() -> Recording {
    let marked = |name: &str| Some(Anchor { marker: format!("@agent:practice-{name}"), ..Anchor::default() });
    let field = marked("name").map(|anchor| Anchor { tag: "input".to_owned(), ..anchor });
    let steps = vec![
        told(Action::Click, marked("open"), &say!("practice-open-title"), &say!("practice-open-body")),
        told(
            Action::Type { parameter: String::new() },
            field,
            &say!("practice-name-title"),
            &say!("practice-name-body"),
        ),
        told(Action::Check { on: true }, marked("gift"), &say!("practice-gift-title"), &say!("practice-gift-body")),
        told(Action::Click, marked("save"), &say!("practice-save-title"), &say!("practice-save-body")),
    ];
    Recording { title: practice_title(), steps, ..Recording::default() }
}

pub(crate) fn page_tour_title() -> String {
    say!("tour-of-page")
}

pub(crate) fn nothing_to_tour() -> String {
    say!("walkthrough-nothing")
}

pub(crate) fn page_tour(tour_stops: &[TourStop], elements: &Elements) -> Recording {
    let step = |sight: &TourStop| {
        let (name, kind) = (&*sight.name, guide_i18n::kind(sight.role));
        let examples = sight.examples.iter().map(|words| &**words).collect::<Vec<_>>().join(" · ");
        let (title, body) = match sight.role {
            Role::Navigation | Role::Menubar => (say!("sight-navigation"), say!("sight-leads-to", examples = examples)),
            Role::Tablist => (say!("sight-tabs"), say!("sight-leads-to", examples = examples)),
            Role::Toolbar => (say!("sight-toolbar"), say!("sight-holds", examples = examples)),
            Role::Main => (say!("sight-main"), say!("sight-holds", examples = examples)),
            Role::Form => (say!("sight-form"), say!("sight-holds", examples = examples)),
            Role::Complementary => (say!("sight-aside"), say!("sight-holds", examples = examples)),
            Role::Table => (say!("sight-table"), say!("sight-columns", examples = examples)),
            role if role.is_field() => (say!("sight-search"), say!("sight-search-body")),
            _ => (String::new(), say!("sight-action", kind = kind)),
        };
        let title = match (title.as_str(), name) {
            (title, "") | ("", title) => title.to_owned(),
            _ if title.eq_ignore_ascii_case(name) => title,
            _ => say!("sight-named", title = title, name = name),
        };
        let target = elements.anchor(sight.element)?;
        let title = if sight.role == Role::Button && target.twins > 0 { caption(&target) } else { title };
        Some(told(Action::Read, Some(target), &title, &body))
    };
    Recording { title: page_tour_title(), steps: tour_stops.iter().filter_map(step).collect(), ..Recording::default() }
}

/// It goes to a model, so it has none of the author's examples, and no query.
pub(crate) fn adaptation_request(title: &str, step: &Step) -> String {
    let step = &Step { query: None, ..step.clone() };
    say!("walkthrough-adapt", step = describe_step(&Recording::default(), step), title = title)
}

fn risk_warning(risk: Risk) -> String {
    match risk {
        Risk::Deletes => say!("risk-deletes"),
        Risk::Pays => say!("risk-pays"),
        Risk::Sends => say!("risk-sends"),
    }
}

pub(crate) fn risky_steps(recording: &Recording) -> Vec<String> {
    let line = |(index, step)| {
        let (words, warning) = (describe_step(recording, step), risk_warning(recording.risk(index)?));
        Some(format!("{}. {words}\n{warning}", index + 1))
    };
    recording.steps.iter().enumerate().filter_map(line).collect()
}

/// For the current step. One that only shows something has none.
fn warning(tour: &Player) -> String {
    tour.step().and_then(|_| tour.script.risk(tour.at())).map(risk_warning).unwrap_or_default()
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
    Some((element, tab.page.anchored_reading()?.1))
}

/// Such a step is not passed over, since the page may be about to change the box, as "select all" does.
fn is_set_already(now: Millis, tour: &Player, tab: &Tab) -> bool {
    let is_on = pointed(&tour.phase(now), tab).and_then(|(element, elements)| elements.is_on(element));
    is_on.is_some_and(|on| tour.step().is_some_and(|step| step.action == Action::Check { on }))
}

fn standing(now: Millis, walk: &Walk, tab: &Tab) -> StepState {
    match walk.tour.phase(now) {
        Phase::Ended(_) => StepState::Finished,
        _ if tab.readable_address().is_none() => StepState::Paused,
        Phase::Lost if tab.loading || walk.asking.is_some() => StepState::Waiting,
        Phase::Planning | Phase::Seeking => StepState::Waiting,
        Phase::Pointing([_]) => StepState::Pointed,
        Phase::Pointing(_) => StepState::Unsure,
        Phase::Lost => StepState::Lost,
        Phase::Telling => StepState::Told,
    }
}

fn progress(tour: &Player) -> Option<(String, u8)> {
    let step = tour.at() + 1;
    let steps = if tour.is_planned() { tour.expected } else { Some(tour.script.steps.len()) };
    tour.step().filter(|_| tour.source != Source::Find)?;
    Some(match steps.map(|steps| steps.max(step)) {
        Some(steps) => (say!("walkthrough-step-of", step = step, steps = steps), (100 * step / steps) as u8),
        None => (say!("walkthrough-step", step = step), 0),
    })
}

fn ending(walk: &Walk, ending: &Ending) -> (String, String) {
    match ending {
        Ending::Complete if walk.tour.source == Source::Practice => {
            (say!("walkthrough-complete"), say!("practice-complete"))
        }
        Ending::Complete => (say!("walkthrough-complete"), String::new()),
        Ending::Concluded(words) if walk.has_failed => (say!("walkthrough-stopped"), words.clone()),
        Ending::Concluded(words) => (say!("walkthrough-no-more"), words.clone()),
        Ending::OverTheCap => (
            say!("walkthrough-stopped"),
            say!("walkthrough-over-cap", steps = MOST_PLANNED_STEPS, minutes = LONGEST_PLANNED_MINUTES),
        ),
    }
}

/// The current step, with no list of the others.
fn current(now: Millis, walk: &Walk, tab: &Tab, shortcuts: &Shortcuts) -> WalkthroughView {
    let (tour, standing) = (&walk.tour, standing(now, walk, tab));
    let step = tour.step();
    let (instruction, own) = match (tour.phase(now), tour.script.steps.get(tour.at())) {
        (Phase::Ended(end), _) => ending(walk, end),
        (phase, Some(step)) => instruction(tour.source, &tour.script, &named(step, &phase, tab)),
        (_, None) => (say!("walkthrough-planning"), String::new()),
    };
    let here = tab.page_id();
    let elsewhere = step.as_ref().filter(|step| !step.page.is_empty() && !is_for_page(step, &here)).map(Step::address);
    let is_near = |step: &Step| step.action == Action::Open && step.page_id().kinship(&here) == Kinship::OtherValues;
    let remark = match (standing, elsewhere) {
        (StepState::Paused, _) => press_to_share(shortcuts),
        (StepState::Lost, Some(page)) => say!("walkthrough-lost-elsewhere", page = page),
        (StepState::Lost, None) => say!("walkthrough-lost"),
        (StepState::Pointed | StepState::Unsure, Some(page)) => say!("walkthrough-elsewhere", page = page),
        (StepState::Pointed, _) if is_set_already(now, tour, tab) => say!("walkthrough-set-already"),
        (StepState::Told, _) if step.as_ref().is_some_and(is_near) => say!("walkthrough-other-values"),
        (StepState::Unsure, _) => say!("walkthrough-unsure"),
        (StepState::Pointed, _) if walk.adapted == Some((tour.at(), true)) => say!("walkthrough-adapted"),
        (StepState::Waiting, _) if step.is_some() => say!("walkthrough-seeking"),
        _ => String::new(),
    };
    let gap = if step.as_ref().is_some_and(|step| step.after_gap) { say!("walkthrough-gap") } else { String::new() };
    let copy = step.and_then(|step| match step.action.parameter() {
        Some(name) => Some(tour.script.parameter(name)?.example.clone()),
        None => Some(step.address())
            .filter(|address| matches!(step.action, Action::Open | Action::Switch) && !address.contains(MASK)),
    });
    WalkthroughView {
        title: tour.script.title.clone(),
        at: tour.at(),
        progress: progress(tour).map(|(words, _)| words).unwrap_or_default(),
        instruction,
        detail: [warning(tour), own, gap, remark]
            .into_iter()
            .filter(|line| !line.is_empty())
            .collect::<Vec<_>>()
            .join("\n"),
        state: standing,
        copy: copy.filter(|copy| !copy.is_empty()),
        is_last: tour.is_on_last_step(),
        ..WalkthroughView::default()
    }
}

pub(crate) fn tour_view(
    now: Millis,
    walk: &Walk,
    tab: &Tab,
    shortcuts: &Shortcuts,
    has_model: bool,
) -> WalkthroughView {
    let source = walk.tour.source;
    let list = |script: &Recording| script.steps.iter().map(|step| instruction(source, script, step).0).collect();
    let revision = match &walk.revising {
        _ if source != Source::Recording || !has_model => Revision::Unavailable,
        Revising::No => Revision::Offered,
        Revising::Asked(..) => Revision::Asked,
        Revising::Proposed(script) => Revision::Proposed(list(script)),
    };
    WalkthroughView { steps: list(&walk.tour.script), revision, ..current(now, walk, tab, shortcuts) }
}

pub(crate) fn tour_card(now: Millis, walk: &Walk, tab: &Tab, shortcuts: &Shortcuts) -> Card {
    let view = current(now, walk, tab, shortcuts);
    let several = if let Phase::Pointing(several @ [_, _, ..]) = walk.tour.phase(now) { several } else { &[] };
    let elements = tab.page.anchored_reading().map(|(_, elements)| elements);
    let choice = |&element| elements.and_then(|elements| elements.anchor(element)).map(|anchor| caption(&anchor));
    let is_pointing = matches!(view.state, StepState::Pointed | StepState::Unsure);
    Card {
        title: view.instruction,
        body: view.detail,
        choices: several.iter().filter_map(choice).collect(),
        reveal_label: if is_pointing { say!("walkthrough-reveal") } else { String::new() },
        dismiss_label: say!("walkthrough-dismiss"),
        manner: Manner::Walkthrough,
        keeps_clear_below: walk.tour.step().is_some_and(|step| matches!(step.action, Action::Type { .. })),
        progress: progress(&walk.tour),
        proceed_label: match walk.tour.phase(now) {
            Phase::Planning => String::new(),
            _ if view.is_last => say!("walkthrough-done"),
            _ => say!("walkthrough-next"),
        },
        copy: view.copy.map(|text| CopyButton {
            label: say!("walkthrough-copy"),
            text,
            refusal: say!("walkthrough-copy-refused"),
        }),
    }
}

/// What to read aloud. Nothing while a step is being planned.
pub(crate) fn announcement(now: Millis, walk: &Walk, tab: &Tab) -> Option<String> {
    let tour = &walk.tour;
    let (title, body) = match tour.phase(now) {
        Phase::Ended(end) => ending(walk, end),
        phase => instruction(tour.source, &tour.script, &named(tour.script.steps.get(tour.at())?, &phase, tab)),
    };
    let lines: Vec<String> = [title, warning(tour)].into_iter().filter(|line| !line.is_empty()).collect();
    Some(format!("{}\n{body}", lines.join("\n")))
}

pub(crate) fn not_revised(fault: Option<Fault>) -> Notice {
    notice(&fault.map_or_else(|| say!("walkthrough-not-revised"), fault_text), None)
}

pub(crate) fn recorder_card(recorder: &Recorder) -> Card {
    Card {
        title: if recorder.is_full() { say!("recorder-full-title") } else { say!("recorder-title") },
        body: say!("recorder-steps", steps = recorder.recording.steps.len()),
        manner: Manner::Recording,
        reveal_label: say!("recorder-move"),
        proceed_label: say!("recorder-stop"),
        ..Card::default()
    }
}

pub(crate) fn recorder_view(recorder: &Recorder, is_out_of_sight: bool, shortcuts: &Shortcuts) -> RecorderView {
    let recording = &recorder.recording;
    let full = recorder.is_full().then(|| say!("recorder-full", steps = MOST_STEPS));
    RecorderView {
        steps: recording.steps.len(),
        last_step: recording.steps.last().map(|step| describe_step(recording, step)).unwrap_or_default(),
        paused: full.or_else(|| is_out_of_sight.then(|| say!("recorder-paused", press = press_to_share(shortcuts)))),
    }
}

pub(crate) fn stop_recording_first() -> Notice {
    notice(&say!("recorder-busy"), None)
}

pub(crate) fn nothing_recorded() -> Notice {
    notice(&say!("recorder-nothing"), None)
}

pub(crate) fn share_first(shortcuts: &Shortcuts) -> Notice {
    notice(&say!("share-first", press = press_to_share(shortcuts)), None)
}
