//! Reads a WAV file into a clip.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use symphonia::core::audio::SampleBuffer;
use symphonia::core::errors::Error as Symphonia;
use symphonia::core::formats::FormatReader;
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::WavReader;

use crate::Clip;

const LARGEST_FILE: u64 = 512 << 20;
const RATES: std::ops::RangeInclusive<u32> = 4000..=384_000;

#[derive(Debug, thiserror::Error)]
pub enum WavError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not a WAV file")]
    NotWav,
    #[error("it is damaged, or in an encoding that is not supported ({0})")]
    Unsupported(String),
    #[error("it is longer than {} seconds or larger than {} MB", .0.as_secs(), LARGEST_FILE >> 20)]
    TooLong(Duration),
}

impl From<Symphonia> for WavError {
    fn from(error: Symphonia) -> Self {
        Self::Unsupported(error.to_string())
    }
}

pub fn read(path: &Path, longest: Duration) -> Result<Clip, WavError> {
    let file = File::open(path)?;
    if file.metadata()?.len() > LARGEST_FILE {
        return Err(WavError::TooLong(longest));
    }
    let mut bytes = Vec::new();
    file.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    decode(bytes, longest)
}

pub(crate) fn decode(mut bytes: Vec<u8>, longest: Duration) -> Result<Clip, WavError> {
    if !bytes.starts_with(b"RIFF") || bytes.get(8..12) != Some(b"WAVE") {
        return Err(WavError::NotWav);
    }
    mend_header(&mut bytes)?;
    let source = MediaSourceStream::new(Box::new(io::Cursor::new(bytes)), Default::default());
    let mut reader = WavReader::try_new(source, &Default::default())?;
    let parameters = &reader.default_track().ok_or(WavError::NotWav)?.codec_params;
    let mut decoder = symphonia::default::get_codecs().make(parameters, &Default::default())?;
    let channels = parameters.channels.map_or(1, |channels| channels.count());
    let mut clip = Clip { rate: parameters.sample_rate.unwrap_or_default(), channels, samples: Vec::new() };
    loop {
        let packet = match reader.next_packet() {
            Err(Symphonia::IoError(error)) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(clip),
            packet => packet?,
        };
        let decoded = decoder.decode(&packet)?;
        let mut samples = SampleBuffer::<f32>::new(decoded.capacity() as u64, *decoded.spec());
        samples.copy_interleaved_ref(decoded);
        clip.samples.extend(samples.samples());
        if clip.duration() > longest {
            return Err(WavError::TooLong(longest));
        }
    }
}

/// A recorder that writes to a pipe, or is killed, never goes back to fill in the lengths.
fn mend_header(bytes: &mut [u8]) -> Result<(), WavError> {
    let number = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let (mut at, mut format) = (12, None);
    while let Some(length) = number(bytes, at + 4) {
        let rest = (bytes.len() - at - 8) as u32;
        match &bytes[at..at + 4] {
            // The decoder panics on a rate of zero, and an absurd one would exhaust the resampler.
            b"fmt " if !number(bytes, at + 12).is_some_and(|rate| RATES.contains(&rate)) => {
                return Err(WavError::Unsupported("the sample rate is not between 4 and 384 kHz".to_owned()));
            }
            b"fmt " => format = Some(at + 8),
            b"data" => {
                let length = if length == 0 { rest } else { length.min(rest) };
                bytes[at + 4..at + 8].copy_from_slice(&length.to_le_bytes());
                let (header, samples) = bytes.split_at_mut(at + 8);
                format.into_iter().for_each(|format| widen(&mut header[format..], &mut samples[..length as usize]));
                break;
            }
            _ => {}
        }
        at += 8 + (length as usize).next_multiple_of(2);
    }
    let whole = (bytes.len() - 8) as u32;
    bytes[4..8].copy_from_slice(&whole.to_le_bytes());
    Ok(())
}

/// `arecord -f S24_LE` puts 24 bits in the low three of four bytes, which the decoder would read as packed.
fn widen(format: &mut [u8], samples: &mut [u8]) {
    const PCM: u32 = 1;
    let field = |at: usize| format.get(at..at + 2).map_or(0, |pair| u32::from(pair[0]) | u32::from(pair[1]) << 8);
    let (kind, channels, frame_bytes, bits) = (field(0), field(2), field(12), field(14));
    if kind == PCM && bits == 24 && frame_bytes == 4 * channels {
        format[14] = 32;
        for sample in samples.as_chunks_mut::<4>().0 {
            *sample = (u32::from_le_bytes(*sample) << 8).to_le_bytes();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    /// One second at half of full scale.
    fn file(sample_rate: u32, channels: u16, bits_per_sample: u16) -> Vec<u8> {
        let mut bytes = io::Cursor::new(Vec::new());
        let spec = hound::WavSpec { channels, sample_rate, bits_per_sample, sample_format: hound::SampleFormat::Int };
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        (0..sample_rate * u32::from(channels))
            .for_each(|_| writer.write_sample(1_i32 << (bits_per_sample - 2)).unwrap());
        writer.finalize().unwrap();
        bytes.into_inner()
    }

    #[test]
    fn any_rate_depth_and_channel_count_reads_alike() {
        for (rate, channels, bits) in [(8000, 1, 8), (44_100, 2, 16), (48_000, 4, 24), (96_000, 1, 32)] {
            let clip = decode(file(rate, channels, bits), MINUTE).unwrap();
            assert_eq!((clip.duration().as_millis(), clip.channels), (1000, channels.into()));
            assert!(clip.samples.iter().all(|&sample| sample == 0.5));
        }
    }

    #[test]
    fn twenty_four_bits_in_four_bytes_read_like_any_other() {
        let mut bytes = file(16_000, 2, 16);
        // One channel, and the same four bytes to a frame.
        (bytes[22], bytes[34]) = (1, 24);
        bytes[44..].as_chunks_mut().0.fill((-1_i32 << 22).to_le_bytes());
        assert_eq!(decode(bytes, MINUTE).unwrap().samples, [-0.5; 16_000]);
    }

    #[test]
    fn lengths_that_were_never_filled_in_lose_nothing() {
        for placeholder in [0, u32::MAX] {
            let mut bytes = file(16_000, 1, 16);
            for at in [4, 40] {
                bytes[at..at + 4].copy_from_slice(&placeholder.to_le_bytes());
            }
            assert_eq!(decode(bytes, MINUTE).unwrap().samples.len(), 16_000);
        }
    }

    #[test]
    fn other_files_and_long_ones_are_refused() {
        assert!(matches!(decode(b"ID3 and so on".to_vec(), MINUTE), Err(WavError::NotWav)));
        assert!(matches!(decode(file(8000, 1, 16), Duration::from_millis(500)), Err(WavError::TooLong(_))));
    }

    #[test]
    fn no_damaged_header_panics() {
        let mut random = fastrand::Rng::with_seed(7);
        let intact = [file(8000, 2, 16), file(8000, 4, 24)];
        let refused = (0..4000).filter(|round| {
            let mut bytes = intact[round % 2][..600].to_vec();
            for _ in 0..random.usize(1..4) {
                bytes[random.usize(..68)] = [0, 255, random.u8(..)][random.usize(..3)];
            }
            decode(bytes, MINUTE).is_err()
        });
        assert!((1..4000).contains(&refused.count()));
    }
}
