//! Writes a recording in any [`Format`].

use guide_page::unicode::composed;

use super::errors::{ExportError, FileNotice};
use super::format::Format;
use super::limits::LONGEST_TEXT;
use super::plan::plan;
use super::{markdown, own, playwright, target, to_recorder, validate};
use crate::recording::{Recording, Step, parameter_name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Exported {
    pub text: String,
    pub notices: Vec<FileNotice>,
}

/// What the author has chosen for one export.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices<'a> {
    /// These override the examples.
    pub values: &'a [(String, String)],
    /// A script may perform the steps that delete, pay or send.
    pub allows_risks: bool,
}

/// `describe` words one step as plain text, for Markdown only.
pub fn export(
    recording: &Recording,
    format: Format,
    Choices { values, allows_risks }: Choices,
    describe: &dyn Fn(&Recording, &Step) -> String,
) -> Result<Exported, ExportError> {
    let runs = matches!(format, Format::Recorder | Format::Playwright);
    if runs && recording.steps.is_empty() {
        return Err(ExportError::NoSteps);
    }
    let mut recording = recording.outgoing();
    let mut notices = if runs { target::ask_for_hidden_parts(&mut recording) } else { Vec::new() };
    let is_given = |name: &String| values.iter().any(|(given, value)| given == name && !value.is_empty());
    notices.retain(|notice| !matches!(notice, FileNotice::HiddenAddress { name, .. } if is_given(name)));
    let recording = with_values(recording, values, runs, &mut notices)?;
    let text = match format {
        Format::Guide => own::export_guide(&recording),
        Format::Plan => plan(&recording),
        Format::Recorder => to_recorder::write(&recording, allows_risks, &mut notices),
        Format::Playwright => playwright::write(&recording, allows_risks, &mut notices),
        Format::Markdown => markdown::write(&recording, describe, &mut notices),
    };
    notices.dedup();
    // The panel shows only the first few.
    notices.sort_by_key(|notice| !matches!(notice, FileNotice::SecretWritten { .. } | FileNotice::StopsBefore { .. }));
    Ok(Exported { text, notices })
}

/// Puts `values` in place of the examples. Only a format that `runs` is given a secret, and only one from `values`.
fn with_values(
    mut recording: Recording,
    values: &[(String, String)],
    runs: bool,
    notices: &mut Vec<FileNotice>,
) -> Result<Recording, ExportError> {
    let known: Vec<String> = recording.parameters.iter().map(|parameter| parameter.name.clone()).collect();
    for (name, value) in values {
        // Text from macOS may have its accents apart from their letters.
        let name = &composed(name).into_owned();
        let Some(parameter) = recording.parameters.iter_mut().find(|parameter| composed(&parameter.name) == **name)
        else {
            let name = if validate::is_name(name) { name.clone() } else { parameter_name(name) };
            return Err(ExportError::UnknownParameter { name, known });
        };
        let name = name.clone();
        if value.chars().count() > LONGEST_TEXT {
            return Err(ExportError::ValueTooLong { name });
        }
        if parameter.secret && !runs {
            notices.push(FileNotice::SecretLeftOut { name });
            continue;
        }
        if parameter.secret && !value.is_empty() {
            notices.push(FileNotice::SecretWritten { name });
        }
        parameter.example.clone_from(value);
        // From here on it is a value like any other.
        parameter.secret = false;
    }
    match recording.steps.iter().position(|step| !validate::is_page(&recording, &step.page)) {
        Some(index) => Err(ExportError::BadAddress { step: index + 1 }),
        None => Ok(recording),
    }
}
