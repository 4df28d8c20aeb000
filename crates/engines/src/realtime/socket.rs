//! Realtime over a WebSocket, for networks that block UDP.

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

use super::audio::Sound;
use super::link::{FRAME, Link, Uplink};
use crate::dialects::string;
use crate::endpoint::Endpoint;

struct Socket(SplitSink<WebSocketStream<Upgraded>, Message>);

/// The upgrade goes through the same client as every other request, and so under the same rules.
pub(super) async fn connect(endpoint: &Endpoint, mut session: Value, sound: Sound) -> Result<Link, Fault> {
    let model = session.as_object_mut().and_then(|session| session.remove("model")).unwrap_or_default();
    let path = format!(
        "realtime?model={}",
        url::form_urlencoded::byte_serialize(string(&model).as_bytes()).collect::<String>()
    );
    let request = || {
        let request = endpoint.request(Method::GET, &path).version(Version::HTTP_11);
        let request = request.header("connection", "upgrade").header("upgrade", "websocket");
        request.header("sec-websocket-version", "13").header("sec-websocket-key", generate_key())
    };
    let upgraded = endpoint.send(request).await?.upgrade().await.map_err(|_| Fault::Offline)?;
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
    let mut link = Link::new(Socket(sink), received, endpoint.stall);
    link.send_event(&json!({ "type": "session.update", "session": session })).await?;
    Ok(link)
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
