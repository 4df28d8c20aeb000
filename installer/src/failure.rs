//! How a command ends badly: what happened, then what to do about it.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::path::Path;

use guide_protocol::notice::HelperNotice;

#[derive(Debug)]
pub struct Failure {
    cause: String,
    hint: String,
}

impl Failure {
    pub fn new(cause: impl Display, hint: impl Display) -> Self {
        Self { cause: cause.to_string(), hint: hint.to_string() }
    }

    /// For a message that the panel shows too, and that already ends with the next step.
    pub fn explained(message: impl Display) -> Self {
        Self::new(message, "")
    }

    pub fn disk(verb: &str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| {
            let hint = "check that it is yours and that the disk has room, then run this again";
            Self::new(format!("could not {verb} {}: {error}", path.display()), hint)
        }
    }

    pub fn into_parts(self) -> (String, String) {
        (self.cause, self.hint)
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "error: {}", self.cause)?;
        if self.hint.is_empty() { Ok(()) } else { write!(f, "\n\nhint: {}", self.hint) }
    }
}

impl From<guide_paths::NoHome> for Failure {
    fn from(error: guide_paths::NoHome) -> Self {
        Self::new("the home folder is not known", format!("set HOME or {}", error.variable))
    }
}

impl From<HelperNotice> for Failure {
    fn from(notice: HelperNotice) -> Self {
        Self::explained(guide_i18n::helper_notice(&notice))
    }
}

/// `println!` panics when the reader has gone, as `head` does.
pub fn print(line: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("could not write the result: {error}"), "check where the output goes"))
        }
        _ => Ok(()),
    }
}
