//! Puts one question to an engine, round by round, until it has answered.

use guide_protocol::conversation::Fault;
use guide_protocol::settings::Engine;

use crate::claude::Claude;
use crate::dialects::{Dialect, anthropic::Anthropic, chat::Chat, gemini::Gemini, responses::Responses};
use crate::engine_registry::Setup;
use crate::ollama;
use crate::prompt::Prompt;
use crate::realtime::{Realtime, RealtimeTransport, Utterance};
use crate::refusal::Field;
use crate::streaming::Streaming;
use crate::tool_loop::{Next, ToolLoop};
use crate::transport::{Progress, Report, Transport};

/// What only Realtime makes use of.
pub struct Voice<'a> {
    pub realtime: &'a mut Realtime,
    /// A spoken question. If there is one, it is sent in place of the prompt's question.
    pub utterance: Option<&'a mut Utterance>,
    pub aloud: bool,
}

/// Gives the answer as it should be remembered.
pub async fn converse(setup: &Setup, prompt: &Prompt, voice: Voice<'_>, report: Report<'_>) -> Result<String, Fault> {
    let mut transport = open_transport(setup, prompt, voice).await?;
    let mut tool_loop = ToolLoop::new(&prompt.page, prompt.mode);
    let mut results = Vec::new();
    loop {
        let mut relay = |progress| match progress {
            Progress::Said(text) => {
                if let Some(text) = tool_loop.say(&text) {
                    report(Progress::Said(text));
                }
            }
            other => report(other),
        };
        let calls = transport.round(&results, &mut relay).await?;
        let (pointings, next) = tool_loop.end_round(calls);
        for pointing in pointings {
            report(Progress::Pointed(pointing));
        }
        match next {
            Next::Round(answers) => results = answers,
            Next::End(result) => return result,
        }
    }
}

async fn open_transport<'a>(
    setup: &'a Setup,
    prompt: &'a Prompt,
    voice: Voice<'a>,
) -> Result<Box<dyn Transport + 'a>, Fault> {
    if setup.is_realtime {
        let Voice { realtime, utterance, aloud } = voice;
        return Ok(Box::new(RealtimeTransport { realtime, setup, prompt, utterance, aloud }));
    }
    let dialect: Box<dyn Dialect> = match setup.engine {
        Engine::Openai => Box::new(Responses::new(&setup.model, prompt)),
        Engine::Anthropic => Box::new(Anthropic::new(&setup.model, prompt)),
        Engine::Gemini => Box::new(Gemini::new(&setup.model, prompt)),
        Engine::Compatible => Box::new(Chat::new(&setup.model, prompt)),
        Engine::ClaudeCode => return Ok(Box::new(Claude::start(&setup.model, prompt, setup.stall)?)),
        Engine::Realtime | Engine::None => return Err(Fault::NoEngine),
    };
    let endpoint = setup.endpoint()?;
    let lacks_tools = setup.engine == Engine::Compatible && ollama::ignores_tools(&endpoint, &setup.model).await;
    Ok(Box::new(Streaming { endpoint, dialect, omitted: lacks_tools.then_some(Field::Tools).into_iter().collect() }))
}
