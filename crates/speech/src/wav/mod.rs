//! Reads a WAV file into a clip.

mod error;
mod header;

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
use error::LARGEST_FILE;
pub use error::WavError;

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
    header::mend(&mut bytes)?;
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
    fn a_stale_length_loses_no_sound_and_what_trails_it_is_never_sound() {
        let tag = [b"TAG".as_slice(), &[b' '; 125]].concat();
        for trailer in [b"".as_slice(), b"LIST\x05\0\0\0INFOx\0cue \0\0\0\0", b"ID3\x03\0 and a picture", &tag] {
            for length in [0_u32, 2, 4097, 16_000, 31_998, 32_000, 32_100_000, u32::MAX] {
                let mut bytes = [&file(16_000, 1, 16), trailer].concat();
                bytes[40..44].copy_from_slice(&length.to_le_bytes());
                assert!(decode(bytes, MINUTE).unwrap().samples == [0.5; 16_000], "{length} before {trailer:?}");
            }
        }
    }

    #[test]
    fn a_wrong_block_size_is_mended_if_the_rates_show_the_right_one_and_else_refused() {
        for (channels, bits) in [(1, 8), (1, 16), (2, 16), (1, 24), (4, 32)] {
            let intact = file(8000, channels, bits);
            for block in (0..20).filter(|&block| block != channels * bits / 8) {
                let mut bytes = intact.clone();
                bytes[32..34].copy_from_slice(&block.to_le_bytes());
                assert!(decode(bytes.clone(), MINUTE).unwrap().samples == vec![0.5; 8000 * usize::from(channels)]);
                bytes[28..32].copy_from_slice(&(8000 * u32::from(block)).to_le_bytes());
                let refusal = decode(bytes, MINUTE).err().map(|error| error.to_string());
                assert!(refusal.is_some_and(|text| text.contains("block size")), "{channels} {bits} {block}");
            }
        }
    }

    #[test]
    fn joined_files_are_not_taken_for_the_first_alone() {
        let refusal = decode(file(8000, 1, 16).repeat(2), MINUTE).err().unwrap();
        assert!(refusal.to_string().contains("several WAV files"));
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
