//! The Wasm exports. The worker writes an event into the buffer, calls `handle`, and reads the
//! effects back from the buffer, both as JSON.

#![expect(unsafe_code, reason = "an export must keep its name")]

use std::cell::RefCell;

use crate::boundary::to_json;
use crate::{Event, Guide, Millis};

thread_local! {
    static GUIDE: RefCell<Guide> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Sets the buffer's length, keeping what it holds, and gives its address.
#[unsafe(no_mangle)]
extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Gives the length of the reply, or 0 for an event that is not one of ours.
#[unsafe(no_mangle)]
extern "C" fn handle(now: f64) -> usize {
    let Some(event) = Event::from_wire(BUFFER.take()) else { return 0 };
    let reply = to_json(&GUIDE.with_borrow_mut(|guide| guide.handle(now as Millis, event))).into_bytes();
    let length = reply.len();
    BUFFER.set(reply);
    length
}
