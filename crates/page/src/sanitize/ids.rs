//! Whether a part of a URL is the id of a record.

use super::scan::MASK;

pub(super) fn is_id(segment: &str) -> bool {
    segment.contains(MASK) || segment.split(['-', '_', '.']).any(is_serial)
}

/// A number, or a code that is much of it digits. A name with a digit in it, as `s3` or `route53`, is neither.
pub(super) fn is_serial(part: &str) -> bool {
    let digits = part.bytes().filter(u8::is_ascii_digit).count();
    let changes = part.as_bytes().windows(2).filter(|pair| pair[0].is_ascii_digit() != pair[1].is_ascii_digit());
    let is_code = part.len() >= 6 && changes.count() >= 3;
    digits > 0 && (digits == part.len() || digits >= 4 || is_code)
}
