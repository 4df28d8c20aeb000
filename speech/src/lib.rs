//! From a microphone or a WAV file to words, on this machine. Audio is never written to disk.

mod clip;
pub mod microphone;
mod transcriber;
pub mod wav;

pub use clip::{Clip, Speech};
pub use transcriber::{TranscribeError, Transcriber, Transcript, processor_is_supported};
