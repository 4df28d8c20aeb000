//! Voice activity detection (VAD), by loudness alone. Whisper finds words even in silence, so it is
//! only given the sound that passes here.

use std::ops::Range;
use std::time::Duration;

/// The rate that Whisper was trained on.
pub(crate) const SPEECH_RATE: u32 = 16_000;
/// Loudness is judged over 20 ms at a time. Positions and lengths are counted in these frames.
pub(crate) const FRAME: usize = 320;
pub(crate) const SECOND: usize = SPEECH_RATE as usize / FRAME;

/// A high-pass at 300 Hz, so that hum and rumble neither pass for speech nor mask it.
const HIGH_PASS: f32 = 0.89;
/// About -90 dB. No live microphone is this quiet.
const DEAD: f32 = 0.000_03;
/// About -64 dB.
const FAINTEST_SPEECH: f32 = 0.000_6;
/// About -48 dB.
const NOISY_ROOM: f32 = 0.004;
/// Speech rises this many times above the quiet parts. A fan never does.
const PEAKS_ABOVE_NOISE: f32 = 3.2;
/// Its soft beginnings and endings rise only this far.
const EDGES_ABOVE_NOISE: f32 = 2.2;
/// An echo or a breath is this many times fainter than the voice.
const BELOW_VOICE: f32 = 40.0;
/// A tap, or the click of the key that sends the question, has fewer loud frames.
const SHORTEST_BURST: usize = 5;
/// The hush before a "t" or between two words is shorter.
const SHORTEST_GAP: usize = 10;
/// How much earlier sound helps to tell how loud the room is.
const HISTORY: usize = 3 * SECOND;

/// What there was in place of speech.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum NoSpeech {
    /// Not even the hiss of a live microphone.
    Muted,
    Silence,
    Noise,
}

#[derive(Default)]
pub struct Vad {
    levels: Vec<f32>,
    /// The high-pass filter's last input and output.
    filter: Option<(f32, f32)>,
    /// The energy of the frame that is being filled.
    energy: f32,
    filled: usize,
}

impl Vad {
    /// Takes mono at [`SPEECH_RATE`].
    pub(crate) fn hear(&mut self, samples: &[f32]) {
        for &sample in samples {
            let (input, output) = self.filter.unwrap_or((sample, 0.0));
            let filtered = HIGH_PASS * (output + sample - input);
            // Left to decay, it would end as a subnormal number, which is slow to compute with.
            self.filter = Some((sample, if filtered.is_normal() { filtered } else { 0.0 }));
            self.energy += filtered * filtered;
            self.filled += 1;
            if self.filled == FRAME {
                self.levels.push((self.energy / FRAME as f32).sqrt());
                self.energy = 0.0;
                self.filled = 0;
            }
        }
    }

    pub fn duration(&self) -> Duration {
        duration(self.frames())
    }

    /// Nothing when someone may have spoken.
    pub fn no_speech(&self) -> Option<NoSpeech> {
        self.bursts(0).is_empty().then(|| match percentile(&self.levels, 90) {
            level if level > NOISY_ROOM => NoSpeech::Noise,
            _ if self.levels.iter().all(|&level| level < DEAD) => NoSpeech::Muted,
            _ => NoSpeech::Silence,
        })
    }

    /// What to call sound that passed, and that turned out to hold no words.
    pub(crate) fn wordless(&self) -> NoSpeech {
        let is_faint = self.levels.iter().all(|&level| level <= NOISY_ROOM);
        self.no_speech().unwrap_or(if is_faint { NoSpeech::Silence } else { NoSpeech::Noise })
    }

    /// The time since the last speech, or else since the start.
    pub(crate) fn time_without_speech(&self) -> Duration {
        duration(self.frames() - self.bursts(0).last().map_or(0, |burst| burst.end))
    }

    /// The time since the last sound of any length, which may be the start of a word.
    pub(crate) fn time_without_sound(&self) -> Duration {
        let (edge, _) = self.thresholds(self.frames());
        duration(self.levels.iter().rev().take_while(|&&level| level <= edge).count())
    }

    pub(crate) fn frames(&self) -> usize {
        self.levels.len()
    }

    /// The stretches of speech from a frame on. They are found anew each time: when someone speaks
    /// from the first instant, only a later pause shows how loud the room is.
    pub(crate) fn bursts(&self, from: usize) -> Vec<Range<usize>> {
        let (edge, peak) = self.thresholds(from);
        let mut bursts: Vec<Range<usize>> = Vec::new();
        for frame in (from..self.frames()).filter(|&frame| self.levels[frame] > edge) {
            match bursts.last_mut() {
                Some(burst) if frame < burst.end + SHORTEST_GAP => burst.end = frame + 1,
                _ => bursts.push(frame..frame + 1),
            }
        }
        bursts
            .retain(|burst| self.levels[burst.clone()].iter().filter(|&&level| level > peak).count() >= SHORTEST_BURST);
        // Beside the zeros of a mute switch or a dropout, the room itself would stand out.
        let has_zeros = || self.levels[self.awake()..].iter().any(|&level| level < DEAD);
        bursts.retain(|burst| !(is_steady(&self.levels[burst.clone()]) && has_zeros()));
        bursts
    }

