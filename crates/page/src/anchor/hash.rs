//! Hashes of strings. Saved anchors hold bits of them, so they must never change.

/// A hash that is equal for strings that differ only in letter case.
pub(super) type Key = u64;

pub(super) fn key(text: &str) -> Key {
    // FNV-1a.
    let mix = |hash: Key, c: char| (hash ^ Key::from(c)).wrapping_mul(0x0100_0000_01B3);
    text.chars().fold(0xCBF2_9CE4_8422_2325, |hash, c| {
        if c.is_ascii() { mix(hash, c.to_ascii_lowercase()) } else { c.to_lowercase().fold(hash, mix) }
    })
}

/// Mixes a key, so that any few bits of the result depend on all of it.
pub(super) fn mixed(key: Key) -> u32 {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
}
