//! OpenAI's Realtime protocol. A call stays open between turns, but holds nothing that matters: each turn
//! deletes the items of the last and brings its own context. So old pages never pile up, one
//! tab's conversation never meets another's, and a call that is lost is simply made again.

mod audio;
mod call;
mod client;
mod dialer;
mod link;
mod socket;
mod webrtc;

pub use audio::{AUDIO_RATE, Sound, Utterance};
pub(crate) use client::RealtimeTransport;
pub use client::{REALTIME_VOICES, Realtime};
pub(crate) use dialer::greet;
