//! Conversation with a model. [`converse`] runs a turn the same way for every engine; an engine
//! is only a `Transport`.

mod accounts;
mod claude;
mod dialects;
mod endpoint;
mod ollama;
mod prompt;
mod realtime;
mod roster;
mod streaming;
mod tools;
mod turn;

use guide_protocol::conversation::{Fault, Pointing};

pub use accounts::{AccountError, Candidate};
pub use prompt::Prompt;
pub use realtime::{AUDIO_RATE, REALTIME_VOICES, Realtime, Sound, Utterance};
pub use roster::{Roster, Setup};
use tools::{Call, CallResult};
use turn::{Next, Turn};

/// What a turn produces while it runs.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// The whole of the spoken question, as far as it is known.
    Heard(String),
    /// More of the answer.
    Said(String),
    Pointed(Option<Pointing>),
    /// WebRTC could not connect, so Realtime uses its WebSocket.
    FellBack,
}

pub type Report<'a> = &'a mut (dyn FnMut(Progress) + Send);

/// One request and its streamed response are a round. Dropping the future cancels it.
#[async_trait::async_trait]
trait Transport: Send {
    /// The first round has no `results`. Gives the tool calls of a round that ended properly.
    async fn round(&mut self, results: &[CallResult], report: Report<'_>) -> Result<Vec<Call>, Fault>;
}

/// What only Realtime makes use of.
pub struct Voice<'a> {
    pub realtime: &'a mut Realtime,
    /// With one, that is the question, and the words of the prompt are not sent.
    pub utterance: Option<&'a mut Utterance>,
    pub aloud: bool,
}

/// Gives the answer as it should be remembered.
pub async fn converse(setup: &Setup, prompt: &Prompt, voice: Voice<'_>, report: Report<'_>) -> Result<String, Fault> {
    let mut transport = setup.transport(prompt, voice)?;
    let mut turn = Turn::new(&prompt.page, prompt.mode);
    let mut results = Vec::new();
    loop {
        let mut relay = |progress| match progress {
            Progress::Said(text) => turn.say(&text).into_iter().for_each(|text| report(Progress::Said(text))),
            other => report(other),
        };
        let calls = transport.round(&results, &mut relay).await?;
        let (pointings, next) = turn.end_round(calls);
        pointings.into_iter().for_each(|pointing| report(Progress::Pointed(pointing)));
        match next {
            Next::Round(answers) => results = answers,
            Next::End(result) => return result,
        }
    }
}
