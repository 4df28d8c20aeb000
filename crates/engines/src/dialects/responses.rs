//! OpenAI's Responses API.

use guide_protocol::conversation::Fault;
use serde_json::{Value, json};

use super::{Dialect, OUTPUT_TOKENS, Round, history, role, string, with_effort};
use crate::prompt::Prompt;
use crate::refusal::{Field, Refusal};
use crate::tools::{self, Call, CallResult};

pub(crate) struct Responses {
    model: String,
    instructions: &'static str,
    input: Vec<Value>,
}

impl Responses {
    pub fn new(model: &str, prompt: &Prompt) -> Self {
        let mut input = history(prompt, |is_user, text| {
            let kind = if is_user { "input_text" } else { "output_text" };
            json!({ "role": role(is_user), "content": [{ "type": kind, "text": text }] })
        });
        input.push(json!({ "role": "user", "content": content(prompt, &prompt.message()) }));
        Self { model: model.to_owned(), instructions: prompt.instructions(), input }
    }
}

/// Realtime spells these three the same way.
pub(crate) fn content(prompt: &Prompt, text: &str) -> Vec<Value> {
    let image = prompt.screenshot_url().map(|url| json!({ "type": "input_image", "image_url": url, "detail": "auto" }));
    [json!({ "type": "input_text", "text": text })].into_iter().chain(image).collect()
}

pub(crate) fn call(item: &Value) -> Option<Call> {
    let field = |name: &str| string(&item[name]).to_owned();
    (item["type"] == "function_call").then(|| Call {
        id: field("call_id"),
        name: field("name"),
        arguments: field("arguments"),
    })
}

pub(crate) fn call_output(result: &CallResult) -> Value {
    json!({ "type": "function_call_output", "call_id": result.call.id, "output": result.output })
}

impl Dialect for Responses {
    fn add_results(&mut self, results: &[CallResult]) {
        self.input.extend(results.iter().map(call_output));
    }

    fn request(&mut self, omitted: &[Field]) -> Option<(String, Value)> {
        let body = json!({
            "model": self.model,
            "instructions": self.instructions,
            "input": self.input,
            "stream": true,
            // Otherwise the service keeps the page for 30 days or more.
            "store": false,
            "max_output_tokens": OUTPUT_TOKENS,
            "tools": tools::declarations(|name, description, schema| {
                json!({ "type": "function", "name": name, "description": description, "parameters": schema, "strict": false })
            }),
        });
        let effort = json!({ "reasoning": { "effort": "low" }, "include": ["reasoning.encrypted_content"] });
        Some(("responses".to_owned(), with_effort(body, &effort, omitted)))
    }

    fn read(&mut self, event: &Value, round: &mut Round) -> Result<(), Fault> {
        match string(&event["type"]) {
            "response.output_text.delta" | "response.refusal.delta" => round.text.push_str(string(&event["delta"])),
            "response.output_item.done" => {
                round.calls.extend(call(&event["item"]));
                self.input.push(event["item"].clone());
            }
            "response.completed" => round.is_over = true,
            "response.incomplete" if event["response"]["incomplete_details"]["reason"] == "content_filter" => {
                return Err(Fault::Declined);
            }
            "response.incomplete" => return Err(Fault::CutShort),
            "response.failed" => return Err(Refusal::of(200, &event["response"]).fault),
            _ => {}
        }
        Ok(())
    }
}
