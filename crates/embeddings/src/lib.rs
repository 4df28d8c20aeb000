//! Compares a question with a page's labels by their embeddings, on the device.
//!
//! A page's embeddings stay in memory. The only files that it writes hold the adapted matrices, and the vectors of the
//! vocabulary of interface concepts.

mod adapter;
mod concepts;
mod convert;
mod embedder;
mod encoder;
mod file;
mod tokenizer;
mod vector;

pub use concepts::prepare;
pub use convert::convert;
pub use embedder::Embedder;
pub use encoder::Encoder;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the model for meaning is damaged in {0}")]
    Damaged(String),
    #[error("the model for meaning has not been prepared for this version")]
    Unprepared,
    #[error("could not use the model for meaning: {0}")]
    Io(#[from] std::io::Error),
}

impl Error {
    fn damaged(part: &str) -> Self {
        Self::Damaged(part.to_owned())
    }
}
