//! Realtime over WebRTC, with this process as the peer: no STUN, TURN or mDNS.

use std::sync::Arc;
use std::time::{Duration, Instant};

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
    PeerConnection, PeerConnectionBuilder, PeerConnectionEventHandler, RTCIceConnectionState, RTCIceGatheringState,
    RTCPeerConnectionState,
};

use super::audio::{AUDIO_RATE, Sound};
use super::link::{FRAME, FRAME_TIME, Link, Uplink};
use crate::endpoint::{Endpoint, text_body};
use crate::refusal::Refusal;

// Opus is built with stack protection, whose routines MinGW keeps in a library that nothing else asks for.
#[cfg(all(windows, target_env = "gnu"))]
#[expect(unsafe_code, reason = "an empty block is how a library is named")]
#[link(name = "ssp")]
unsafe extern "C" {}

const PAYLOAD_TYPE: u8 = 111;
const SSRC: u32 = 0x6775_6964;
/// For an answer to our first packets, for the keys, and for the channel. A lost DTLS packet costs a second or more.
const TO_REACH: Duration = Duration::from_secs(5);
const TO_SECURE: Duration = Duration::from_secs(15);
const TO_OPEN: Duration = Duration::from_secs(5);
/// The first, shortest and longest wait before a lost message is sent again. By default it grows to a minute.
const RESENDING: [Duration; 3] = [Duration::from_millis(500), Duration::from_millis(400), Duration::from_secs(2)];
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

/// Each is told once, in this order.
#[derive(Default)]
struct Milestones {
    gathered: Notify,
    reached: Notify,
    secured: Notify,
}

struct Handler {
    milestones: Arc<Milestones>,
    events: UnboundedSender<Option<Value>>,
    sound: Sound,
}

pub(super) enum Failure {
    Refused(Refusal),
    Unreachable,
    NoKeys,
    NoChannel,
}

/// The far end chooses who is the DTLS client, unless `is_client` insists.
pub(super) async fn connect(
    endpoint: &Endpoint,
    session: &Value,
    is_client: bool,
    sound: Sound,
) -> Result<Link, Failure> {
    let (events, received) = mpsc::unbounded_channel();
    let milestones = Arc::new(Milestones::default());
    let handler = Handler { milestones: milestones.clone(), events: events.clone(), sound };
    let mut peer = Peer::new(endpoint, handler).await.ok_or(Failure::Unreachable)?;
    let offer = timeout(TO_REACH, peer.offer(&milestones.gathered)).await.ok().flatten().ok_or(Failure::Unreachable)?;
    let offer = if is_client { offer.replace("a=setup:actpass", "a=setup:active") } else { offer };

    let part = |text: &str, kind| Part::text(text.to_owned()).mime_str(kind).expect("the type is well formed");
    let form = || {
        Form::new()
            .part("sdp", part(&offer, "application/sdp"))
            .part("session", part(&session.to_string(), "application/json"))
    };
    let response = endpoint.send(|| endpoint.request(Method::POST, "realtime/calls").multipart(form())).await;
    let response = response.map_err(Failure::Refused)?;
    let location = response.headers().get("location").and_then(|location| location.to_str().ok());
    peer.call_id = location.and_then(|location| location.rsplit('/').next()).map(str::to_owned);
    let answer = text_body(response).await.map_err(|fault| Failure::Refused(fault.into()))?;
    let answer = RTCSessionDescription::answer(answer).map_err(|_| Failure::NoKeys)?;
    peer.connection.set_remote_description(answer).await.map_err(|_| Failure::NoKeys)?;
    timeout(TO_REACH, milestones.reached.notified()).await.map_err(|_| Failure::Unreachable)?;
    timeout(TO_SECURE, milestones.secured.notified()).await.map_err(|_| Failure::NoKeys)?;
    timeout(TO_OPEN, peer.open()).await.ok().flatten().ok_or(Failure::NoChannel)?;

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
    Ok(Link::new(peer, received, endpoint.stall))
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
            .with_sctp_rto(RESENDING[0], RESENDING[1], RESENDING[2])
            .with_sctp_rack_tlp(true)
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

    async fn open(&mut self) -> Option<()> {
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
            self.milestones.gathered.notify_one();
        }
    }

    async fn on_ice_connection_state_change(&self, state: RTCIceConnectionState) {
        if matches!(state, RTCIceConnectionState::Connected | RTCIceConnectionState::Completed) {
            self.milestones.reached.notify_one();
        }
    }

    /// When the far end dies the channel reports nothing. Only this state tells.
    async fn on_connection_state_change(&self, state: RTCPeerConnectionState) {
        use RTCPeerConnectionState::{Closed, Connected, Disconnected, Failed};
        match state {
            Connected => self.milestones.secured.notify_one(),
            Disconnected | Failed | Closed => _ = self.events.send(None),
            _ => {}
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
