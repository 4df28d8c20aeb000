//! The real binary over its standard streams, in a scratch home.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Run {
    replies: Vec<Value>,
    status: Option<i32>,
    log: String,
}

fn frame(body: &str) -> Vec<u8> {
    [&(body.len() as u32).to_ne_bytes(), body.as_bytes()].concat()
}

/// Sends `input`, closes the stream and waits for the helper to exit.
fn run(input: &[u8]) -> Run {
    let home = tempfile::tempdir().expect("a scratch folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_browser-guide-helper"));
    command.env_clear().env("HOME", home.path()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut helper = command.spawn().expect("it starts");
    helper.stdin.take().expect("a pipe").write_all(input).expect("it reads");
    let output = helper.wait_with_output().expect("it exits");
    let mut rest = &output.stdout[..];
    let mut replies = Vec::new();
    while let Some((length, after)) = rest.split_first_chunk() {
        let (body, next) = after.split_at(u32::from_ne_bytes(*length) as usize);
        replies.push(serde_json::from_slice(body).expect("only frames are written"));
        rest = next;
    }
    let log = std::fs::read_to_string(home.path().join(".config/browser-guide/helper.log")).expect("a log");
    Run { replies, status: output.status.code(), log }
}

#[test]
fn it_greets_a_newer_extension_and_exits_when_input_ends() {
    let run = run(&frame(r#"{"type":"hello","protocol":99,"novelty":true}"#));
    assert_eq!(run.replies[0], json!({ "type": "hello", "protocol": 4, "version": env!("CARGO_PKG_VERSION") }));
    assert_eq!(run.replies[1]["active"], "none");
    assert_eq!(run.status, Some(0));
}

#[test]
fn what_it_cannot_read_is_refused_never_logged_and_does_not_end_it() {
    let frames = [r#"{"type":"CANARY"}"#, r#"{"type":"listen","id":"CANARY"}"#, "CANARY", "", r#"{"type":"hello"}"#];
    let run = run(&frames.map(frame).concat());
    let types: Vec<_> = run.replies.iter().map(|reply| &reply["type"]).collect();
    assert_eq!(types, ["refused", "refused", "refused", "refused", "hello", "status"]);
    assert!(run.log.contains("started") && !run.log.contains("CANARY"), "{}", run.log);
}

#[test]
fn an_oversized_or_unfinished_frame_ends_it_with_the_cause() {
    for (input, cause) in [(&u32::MAX.to_ne_bytes()[..], "too big"), (&frame("{}")[..5], "bytes remaining")] {
        let run = run(input);
        assert_eq!(run.status, Some(1));
        assert!(run.log.contains(cause), "{}", run.log);
    }
}
