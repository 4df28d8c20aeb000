//! Makes and keeps the Realtime call, and puts a question to it.

use guide_protocol::conversation::Fault;
use serde_json::{Value, json};

use super::audio::{Sound, Utterance};
use super::call::Call;
use super::link::Link;
use super::{socket, webrtc};
use crate::dialects::responses;
use crate::prompt::INSTRUCTIONS;
use crate::tools::{self, Call as ToolCall, CallResult};
use crate::transport::{Progress, Report, Transport};
use crate::{Prompt, Setup};

/// The service advises the first two.
pub const REALTIME_VOICES: [&str; 10] =
    ["marin", "cedar", "alloy", "ash", "ballad", "coral", "echo", "sage", "shimmer", "verse"];
/// In percent. The service refuses more.
const FASTEST_RATE: u16 = 150;

pub struct Realtime {
    sound: Sound,
    call: Option<(Setup, Call)>,
    /// Set once WebRTC has failed to connect, so that later calls do not wait for it.
    is_udp_blocked: bool,
}

impl Realtime {
    pub fn new(sound: Sound) -> Self {
        Self { sound, call: None, is_udp_blocked: false }
    }

    /// Streams the question while it is spoken. It ends when all of it has been sent.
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
            let call = Call::new(self.connect(setup, report).await?, self.sound.clone());
            self.call.insert((setup.clone(), call)).1.reset().await?;
        }
        self.call.as_mut().map(|(_, call)| call).ok_or(Fault::CutShort)
    }

    async fn connect(&mut self, setup: &Setup, report: Report<'_>) -> Result<Link, Fault> {
        let (endpoint, session) = (setup.endpoint()?, session(setup));
        if !self.is_udp_blocked {
            if let Some(link) = webrtc::connect(&endpoint, &session, self.sound.clone()).await? {
                return Ok(link);
            }
            self.is_udp_blocked = true;
            report(Progress::FellBack);
        }
        socket::connect(&endpoint, session, self.sound.clone()).await
    }
}

fn reaches_same(a: &Setup, b: &Setup) -> bool {
    a.base == b.base && a.key() == b.key() && session(a) == session(b)
}

fn session(setup: &Setup) -> Value {
    json!({
        "type": "realtime",
        "model": setup.model,
        "instructions": INSTRUCTIONS,
        "output_modalities": ["audio"],
        "reasoning": { "effort": "low" },
        "audio": {
            // The null must be there. Without it the server ends a question at the first pause.
            "input": { "turn_detection": null, "transcription": { "model": setup.transcription_model } },
            "output": { "voice": setup.voice, "speed": f64::from(setup.rate.min(FASTEST_RATE)) / 100.0 },
        },
        "tools": tools::declarations(|name, description, schema| {
            json!({ "type": "function", "name": name, "description": description, "parameters": schema })
        }),
        "tool_choice": "auto",
        "truncation": "auto",
    })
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
        let holds_audio = self.realtime.call.as_ref().is_some_and(|(_, call)| call.holds_audio());
        match &mut self.utterance {
            Some(_) if holds_audio => {}
            Some(utterance) => self.realtime.hear(self.setup, utterance, report).await?,
            None => _ = self.realtime.fresh_call(self.setup, report).await?,
        }
        let (_, call) = self.realtime.call.as_mut().ok_or(Fault::CutShort)?;
        let message = |content| json!({ "type": "message", "role": "user", "content": content });
        call.add(message(responses::content(self.prompt, &self.prompt.background()))).await?;
        match self.utterance {
            Some(_) => call.commit(report).await?,
            None => call.add(message(vec![json!({ "type": "input_text", "text": self.prompt.question })])).await?,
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
                call.add(responses::call_output(result)).await?;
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
