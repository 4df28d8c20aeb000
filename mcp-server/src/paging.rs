//! Long text in parts that no client cuts.

use crate::reply::Failure;

/// Some clients cut out the middle of a reply that passes 10 KB or 256 lines.
pub const USUAL_BYTES: usize = 10_000;
const USUAL_LINES: usize = 256;
/// Kept free for the server's own words and the list of tabs. It is fixed, so that a part's
/// bounds do not move when they change.
const FRAME: Size = Size { bytes: 2600, lines: 20 };

#[derive(Clone, Copy, Default)]
pub struct Size {
    pub bytes: usize,
    pub lines: usize,
}

impl Size {
    /// The room for content in a reply of under `bytes`.
    pub fn of_content(bytes: usize) -> Self {
        Self { bytes: bytes - FRAME.bytes, lines: bytes * USUAL_LINES / USUAL_BYTES - FRAME.lines }
    }

    pub fn holds(self, text: &str) -> bool {
        text.len() <= self.bytes && text.lines().count() <= self.lines
    }
}

/// Each entry ends its last line. One is split only if no part could hold it whole.
pub fn parts<'a>(entries: impl IntoIterator<Item = &'a str>, room: Size) -> Vec<String> {
    let (mut parts, mut part, mut lines) = (Vec::new(), String::new(), 0);
    for piece in entries.into_iter().flat_map(|entry| pieces(entry, room)) {
        let more = piece.lines().count();
        if part.len() + piece.len() > room.bytes || lines + more > room.lines {
            parts.push(std::mem::take(&mut part));
            lines = 0;
        }
        part.push_str(piece);
        lines += more;
    }
    parts.push(part);
    parts
}

fn pieces(entry: &str, room: Size) -> Vec<&str> {
    if room.holds(entry) {
        return vec![entry];
    }
    let mut pieces = Vec::new();
    for mut rest in entry.split_inclusive('\n') {
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(rest.floor_char_boundary(room.bytes));
            pieces.push(piece);
            rest = after;
        }
    }
    pieces
}

/// The line that says where a part stands, if there are several. `part` counts from 1.
pub fn position(part: usize, count: usize) -> Result<Option<String>, Failure> {
    if part > count {
        return Err(Failure::new(format!(
            "There is no part {part}: the last is {count}. Ask for that one or an earlier one."
        )));
    }
    let next = if part < count { format!(" For the next, call again with part: {}.", part + 1) } else { String::new() };
    Ok((count > 1).then(|| format!("Part {part} of {count}.{next}")))
}
