//! The embedding model, ready to use.

use anyhow::{Context, Result};
use guide_embeddings::Embedder;
use guide_models::EMBEDDING_MODEL;

pub fn embedder() -> Result<Embedder> {
    let model = EMBEDDING_MODEL.locate(&guide_paths::models_folder()?).ok();
    let model = model.context("the embedding model is missing\n\nhint: run `browser-guide models pull`")?;
    guide_embeddings::prepare(&model)?;
    Ok(Embedder::load(&model)?)
}
