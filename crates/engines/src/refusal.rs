//! What a service's error means. Its words are read here, and go no further: they may quote a key.

use guide_protocol::conversation::Fault;
use serde_json::Value;

/// A part of a request that some models do not take, and that a question can do without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Field {
    /// How hard to think.
    Effort,
    Tools,
    /// A JSON schema that the reply must fit.
    Schema,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Refusal {
    pub fault: Fault,
    /// The one that the service objects to.
    pub field: Option<Field>,
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Self {
        Self { fault, field: None }
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        refusal.fault
    }
}

impl Refusal {
    /// `body` is a service's error, bare or under `error`. One inside a stream has the `status` 200.
    pub fn of(status: u16, body: &Value) -> Self {
        let error = body.get("error").unwrap_or(body);
        let words = [&error["message"], &error["param"], error].into_iter().filter_map(Value::as_str);
        let words = words.collect::<Vec<_>>().join(" ").to_lowercase();
        let says = |parts: &[&str]| parts.iter().any(|part| words.contains(part));
        let fault =
            classify(if status == 200 { error["code"].as_u64().unwrap_or(500) } else { status.into() }, error, says);
        let fields: [(Field, &[&str]); 3] = [
            (Field::Effort, &["effort", "reasoning", "thinking", "output_config", "encrypted content"]),
            (Field::Schema, &["response_format", "json_schema", "grammar"]),
            (Field::Tools, &["tool"]),
        ];
        // llama.cpp answers 500 when its template cannot take a field.
        let may_object = matches!(fault, Fault::BadRequest | Fault::Unavailable);
        Self { fault, field: fields.into_iter().find(|(_, words)| may_object && says(words)).map(|(field, _)| field) }
    }
}

fn classify(status: u64, error: &Value, says: impl Fn(&[&str]) -> bool) -> Fault {
    let names = [&error["type"], &error["code"], &error["status"], &error["details"]["error_code"]];
    let reasons = error["details"].as_array().into_iter().flatten().map(|detail| &detail["reason"]);
    let names: Vec<&str> = names.into_iter().chain(reasons).filter_map(Value::as_str).collect();
    let is_named = |parts: &[&str]| names.iter().any(|name| parts.iter().any(|part| name.contains(part)));

    let billing = ["insufficient_quota", "credit_balance", "spend_limit", "usage_limit", "billing"];
    if status == 402 || is_named(&billing) || (status == 400 && says(&["credit balance", "usage limit", "spend limit"]))
    {
        Fault::Billing
    } else if status == 401
        || is_named(&["invalid_api_key", "authentication_error", "API_KEY_INVALID"])
        || says(&["api key not valid"])
    {
        Fault::KeyRejected
    } else if matches!(status, 400 | 404) && says(&["workspace"]) {
        Fault::NoWorkspace
    } else if status == 413 || is_named(&["context_size", "context_length"]) || says(&["prompt is too long"]) {
        Fault::TooLong
    } else if status == 429 || is_named(&["rate_limit", "slow_down", "session_limit"]) {
        Fault::RateLimited
    } else if (status == 404 && says(&["model"])) || is_named(&["model_not_found"]) {
        Fault::UnknownModel
    } else {
        match status {
            300..400 | 404 | 405 | 415 | 501 => Fault::WrongServer,
            403 => Fault::Forbidden,
            408 | 409 | 500.. if !is_named(&["invalid_request"]) => Fault::Unavailable,
            _ => Fault::BadRequest,
        }
    }
}
