//! Decodes sound that has been encoded: greedily, and then again from its least certain choices.
//!
//! whisper.cpp's own loop encodes a second time to detect the language, and does not know where
//! the speech ends, so with a cut context it goes on to repeat itself. This one encodes nothing,
//! stops with the speech, and can be given up after any token.

use whisper_rs::{WhisperContext, WhisperState, WhisperTokenId as Token};

use crate::TranscribeError;
use crate::hypothesis::{Fork, Hypothesis, Sequence, is_other_word};
use crate::vad::SECOND;

/// A timestamp this close to the end of the speech leaves no room for another word.
const END_SLACK: usize = 10;
/// A second choice that is further behind than this, about 1 to 7, seldom leads to a better hypothesis.
const WIDEST_MARGIN: f32 = 2.0;
/// Two gain most of what a beam would, and a clear question has none.
const MOST_FORKS: usize = 2;
/// Whisper was trained on at most this many tokens for one window.
const MOST_TOKENS: usize = 220;

pub(crate) struct Decoder<'a> {
    pub model: &'a WhisperContext,
    pub state: &'a mut WhisperState,
    pub threads: usize,
    /// In frames, which timestamps count too.
    pub speech_end: usize,
    pub is_wanted: &'a dyn Fn() -> bool,
    /// The tokens that the model has worked through. A sequence that starts with them need not repeat that.
    pub fed: Vec<Token>,
}

/// What the model makes of the sound before any word.
pub(crate) struct Detection {
    /// The log probability of each. Empty for a model that knows only English.
    pub languages: Vec<f32>,
    /// The probability that nobody speaks.
    pub no_speech: f32,
}

impl Detection {
    pub fn doubts_speech(&self) -> bool {
        self.no_speech > 0.6
    }

    /// Even one mumbled word sounds more like some language than this.
    pub fn is_noise(&self) -> bool {
        let likeliest = self.languages.iter().copied().reduce(f32::max);
        self.doubts_speech() && likeliest.is_some_and(|odds| odds.exp() < 0.6)
    }
}

