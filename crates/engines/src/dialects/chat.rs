//! Chat completions, as Ollama, llama.cpp, LM Studio and others serve them.

use std::collections::BTreeMap;

use guide_protocol::conversation::{Fault, Mode};
use serde_json::{Value, json};

use super::thoughts::Thoughts;
use super::toolless::{self, Reply};
use super::{Dialect, Round, arguments_object, history, role, string, with_effort};
use crate::prompt::Prompt;
use crate::refusal::Field;
use crate::tools::{self, Call, CallResult};

/// Small, since the prompt must fit a context of 4,096 tokens beside it.
const OUTPUT_TOKENS: usize = 600;

#[derive(Default)]
pub(crate) struct Chat {
    model: String,
    messages: Vec<Value>,
    said: String,
    /// By index, while their arguments arrive.
    calls: BTreeMap<u64, Call>,
    has_results: bool,
    thoughts: Thoughts,
    /// For a model with no tools: what its reply must fit, if the question is one to point for, and that reply so far.
    schema: Option<Value>,
    reply: Option<Reply>,
}

impl Chat {
    pub fn new(model: &str, prompt: &Prompt) -> Self {
        let mut messages = vec![json!({ "role": "system", "content": prompt.instructions() })];
        messages.extend(history(prompt, |is_user, text| json!({ "role": role(is_user), "content": text })));
        // Servers with no vision may take only a string.
        let content = match prompt.screenshot_url() {
            Some(url) => {
                json!([{ "type": "text", "text": prompt.message() }, { "type": "image_url", "image_url": { "url": url } }])
            }
            None => prompt.message().into(),
        };
        messages.push(json!({ "role": "user", "content": content }));
        let schema = (prompt.mode != Mode::Revise).then(|| toolless::schema(&prompt.page));
        Self { model: model.to_owned(), messages, schema, ..Self::default() }
    }

    fn add_to_call(&mut self, position: u64, piece: &Value) {
        let call = self.calls.entry(piece["index"].as_u64().unwrap_or(position)).or_default();
        for (field, value) in [(&mut call.id, &piece["id"]), (&mut call.name, &piece["function"]["name"])] {
            if field.is_empty() {
                field.push_str(string(value));
            }
        }
        match &piece["function"]["arguments"] {
            whole @ Value::Object(_) => call.arguments = whole.to_string(),
            part => call.arguments.push_str(string(part)),
        }
    }
}

impl Dialect for Chat {
    fn add_results(&mut self, results: &[CallResult]) {
        self.has_results = true;
        self.thoughts = Thoughts::default();
        let replay = |CallResult { call, .. }: &CallResult| {
            let function = json!({ "name": call.name, "arguments": arguments_object(&call.arguments).to_string() });
            json!({ "id": call.id, "type": "function", "function": function })
        };
        let calls: Vec<Value> = results.iter().map(replay).collect();
        self.messages
            .push(json!({ "role": "assistant", "content": std::mem::take(&mut self.said), "tool_calls": calls }));
        let answer =
            |result: &CallResult| json!({ "role": "tool", "tool_call_id": result.call.id, "content": result.output });
        self.messages.extend(results.iter().map(answer));
    }

    fn request(&mut self, omitted: &[Field]) -> Option<(String, Value)> {
        let mut body =
            json!({ "model": self.model, "messages": self.messages, "stream": true, "max_tokens": OUTPUT_TOKENS });
        self.reply = None;
        if !omitted.contains(&Field::Tools) {
            body["tools"] = tools::declarations(|name, description, schema| {
                json!({ "type": "function", "function": { "name": name, "description": description, "parameters": schema } })
            })
            .into();
        } else if self.has_results {
            return None;
        } else if let Some(schema) = &self.schema {
            let is_constrained = !omitted.contains(&Field::Schema);
            let advice = if is_constrained { toolless::IN_JSON } else { toolless::IN_WORDS };
            body["messages"][0]["content"] = format!("{}\n\n{advice}", string(&self.messages[0]["content"])).into();
            if is_constrained {
                body["response_format"] =
                    json!({ "type": "json_schema", "json_schema": { "name": "reply", "schema": schema } });
                self.reply = Some(Reply::default());
            }
        }
        // Thinking would use up the limit on tokens.
        Some(("chat/completions".to_owned(), with_effort(body, &json!({ "reasoning_effort": "none" }), omitted)))
    }

    fn read(&mut self, event: &Value, round: &mut Round) -> Result<(), Fault> {
        if event == "[DONE]" {
            let named = |(index, call): (u64, Call)| {
                if call.id.is_empty() { Call { id: format!("call_{index}"), ..call } } else { call }
            };
            round.calls = std::mem::take(&mut self.calls).into_iter().map(named).collect();
            round.text.push_str(&self.thoughts.finish());
            round.calls.extend(self.reply.as_ref().and_then(Reply::call));
            round.is_over = true;
        }
        let choice = &event["choices"][0];
        let text = self.thoughts.without(string(&choice["delta"]["content"]));
        self.said.push_str(&text);
        round.text.push_str(&match &mut self.reply {
            Some(reply) => reply.push(&text),
            None => text,
        });
        for (piece, position) in choice["delta"]["tool_calls"].as_array().into_iter().flatten().zip(0..) {
            self.add_to_call(position, piece);
        }
        match string(&choice["finish_reason"]) {
            "length" => Err(Fault::CutShort),
            "content_filter" => Err(Fault::Declined),
            _ => Ok(()),
        }
    }
}
