//! The helper's private files. Each browser profile starts its own helper, so every change is a
//! locked read, edit and atomic write, and whatever this version does not know is written back.

mod agent_file;
mod backup;
mod codex;
mod credentials;
mod error;
mod eyes;
mod file;
mod folder;
mod log;
mod memory;
mod mirror;
mod presence;
mod profile;
mod purge;
mod settings;
mod store;

pub use backup::Backup;
pub use codex::codex_key;
pub use credentials::{Credential, Source};
pub use error::StoreError;
pub use eyes::{Eyes, EyesStamp};
pub use mirror::Mirror;
pub use profile::Profile;
pub use purge::Ownership;
pub use settings::Settings;
pub use store::Store;
