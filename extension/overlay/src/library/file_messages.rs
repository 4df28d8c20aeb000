//! What is said about a file that is imported or exported.

use guide_i18n::say;
use guide_tasks::files::{
    ExportError, FileNotice, ImportError, LARGEST_FILE, LONGEST_TEXT, MOST_ITEMS, MOST_PARAMETERS,
};
use guide_tasks::recording::MOST_STEPS;

pub(super) fn import_error(error: &ImportError) -> String {
    match *error {
        ImportError::TooLarge => say!("import-too-large", megabytes = LARGEST_FILE >> 20),
        ImportError::NotText => say!("import-not-text"),
        ImportError::NotJson { line, column } => say!("import-not-json", line = line, column = column),
        ImportError::UnknownKind => say!("import-unknown-kind"),
        // As text, because Fluent would round a very large number.
        ImportError::NewerVersion { version } => say!("import-newer-version", version = version.to_string()),
        ImportError::NoSteps => say!("import-no-steps"),
        ImportError::TooMany => {
            say!("import-too-many", steps = MOST_STEPS, parameters = MOST_PARAMETERS, items = MOST_ITEMS)
        }
        ImportError::BadRecording { recording } => {
            say!("import-bad-recording", recording = recording, limit = LONGEST_TEXT)
        }
        ImportError::BadParameter { recording, parameter } => {
            say!("import-bad-parameter", recording = recording, parameter = parameter, limit = LONGEST_TEXT)
        }
        ImportError::BadStep { recording, step } => say!("import-bad-step", recording = recording, step = step),
        ImportError::MissingParameter { recording, step } => {
            say!("import-missing-parameter", recording = recording, step = step)
        }
        ImportError::BadAddress { recording, step } => say!("import-bad-address", recording = recording, step = step),
        ImportError::BadNote { note } => say!("import-bad-note", note = note),
    }
}

pub(super) fn export_error(error: &ExportError) -> String {
    match error {
        ExportError::UnknownFormat => say!("export-unknown-format"),
        ExportError::UnknownParameter { name, known } if known.is_empty() => say!("export-no-parameters", name = name),
        ExportError::UnknownParameter { name, known } => {
            say!("export-unknown-parameter", name = name, known = known.join(", "))
        }
        ExportError::ValueTooLong { name } => say!("export-value-too-long", name = name, limit = LONGEST_TEXT),
        ExportError::BadAddress { step } => say!("export-bad-address", step = *step),
        ExportError::NoSteps => say!("export-no-steps"),
    }
}

pub(super) fn file_notice(notice: &FileNotice) -> String {
    match notice {
        FileNotice::SecretLeftOut { name } => say!("file-secret-left-out", name = name),
        FileNotice::SecretWritten { name } => say!("file-secret-written", name = name),
        FileNotice::NoValue { name } => say!("file-no-value", name = name),
        FileNotice::NotExpressed { step } => say!("file-not-expressed", step = *step),
        FileNotice::Gap { step } => say!("file-gap", step = *step),
        FileNotice::HiddenAddress { step, name } => say!("file-hidden-address", step = *step, name = name),
        FileNotice::TokenLeftOut { step } => say!("file-token-left-out", step = *step),
        FileNotice::StopsBefore { step, .. } => say!("file-stops-before", step = *step),
        FileNotice::NotUnique { step } => say!("file-not-unique", step = *step),
        FileNotice::KeyDropped { step } => say!("file-key-dropped", step = *step),
        FileNotice::ItemDropped(error) => say!("file-item-dropped", why = import_error(error)),
        FileNotice::TabByAddress { step } => say!("file-tab-by-address", step = *step),
        FileNotice::ScriptDropped { step } => say!("file-script-dropped", step = *step),
        FileNotice::StepDropped { step } => say!("file-step-dropped", step = *step),
        FileNotice::ValuesDropped => say!("file-values-dropped"),
    }
}
