//! One request to a program and its reply, with a limit on the wait.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use guide_page::sanitize::Clean;

/// As long as the least patient agent waits for its server.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Chrome's limit on a frame from the helper.
const LARGEST_REPLY: u64 = 1 << 20;
const LAST_WORDS: Duration = Duration::from_millis(500);
const LONGEST_COMPLAINT: usize = 300;

pub type Reply = BufReader<io::Take<ChildStdout>>;

#[derive(Debug, PartialEq)]
pub enum NoReply {
    /// It may only be that the machine is busy.
    TimedOut,
    /// With what went wrong, as the end of a sentence about the program.
    Failed(String),
}

pub fn exchange<T: Send + 'static>(
    command: &mut Command,
    request: &[u8],
    patience: Duration,
    read: fn(Reply) -> Option<T>,
) -> Result<T, NoReply> {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().map_err(|error| NoReply::Failed(format!("could not be started: {error}")))?;
    let (output, errors) = (child.stdout.take(), child.stderr.take());
    let reply = in_background(move || read(BufReader::new(output?.take(LARGEST_REPLY))));
    let complaint =
        in_background(move || BufReader::new(errors?.take(LARGEST_REPLY)).lines().map_while(Result::ok).last());
    // A program that has already ended cannot be written to, and its lack of a reply says so.
    let _ = child.stdin.as_mut().map(|input| input.write_all(request));
    let reply = reply.recv_timeout(patience);

    // It is ended as Chrome would: its input closes, and soon after it is killed.
    drop(child.stdin.take());
    let complaint = complaint.recv_timeout(LAST_WORDS).ok().flatten();
    let _ = child.kill().and_then(|()| child.wait());
    reply.map_err(|_| NoReply::TimedOut)?.ok_or_else(|| {
        let said = complaint.map(|line| format!(", and said: {}", Clean::new(&line, LONGEST_COMPLAINT)));
        NoReply::Failed(format!("gave no proper reply{}", said.unwrap_or_default()))
    })
}

fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> mpsc::Receiver<T> {
    let (sender, result) = mpsc::channel();
    thread::spawn(move || _ = sender.send(work()));
    result
}

/// For a call into a sound system, which may never return.
pub fn patiently<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    in_background(work).recv_timeout(PATIENCE).ok()
}

pub fn first_line(reply: Reply) -> Option<String> {
    reply.lines().next()?.ok()
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    fn ask(script: &str, patience: Duration) -> Result<String, NoReply> {
        exchange(Command::new("sh").args(["-c", script]), b"hello\n", patience, first_line)
    }

    #[test]
    fn silence_is_told_apart_from_failure() {
        assert_eq!(ask("cat", PATIENCE).unwrap(), "hello");
        assert_eq!(ask("exec sleep 60", Duration::from_millis(10)), Err(NoReply::TimedOut));
        assert!(matches!(ask("exit 1", PATIENCE), Err(NoReply::Failed(_))));
    }
}
