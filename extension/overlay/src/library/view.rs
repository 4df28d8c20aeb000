//! What is said about the library and the recordings in it.

use guide_i18n::{describe_step, say};
use guide_page::sanitize::Address;
use guide_protocol::panel::Notice;
use guide_protocol::walkthroughs::{RecordingDetail, RecordingLine, StepLine};
use guide_tasks::files::{FileNotice, Imported};
use guide_tasks::library::{Item, ItemId};
use guide_tasks::recording::{EditError, MOST_STEPS, Recording, Step};

use super::file_messages::file_notice;
use crate::wording::risk_warning;

const MOST_FILE_NOTICES: usize = 5;

pub(crate) fn edit_refused(error: EditError) -> String {
    match error {
        EditError::NoSuchPart => say!("edit-gone"),
        EditError::Blank => say!("edit-blank"),
        EditError::TooLong(limit) => say!("edit-too-long", limit = limit),
        EditError::TooManySteps => say!("edit-too-many", steps = MOST_STEPS),
        EditError::NotAnAddress => say!("edit-address"),
        EditError::NameTaken => say!("edit-name-taken"),
        EditError::SecretExample => say!("edit-secret"),
    }
}

fn lines(notices: &[FileNotice]) -> impl Iterator<Item = String> {
    let more = notices.len().checked_sub(MOST_FILE_NOTICES).filter(|&more| more > 0);
    notices
        .iter()
        .take(MOST_FILE_NOTICES)
        .map(file_notice)
        .chain(more.map(|more| say!("library-more-notices", more = more)))
}

pub(super) fn file_notices(notices: &[FileNotice]) -> Option<String> {
    (!notices.is_empty()).then(|| lines(notices).collect::<Vec<_>>().join("\n"))
}

pub(super) fn imported(Imported { recordings, notes, notices }: &Imported) -> Notice {
    let summary = match (recordings.len(), notes.len()) {
        (0, 0) => say!("library-nothing-new"),
        (recordings, notes) => say!("library-imported", recordings = recordings, notes = notes),
    };
    Notice::good_news([summary].into_iter().chain(lines(notices)).collect::<Vec<_>>().join("\n"))
}

pub(super) fn recording_line(Item { id, body }: &Item<Recording>) -> RecordingLine {
    let start = body.steps.iter().find_map(|step| Address::parse(&step.page));
    let site = start.map(|address| address.site.label()).unwrap_or_default();
    RecordingLine { id: *id, title: body.title.clone(), site, steps: body.steps.len() }
}

pub(super) fn recording_detail(id: ItemId, recording: &Recording) -> RecordingDetail {
    let line = |step: &Step| StepLine {
        words: describe_step(recording, step),
        note: step.note.clone(),
        page: step.address(),
        label: step.target.as_ref().map(|target| target.caption().to_owned()),
        after_gap: step.after_gap,
    };
    RecordingDetail {
        id,
        title: recording.title.clone(),
        description: recording.description.clone(),
        parameters: recording.parameters.clone(),
        steps: recording.steps.iter().map(line).collect(),
    }
}

pub(super) fn risky_steps(recording: &Recording) -> Vec<String> {
    let line = |(index, step)| {
        let (words, warning) = (describe_step(recording, step), risk_warning(recording.risk(index)?));
        Some(format!("{}. {words}\n{warning}", index + 1))
    };
    recording.steps.iter().enumerate().filter_map(line).collect()
}
