//! Plays speech on the default speaker, which is open only while there is something to play.

use std::collections::VecDeque;
use std::process::Child;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SizedSample};

use crate::clip::{AUDIBLE, Clip, loudness};
use crate::device::{for_sample_format, is_fatal};
use crate::stream::MonoStream;
use crate::system_voice::{self, Manner, Spoken};

/// Sound from the network comes unevenly, so this much is gathered before any is played.
const CUSHION: Duration = Duration::from_millis(150);
/// Longer than a pause between sentences, and than any device takes to play what it holds.
const LINGER: Duration = Duration::from_millis(900);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpeakerNews {
    Speaking(bool),
    NoVoice,
    /// The chosen voice has gone, and the usual one reads instead.
    OtherVoice,
    NoSpeaker,
}

enum Order {
    Play(Clip),
    Say(String, Manner),
    Hush,
}

#[derive(Clone)]
pub struct Speaker(Sender<Order>);

impl Speaker {
    pub fn start(report: impl FnMut(SpeakerNews) + Send + 'static) -> Self {
        let (orders, received) = mpsc::channel();
        std::thread::spawn(move || run(&received, report));
        Self(orders)
    }

    /// Plays the clip after whatever is already waiting.
    pub fn play(&self, clip: Clip) {
        self.order(Order::Play(clip));
    }

    /// Reads aloud with the system's voice, in place of whatever is playing.
    pub fn say(&self, text: String, manner: Manner) {
        self.order(Order::Say(text, manner));
    }

    pub fn hush(&self) {
        self.order(Order::Hush);
    }

    fn order(&self, order: Order) {
        self.0.send(order).expect("the speaker's thread outlives its handles");
    }
}

enum Source {
    Device(Box<Output>),
    Program(Child),
    /// There is no speaker. The rest of this answer is dropped without saying so again.
    Nowhere,
}

impl Drop for Source {
    fn drop(&mut self) {
        if let Source::Program(child) = self {
            // Both calls fail only for a process that has ended already.
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

fn run(orders: &Receiver<Order>, mut report: impl FnMut(SpeakerNews)) {
    let mut source: Option<Source> = None;
    let mut was_speaking = false;
    loop {
        let order = if was_speaking { orders.recv_timeout(CUSHION) } else { orders.recv().map_err(Into::into) };
        let mut clip = None;
        match order {
            Ok(Order::Play(sound)) => clip = Some(sound),
            Ok(Order::Say(text, manner)) => {
                source = None;
                let voice = manner.voice.as_deref().map(system_voice::named);
                let spoken = system_voice::speak(&text, voice.as_ref().and_then(Option::as_ref), manner.rate);
                if spoken.is_some() && matches!(voice, Some(None)) {
                    report(SpeakerNews::OtherVoice);
                }
                match spoken {
                    Some(Spoken::Sound(sound)) => clip = Some(sound),
                    Some(Spoken::Speaking(child)) => source = Some(Source::Program(child)),
                    None => report(SpeakerNews::NoVoice),
                }
            }
            Ok(Order::Hush) => source = None,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        // A far end may send silence without end, which is no reason to open the device.
        if source.is_none() && clip.as_ref().is_some_and(|clip| loudness(&clip.samples) > AUDIBLE / 4.0) {
            source = Some(Output::open().map(Box::new).map_or(Source::Nowhere, Source::Device));
            if matches!(source, Some(Source::Nowhere)) {
                report(SpeakerNews::NoSpeaker);
            }
        }
        source.take_if(|source| match source {
            Source::Device(output) => !output.feed(clip.as_ref()),
            Source::Program(child) => !matches!(child.try_wait(), Ok(None)),
            Source::Nowhere => false,
        });
        let is_speaking = matches!(source, Some(Source::Device(_) | Source::Program(_)));
        if std::mem::replace(&mut was_speaking, is_speaking) != is_speaking {
            report(SpeakerNews::Speaking(is_speaking));
        }
    }
}

#[derive(Default)]
struct Queue {
    samples: VecDeque<f32>,
    is_flowing: bool,
    is_broken: bool,
}

struct Output {
    _stream: cpal::Stream,
    queue: Arc<Mutex<Queue>>,
    converter: MonoStream,
    cushion: usize,
    last_sound: Instant,
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Output {
    fn open() -> Option<Self> {
        let device = crate::device::host().default_output_device()?;
        let supported = device.default_output_config().ok()?;
        let (rate, queue) = (supported.sample_rate(), Arc::<Mutex<Queue>>::default());
        let build = for_sample_format!(supported.sample_format(), build)?;
        // Left to itself, PulseAudio takes two seconds at a time, which live speech cannot fill.
        let short = cpal::StreamConfig { buffer_size: BufferSize::Fixed(rate / 20), ..supported.config() };
        let stream =
            build(&device, short, queue.clone()).or_else(|_| build(&device, supported.config(), queue.clone())).ok()?;
        stream.play().ok()?;
        let cushion = (CUSHION.as_secs_f32() * rate as f32) as usize;
        Some(Self { _stream: stream, queue, converter: MonoStream::new(rate), cushion, last_sound: Instant::now() })
    }

    /// With no `clip`, nothing more is coming for now. Says whether the device is still needed.
    fn feed(&mut self, clip: Option<&Clip>) -> bool {
        let samples = match clip {
            Some(clip) => self.converter.push(clip),
            None => self.converter.finish(),
        };
        let mut queue = lock(&self.queue);
        queue.samples.extend(samples);
        queue.is_flowing |= clip.is_none() || queue.samples.len() >= self.cushion;
        if queue.samples.iter().any(|sample| sample.abs() > AUDIBLE) {
            self.last_sound = Instant::now();
        }
        !queue.is_broken && self.last_sound.elapsed() < LINGER
    }
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    queue: Arc<Mutex<Queue>>,
) -> Result<cpal::Stream, cpal::Error> {
    let (channels, broken) = (usize::from(config.channels), queue.clone());
    let fill = move |frames: &mut [T], _: &_| {
        let mut queue = lock(&queue);
        for frame in frames.chunks_mut(channels) {
            let sample = if queue.is_flowing { queue.samples.pop_front() } else { None };
            queue.is_flowing = sample.is_some();
            frame.fill(T::from_sample(sample.unwrap_or_default()));
        }
    };
    device.build_output_stream(config, fill, move |error| lock(&broken).is_broken |= is_fatal(&error), None)
}
