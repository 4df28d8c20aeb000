//! The helper's frame reader, on any stream of bytes.

use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::frames::{codec, decode};

/// Far below the real limit, so that short inputs fall on both sides of it.
const LARGEST: usize = 200;

pub fn check(bytes: &[u8]) {
    let whole = read(bytes, bytes.len().max(1));
    for piece in [1, 3, 7] {
        assert_eq!(read(bytes, piece), whole);
    }
    for frame in whole.0 {
        assert!(frame.len() <= LARGEST);
        assert!(decode(&frame).is_none() || serde_json::from_slice::<serde_json::Value>(&frame).is_ok());
    }
}

/// The frames, and whether the reader then refused the stream.
fn read(bytes: &[u8], piece: usize) -> (Vec<BytesMut>, bool) {
    let (mut codec, mut buffer, mut frames) = (codec(LARGEST), BytesMut::new(), Vec::new());
    for piece in bytes.chunks(piece) {
        buffer.extend_from_slice(piece);
        loop {
            match codec.decode(&mut buffer) {
                Ok(Some(frame)) => frames.push(frame),
                Ok(None) => break,
                Err(_) => return (frames, true),
            }
        }
    }
    (frames, false)
}

#[test]
fn a_stream_survives_any_one_damaged_byte() {
    let frame = |body: &str| [&(body.len() as u32).to_ne_bytes(), body.as_bytes()].concat();
    let stream = [r#"{"type":"hello"}"#, "", r#"{"type":"listen","id":7,"onDevice":true}"#].map(frame).concat();
    assert_eq!(read(&stream, 5).0.len(), 3);
    for at in 0..stream.len() {
        check(&stream[..at]);
        for byte in 0..=u8::MAX {
            check(&[&stream[..at], &[byte], &stream[at + 1..]].concat());
        }
    }
}
