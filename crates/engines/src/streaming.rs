//! The transport of every text engine: a POST that is answered with server-sent events.

use guide_protocol::conversation::Fault;
use reqwest::{Method, Response};
use serde_json::Value;

use crate::dialects::{Dialect, Round};
use crate::endpoint::{self, Endpoint};
use crate::refusal::{Field, Refusal};
use crate::tools::{Call, CallResult};
use crate::transport::{Progress, Report, Substitute, Transport};

const LARGEST_STREAM: usize = 8 << 20;

pub(crate) struct Streaming {
    pub endpoint: Endpoint,
    pub dialect: Box<dyn Dialect>,
    /// What the model does not take.
    pub omitted: Vec<Field>,
}

impl Streaming {
    /// No list says what each model takes, so a request goes again without the field that was refused.
    async fn send(&mut self, report: Report<'_>) -> Result<Option<Response>, Fault> {
        let Some((path, mut body)) = self.dialect.request(&self.omitted) else { return Ok(None) };
        let response = loop {
            let refusal = match self.endpoint.send(|| self.endpoint.request(Method::POST, &path).json(&body)).await {
                Ok(response) => break response,
                Err(refusal) => refusal,
            };
            self.omitted.extend(refusal.field);
            let Some((_, simpler)) = self.dialect.request(&self.omitted) else { return Ok(None) };
            if std::mem::replace(&mut body, simpler) == body {
                return Err(refusal.fault);
            }
        };
        if self.omitted.contains(&Field::Tools) {
            let has_schema = !self.omitted.contains(&Field::Schema);
            report(Progress::LacksTools(if has_schema { Substitute::Schema } else { Substitute::Find }));
        }
        Ok(Some(response))
    }
}

#[async_trait::async_trait]
impl Transport for Streaming {
    async fn round(&mut self, results: &[CallResult], report: Report<'_>) -> Result<Vec<Call>, Fault> {
        if !results.is_empty() {
            self.dialect.add_results(results);
        }
        let Some(mut response) = self.send(report).await? else { return Ok(Vec::new()) };
        let (mut events, mut round) = (Events::default(), Round::default());
        while !round.is_over {
            let chunk = response.chunk().await.map_err(|error| endpoint::broken(&error, Fault::CutShort))?;
            for data in events.push(chunk.as_deref().unwrap_or(b"\n\n"))? {
                // Only chat completions send anything but JSON: their final `[DONE]`.
                let event = serde_json::from_str(&data).unwrap_or(Value::String(data));
                if event["type"] == "error" || !event["error"].is_null() {
                    return Err(Refusal::of(200, &event).fault);
                }
                let read = self.dialect.read(&event, &mut round);
                report(Progress::Said(std::mem::take(&mut round.text)));
                read?;
            }
            if chunk.is_none() && !round.is_over {
                return Err(if events.received <= 2 { Fault::Empty } else { Fault::CutShort });
            }
        }
        Ok(round.calls)
    }
}

/// Splits a stream into the data of its events. It also passes on JSON that has no `data:` before
/// it, which is how Gemini reports an error in mid-stream.
#[derive(Default)]
struct Events {
    line: Vec<u8>,
    data: String,
    received: usize,
}

impl Events {
    fn push(&mut self, bytes: &[u8]) -> Result<Vec<String>, Fault> {
        self.received += bytes.len();
        if self.received > LARGEST_STREAM {
            return Err(Fault::CutShort);
        }
        let mut events = Vec::new();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece);
            if !piece.ends_with(b"\n") {
                break;
            }
            let bytes = std::mem::take(&mut self.line);
            let (line, _) = encoding_rs::UTF_8.decode_with_bom_removal(&bytes);
            let line = line.trim();
            if line.is_empty() && !self.data.is_empty() {
                events.push(std::mem::take(&mut self.data));
            } else if ![":", "event:", "id:", "retry:"].iter().any(|field| line.starts_with(field)) {
                self.data.push_str(line.strip_prefix("data:").unwrap_or(line).trim_start());
            }
        }
        Ok(events)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_are_the_same_wherever_the_stream_is_cut() {
        let stream = ": ping\r\n\r\nevent: x\r\ndata: {\"a\":\r\ndata:\"é\"}\r\n\r\n{\n \"error\": 1\n}\n\n".as_bytes();
        for cut in 0..stream.len() {
            let mut events = Events::default();
            let all = [events.push(&stream[..cut]).unwrap(), events.push(&stream[cut..]).unwrap()].concat();
            assert_eq!(all, [r#"{"a":"é"}"#, r#"{"error": 1}"#]);
        }
    }
}
