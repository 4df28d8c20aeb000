//! What is said about the library and the recordings in it.

use guide_i18n::{describe_step, say};
use guide_page::sanitize::{Address, Clean};
use guide_protocol::panel::Notice;
use guide_protocol::walkthroughs::{RecordingDetail, RecordingLine, StepLine};
use guide_tasks::files::{FileNotice, ImportError, Imported, LARGEST_FILE};
use guide_tasks::library::{Item, ItemId};
use guide_tasks::recording::{EditError, MOST_STEPS, Recording, Step};

use super::{file_notice, import_error, notice};
use crate::Store;
use crate::shelf::{CAPACITY_MEGABYTES, Earlier, ShelfError};

/// In characters.
const NAME_LIMIT: usize = 40;
const MOST_FILE_NOTICES: usize = 5;

pub(crate) fn good_news(text: String) -> Notice {
    Notice { text, command: None, is_good_news: true }
}

pub(crate) fn not_stored(error: ShelfError) -> Notice {
    let text = match error {
        ShelfError::Full => say!("library-full", megabytes = CAPACITY_MEGABYTES),
        ShelfError::Foreign => say!("library-foreign"),
    };
    notice(&text, None)
}

pub(crate) fn store_refused(store: Store) -> Notice {
    let text = match store {
        Store::Library | Store::Recording => say!("library-refused"),
        Store::Blocked | Store::Preferences => say!("setting-refused"),
    };
    notice(&text, None)
}

pub(crate) fn preferences_not_saved() -> Notice {
    notice(&say!("preferences-foreign"), None)
}

pub(crate) fn undo_offer(earlier: &Earlier, was_deleted: bool) -> String {
    let name = match earlier {
        Earlier::Note(_, note) if note.body.text.is_empty() => super::about_note(&note.body),
        Earlier::Note(_, note) => note.body.text.clone(),
        Earlier::Recording(_, recording) => recording.body.title.clone(),
    };
    let name = Clean::new(&name, NAME_LIMIT).to_string();
    if was_deleted { say!("library-deleted", name = name) } else { say!("library-changed", name = name) }
}

pub(crate) fn edit_refused(error: EditError) -> Notice {
    let text = match error {
        EditError::NoSuchPart => say!("edit-gone"),
        EditError::Blank => say!("edit-blank"),
        EditError::TooLong(limit) => say!("edit-too-long", limit = limit),
        EditError::TooManySteps => say!("edit-too-many", steps = MOST_STEPS),
        EditError::NotAnAddress => say!("edit-address"),
        EditError::NameTaken => say!("edit-name-taken"),
        EditError::SecretExample => say!("edit-secret"),
    };
    notice(&text, None)
}

fn lines(notices: &[FileNotice]) -> impl Iterator<Item = String> {
    let more = notices.len().checked_sub(MOST_FILE_NOTICES).filter(|&more| more > 0);
    notices
        .iter()
        .take(MOST_FILE_NOTICES)
        .map(file_notice)
        .chain(more.map(|more| say!("library-more-notices", more = more)))
}

pub(crate) fn file_notices(notices: &[FileNotice]) -> Option<Notice> {
    (!notices.is_empty()).then(|| notice(&lines(notices).collect::<Vec<_>>().join("\n"), None))
}

pub(crate) fn imported(Imported { recordings, notes, notices }: &Imported) -> Notice {
    let summary = match (recordings.len(), notes.len()) {
        (0, 0) => say!("library-nothing-new"),
        (recordings, notes) => say!("library-imported", recordings = recordings, notes = notes),
    };
    good_news([summary].into_iter().chain(lines(notices)).collect::<Vec<_>>().join("\n"))
}

/// With no `error`, the panel could not read the file at all.
pub(crate) fn not_imported(error: Option<ImportError>) -> Notice {
    notice(
        &error.as_ref().map_or_else(|| say!("library-unreadable", megabytes = LARGEST_FILE >> 20), import_error),
        None,
    )
}

pub(crate) fn recording_line(Item { id, body }: &Item<Recording>) -> RecordingLine {
    let start = body.steps.iter().find_map(|step| Address::parse(&step.page));
    let site = start.map(|address| address.site.label()).unwrap_or_default();
    RecordingLine { id: *id, title: body.title.clone(), site, steps: body.steps.len() }
}

pub(crate) fn recording_detail(id: ItemId, recording: &Recording) -> RecordingDetail {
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
