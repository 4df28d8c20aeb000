//! Cuts a long question into segments at its pauses, so that only the last is left to do at the end.

use std::ops::Range;

use crate::vad::{SECOND, Vad};

/// Whisper hears a whole sentence better than its halves, so a segment ends only once it has this
/// much speech, and then at a pause as long as one between sentences.
const LONG_ENOUGH: usize = 7 * SECOND;
const SENTENCE_PAUSE: usize = 15;
/// With no such pause it is cut at its quietest moment. With its margins it must fit Whisper's 30 s.
const LONGEST: usize = 18 * SECOND;
/// Kept on each side of speech, for sounds too soft for the VAD. The rest of a pause is left out.
const MARGIN: usize = 20;
/// A pass that heard less than this after the speech may have cut its last sound short.
const LEAST_MARGIN: usize = 4;

/// Stretches of frames, in order.
pub(crate) type Stretches = Vec<Range<usize>>;

pub(crate) struct Segment {
    bursts: Stretches,
    /// The sound that is its own to use.
    room: Range<usize>,
    /// Where the next segment's speech starts.
    next: Option<usize>,
    /// Nothing that is said later can join it.
    pub is_whole: bool,
}

impl Segment {
    /// The first segment from a frame on, if there is speech.
    pub fn first(vad: &Vad, from: usize, is_closed: bool) -> Option<Self> {
        let (all, end) = (vad.bursts(from), vad.frames());
        let (mut bursts, mut length) = (Stretches::new(), 0);
        for (index, burst) in all.iter().enumerate() {
            // The second that is spared keeps the rest from being too short to count as speech.
            if length + burst.len() > LONGEST + SECOND {
                let last = burst.start + LONGEST.saturating_sub(length).max(SECOND / 2).min(burst.len());
                let cut = vad.quietest(last.saturating_sub(LONG_ENOUGH).max(burst.start)..last);
                bursts.push(burst.start..cut);
                return Some(Self { bursts, room: from..cut, next: Some(cut), is_whole: true });
            }
            bursts.push(burst.clone());
            let next = all.get(index + 1).map(|next| next.start);
            let pause = next.unwrap_or(end) - burst.end;
            length += burst.len() + pause.min(2 * MARGIN);
            if next.is_some() && (length >= LONGEST || length >= LONG_ENOUGH && pause >= SENTENCE_PAUSE) {
                return Some(Self { bursts, room: from..burst.end + pause / 2, next, is_whole: true });
            }
        }
        (!bursts.is_empty()).then_some(Self { bursts, room: from..end, next: None, is_whole: is_closed })
    }

    pub fn speech(&self) -> Range<usize> {
        self.bursts.first().map_or(0, |burst| burst.start)..self.bursts.last().map_or(0, |burst| burst.end)
    }

    /// What Whisper should hear of it.
    pub fn stretches(&self) -> Stretches {
        let mut stretches = Stretches::new();
        for burst in &self.bursts {
            let wide = burst.start.saturating_sub(MARGIN).max(self.room.start)..self.room.end.min(burst.end + MARGIN);
            match stretches.last_mut() {
                Some(last) if wide.start <= last.end => last.end = wide.end,
                _ => stretches.push(wide),
            }
        }
        stretches
    }

    /// Whether a pass over these stretches heard all of its speech, and none of the next segment's.
    pub fn is_heard_in(&self, stretches: &[Range<usize>]) -> bool {
        let limit = if self.is_whole { self.room.end } else { usize::MAX };
        let is_covered = |burst: &Range<usize>| {
            stretches.iter().any(|heard| heard.start <= burst.start && limit.min(burst.end + LEAST_MARGIN) <= heard.end)
        };
        self.bursts.iter().all(is_covered)
            && stretches.iter().all(|heard| self.next.is_none_or(|next| heard.end <= next))
    }
}
