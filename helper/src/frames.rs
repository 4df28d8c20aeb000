//! Chrome's framing: a 32-bit length in native byte order, then that much JSON.

use guide_protocol::helper::ToHelper;
use tokio::io::{Stdin, Stdout};
use tokio_util::codec::{FramedRead, FramedWrite, LengthDelimitedCodec};

/// Chrome's own limits. It closes the port on a larger frame from us.
const LARGEST_IN: usize = 64 << 20;
const LARGEST_OUT: usize = 1 << 20;

pub fn stdio() -> (FramedRead<Stdin, LengthDelimitedCodec>, FramedWrite<Stdout, LengthDelimitedCodec>) {
    (FramedRead::new(tokio::io::stdin(), codec(LARGEST_IN)), FramedWrite::new(tokio::io::stdout(), codec(LARGEST_OUT)))
}

pub fn codec(largest: usize) -> LengthDelimitedCodec {
    LengthDelimitedCodec::builder().native_endian().max_frame_length(largest).new_codec()
}

/// The parser's own error is dropped, because it quotes the message.
pub fn decode(frame: &[u8]) -> Option<ToHelper> {
    serde_json::from_slice(frame).ok()
}

#[cfg(test)]
#[path = "../../tools/fuzz/bodies/frames.rs"]
mod fuzz;
