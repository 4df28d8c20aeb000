//! Gemini's `streamGenerateContent`.

use guide_protocol::conversation::Fault;
use serde_json::{Value, json};

use super::{Dialect, OUTPUT_TOKENS, Round, history, string, with_effort};
use crate::prompt::Prompt;
use crate::refusal::Field;
use crate::tools::{self, Call, CallResult};

pub(crate) struct Gemini {
    model: String,
    instructions: &'static str,
    contents: Vec<Value>,
    /// As they came, since each may carry a signature that the replay needs.
    parts: Vec<Value>,
}

impl Gemini {
    pub fn new(model: &str, prompt: &Prompt) -> Self {
        let role = |is_user| if is_user { "user" } else { "model" };
        let mut contents =
            history(prompt, |is_user, text| json!({ "role": role(is_user), "parts": [{ "text": text }] }));
        let image =
            prompt.screenshot.iter().map(|jpeg| json!({ "inlineData": { "mimeType": "image/jpeg", "data": jpeg } }));
        let parts: Vec<Value> = image.chain([json!({ "text": prompt.message() })]).collect();
        contents.push(json!({ "role": "user", "parts": parts }));
        Self {
            model: model.trim_start_matches("models/").to_owned(),
            instructions: prompt.instructions(),
            contents,
            parts: Vec::new(),
        }
    }
}

impl Dialect for Gemini {
    fn add_results(&mut self, results: &[CallResult]) {
        let answer = |CallResult { call, output, is_error }: &CallResult| {
            let field = if *is_error { "error" } else { "output" };
            let mut response = json!({ "name": call.name, "response": { field: output } });
            if !call.id.is_empty() {
                response["id"] = call.id.as_str().into();
            }
            json!({ "functionResponse": response })
        };
        self.contents.push(json!({ "role": "model", "parts": std::mem::take(&mut self.parts) }));
        self.contents.push(json!({ "role": "user", "parts": results.iter().map(answer).collect::<Vec<_>>() }));
    }

    fn request(&mut self, omitted: &[Field]) -> Option<(String, Value)> {
        let declarations = tools::declarations(
            |name, description, schema| json!({ "name": name, "description": description, "parametersJsonSchema": schema }),
        );
        let effort = json!({ "thinkingConfig": { "thinkingLevel": "LOW" } });
        let body = json!({
            "systemInstruction": { "parts": [{ "text": self.instructions }] },
            "contents": self.contents,
            "tools": [{ "functionDeclarations": declarations }],
            "generationConfig": with_effort(json!({ "maxOutputTokens": OUTPUT_TOKENS }), &effort, omitted),
        });
        Some((format!("v1beta/models/{}:streamGenerateContent?alt=sse", self.model), body))
    }

    fn read(&mut self, event: &Value, round: &mut Round) -> Result<(), Fault> {
        if event["promptFeedback"]["blockReason"].is_string() {
            return Err(Fault::Declined);
        }
        let candidate = &event["candidates"][0];
        for part in candidate["content"]["parts"].as_array().into_iter().flatten() {
            if part["thought"] != true {
                round.text.push_str(string(&part["text"]));
            }
            if let Some(call) = part.get("functionCall") {
                let (id, name) = (string(&call["id"]).to_owned(), string(&call["name"]).to_owned());
                round.calls.push(Call { id, name, arguments: call["args"].to_string() });
            }
            self.parts.push(part.clone());
        }
        // The service keeps adding reasons, and all but one mean that the answer is not whole.
        match string(&candidate["finishReason"]) {
            "" | "FINISH_REASON_UNSPECIFIED" => {}
            "STOP" => round.is_over = true,
            "MAX_TOKENS" | "OTHER" | "CONTINUATION" => return Err(Fault::CutShort),
            reason if ["CALL", "MALFORMED", "SIGNATURE"].iter().any(|it| reason.contains(it)) => {
                return Err(Fault::Misbehaved);
            }
            _ => return Err(Fault::Declined),
        }
        Ok(())
    }
}
