//! Settings and keys, which engines are connected, and with `--live`, whether the one in use answers.

use guide_engines::{EngineRegistry, Progress, Prompt, Realtime, Report, Sound, Substitute, Voice, converse};
use guide_page::sanitize::Clean;
use guide_protocol::conversation::{Mode, Question};
use guide_protocol::notice::HelperNotice;
use guide_protocol::settings::{Connection, Engine, EngineStatus};
use guide_store::Store;
use serde::Serialize;

use super::check::{Check, Link, Status};
use super::redact::Redactor;
use crate::failure::Failure;
use crate::login::block_on;

const LONGEST_QUOTE: usize = 200;
const CONNECT: &str = "connect one in the panel's settings, or with `browser-guide login PROVIDER`";

/// One entry of `engines` in the JSON report.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    engine: Engine,
    connection: Connection,
    model: String,
    destination: String,
    in_use: bool,
}

pub fn load(store: &Store) -> (Check, Option<EngineRegistry>) {
    match EngineRegistry::load(store) {
        Ok(registry) => (Link::Settings.ok("The settings and credentials can be read"), Some(registry)),
        Err(error) => (broken_with_advice(Link::Settings, &error.to_string()), None),
    }
}

/// The messages that the panel shows too end with their own remedy.
fn broken_with_advice(link: Link, message: &str) -> Check {
    match message.rsplit_once(". ") {
        Some((finding, remedy)) => link.broken(finding, remedy),
        None => link.broken(message, "see Engines in the manual"),
    }
}

pub fn credential(registry: Option<&EngineRegistry>) -> Check {
    let Some(registry) = registry else {
        return Link::Credential.unchecked("the settings or credentials cannot be read", "see to that first");
    };
    let status = registry.status();
    let Some(active) = status.active() else {
        let offer = ". To use the OpenAI key that Crawlio keeps here, run `browser-guide login openai --from-crawlio`";
        return Link::Credential.is(
            Status::Off,
            "No model is in use, and Find needs none",
            format!("for conversation, {CONNECT}{}", if status.offers_crawlio { offer } else { "" }),
        );
    };
    let label = active.engine.label();
    match (active.connection, active.engine.provider()) {
        (Connection::Rejected, Some(provider)) => Link::Credential
            .broken(format!("{label} rejected its key"), format!("run `browser-guide login {provider}`")),
        (Connection::Unchecked, _) => {
            Link::Credential.unchecked(format!("{label} has not been reached yet"), "run `browser-guide doctor --live`")
        }
        _ => Link::Credential.ok(format!("{label} is connected")),
    }
}

/// The call shows whether the key still holds, so `registry` is read again.
pub fn live(store: &Store, registry: &mut Option<EngineRegistry>) -> Vec<Check> {
    let Some(before) = registry.as_ref().filter(|registry| registry.active() != Engine::None) else {
        return vec![Link::Live.broken("There is no engine to call", CONNECT)];
    };
    let mut checks = Vec::new();
    let answer = call(store, before, &mut |progress| checks.extend(warning(&progress)));
    *registry = EngineRegistry::load(store).ok();
    let live = match answer {
        Ok(answer) => Link::Live.ok(format!("It answered: {}", Clean::new(&answer, LONGEST_QUOTE))),
        Err(failure) => broken_with_advice(Link::Live, &failure.into_parts().0),
    };
    checks.insert(0, live);
    checks
}

fn warning(progress: &Progress) -> Option<Check> {
    let lacks_tools = |instead| {
        let finding = format!("The model or its chat template has no tools, so {instead}");
        Link::Tools.is(Status::Warning, finding, "for better beacons, choose a model whose template supports tools")
    };
    Some(match *progress {
        Progress::LacksTools(Substitute::Schema) => lacks_tools("it points through constrained output"),
        Progress::LacksTools(Substitute::Find) => lacks_tools("it only writes, and Find points"),
        Progress::FellBack(problem) => {
            let finding = guide_i18n::helper_notice(&HelperNotice::UsingWebSocket { problem });
            Link::Webrtc.is(Status::Warning, finding, "nothing need be done")
        }
        _ => return None,
    })
}

fn call(store: &Store, registry: &EngineRegistry, report: Report) -> Result<String, Failure> {
    let text = "This is a connection test, with no page. Reply with one short sentence.".to_owned();
    let prompt =
        Prompt::new(Question { text, mode: Mode::Ask, ..Question::default() }, Vec::new(), registry.page_bytes());
    let setup = registry.setup(registry.active());
    let answer = block_on(async {
        let mut realtime = Realtime::new(Sound::new(drop));
        let answer =
            converse(&setup, &prompt, Voice { realtime: &mut realtime, utterance: None, aloud: false }, report).await;
        realtime.hang_up().await;
        answer
    })?;
    setup.learn(store, answer.as_ref().err().copied()).map_err(Failure::explained)?;
    answer.map_err(|fault| Failure::explained(guide_i18n::fault(fault)))
}

pub fn list(registry: &EngineRegistry, redactor: &Redactor) -> Vec<Listed> {
    let listed = |status: EngineStatus| {
        // A key is easily pasted where a model's name belongs.
        let model = redactor.apply(&Clean::new(&status.model, LONGEST_QUOTE).to_string());
        let is_own = status.engine == Engine::Compatible;
        let destination = guide_i18n::destination(&status.destination);
        let destination = if is_own { redactor.apply_to_host(&destination) } else { destination };
        let EngineStatus { engine, connection, .. } = status;
        Listed { engine, connection, model, destination, in_use: engine == registry.active() }
    };
    registry.status().engines.into_iter().map(listed).collect()
}

pub fn to_text(engines: &[Listed]) -> String {
    let line = |status: &Listed| {
        let head = format!("{:<16} {}", status.engine.label(), guide_i18n::connection(status.connection));
        let model = if status.model.is_empty() { "its own model" } else { &status.model };
        match status.connection {
            Connection::Absent => format!("{head}\n"),
            _ => format!("{head}; {model} at {}\n", status.destination),
        }
    };
    let active = engines.iter().find(|listed| listed.in_use).map_or(Engine::None, |listed| listed.engine);
    format!("{}\nIn use: {}", engines.iter().map(line).collect::<String>(), active.label())
}
