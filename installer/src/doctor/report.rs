//! `doctor --report`: the checks, with what else a bug report needs.

use std::process::Command;

use guide_page::sanitize::mask_secrets;
use guide_protocol::helper::PROTOCOL_VERSION;
use guide_store::Store;

use super::redact::Redactor;

const LOG_LINES: usize = 40;

/// The log holds no key, page text or question. It is masked all the same, since a report is made public.
pub fn markdown(checks: &str, store: &Store, redactor: &Redactor) -> String {
    let cores = std::thread::available_parallelism().map_or(0, usize::from);
    let system = format!("{}\n{cores} cores\nHelper protocol {PROTOCOL_VERSION}", system_version());
    let log = store.log().unwrap_or_else(|error| error.to_string());
    let lines: Vec<&str> = log.lines().collect();
    let tail = lines[lines.len().saturating_sub(LOG_LINES)..].iter().map(|line| redactor.apply(&mask_secrets(line)));
    let tail =
        if lines.is_empty() { "The helper has not run yet.".to_owned() } else { tail.collect::<Vec<_>>().join("\n") };
    // An indented block, unlike a fenced one, cannot be closed by the text in it.
    let section = |(title, text): (&str, &str)| {
        format!("### {title}\n\n{}", text.lines().map(|line| format!("    {line}\n")).collect::<String>())
    };
    [("System", &*system), ("Checks", checks), ("The end of the helper's log", &tail)].map(section).join("\n")
}

fn system_version() -> String {
    let (program, arguments) = match std::env::consts::OS {
        "macos" => ("sw_vers", [].as_slice()),
        "windows" => ("cmd", ["/c", "ver"].as_slice()),
        _ => ("sh", ["-c", ". /etc/os-release; echo \"$PRETTY_NAME\"; uname -sr"].as_slice()),
    };
    let said = Command::new(program).args(arguments).output();
    said.map_or_else(|error| format!("{program}: {error}"), |it| String::from_utf8_lossy(&it.stdout).trim().to_owned())
}
