//! One recording: its title, description and parameters.

use guide_i18n::say;
use guide_protocol::panel::{Intent, Place, Section};
use guide_protocol::walkthroughs::{RecordingDetail, WalkthroughIntent};
use guide_tasks::library::ItemId;
use guide_tasks::recording::{Edit, Parameter};
use leptos::prelude::*;

use super::{edit, steps};
use crate::state::State;
use crate::widgets::{Button, Field, all, block, heading, hint, memo, pane, rows, switch, when};
use crate::{bridge, icon};

pub fn detail(state: State, id: ItemId) -> AnyView {
    let detail = state.part(|view| match &view.section {
        Section::Recording(detail) => detail.clone(),
        _ => RecordingDetail::default(),
    });
    let parameters = memo(move || detail.read().parameters.clone());
    let actions = [
        Button::new("primary", "replay", say!("panel-replay")).icon(icon::PLAY).does(move || {
            bridge::send(&Intent::Walkthrough { intent: WalkthroughIntent::Replay { id } });
            state.browse(Place::Guide);
        }),
        Button::new("option", "review", say!("panel-review")).does(move || state.browse(Place::Review(id))),
        Button::new("quiet", "recording-delete", say!("panel-delete")).sends(Intent::Delete { id }),
    ];
    let parts = [
        Button::new("chip back", "back", say!("panel-all-recordings"))
            .icon(icon::BACK)
            .does(move || state.browse(Place::Recordings)),
        Field::new("recording-title", say!("panel-recording-title"))
            .edits(memo(move || detail.read().title.clone()), move |title| edit(id, Edit::Rename { title })),
        Field::new("recording-description", say!("panel-recording-description")).with_lines().edits(
            memo(move || detail.read().description.clone()),
            move |description| {
                edit(id, Edit::Describe { description });
            },
        ),
        block("buttons", actions),
        heading(say!("panel-steps")),
        steps::steps(id, memo(move || detail.read().steps.clone())),
        when(memo(move || !parameters.read().is_empty()), move || {
            all([
                heading(say!("panel-parameters")),
                hint(say!("panel-parameters-about")),
                rows(parameters, move |_, one| parameter(id, one)),
            ])
        }),
    ];
    pane("", say!("panel-recording"), parts)
}

fn parameter(id: ItemId, parameter: Memo<Parameter>) -> AnyView {
    let (name, example) = (memo(move || parameter.read().name.clone()), memo(move || parameter.read().example.clone()));
    let save = move |new_name, example| edit(id, Edit::Parameter { name: name.get(), new_name, example });
    let field = move |part, label| Field::changing(memo(move || format!("parameter-{part}-{}", name.get())), label);
    let name_field =
        field("name", say!("panel-parameter-name")).edits(name, move |new_name| save(new_name, example.get()));
    let example_field = switch(memo(move || parameter.read().secret), move |is_secret| {
        if is_secret {
            hint(say!("panel-parameter-secret"))
        } else {
            field("example", say!("panel-parameter-example")).edits(example, move |example| save(name.get(), example))
        }
    });
    block("pair", [name_field, example_field])
}
