//! Decides when the microphone closes, and what to remind the speaker of while it is open. It does
//! no I/O and reads no clock.

use std::time::{Duration, Instant};

use crate::vad::{NoSpeech, Vad};

/// Sound from just before the press is still inside the device for about this long.
const DRAIN: Duration = Duration::from_millis(160);
/// After this much quiet the speaker has finished, and nothing is on its way.
const FINISHED: Duration = Duration::from_millis(200);
/// A Bluetooth microphone gives zeros for a second or two while it wakes.
const MUTED_AFTER: Duration = Duration::from_millis(2500);
const LONG_QUIET: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Sent,
    /// The question was never sent, and has reached its greatest length.
    Capped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lull {
    /// The speaker may be waiting for a pause to send the question.
    AfterSpeech,
    Before(NoSpeech),
}

pub struct Recording {
    longest: Duration,
    /// When the latest sample was captured. A busy machine delivers it later than that.
    heard_to: Option<Instant>,
    sent: Option<Instant>,
}

impl Recording {
    pub fn new(longest: Duration) -> Self {
        Self { longest, heard_to: None, sent: None }
    }

    pub fn is_flowing(&self) -> bool {
        self.heard_to.is_some()
    }

    pub fn is_sent(&self) -> bool {
        self.sent.is_some()
    }

    pub fn delivered(&mut self, now: Instant, length: Duration) {
        // The tenth makes up for samples that were lost, and for a device whose clock is slow.
        self.heard_to = Some(self.heard_to.map_or(now, |before| now.min(before + length + length / 10)));
    }

    /// Another device has taken over, and the sound that was missed meanwhile will never come.
    pub fn resume(&mut self, now: Instant) {
        self.heard_to = self.heard_to.and(Some(now));
    }

    pub fn send(&mut self, now: Instant) {
        self.sent.get_or_insert(now);
    }

    /// Why the microphone should close now, if it should. A pause is never a reason.
    pub fn ending(&self, vad: &Vad) -> Option<Ending> {
        let drain = || if vad.time_without_sound() >= FINISHED { Duration::ZERO } else { DRAIN };
        if self.sent.zip(self.heard_to).is_some_and(|(sent, heard_to)| heard_to >= sent + drain()) {
            Some(Ending::Sent)
        } else {
            (vad.duration() >= self.longest).then_some(Ending::Capped)
        }
    }
}

impl Lull {
    pub fn of(vad: &Vad) -> Option<Self> {
        let quiet = vad.time_without_speech();
        match (quiet >= MUTED_AFTER).then(|| vad.no_speech())? {
            Some(NoSpeech::Muted) => Some(Self::Before(NoSpeech::Muted)),
            _ if quiet < LONG_QUIET => None,
            instead => Some(instead.map_or(Self::AfterSpeech, Self::Before)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vad::tests::{tone, vad};

    const CHUNK: Duration = Duration::from_millis(20);

    /// How many more chunks are waited for after a press, when they all arrive at `arrival`.
    fn chunks_after_press(vad: &Vad, press: u32, arrival: u32) -> usize {
        let (start, mut recording) = (Instant::now(), Recording::new(Duration::from_secs(60)));
        recording.delivered(start, CHUNK);
        recording.send(start + press * CHUNK);
        let waits = |_: &u32| {
            let is_open = recording.ending(vad).is_none();
            recording.delivered(start + arrival * CHUNK, CHUNK);
            is_open
        };
        (0..1000).take_while(waits).count()
    }

    #[test]
    fn a_press_waits_for_the_last_word_only_while_one_may_be_on_its_way() {
        assert_eq!(chunks_after_press(&vad(2.0, |time| tone(0.0..1.0, time) + tone(1.5..2.0, time)), 0, 50), 8);
        assert_eq!(chunks_after_press(&vad(2.0, |time| tone(1.0..1.7, time)), 0, 50), 0);
    }

    #[test]
    fn sound_that_a_busy_machine_delivers_late_is_waited_for() {
        assert_eq!(chunks_after_press(&vad(2.0, |time| tone(1.0..1.7, time)), 22, 50), 20);
    }

    #[test]
    fn sound_that_a_failed_device_never_gave_is_not_waited_for() {
        let (start, mut recording) = (Instant::now(), Recording::new(Duration::from_secs(60)));
        recording.delivered(start, CHUNK);
        recording.resume(start + 200 * CHUNK);
        recording.send(start + 201 * CHUNK);
        recording.delivered(start + 201 * CHUNK, CHUNK);
        assert_eq!(recording.ending(&vad(2.0, |time| tone(1.0..1.7, time))), Some(Ending::Sent));
    }

    #[test]
    fn only_the_cap_ends_a_recording_that_was_not_sent() {
        let ending =
            |seconds| Recording::new(Duration::from_secs(20)).ending(&vad(seconds, |time| tone(1.0..2.0, time)));
        assert_eq!([ending(19.0), ending(20.0)], [None, Some(Ending::Capped)]);
    }

    #[test]
    fn a_long_quiet_is_remarked_on_until_speech_resumes() {
        let lull = |seconds| Lull::of(&vad(seconds, |time| tone(3.0..4.0, time) + tone(10.0..11.0, time)));
        let expected = [None, Some(Lull::Before(NoSpeech::Muted)), None, Some(Lull::AfterSpeech), None];
        assert_eq!([2.0, 2.9, 8.0, 9.5, 10.5].map(lull), expected);
    }
}
