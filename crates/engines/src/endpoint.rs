//! HTTP to one service: where a key may go, and when to try again.

use std::time::Duration;

use guide_protocol::conversation::Fault;
use guide_protocol::settings::Provider;
use guide_store::Credential;
use reqwest::header::{HeaderMap, HeaderValue};
use reqwest::{Client, Method, RequestBuilder, Response};
use serde_json::Value;
use url::{Host, Url};

use crate::refusal::Refusal;

pub(crate) const RETRIES: u32 = 2;
pub(crate) const FIRST_BACKOFF: Duration = Duration::from_millis(400);
/// Someone is waiting for the answer, so a longer pause than this is reported and not sat out.
const LONGEST_PAUSE: Duration = Duration::from_secs(8);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(8);
const LARGEST_BODY: usize = 4 << 20;

#[derive(Clone)]
pub(crate) struct Endpoint {
    pub stall: Duration,
    pub is_loopback: bool,
    base: String,
    client: Client,
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
    }
}

pub(crate) fn parse_address(base: &str) -> Result<Url, Fault> {
    let is_plain =
        |url: &Url| matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.query().is_none();
    Url::parse(base).ok().filter(is_plain).ok_or(Fault::BadAddress)
}

pub(crate) fn with_model(path: &str, model: &str) -> String {
    match url::form_urlencoded::byte_serialize(model.as_bytes()).collect::<String>() {
        model if model.is_empty() => path.to_owned(),
        model => format!("{path}?model={model}"),
    }
}

impl Endpoint {
    pub fn new(provider: Provider, base: &str, credential: &Credential, stall: Duration) -> Result<Self, Fault> {
        let Credential { key, workspace, .. } = credential;
        let url = parse_address(base)?;
        let is_loopback = is_loopback(&url);
        let mut headers = HeaderMap::new();
        if !key.reveal().is_empty() {
            if url.scheme() == "http" && !is_loopback {
                return Err(Fault::Insecure);
            }
            let (name, value) = match provider {
                Provider::Gemini => ("x-goog-api-key", key.reveal().to_owned()),
                _ => ("authorization", format!("Bearer {}", key.reveal())),
            };
            let mut value = HeaderValue::from_str(&value).map_err(|_| Fault::KeyRejected)?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        if provider == Provider::Anthropic {
            headers.insert("anthropic-version", HeaderValue::from_static("2026-10-21"));
        }
        if let Some(workspace) = workspace {
            headers.insert("anthropic-workspace-id", HeaderValue::from_str(workspace).map_err(|_| Fault::NoWorkspace)?);
        }
        let builder = Client::builder()
            .user_agent(concat!("browser-guide/", env!("CARGO_PKG_VERSION")))
            .default_headers(headers)
            // A redirect or a proxy would take the key and the page somewhere the user was not told of.
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .read_timeout(stall);
        let builder = if is_loopback { builder.no_proxy() } else { builder };
        // llama.cpp closes a connection after each stream, without saying so, and a near server is quick to reach again.
        let is_near = is_loopback || provider == Provider::Compatible;
        let builder = if is_near { builder.pool_max_idle_per_host(0) } else { builder };
        let client = builder.build().map_err(|_| Fault::Offline)?;
        Ok(Self { stall, is_loopback, base: url.as_str().trim_end_matches('/').to_owned(), client })
    }

    pub fn request(&self, method: Method, path: &str) -> RequestBuilder {
        self.client.request(method, format!("{}/{path}", self.base))
    }

    /// Gives a response whose status is no error, trying again where the service allows that.
    pub async fn send(&self, request: impl Fn() -> RequestBuilder) -> Result<Response, Refusal> {
        let mut attempt = 0;
        loop {
            let response = match request().send().await {
                // A server may close a connection that was kept alive just as it is used again.
                Err(error) if error.is_request() && !error.is_connect() && !error.is_timeout() => {
                    request().send().await
                }
                sent => sent,
            };
            let response = response.map_err(|error| broken(&error, Fault::Offline))?;
            let status = response.status().as_u16();
            if status < 300 {
                return Ok(response);
            }
            let headers = response.headers().clone();
            let body = json_body(response).await.unwrap_or_default();
            let refusal @ Refusal { fault, field } = Refusal::of(status, &body);
            tracing::warn!(status, ?fault, ?field, attempt, "the service refused a request");
            match pause_before_retry(status, fault, &headers, &body, attempt).filter(|_| field.is_none()) {
                Some(pause) => tokio::time::sleep(pause).await,
                None => return Err(refusal),
            }
            attempt += 1;
        }
    }
}

pub(crate) fn broken(error: &reqwest::Error, otherwise: Fault) -> Fault {
    if error.is_timeout() && !error.is_connect() { Fault::Stalled } else { otherwise }
}

pub(crate) async fn text_body(mut response: Response) -> Result<String, Fault> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|error| broken(&error, Fault::CutShort))? {
        body.extend(chunk);
        if body.len() > LARGEST_BODY {
            return Err(Fault::Unavailable);
        }
    }
    Ok(String::from_utf8_lossy(&body).into_owned())
}

