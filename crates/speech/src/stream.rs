//! Converts sound to mono at another rate, piece by piece as it arrives.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler};

use crate::clip::{Clip, loudness};

/// A longer chunk adds delay, and a shorter one dulls the top of the band.
const CHUNK: usize = 480;

pub struct MonoStream {
    rate: u32,
    /// The resampler, with its input rate. Absent until the first clip.
    resampler: Option<(u32, Fft<f32>)>,
    waiting: Vec<f32>,
    /// The energy of each channel, over all clips so far.
    energy: Vec<f32>,
}

impl Default for MonoStream {
    /// The default converts to Whisper's rate.
    fn default() -> Self {
        Self::new(crate::vad::SPEECH_RATE)
    }
}

impl MonoStream {
    pub fn new(rate: u32) -> Self {
        Self { rate, resampler: None, waiting: Vec::new(), energy: Vec::new() }
    }

    /// Gives what is ready. It follows the channel that has been loudest: an interface with several
    /// inputs has the voice on one, and a mix would bury or cancel it.
    pub fn push(&mut self, piece: &Clip) -> Vec<f32> {
        let channels: Vec<Vec<f32>> = piece.split_channels().collect();
        self.energy.resize(channels.len(), 0.0);
        for (energy, samples) in self.energy.iter_mut().zip(&channels) {
            *energy += loudness(samples).powi(2);
        }
        let loudest = channels.into_iter().zip(&self.energy).max_by(|a, b| a.1.total_cmp(b.1));
        let mono = loudest.map(|(samples, _)| samples).unwrap_or_default();
        if piece.rate == self.rate {
            return mono;
        }
        if self.resampler.as_ref().is_none_or(|(from, _)| *from != piece.rate) {
            let resampler = Fft::new(piece.rate as usize, self.rate as usize, CHUNK, 1, FixedSync::Input);
            self.resampler = resampler.ok().map(|resampler| (piece.rate, resampler));
        }
        self.waiting.extend(mono);
        self.convert()
    }

    /// Gives the end, which the resampler was still holding.
    pub fn finish(&mut self) -> Vec<f32> {
        let Some((from, resampler)) = &self.resampler else { return Vec::new() };
        let held = resampler.output_delay() * *from as usize / self.rate as usize;
        self.waiting.resize(self.waiting.len() + 3 * held + CHUNK, 0.0);
        let end = self.convert();
        self.resampler = None;
        self.waiting.clear();
        end
    }

    fn convert(&mut self) -> Vec<f32> {
        let Some((_, resampler)) = &mut self.resampler else { return Vec::new() };
        let whole = self.waiting.len() / CHUNK * CHUNK;
        let mut convert = |chunk: &[f32]| {
            Some(resampler.process(&InterleavedSlice::new(chunk, 1, CHUNK).ok()?, None).ok()?.take_data())
        };
        let converted = self.waiting[..whole].chunks(CHUNK).filter_map(&mut convert).flatten().collect();
        self.waiting.drain(..whole);
        converted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_in_uneven_pieces_comes_out_whole_from_its_own_channel() {
        for rate in [8000, 24_000, 44_100, 48_000] {
            let stereo: Vec<f32> =
                (0..rate).flat_map(|index| [0.0, 0.5 * (2000.0 * index as f32 / rate as f32).sin()]).collect();
            let mut stream = MonoStream::new(24_000);
            let pieces = stereo.chunks(2 * 333).map(|samples| Clip { rate, channels: 2, samples: samples.to_vec() });
            let mut mono: Vec<f32> = pieces.flat_map(|piece| stream.push(&piece)).collect();
            mono.extend(stream.finish());
            let seconds = mono.iter().map(|sample| sample * sample).sum::<f32>() / 0.125 / 24_000.0;
            assert!((0.995..1.005).contains(&seconds), "{rate}: {seconds}");
        }
    }
}
