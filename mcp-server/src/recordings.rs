//! `get_recording`.

use guide_store::Store;
use guide_tasks::files::plan;
use guide_tasks::library::{Item, ItemId};
use guide_tasks::recording::Recording;

use crate::arguments::{Arguments, Kind, MAX_BYTES, PART, Parameter};
use crate::reply::{Answer, Failure, Reply};
use crate::text::{counted, quoted, shortened};
use crate::{paging, sharing};

pub const NAME: &str = "get_recording";
pub const DESCRIPTION: &str = "List the tasks that the user recorded in the browser, or with `id` read one as a plan: \
    its steps, their elements and its parameters. What was typed is never recorded.";
pub const PARAMETERS: &[Parameter] = &[ID, PART, MAX_BYTES];

const ID: Parameter = Parameter {
    name: "id",
    kind: Kind::Integer(0, u32::MAX as i64),
    description: "A recording's id, from the list. Leave it out to get the list.",
};

const EMPTY: &str = "Empty: sharing is on, but there are no recordings. \
    Next step: ask the user to record the task in the Browser Guide panel.";

pub fn call(store: &Store, arguments: &Arguments) -> Answer {
    let Some(library) = store.mirrored()? else { return Ok(Reply::new(sharing::no_library(store))) };
    let recordings = library.recordings;
    let (mut reply, text) = match arguments.integer(&ID) {
        _ if recordings.is_empty() => return Ok(Reply::new(EMPTY)),
        None => {
            let words = format!("{}. Pass `id` to read one.", counted(recordings.len(), "recording"));
            (Reply::new(words), recordings.iter().map(summary).collect())
        }
        Some(id) => {
            let missing = || Failure::new(format!("There is no recording {id}. Leave out `id` to list them."));
            let recording = &recordings.iter().find(|item| item.id == ItemId(id)).ok_or_else(missing)?.body;
            (Reply::new(format!("Recording {id}, with {}.", counted(recording.steps.len(), "step"))), plan(recording))
        }
    };
    let parts = paging::parts(text.split_inclusive('\n'), arguments.room());
    reply.say_any(paging::position(arguments.part(), parts.len())?);
    reply.quote(&parts[arguments.part() - 1]);
    Ok(reply)
}

fn summary(Item { id, body }: &Item<Recording>) -> String {
    let start = body.steps.first().map(|step| format!(", from {}", shortened(&step.page, 200))).unwrap_or_default();
    format!("id {}: {}, {}{start}\n", id.0, quoted(&shortened(&body.title, 200)), counted(body.steps.len(), "step"))
}
