//! Greedy decoding of sound that has been encoded.
//!
//! whisper.cpp's own loop encodes a second time to detect the language, and does not know where
//! the speech ends, so with a cut context it goes on to repeat itself. This one encodes nothing,
//! stops with the speech, and can be given up after any token.

use whisper_rs::{WhisperContext, WhisperState, WhisperTokenId as Token};

use crate::TranscribeError;
use crate::gate::SECOND;

/// A timestamp this close to the end of the speech leaves no room for another word.
const END_SLACK: usize = 10;
/// A run of tokens that comes this many times in a row is a loop.
const LOOP_REPEATS: usize = 4;
/// Whisper was trained on at most this many tokens for one window.
const MOST_TOKENS: usize = 220;

pub(crate) struct Decoder<'a> {
    pub model: &'a WhisperContext,
    pub state: &'a mut WhisperState,
    pub threads: usize,
    /// In frames, which timestamps count too.
    pub speech_end: usize,
    pub is_wanted: &'a dyn Fn() -> bool,
}

/// What the model makes of the sound before any word.
pub(crate) struct Impression {
    /// The log probability of each. Empty for a model that knows only English.
    pub languages: Vec<f32>,
    /// The probability that nobody speaks.
    pub no_speech: f32,
}

impl Impression {
    pub fn doubts_speech(&self) -> bool {
        self.no_speech > 0.6
    }

    /// Even one mumbled word sounds more like some language than this.
    pub fn is_noise(&self) -> bool {
        let likeliest = self.languages.iter().copied().reduce(f32::max);
        self.doubts_speech() && likeliest.is_some_and(|odds| odds.exp() < 0.6)
    }
}

#[derive(Default)]
pub(crate) struct Reading {
    pub text: String,
    /// The probability of each word.
    pub sureness: Vec<f32>,
    /// Of the whole text.
    pub log_probability: f32,
    pub tokens: usize,
    pub has_looped: bool,
}

impl Decoder<'_> {
    pub fn impression(&mut self) -> Result<Impression, TranscribeError> {
        let model = self.model;
        let logits = self.feed(&[model.token_sot()], 0)?;
        let languages = &logits[model.token_lang(0) as usize..model.token_translate() as usize];
        let (total, is_known) = (log_sum(languages), model.is_multilingual());
        Ok(Impression {
            languages: languages.iter().filter(|_| is_known).map(|logit| logit - total).collect(),
            no_speech: (logits[model.token_nosp() as usize] - log_sum(logits)).exp(),
        })
    }

    /// `hint` poses as what was said before.
    pub fn read(&mut self, hint: &[Token], language: Option<i32>) -> Result<Reading, TranscribeError> {
        let (model, speech_end) = (self.model, self.speech_end);
        let (end, first_time) = (model.token_eot() as usize, model.token_beg() as usize);
        let mut next = if hint.is_empty() { Vec::new() } else { [&[model.token_prev()], hint].concat() };
        next.push(model.token_sot());
        next.extend(language.into_iter().flat_map(|language| [model.token_lang(language), model.token_transcribe()]));
        next.push(model.token_beg());

        // Well above what anyone says in the time, in any script.
        let most = MOST_TOKENS.min(24 + 16 * speech_end / SECOND);
        let (mut tokens, mut log_probabilities, mut fed) = (Vec::new(), Vec::new(), 0);
        let (mut time, mut starts_phrase) = (0, true);
        let has_looped = loop {
            let logits = self.feed(&next, fed)?;
            fed += next.len();
            let token = best(&logits[..end + usize::from(!starts_phrase)]);
            let later = &logits[(first_time + time + 1).min(logits.len())..];
            if !starts_phrase && log_sum(later) > logits[token] {
                time += 1 + best(later);
                if time.abs_diff(speech_end) <= END_SLACK {
                    break false;
                }
                // One timestamp ends a phrase, and a second begins the next.
                let logits = self.feed(&[(first_time + time) as Token], fed)?;
                fed += 1;
                let later = &logits[first_time + time..];
                time += best(later);
                if logits[end] > log_sum(later) || time + END_SLACK >= speech_end {
                    break false;
                }
                (next, starts_phrase) = (vec![(first_time + time) as Token], true);
            } else if token == end {
                break false;
            } else {
                log_probabilities.push(logits[token] - log_sum(logits));
                tokens.push(token as Token);
                (next, starts_phrase) = (vec![token as Token], false);
            }
            if let Some(period) = loop_period(&tokens) {
                tokens.truncate(tokens.len() - (LOOP_REPEATS - 1) * period);
                break true;
            }
            if tokens.len() >= most || fed + 2 >= model.n_text_ctx() as usize {
                break true;
            }
        };
        let spelled = tokens.iter().map(|&token| model.token_to_bytes(token).unwrap_or_default());
        Ok(Reading { has_looped, ..Reading::of(spelled.zip(log_probabilities)) })
    }

    /// Gives the logits of the token that follows. They can only be read after a batch of one.
    fn feed(&mut self, tokens: &[Token], before: usize) -> Result<&[f32], TranscribeError> {
        let (batch, last) = tokens.split_at(tokens.len() - 1);
        for (tokens, before) in [(batch, before), (last, before + batch.len())] {
            if !(self.is_wanted)() {
                return Err(TranscribeError::Unwanted);
            }
            if !tokens.is_empty() {
                self.state.decode(tokens, before, self.threads)?;
            }
        }
        Ok(self.state.get_logits()?)
    }
}

impl Reading {
    /// Takes each token's bytes and log probability.
    fn of<'a>(tokens: impl Iterator<Item = (&'a [u8], f32)>) -> Self {
        let (mut reading, mut bytes) = (Self::default(), Vec::new());
        for (token, log_probability) in tokens {
            let probability = if token.iter().all(u8::is_ascii_punctuation) { 1.0 } else { log_probability.exp() };
            match reading.sureness.last_mut() {
                Some(word) if !token.starts_with(b" ") => *word *= probability,
                _ => reading.sureness.push(probability),
            }
            reading.log_probability += log_probability;
            reading.tokens += 1;
            bytes.extend(token);
        }
        // Much of the doubt about the first word is only whether it has a capital.
        reading.sureness.iter_mut().take(1).for_each(|first| *first = first.sqrt());
        Self { text: String::from_utf8_lossy(&bytes).replace(char::REPLACEMENT_CHARACTER, ""), ..reading }
    }

    /// The mean log probability of its tokens.
    pub fn confidence(&self) -> f32 {
        self.log_probability / self.tokens.max(1) as f32
    }
}

fn best(logits: &[f32]) -> usize {
    let higher =
        |best: (usize, f32), (index, &logit): (usize, &f32)| if logit > best.1 { (index, logit) } else { best };
    logits.iter().enumerate().fold((0, f32::NEG_INFINITY), higher).0
}

/// The logarithm of the sum of their exponentials.
fn log_sum(logits: &[f32]) -> f32 {
    const NEGLIGIBLE: f32 = -16.0;
    let top = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    top + logits.iter().map(|logit| logit - top).filter(|&gap| gap > NEGLIGIBLE).map(f32::exp).sum::<f32>().ln()
}

fn loop_period(tokens: &[Token]) -> Option<usize> {
    (1..=tokens.len() / LOOP_REPEATS).find(|&period| {
        let tail = &tokens[tokens.len() - LOOP_REPEATS * period..];
        // A number may well have four zeros in a row.
        period > 1 && tail[period..] == tail[..tail.len() - period] && tail.iter().any(|token| *token != tail[0])
    })
}
