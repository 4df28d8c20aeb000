//! Lets Whisper hear a short clip without encoding the silence that fills its 30 seconds.
//!
//! Simply cut short, the model no longer knows where the speech ends: it gives wild timestamps and
//! repeats itself. What it misses is the last second or so of its window. Attention knows a frame's
//! place only from the table of positions, so the table is rotated as the model loads to put those
//! rows first, and each clip gets that much silence before it. Any length of context then holds
//! the end of the window as well as its start.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use whisper_rs::{WhisperContext, WhisperContextParameters};

use crate::ggml::{self, WINDOW};
use crate::vad::FRAME;

/// In frames: the end of the window, and the least silence after the clip.
const TAIL: usize = 64;
const MARGIN: usize = 48;
/// A single word is heard better with more silence, which costs little at this length.
const LEAST: usize = 208;

/// The samples to encode, and how many frames the encoder should look at.
pub(crate) fn frame(samples: &[f32]) -> (Vec<f32>, usize) {
    let frames = samples.len() / FRAME;
    // The matrix routines are fastest on a multiple of 8.
    let context = (TAIL + frames + MARGIN.max(frames / 4)).next_multiple_of(8).clamp(LEAST, WINDOW);
    ([&[0.0; TAIL * FRAME], samples].concat(), context)
}

pub(crate) fn load(file: &Path) -> Option<WhisperContext> {
    let rotated = rotated(file, ggml::positions(file)?).ok()?;
    let mut options = WhisperContextParameters::default();
    // It gains nothing on a processor, and with a cut context it lets earlier audio change results.
    options.flash_attn(false);
    load_from(rotated, options)
}

fn rotated(path: &Path, table: Range<u64>) -> io::Result<impl Read + Send + use<>> {
    let tail = table.end - (table.end - table.start) / WINDOW as u64 * TAIL as u64;
    let part = |bytes: Range<u64>| {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(bytes.start))?;
        io::Result::Ok(file.take(bytes.end - bytes.start))
    };
    let (before, after) = (part(0..table.start)?, part(table.end..u64::MAX)?);
    Ok(before.chain(part(tail..table.end)?).chain(part(table.start..tail)?).chain(after))
}

/// The model is loaded through a pipe, so that the weights are never in memory twice.
#[cfg(unix)]
fn load_from(mut model: impl Read + Send, options: WhisperContextParameters) -> Option<WhisperContext> {
    use std::os::fd::AsRawFd;
    let (reader, mut writer) = io::pipe().ok()?;
    std::thread::scope(|scope| {
        let feeder = scope.spawn(move || io::copy(&mut model, &mut writer));
        let loaded = WhisperContext::new_with_params(format!("/dev/fd/{}", reader.as_raw_fd()), options);
        // If loading stopped early, this ends the feeder.
        drop(reader);
        feeder.join().ok()?.ok().and(loaded.ok())
    })
}

#[cfg(not(unix))]
fn load_from(mut model: impl Read, options: WhisperContextParameters) -> Option<WhisperContext> {
    let mut bytes = Vec::new();
    model.read_to_end(&mut bytes).ok()?;
    WhisperContext::new_from_buffer_with_params(&bytes, options).ok()
}