    /// The zeros of a microphone that is still waking say nothing about the room.
    fn awake(&self) -> usize {
        self.levels.iter().take_while(|&&level| level < DEAD).count()
    }

    /// The middle of the quietest tenth of a second.
    pub(crate) fn quietest(&self, within: Range<usize>) -> usize {
        const WIDTH: usize = SECOND / 10;
        let sums = self.levels[within.clone()].windows(WIDTH).map(|levels| levels.iter().sum::<f32>());
        within.start + sums.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(at, _)| at + WIDTH / 2)
    }

    /// What the edges of speech pass, and what its peaks pass.
    fn thresholds(&self, from: usize) -> (f32, f32) {
        let levels = &self.levels[from.saturating_sub(HISTORY).max(self.awake())..];
        let (room, faintest) = (percentile(levels, 5), FAINTEST_SPEECH.max(percentile(levels, 90) / BELOW_VOICE));
        (faintest.max(EDGES_ABOVE_NOISE * room), faintest.max(PEAKS_ABOVE_NOISE * room))
    }
}

/// Syllables come and go within half a second, and a fan does not.
fn is_steady(levels: &[f32]) -> bool {
    levels.len() >= SECOND / 2 && percentile(levels, 90) < 1.6 * percentile(levels, 10)
}

fn duration(frames: usize) -> Duration {
    Duration::from_millis((frames * 1000 / SECOND) as u64)
}

fn percentile(levels: &[f32], percent: usize) -> f32 {
    if levels.is_empty() {
        return 0.0;
    }
    *levels.to_vec().select_nth_unstable_by(levels.len() * percent / 100, f32::total_cmp).1
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub fn vad(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Vad {
        let rate = SPEECH_RATE as f32;
        let mut vad = Vad::default();
        vad.hear(&(0..(seconds * rate) as usize).map(|index| sample(index as f32 / rate)).collect::<Vec<_>>());
        vad
    }

    /// It swells five times a second, as speech does.
    pub fn tone(during: Range<f32>, time: f32) -> f32 {
        if during.contains(&time) { (0.3 + 0.15 * (time * 31.0).sin()) * (time * 3000.0).sin() } else { 0.0 }
    }

    #[test]
    fn a_muted_device_a_quiet_room_and_noise_are_told_apart() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut hiss = move || random.f32() - 0.5;
        assert_eq!(vad(0.0, |_| 0.0).no_speech(), Some(NoSpeech::Muted));
        assert_eq!(vad(3.0, |_| 0.3).no_speech(), Some(NoSpeech::Muted));
        assert_eq!(vad(3.0, |_| 0.002 * hiss()).no_speech(), Some(NoSpeech::Silence));
        assert_eq!(vad(3.0, |time| tone(1.0..1.05, time)).no_speech(), Some(NoSpeech::Silence));
        assert_eq!(vad(3.0, |_| 0.2 * hiss()).no_speech(), Some(NoSpeech::Noise));
        assert_eq!(vad(3.0, |time| 0.05 * hiss() + tone(1.0..1.5, time)).no_speech(), None);
    }

    #[test]
    fn the_hiss_of_a_microphone_that_wakes_late_is_not_speech() {
        let mut random = fastrand::Rng::with_seed(1);
        let vad = vad(3.0, |time| if time < 1.0 { 0.0 } else { 0.008 * (random.f32() - 0.5) });
        assert_eq!(vad.no_speech(), Some(NoSpeech::Silence));
    }

    #[test]
    fn a_room_that_was_muted_halfway_is_not_speech() {
        let mut random = fastrand::Rng::with_seed(1);
        let vad = vad(3.0, |time| if time < 1.5 { 0.05 * (random.f32() - 0.5) } else { 0.0 });
        assert_eq!(vad.no_speech(), Some(NoSpeech::Noise));
    }

    #[test]
    fn a_click_after_the_speech_is_sound_but_not_speech() {
        let vad = vad(3.0, |time| tone(1.0..2.0, time) + tone(2.9..2.94, time));
        assert!(vad.time_without_speech() > Duration::from_millis(900));
        assert!(vad.time_without_sound() < Duration::from_millis(100));
    }
}
