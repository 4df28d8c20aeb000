//! Sound as it was captured.

use std::time::Duration;

/// Quieter than this is silence in any room: about -54 dB.
pub(crate) const AUDIBLE: f32 = 0.002;
/// A float recording may pass full scale. Past this it is damaged, and its square would overflow.
const LOUDEST: f32 = 100_000.0;

/// Interleaved samples from -1 to 1.
#[derive(Clone, Debug)]
pub struct Clip {
    pub rate: u32,
    pub channels: usize,
    pub samples: Vec<f32>,
}

impl Clip {
    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64((self.samples.len() / self.channels.max(1)) as f64 / f64::from(self.rate.max(1)))
    }

    /// From 0 at -60 dB to 1 at -10 dB, for a meter.
    pub fn level(&self) -> f32 {
        let loudest = self.split_channels().map(|samples| loudness(&samples)).fold(f32::MIN_POSITIVE, f32::max);
        ((20.0 * loudest.log10() + 60.0) / 50.0).clamp(0.0, 1.0)
    }

    pub(crate) fn split_channels(&self) -> impl Iterator<Item = Vec<f32>> {
        (0..self.channels).map(|channel| {
            let samples = self.samples.iter().skip(channel).step_by(self.channels);
            samples.map(|&sample| if sample.is_finite() { sample.clamp(-LOUDEST, LOUDEST) } else { 0.0 }).collect()
        })
    }
}

/// The root mean square, with any constant offset left out.
pub(crate) fn loudness(samples: &[f32]) -> f32 {
    let count = samples.len().max(1) as f64;
    let mean = samples.iter().map(|&sample| f64::from(sample)).sum::<f64>() / count;
    (samples.iter().map(|&sample| (f64::from(sample) - mean).powi(2)).sum::<f64>() / count).sqrt() as f32
}
