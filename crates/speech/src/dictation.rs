//! Decides what to transcribe while someone is still speaking, so that the words are ready when
//! they stop. It does no I/O, and its only clock is the sound that it has been given.

use crate::segment::{Segment, Stretches};
use crate::vad::{FRAME, NoSpeech, SECOND, Vad};
use crate::{Clip, MonoStream, Pass, Transcript, Vocabulary, text};

/// Any pause this long may be the end of the question.
const PAUSE: usize = 5;
/// With no pause, the opening words are transcribed after this much speech.
const FIRST_PREVIEW: usize = SECOND;
/// An encoder that has started cannot be stopped, so more previews would delay the pass that counts.
const PREVIEW_INTERVAL: usize = 2 * SECOND;

#[derive(Debug)]
pub enum Step {
    /// Run this in place of any pass under way, and give the result to [`Dictation::passed`].
    Transcribe(Pass),
    /// All the words so far. Later ones may correct them.
    Words(String),
    Done(Result<Transcript, NoSpeech>),
}

#[derive(Default)]
pub struct Dictation {
    stream: MonoStream,
    samples: Vec<f32>,
    vad: Vad,
    vocabulary: Vocabulary,
    /// The segments that are finished, and the frame after them.
    committed: Option<Transcript>,
    committed_to: usize,
    /// The last pass over the open segment, and what it heard.
    draft: Option<(Stretches, Option<Transcript>)>,
    running: Option<(u32, Stretches)>,
    passes: u32,
    shown: String,
    /// At this many frames there was nothing to do. Some devices deliver a few samples at a time.
    idle_at: Option<usize>,
    is_closed: bool,
    is_done: bool,
}

impl Dictation {
    /// A closed dictation of a recording that is already whole.
    pub fn of(clip: &Clip, vocabulary: Vocabulary) -> Self {
        let mut dictation = Self { vocabulary, ..Self::default() };
        dictation.hear(clip);
        dictation.close();
        dictation
    }

    pub fn hear(&mut self, clip: &Clip) {
        let samples = self.stream.push(clip);
        self.take_in(&samples);
    }

    fn take_in(&mut self, samples: &[f32]) {
        self.samples.extend(samples);
        self.vad.hear(samples);
    }

    /// Sets the vocabulary of the passes that start from now on.
    pub fn prime(&mut self, vocabulary: Vocabulary) {
        self.vocabulary = vocabulary;
    }

    /// No more sound will come.
    pub fn close(&mut self) {
        let end = self.stream.finish();
        self.take_in(&end);
        self.is_closed = true;
        self.idle_at = None;
    }

    /// The result of a pass that was replaced is dropped.
    pub fn passed(&mut self, number: u32, heard: Option<Transcript>) {
        if let Some((_, stretches)) = self.running.take_if(|(running, _)| *running == number) {
            self.draft = Some((stretches, heard));
            self.idle_at = None;
        }
    }

    pub fn vad(&self) -> &Vad {
        &self.vad
    }

    /// Call it after each of the others, until it gives nothing.
    pub fn next_step(&mut self) -> Option<Step> {
        let frames = Some(self.vad.frames());
        let step = if self.idle_at == frames { None } else { self.decide() };
        self.idle_at = frames.filter(|_| step.is_none());
        step
    }

    fn decide(&mut self) -> Option<Step> {
        while !self.is_done {
            let Some(segment) = Segment::first(&self.vad, self.committed_to, self.is_closed) else {
                self.is_done = self.is_closed;
                return if self.is_done { Some(Step::Done(self.result())) } else { self.new_words() };
            };
            let is_drafted = self.draft.as_ref().is_some_and(|(stretches, _)| segment.is_heard_in(stretches));
            if is_drafted && segment.is_whole {
                self.commit();
            } else if !is_drafted && self.is_due(&segment) {
                return Some(Step::Transcribe(self.start(&segment)));
            } else {
                return self.new_words();
            }
        }
        None
    }

    fn is_paused(&self, segment: &Segment) -> bool {
        segment.is_whole || self.vad.frames() >= segment.speech().end + PAUSE
    }

    fn is_due(&self, segment: &Segment) -> bool {
        if self.is_paused(segment) {
            return !self.running.as_ref().is_some_and(|(_, stretches)| segment.is_heard_in(stretches));
        }
        let drafted_to = self.draft.as_ref().and_then(|(stretches, _)| stretches.last());
        let due = drafted_to.map_or(segment.speech().start + FIRST_PREVIEW, |last| last.end + PREVIEW_INTERVAL);
        self.running.is_none() && self.vad.frames() >= due
    }

