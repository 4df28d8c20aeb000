//! The form for a note or a drawing that is being made or changed.

use guide_i18n::say;
use guide_protocol::notes::{DraftView, NoteIntent, Purpose};
use guide_tasks::notes::{Colour, Shape};
use leptos::prelude::*;

use super::form::{CueKind, Form, LookKind, ScopeKind};
use super::intent;
use crate::state::State;
use crate::widgets::{
    Button, Field, all, announced, block, choices, disclosure, group, heading, hint, live_text, memo, redrawn, switch,
    text, when,
};
use crate::{bridge, icon};

pub fn draft(state: State) -> AnyView {
    switch(state.part(|view| view.draft.as_ref().map(|draft| draft.serial)), move |serial| {
        all(serial.map(|_| editor(state.part(|view| view.draft.clone().unwrap_or_default()))))
    })
}

fn editor(draft: Memo<DraftView>) -> AnyView {
    let form = Form::new(draft.get());
    let is_drawing = memo(move || draft.with(|draft| draft.form.look.is_none() || draft.tool.is_some()));
    let top = switch(is_drawing, move |is_drawing| {
        let words = |label| Field::new("draft-text", label).with_lines().holds(form.text);
        if is_drawing {
            all([heading(say!("panel-drawing")), drawing_tools(draft), words(say!("panel-draft-comment"))])
        } else {
            all([
                heading(say!("panel-note")),
                picker(draft, Purpose::Target),
                words(say!("panel-draft-text")),
                look(draft, form),
            ])
        }
    });
    let serial = draft.read_untracked().serial;
    Effect::new(move || {
        if let Some(form) = form.filled(is_drawing.get()) {
            bridge::send(&intent(NoteIntent::Amend { serial, form }));
        }
    });
    let save = move || {
        if let Some(form) = form.filled(is_drawing.get()) {
            bridge::send(&intent(NoteIntent::Save { form }));
        }
    };
    let fault = memo(move || match form.wait_seconds() {
        Ok(_) => String::new(),
        Err(_) => say!("panel-condition-wait-fault"),
    });
    let buttons = [
        Button::new("primary", "draft-save", say!("panel-save"))
            .disabled(move || form.wait_seconds().is_err())
            .does(save),
        Button::new("quiet", "draft-cancel", say!("panel-cancel")).sends(intent(NoteIntent::Cancel)),
    ];
    let end =
        block("stack ending", [announced("slot", [live_text("caution", None, fault)]), block("buttons", buttons)]);
    let parts = all([block("pane", [top, scope(form), conditions(draft, form)]), end]);
    view! { <section class="draft" data-testid="draft" aria-label=say!("panel-note")>{parts}</section> }.into_any()
}

/// A button that sets one of the form's choices.
fn option<T: Copy + PartialEq + Send + Sync + 'static>(
    chosen: RwSignal<T>,
    own: T,
    id: &str,
    label: String,
) -> AnyView {
    Button::new("option", id, label).pressed(move || chosen.get() == own).does(move || chosen.set(own))
}

fn drawing_tools(draft: Memo<DraftView>) -> AnyView {
    let tool = memo(move || draft.read().tool);
    let take_up = move |shape: Option<Shape>, colour: Option<Colour>| {
        let held = tool.get().unwrap_or_default();
        bridge::send(&intent(NoteIntent::Draw { shape: shape.unwrap_or(held.0), colour: colour.unwrap_or(held.1) }));
    };
    let shape = |own, id, path, label| {
        Button::new("option", id, label)
            .icon(path)
            .pressed(move || tool.get().is_some_and(|(shape, _)| shape == own))
            .does(move || take_up(Some(own), None))
    };
    let colour = |own, id, class, name| {
        Button::bare(id, icon::CHECK, name)
            .class(class)
            .pressed(move || tool.get().is_some_and(|(_, colour)| colour == own))
            .does(move || take_up(None, Some(own)))
    };
    let shapes = [
        shape(Shape::Circle, "shape-circle", icon::CIRCLE, say!("panel-shape-circle")),
        shape(Shape::Box, "shape-box", icon::BOX, say!("panel-shape-box")),
        shape(Shape::Arrow, "shape-arrow", icon::ARROW_SLANTED, say!("panel-shape-arrow")),
        shape(Shape::Pen, "shape-pen", icon::SCRIBBLE, say!("panel-shape-pen")),
    ];
    let colours = [
        colour(Colour::Red, "colour-red", "swatch red", say!("panel-colour-red")),
        colour(Colour::Orange, "colour-orange", "swatch orange", say!("panel-colour-orange")),
        colour(Colour::Green, "colour-green", "swatch green", say!("panel-colour-green")),
        colour(Colour::Blue, "colour-blue", "swatch blue", say!("panel-colour-blue")),
    ];
    let summary = memo(move || match draft.read().strokes {
        0 => say!("panel-draw-now"),
        count => say!("panel-stroke-count", count = count),
    });
    let undo = Button::new("link", "draft-undo", say!("panel-undo"))
        .hidden(move || draft.read().strokes == 0)
        .sends(intent(NoteIntent::UndoStroke));
    all([
        block("picked", [announced("grow", [live_text("", Some("draft-strokes"), summary)]), undo]),
        group("shapes", say!("panel-shape"), shapes),
        choices(say!("panel-colour"), colours),
    ])
}

