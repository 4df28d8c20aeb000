//! How large a file and its parts may be.

use crate::recording::MOST_STEPS;

/// The largest file that is imported, in bytes.
pub const LARGEST_FILE: usize = 16 * 1024 * 1024;
/// The longest string, in characters.
pub const LONGEST_TEXT: usize = 4000;
pub const MOST_PARAMETERS: usize = 2 * MOST_STEPS;
/// The most notes, and the most recordings, in one file. A full store has fewer, however short they are.
pub const MOST_ITEMS: usize = 100_000;
pub(super) const LONGEST_NAME: usize = 64;
pub(super) const LONGEST_LIST: usize = 1000;
pub(super) const MOST_POINTS: usize = 10_000;
/// No browser lays out a page that is longer, in pixels.
pub(super) const LARGEST_NUMBER: f64 = 1e8;
/// The last that a JavaScript date can hold.
pub(super) const LATEST_TIME: f64 = 8.64e15;