    fn start(&mut self, segment: &Segment) -> Pass {
        let stretches = segment.stretches();
        let sound = stretches.iter().flat_map(|frames| &self.samples[FRAME * frames.start..FRAME * frames.end]);
        let samples: Vec<f32> = sound.copied().collect();
        let margin = stretches.last().map_or(0, |last| last.end - segment.speech().end);
        self.passes += 1;
        self.running = Some((self.passes, stretches));
        Pass {
            number: self.passes,
            speech_end: samples.len() - FRAME * margin,
            samples,
            language: self.committed.as_ref().map(|opening| opening.language.clone()),
            vocabulary: self.vocabulary.clone(),
            is_preview: !self.is_paused(segment),
        }
    }

    fn commit(&mut self) {
        let Some((stretches, heard)) = self.draft.take() else { return };
        self.committed_to = stretches.last().map_or(self.vad.frames(), |last| last.end);
        self.running = None;
        match (&mut self.committed, heard) {
            (Some(committed), Some(heard)) => committed.text = text::join(&committed.text, &heard.text),
            (committed @ None, heard) => *committed = heard,
            (Some(_), None) => {}
        }
    }

    fn new_words(&mut self) -> Option<Step> {
        let drafted = self.draft.as_ref().and_then(|(_, heard)| heard.as_ref());
        let [committed, drafted] = [self.committed.as_ref(), drafted].map(|part| part.map_or("", |part| &part.text));
        let words = text::join(committed, drafted);
        (words != self.shown).then(|| {
            self.shown.clone_from(&words);
            Step::Words(words)
        })
    }

    fn result(&mut self) -> Result<Transcript, NoSpeech> {
        self.committed.take().ok_or_else(|| self.vad.wordless())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vad::SPEECH_RATE;
    use crate::vad::tests::tone;

    /// Sound that wavers as a voice does, and then quiet.
    fn sound(speech: f32, quiet: f32) -> Clip {
        let sample = |time: f32| tone(0.0..speech, time) * (0.55 + 0.45 * (25.0 * time).cos());
        let rate = SPEECH_RATE as f32;
        let samples = (0..((speech + quiet) * rate) as usize).map(|index| sample(index as f32 / rate)).collect();
        Clip { rate: SPEECH_RATE, channels: 1, samples }
    }

    fn pass(dictation: &mut Dictation) -> Pass {
        match dictation.next_step() {
            Some(Step::Transcribe(pass)) => pass,
            other => panic!("expected a pass, not {other:?}"),
        }
    }

    fn words(text: &str) -> Option<Transcript> {
        Some(Transcript { text: text.to_owned(), language: "de".to_owned() })
    }

    #[test]
    fn words_from_a_pause_are_shown_and_need_no_more_work_at_the_press() {
        let mut dictation = Dictation::default();
        dictation.hear(&sound(2.0, 0.12));
        let number = pass(&mut dictation).number;
        dictation.passed(number, words("Wo?"));
        assert!(matches!(dictation.next_step(), Some(Step::Words(shown)) if shown == "Wo?"));
        dictation.hear(&sound(0.0, 30.0));
        assert!(dictation.next_step().is_none(), "a pause never ends the question");
        dictation.close();
        assert!(
            matches!(dictation.next_step(), Some(Step::Done(heard)) if heard.as_ref().ok() == words("Wo?").as_ref())
        );
    }

    #[test]
    fn speech_after_a_pause_is_heard_with_what_came_before_and_the_late_result_is_dropped() {
        let mut dictation = Dictation::default();
        dictation.hear(&sound(1.0, 0.5));
        let early = pass(&mut dictation);
        dictation.hear(&sound(1.0, 0.0));
        dictation.close();
        let whole = pass(&mut dictation);
        assert_eq!(whole.samples.len(), 5 * SPEECH_RATE as usize / 2);
        dictation.passed(early.number, words("Wo"));
        assert!(dictation.next_step().is_none());
    }

    #[test]
    fn a_minute_is_cut_into_segments_that_fit_with_nothing_lost_or_heard_twice() {
        for (speech, quiet, times) in [(60.0, 0.0, 1), (4.0, 0.4, 15)] {
            let mut dictation = Dictation::default();
            for _ in 0..times {
                dictation.hear(&sound(speech, quiet));
            }
            dictation.close();
            let energy = |samples: &[f32]| samples.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>();
            let mut unheard = energy(&dictation.samples);
            while let Some(Step::Transcribe(pass)) = dictation.next_step() {
                assert!(pass.samples.len() < 25 * SPEECH_RATE as usize);
                assert_eq!(pass.language.as_deref(), (pass.number > 1).then_some("de"));
                unheard -= energy(&pass.samples);
                dictation.passed(pass.number, words("Wo?"));
            }
            assert!(unheard.abs() < 1e-3, "{unheard}");
        }
    }

    #[test]
    fn sound_with_no_words_in_it_is_noise() {
        let mut dictation = Dictation::of(&sound(1.0, 1.0), Vocabulary::default());
        let number = pass(&mut dictation).number;
        dictation.passed(number, None);
        assert!(matches!(dictation.next_step(), Some(Step::Done(Err(NoSpeech::Noise)))));
    }
}
