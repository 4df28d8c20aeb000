//! Sound in and out, and speech to text, on this machine. Audio is never written to disk.

mod clip;
mod device;
pub mod microphone;
pub mod speaker;
mod stream;
mod system_voice;
mod transcriber;
pub mod wav;

pub use clip::{Clip, Speech};
pub use stream::MonoStream;
pub use transcriber::{TranscribeError, Transcriber, Transcript, processor_is_supported};
