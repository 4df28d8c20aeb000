//! Conversation with a model. [`converse`] runs a question the same way for every engine; an engine
//! is only a `Transport`. To add one, follow the list at [`guide_protocol::settings::Engine`].

mod accounts;
mod claude;
mod converse;
mod dialects;
mod endpoint;
mod engine_registry;
mod ollama;
mod prompt;
mod realtime;
mod refusal;
mod streaming;
mod tool_loop;
mod tools;
mod transport;

pub use accounts::Candidate;
pub use converse::{Voice, converse};
pub use engine_registry::{EngineRegistry, Setup};
pub use prompt::Prompt;
pub use realtime::{AUDIO_RATE, REALTIME_VOICES, Realtime, Sound, Utterance};
pub use transport::{Progress, Report, Substitute};
