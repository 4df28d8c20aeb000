//! Makes and keeps the Realtime call, and puts a question to it.

use guide_protocol::conversation::Fault;
use serde_json::json;

use super::audio::{Sound, Utterance};
use super::call::{Audio, Call};
use super::dialer::{Dialer, session};
use crate::dialects::responses;
use crate::tools::{Call as ToolCall, CallResult};
use crate::transport::{Progress, Report, Transport};
use crate::{Prompt, Setup};

/// The service advises the first two.
pub const REALTIME_VOICES: [&str; 10] =
    ["marin", "cedar", "alloy", "ash", "ballad", "coral", "echo", "sage", "shimmer", "verse"];

pub struct Realtime {
    sound: Sound,
    call: Option<(Setup, Call)>,
    dialer: Dialer,
}

impl Realtime {
    pub fn new(sound: Sound) -> Self {
        Self { sound, call: None, dialer: Dialer::default() }
    }

    /// Streams the question while it is spoken. It ends when all of it has been sent, and its words are known.
    pub async fn hear(&mut self, setup: &Setup, utterance: &mut Utterance, report: Report<'_>) -> Result<(), Fault> {
        match self.fresh_call(setup, report).await?.stream(utterance, report).await {
            Err(Fault::CutShort) => self.fresh_call(setup, report).await?.stream(utterance, report).await,
            result => result,
        }
    }

    /// Stops the model from generating and speaking.
    pub async fn interrupt(&mut self) {
        if let Some((_, call)) = &mut self.call
            && call.interrupt().await.is_err()
        {
            self.hang_up().await;
        }
    }

    pub async fn hang_up(&mut self) {
        if let Some((_, call)) = self.call.take() {
            call.hang_up().await;
        }
    }

    /// A call that is known to be alive, and has nothing in it.
    async fn fresh_call(&mut self, setup: &Setup, report: Report<'_>) -> Result<&mut Call, Fault> {
        let is_usable = match &mut self.call {
            Some((made_with, call)) => reaches_same(made_with, setup) && call.reset().await.is_ok(),
            None => false,
        };
        if !is_usable {
            self.hang_up().await;
            let call = Call::new(self.dialer.connect(setup, &self.sound, report).await?, self.sound.clone());
            self.call.insert((setup.clone(), call)).1.reset().await?;
        }
        self.call.as_mut().map(|(_, call)| call).ok_or(Fault::CutShort)
    }
}

fn reaches_same(a: &Setup, b: &Setup) -> bool {
    a.base == b.base && a.key() == b.key() && session(a) == session(b)
}

pub(crate) struct RealtimeTransport<'a> {
    pub realtime: &'a mut Realtime,
    pub setup: &'a Setup,
    pub prompt: &'a Prompt,
    pub utterance: Option<&'a mut Utterance>,
    pub aloud: bool,
}

impl RealtimeTransport<'_> {
    async fn open(&mut self, report: Report<'_>) -> Result<Vec<ToolCall>, Fault> {
        let has_heard = self.realtime.call.as_ref().is_some_and(|(_, call)| call.audio() != Audio::None);
        match &mut self.utterance {
            Some(_) if has_heard => {}
            Some(utterance) => self.realtime.hear(self.setup, utterance, report).await?,
            None => _ = self.realtime.fresh_call(self.setup, report).await?,
        }
        let (_, call) = self.realtime.call.as_mut().ok_or(Fault::CutShort)?;
        let audio = call.take_audio();
        if audio == Audio::Refused && self.prompt.question.is_empty() {
            return Err(Fault::CannotHear);
        }
        let message = |content| json!({ "type": "message", "role": "user", "content": content });
        let page = message(responses::content(self.prompt, &self.prompt.background()));
        call.add(page, audio == Audio::Committed).await?;
        match audio {
            Audio::Buffered => call.commit(report).await?,
            Audio::Committed => {}
            Audio::None | Audio::Refused => {
                call.add(message(vec![json!({ "type": "input_text", "text": self.prompt.question })]), false).await?;
            }
        }
        call.respond(self.prompt, self.aloud, report).await
    }
}

#[async_trait::async_trait]
impl Transport for RealtimeTransport<'_> {
    async fn round(&mut self, results: &[CallResult], report: Report<'_>) -> Result<Vec<ToolCall>, Fault> {
        if !results.is_empty() {
            let (_, call) = self.realtime.call.as_mut().ok_or(Fault::CutShort)?;
            for result in results {
                call.add(responses::call_output(result), false).await?;
            }
            return call.respond(self.prompt, self.aloud, report).await;
        }
        // A call that expires or drops before the answer has begun is made again, unnoticed.
        let mut has_begun = false;
        let mut watch = |progress| {
            has_begun |= matches!(progress, Progress::Said(_));
            report(progress);
        };
        match self.open(&mut watch).await {
            Err(Fault::CutShort)
                if !has_begun && self.realtime.call.as_ref().is_some_and(|(_, call)| call.is_lost()) =>
            {
                self.open(report).await
            }
            result => result,
        }
    }
}
