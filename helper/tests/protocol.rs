//! The real binary over its standard streams, in a scratch home.

use std::ffi::OsString;
use std::io::Write;
use std::process::{Command, Stdio};

use guide_protocol::helper::PROTOCOL_VERSION;
use serde_json::{Value, json};

struct Run {
    replies: Vec<Value>,
    status: Option<i32>,
    log: String,
    /// The names in the data folder afterwards.
    files: Vec<OsString>,
}

fn frame(body: &str) -> Vec<u8> {
    [&(body.len() as u32).to_ne_bytes(), body.as_bytes()].concat()
}

fn hello(protocol: u32) -> String {
    json!({ "type": "hello", "protocol": protocol }).to_string()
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
    let data = home.path().join(".config/browser-guide");
    let log = std::fs::read_to_string(data.join("helper.log")).expect("a log");
    let files = data.read_dir().expect("a folder").flatten().map(|entry| entry.file_name()).collect();
    Run { replies, status: output.status.code(), log, files }
}

#[test]
fn it_greets_the_extension_and_exits_when_input_ends() {
    let run = run(&frame(&hello(PROTOCOL_VERSION)));
    assert_eq!(run.replies[0], json!({ "type": "hello", "protocol": 7, "version": env!("CARGO_PKG_VERSION") }));
    assert_eq!(run.replies[1]["active"], "none");
    assert_eq!(run.status, Some(0));
}

#[test]
fn an_extension_of_another_version_is_greeted_refused_and_then_ignored() {
    for greeting in [&hello(4), r#"{"type":"hello"}"#, r#"{"type":"hello","protocol":99,"novelty":true}"#] {
        let frames = [
            greeting,
            r#"{"type":"backup","profile":"a","library":"{}","notes":1,"recordings":0}"#,
            r#"{"type":"change","change":{"type":"speak","on":true}}"#,
            r#"{"type":"mirror","profile":"a","library":{}}"#,
            "not a message",
        ];
        let run = run(&frames.map(frame).concat());
        let types: Vec<_> = run.replies.iter().map(|reply| &reply["type"]).collect();
        assert_eq!(types, ["hello", "refused"]);
        assert_eq!(run.replies[0]["protocol"], PROTOCOL_VERSION);
        assert_eq!(run.files, ["helper.log"]);
    }
}

#[test]
fn what_it_cannot_read_is_refused_never_logged_and_does_not_end_it() {
    let frames = [r#"{"type":"CANARY"}"#, r#"{"type":"listen","id":"CANARY"}"#, "CANARY", "", &hello(PROTOCOL_VERSION)];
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
