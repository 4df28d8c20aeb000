//! The stdio transport: one JSON-RPC message to a line. The library's own drops a line that it
//! cannot parse, which leaves the client waiting. Here each gets an error, with its id if it has one.

use std::io::{self, BufRead, Read, Write};

use rmcp::model::{ClientJsonRpcMessage, ErrorData, JsonRpcMessage, ServerJsonRpcMessage};
use rmcp::{RoleServer, transport::Transport};
use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};
use tokio::sync::mpsc::{self, UnboundedReceiver};

/// In bytes. No request of ours needs a hundredth of it.
const LONGEST_LINE: u64 = 1 << 20;
/// How far a longer line is searched for its id, which some clients put last.
const LONGEST_SEARCH: u64 = 64 << 20;

pub struct Stdio(UnboundedReceiver<ClientJsonRpcMessage>);

impl Stdio {
    pub fn open() -> Self {
        let (messages, received) = mpsc::unbounded_channel();
        std::thread::spawn(move || {
            let mut input = io::stdin().lock();
            while let Ok(Some(line)) = read_line(&mut input) {
                let is_open = match line {
                    Line::Message(message) => messages.send(*message).is_ok(),
                    Line::Refused(id, error) => {
                        write_line(&json!({ "jsonrpc": "2.0", "id": id, "error": error })).is_ok()
                    }
                    Line::Ignored => true,
                };
                if !is_open {
                    break;
                }
            }
        });
        Self(received)
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        // It writes the whole line even if this future is dropped.
        let written = tokio::task::spawn_blocking(move || write_line(&message));
        async { written.await? }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.0.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_line(message: &impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(message)? + "\n";
    io::stdout().write_all(line.as_bytes())
}

enum Line {
    Message(Box<ClientJsonRpcMessage>),
    /// The id is null if the line has none that can be read.
    Refused(Value, ErrorData),
    /// JSON-RPC never answers a notification or a response, and this server awaits none.
    Ignored,
}

/// What kind of message a line is. Skipping over the rest takes no stack, however deep it is.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Envelope {
    #[serde(deserialize_with = "present")]
    id: Option<Value>,
    method: Option<String>,
    #[serde(deserialize_with = "present", alias = "error")]
    result: Option<IgnoredAny>,
}

/// Tells a field that is null from one that is missing.
fn present<'de, D: Deserializer<'de>, T: Deserialize<'de>>(field: D) -> Result<Option<T>, D::Error> {
    T::deserialize(field).map(Some)
}

impl Envelope {
    fn refuse(self, cause: String) -> Line {
        match self {
            Self { id: None, method: Some(_), .. } | Self { method: None, result: Some(_), .. } => Line::Ignored,
            Self { id, .. } => {
                let id = id.filter(|id| id.is_string() || id.is_number()).unwrap_or_default();
                Line::Refused(id, ErrorData::invalid_request(cause, None))
            }
        }
    }
}

/// Gives nothing once the input has ended.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut line = Vec::new();
    let length = input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
    if length < LONGEST_LINE || line.ends_with(b"\n") {
        return Ok((length > 0).then(|| parse(&line)));
    }
    input.take(LONGEST_SEARCH).read_until(b'\n', &mut line)?;
    if !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let cause = format!("a message may take at most {} MB: send shorter arguments", LONGEST_LINE >> 20);
    Ok(Some(envelope(&line).unwrap_or_default().refuse(cause)))
}

/// Empty for JSON that is no object.
fn envelope(line: &[u8]) -> serde_json::Result<Envelope> {
    serde_json::from_slice::<IgnoredAny>(line)?;
    Ok(serde_json::from_slice(line).ok().filter(|_| line.trim_ascii_start().starts_with(b"{")).unwrap_or_default())
}

fn parse(line: &[u8]) -> Line {
    let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(line);
    let line = line.as_bytes().trim_ascii();
    if line.is_empty() {
        return Line::Ignored;
    }
    // An error of syntax names a place, and never quotes the line.
    let envelope = match envelope(line) {
        Ok(envelope) => envelope,
        Err(error) => {
            let cause = format!("the line is not JSON ({error}): send one message to a line");
            return Line::Refused(Value::Null, ErrorData::parse_error(cause, None));
        }
    };
    match serde_json::from_slice(line) {
        Ok(message @ JsonRpcMessage::Request(_)) => Line::Message(Box::new(message)),
        Ok(message @ JsonRpcMessage::Notification(_)) if envelope.id.is_none() => Line::Message(Box::new(message)),
        Err(error) if error.is_syntax() => {
            envelope.refuse(format!("the message cannot be read ({error}): send UTF-8, nested under 128 deep"))
        }
        _ => envelope.refuse("that is not a request: send an object with jsonrpc, id, method and params".to_owned()),
    }
}
