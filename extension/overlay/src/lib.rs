//! The overlay: all the state of the extension, as one state machine. It decides what is drawn, and the probe draws it.
//!
//! The worker feeds [`Guide`] [`Event`]s and the time, and carries out the [`Effect`]s it returns. As Wasm it imports
//! nothing, so it can do nothing else.
//!
//! Each feature is a module with private state. It is told what happened, and puts what it wants in the outbox. A
//! feature may be handed the tabs, the helper's link or the library, and never another feature. `guide` only routes.

mod agents;
mod backups;
mod boundary;
mod element_list;
mod guide;
mod helper_link;
mod image_copy;
mod library;
mod maps;
mod moment;
mod notes;
mod outbox;
mod panels;
mod preferences;
mod probe_link;
mod questions;
mod recorder;
mod scene;
mod screenshot;
mod session;
mod site_memory;
mod spotlight;
mod tabs;
mod timer;
mod voice;
mod walkthrough;
mod warm_up;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod wording;

pub use boundary::{CallId, Effect, Event, FoundFrame, Millis, PanelId, Store, Stores, TabId, TabInfo, WindowId};
pub use guide::Guide;
