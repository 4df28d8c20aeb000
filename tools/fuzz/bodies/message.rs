//! The decoder of messages to the helper, on any bytes.

use guide_protocol::helper::ToHelper;

pub fn check(bytes: &[u8]) {
    let Ok(message) = serde_json::from_slice::<ToHelper>(bytes) else { return };
    let written = serde_json::to_vec(&message).expect("a message can be written");
    assert_eq!(serde_json::from_slice::<ToHelper>(&written).ok(), Some(message));
}
