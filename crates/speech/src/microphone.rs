//! Lists microphones, and captures from one for as long as a [`Microphone`] lives.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SizedSample, StreamConfig};

use crate::clip::Clip;
use crate::device::{self, for_sample_format, is_fatal};

/// A device that delivers nothing for this long has gone. Some deliver only every two seconds.
pub const STALL: Duration = Duration::from_secs(4);

#[derive(Debug, thiserror::Error)]
pub enum MicrophoneError {
    #[error("there is no microphone")]
    Missing,
    #[error("the microphone failed: {0}")]
    Failed(String),
}

impl From<cpal::Error> for MicrophoneError {
    fn from(error: cpal::Error) -> Self {
        match error.kind() {
            ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable => Self::Missing,
            _ => Self::Failed(error.to_string()),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    /// The id stays the same when the device is plugged in again.
    pub id: String,
    pub name: String,
}

pub enum Capture {
    /// A clip, and when it arrived.
    Sound(Instant, Clip),
    Broken(MicrophoneError),
}

pub fn devices() -> Vec<Device> {
    inputs(&device::host()).map(|(listed, _)| listed).collect()
}

fn inputs(host: &cpal::Host) -> impl Iterator<Item = (Device, cpal::Device)> {
    let describe = |device: cpal::Device| {
        let (id, name) = (device.id().ok()?.to_string(), device.description().ok()?.name().to_owned());
        (id != "alsa:null").then_some((Device { id, name }, device))
    };
    host.input_devices().into_iter().flatten().filter_map(describe)
}

/// With no microphone left, a sound server makes the speakers' own sound its default source. The monitor of a virtual
/// sink is another matter: someone has set that up as a microphone.
fn default_input(host: &cpal::Host) -> Option<cpal::Device> {
    let is_loudspeaker = |device: &cpal::Device| {
        let id = device.id().map(|id| id.to_string()).unwrap_or_default();
        id.ends_with(".monitor") && [":alsa_output.", ":bluez_"].iter().any(|hardware| id.contains(hardware))
    };
    let default = host.default_input_device()?;
    if !is_loudspeaker(&default) {
        return Some(default);
    }
    inputs(host).find(|(listed, _)| !listed.id.ends_with(".monitor")).map(|(_, device)| device)
}

pub struct Microphone {
    /// The sound server's id for the device. A server silently moves a listener on when that device goes.
    pub source: Option<String>,
    _streams: Vec<cpal::Stream>,
}

type Sink = Arc<dyn Fn(Capture) + Send + Sync>;

impl Microphone {
    /// With no `id`, the system's default. `sink` is called on the device's own thread.
    pub fn open(id: Option<&str>, sink: impl Fn(Capture) + Send + Sync + 'static) -> Result<Self, MicrophoneError> {
        let host = device::host();
        let device = match id {
            Some(id) => inputs(&host).find(|(listed, _)| listed.id == id).map(|(_, device)| device),
            None => default_input(&host),
        };
        let device = device.ok_or(MicrophoneError::Missing)?;
        let streams = if device::is_sound_server(&host) {
            from_server(&device, Arc::new(sink))
        } else {
            direct(&host, &device, Arc::new(sink))
        }?;
        streams.iter().try_for_each(StreamTrait::play)?;
        let source = device.id().ok().filter(|_| device::is_sound_server(&host)).map(|id| id.to_string());
        Ok(Self { source, _streams: streams })
    }
}

fn direct(host: &cpal::Host, device: &cpal::Device, sink: Sink) -> Result<Vec<cpal::Stream>, MicrophoneError> {
    let supported = device.default_input_config()?;
    let format = supported.sample_format();
    let build = for_sample_format!(format, build)
        .ok_or_else(|| MicrophoneError::Failed(format!("its sample format, {format}, is not supported")))?;
    // Left to choose, ALSA takes the shortest buffer that it can, which overruns on a busy machine.
    let roomy = StreamConfig { buffer_size: BufferSize::Fixed(supported.sample_rate() / 25), ..supported.config() };
    let preferred = (host.id().name() == "ALSA").then(|| build(device, roomy, sink.clone()).ok()).flatten();
    Ok(vec![preferred.map_or_else(|| build(device, supported.config(), sink), Ok)?])
}

/// The server converts any format to floats, even one such as µ-law that cpal cannot describe.
fn from_server(device: &cpal::Device, sink: Sink) -> Result<Vec<cpal::Stream>, MicrophoneError> {
    let mono = StreamConfig { channels: 1, sample_rate: 48_000, buffer_size: BufferSize::Default };
    // cpal asks for channels by their places in a room, and gets silence from a studio interface,
    // whose channels have only numbers. Its mix has them all. Only this text tells such a device.
    let is_numbered = format!("{device:?}").contains("Aux0");
    let config = device.default_input_config().ok().filter(|_| !is_numbered).map_or(mono, |own| own.config());
    // With a short buffer PulseAudio silently drops samples under load, and with its default one it
    // delivers them every two seconds. So the stream that is kept has the default, and a second one,
    // whose samples go nowhere, makes the device deliver promptly.
    let short = StreamConfig { buffer_size: BufferSize::Fixed(config.sample_rate / 50), ..config };
    let pacer = build::<f32>(device, short, Arc::new(drop)).ok();
    Ok(pacer.into_iter().chain([build::<f32>(device, config, sink)?]).collect())
}

fn build<T: SizedSample>(device: &cpal::Device, config: StreamConfig, sink: Sink) -> Result<cpal::Stream, cpal::Error>
where
    f32: FromSample<T>,
{
    let errors = sink.clone();
    let (rate, channels) = (config.sample_rate, config.channels.into());
    device.build_input_stream(
        config,
        move |samples: &[T], _| {
            let samples = samples.iter().map(|sample| sample.to_sample()).collect();
            sink(Capture::Sound(Instant::now(), Clip { rate, channels, samples }));
        },
        move |error| {
            if is_fatal(&error) {
                errors(Capture::Broken(MicrophoneError::Failed(error.to_string())));
            }
        },
        Some(STALL),
    )
}
