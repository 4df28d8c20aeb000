//! Sound in and out, and speech to text, on this machine. Audio is never written to disk.

mod clip;
mod decoder;
mod device;
mod dictation;
mod ggml;
mod hypothesis;
mod language;
pub mod microphone;
mod pass;
mod processor;
mod recording;
mod segment;
pub mod speaker;
mod stream;
mod system_voice;
mod text;
mod transcriber;
mod vad;
mod vocabulary;
pub mod wav;
mod window;

pub use clip::Clip;
pub use dictation::{Dictation, Step};
pub use ggml::is_model;
pub use language::Languages;
pub use pass::{Pass, TranscribeError, Transcript};
pub use processor::{prepare_process, processor_is_supported};
pub use recording::{Ending, Lull, Recording};
pub use stream::MonoStream;
pub use system_voice::{Manner, voices};
pub use transcriber::Transcriber;
pub use vad::{NoSpeech, Vad};
pub use vocabulary::Vocabulary;
