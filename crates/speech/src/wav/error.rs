//! Why a WAV file could not be read.

use std::io;
use std::time::Duration;

use symphonia::core::errors::Error as Symphonia;

pub(super) const LARGEST_FILE: u64 = 512 << 20;

#[derive(Debug, thiserror::Error)]
pub enum WavError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a WAV file")]
    NotWav,
    #[error("it is damaged, or in an encoding that is not supported ({0})")]
    Unsupported(String),
    #[error("it is longer than {} seconds or larger than {} MB", .0.as_secs(), LARGEST_FILE >> 20)]
    TooLong(Duration),
}

impl From<Symphonia> for WavError {
    fn from(error: Symphonia) -> Self {
        Self::Unsupported(error.to_string())
    }
}
