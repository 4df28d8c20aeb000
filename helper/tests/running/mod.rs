//! The real binary, kept running in a scratch home.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub struct Helper {
    pub data: PathBuf,
    child: Child,
}

impl Helper {
    pub fn start(home: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_browser-guide-helper"));
        command.env_clear().env("HOME", home).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        Self { data: home.join(".config/browser-guide"), child: command.spawn().expect("it starts") }
    }

    pub fn send(&mut self, message: &Value) {
        let body = message.to_string();
        let frame = [&(body.len() as u32).to_ne_bytes(), body.as_bytes()].concat();
        self.child.stdin.as_mut().expect("it is open").write_all(&frame).expect("it reads");
    }

    /// Every reply up to the one that is wanted, which comes last.
    pub fn through(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Vec<Value> {
        let output = self.child.stdout.as_mut().expect("a pipe");
        let mut replies = Vec::new();
        while !replies.last().is_some_and(&is_wanted) {
            let mut length = [0; 4];
            output.read_exact(&mut length).expect("it is running");
            let mut body = vec![0; u32::from_ne_bytes(length) as usize];
            assert!(body.len() <= 1 << 20, "Chrome would close the port");
            output.read_exact(&mut body).expect("a whole frame");
            replies.push(serde_json::from_slice(&body).expect("JSON"));
        }
        replies
    }

    /// Ends its input, and waits for it to exit.
    pub fn close(&mut self) {
        self.child.wait().expect("it exits");
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        // With a failed test's replies unread, it could wait for ever to write them.
        self.child.stdout = None;
        self.close();
    }
}