impl Decoder<'_> {
    pub fn detection(&mut self) -> Result<Detection, TranscribeError> {
        let model = self.model;
        let logits = self.logits_after(&[model.token_sot()])?;
        let languages = &logits[model.token_lang(0) as usize..model.token_translate() as usize];
        let (total, is_known) = (log_sum(languages), model.is_multilingual());
        Ok(Detection {
            languages: languages.iter().filter(|_| is_known).map(|logit| logit - total).collect(),
            no_speech: (logits[model.token_nosp() as usize] - log_sum(logits)).exp(),
        })
    }

    /// `hint` poses as what was said before. It gives nothing as soon as the score is below `floor`.
    pub fn read(
        &mut self,
        hint: &[Token],
        language: Option<i32>,
        floor: f32,
    ) -> Result<Option<Hypothesis>, TranscribeError> {
        let model = self.model;
        let mut prompt = if hint.is_empty() { Vec::new() } else { [&[model.token_prev()], hint].concat() };
        prompt.push(model.token_sot());
        prompt.extend(language.into_iter().flat_map(|language| [model.token_lang(language), model.token_transcribe()]));
        prompt.push(model.token_beg());
        self.follow(Sequence::after(prompt), floor)
    }

    /// The likeliest token may begin an unlikely word, so the closest calls are tried the other way.
    pub fn reconsider(&mut self, mut hypothesis: Hypothesis) -> Result<Hypothesis, TranscribeError> {
        let mut forks = std::mem::take(&mut hypothesis.forks);
        forks.sort_by(|a, b| a.margin.total_cmp(&b.margin));
        forks.truncate(MOST_FORKS);
        // The latest first, which leaves the start of the others fed.
        forks.sort_by_key(|fork| std::cmp::Reverse(fork.sequence.history.len()));
        for fork in forks {
            let better = self.follow(fork.sequence, hypothesis.sequence.score)?;
            hypothesis = better.filter(|better| !better.sequence.has_looped).unwrap_or(hypothesis);
        }
        Ok(hypothesis)
    }

    fn follow(&mut self, mut sequence: Sequence, floor: f32) -> Result<Option<Hypothesis>, TranscribeError> {
        // Well above what anyone says in the time, in any script.
        let most = MOST_TOKENS.min(24 + 16 * self.speech_end / SECOND);
        let mut forks = Vec::new();
        while sequence.score >= floor && !sequence.has_looped && self.step(&mut sequence, &mut forks)? {
            sequence.has_looped |=
                sequence.text.len() >= most || sequence.history.len() + 2 >= self.model.n_text_ctx() as usize;
        }
        Ok((sequence.score >= floor).then(|| Hypothesis::of(self.model, sequence, forks)))
    }

    /// Takes the likeliest token, and says whether the speech goes on.
    fn step(&mut self, sequence: &mut Sequence, forks: &mut Vec<Fork>) -> Result<bool, TranscribeError> {
        let model = self.model;
        let (end, first_time) = (model.token_eot() as usize, model.token_beg() as usize);
        let starts_phrase = sequence.history.last().is_some_and(|&last| last >= model.token_beg());
        let logits = self.logits_after(&sequence.history)?;
        let total = log_sum(logits);
        let token = best(&logits[..end + usize::from(!starts_phrase)]);
        let later = &logits[(first_time + sequence.time + 1).min(logits.len())..];
        let of_any_time = log_sum(later);
        if !starts_phrase && of_any_time > logits[token] {
            sequence.score = sequence.score + of_any_time - total;
            sequence.time += 1 + best(later);
            return self.end_phrase(sequence);
        } else if token == end {
            sequence.score += logits[token] - total;
            return Ok(false);
        }
        let spelled = |token: usize| model.token_to_bytes(token as Token).unwrap_or_default();
        let close = (0..end).filter(|&other| logits[token] - logits[other] < WIDEST_MARGIN);
        let others = close.filter(|&other| is_other_word(spelled(token), spelled(other)));
        if let Some(second) = others.max_by(|&a, &b| logits[a].total_cmp(&logits[b])) {
            let mut fork = Fork { margin: logits[token] - logits[second], sequence: sequence.clone() };
            fork.sequence.take(second as Token, logits[second] - total);
            forks.push(fork);
        }
        sequence.take(token as Token, logits[token] - total);
        Ok(true)
    }

    /// One timestamp ends a phrase, and a second begins the next. Says whether there is one.
    fn end_phrase(&mut self, sequence: &mut Sequence) -> Result<bool, TranscribeError> {
        let (end, first_time) = (self.model.token_eot() as usize, self.model.token_beg() as usize);
        let speech_end = self.speech_end;
        if sequence.time.abs_diff(speech_end) <= END_SLACK {
            return Ok(false);
        }
        sequence.history.push((first_time + sequence.time) as Token);
        let logits = self.logits_after(&sequence.history)?;
        let later = &logits[first_time + sequence.time..];
        sequence.time += best(later);
        sequence.history.push((first_time + sequence.time) as Token);
        Ok(logits[end] <= log_sum(later) && sequence.time + END_SLACK < speech_end)
    }

    /// Logits can only be read after a batch of one, so the last token goes by itself.
    fn logits_after(&mut self, history: &[Token]) -> Result<&[f32], TranscribeError> {
        let last = history.len() - 1;
        let known = self.fed.iter().zip(&history[..last]).take_while(|(fed, token)| fed == token).count();
        for batch in [known..last, last..history.len()] {
            if !(self.is_wanted)() {
                return Err(TranscribeError::Unwanted);
            }
            if !batch.is_empty() {
                self.state.decode(&history[batch.clone()], batch.start, self.threads)?;
            }
        }
        history.clone_into(&mut self.fed);
        Ok(self.state.get_logits()?)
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
