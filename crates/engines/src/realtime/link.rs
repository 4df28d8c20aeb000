//! What WebRTC and the WebSocket have in common: events both ways, and audio up.

use std::time::Duration;

use guide_protocol::conversation::Fault;
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;

use super::audio::AUDIO_RATE;

pub(super) const FRAME_TIME: Duration = Duration::from_millis(20);
pub(super) const FRAME: usize = AUDIO_RATE as usize / 50;

#[async_trait::async_trait]
pub(super) trait Uplink: Send {
    /// Whether audio travels apart from events, in real time.
    fn is_webrtc(&self) -> bool;
    /// Gives nothing when the link is down.
    async fn send_event(&mut self, json: String) -> Option<()>;
    async fn send_audio(&mut self, frame: &[f32; FRAME]) -> Option<()>;
    async fn hang_up(&mut self);
}

pub(super) struct Link {
    uplink: Box<dyn Uplink>,
    /// `None` says that the link is down.
    events: UnboundedReceiver<Option<Value>>,
    stall: Duration,
}

impl Link {
    pub fn new(uplink: impl Uplink + 'static, events: UnboundedReceiver<Option<Value>>, stall: Duration) -> Self {
        Self { uplink: Box::new(uplink), events, stall }
    }

    pub fn is_webrtc(&self) -> bool {
        self.uplink.is_webrtc()
    }

    pub fn stall(&self) -> Duration {
        self.stall
    }

    pub async fn next_event(&mut self) -> Option<Value> {
        self.events.recv().await.flatten()
    }

    /// Gives its size.
    pub async fn send_event(&mut self, event: &Value) -> Result<usize, Fault> {
        let json = event.to_string();
        let bytes = json.len();
        let sent = tokio::time::timeout(self.stall, self.uplink.send_event(json)).await;
        sent.ok().flatten().map(|()| bytes).ok_or(Fault::CutShort)
    }

    pub async fn send_audio(&mut self, frame: &[f32; FRAME]) -> Result<(), Fault> {
        tokio::time::timeout(self.stall, self.uplink.send_audio(frame)).await.ok().flatten().ok_or(Fault::CutShort)
    }

    /// A far end that has gone is not waited for.
    pub async fn hang_up(mut self) {
        let _ = tokio::time::timeout(Duration::from_secs(1), self.uplink.hang_up()).await;
    }
}
