//! Realtime over WebRTC, with this process as the peer: no STUN, TURN or mDNS.

use std::sync::Arc;
use std::time::{Duration, Instant};

use guide_protocol::conversation::Fault;
use reqwest::Method;
use reqwest::multipart::{Form, Part};
use rtc::ice::mdns::MulticastDnsMode;
use rtc::media::Sample;
use rtc::media_stream::MediaStreamTrack;
use rtc::peer_connection::configuration::media_engine::{MIME_TYPE_OPUS, MediaEngine};
use rtc::peer_connection::configuration::setting_engine::{SctpMaxMessageSize, SettingEngineBuilder};
use rtc::peer_connection::sdp::RTCSessionDescription;
use rtc::rtp_transceiver::rtp_sender::{
    RTCRtpCodec, RTCRtpCodecParameters, RTCRtpCodingParameters, RTCRtpEncodingParameters, RtpCodecKind,
};
use serde_json::Value;
use tokio::sync::Notify;
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::time::timeout;
use webrtc::data_channel::{DataChannel, DataChannelEvent};
use webrtc::media_stream::track_local::static_sample::TrackLocalStaticSample;
use webrtc::media_stream::track_remote::{TrackRemote, TrackRemoteEvent};
use webrtc::peer_connection::{
    PeerConnection, PeerConnectionBuilder, PeerConnectionEventHandler, RTCIceGatheringState, RTCPeerConnectionState,
};

use super::audio::{AUDIO_RATE, Sound};
use super::link::{FRAME, FRAME_TIME, Link, Uplink};
use crate::endpoint::{Endpoint, text_body};

// Opus is built with stack protection, whose routines MinGW keeps in a library that nothing else asks for.
#[cfg(all(windows, target_env = "gnu"))]
#[expect(unsafe_code, reason = "an empty block is how a library is named")]
#[link(name = "ssp")]
unsafe extern "C" {}

const PAYLOAD_TYPE: u8 = 111;
const SSRC: u32 = 0x6775_6964;
/// With no answer to its checks for this long, UDP is taken to be blocked.
const CONNECT_DEADLINE: Duration = Duration::from_secs(3);
/// The longest Opus packet is 120 ms.
const LONGEST_PACKET: usize = 6 * FRAME;
/// A gap of more packets than this is a pause, and is not filled in.
const MOST_CONCEALED: u16 = 5;

struct Peer {
    connection: Arc<dyn PeerConnection>,
    channel: Arc<dyn DataChannel>,
    track: Arc<TrackLocalStaticSample>,
    encoder: opus::Encoder,
    endpoint: Endpoint,
    call_id: Option<String>,
}

struct Handler {
    gathered: Arc<Notify>,
    events: UnboundedSender<Option<Value>>,
    sound: Sound,
}

/// Gives nothing when the service took the call and the network did not let it through.
pub(super) async fn connect(endpoint: &Endpoint, session: &Value, sound: Sound) -> Result<Option<Link>, Fault> {
    let (events, received) = mpsc::unbounded_channel();
    let gathered = Arc::new(Notify::new());
    let handler = Handler { gathered: gathered.clone(), events: events.clone(), sound };
    let Some(mut peer) = Peer::new(endpoint, handler).await else { return Ok(None) };
    let Ok(Some(offer)) = timeout(CONNECT_DEADLINE, peer.offer(&gathered)).await else { return Ok(None) };

    let part = |text: &str, kind| Part::text(text.to_owned()).mime_str(kind).expect("the type is well formed");
    let form = || {
        Form::new()
            .part("sdp", part(&offer, "application/sdp"))
            .part("session", part(&session.to_string(), "application/json"))
    };
    let response = endpoint.send(|| endpoint.request(Method::POST, "realtime/calls").multipart(form())).await?;
    let location = response.headers().get("location").and_then(|location| location.to_str().ok());
    peer.call_id = location.and_then(|location| location.rsplit('/').next()).map(str::to_owned);
    let answer = text_body(response).await?;

    if !matches!(timeout(CONNECT_DEADLINE, peer.open(answer)).await, Ok(Some(()))) {
        tracing::warn!("WebRTC did not connect");
        return Ok(None);
    }
    let channel = peer.channel.clone();
    tokio::spawn(async move {
        while let Some(event) = channel.poll().await {
            match event {
                DataChannelEvent::OnMessage(message) => {
                    _ = serde_json::from_slice(&message.data).map(|event| events.send(Some(event)))
                }
                DataChannelEvent::OnClose => break,
                _ => {}
            }
        }
        let _ = events.send(None);
    });
    Ok(Some(Link::new(peer, received, endpoint.stall)))
}

