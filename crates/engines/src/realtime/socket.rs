//! Realtime over a WebSocket, for networks that block UDP and for a server of one's own.

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::stream::SplitSink;
use futures_util::{SinkExt, StreamExt};
use guide_protocol::conversation::Fault;
use reqwest::{Method, Upgraded, Version};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::client::generate_key;
use tokio_tungstenite::tungstenite::protocol::{Message, Role};

use super::audio::{AUDIO_RATE, Sound};
use super::link::{FRAME, Link, Uplink};
use crate::dialects::string;
use crate::endpoint::{Endpoint, FIRST_BACKOFF, RETRIES, with_model};
use crate::refusal::Refusal;

struct Socket(SplitSink<WebSocketStream<Upgraded>, Message>);

/// A server with one slot takes a moment to free it after a call.
pub(super) async fn connect(endpoint: &Endpoint, session: &Value, sound: Sound) -> Result<Link, Refusal> {
    let mut session = session.clone();
    let model = session.as_object_mut().and_then(|session| session.remove("model")).unwrap_or_default();
    // Servers differ in the rate that they assume.
    for direction in ["input", "output"] {
        session["audio"][direction]["format"] = json!({ "type": "audio/pcm", "rate": AUDIO_RATE });
    }
    let mut attempt = 0;
    loop {
        let mut link = upgrade(endpoint, &with_model("realtime", string(&model)), sound.clone()).await?;
        match configure(&mut link, &session).await {
            Ok(()) => return Ok(link),
            Err(refusal) => {
                link.hang_up().await;
                if refusal.fault != Fault::RateLimited || attempt == RETRIES {
                    return Err(refusal);
                }
            }
        }
        tokio::time::sleep(FIRST_BACKOFF * (1 << attempt)).await;
        attempt += 1;
    }
}

async fn configure(link: &mut Link, session: &Value) -> Result<(), Refusal> {
    loop {
        let event = tokio::time::timeout(link.stall(), link.next_event()).await.map_err(|_| Fault::Stalled)?;
        let event = event.ok_or(Fault::CutShort)?;
        match string(&event["type"]) {
            "session.created" => _ = link.send_event(&json!({ "type": "session.update", "session": session })).await?,
            "session.updated" => return Ok(()),
            "error" => return Err(Refusal::of(200, &event)),
            _ => {}
        }
    }
}

/// It goes through the same client as every other request, and so under the same rules.
async fn upgrade(endpoint: &Endpoint, path: &str, sound: Sound) -> Result<Link, Refusal> {
    let request = || {
        let request = endpoint.request(Method::GET, path).version(Version::HTTP_11);
        let request = request.header("connection", "upgrade").header("upgrade", "websocket");
        request.header("sec-websocket-version", "13").header("sec-websocket-key", generate_key())
    };
    let upgraded = endpoint.send(request).await?.upgrade().await.map_err(|_| Fault::WrongServer)?;
    let (sink, mut stream) = WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await.split();

    let (events, received) = mpsc::unbounded_channel();
    tokio::spawn(async move {
        while let Some(Ok(message)) = stream.next().await {
            let Ok(event) = serde_json::from_slice::<Value>(&message.into_data()) else { continue };
            if event["type"] == "response.output_audio.delta" {
                let bytes = BASE64_STANDARD.decode(string(&event["delta"])).unwrap_or_default();
                sound.play(
                    bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / 32768.0).collect(),
                );
            } else if events.send(Some(event)).is_err() {
                break;
            }
        }
    });
    Ok(Link::new(Socket(sink), received, endpoint.stall))
}

#[async_trait::async_trait]
impl Uplink for Socket {
    fn is_webrtc(&self) -> bool {
        false
    }

    async fn send_event(&mut self, json: String) -> Option<()> {
        self.0.send(Message::text(json)).await.ok()
    }

    async fn send_audio(&mut self, frame: &[f32; FRAME]) -> Option<()> {
        let bytes: Vec<u8> = frame.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes()).collect();
        self.send_event(
            json!({ "type": "input_audio_buffer.append", "audio": BASE64_STANDARD.encode(bytes) }).to_string(),
        )
        .await
    }

    async fn hang_up(&mut self) {
        // It fails only if the socket has closed already.
        let _ = self.0.close().await;
    }
}
