//! What the model has learnt about interfaces: a low-rank change (LoRA) to each matrix of its layers. `lab/train/adapter.py`
//! trains it. It ships with the program, and is added to the downloaded model once.

use std::path::{Path, PathBuf};

use safetensors::SafeTensors;
use sha2::{Digest, Sha256};

use crate::Error;
use crate::convert::{LARGEST_WEIGHT, add_matrix};
use crate::file::{TensorFile, TensorWriter};

/// For each matrix: `NAME.up` and `NAME.down` in bytes, and `NAME.scales` with a float for each rank.
const ADAPTER: &[u8] = include_bytes!("adapter.safetensors");

/// A file that is worked out from the model, the adapter and `text`. It is named after them, so that another version's is
/// never mistaken for this one's.
pub(crate) fn path_beside(model: &Path, prefix: &str, text: &str) -> PathBuf {
    static OF_ADAPTER: std::sync::LazyLock<Sha256> = std::sync::LazyLock::new(|| Sha256::new_with_prefix(ADAPTER));
    let hash =
        OF_ADAPTER.clone().chain_update(model.file_name().unwrap_or_default().as_encoded_bytes()).chain_update(text);
    model.with_file_name(format!("{prefix}-{:.16}.safetensors", format!("{:x}", hash.finalize())))
}

pub(crate) fn adapted_path(model: &Path) -> PathBuf {
    path_beside(model, "adapted", "")
}

/// Writes the matrices with the adapter added, in the model's own form.
pub(crate) fn write_adapted(model: &Path) -> Result<(), Error> {
    let (file, mut out) = (TensorFile::open(model)?, TensorWriter::default());
    let adapter = SafeTensors::deserialize(ADAPTER).expect("a test reads the adapter");
    let mut names: Vec<&str> = adapter.names().into_iter().filter_map(|name| name.strip_suffix(".scales")).collect();
    names.sort_unstable();
    for name in names {
        let part = |part: &str| adapter.tensor(&format!("{name}.{part}")).expect("a test reads the adapter").data();
        let scales: Vec<f32> = part("scales").as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        let (ups, down) = (part("up").chunks(scales.len()), part("down"));
        let inputs = down.len() / scales.len();
        let weights = file.numbers(name, inputs * ups.len(), i8::from_le_bytes)?;
        let own_scales = file.floats(&format!("{name}.scales"), ups.len())?;
        let rows = weights.chunks(inputs).zip(own_scales).zip(ups).map(|((row, own_scale), up)| {
            let mut row: Vec<f32> = row.iter().map(|&weight| own_scale * f32::from(weight)).collect();
            for ((&up, scale), down) in up.iter().zip(&scales).zip(down.chunks(inputs)) {
                let factor = scale * f32::from(up as i8);
                for (weight, &down) in row.iter_mut().zip(down) {
                    *weight += factor * f32::from(down as i8);
                }
            }
            Ok::<_, Error>(row)
        });
        add_matrix(&mut out, name, rows, LARGEST_WEIGHT)?;
    }
    Ok(guide_paths::write_atomically(&adapted_path(model), &out.finish().map_err(std::io::Error::other)?)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_adapter_has_three_parts_that_fit_for_each_matrix() {
        let adapter = SafeTensors::deserialize(ADAPTER).unwrap();
        assert_eq!(adapter.len(), crate::convert::LAYERS * 6 * 3);
        for name in adapter.names().into_iter().filter_map(|name| name.strip_suffix(".scales")) {
            let shape = |part: &str| adapter.tensor(&format!("{name}.{part}")).unwrap().shape().to_vec();
            assert_eq!([shape("up")[1], shape("down")[0]], [shape("scales")[0]; 2], "{name}");
        }
    }
}