impl Peer {
    async fn new(endpoint: &Endpoint, handler: Handler) -> Option<Self> {
        // The SDP always declares Opus as 48 kHz stereo, whatever is sent.
        let codec = RTCRtpCodec {
            mime_type: MIME_TYPE_OPUS.to_owned(),
            clock_rate: 48_000,
            channels: 2,
            sdp_fmtp_line: "minptime=10;useinbandfec=1".to_owned(),
            rtcp_feedback: Vec::new(),
        };
        let mut media = MediaEngine::default();
        let parameters = RTCRtpCodecParameters { rtp_codec: codec.clone(), payload_type: PAYLOAD_TYPE };
        media.register_codec(parameters, RtpCodecKind::Audio).ok()?;
        let settings = SettingEngineBuilder::new()
            .with_multicast_dns_mode(MulticastDnsMode::Disabled)
            .with_include_loopback_candidate(endpoint.is_loopback)
            // A larger message than the limit silently kills the link. This raises it to 256 KiB.
            .with_sctp_max_message_size(SctpMaxMessageSize::Unbounded)
            .build();
        let builder = PeerConnectionBuilder::new()
            .with_media_engine(media)
            .with_setting_engine(settings)
            .with_handler(Arc::new(handler))
            .with_udp_addrs(vec![if endpoint.is_loopback { "127.0.0.1:0" } else { "0.0.0.0:0" }]);
        let connection: Arc<dyn PeerConnection> = Arc::new(builder.build().await.ok()?);

        let coding = RTCRtpCodingParameters { ssrc: Some(SSRC), ..Default::default() };
        let encoding = RTCRtpEncodingParameters { rtp_coding_parameters: coding, codec, ..Default::default() };
        let name = || "microphone".to_owned();
        let description = MediaStreamTrack::new(name(), name(), name(), RtpCodecKind::Audio, vec![encoding]);
        let track = Arc::new(TrackLocalStaticSample::new(Instant::now(), description).ok()?);
        connection.add_track(track.clone()).await.ok()?;
        let channel = connection.create_data_channel("oai-events", None).await.ok()?;
        let encoder = opus::Encoder::new(AUDIO_RATE, opus::Channels::Mono, opus::Application::Voip).ok()?;
        Some(Self { connection, channel, track, encoder, endpoint: endpoint.clone(), call_id: None })
    }

    /// The service takes no candidates later, so the offer waits for all of them.
    async fn offer(&mut self, gathered: &Notify) -> Option<String> {
        let offer = self.connection.create_offer(None).await.ok()?;
        self.connection.set_local_description(offer).await.ok()?;
        gathered.notified().await;
        Some(self.connection.local_description().await?.sdp)
    }

    async fn open(&mut self, answer: String) -> Option<()> {
        self.connection.set_remote_description(RTCSessionDescription::answer(answer).ok()?).await.ok()?;
        while !matches!(self.channel.poll().await?, DataChannelEvent::OnOpen) {}
        Some(())
    }

    /// Ends the call at both ends. It does nothing the second time.
    fn closing(&mut self) -> impl Future<Output = ()> + use<> {
        let hang_up =
            self.call_id.take().map(|id| self.endpoint.request(Method::POST, &format!("realtime/calls/{id}/hangup")));
        let connection = self.connection.clone();
        async move {
            // A call that has already ended refuses both.
            if let Some(request) = hang_up {
                let _ = request.send().await;
            }
            let _ = connection.close().await;
        }
    }
}

/// A question may be cancelled in the middle of connecting, and a call that is left open is billed.
impl Drop for Peer {
    fn drop(&mut self) {
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(self.closing());
        }
    }
}

#[async_trait::async_trait]
impl Uplink for Peer {
    fn is_webrtc(&self) -> bool {
        true
    }

    async fn send_event(&mut self, json: String) -> Option<()> {
        self.channel.send_text(&json).await.ok()
    }

    async fn send_audio(&mut self, frame: &[f32; FRAME]) -> Option<()> {
        let packet = self.encoder.encode_vec_float(frame, 1200).ok()?;
        let sample = Sample { data: packet.into(), duration: FRAME_TIME, ..Sample::new(Instant::now()) };
        self.track.write_sample(SSRC, PAYLOAD_TYPE, &sample, &[]).await.ok()
    }

    async fn hang_up(&mut self) {
        self.closing().await;
    }
}

#[async_trait::async_trait]
impl PeerConnectionEventHandler for Handler {
    async fn on_ice_gathering_state_change(&self, state: RTCIceGatheringState) {
        if state == RTCIceGatheringState::Complete {
            self.gathered.notify_one();
        }
    }

    /// When the far end dies the channel reports nothing. Only this state tells.
    async fn on_connection_state_change(&self, state: RTCPeerConnectionState) {
        use RTCPeerConnectionState::{Closed, Disconnected, Failed};
        if matches!(state, Disconnected | Failed | Closed) {
            let _ = self.events.send(None);
        }
    }

    async fn on_track(&self, track: Arc<dyn TrackRemote>) {
        tokio::spawn(play(track, self.sound.clone()));
    }
}

async fn play(track: Arc<dyn TrackRemote>, sound: Sound) -> Option<()> {
    let mut decoder = opus::Decoder::new(AUDIO_RATE, opus::Channels::Mono).ok()?;
    let mut decode = |payload: &[u8], room: usize| {
        let mut samples = vec![0.0; room];
        let count = decoder.decode_float(payload, &mut samples, false).unwrap_or(0);
        samples.truncate(count);
        sound.play(samples);
    };
    let mut expected: Option<u16> = None;
    loop {
        let TrackRemoteEvent::OnRtpPacket(packet) = track.poll().await? else { continue };
        let number = packet.header.sequence_number;
        let missed = expected.map_or(0, |expected| number.wrapping_sub(expected));
        // A packet from the past has already been covered for.
        if missed > u16::MAX / 2 {
            continue;
        }
        expected = Some(number.wrapping_add(1));
        if missed <= MOST_CONCEALED {
            for _ in 0..missed {
                decode(&[], FRAME);
            }
        }
        if !packet.payload.is_empty() {
            decode(&packet.payload, LONGEST_PACKET);
        }
    }
}
