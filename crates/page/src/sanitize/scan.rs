//! Small steps over text that the detectors share. Each range begins and ends on a character.

use std::borrow::Cow;
use std::ops::Range;

/// Stands where something was taken out.
pub const MASK: &str = "•••";

/// Parts two boxes that stand close together in one row. A page's own thin spaces have become plain ones by then.
pub(crate) const BESIDE: char = '\u{2009}';
/// Stands for a field, whose contents are the value of the label before it.
pub(crate) const FIELD: char = '\u{FFFC}';

pub(super) fn is_key_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

/// Where the run of ASCII bytes that `belongs` accepts from `start` ends.
pub(super) fn run_end(text: &str, start: usize, belongs: impl Fn(u8) -> bool) -> usize {
    start + text.as_bytes()[start..].iter().take_while(|&&byte| belongs(byte)).count()
}

/// Every longest run of the ASCII bytes that `belongs` accepts.
pub(super) fn runs(text: &str, belongs: impl Fn(u8) -> bool + Copy) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text.as_bytes()[end..].iter().position(|&byte| belongs(byte))?;
        end = run_end(text, start, belongs);
        Some(start..end)
    })
}

/// The runs of at least `shortest` bytes. It looks at few of the bytes of ordinary text.
pub(super) fn long_runs(
    text: &str,
    shortest: usize,
    belongs: impl Fn(u8) -> bool + Copy,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        while let Some(gap) = text.as_bytes().get(start..start + shortest)?.iter().rposition(|&byte| !belongs(byte)) {
            start += gap + 1;
        }
        let run = start..run_end(text, start + shortest, belongs);
        start = run.end;
        Some(run)
    })
}

/// What is printed between the groups of a long number.
pub(super) fn is_group_gap(c: char) -> bool {
    matches!(c, ' ' | '-' | '\u{A0}' | '\u{2009}' | '\u{2011}' | '\u{2013}' | '\u{202F}')
}

/// The end of a line, a cell or a box.
pub(super) fn is_break(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\t' | BESIDE)
}

/// Latin, Greek and Cyrillic, in which a word ends at a space and never at another letter.
pub(super) fn is_spaced_script(c: char) -> bool {
    c < '\u{530}'
}

pub(super) fn digits_in(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// Turns full-width letters, digits and marks into ASCII, one character for one.
pub(crate) fn narrowed(text: &str) -> Cow<'_, str> {
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0),
        '\u{3000}' => Some(' '),
        _ => None,
    };
    if text.is_ascii() || !text.contains(|c| narrow(c).is_some()) {
        return Cow::Borrowed(text);
    }
    text.chars().map(|c| narrow(c).unwrap_or(c)).collect()
}

/// Finds the same places in a second text that has as many characters. They must be asked for in order.
pub(crate) struct OffsetMap<'a> {
    texts: [&'a str; 2],
    reached: [usize; 2],
}

impl<'a> OffsetMap<'a> {
    pub fn new(from: &'a str, to: &'a str) -> Self {
        Self { texts: [from, to], reached: [0, 0] }
    }

    pub fn range(&mut self, range: Range<usize>) -> Range<usize> {
        self.place(range.start)..self.place(range.end)
    }

    fn place(&mut self, at: usize) -> usize {
        let passed = &self.texts[0][self.reached[0]..at];
        let ahead = &self.texts[1][self.reached[1]..];
        let is_ascii = passed.is_ascii() && ahead.get(..passed.len()).is_some_and(str::is_ascii);
        let length =
            if is_ascii { passed.len() } else { ahead.chars().zip(passed.chars()).map(|(c, _)| c.len_utf8()).sum() };
        self.reached = [at, self.reached[1] + length];
        self.reached[1]
    }
}
