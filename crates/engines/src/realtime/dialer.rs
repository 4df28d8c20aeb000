//! Opens a link to a Realtime server: over WebRTC where that works, and otherwise over its WebSocket.

use guide_protocol::conversation::Fault;
use guide_protocol::notice::WebRtcProblem;
use guide_protocol::settings::Engine;
use serde_json::{Value, json};

use super::audio::Sound;
use super::link::Link;
use super::socket;
use super::webrtc::{self, Failure};
use crate::endpoint::Endpoint;
use crate::prompt::INSTRUCTIONS;
use crate::refusal::{Field, Refusal};
use crate::transport::{Progress, Report};
use crate::{Setup, tools};

/// In percent. The service refuses more.
const FASTEST_RATE: u16 = 150;

#[derive(Default)]
pub(super) struct Dialer {
    /// How often in a row WebRTC has failed, and how many more calls will not wait for it.
    misses: u32,
    skips: u32,
    /// The far end starts no SCTP association, and `rtc` starts one only as the DTLS client.
    must_be_client: bool,
}

impl Dialer {
    pub async fn connect(&mut self, setup: &Setup, sound: &Sound, report: Report<'_>) -> Result<Link, Fault> {
        let (endpoint, mut session) = (setup.endpoint()?, session(setup));
        // A server of one's own is near, where WebRTC gains nothing.
        let may_use_webrtc = setup.engine == Engine::Realtime;
        match self.link(&endpoint, &session, may_use_webrtc, sound, report).await {
            Err(Refusal { field: Some(Field::Effort), .. }) => {
                session.as_object_mut().and_then(|session| session.remove("reasoning"));
                Ok(self.link(&endpoint, &session, may_use_webrtc, sound, report).await?)
            }
            link => Ok(link?),
        }
    }

    async fn link(
        &mut self,
        endpoint: &Endpoint,
        session: &Value,
        may_use_webrtc: bool,
        sound: &Sound,
        report: Report<'_>,
    ) -> Result<Link, Refusal> {
        if !may_use_webrtc || self.skips > 0 {
            self.skips = self.skips.saturating_sub(1);
            return socket::connect(endpoint, session, sound.clone()).await;
        }
        let problem = loop {
            match webrtc::connect(endpoint, session, self.must_be_client, sound.clone()).await {
                Ok(link) => {
                    self.misses = 0;
                    return Ok(link);
                }
                Err(Failure::Refused(refusal)) if refusal.fault == Fault::WrongServer => {
                    break WebRtcProblem::NotOffered;
                }
                Err(Failure::Refused(refusal)) => return Err(refusal),
                Err(Failure::NoChannel) if !self.must_be_client => self.must_be_client = true,
                Err(Failure::NoChannel | Failure::NoKeys) => break WebRtcProblem::Handshake,
                Err(Failure::Unreachable) => break WebRtcProblem::Unreachable,
            }
        };
        tracing::warn!(?problem, "WebRTC did not connect");
        let link = socket::connect(endpoint, session, sound.clone()).await?;
        if self.misses == 0 {
            report(Progress::FellBack(problem));
        }
        // One miss may be bad luck, and a laptop may move to another network.
        (self.skips, self.must_be_client) = (4_u32.pow(self.misses.min(3)) - 1, false);
        self.misses += 1;
        Ok(link)
    }
}

/// Whether a Realtime server answers at this address.
pub(crate) async fn greet(setup: &Setup) -> Result<(), Fault> {
    match socket::connect(&setup.endpoint()?, &json!({ "type": "realtime" }), Sound::new(drop)).await {
        Ok(link) => link.hang_up().await,
        // It has its hands full, perhaps with our own helper's call.
        Err(refusal) if refusal.fault == Fault::RateLimited => {}
        // Some servers refuse a WebSocket at an unknown path with this.
        Err(refusal) if refusal.fault == Fault::Forbidden => return Err(Fault::WrongServer),
        Err(refusal) => return Err(refusal.fault),
    }
    Ok(())
}

pub(super) fn session(setup: &Setup) -> Value {
    let mut session = json!({
        "type": "realtime",
        "model": setup.model,
        "instructions": INSTRUCTIONS,
        "output_modalities": ["audio"],
        "audio": {
            // The null must be there. Without it the server ends a question at the first pause.
            "input": { "turn_detection": null },
            "output": { "speed": f64::from(setup.rate.min(FASTEST_RATE)) / 100.0 },
        },
        "tools": tools::declarations(|name, description, schema| {
            json!({ "type": "function", "name": name, "description": description, "parameters": schema })
        }),
        "tool_choice": "auto",
        "truncation": "auto",
    });
    // A server of one's own has other voices and models.
    if setup.engine == Engine::Realtime {
        session["reasoning"] = json!({ "effort": "low" });
        session["audio"]["input"]["transcription"] = json!({ "model": setup.transcription_model });
        session["audio"]["output"]["voice"] = setup.voice.as_str().into();
    }
    session
}
