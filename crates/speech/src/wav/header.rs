//! Mends a WAV header where the file shows what is right, and refuses it where it does not.
//! The decoder believes every field, and would give noise or half of the sound with no error.

use super::error::WavError;

const RATES: std::ops::RangeInclusive<u32> = 4000..=384_000;
/// Of tags, cue points and the like after the sound.
const MOST_TRAILING_CHUNKS: usize = 32;

const PCM: u32 = 1;
const MICROSOFT_ADPCM: u32 = 2;
const IMA_ADPCM: u32 = 0x11;

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn unsupported(cause: &str) -> WavError {
    WavError::Unsupported(cause.to_owned())
}

/// `bytes` starts with a whole RIFF header.
pub fn mend(bytes: &mut [u8]) -> Result<(), WavError> {
    let whole = (bytes.len() - 8) as u32;
    bytes[4..8].copy_from_slice(&whole.to_le_bytes());
    let (mut at, mut format) = (12, None);
    while let Some(length) = number(bytes, at + 4) {
        match (&bytes[at..at + 4], format) {
            (b"fmt ", None) => format = Some(at + 8),
            (b"data", Some(format)) => {
                let (header, rest) = bytes.split_at_mut(at + 8);
                let length = sound_length(rest, length as usize)?;
                header[at + 4..].copy_from_slice(&(length as u32).to_le_bytes());
                return mend_format(&mut header[format..], &mut rest[..length]);
            }
            (b"fmt " | b"data", _) => break,
            _ => {}
        }
        at += 8 + (length as usize).next_multiple_of(2);
    }
    Err(unsupported("it does not have one format followed by its sound"))
}

/// A recorder that writes to a pipe never fills in the length, and one that is killed leaves an
/// earlier one. So the sound runs on until what follows is whole chunks, a tag or nothing.
fn sound_length(rest: &[u8], declared: usize) -> Result<usize, WavError> {
    let least = if declared <= rest.len() { declared } else { 0 };
    let end = (least..rest.len()).find(|&at| is_trailer(&rest[at..])).unwrap_or(rest.len());
    if rest[end..].starts_with(b"RIFF") {
        return Err(unsupported("it is several WAV files joined together"));
    }
    // A chunk of odd length is followed by a byte of padding.
    Ok(if end == least.next_multiple_of(2) { least } else { end })
}

fn is_trailer(mut rest: &[u8]) -> bool {
    for _ in 0..MOST_TRAILING_CHUNKS {
        let is_tag = matches!(rest, [b'I', b'D', b'3', 2..=4, 0, ..]) || rest.len() == 128 && rest.starts_with(b"TAG");
        if is_tag || rest.is_empty() {
            return true;
        }
        let is_named = rest.iter().take(4).all(|byte| byte.is_ascii_alphanumeric() || b" _".contains(byte));
        let length = number(rest, 4).filter(|_| is_named).map(|length| length as usize);
        let Some((length, after)) = length.and_then(|length| Some((length, rest[8..].get(length..)?))) else { break };
        rest = after.get(length % 2..).unwrap_or_default();
    }
    false
}

/// The block size follows from the channels and the depth, and again from the two rates.
fn mend_format(format: &mut [u8], samples: &mut [u8]) -> Result<(), WavError> {
    let short = |at| number(format, at).map_or(0, |pair| pair & 0xFFFF);
    let (kind, channels, block, bits, block_frames) = (short(0), short(2), short(12), short(14), short(18));
    // The decoder panics on a rate of zero, and an absurd one would exhaust the resampler.
    let rate = number(format, 4).filter(|rate| RATES.contains(rate));
    let rate = rate.ok_or_else(|| unsupported("the sample rate is not between 4 and 384 kHz"))?;
    let is_confirmed = |block: u32| number(format, 8) == rate.checked_mul(block);
    let frame = channels * bits.div_ceil(8);
    match kind {
        // Each channel has a preamble with its first samples, and then two samples to a byte.
        MICROSOFT_ADPCM if block == channels * 7 + (channels * block_frames.saturating_sub(2)).div_ceil(2) => {}
        IMA_ADPCM if block == channels * 4 + (channels * block_frames.saturating_sub(1)).div_ceil(2) => {}
        MICROSOFT_ADPCM | IMA_ADPCM => return Err(unsupported("its block size does not fit its samples per block")),
        // A depth of zero is some compressed encoding, which the decoder names.
        _ if block == frame || bits == 0 => {}
        _ if is_confirmed(frame) => format[12..14].copy_from_slice(&(frame as u16).to_le_bytes()),
        // `arecord -f S24_LE` puts 24 bits in the low three of four bytes.
        PCM if bits == 24 && block == 4 * channels && is_confirmed(block) => {
            format[14] = 32;
            for sample in samples.as_chunks_mut::<4>().0 {
                *sample = (u32::from_le_bytes(*sample) << 8).to_le_bytes();
            }
        }
        _ => return Err(unsupported("its block size does not fit its channels and bits per sample")),
    }
    Ok(())
}
