//! One sequence of tokens that the decoder tries, and the hypothesis that it spells.

use whisper_rs::{WhisperContext, WhisperTokenId as Token};

/// A run of tokens that comes this many times in a row is a loop.
const LOOP_REPEATS: usize = 4;

#[derive(Clone, Default)]
pub(crate) struct Sequence {
    /// All that the model is given: the prompt, and then text and timestamps.
    pub history: Vec<Token>,
    /// The text alone, and the log probability of each of its tokens.
    pub text: Vec<Token>,
    log_probabilities: Vec<f32>,
    /// The log probability of the text and of where its phrases end. Sequences of unequal length compare by it.
    pub score: f32,
    /// The last timestamp, in frames.
    pub time: usize,
    pub has_looped: bool,
}

/// A sequence that took the model's second choice somewhere, and is yet to be followed.
pub(crate) struct Fork {
    /// How far that choice was behind the first, as a log of odds.
    pub margin: f32,
    pub sequence: Sequence,
}

impl Sequence {
    pub fn after(prompt: Vec<Token>) -> Self {
        Self { history: prompt, ..Self::default() }
    }

    pub fn take(&mut self, token: Token, log_probability: f32) {
        self.history.push(token);
        self.text.push(token);
        self.log_probabilities.push(log_probability);
        self.score += log_probability;
        if let Some(period) = loop_period(&self.text) {
            self.text.truncate(self.text.len() - (LOOP_REPEATS - 1) * period);
            self.has_looped = true;
        }
    }
}

#[derive(Default)]
pub(crate) struct Hypothesis {
    pub text: String,
    /// The probability of each word.
    pub word_probabilities: Vec<f32>,
    /// Of the whole text.
    pub log_probability: f32,
    pub sequence: Sequence,
    pub forks: Vec<Fork>,
}

impl Hypothesis {
    pub fn of(model: &WhisperContext, sequence: Sequence, forks: Vec<Fork>) -> Self {
        let (mut hypothesis, mut bytes) = (Self::default(), Vec::new());
        for (&token, &log_probability) in sequence.text.iter().zip(&sequence.log_probabilities) {
            let token = model.token_to_bytes(token).unwrap_or_default();
            let probability = if token.iter().all(u8::is_ascii_punctuation) { 1.0 } else { log_probability.exp() };
            match hypothesis.word_probabilities.last_mut() {
                Some(word) if !token.starts_with(b" ") => *word *= probability,
                _ => hypothesis.word_probabilities.push(probability),
            }
            hypothesis.log_probability += log_probability;
            bytes.extend(token);
        }
        // Much of the doubt about the first word is only whether it has a capital.
        if let Some(first) = hypothesis.word_probabilities.first_mut() {
            *first = first.sqrt();
        }
        Self {
            text: String::from_utf8_lossy(&bytes).replace(char::REPLACEMENT_CHARACTER, ""),
            sequence,
            forks,
            ..hypothesis
        }
    }

    /// The mean log probability of its tokens.
    pub fn confidence(&self) -> f32 {
        self.log_probability / self.sequence.text.len().max(1) as f32
    }
}

/// Whether taking `other` for `token` could give other words, and not just other capitals or punctuation.
pub(crate) fn is_other_word(token: &[u8], other: &[u8]) -> bool {
    let [token, other] = [token, other].map(|bytes| String::from_utf8_lossy(bytes).to_lowercase());
    // A token may be part of a letter.
    other != token && other.contains(|c: char| c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER)
}

fn loop_period(tokens: &[Token]) -> Option<usize> {
    (1..=tokens.len() / LOOP_REPEATS).find(|&period| {
        let tail = &tokens[tokens.len() - LOOP_REPEATS * period..];
        // A number may well have four zeros in a row.
        period > 1 && tail[period..] == tail[..tail.len() - period] && tail.iter().any(|token| *token != tail[0])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_cut_to_one_turn_and_a_run_of_one_token_is_none() {
        let taken = |tokens: &[Token]| {
            let mut sequence = Sequence::default();
            for &token in tokens.iter() {
                sequence.take(token, -0.5);
            }
            (sequence.text, sequence.has_looped)
        };
        assert_eq!(taken(&[9, 1, 2, 1, 2, 1, 2, 1, 2]), (vec![9, 1, 2], true));
        assert_eq!(taken(&[0; 8]), (vec![0; 8], false));
    }

    #[test]
    fn only_another_word_is_worth_a_fork() {
        let forks = [" Pin", ",", " pen"].map(|other| is_other_word(b" pin", other.as_bytes()));
        assert_eq!(forks, [false, false, true]);
        assert!(is_other_word(b" pin", &"字".as_bytes()[..2]));
    }
}
