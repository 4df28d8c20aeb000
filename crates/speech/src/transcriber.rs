//! Speech to text with whisper.cpp.

use std::path::Path;

use whisper_rs::{FullParams, SamplingStrategy, WhisperContext, WhisperError, WhisperState, WhisperTokenId};

use crate::decoder::{Decoder, Detection};
use crate::hypothesis::Hypothesis;
use crate::pass::{Pass, TranscribeError, Transcript};
use crate::processor::processor_is_supported;
use crate::vad::FRAME;
use crate::{Dictation, Languages, NoSpeech, Step, Vocabulary, text, vocabulary, window};

/// A long hint helps less than a short one, and takes longer.
const HINT_TOKENS: usize = 16;
/// Each costs a look-up in the model's vocabulary.
const HINT_CANDIDATES: usize = 24;

pub struct Transcriber {
    model: WhisperContext,
    state: WhisperState,
    threads: usize,
}

impl Transcriber {
    pub fn load(file: &Path) -> Result<Self, TranscribeError> {
        if !processor_is_supported() {
            return Err(TranscribeError::UnsupportedProcessor);
        }
        whisper_rs::install_logging_hooks();
        let model = window::load(file).ok_or(TranscribeError::DamagedModel)?;
        let state = model.create_state()?;
        // Threads that compete with Chrome for a core are slower than fewer threads.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Self { model, state, threads: (cores - 1).clamp(1, 4) })
    }

    /// Runs every pass of a dictation that has been closed.
    pub fn transcribe_all(
        &mut self,
        mut dictation: Dictation,
    ) -> Result<Result<Transcript, NoSpeech>, TranscribeError> {
        let mut languages = Languages::of_this_computer();
        loop {
            match dictation.next_step().ok_or(TranscribeError::Unwanted)? {
                Step::Transcribe(pass) => {
                    dictation.passed(pass.number, self.transcribe(&pass, &mut languages, &|| true)?)
                }
                Step::Words(_) => {}
                Step::Done(heard) => return Ok(heard),
            }
        }
    }

    /// Gives nothing when the sound held no words. `is_wanted` is asked between the steps of the work.
    pub fn transcribe(
        &mut self,
        pass: &Pass,
        languages: &mut Languages,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Option<Transcript>, TranscribeError> {
        if !is_wanted() {
            return Err(TranscribeError::Unwanted);
        }
        self.encode(&pass.samples)?;
        let (model, speech_end) = (&self.model, pass.speech_end / FRAME);
        let mut decoder =
            Decoder { model, state: &mut self.state, threads: self.threads, speech_end, is_wanted, fed: Vec::new() };
        let detection = decoder.detection()?;
        if detection.is_noise() {
            return Ok(None);
        }
        let mut candidates = languages.candidates(&detection.languages, pass.language.as_deref());
        if pass.is_preview {
            candidates.truncate(1);
        } else {
            languages.learn(&detection.languages);
        }
        let (language, mut hypothesis) = read_in_likeliest(&mut decoder, &candidates)?;
        if is_made_up(&detection, &hypothesis) {
            return Ok(None);
        }
        if !pass.is_preview {
            hypothesis = decoder.reconsider(hypothesis)?;
            hypothesis = reread_with_hint(&mut decoder, language, hypothesis, &pass.vocabulary)?;
        }
        let text = text::spoken_words(&hypothesis.text);
        let language = language.and_then(whisper_rs::get_lang_str).unwrap_or("en").to_owned();
        Ok(text.contains(char::is_alphanumeric).then_some(Transcript { text, language }))
    }

    fn encode(&mut self, samples: &[f32]) -> Result<(), WhisperError> {
        let (samples, context) = window::frame(samples);
        // Only `full` can set the context. Asked for exactly 100 ms, it sets it, makes the spectrogram
        // and returns with nothing encoded.
        let mut parameters = FullParams::new(SamplingStrategy::Greedy { best_of: 1 });
        parameters.set_duration_ms(100);
        parameters.set_audio_ctx(context as i32);
        parameters.set_n_threads(self.threads as i32);
        self.state.full(parameters, &samples)?;
        self.state.encode(0, self.threads)
    }
}

/// A few words often leave the language in doubt. The one that they read best in settles it.
fn read_in_likeliest(
    decoder: &mut Decoder,
    candidates: &[(i32, f32)],
) -> Result<(Option<i32>, Hypothesis), TranscribeError> {
    /// How much more the hypothesis counts than the detected language, which a short clip misleads.
    const TRUST: f32 = 1.5;
    let known = candidates.iter().map(|&(language, prior)| (Some(language), prior));
    let (mut top, mut best) = (f32::NEG_INFINITY, (None, Hypothesis::default()));
    for (language, prior) in known.chain(candidates.is_empty().then_some((None, 0.0))) {
        if let Some(hypothesis) = decoder.read(&[], language, (top - prior) / TRUST)? {
            top = prior + TRUST * hypothesis.sequence.score;
            best = (language, hypothesis);
        }
    }
    Ok(best)
}

/// Whisper writes something for any sound, such as "you" for a knock.
fn is_made_up(detection: &Detection, hypothesis: &Hypothesis) -> bool {
    const GUESSED: f32 = -1.0;
    let has_words = text::spoken_words(&hypothesis.text).contains(char::is_alphanumeric);
    !has_words || detection.doubts_speech() && hypothesis.confidence() < GUESSED
}

/// Primes the model with the words that it may have misheard. Most questions have none, and so cost nothing more.
fn reread_with_hint(
    decoder: &mut Decoder,
    language: Option<i32>,
    first: Hypothesis,
    vocabulary: &Vocabulary,
) -> Result<Hypothesis, TranscribeError> {
    let (words, hint) = hint(decoder.model, vocabulary.resembling(&first.text, &first.word_probabilities))?;
    if hint.is_empty() {
        return Ok(first);
    }
    let Some(second) = decoder.read(&hint, language, f32::NEG_INFINITY)? else { return Ok(first) };
    // A hint can also derail the model, which may then only repeat it.
    let is_whole = !second.sequence.has_looped && 2 * second.text.len() > first.text.len();
    let has_helped = words.iter().any(|word| vocabulary::holds(&second.text, word));
    Ok(if is_whole && has_helped && second.log_probability > first.log_probability - 1.0 { second } else { first })
}

/// The first of the words that the model has no single token for, and the tokens that list them.
fn hint<'a>(model: &WhisperContext, words: Vec<&'a str>) -> Result<(Vec<&'a str>, Vec<WhisperTokenId>), WhisperError> {
    // There is never more than one token to a byte.
    let tokens = |text: &str| model.tokenize(text, text.len());
    let (mut kept, mut hint) = (Vec::new(), Vec::new());
    for word in words.into_iter().take(HINT_CANDIDATES) {
        let (spelled, plain) = (tokens(&format!(" {word}"))?, tokens(&format!(" {}", word.to_lowercase()))?);
        if spelled.len().min(plain.len()) > 1 && hint.len() + spelled.len() < HINT_TOKENS {
            kept.push(word);
            hint.extend(spelled.into_iter().chain(tokens(",")?));
        }
    }
    if hint.pop().is_some() {
        hint.extend(tokens(".")?);
    }
    Ok((kept, hint))
}
