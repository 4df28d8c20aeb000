//! One thing that a build can do and may not.

use std::fmt;

#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub struct Finding {
    pub file: String,
    /// From 1. Absent for a binary file, or for the file as a whole.
    pub line: Option<usize>,
    pub capability: String,
    pub why: String,
}

impl Finding {
    pub(crate) fn new(file: &str, line: Option<usize>, capability: impl fmt::Display, why: impl fmt::Display) -> Self {
        Self { file: file.to_owned(), line, capability: capability.to_string(), why: why.to_string() }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let text = format!("{}{line}: {}: {}", self.file, self.capability, self.why);
        // A finding quotes the files under test, which must not get to drive the terminal.
        f.write_str(&text.replace(char::is_control, "\u{FFFD}"))
    }
}

/// No file gives more findings than this, so that a huge one is refused quickly.
pub(crate) const MOST_FINDINGS: usize = 200;

pub(crate) fn line_at(bytes: &[u8], offset: usize) -> usize {
    bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count() + 1
}
