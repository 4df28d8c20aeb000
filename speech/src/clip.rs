//! Sound as it was captured, and the speech in it.

use std::time::Duration;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};

/// The rate that Whisper was trained on.
pub(crate) const SPEECH_RATE: usize = 16_000;
/// Loudness is judged over 20 ms at a time.
const FRAME: usize = SPEECH_RATE / 50;
/// Quieter than this is silence in any room: about -54 dB.
pub(crate) const AUDIBLE: f32 = 0.002;
/// Speech stands this many times above the quiet parts. A fan or a hum never does.
const ABOVE_NOISE: f32 = 3.0;
/// A click or a tap is shorter than this many frames.
const SHORTEST_SPEECH: usize = 6;
/// Kept on each side, for soft beginnings and endings.
const MARGIN_FRAMES: usize = 20;

/// Interleaved samples from -1 to 1.
#[derive(Clone, Debug)]
pub struct Clip {
    pub rate: u32,
    pub channels: usize,
    pub samples: Vec<f32>,
}

/// 16 kHz mono that is known to hold more than silence or steady noise.
#[derive(Debug)]
pub struct Speech(pub(crate) Vec<f32>);

impl Clip {
    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64((self.samples.len() / self.channels.max(1)) as f64 / f64::from(self.rate.max(1)))
    }

    /// Whisper finds words in silence, so this decides first whether anyone spoke.
    pub fn speech(&self) -> Option<Speech> {
        let mono = resample(self.loudest_channel()?, self.rate as usize)?;
        let levels: Vec<f32> = mono.chunks_exact(FRAME).map(loudness).collect();
        let mut sorted = levels.clone();
        sorted.sort_by(f32::total_cmp);
        let threshold = AUDIBLE.max(ABOVE_NOISE * sorted.get(sorted.len() / 10)?);
        let loud: Vec<usize> = (0..levels.len()).filter(|&frame| levels[frame] > threshold).collect();
        let (first, last) = (loud.first()?, loud.last()?);
        let kept = FRAME * first.saturating_sub(MARGIN_FRAMES)..mono.len().min(FRAME * (last + 1 + MARGIN_FRAMES));
        (loud.len() >= SHORTEST_SPEECH).then(|| Speech(mono[kept].to_vec()))
    }

    pub(crate) fn split_channels(&self) -> impl Iterator<Item = Vec<f32>> {
        (0..self.channels).map(|channel| {
            let samples = self.samples.iter().skip(channel).step_by(self.channels);
            samples.map(|&sample| if sample.is_finite() { sample } else { 0.0 }).collect()
        })
    }

    /// An interface with several inputs has the voice on one. A mix would bury or cancel it.
    fn loudest_channel(&self) -> Option<Vec<f32>> {
        let measured = self.split_channels().map(|samples| (loudness(&samples), samples));
        measured.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, samples)| samples)
    }
}

/// The root mean square, with any constant offset left out.
pub(crate) fn loudness(samples: &[f32]) -> f32 {
    let count = samples.len().max(1) as f64;
    let mean = samples.iter().map(|&sample| f64::from(sample)).sum::<f64>() / count;
    (samples.iter().map(|&sample| (f64::from(sample) - mean).powi(2)).sum::<f64>() / count).sqrt() as f32
}

/// Gives nothing for an empty clip or a rate of zero.
fn resample(samples: Vec<f32>, rate: usize) -> Option<Vec<f32>> {
    if rate == SPEECH_RATE {
        return Some(samples);
    }
    let mut resampler = Fft::<f32>::new(rate, SPEECH_RATE, 1024, 1, FixedSync::Input).ok()?;
    let input = InterleavedSlice::new(&samples, 1, samples.len()).ok()?;
    Some(resampler.process_all(&input, samples.len(), None).ok()?.take_data())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clip(rate: u32, channels: usize, seconds: f32, mut sample: impl FnMut(f32, usize) -> f32) -> Clip {
        let count = (seconds * rate as f32) as usize * channels;
        let samples = (0..count).map(|index| sample((index / channels) as f32 / rate as f32, index % channels));
        Clip { rate, channels, samples: samples.collect() }
    }

    fn tone_between(start: f32, end: f32, time: f32) -> f32 {
        if (start..end).contains(&time) { 0.2 * (time * 1500.0).sin() } else { 0.0 }
    }

    #[test]
    fn silence_steady_noise_and_a_tap_are_not_speech() {
        let mut random = fastrand::Rng::with_seed(1);
        assert!(clip(48_000, 2, 0.0, |_, _| 0.0).speech().is_none());
        assert!(clip(48_000, 2, 3.0, |_, _| 0.0).speech().is_none());
        assert!(clip(48_000, 1, 3.0, |_, _| 0.3).speech().is_none());
        assert!(clip(44_100, 1, 3.0, |_, _| 0.2 * (random.f32() - 0.5)).speech().is_none());
        assert!(clip(16_000, 1, 3.0, |time, _| tone_between(1.0, 1.05, time)).speech().is_none());
    }

    #[test]
    fn a_voice_on_the_third_of_four_channels_is_kept_at_full_strength_and_trimmed() {
        let clip = clip(48_000, 4, 9.0, |time, channel| if channel == 2 { tone_between(2.0, 3.0, time) } else { 0.0 });
        let Speech(samples) = clip.speech().unwrap();
        let seconds = samples.len() as f32 / SPEECH_RATE as f32;
        assert!((1.75..1.9).contains(&seconds), "{seconds}");
        assert!(samples.iter().copied().fold(0.0, f32::max) > 0.19);
    }
}
