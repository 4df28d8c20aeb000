//! One run of the speech model: what goes in, and what can come out.

use whisper_rs::WhisperError;

use crate::vocabulary::Vocabulary;

/// One run of the model, over at most 30 seconds.
#[derive(Debug)]
pub struct Pass {
    pub number: u32,
    pub(crate) samples: Vec<f32>,
    /// The samples after this many are only a margin.
    pub(crate) speech_end: usize,
    /// With no language, the model detects it.
    pub(crate) language: Option<String>,
    pub(crate) vocabulary: Vocabulary,
    /// It ends in the middle of speech, so its words are only for show.
    pub(crate) is_preview: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Transcript {
    pub text: String,
    /// As Whisper names it: mostly two letters.
    pub language: String,
}

#[derive(Debug, thiserror::Error)]
pub enum TranscribeError {
    #[error("on-device speech is unavailable: this processor lacks AVX2")]
    UnsupportedProcessor,
    #[error("the speech model could not be loaded")]
    DamagedModel,
    #[error("the words are no longer wanted")]
    Unwanted,
    #[error("whisper failed: {0}")]
    Failed(#[from] WhisperError),
}
