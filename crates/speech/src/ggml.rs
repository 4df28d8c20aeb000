//! Reads the structure of a model's file. whisper.cpp trusts the sizes in one: it aborts on some,
//! and runs on a file that was cut short.

use std::fs::File;
use std::io::{BufReader, Read, Seek};
use std::ops::Range;
use std::path::Path;

const MAGIC: u64 = 0x6767_6d6c;
/// How many frames Whisper hears at once: 30 seconds.
pub(crate) const WINDOW: usize = 1500;
const POSITIONS: &[u8] = b"encoder.positional_embedding";
/// Each tensor type that whisper.cpp's own tools write: its number, and the values and bytes in a block.
const TYPES: [(u64, u64, u64); 12] = [
    (0, 1, 4),
    (1, 1, 2),
    (2, 32, 18),
    (3, 32, 20),
    (6, 32, 22),
    (7, 32, 24),
    (8, 32, 34),
    (10, 256, 84),
    (11, 256, 110),
    (12, 256, 144),
    (13, 256, 176),
    (14, 256, 210),
];
const HEAD_WIDTH: u64 = 64;

/// Whether it is a whole ggml file of Whisper.
pub fn is_model(path: &Path) -> bool {
    positions(path).is_some()
}

/// The bytes of the encoder's table of positions, a row for each frame. Nothing if the file is not whole.
pub(crate) fn positions(path: &Path) -> Option<Range<u64>> {
    // Opening a pipe would wait for ever.
    require(path.is_file())?;
    let mut file = Reader(BufReader::new(File::open(path).ok()?));
    let [magic, tokens, frames, width, heads, layers, text_length, text_width, text_heads, text_layers, mels, format] =
        file.numbers()?;
    require(magic == MAGIC && (51_864..=51_866).contains(&tokens) && (frames, text_length) == (WINDOW as u64, 448))?;
    require((6..=20).contains(&heads) && width == HEAD_WIDTH * heads && (text_width, text_heads) == (width, heads))?;
    require([layers, text_layers].iter().all(|count| (1..=32).contains(count)) && matches!(mels, 80 | 128))?;
    require(format < 3000 && matches!(format % 1000, 0..=3 | 7..=14) && file.numbers()? == [mels, 201])?;
    file.skip(4 * mels * 201)?;

    let [spelled] = file.numbers().filter(|&[spelled]| spelled <= tokens)?;
    for _ in 0..spelled {
        let [length] = file.numbers().filter(|&[length]| length <= 256)?;
        file.skip(length)?;
    }
    let mut positions = None;
    for _ in 0..11 + 15 * layers + 24 * text_layers {
        let [dimensions, name, kind] = file.numbers().filter(|&[dimensions, name, _]| dimensions <= 3 && name <= 64)?;
        let values = (0..dimensions).try_fold(1_u64, |values, _| values.checked_mul(file.numbers::<1>()?[0]))?;
        let (_, block, bytes) = TYPES.into_iter().find(|&(number, ..)| number == kind)?;
        let mut name = vec![0; name as usize];
        file.0.read_exact(&mut name).ok()?;
        let length = (values / block).checked_mul(bytes)?;
        if name == POSITIONS && (kind, values) == (0, frames * width) {
            positions = file.0.stream_position().ok().map(|start| start..start + length);
        }
        file.skip(length)?;
    }
    require(file.0.stream_position().ok()? == file.0.get_ref().metadata().ok()?.len())?;
    positions
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

struct Reader(BufReader<File>);

impl Reader {
    fn numbers<const N: usize>(&mut self) -> Option<[u64; N]> {
        let mut bytes = [[0; 4]; N];
        self.0.read_exact(bytes.as_flattened_mut()).ok()?;
        Some(bytes.map(|number| u32::from_le_bytes(number).into()))
    }

    fn skip(&mut self, bytes: u64) -> Option<()> {
        self.0.seek_relative(bytes.try_into().ok()?).ok()
    }
}
