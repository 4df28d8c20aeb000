//! The steps of a recording, and changing them.

use guide_i18n::say;
use guide_protocol::walkthroughs::{RecordingIntent, StepLine};
use guide_tasks::library::ItemId;
use guide_tasks::recording::Edit;
use leptos::prelude::*;

use super::{edit, intent};
use crate::widgets::{Button, Field, all, block, group, item, live_text, memo, rows, switch, when};
use crate::{bridge, icon};

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Edit,
    Insert,
}

/// A step's place in its recording. One form is open at a time, under one step.
#[derive(Clone, Copy)]
struct Row {
    id: ItemId,
    step: usize,
    open: RwSignal<Option<(usize, Form)>>,
}

impl Row {
    fn form(self) -> Option<Form> {
        self.open.get().filter(|(step, _)| *step == self.step).map(|(_, form)| form)
    }

    /// The form closes, since the steps may no longer be where they were.
    fn edit(self, change: Edit) {
        self.open.set(None);
        edit(self.id, change);
    }

    fn record(self, step: usize, replace: bool) {
        self.open.set(None);
        bridge::send(&intent(RecordingIntent::Splice { id: self.id, step, replace }));
    }

    fn cancel(self) -> AnyView {
        Button::new("quiet", "step-cancel", say!("panel-cancel")).does(move || self.open.set(None))
    }
}

pub fn steps(id: ItemId, lines: Memo<Vec<StepLine>>) -> AnyView {
    let open = RwSignal::new(None);
    let count = memo(move || lines.read().len());
    let list = rows(lines, move |step, line| row(Row { id, step, open }, line, count));
    let first = move || inserter(Row { id, step: 0, open }, 0, all([]));
    all([view! { <ol class="numbered entries">{list}</ol> }.into_any(), when(memo(move || count.get() == 0), first)])
}

fn row(row: Row, line: Memo<StepLine>, count: Memo<usize>) -> AnyView {
    let step = row.step;
    let opener = |id, path, name, form| {
        let is_open = move || row.form() == Some(form);
        Button::bare(id, path, name).expanded(is_open).does(move || row.open.set((!is_open()).then_some((step, form))))
    };
    let tools = [
        opener("step-edit", icon::PENCIL, say!("panel-edit"), Form::Edit),
        Button::bare("step-up", icon::ARROW_UP, say!("panel-step-up"))
            .disabled(move || step == 0)
            .does(move || row.edit(Edit::Move { step, to: step - 1 })),
        Button::bare("step-down", icon::ARROW_DOWN, say!("panel-step-down"))
            .disabled(move || step + 1 >= count.get())
            .does(move || row.edit(Edit::Move { step, to: step + 1 })),
        Button::bare("step-again", icon::RECORD, say!("panel-step-again")).does(move || row.record(step, true)),
        opener("step-insert", icon::PLUS, say!("panel-step-insert"), Form::Insert),
        Button::bare("step-remove", icon::TRASH, say!("panel-step-remove"))
            .does(move || row.edit(Edit::Remove { step })),
    ];
    let gap = memo(move || if line.read().after_gap { say!("panel-step-gap") } else { String::new() });
    let form = switch(memo(move || row.form()), move |form| match form {
        Some(Form::Edit) => editor(row, line.get()),
        Some(Form::Insert) => inserter(row, step + 1, row.cancel()),
        None => all([]),
    });
    let parts = [
        live_text("caution", None, gap),
        live_text("", None, memo(move || line.read().words.clone())),
        live_text("hint lines", None, memo(move || line.read().note.clone())),
        group("step-tools", say!("panel-step-number", number = step + 1), tools),
        form,
    ];
    item("step", "step", [block("grow", parts)])
}

fn editor(row: Row, line: StepLine) -> AnyView {
    let (note, page, label) = (RwSignal::new(line.note), RwSignal::new(line.page), line.label.map(RwSignal::new));
    let save = move || {
        row.edit(Edit::Step {
            step: row.step,
            note: note.get(),
            page: page.get(),
            label: label.map(|label| label.get()),
        });
    };
    let parts = [
        Field::new("step-note", say!("panel-step-note")).with_lines().submits(note, save),
        all(label.map(|label| Field::new("step-label", say!("panel-step-label")).submits(label, save))),
        Field::new("step-page", say!("panel-address")).submits(page, save),
        block("buttons", [Button::new("primary", "step-save", say!("panel-save")).does(save), row.cancel()]),
    ];
    block("stack form", parts)
}

fn inserter(row: Row, before: usize, cancel: AnyView) -> AnyView {
    let note = RwSignal::new(String::new());
    let save = move || row.edit(Edit::Insert { before, note: note.get() });
    let buttons = [
        Button::new("primary", "step-insert-save", say!("panel-add"))
            .disabled(move || note.read().trim().is_empty())
            .does(save),
        Button::new("option", "step-insert-record", say!("panel-step-insert-record"))
            .does(move || row.record(before, false)),
        cancel,
    ];
    let field = Field::new("step-insert-note", say!("panel-step-insert-note")).with_lines();
    block("stack form", [field.submits(note, save), block("buttons", buttons)])
}
