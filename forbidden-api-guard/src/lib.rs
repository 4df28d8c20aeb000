//! An allow-list over a built extension. Whatever it does not understand is a finding.

mod css;
mod finding;
mod folder;
mod guard;
mod locale;
mod manifest;
mod markup;
mod policy;
mod report;
mod script;
mod secrets;
mod wasm;
pub mod workspace;

pub use finding::Finding;
pub use folder::Folder;
pub use guard::Guard;
pub use policy::Policy;
pub use report::report;
