//! How each text service spells a request and its events. None of this does I/O.
//!
//! No request has sampling parameters, stop sequences or a forced tool choice: current models
//! refuse them. Unknown events and fields are ignored.

pub(crate) mod anthropic;
pub(crate) mod chat;
pub(crate) mod gemini;
pub(crate) mod responses;

use guide_protocol::conversation::Fault;
use serde_json::Value;

use crate::Prompt;
use crate::tools::{Call, CallResult};

/// A model's thinking counts against this limit too.
const OUTPUT_TOKENS: usize = 4096;

pub(crate) trait Dialect: Send + Sync {
    /// The path and body of the next round. What the model sent in the last one is replayed.
    fn request(&mut self, results: &[CallResult]) -> (String, Value);
    fn read(&mut self, event: &Value, round: &mut Round) -> Result<(), Fault>;
}

#[derive(Default)]
pub(crate) struct Round {
    /// Text that has not been passed on yet.
    pub text: String,
    pub calls: Vec<Call>,
    /// The last event has come. A stream that ends without it has failed.
    pub is_over: bool,
}

pub(crate) fn string(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Earlier turns as plain messages, made by `message` from whether the user spoke and the text.
fn history(prompt: &Prompt, message: impl Fn(bool, &str) -> Value) -> Vec<Value> {
    prompt
        .history
        .iter()
        .flat_map(|exchange| [message(true, &exchange.question), message(false, &exchange.answer)])
        .collect()
}

fn role(is_user: bool) -> &'static str {
    if is_user { "user" } else { "assistant" }
}

/// A call's arguments as an object. The service would refuse anything else when the call is replayed.
fn arguments_object(arguments: &str) -> Value {
    Value::Object(serde_json::from_str(arguments).unwrap_or_default())
}
