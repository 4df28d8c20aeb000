//! Records one question from the default microphone, which is open only during [`Recorder::run`].

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, FromSample, SizedSample};

use crate::clip::{Clip, loudness};
use crate::device::{for_sample_format, is_fatal};

/// A device that delivers nothing for this long has gone. Some deliver only every two seconds.
const STALL: Duration = Duration::from_secs(4);
/// Sound from just before the press is still on its way for about this long.
const DRAIN: Duration = Duration::from_millis(120);
const LEVEL_INTERVAL: Duration = Duration::from_millis(50);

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Update {
    /// The first samples have arrived.
    Flowing,
    /// From 0 to 1, as the ear judges it.
    Level(f32),
}

enum Signal {
    Samples(Vec<f32>),
    Broken(cpal::Error),
    Finish,
    Abandon,
}

/// Ends a recording from another thread. Dropping it abandons the recording.
pub struct Switch(Sender<Signal>);

impl Switch {
    pub fn finish(&self) {
        // The recording may have ended by itself.
        let _ = self.0.send(Signal::Finish);
    }
}

impl Drop for Switch {
    fn drop(&mut self) {
        let _ = self.0.send(Signal::Abandon);
    }
}

pub struct Recorder {
    sender: Sender<Signal>,
    signals: Receiver<Signal>,
    longest: Duration,
}

impl Recorder {
    /// A recording that reaches `longest` finishes by itself. A pause never ends one.
    pub fn new(longest: Duration) -> (Self, Switch) {
        let (sender, signals) = mpsc::channel();
        (Self { sender: sender.clone(), signals, longest }, Switch(sender))
    }

    /// Blocks until the recording ends. Gives nothing for one that was abandoned.
    /// `tap` hears each piece as it arrives.
    pub fn run(
        self,
        mut report: impl FnMut(Update),
        mut tap: impl FnMut(&Clip),
    ) -> Result<Option<Clip>, MicrophoneError> {
        let (_streams, mut clip) = open(self.sender)?;
        let mut finish_at: Option<Instant> = None;
        let mut level_due = Instant::now();
        loop {
            match self.signals.recv_timeout(STALL) {
                Ok(Signal::Samples(samples)) => {
                    let now = Instant::now();
                    if clip.samples.is_empty() && !samples.is_empty() {
                        report(Update::Flowing);
                    }
                    if now >= level_due {
                        level_due = now + LEVEL_INTERVAL;
                        report(Update::Level(meter(loudness(&samples))));
                    }
                    let piece = Clip { samples, ..clip };
                    tap(&piece);
                    clip.samples.extend(piece.samples);
                    if finish_at.is_some_and(|at| now >= at) || clip.duration() >= self.longest {
                        return Ok(Some(clip));
                    }
                }
                Ok(Signal::Finish) => finish_at = finish_at.or(Some(Instant::now() + DRAIN)),
                Ok(Signal::Abandon) | Err(RecvTimeoutError::Disconnected) => return Ok(None),
                // What was said before the user pressed send is still good.
                Ok(Signal::Broken(_)) | Err(RecvTimeoutError::Timeout) if finish_at.is_some() => return Ok(Some(clip)),
                Ok(Signal::Broken(error)) => return Err(MicrophoneError::Failed(error.to_string())),
                Err(RecvTimeoutError::Timeout) => {
                    return Err(MicrophoneError::Failed("it delivers no samples".to_owned()));
                }
            }
        }
    }
}

/// Maps -60 dB to 0 and -10 dB to 1.
fn meter(loudness: f32) -> f32 {
    if loudness > 0.0 { ((20.0 * loudness.log10() + 60.0) / 50.0).clamp(0.0, 1.0) } else { 0.0 }
}

fn open(sender: Sender<Signal>) -> Result<(Vec<cpal::Stream>, Clip), MicrophoneError> {
    let host = cpal::default_host();
    let device = host.default_input_device().ok_or(MicrophoneError::Missing)?;
    let supported = device.default_input_config()?;
    let format = supported.sample_format();
    let build = for_sample_format!(format, build)
        .ok_or_else(|| MicrophoneError::Failed(format!("its sample format, {format}, is not supported")))?;
    let clip = Clip { rate: supported.sample_rate(), channels: supported.channels().into(), samples: Vec::new() };
    // With a short buffer PulseAudio silently drops samples under load, and with its default one it
    // delivers them every two seconds. So the stream that is kept has the default, and a second one,
    // whose samples go nowhere, makes the device deliver promptly.
    let short = cpal::StreamConfig { buffer_size: BufferSize::Fixed(clip.rate / 25), ..supported.config() };
    let pacer = (host.id().name() == "PulseAudio").then(|| build(&device, short, mpsc::channel().0).ok()).flatten();
    let streams: Vec<cpal::Stream> = pacer.into_iter().chain([build(&device, supported.config(), sender)?]).collect();
    streams.iter().try_for_each(StreamTrait::play)?;
    Ok((streams, clip))
}

fn build<T: SizedSample>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    sender: Sender<Signal>,
) -> Result<cpal::Stream, cpal::Error>
where
    f32: FromSample<T>,
{
    let errors = sender.clone();
    device.build_input_stream(
        config,
        move |samples: &[T], _| {
            _ = sender.send(Signal::Samples(samples.iter().map(|sample| sample.to_sample()).collect()))
        },
        move |error| {
            if is_fatal(&error) {
                let _ = errors.send(Signal::Broken(error));
            }
        },
        Some(STALL),
    )
}
