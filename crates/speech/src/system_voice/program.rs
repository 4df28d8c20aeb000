//! What `espeak` and `say` have in common. Text goes to them on standard input, where no other program sees it.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use super::Voice;

pub(super) fn list(program: &str, arguments: &[&str], read: fn(&str) -> Option<Voice>) -> Option<Vec<Voice>> {
    let output = Command::new(program).args(arguments).stdin(Stdio::null()).output().ok()?;
    Some(String::from_utf8_lossy(&output.stdout).lines().filter_map(read).collect())
}

/// In words a minute, for a rate in percent.
pub(super) fn pace(rate: u16) -> String {
    const USUAL: u32 = 175;
    (USUAL * u32::from(rate) / 100).to_string()
}

pub(super) fn start(command: &mut Command, text: &str) -> Option<Child> {
    // Both take what is between double brackets as commands.
    let text = text.replace(['[', ']'], " ");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    let mut input = child.stdin.take()?;
    // From another thread, since it may not read on until its output has been taken.
    std::thread::spawn(move || input.write_all(text.as_bytes()));
    Some(child)
}
