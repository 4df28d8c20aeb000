//! Speech to text with whisper.cpp.

use std::path::Path;

use whisper_rs::{FullParams, SamplingStrategy, WhisperContext, WhisperContextParameters, WhisperError, WhisperState};

use crate::clip::{SPEECH_RATE, Speech};

/// The encoder takes one step for this many samples, and at most `FULL_CONTEXT` steps: 30 s.
const SAMPLES_PER_STEP: usize = 320;
const FULL_CONTEXT: usize = 1500;
/// A context cut to the clip is much faster. Any tighter than this, and sentences repeat.
const SMALLEST_CONTEXT: usize = 512;
const CONTEXT_MARGIN: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum TranscribeError {
    #[error("this processor lacks AVX2, which on-device speech needs")]
    UnsupportedProcessor,
    #[error("the speech model could not be loaded")]
    DamagedModel,
    #[error("whisper failed: {0}")]
    Failed(#[from] WhisperError),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub text: String,
    /// As Whisper names it: mostly two letters.
    pub language: String,
}

/// whisper.cpp is built for these instructions, and would die without a word on a processor that
/// lacks one.
pub fn processor_is_supported() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("f16c")
        && is_x86_feature_detected!("bmi2");
    #[cfg(not(target_arch = "x86_64"))]
    true
}

pub struct Transcriber {
    state: WhisperState,
}

impl Transcriber {
    pub fn load(model: &Path) -> Result<Self, TranscribeError> {
        if !processor_is_supported() {
            return Err(TranscribeError::UnsupportedProcessor);
        }
        whisper_rs::install_logging_hooks();
        let mut options = WhisperContextParameters::default();
        // It gains nothing on a processor, and with a cut context it lets earlier audio change results.
        options.flash_attn(false);
        let context = WhisperContext::new_with_params(model, options).map_err(|_| TranscribeError::DamagedModel)?;
        let mut state = context.create_state()?;

        // Language detection uses the context size of the call before it, and a fresh state has the
        // full size. One short call sets it.
        let mut warm_up = parameters(0);
        warm_up.set_language(Some("en"));
        warm_up.set_max_tokens(1);
        state.full(warm_up, &[0.0; SPEECH_RATE])?;
        Ok(Self { state })
    }

    /// Gives nothing when the sound held no words.
    pub fn transcribe(&mut self, Speech(samples): &Speech) -> Result<Option<Transcript>, TranscribeError> {
        self.state.full(parameters(samples.len()), samples)?;
        let mut heard = String::new();
        for segment in self.state.as_iter() {
            heard.push_str(&segment.to_str_lossy()?);
        }
        let text = spoken_words(&heard);
        let language = whisper_rs::get_lang_str(self.state.full_lang_id_from_state()).unwrap_or_default().to_owned();
        Ok(text.contains(char::is_alphanumeric).then_some(Transcript { text, language }))
    }
}

fn parameters(samples: usize) -> FullParams<'static, 'static> {
    let mut parameters = FullParams::new(SamplingStrategy::Greedy { best_of: 1 });
    // Threads that compete with Chrome for a core are slower than fewer threads.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    parameters.set_n_threads((cores - 1).clamp(1, 4) as i32);
    parameters.set_language(Some("auto"));
    parameters.set_no_context(true);
    parameters.set_temperature_inc(0.0);
    parameters.set_print_progress(false);
    let context = (samples / SAMPLES_PER_STEP + CONTEXT_MARGIN).max(SMALLEST_CONTEXT).next_multiple_of(4);
    if context <= FULL_CONTEXT {
        parameters.set_audio_ctx(context as i32);
        parameters.set_single_segment(true);
        // Well above what anyone says in the time. It only stops a loop.
        parameters.set_max_tokens((24 + 12 * samples / SPEECH_RATE) as i32);
    }
    parameters
}

/// Drops Whisper's notes on other sounds, such as `[BLANK_AUDIO]`, and a sentence that it repeats.
fn spoken_words(heard: &str) -> String {
    let mut closer = None;
    let mut is_spoken = |c: char| match (closer, c) {
        (None, '[' | '(' | '（' | '*' | '♪') => {
            closer = Some(closer_of(c));
            false
        }
        (None, _) => true,
        (Some(awaited), _) => {
            closer = Some(awaited).filter(|&awaited| awaited != c);
            false
        }
    };
    let spoken: String = heard.chars().filter(|&c| is_spoken(c)).collect();
    let mut sentences: Vec<&str> = spoken.split_inclusive(['.', '?', '!', '。', '？']).collect();
    sentences.dedup_by_key(|sentence| sentence.trim());
    sentences.concat().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn closer_of(opener: char) -> char {
    match opener {
        '[' => ']',
        '(' => ')',
        '（' => '）',
        same => same,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_on_sounds_and_repeats_are_dropped() {
        assert_eq!(spoken_words(" [BLANK_AUDIO]"), "");
        assert_eq!(spoken_words(" (coughs) Where is billing? *door* Where is billing? [Music"), "Where is billing?");
    }
}
