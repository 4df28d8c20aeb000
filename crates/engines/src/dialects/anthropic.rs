//! Anthropic's Messages API.

use std::collections::BTreeMap;

use guide_protocol::conversation::Fault;
use serde_json::{Value, json};

use super::{Dialect, OUTPUT_TOKENS, Round, arguments_object, history, role, string, with_effort};
use crate::prompt::Prompt;
use crate::refusal::Field;
use crate::tools::{self, Call, CallResult};

pub(crate) struct Anthropic {
    model: String,
    instructions: &'static str,
    messages: Vec<Value>,
    /// By index: each block of the response, and the JSON of its input so far.
    blocks: BTreeMap<u64, (Value, String)>,
}

impl Anthropic {
    pub fn new(model: &str, prompt: &Prompt) -> Self {
        let mut messages = history(prompt, |is_user, text| json!({ "role": role(is_user), "content": text }));
        messages.push(json!({ "role": "user", "content": content(prompt, &prompt.message()) }));
        Self { model: model.to_owned(), instructions: prompt.instructions(), messages, blocks: BTreeMap::new() }
    }
}

pub(crate) fn content(prompt: &Prompt, text: &str) -> Vec<Value> {
    let image =
        |jpeg| json!({ "type": "image", "source": { "type": "base64", "media_type": "image/jpeg", "data": jpeg } });
    prompt.screenshot.iter().map(image).chain([json!({ "type": "text", "text": text })]).collect()
}

impl Dialect for Anthropic {
    fn add_results(&mut self, results: &[CallResult]) {
        // Thinking blocks go back unchanged, as their signatures demand. Empty text may not.
        let blocks = std::mem::take(&mut self.blocks).into_values().map(|(block, _)| block);
        let blocks: Vec<Value> = blocks.filter(|block| block["text"] != "").collect();
        let answer = |result: &CallResult| json!({ "type": "tool_result", "tool_use_id": result.call.id, "content": result.output, "is_error": result.is_error });
        self.messages.push(json!({ "role": "assistant", "content": blocks }));
        self.messages.push(json!({ "role": "user", "content": results.iter().map(answer).collect::<Vec<_>>() }));
    }

    fn request(&mut self, omitted: &[Field]) -> Option<(String, Value)> {
        let body = json!({
            "model": self.model,
            "max_tokens": OUTPUT_TOKENS,
            "system": self.instructions,
            "messages": self.messages,
            "stream": true,
            "tools": tools::declarations(|name, description, schema| {
                json!({ "name": name, "description": description, "input_schema": schema })
            }),
        });
        Some(("v1/messages".to_owned(), with_effort(body, &json!({ "output_config": { "effort": "low" } }), omitted)))
    }

    fn read(&mut self, event: &Value, round: &mut Round) -> Result<(), Fault> {
        let (index, delta) = (event["index"].as_u64().unwrap_or_default(), &event["delta"]);
        match (string(&event["type"]), self.blocks.get_mut(&index)) {
            ("content_block_start", _) if event["content_block"].is_object() => {
                self.blocks.insert(index, (event["content_block"].clone(), String::new()));
            }
            ("content_block_delta", Some((block, input))) => {
                round.text.push_str(string(&delta["text"]));
                input.push_str(string(&delta["partial_json"]));
                for field in ["text", "thinking", "signature"].into_iter().filter(|field| delta[field].is_string()) {
                    block[field] = format!("{}{}", string(&block[field]), string(&delta[field])).into();
                }
            }
            ("content_block_stop", Some((block, input))) if block["type"] == "tool_use" => {
                block["input"] = arguments_object(input);
                let (id, name) = (string(&block["id"]).to_owned(), string(&block["name"]).to_owned());
                round.calls.push(Call { id, name, arguments: std::mem::take(input) });
            }
            ("message_delta", _) => match string(&delta["stop_reason"]) {
                "max_tokens" => return Err(Fault::CutShort),
                "refusal" => return Err(Fault::Declined),
                "model_context_window_exceeded" => return Err(Fault::TooLong),
                _ => {}
            },
            ("message_stop", _) => round.is_over = true,
            _ => {}
        }
        Ok(())
    }
}
