//! Converts Whisper from the Hub's safetensors to the file that whisper.cpp reads.
//!
//! That file is little-endian with no padding, and every integer is 32 bits: a magic number, the
//! hyperparameters, the mel filters, the vocabulary, then the tensors.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::Path;

use half::f16;
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use crate::Error;

const MAGIC: usize = 0x6767_6d6c;
/// whisper.cpp makes up the special tokens after these by itself.
const TEXT_TOKENS: usize = 50_257;
const HYPERPARAMETERS: [&str; 10] = [
    "vocab_size",
    "max_source_positions",
    "d_model",
    "encoder_attention_heads",
    "encoder_layers",
    "max_target_positions",
    "d_model",
    "decoder_attention_heads",
    "decoder_layers",
    "num_mel_bins",
];
/// In order: an earlier pattern may contain a later one.
const RENAMES: [(&str, &str); 16] = [
    ("encoder.layer_norm", "encoder.ln_post"),
    ("decoder.layer_norm", "decoder.ln"),
    ("embed_positions.weight", "positional_embedding"),
    ("embed_tokens", "token_embedding"),
    ("layers", "blocks"),
    ("self_attn_layer_norm", "attn_ln"),
    ("encoder_attn_layer_norm", "cross_attn_ln"),
    ("final_layer_norm", "mlp_ln"),
    ("self_attn", "attn"),
    ("encoder_attn", "cross_attn"),
    ("q_proj", "query"),
    ("k_proj", "key"),
    ("v_proj", "value"),
    ("out_proj", "out"),
    ("fc1", "mlp.0"),
    ("fc2", "mlp.2"),
];

/// How the matrices are stored.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weights {
    F16,
    /// ggml's `q8_0`: blocks of 32 bytes, each with a 16-bit scale.
    Q8,
}

#[derive(Deserialize)]
struct Preprocessor {
    mel_filters: Vec<Vec<f32>>,
}

pub(crate) fn convert(folder: &Path, stored: Weights) -> Result<Vec<u8>, Error> {
    let read = |name: &str| std::fs::read(folder.join(name)).map_err(Error::disk(&folder.join(name)));
    let mut out = Vec::new();
    put(&mut out, [MAGIC]);

    let config: serde_json::Value = serde_json::from_slice(&read("config.json")?).map_err(invalid)?;
    for name in HYPERPARAMETERS {
        put(&mut out, [config[name].as_u64().ok_or_else(|| invalid(format!("config.json has no {name}")))? as usize]);
    }
    // The thousands are the version of the quantised formats.
    put(&mut out, [if stored == Weights::Q8 { 2007 } else { 1 }]);

    let Preprocessor { mel_filters } = serde_json::from_slice(&read("preprocessor_config.json")?).map_err(invalid)?;
    put(&mut out, [mel_filters.len(), mel_filters.first().map_or(0, Vec::len)]);
    out.extend(mel_filters.iter().flatten().flat_map(|weight| weight.to_le_bytes()));

    put_vocabulary(&mut out, serde_json::from_slice(&read("vocab.json")?).map_err(invalid)?)?;

    let weights = read("model.safetensors")?;
    let mut tensors = SafeTensors::deserialize(&weights).map_err(invalid)?.tensors();
    tensors.sort_by(|a, b| a.0.cmp(&b.0));
    for (name, tensor) in &tensors {
        put_tensor(&mut out, &rename(name), tensor, stored)?;
    }
    Ok(out)
}

fn invalid(cause: impl Display) -> Error {
    Error::Convert(cause.to_string())
}

fn put(out: &mut Vec<u8>, integers: impl IntoIterator<Item = usize>) {
    out.extend(integers.into_iter().flat_map(|integer| (integer as u32).to_le_bytes()));
}

fn put_vocabulary(out: &mut Vec<u8>, vocabulary: HashMap<String, usize>) -> Result<(), Error> {
    // GPT-2 spells a printable byte as itself, and the others in order from U+0100.
    let (printable, others): (Vec<u8>, Vec<u8>) =
        (0..=255).partition(|byte| matches!(byte, 33..=126 | 161..=172 | 174..=255));
    let alphabet: HashMap<char, u8> =
        printable.into_iter().map(|byte| (char::from(byte), byte)).chain(('\u{100}'..).zip(others)).collect();
    let by_id: HashMap<usize, String> = vocabulary.into_iter().map(|(token, id)| (id, token)).collect();
    put(out, [TEXT_TOKENS]);
    for id in 0..TEXT_TOKENS {
        let spelled = by_id.get(&id).and_then(|token| token.chars().map(|c| alphabet.get(&c).copied()).collect());
        let bytes: Vec<u8> = spelled.ok_or_else(|| invalid(format!("vocab.json has no usable token {id}")))?;
        put(out, [bytes.len()]);
        out.extend(bytes);
    }
    Ok(())
}

fn rename(name: &str) -> String {
    let name = name.strip_prefix("model.").unwrap_or(name).to_owned();
    RENAMES.into_iter().fold(name, |name, (from, to)| name.replace(from, to))
}

fn put_tensor(out: &mut Vec<u8>, name: &str, tensor: &TensorView, stored: Weights) -> Result<(), Error> {
    if tensor.dtype() != Dtype::F32 {
        return Err(invalid(format!("{name} is not made of 32-bit floats")));
    }
    let mut shape = tensor.shape().to_vec();
    let stored = match shape.len() {
        2 if !name.ends_with("positional_embedding") => Some(stored),
        3 => Some(Weights::F16),
        _ => None,
    };
    if name.starts_with("encoder.conv") && name.ends_with("bias") {
        shape.push(1);
    }
    put(out, [shape.len(), name.len(), stored.map_or(0, |stored| if stored == Weights::Q8 { 8 } else { 1 })]);
    put(out, shape.into_iter().rev());
    out.extend(name.as_bytes());
    let (floats, _) = tensor.data().as_chunks();
    match stored {
        None => out.extend(tensor.data()),
        Some(Weights::F16) => {
            out.extend(floats.iter().flat_map(|&bytes| f16::from_f32(f32::from_le_bytes(bytes)).to_le_bytes()));
        }
        Some(Weights::Q8) => {
            for block in floats.as_chunks().0 {
                put_q8(out, block.map(f32::from_le_bytes));
            }
        }
    }
    Ok(())
}

fn put_q8(out: &mut Vec<u8>, block: [f32; 32]) {
    let scale = block.iter().fold(0.0, |top, weight| weight.abs().max(top)) / 127.0;
    out.extend(f16::from_f32(scale).to_le_bytes());
    // A block of zeros divides to NaN, which is cast to 0.
    out.extend(block.map(|weight| (weight / scale).round() as i8 as u8));
}
