//! How each text service spells a request and its events. None of this does I/O.
//!
//! No request has sampling parameters, stop sequences or a forced tool choice: current models
//! refuse them. Unknown events and fields are ignored.

pub(crate) mod anthropic;
pub(crate) mod chat;
pub(crate) mod gemini;
pub(crate) mod responses;
mod thoughts;
mod toolless;

use guide_protocol::conversation::Fault;
use serde_json::Value;

use crate::Prompt;
use crate::refusal::Field;
use crate::tools::{Call, CallResult};

/// A model's thinking counts against this limit too.
const OUTPUT_TOKENS: usize = 4096;

pub(crate) trait Dialect: Send + Sync {
    /// What the model sent in the last round is replayed before them.
    fn add_results(&mut self, results: &[CallResult]);
    /// The path and body of the next round, without the fields that the model does not take. Nothing if it has no more to say.
    fn request(&mut self, omitted: &[Field]) -> Option<(String, Value)>;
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

/// Adds the fields that say how hard to think, unless they are omitted.
fn with_effort(mut body: Value, effort: &Value, omitted: &[Field]) -> Value {
    for (name, value) in effort.as_object().into_iter().flatten().filter(|_| !omitted.contains(&Field::Effort)) {
        body[name] = value.clone();
    }
    body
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
