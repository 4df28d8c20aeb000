//! Names an icon by its outline, for the libraries that leave no name in the markup. `tools/icons` makes the table.

use std::collections::HashMap;
use std::sync::LazyLock;

/// For each icon: the length of its name, the name, how many styles it has, and four bytes of hash for each.
const TABLE: &[u8] = include_bytes!("outlines.bin");
/// The probe cuts a long outline short, so only this many of its characters count.
const HASHED: usize = 400;

static NAMES: LazyLock<HashMap<u32, &str>> = LazyLock::new(|| {
    let mut names = HashMap::with_capacity(TABLE.len() / 8);
    let mut rest = TABLE;
    while let Some((name, hashes)) = take(&mut rest, 1).zip(take(&mut rest, 4)) {
        let name = str::from_utf8(name).unwrap_or_default();
        names.extend(hashes.as_chunks().0.iter().map(|&hash| (u32::from_le_bytes(hash), name)));
    }
    names
});

/// A count, and that many items of this size.
fn take<'a>(bytes: &mut &'a [u8], size: usize) -> Option<&'a [u8]> {
    let count = usize::from(*bytes.split_off_first()?);
    bytes.split_off(..count * size)
}

/// Builds the table ahead of the first page that needs it.
pub fn prepare() {
    LazyLock::force(&NAMES);
}

pub(super) fn name(outline: &str) -> Option<&'static str> {
    // FNV-1a. Minifiers differ in their separators, and in the case of the last command.
    let counted = outline.bytes().filter(|byte| !b" \t\r\n,zZ".contains(byte)).take(HASHED);
    NAMES.get(&counted.fold(0x811C_9DC5, |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))).copied()
}
