//! Turns an XLM-RoBERTa model from the Hub into the file that [`crate::Encoder`] reads.
//!
//! The result is safetensors too. Each matrix becomes 8-bit integers with one scale a row, and the
//! vocabulary is sorted, with the embedding table in the same order. The arithmetic is exact on every
//! platform, so the file has one known hash.

use std::path::Path;

use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use crate::file::TensorWriter;
use crate::tokenizer::MOST_TOKENS;
use crate::vector::WIDTH;

type Failure = Box<dyn std::error::Error>;

/// AVX2 adds two products of a byte and a weight in 16 bits, so a weight may use only seven.
pub(crate) const LARGEST_WEIGHT: f32 = 63.0;
/// RoBERTa counts positions from after its padding token.
const FIRST_POSITION: usize = 2;
pub(crate) const LAYERS: usize = 6;

#[derive(Deserialize)]
struct TokenizerFile {
    model: Unigram,
}

#[derive(Deserialize)]
struct Unigram {
    vocab: Vec<(String, f32)>,
}

/// `folder` holds `tokenizer.json` and `model.safetensors`.
pub fn convert(folder: &Path) -> Result<Vec<u8>, Failure> {
    let weights = std::fs::read(folder.join("model.safetensors"))?;
    let source = Source(SafeTensors::deserialize(&weights)?);
    let mut out = TensorWriter::default();

    let TokenizerFile { model } = serde_json::from_slice(&std::fs::read(folder.join("tokenizer.json"))?)?;
    let mut pieces: Vec<(usize, &(String, f32))> = model.vocab.iter().enumerate().collect();
    pieces.sort_by(|(_, a), (_, b)| a.0.cmp(&b.0));
    let spellings: Vec<u8> = pieces.iter().flat_map(|(_, (piece, _))| piece.bytes().chain([0])).collect();
    out.add("pieces", Dtype::U8, &[spellings.len()], spellings);
    out.add_floats("scores", &[pieces.len()], &pieces.iter().map(|(_, (_, score))| *score).collect::<Vec<_>>());
    let rows = pieces.iter().map(|(id, _)| source.rows("embeddings.word_embeddings.weight", *id..id + 1));
    add_matrix(&mut out, "tokens", rows, 127.0)?;

    let mut positions =
        source.rows("embeddings.position_embeddings.weight", FIRST_POSITION..FIRST_POSITION + MOST_TOKENS)?;
    let segment = source.rows("embeddings.token_type_embeddings.weight", 0..1)?;
    for (position, segment) in positions.iter_mut().zip(segment.iter().cycle()) {
        *position += segment;
    }
    out.add_floats("positions", &[MOST_TOKENS, WIDTH], &positions);
    source.copy_norm(&mut out, "embeddings.LayerNorm", "norm")?;

    for layer in 0..LAYERS {
        let from = |name: &str| format!("encoder.layer.{layer}.{name}");
        let dense = [
            ("attention.self.query", "query"),
            ("attention.self.key", "key"),
            ("attention.self.value", "value"),
            ("attention.output.dense", "mix"),
            ("intermediate.dense", "widen"),
            ("output.dense", "narrow"),
        ];
        for (theirs, ours) in dense {
            let bias = source.whole(&from(&format!("{theirs}.bias")))?;
            let weights = source.whole(&from(&format!("{theirs}.weight")))?;
            let rows = weights.chunks(weights.len().div_ceil(bias.len().max(1)).max(1));
            let rows = rows.map(|row| Ok::<_, Failure>(row.to_vec()));
            add_matrix(&mut out, &format!("{layer}.{ours}"), rows, LARGEST_WEIGHT)?;
            out.add_floats(&format!("{layer}.{ours}.bias"), &[bias.len()], &bias);
        }
        source.copy_norm(&mut out, &from("attention.output.LayerNorm"), &format!("{layer}.mixed"))?;
        source.copy_norm(&mut out, &from("output.LayerNorm"), &format!("{layer}.narrowed"))?;
    }
    Ok(out.finish()?)
}

pub(crate) fn add_matrix<E>(
    out: &mut TensorWriter,
    name: &str,
    rows: impl Iterator<Item = Result<Vec<f32>, E>>,
    largest: f32,
) -> Result<(), E> {
    let (mut bytes, mut scales) = (Vec::new(), Vec::new());
    for row in rows {
        let row = row?;
        let scale = row.iter().fold(f32::EPSILON, |most, weight| most.max(weight.abs())) / largest;
        bytes.extend(row.iter().map(|weight| (weight / scale).round() as i8 as u8));
        scales.push(scale);
    }
    out.add(name, Dtype::I8, &[scales.len(), bytes.len() / scales.len().max(1)], bytes);
    out.add_floats(&format!("{name}.scales"), &[scales.len()], &scales);
    Ok(())
}

struct Source<'a>(SafeTensors<'a>);

impl Source<'_> {
    fn bytes(&self, name: &str) -> Result<&[[u8; 2]], Failure> {
        let tensor = self.0.tensor(name)?;
        if tensor.dtype() == Dtype::BF16 {
            Ok(tensor.data().as_chunks().0)
        } else {
            Err(format!("{name} is not bfloat16").into())
        }
    }

    fn whole(&self, name: &str) -> Result<Vec<f32>, Failure> {
        Ok(widened(self.bytes(name)?))
    }

    fn rows(&self, name: &str, rows: std::ops::Range<usize>) -> Result<Vec<f32>, Failure> {
        let halves = self.bytes(name)?.get(rows.start * WIDTH..rows.end * WIDTH);
        Ok(widened(halves.ok_or_else(|| format!("{name} is too short"))?))
    }

    fn copy_norm(&self, out: &mut TensorWriter, theirs: &str, ours: &str) -> Result<(), Failure> {
        out.add_floats(ours, &[WIDTH], &self.whole(&format!("{theirs}.weight"))?);
        out.add_floats(&format!("{ours}.bias"), &[WIDTH], &self.whole(&format!("{theirs}.bias"))?);
        Ok(())
    }
}

/// A bfloat16 is the upper half of a 32-bit float.
fn widened(halves: &[[u8; 2]]) -> Vec<f32> {
    halves.iter().map(|&[low, high]| f32::from_le_bytes([0, 0, low, high])).collect()
}
