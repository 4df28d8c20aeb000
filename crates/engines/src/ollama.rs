//! What Ollama and llama.cpp know of their models and leave out of the OpenAI-style list: which of them run on another
//! computer, and which take tools. Any other server is taken to run its models itself.

use std::collections::BTreeMap;
use std::time::Duration;

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::endpoint::{self, Endpoint};

const CLOUD_HOST: &str = "ollama.com";
/// It answers from its manifests, and loads no model.
const PATIENCE: Duration = Duration::from_secs(10);
/// Older versions tell a model's abilities only one request at a time.
const MOST_CANDIDATES: usize = 50;

/// For each model that runs elsewhere, by its [`short_name`], the host that it runs on.
pub(crate) type RemoteModels = BTreeMap<String, String>;

/// Ollama ignores letter case, and adds the tag `latest` to a name that has none.
pub(crate) fn short_name(model: &str) -> String {
    let name = model.trim().to_lowercase();
    name.strip_suffix(":latest").unwrap_or(&name).to_owned()
}

/// A name can ask for the cloud by itself, with nothing installed.
pub(crate) fn remote_host<'a>(model: &str, known: &'a RemoteModels) -> Option<&'a str> {
    let name = short_name(model);
    let names_cloud = name.ends_with(":cloud") || name.ends_with("-cloud");
    known.get(&name).map(String::as_str).or(names_cloud.then_some(CLOUD_HOST))
}

fn host_in(details: &Value) -> Option<String> {
    let address = details["remote_host"].as_str().filter(|address| !address.is_empty())?;
    let host = endpoint::parse_address(address).ok().and_then(|url| Some(url.host_str()?.to_owned()));
    Some(host.unwrap_or_else(|| CLOUD_HOST.to_owned()))
}

/// llama.cpp imitates these replies with blank dates, and lists no tools even for a model that has them.
fn can(details: &Value, ability: &str) -> Option<bool> {
    let abilities = details["capabilities"].as_array().filter(|_| details["modified_at"] != "")?;
    Some(abilities.iter().any(|it| it == ability))
}

/// llama.cpp takes `tools` even with a chat template that leaves them out of the prompt.
pub(crate) async fn ignores_tools(endpoint: &Endpoint, model: &str) -> bool {
    let properties = ask(endpoint.request(Method::GET, &endpoint::with_model("../props", model))).await;
    ["supports_tools", "supports_tool_calls"].iter().any(|it| properties["chat_template_caps"][it] == false)
}

/// Null from a server that has no such route.
async fn ask(request: RequestBuilder) -> Value {
    match request.timeout(PATIENCE).send().await.and_then(reqwest::Response::error_for_status) {
        Ok(response) => endpoint::json_body(response).await.unwrap_or_default(),
        Err(_) => Value::Null,
    }
}

/// The details of each model, by its [`short_name`].
pub(crate) struct Catalogue(BTreeMap<String, Value>);

impl Catalogue {
    /// Absent if the server does not give one.
    pub async fn of(endpoint: &Endpoint) -> Option<Self> {
        let tags = ask(endpoint.request(Method::GET, "../api/tags")).await;
        let named = |model: &Value| Some((short_name(model["name"].as_str()?), model.clone()));
        Some(Self(tags["models"].as_array()?.iter().filter_map(named).collect()))
    }

    pub fn remote_models(&self) -> RemoteModels {
        self.0.iter().filter_map(|(name, details)| Some((name.clone(), host_in(details)?))).collect()
    }
}

/// The first of `models` that runs on the server itself and writes text. One that is known to lack tools comes last.
pub(crate) async fn first_usable(
    endpoint: &Endpoint,
    catalogue: Option<&Catalogue>,
    models: &[String],
) -> Option<String> {
    let remote = catalogue.map(Catalogue::remote_models).unwrap_or_default();
    let candidates = models.iter().filter(|name| remote_host(name, &remote).is_none() && !name.contains("embed"));
    let mut without_tools = None;
    for name in candidates.take(MOST_CANDIDATES) {
        let details = match catalogue.and_then(|catalogue| catalogue.0.get(&short_name(name))) {
            None => return Some(name.clone()),
            Some(listed) if listed["capabilities"].is_array() => listed.clone(),
            Some(_) => ask(endpoint.request(Method::POST, "../api/show").json(&json!({ "model": name }))).await,
        };
        if host_in(&details).is_some() || can(&details, "completion") == Some(false) {
            continue;
        }
        if can(&details, "tools") != Some(false) {
            return Some(name.clone());
        }
        without_tools.get_or_insert(name);
    }
    without_tools.cloned()
}