/// The element that is picked for one purpose, with the buttons to pick it and to go without.
fn picker(draft: Memo<DraftView>, purpose: Purpose) -> AnyView {
    let (name_id, pick_id, clear_id) = match purpose {
        Purpose::Target => ("draft-target", "draft-pick", "draft-no-element"),
        Purpose::Present => ("condition-present-name", "condition-present", "condition-present-clear"),
        Purpose::Absent => ("condition-absent-name", "condition-absent", "condition-absent-clear"),
    };
    let picked = memo(move || match purpose {
        Purpose::Target => draft.read().target.clone(),
        Purpose::Present => draft.read().present.clone(),
        Purpose::Absent => draft.read().absent.clone(),
    });
    let is_picking = memo(move || draft.read().picking == Some(purpose));
    let name = memo(move || match picked.get() {
        _ if is_picking.get() => say!("panel-picking"),
        Some(name) => name,
        None => say!("panel-no-element"),
    });
    let parts = [
        announced("grow", [live_text("", Some(name_id), name)]),
        Button::bare(pick_id, icon::TARGET, say!("panel-pick"))
            .pressed(move || is_picking.get())
            .sends(intent(NoteIntent::Pick { purpose })),
        Button::bare(clear_id, icon::CLOSE, say!("panel-pick-none"))
            .disabled(move || !is_picking.get() && picked.read().is_none())
            .sends(intent(NoteIntent::Clear { purpose })),
    ];
    let words = RwSignal::new(String::new());
    let find = move || {
        if !words.read().trim().is_empty() {
            bridge::send(&intent(NoteIntent::PickByFind { words: words.get() }));
        }
    };
    let finder = move || {
        Field::new("draft-find", say!("panel-draft-find"))
            .placeholder(say!("panel-draft-find-example"))
            .submits(words, find)
    };
    let can_find = memo(move || draft.read().picking.unwrap_or(Purpose::Target) == purpose);
    all([block("picked", parts), when(can_find, finder)])
}

fn look(draft: Memo<DraftView>, form: Form) -> AnyView {
    let looks = [
        option(form.look, LookKind::Pin, "look-pin", say!("panel-look-pin")),
        option(form.look, LookKind::Outline, "look-outline", say!("panel-look-outline")),
        option(form.look, LookKind::Notice, "look-notice", say!("panel-look-notice")),
        option(form.look, LookKind::Cue, "look-cue", say!("panel-look-cue")),
    ];
    all([
        choices(say!("panel-look"), looks),
        when(memo(move || form.look.get() == LookKind::Cue), move || cue(draft, form)),
    ])
}

fn cue(draft: Memo<DraftView>, form: Form) -> AnyView {
    let cues = [
        option(form.cue, CueKind::Ask, "cue-ask", say!("panel-cue-ask")),
        option(form.cue, CueKind::Walkthrough, "cue-tour", say!("panel-cue-walkthrough")),
        option(form.cue, CueKind::Signal, "cue-signal", say!("panel-cue-signal")),
    ];
    let recordings = memo(move || draft.read().recordings.clone());
    let suggest = move |title: String| {
        Button::new("chip", "cue-recording", title.clone())
            .icon(icon::PLAY)
            .does(move || form.subject.set(title.clone()))
    };
    let subject = switch(memo(move || form.cue.get()), move |cue| match cue {
        CueKind::Ask => Field::new("cue-subject", say!("panel-cue-question")).holds(form.subject),
        CueKind::Walkthrough => all([
            Field::new("cue-subject", say!("panel-cue-subject"))
                .placeholder(say!("panel-cue-subject-empty"))
                .holds(form.subject),
            redrawn(move || block("tools", recordings.get().into_iter().map(suggest))),
        ]),
        CueKind::Signal => hint(say!("panel-cue-signal-about")),
    });
    all([choices(say!("panel-cue"), cues), subject])
}

fn scope(form: Form) -> AnyView {
    let scopes = [
        option(form.scope, ScopeKind::Page, "scope-page", say!("panel-scope-page")),
        option(form.scope, ScopeKind::Site, "scope-site", say!("panel-scope-site")),
        option(form.scope, ScopeKind::Pattern, "scope-pattern", say!("panel-scope-pattern")),
        option(form.scope, ScopeKind::KeptSites, "scope-kept", say!("panel-scope-kept")),
    ];
    let pattern = move || Field::new("scope-pattern-text", say!("panel-scope-pattern-text")).holds(form.pattern);
    all([choices(say!("panel-scope"), scopes), when(memo(move || form.scope.get() == ScopeKind::Pattern), pattern)])
}

fn conditions(draft: Memo<DraftView>, form: Form) -> AnyView {
    let has_any = draft.with(|DraftView { form, present, absent, .. }| {
        !form.url_contains.is_empty() || form.wait_seconds.is_some() || present.is_some() || absent.is_some()
    });
    let element =
        |label: String, purpose| group("field", label.clone(), [text("caption", label), picker(draft, purpose)]);
    let parts = [
        Field::new("condition-url", say!("panel-condition-url")).holds(form.url_contains),
        element(say!("panel-condition-present"), Purpose::Present),
        element(say!("panel-condition-absent"), Purpose::Absent),
        Field::new("condition-wait", say!("panel-condition-wait"))
            .placeholder(say!("panel-condition-wait-empty"))
            .holds(form.wait),
    ];
    disclosure("draft-conditions", say!("panel-conditions"), has_any, parts)
}
