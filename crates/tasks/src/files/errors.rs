//! What can go wrong with a file. Steps, notes, parameters and recordings are counted from 1.

use thiserror::Error;

use super::LARGEST_FILE;
use super::limits::{LONGEST_TEXT, MOST_ITEMS, MOST_PARAMETERS};
use guide_page::risk::Risk;

use crate::recording::MOST_STEPS;

/// `recording` is its place in a library file, and 0 for a recording on its own.
#[derive(Clone, Debug, Eq, Error, PartialEq)]
pub enum ImportError {
    #[error("The file is larger than {} MB. Export fewer recordings at a time.", LARGEST_FILE >> 20)]
    TooLarge,
    #[error("The file is not text in UTF-8 or marked UTF-16. Save it as UTF-8 and try again.")]
    NotText,
    #[error("The file is not valid JSON at line {line}, column {column}. Correct it there, or export it again.")]
    NotJson { line: usize, column: usize },
    #[error(
        "The file is not a guide, a library or a Chrome Recorder file: it needs a \"format\" and a whole number as \
         \"version\", or a \"title\" and \"steps\". Choose a JSON file exported as one."
    )]
    UnknownKind,
    #[error("The file is of version {version}, which is newer than this one reads. Update Browser Guide.")]
    NewerVersion { version: u64 },
    #[error("The file has no step that a person could follow. Record the task again.")]
    NoSteps,
    #[error(
        "The file has more than {MOST_STEPS} steps or {MOST_PARAMETERS} parameters in a recording, or more than \
         {MOST_ITEMS} notes or recordings. Split it."
    )]
    TooMany,
    #[error(
        "The title, description or a list{} is missing, malformed or over {LONGEST_TEXT} characters. Correct it, or \
         export the file again.", of(*.recording)
    )]
    BadRecording { recording: usize },
    #[error(
        "Parameter {parameter}{} is malformed. Give it a name of its own, of letters, digits and _, and an example \
         of at most {LONGEST_TEXT} characters.", of(*.recording)
    )]
    BadParameter { recording: usize, parameter: usize },
    #[error(
        "Step {step}{} is of an unknown kind, or has a part that is missing, malformed or too large. Correct or \
         delete that step.", of(*.recording)
    )]
    BadStep { recording: usize, step: usize },
    #[error("Step {step}{} uses a parameter that is not listed. Add it, or delete that step.", of(*.recording))]
    MissingParameter { recording: usize, step: usize },
    #[error("The address of step {step}{} is not http, https or file. Correct or delete that step.", of(*.recording))]
    BadAddress { recording: usize, step: usize },
    #[error("Note {note} has a part that is missing, malformed or too large. Correct or delete that note.")]
    BadNote { note: usize },
}

fn of(recording: usize) -> String {
    if recording == 0 { String::new() } else { format!(" of recording {recording}") }
}

#[derive(Clone, Debug, Eq, Error, PartialEq)]
pub enum ExportError {
    #[error("There is no such format. Choose guide, plan, recorder, playwright or markdown.")]
    UnknownFormat,
    #[error("The recording has no parameter named {name}. {}", choices(.known))]
    UnknownParameter { name: String, known: Vec<String> },
    #[error("The value of {name} is over {LONGEST_TEXT} characters. Give a shorter one.")]
    ValueTooLong { name: String },
    #[error("The address of step {step} would not be http, https or file. Correct it, or the value that it uses.")]
    BadAddress { step: usize },
    #[error("The recording has no steps to run. Add one first.")]
    NoSteps,
}

fn choices(known: &[String]) -> String {
    if known.is_empty() { "It has none, so give no value.".to_owned() } else { format!("Use: {}.", known.join(", ")) }
}

/// Something that an export or an import could not carry over as it was.
#[derive(Clone, Debug, Eq, Error, PartialEq)]
pub enum FileNotice {
    #[error("{name} is secret, so its value was left out. Whoever follows the steps enters their own.")]
    SecretLeftOut { name: String },
    #[error("The file holds the value of the secret {name}. Keep it private.")]
    SecretWritten { name: String },
    #[error("{name} has no value. Give it one before the file is run.")]
    NoValue { name: String },
    #[error("This format cannot perform step {step}, so the script stops there. Add that step yourself.")]
    NotExpressed { step: usize },
    #[error("What happened just before step {step} was not recorded. Add it to the file if it matters.")]
    Gap { step: usize },
    #[error("Part of the address of step {step} was hidden. The script stops until {name} has that value.")]
    HiddenAddress { step: usize, name: String },
    #[error("The address of step {step} had a token, which was left out. Add it in the file if the page needs it.")]
    TokenLeftOut { step: usize },
    #[error("Step {step} {risk}, so the script stops before it. To allow that, give --allow-risky.")]
    StopsBefore { step: usize, risk: Risk },
    #[error("Only its place told the element of step {step} from others. The step fails if there are several.")]
    NotUnique { step: usize },
    #[error("Step {step} is a key, or a key held down, that a guide cannot show. It was left out, so check the task.")]
    KeyDropped { step: usize },
    #[error("One item was left out. {0}")]
    ItemDropped(ImportError),
    #[error(
        "Step {step} finds its tab by the exact address. If part of that is hidden, add it to \"target\" in the file."
    )]
    TabByAddress { step: usize },
    #[error("Step {step} is a script, and was left out. Check that the task works without it.")]
    ScriptDropped { step: usize },
    #[error("Step {step} is not one that a guide can show, and was left out. Add a note if it matters.")]
    StepDropped { step: usize },
    #[error("What was typed in the file was left out. Add examples to the parameters if you wish.")]
    ValuesDropped,
}
