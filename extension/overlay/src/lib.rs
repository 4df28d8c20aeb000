//! The overlay: the state of every tab, the link to the helper and the scene to be drawn.
//!
//! It is a state machine. The worker feeds it [`Event`]s and the time, and carries out the
//! [`Effect`]s it returns. As Wasm it imports nothing, so it can do nothing else.

mod blocked;
mod boundary;
mod guidance;
mod guide;
mod inquiry;
mod kept;
mod link;
mod lookup;
mod page;
mod picture;
mod screenshot;
mod tab;
mod view;
mod voice;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod words;

pub use boundary::{CallId, Effect, Event, Millis, PanelId, TabId, TabInfo, WindowId};
pub use guide::Guide;
