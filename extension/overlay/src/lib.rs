//! The overlay: the state of every tab, the link to the helper and the scene to be drawn.
//!
//! It is a state machine. The worker feeds it [`Event`]s and the time, and carries out the
//! [`Effect`]s it returns. As Wasm it imports nothing, so it can do nothing else.

mod backups;
mod badge;
mod blocked;
mod boundary;
mod draft;
mod eyes;
mod guidance;
mod guide;
mod inquiry;
mod itinerary;
mod kept;
mod link;
mod lookup;
mod moment;
mod page;
mod picture;
mod preferences;
mod salvage;
mod screenshot;
mod shelf;
mod tab;
mod unfinished;
mod view;
mod visit;
mod voice;
mod walk;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod words;

pub use boundary::{CallId, Effect, Event, Millis, PanelId, Store, Stores, TabId, TabInfo, WindowId};
pub use guide::Guide;
