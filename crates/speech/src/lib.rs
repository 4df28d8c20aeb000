//! Sound in and out, and speech to text, on this machine. Audio is never written to disk.

mod clip;
mod decoder;
mod device;
mod dictation;
mod gate;
mod ggml;
mod language;
pub mod microphone;
mod path;
mod piece;
mod recording;
pub mod speaker;
mod stream;
mod system_voice;
mod text;
mod transcriber;
mod vocabulary;
pub mod wav;
mod window;

pub use clip::Clip;
pub use dictation::{Dictation, Step};
pub use gate::{Gate, NoSpeech};
pub use ggml::is_model;
pub use language::Languages;
pub use recording::{Ending, Lull, Recording};
pub use stream::MonoStream;
pub use system_voice::{Manner, voices};
pub use transcriber::{Pass, TranscribeError, Transcriber, Transcript, processor_is_supported};
pub use vocabulary::Vocabulary;