pub(crate) async fn json_body(response: Response) -> Result<Value, Fault> {
    serde_json::from_str(&text_body(response).await?).map_err(|_| Fault::WrongServer)
}

fn pause_before_retry(status: u16, fault: Fault, headers: &HeaderMap, body: &Value, attempt: u32) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let may_retry = header("x-should-retry").map_or(matches!(status, 408 | 409 | 429 | 500..), |told| told == "true");
    if !may_retry || matches!(fault, Fault::Billing | Fault::WrongServer) || attempt >= RETRIES {
        return None;
    }
    let seconds = |text: &str| text.trim_end_matches('s').parse::<f64>().ok();
    let in_body =
        || body["error"]["details"].as_array()?.iter().find_map(|detail| seconds(detail["retryDelay"].as_str()?));
    let asked =
        header("retry-after-ms").and_then(seconds).map(|ms| ms / 1000.0).or(header("retry-after").and_then(seconds));
    match asked.or_else(in_body) {
        Some(asked) => Duration::try_from_secs_f64(asked).ok().filter(|&pause| pause <= LONGEST_PAUSE),
        None => Some(FIRST_BACKOFF * (1 << attempt)),
    }
}

#[cfg(test)]
mod tests {
    use guide_protocol::settings::Key;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_key_goes_over_plain_http_only_to_loopback() {
        let fault = |base, key| {
            Endpoint::new(Provider::Compatible, base, &Credential::new(Key::new(key)), Duration::ZERO).err()
        };
        for base in ["http://127.0.0.1:1/v1", "http://[::1]/v1", "http://localhost/v1", "https://models.example/v1"] {
            assert_eq!(fault(base, "k"), None, "{base}");
        }
        for base in ["http://models.example/v1", "http://localhost.example/v1", "http://127.0.0.1.example/v1"] {
            assert_eq!((fault(base, "k"), fault(base, "")), (Some(Fault::Insecure), None), "{base}");
        }
        assert_eq!(fault("localhost:11434", ""), Some(Fault::BadAddress));
    }

    #[test]
    fn a_retry_waits_as_it_was_told_or_not_at_all() {
        let pause = |status, header: Option<(&'static str, &'static str)>, body: Value| {
            let headers =
                header.into_iter().map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect();
            pause_before_retry(status, Refusal::of(status, &body).fault, &headers, &body, 0)
                .map(|pause| pause.as_millis())
        };
        assert_eq!(pause(503, None, json!({})), Some(400));
        assert_eq!(pause(429, Some(("retry-after-ms", "250")), json!({})), Some(250));
        assert_eq!(pause(429, Some(("retry-after", "2")), json!({})), Some(2000));
        assert_eq!(pause(429, None, json!({ "error": { "details": [{ "retryDelay": "1.5s" }] } })), Some(1500));
        assert_eq!(pause(400, Some(("x-should-retry", "true")), json!({})), Some(400));
        assert_eq!(pause(429, Some(("retry-after", "60")), json!({})), None);
        assert_eq!(pause(500, Some(("x-should-retry", "false")), json!({})), None);
        assert_eq!(pause(429, None, json!({ "error": { "code": "project_spend_limit_exceeded" } })), None);
    }
}
