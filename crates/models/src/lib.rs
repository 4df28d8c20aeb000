//! Fetches, checks and converts models. Nothing here runs unless the user asks for a download.

mod catalogue;
mod download;
mod error;
mod ggml;
mod local;
mod speech;

pub use catalogue::{Artifact, DEFAULT_SPEECH_MODEL, EMBEDDING_MODEL, Model, OTHER_MODELS, SPEECH_MODELS, catalogue};
pub use download::Hub;
pub use error::Error;
pub use local::{Progress, Unusable};
pub use speech::SpeechModel;
