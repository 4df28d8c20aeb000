//! SentencePiece's unigram tokenizer, over a sorted vocabulary.
//!
//! The `tokenizers` crate builds a trie of all 250,000 pieces, which takes longer and holds more
//! memory than the rest of the model together. A binary search needs only the 5 MB that is on disk.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::Error;
use crate::file::TensorFile;

/// The rest of a longer text is not read.
pub(crate) const MOST_TOKENS: usize = 64;
/// Below the score of any piece, so that a character is unknown only when no piece has it.
const UNKNOWN_SCORE: f32 = -30.0;
/// More characters than this could never fit in [`MOST_TOKENS`].
const MOST_CHARACTERS: usize = 16 * MOST_TOKENS;

pub(crate) struct Tokenizer {
    /// Every piece in order, each followed by a zero.
    spellings: Vec<u8>,
    starts: Vec<u32>,
    scores: Vec<f32>,
    /// The start of a text, its end, and an unknown character.
    marks: [usize; 3],
}

impl Tokenizer {
    pub fn read(file: &TensorFile) -> Result<Self, Error> {
        let spellings = file.bytes("pieces")?;
        let ends = spellings.iter().zip(1..).filter(|(byte, _)| **byte == 0).map(|(_, after)| after);
        let mut starts: Vec<u32> = [0].into_iter().chain(ends).collect();
        starts.pop();
        let scores = file.floats("scores", starts.len())?;
        let mut tokenizer = Self { spellings, starts, scores, marks: [0; 3] };
        for (place, mark) in ["<s>", "</s>", "<unk>"].into_iter().enumerate() {
            let found = tokenizer.pieces_at(mark.as_bytes()).find(|&(length, _)| length == mark.len());
            tokenizer.marks[place] = found.ok_or_else(|| Error::damaged("pieces"))?.1;
        }
        Ok(tokenizer)
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// At most [`MOST_TOKENS`], with the marks at both ends.
    pub fn tokens(&self, text: &str) -> Vec<usize> {
        let [start, end, _] = self.marks;
        let text: String = text.nfkc().take(MOST_CHARACTERS).collect();
        let words = text.split(|c: char| c.is_whitespace() || c.is_control() || ('\u{200B}'..='\u{200F}').contains(&c));
        let inner = words.filter(|word| !word.is_empty()).flat_map(|word| self.split(&format!("▁{word}")));
        [start].into_iter().chain(inner.take(MOST_TOKENS - 2)).chain([end]).collect()
    }

    /// The likeliest way to spell a word, by Viterbi's method.
    fn split(&self, word: &str) -> Vec<usize> {
        let unknown = self.marks[2];
        // By end: the best score so far, and the start and id of the last piece.
        let mut best = vec![(f32::NEG_INFINITY, 0, unknown); word.len() + 1];
        best[0].0 = 0.0;
        for (start, character) in word.char_indices() {
            // A page's text must not be able to spell a mark.
            let known = self.pieces_at(&word.as_bytes()[start..]).filter(|(_, id)| !self.marks.contains(id));
            let steps = known.map(|(length, id)| (length, id, self.scores[id]));
            for (length, id, score) in steps.chain([(character.len_utf8(), unknown, UNKNOWN_SCORE)]) {
                if best[start].0 + score > best[start + length].0 {
                    best[start + length] = (best[start].0 + score, start, id);
                }
            }
        }
        let ends = std::iter::successors(Some(word.len()), |&end| Some(best[end].1)).take_while(|&end| end > 0);
        let mut ids: Vec<usize> = ends.map(|end| best[end].2).collect();
        ids.reverse();
        ids.dedup_by(|a, b| *a == unknown && *b == unknown);
        ids
    }

    /// The length and id of each piece that `text` begins with.
    fn pieces_at(&self, text: &[u8]) -> impl Iterator<Item = (usize, usize)> {
        let byte = |start: u32, at: usize| self.spellings.get(start as usize + at).copied().unwrap_or(0);
        let narrow = move |range: &mut Range<usize>, (at, &wanted): (usize, &u8)| {
            let starts = &self.starts[range.clone()];
            let first = range.start + starts.partition_point(|&start| byte(start, at) < wanted);
            *range = first..range.start + starts.partition_point(|&start| byte(start, at) <= wanted);
            (range.start < range.end).then(|| (byte(self.starts[first], at + 1) == 0).then_some((at + 1, first)))
        };
        text.iter().enumerate().scan(0..self.starts.len(), narrow).flatten()
    }
}
